//! What gdb shows of optimized kernels on real drivers. With `--nocapture`, each test prints its figures.
//!
//! `DISAN_ROUNDS=N` runs N times as many random kernels, and `DISAN_MISSING=1` names what is not shown.

#[path = "../common/mod.rs"]
mod common;
mod kernels;
mod measure;
mod shadow;
#[path = "../properties/witness.rs"]
mod witness;

use std::path::Path;
use std::process::Command;

use common::{PrePass, Run, SETS, Work, disan};
use measure::{Build, Driver, Kernel, Tally, measure};

const O2: &str = "clang-19 -O2";

#[derive(Clone, Copy)]
struct Way<'a> {
    compiler: &'a str,
    /// `None` is the converter.
    pre_pass: Option<&'a PrePass>,
    sets: &'a [&'a str],
    flags: &'a [&'a str],
    driver: Driver,
}

const USUAL: Way<'_> = Way { compiler: O2, pre_pass: None, sets: &SETS, flags: &[], driver: Driver::Plain };
const PINNED: Way<'_> = Way { flags: &["--pin"], driver: Driver::Optimizing, ..USUAL };

impl Way<'_> {
    fn translate(self, set: &str) -> Command {
        let mut command = self.pre_pass.map_or_else(disan, |pre_pass| pre_pass.command(set));
        match self.pre_pass {
            Some(_) => command.env("DISAN_FLAGS", self.flags.join(" ")),
            None => command.args(["convert", "--debug-set", set]).args(self.flags),
        };
        command
    }

    /// Fails if a value is wrong, or if fewer than `percent` are shown.
    #[track_caller]
    fn shows<'k>(self, percent: f64, kernels: impl IntoIterator<Item = &'k Kernel>) -> Tally {
        let mut builds = Vec::new();
        for (kernel, set) in kernels.into_iter().flat_map(|kernel| self.sets.iter().map(move |set| (kernel, set))) {
            let (bitcode, spirv) = (kernel.compile(self.compiler), kernel.work.path(&format!("{set}.spv")));
            self.translate(set).arg(&bitcode).arg("-o").arg(&spirv).succeed();
            if self.pre_pass.is_none() {
                common::validate(&spirv);
            }
            builds.push(Build { kernel, bitcode, spirv });
        }
        let (tally, Self { compiler, flags, driver, .. }) = (measure(&builds, self.driver), self);
        let path = if self.pre_pass.is_some() { "pre-pass" } else { "convert" };
        println!("{compiler}, {path} {flags:?}, {driver:?} driver: {tally}");
        if std::env::var_os("DISAN_MISSING").is_some() {
            println!("{:#?}", tally.missing());
        }
        assert!(tally.wrong.is_empty(), "{}", tally.wrong.join("\n"));
        assert!(tally.percent() >= percent, "only {tally}");
        tally
    }
}

fn written() -> Vec<Kernel> {
    common::files("testdata/stops", "cl").iter().map(|source| Kernel::new(source)).collect()
}

/// Their sources stay, for a failure to name.
fn random(quick: u64) -> Vec<Kernel> {
    let kernel = |seed| {
        let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("stops-{seed}.cl"));
        let partial = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        std::fs::write(&partial, kernels::source(seed)).unwrap();
        partial.persist(&source).unwrap();
        Kernel::new(&source)
    };
    // The last two once showed a wrong value: in a parameter without a first one, and in a caller after a barrier.
    common::seeds(quick)
        .chain([22, 23].into_iter().filter(|seed| !common::seeds(quick).contains(seed)))
        .map(kernel)
        .collect()
}

fn meets_the_promises(pre_pass: Option<&PrePass>) {
    let kernels = written();
    let tallies = [
        Way { pre_pass, ..USUAL }.shows(90.0, &kernels),
        Way { pre_pass, compiler: "clang-19 -O0", ..USUAL }.shows(100.0, &kernels),
        Way { pre_pass, ..PINNED }.shows(85.0, kernels.iter().filter(|kernel| !kernel.has_barriers())),
        Way { pre_pass, ..PINNED }.shows(0.0, kernels.iter().filter(|kernel| kernel.has_barriers())),
        Way { pre_pass, driver: Driver::Optimizing, ..USUAL }.shows(0.0, &kernels),
    ];
    assert!(tallies.iter().all(|tally| tally.excused == 0));
}

#[test]
fn the_converter_shows_nearly_every_value_and_no_wrong_one() {
    meets_the_promises(None);
}

#[test]
fn so_does_the_pre_pass() {
    meets_the_promises(Some(&PrePass::new(&Work::new())));
}

#[test]
fn without_computing_no_value_is_wrong() {
    let kernels: Vec<_> = written().into_iter().chain(random(4)).collect();
    for (compiler, driver) in [(O2, Driver::Plain), (O2, Driver::Optimizing), ("clang-19 -O0", Driver::Plain)] {
        Way { compiler, driver, sets: &SETS[..1], flags: &["--no-compute"], ..USUAL }.shows(1.0, &kernels);
    }
}

#[test]
fn extended_liveness_shows_more() {
    let kernels = written();
    for driver in [Driver::Plain, Driver::Optimizing] {
        let shown = |compiler| Way { compiler, driver, sets: &SETS[..1], ..USUAL }.shows(0.0, &kernels).right;
        // Homes already outlast the last use, so the gain is in a driver that optimizes.
        let least = shown("clang-22 -O2") + usize::from(matches!(driver, Driver::Optimizing));
        assert!(shown("clang-22 -O2 -fextend-variable-liveness") >= least && shown("clang-22 -Og") >= least);
    }
}

#[test]
fn random_kernels_show_no_wrong_value() {
    let (kernels, sets) = (random(10), &SETS[..1]);
    for (way, percent) in [
        (Way { sets, ..USUAL }, 98.0),
        (Way { sets: &SETS[2..], compiler: "clang-22 -O3", ..USUAL }, 98.0),
        (Way { sets, compiler: "clang-19 -O0", ..USUAL }, 100.0),
        (Way { sets, ..PINNED }, 40.0),
        (Way { sets, driver: Driver::Optimizing, ..USUAL }, 0.0),
    ] {
        let tally = way.shows(0.0, &kernels);
        assert!(tally.percent_of_recorded() >= percent, "only {tally}");
        assert!(tally.excused * 20 <= tally.values, "too many are put down to LLVM: {tally}");
    }
}

#[test]
fn pinning_holds_variables_that_are_in_memory() {
    let (kernels, compiler) = (written(), "clang-19 -O2 -Xclang -disable-llvm-passes");
    Way { compiler, sets: &SETS[..1], ..PINNED }.shows(95.0, kernels.iter().filter(|kernel| !kernel.has_barriers()));
}

#[test]
fn pocl_shows_pinned_variables() {
    let (kernels, way) = (written(), Way { sets: &SETS[..1], driver: Driver::Pocl, ..PINNED });
    assert!(way.shows(0.0, &kernels).right > Way { flags: &[], ..way }.shows(0.0, &kernels).right);
    // PoCL moves the slots of a kernel with loops, and loses their variables.
    way.shows(70.0, kernels.iter().filter(|kernel| kernel.source.ends_with("straight.cl")));
}

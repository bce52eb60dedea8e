//! Runs kernels in gdb, and holds what it shows against a native build that is not optimized.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{self, Run, Work, lab, root, text};
use crate::shadow;

/// Each number that gdb shows at one call of `stop`, by a name such as `state:12.low`, where 12 is the variable's line.
type Halt = BTreeMap<String, String>;

/// A kernel `k(out, a, b)` that calls `stop(out)` where it is to be looked at.
pub struct Kernel {
    pub source: PathBuf,
    pub work: Work,
    items: String,
    truth: Vec<Halt>,
    recorded: RefCell<BTreeMap<PathBuf, Vec<Halt>>>,
}

impl Kernel {
    pub fn new(source: &Path) -> Self {
        let items = common::directives(source, "ITEMS").pop().unwrap_or("1".into());
        let mut kernel =
            Self { source: source.into(), work: Work::new(), items, truth: Vec::new(), recorded: RefCell::default() };
        kernel.truth = kernel.run_natively("clang-19", source);
        assert!(kernel.truth.iter().any(|halt| !halt.is_empty()), "{} shows nothing natively", source.display());
        kernel
    }

    pub fn has_barriers(&self) -> bool {
        self.items != "1"
    }

    /// `compiler` is a clang with its flags.
    pub fn compile(&self, compiler: &str) -> PathBuf {
        let bitcode = self.work.path(&format!("{compiler}.bc"));
        if !bitcode.exists() {
            let made = self.work.compile(&self.source, &format!("{compiler} -g -ffp-contract=off"));
            std::fs::rename(made, &bitcode).unwrap();
        }
        bitcode
    }

    /// What the records in this bitcode of it say at each halt.
    fn recorded(&self, bitcode: &Path) -> Vec<Halt> {
        let witness = || self.run_natively("clang-22", &self.work.write("shadow.ll", shadow::module(bitcode)));
        let halts = self.recorded.borrow_mut().entry(bitcode.into()).or_insert_with(witness).clone();
        assert_eq!(halts.len(), self.truth.len(), "the halts of the witness to {}", self.source.display());
        halts
    }

    fn run_natively(&self, clang: &str, source: &Path) -> Vec<Halt> {
        let (object, program) = (self.work.path("native.o"), self.work.path("native"));
        let mut clang = Command::new(clang);
        clang
            .args(["-c", "-w", "-g", "-O0", "-fPIC", "-ffp-contract=off"])
            .arg(source)
            .arg("-o")
            .arg(&object)
            .succeed();
        Command::new("cc").arg(root("tests/visible/native.c")).arg(object).arg("-o").arg(&program).succeed();
        halts(Command::new(program).arg(&self.items)).remove(0)
    }
}

/// For each module that the program runs, its halts.
fn halts(program: &Command) -> Vec<Vec<Halt>> {
    let mut gdb = Command::new("gdb");
    gdb.args(["-nx", "-batch", "-x"]).arg(root("tests/visible/halts.py"));
    for (name, value) in program.get_envs().filter_map(|(name, value)| Some((name, value?))) {
        gdb.arg("-iex").arg(format!("set environment {} {}", name.display(), value.display()));
    }
    let output = gdb.arg("--args").arg(program.get_program()).args(program.get_args()).succeed();
    let log = text(&output.stdout);
    assert!(log.contains("exited normally"), "{log}{}", text(&output.stderr));
    serde_json::from_str(log.split_once("HALTS").expect(&log).1).unwrap()
}

#[derive(Clone, Copy, Debug)]
pub enum Driver {
    /// Intel's CPU driver, with `-cl-opt-disable`.
    Plain,
    /// The same, as it runs by default.
    Optimizing,
    Pocl,
}

/// A kernel's bitcode, and the SPIR-V that was made of it.
pub struct Build<'k> {
    pub kernel: &'k Kernel,
    pub bitcode: PathBuf,
    pub spirv: PathBuf,
}

#[derive(Default)]
pub struct Tally {
    pub values: usize,
    pub right: usize,
    /// Those that are wrong, but just as LLVM's own records say.
    pub excused: usize,
    pub wrong: Vec<String>,
    /// Those that are not shown, though LLVM's records have them.
    missing: BTreeMap<String, usize>,
}

impl Tally {
    pub fn percent(&self) -> f64 {
        100.0 * self.right as f64 / self.values as f64
    }

    /// The share of the values that reach disan.
    pub fn percent_of_recorded(&self) -> f64 {
        100.0 * self.right as f64 / (self.right + self.missing.values().sum::<usize>()) as f64
    }

    pub fn missing(&self) -> impl fmt::Debug {
        &self.missing
    }

    fn add(&mut self, Build { kernel, bitcode, .. }: &Build<'_>, found: &[Halt], driver: Driver) {
        let name = kernel.source.display();
        assert_eq!(found.len(), kernel.truth.len(), "the halts of {name}");
        for (halt, ((truth, found), recorded)) in
            kernel.truth.iter().zip(found).zip(kernel.recorded(bitcode)).enumerate()
        {
            for (variable, value) in truth {
                let recorded = recorded.get(variable);
                self.values += 1;
                // gdb prints this for what lies past the last piece of a variable. disan prevents that, but a driver that
                // optimizes may drop any piece.
                let is_number = |shown: &&String| *shown != "synthetic" || matches!(driver, Driver::Plain);
                match found.get(variable).filter(is_number) {
                    None if recorded == Some(value) => {
                        *self.missing.entry(format!("{name} {variable}")).or_default() += 1
                    }
                    None => {}
                    Some(shown) if shown == value => self.right += 1,
                    shown if shown == recorded => self.excused += 1,
                    Some(shown) => self.wrong.push(format!(
                        "{name}, halt {halt}: {variable} is {shown}, not {value}; LLVM's record gives {recorded:?}"
                    )),
                }
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (values, wrong, excused) = (self.values, self.wrong.len(), self.excused);
        let (of_all, of_recorded) = (self.percent(), self.percent_of_recorded());
        write!(formatter, "{of_all:.1}% of {values} values, and {of_recorded:.1}% of those in LLVM's records; ")?;
        write!(formatter, "{wrong} wrong, and {excused} wrong as in those records")
    }
}

pub fn measure(builds: &[Build<'_>], driver: Driver) -> Tally {
    let work = Work::new();
    let mut cc = Command::new("cc");
    cc.arg(root("tests/visible/host.c"))
        .arg(lab("oneapi/lib/libOpenCL.so.1"))
        .arg("-o")
        .arg(work.path("host"))
        .succeed();
    let mut host = Command::new(work.path("host"));
    host.on_cpu_device();
    if let Driver::Pocl = driver {
        host.env("OCL_ICD_VENDORS", lab("pocl/etc/OpenCL/vendors")).env("POCL_CACHE_DIR", work.path("cache"));
    }
    let options = if let Driver::Optimizing = driver { "-g" } else { "-g -cl-opt-disable" };
    for build in builds {
        host.arg(&build.spirv).args([options, &build.kernel.items]);
    }
    let (mut tally, found) = (Tally::default(), halts(&host));
    assert_eq!(found.len(), builds.len());
    builds.iter().zip(found).for_each(|(build, found)| tally.add(build, &found, driver));
    tally
}

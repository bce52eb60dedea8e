//! Times disan beside llvm-spirv 21, which gets the flags that icpx gives it.
//!
//! Each command runs in a fresh process, several times on each module and in turn with the others. A group's time is
//! the sum of its modules' median wall times, and its memory is the largest peak among them.
//! `DISAN_COMMANDS=convert,via` times only the commands with these words in their names. `DISAN_PAUSE=3`
//! waits that many seconds before each run: a virtual machine gives idle memory back to its host, and is slow to regain it.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;
#[path = "../src/cli/system/huge_pages.rs"]
mod huge_pages;
mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use common::{PrePass, Run, Work, c_library, disan, llvm_spirv, root};
use measure::Cost;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PEER: &str = "llvm-spirv 21";
const ROUNDS: usize = 5;
/// After so many rounds, a command stops once it has run this long on a module.
const MIN_ROUNDS: usize = 3;
const ENOUGH: Duration = Duration::from_secs(6);
/// With one of these as its first argument, this program is itself a contender.
const AS_LIBRARY: &str = "--library";
const AS_LIMIT: &str = "--limit";

struct Setup {
    work: Work,
    set: String,
    pre_pass: PathBuf,
    plugin: PathBuf,
    /// A program that calls the C interface.
    c_caller: PathBuf,
}

impl Setup {
    /// The commands to compare, with the peer first.
    fn contenders(&self, input: &Path) -> Vec<(&'static str, Command)> {
        let (work, set) = (&self.work, self.set.as_str());
        let on_input = |mut command: Command, arguments: &[&str]| {
            command.args(arguments).arg(input);
            command
        };
        let to_file = |command, arguments: &[&str]| {
            let mut command = on_input(command, arguments);
            command.arg("-o").arg(work.path("out"));
            command
        };
        let icpx_flags = format!("@{}", root("testdata/icpx-flags.rsp").display());
        let as_icpx = |command| to_file(command, &[&icpx_flags, &common::translator_flags(set)[0]]);
        let itself = || Command::new(std::env::current_exe().unwrap());
        let plugin = [&format!("-load-pass-plugin={}", self.plugin.display()), &*format!("-passes=disan<{set}>")];
        let mut from_c = on_input(Command::new(&self.c_caller), &["convert"]);
        from_c
            .arg(work.path("out"))
            .args(common::icpx_flags().split_whitespace())
            .arg(&common::translator_flags(set)[0]);
        let mut check = disan();
        check.arg("check").arg(work.path("converted.spv"));
        disan().args(["convert", "--debug-set", set, "-o"]).arg(work.path("converted.spv")).arg(input).succeed();
        vec![
            (PEER, as_icpx(llvm_spirv())),
            ("convert", to_file(disan(), &["convert", "--debug-set", set])),
            ("shim", as_icpx(Command::new(work.path("shim/llvm-spirv")))),
            ("library", to_file(itself(), &[AS_LIBRARY, set])),
            ("C interface", from_c),
            ("limit: load and verify", on_input(itself(), &[AS_LIMIT])),
            ("sanitize", to_file(disan(), &["sanitize", "--for", set])),
            ("shim --via llvm-spirv 21", as_icpx(Command::new(&self.pre_pass))),
            ("opt with the plugin", to_file(Command::new("opt-22"), &plugin)),
            ("opt alone", to_file(Command::new("opt-22"), &[])),
            ("report", on_input(disan(), &["report", "--debug-set", set])),
            ("check of the result", check),
        ]
    }

    /// Each contender's median time and highest peak.
    fn race(&self, input: &Path, random: &mut fastrand::Rng) -> Vec<(&'static str, Cost)> {
        let mut contenders = self.contenders(input);
        if let Ok(wanted) = std::env::var("DISAN_COMMANDS") {
            contenders.retain(|(name, _)| *name == PEER || wanted.split(',').any(|word| name.contains(word)));
        }
        let mut runs = vec![Vec::<Cost>::new(); contenders.len()];
        let pause = Duration::from_secs(std::env::var("DISAN_PAUSE").map_or(0, |seconds| seconds.parse().unwrap()));
        let mut order: Vec<_> = (0..contenders.len()).collect();
        for _ in 0..ROUNDS {
            // Whatever follows llvm-spirv finds the caches cold.
            random.shuffle(&mut order);
            for &index in &order {
                if runs[index].len() < MIN_ROUNDS || runs[index].iter().map(|run| run.time).sum::<Duration>() < ENOUGH {
                    std::thread::sleep(pause);
                    runs[index].push(measure::cost(&mut contenders[index].1, &self.work));
                }
            }
        }
        let typical = |mut runs: Vec<Cost>| {
            runs.sort_by_key(|run| run.time);
            Cost { time: runs[runs.len() / 2].time, peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap() }
        };
        contenders.into_iter().map(|(name, _)| name).zip(runs.into_iter().map(typical)).collect()
    }
}

/// What a program that calls the library does, or with no set only what every user of LLVM's reader must.
fn contend(input: &str, conversion: Option<(&str, &str)>) -> ! {
    let context = disan::inkwell::context::Context::create();
    let bytes = std::fs::read(input).unwrap();
    let Some((set, output)) = conversion else {
        std::process::exit(disan::load(&context, bytes).unwrap().verify().is_err().into())
    };
    let mut options = disan::Options::default();
    options.debug_set = disan::DebugSet::named(set);
    let file = std::fs::File::create(output).unwrap();
    let conversion = disan::Input::read(&context, bytes).unwrap().convert(&options).unwrap();
    std::process::exit(conversion.spirv.write_to(file).is_err().into())
}

fn main() {
    let mut arguments = corpus::arguments();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [AS_LIBRARY, set, input, "-o", output] => contend(input, Some((set, output))),
        [AS_LIMIT, input] => contend(input, None),
        _ => {}
    }
    // The allocator has forbidden them, and the peer would inherit that.
    huge_pages::allow();
    let work = Work::new();
    work.shim(&[]);
    let setup = Setup {
        set: corpus::take_one_of(&mut arguments, &common::SETS).unwrap_or("nonsemantic-200".into()),
        pre_pass: PrePass::of(&work, "21", &["--release"]).shim,
        plugin: common::build_for(&["22", "plugin", "--release"]),
        c_caller: c_library::compile(&work, &c_library::build(&["--bench", "speed"]), &root(c_library::TRANSLATOR)),
        work,
    };
    let mut random = fastrand::Rng::with_seed(1);
    println!("| Group | Command | Time, ms | Speed | Peak, MiB | Memory |\n|---|---|--:|--:|--:|--:|");
    for (group, modules) in corpus::groups(&arguments) {
        let races: Vec<_> = modules.iter().map(|module| setup.race(module, &mut random)).collect();
        let total = |index: usize| Cost {
            time: races.iter().map(|race| race[index].1.time).sum(),
            peak_bytes: races.iter().map(|race| race[index].1.peak_bytes).max().unwrap(),
        };
        for (index, (name, _)) in races[0].iter().enumerate() {
            let (Cost { time, peak_bytes }, peer) = (total(index), total(0));
            let (speed, memory) = (peer.time.div_duration_f64(time), peak_bytes as f64 / peer.peak_bytes as f64);
            println!("| {group} | {name} | {} | {speed:.2}x | {} | {memory:.2}x |", time.as_millis(), peak_bytes >> 20);
        }
    }
}

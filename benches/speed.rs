//! Times disan beside llvm-spirv 21, which gets the flags that icpx gives it.
//!
//! Each command runs in a fresh process, several times on each module and in turn with the others. A set's time is
//! the sum of its modules' best wall times, and its memory is the largest peak among them.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{PrePass, Work, disan, llvm_spirv, root};
use wait4::Wait4;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 3;
/// A module of this size takes llvm-spirv ten seconds, which evens out the noise.
const ONE_ROUND_FROM: u64 = 4 << 20;
const ONLY_LOAD: &str = "--only-load";

#[derive(Clone, Copy, Default)]
struct Cost {
    time: Duration,
    peak_bytes: u64,
}

fn measure(command: &mut Command, work: &Work) -> Cost {
    // Replacing a large file costs as much as writing it, and would fall on whichever command came next.
    let _ = std::fs::remove_file(work.path("out"));
    let start = Instant::now();
    let child = command.stderr(Stdio::null()).spawn().expect("scripts/lab installs llvm-spirv");
    let end = child.wait4().unwrap();
    assert!(end.status.success(), "{command:?} failed");
    Cost { time: start.elapsed(), peak_bytes: end.rusage.maxrss }
}

/// The commands to compare, with the peer first.
fn contenders(input: &Path, work: &Work, pre_pass: &Path, plugin: &Path) -> Vec<(String, Command)> {
    let with_files = |mut command: Command| {
        command.arg(input).arg("-o").arg(work.path("out"));
        command
    };
    let as_icpx = |mut command: Command| {
        command.arg(format!("@{}", root("testdata/icpx-flags.rsp").display()));
        with_files(command)
    };
    let mut contenders = vec![("llvm-spirv 21".to_owned(), as_icpx(llvm_spirv()))];
    for set in common::SETS {
        let mut convert = disan();
        convert.args(["convert", "--debug-set", set]);
        contenders.push((format!("convert {set}"), with_files(convert)));
    }
    contenders.push(("shim".into(), as_icpx(Command::new(work.path("shim/llvm-spirv")))));
    contenders.push(("shim --via llvm-spirv 21".into(), as_icpx(Command::new(pre_pass))));
    let mut sanitize = disan();
    sanitize.arg("sanitize");
    contenders.push(("sanitize".into(), with_files(sanitize)));
    let mut opt = Command::new("opt-22");
    opt.arg("-load-pass-plugin").arg(plugin).arg("-passes=disan");
    contenders.push(("opt with the plugin".into(), with_files(opt)));
    let mut limit = Command::new(std::env::current_exe().unwrap());
    limit.arg(ONLY_LOAD).arg(input);
    contenders.push(("limit: load and verify".into(), limit));
    contenders
}

/// No converter that uses LLVM's reader can do less.
fn only_load(input: &str) -> ! {
    let context = disan::inkwell::context::Context::create();
    let module = disan::load(&context, std::fs::read(input).unwrap()).unwrap();
    std::process::exit(module.verify().is_err().into())
}

fn main() {
    let arguments = corpus::arguments();
    if let [flag, input] = &arguments[..]
        && flag == ONLY_LOAD
    {
        only_load(input);
    }
    let work = Work::new();
    work.shim(&[]);
    let pre_pass = PrePass::of(&work, "21", &["--release"]).shim;
    let plugin = common::build_for(&["22", "plugin", "--release"]);
    println!("| Set | Command | Time, ms | Speed | Peak, MiB | Memory |\n|---|---|--:|--:|--:|--:|");
    for (group, modules) in corpus::groups(&arguments) {
        let mut totals: Vec<(String, Cost)> = Vec::new();
        for module in modules {
            let mut commands = contenders(&module, &work, &pre_pass, &plugin);
            totals.resize_with(commands.len(), Default::default);
            let count = if module.metadata().unwrap().len() < ONE_ROUND_FROM { ROUNDS } else { 1 };
            let rounds: Vec<Vec<_>> =
                (0..count).map(|_| commands.iter_mut().map(|(_, command)| measure(command, &work)).collect()).collect();
            for (index, (name, total)) in totals.iter_mut().enumerate() {
                name.clone_from(&commands[index].0);
                total.time += rounds.iter().map(|round| round[index].time).min().unwrap();
                total.peak_bytes = rounds.iter().map(|round| round[index].peak_bytes).fold(total.peak_bytes, u64::max);
            }
        }
        let peer = totals[0].1;
        for (name, Cost { time, peak_bytes }) in totals {
            let (speed, memory) = (peer.time.div_duration_f64(time), peak_bytes as f64 / peer.peak_bytes as f64);
            println!("| {group} | {name} | {} | {speed:.1}x | {} | {memory:.2}x |", time.as_millis(), peak_bytes >> 20);
        }
    }
}

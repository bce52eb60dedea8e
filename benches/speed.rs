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

use common::{Work, disan, llvm_spirv, root};
use wait4::Wait4;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 3;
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
fn contenders(input: &Path, work: &Work) -> Vec<(String, Command)> {
    let with_files = |mut command: Command| {
        command.arg(input).arg("-o").arg(work.path("out"));
        command
    };
    let mut peer = llvm_spirv();
    peer.arg(format!("@{}", root("testdata/icpx-flags.rsp").display()));
    let mut contenders = vec![("llvm-spirv 21".to_owned(), with_files(peer))];
    for set in common::SETS {
        let mut convert = disan();
        convert.args(["convert", "--debug-set", set]);
        contenders.push((format!("convert {set}"), with_files(convert)));
    }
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
    println!("| Set | Command | Time, ms | Speed | Peak, MiB | Memory |\n|---|---|--:|--:|--:|--:|");
    for (group, modules) in corpus::groups(&arguments) {
        let mut totals: Vec<(String, Cost)> = Vec::new();
        for module in modules {
            let mut commands = contenders(&module, &work);
            totals.resize_with(commands.len(), Default::default);
            let rounds: Vec<Vec<_>> = (0..ROUNDS)
                .map(|_| commands.iter_mut().map(|(_, command)| measure(command, &work)).collect())
                .collect();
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

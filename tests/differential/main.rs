//! Random programs give on the CPU device, optimizing and not, what LLVM's own JIT gives.
//!
//! `DISAN_ROUNDS=N` runs N times as many seeds.

mod arithmetic;
#[path = "../common/mod.rs"]
mod common;
mod movement;

use std::fmt::Write;
use std::process::Command;

use common::{Run, Work};
use fastrand::Rng;

const WIDTHS: [u32; 16] = [1, 2, 4, 7, 8, 13, 16, 24, 32, 33, 48, 64, 65, 96, 128, 130];
const LANES: [u32; 9] = [0, 0, 0, 1, 2, 3, 4, 5, 8];
/// Enough for the driver to vectorize. Each work-item has its own part of the output.
const WORK_ITEMS: usize = 8;

struct Program {
    rng: Rng,
    code: String,
    /// The functions that the kernel calls.
    functions: String,
    values: usize,
    /// For each word of a work-item's output, what it comes from.
    results: Vec<String>,
}

impl Program {
    fn name(&mut self) -> String {
        self.values += 1;
        format!("v{}", self.values)
    }

    fn add(&mut self, instruction: &str) -> String {
        let name = self.name();
        writeln!(self.code, "  %{name} = {instruction}").unwrap();
        format!("%{name}")
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// The address of the next words of output.
    fn result_place(&mut self, origin: &str, words: u32) -> String {
        let place = self.add(&format!("getelementptr i64, ptr addrspace(1) %own, i64 {}", self.results.len()));
        self.results.extend((0..words).map(|_| origin.to_owned()));
        place
    }

    /// The kernel, after `define`, and its functions.
    fn text(&self) -> String {
        format!(
            "void @k(ptr addrspace(1) %out) {{
               %slot = alloca [160 x i8]
               %bytes = alloca [768 x i8]
               %id = call i64 @_Z13get_global_idj(i32 0)
               %own = getelementptr [{} x i64], ptr addrspace(1) %out, i64 %id
               {}ret void
             }}
             {}",
            self.results.len(),
            self.code,
            self.functions
        )
    }

    fn on_host(&self, work: &Work, prepare: fn(String) -> String, passes: &str) -> String {
        let count = WORK_ITEMS * self.results.len();
        let main = format!(
            r#"@out = addrspace(1) global [{count} x i64] zeroinitializer
            @id = global i64 0
            @format = constant [5 x i8] c"%ld\0A\00"
            declare i32 @printf(ptr, ...)
            define i64 @_Z13get_global_idj(i32) {{
              %id = load i64, ptr @id
              ret i64 %id
            }}
            define i32 @main() {{
            entry:
              br label %run
            run:
              %id = phi i64 [0, %entry], [%following, %run]
              store i64 %id, ptr @id
              call void @k(ptr addrspace(1) @out)
              %following = add i64 %id, 1
              %all = icmp eq i64 %following, {WORK_ITEMS}
              br i1 %all, label %print, label %run
            print:
              %index = phi i64 [0, %run], [%next, %print]
              %place = getelementptr i64, ptr addrspace(1) @out, i64 %index
              %word = load i64, ptr addrspace(1) %place
              call i32 (ptr, ...) @printf(ptr @format, i64 %word)
              %next = add i64 %index, 1
              %done = icmp eq i64 %next, {count}
              br i1 %done, label %end, label %print
            end:
              ret i32 0
            }}"#
        );
        let plain = work.write("host.ll", format!("define {}{main}", prepare(self.text())));
        Command::new("opt-22")
            .arg(format!("-passes={passes}"))
            .arg(&plain)
            .arg("-o")
            .arg(work.path("host.bc"))
            .succeed();
        Command::new("lli-22").arg(work.path("host.bc")).read()
    }
}

/// `prepare` and `passes` make the host's copy fit for LLVM's x86 code, which has faults at odd widths.
fn check(seeds: u64, steps: usize, step: fn(&mut Program), prepare: fn(String) -> String, passes: &str) {
    let rounds = std::env::var("DISAN_ROUNDS").map_or(1, |rounds| rounds.parse().expect("a number"));
    for seed in 0..seeds * rounds {
        let (code, functions, results) = Default::default();
        let mut program = Program { rng: Rng::with_seed(seed), code, functions, values: 0, results };
        (0..steps).for_each(|_| step(&mut program));
        let (work, count) = (Work::new(), WORK_ITEMS * program.results.len());
        let expected = program.on_host(&work, prepare, passes);
        let module = format!(
            "target triple = \"spir64\"\ndeclare i64 @_Z13get_global_idj(i32)\ndefine spir_kernel {}",
            program.text()
        );
        // It is left behind for whoever looks into a failure.
        let kept = format!("{}/differential-{steps}.ll", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&kept, module).unwrap();
        let converted = work.convert(kept.as_ref(), &["--extensions=+SPV_KHR_no_integer_wrap_decoration"]);
        for options in ["-cl-opt-disable", ""] {
            let found =
                common::run_kernel(&converted.spirv, options, &format!("{WORK_ITEMS} {WORK_ITEMS} out:{count}"));
            assert_eq!((expected.lines().count(), found.lines().count()), (count, count));
            let rows = program.results.iter().cycle().zip(expected.lines().zip(found.lines()));
            let wrong: Vec<_> = rows.filter(|(_, (expected, found))| expected != found).take(8).collect();
            assert!(wrong.is_empty(), "seed {seed} with '{options}', in {kept}: {wrong:#?}");
        }
    }
}

#[test]
fn arithmetic_agrees_with_llvm() {
    // With the loads folded away, LLVM's constant folder does the arithmetic.
    check(6, 60, Program::arithmetic, |text| text.replace(" volatile", ""), "early-cse,instsimplify");
}

#[test]
fn values_survive_calls_phis_and_memory() {
    check(12, 8, Program::movement, movement::for_host, "verify");
}

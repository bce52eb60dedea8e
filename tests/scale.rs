//! Inputs of ten times the usual size, and inputs past SPIR-V's limits, under a cap on memory, stack and time.
//!
//! The caps are far above what a run needs, and far below what it would need if its cost grew with the square of its
//! input. `scripts/bench scale` measures that growth.

mod common;

use std::process::{Command, Output};

use common::large::{self, Shape};
use common::{Run, SETS, Work, text};

const CAPS: &str = r#"ulimit -v 4000000 -s 256 -t 120 && exec "$@""#;

fn capped(work: &Work, arguments: &[&str]) -> Output {
    let mut command = Command::new("bash");
    command.current_dir(work.folder()).args(["-c", CAPS, "-", env!("CARGO_BIN_EXE_disan")]).args(arguments).attempt()
}

fn succeed(work: &Work, arguments: &[&str]) -> String {
    let output = capped(work, arguments);
    assert!(output.status.success(), "{arguments:?}: {}: {}", output.status, text(&output.stderr));
    text(&output.stderr)
}

fn words(work: &Work) -> Vec<u32> {
    let bytes = std::fs::read(work.path("out.spv")).unwrap();
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// How often the output has one instruction of the debug set, by its number.
fn count(work: &Work, number: u32) -> usize {
    const EXT_INST: u32 = 12;
    const OP_STORE: u32 = 62;
    let words = words(work);
    let starts =
        std::iter::successors(Some(5), |&at| Some(at + (words[at] >> 16) as usize).filter(|&at| at < words.len()));
    let is_counted = |&at: &usize| match words[at] & 0xFFFF {
        EXT_INST => words[at + 4] == number,
        opcode => opcode == OP_STORE && number == STORE,
    };
    starts.filter(is_counted).count()
}

const TYPEDEF: u32 = 7;
const COMPOSITE: u32 = 10;
const MEMBER: u32 = 11;
const BLOCK: u32 = 21;
const SCOPE: u32 = 23;
const INLINED_AT: u32 = 25;
const DECLARE: u32 = 28;
const VALUE: u32 = 29;
/// Stands for `OpStore`, which is what a location with a home becomes.
const STORE: u32 = u32::MAX;

/// Converts the shape at its full size without a loss, and puts it through the pre-pass and the report.
fn keeps(shape: Shape, instruction: u32) {
    let work = Work::new();
    work.write("in.ll", (shape.module)(shape.size));
    assert_eq!(succeed(&work, &["sanitize", "in.ll", "-o", "in.bc"]), "");
    for set in [SETS[0], SETS[2]] {
        assert_eq!(succeed(&work, &["convert", "in.bc", "-o", "out.spv", "--debug-set", set]), "");
        assert!(count(&work, instruction) >= shape.size, "{set}");
    }
    succeed(&work, &["check", "out.spv"]);
    succeed(&work, &["report", "in.bc"]);

    // The validator takes minutes over the full size.
    work.write("in.ll", (shape.module)(shape.size / 100));
    succeed(&work, &["convert", "in.ll", "-o", "out.spv"]);
    common::validate(&work.path("out.spv"));
}

#[test]
fn a_million_records_in_one_function() {
    keeps(large::RECORDS, STORE);
}

#[test]
fn many_types() {
    keeps(large::TYPES, COMPOSITE);
}

#[test]
fn a_chain_of_typedefs() {
    keeps(large::TYPEDEFS, TYPEDEF);
}

#[test]
fn a_chain_of_scopes() {
    keeps(large::SCOPES, BLOCK);
}

#[test]
fn a_chain_of_inlined_calls() {
    keeps(large::INLINED_CALLS, INLINED_AT);
}

#[test]
fn an_entry_point_lists_only_the_globals_that_it_needs() {
    let work = Work::new();
    work.write("in.ll", (large::KERNELS.module)(large::KERNELS.size));
    succeed(&work, &["convert", "in.ll", "-o", "out.spv"]);
    assert!(words(&work)[1] >= 0x1_0400 && words(&work).len() < 200 * large::KERNELS.size);
    work.write("in.ll", (large::KERNELS.module)(100));
    for set in SETS {
        work.convert(&work.path("in.ll"), &["--debug-set", set]);
    }
}

#[test]
fn an_entry_point_lists_a_whole_chain_of_globals() {
    let work = Work::new();
    work.write("in.ll", (large::GLOBALS.module)(large::GLOBALS.size));
    succeed(&work, &["convert", "in.ll", "-o", "out.spv"]);
    work.write("in.ll", (large::GLOBALS.module)(100));
    work.convert(&work.path("in.ll"), &[]);
}

#[test]
fn a_long_expression_is_computed() {
    let work = Work::new();
    for size in [large::EXPRESSION.size, 10 * large::EXPRESSION.size] {
        work.write("in.ll", (large::EXPRESSION.module)(size));
        for set in SETS {
            assert_eq!(succeed(&work, &["convert", "in.ll", "-o", "out.spv", "--debug-set", set]), "");
            common::validate(&work.path("out.spv"));
        }
    }
}

#[test]
fn members_past_one_instruction_are_left_out_with_a_warning() {
    let work = Work::new();
    work.write("in.ll", (large::MEMBERS.module)(70_000));
    let warnings = succeed(&work, &["convert", "in.ll", "-o", "out.spv"]);
    assert!(warnings.contains("loses the elements that do not fit"), "{warnings}");
    assert!((65_000..65_535).contains(&count(&work, MEMBER)));
    common::validate(&work.path("out.spv"));
}

#[test]
fn past_the_id_bound_variables_go_first_then_lines_and_then_the_code_is_refused() {
    const MAX_BOUND: usize = 4_194_303;
    const SPARE: usize = 30_000;
    let work = Work::new();
    let convert = |shifts, described| {
        work.write("in.ll", large::ids(shifts, described));
        text(&capped(&work, &["convert", "in.ll", "-o", "out.spv"]).stderr)
    };
    let [one, two] = [1, 2].map(|shifts| {
        convert(shifts, 0);
        words(&work)[3] as usize
    });
    let shifts = (MAX_BOUND - SPARE - one) / (two - one);

    let says = |described, part| {
        let messages = convert(shifts, described);
        assert!(messages.contains(part), "{messages}");
    };

    assert_eq!(convert(shifts, 1_000), "");
    assert!(count(&work, VALUE) + count(&work, STORE) >= 1_000);

    says(SPARE / 3, "warning: all local variables are shown as optimized out");
    assert!(
        count(&work, VALUE) + count(&work, DECLARE) == 0
            && count(&work, SCOPE) >= SPARE / 3
            && words(&work)[3] as usize <= MAX_BOUND
    );

    // It would not fit with the instructions that compute the variables.
    says(SPARE * 3 / 4, "warning: all debug info is dropped");
    assert!(count(&work, SCOPE) == 0 && words(&work)[3] as usize <= MAX_BOUND);

    says(2 * SPARE, "error: the code is past a limit of SPIR-V");
}

#[test]
fn many_variables_are_placed_in_many_blocks() {
    let work = Work::new();
    for shape in [large::LATE_RECORDS, large::BARRIERS, large::ASSIGNMENTS] {
        work.write("in.ll", (shape.module)(shape.size));
        succeed(&work, &["convert", "in.ll", "-o", "out.spv"]);
        assert!(count(&work, VALUE) + count(&work, DECLARE) >= shape.size, "{}", shape.name);
    }
}

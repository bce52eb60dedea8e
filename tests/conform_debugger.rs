//! The suite's interpreter and debugger, on what no case gives rise to.

#[path = "conform/assembly.rs"]
mod assembly;
mod common;
#[path = "conform/library.rs"]
mod library;

use std::fs;

use assembly::{assemble, valid_source};
use common::{Work, root};
use disan::conform::{Launch, Module, RunError, debug};
use pretty_assertions::assert_eq;
use regex::Regex;

fn launch(arguments: &str, work_item: u64) -> Launch {
    Launch { arguments: arguments.split(' ').map(|argument| argument.parse().unwrap()).collect(), work_item }
}

/// What is shown at the last line of the valid module, with n = 42, once its record has these operands.
/// Its expression `%made` has the operations, each a code and its operands.
fn shown(operations: &str, record: &str, query: &str) -> Result<String, RunError> {
    let (mut definitions, mut expression) =
        (String::new(), String::from("%made = OpExtInst %void %set DebugExpression"));
    for (index, operation) in operations.split_terminator(", ").enumerate() {
        let mut line = format!("%op{index} = OpExtInst %void %set DebugOperation");
        for (place, number) in operation.split(' ').enumerate() {
            definitions += &format!("%op{index}_{place} = OpConstant %uint {number}\n");
            line += &format!(" %op{index}_{place}");
        }
        definitions += &(line + "\n");
        expression += &format!(" %op{index}");
    }
    let source = valid_source()
        .replace("%k = OpFunction", &format!("{definitions}{expression}\n%k = OpFunction"))
        .replace("%x %merged %sum", record);
    let module = Module::read(&fs::read(assemble(&Work::new(), &source)).unwrap()).unwrap();
    let mut answer = String::new();
    debug(&module, &launch("42", 0), |stop| {
        stop.show(&query.parse().unwrap()).map(|shown| answer = shown.to_string())
    })?;
    Ok(answer)
}

#[test]
fn operations_that_llvm_lacks_are_evaluated() {
    let expressions = [
        ("Neg", "31", "-42"),
        ("Neg, Abs", "31, 26", "42"),
        ("Lit3, Drop", "49, 22", "42"),
        ("Lit1, Lit2, Pick 2, Plus", "47, 48, 24 2, 1", "44"),
        ("Lit1, Lit2, Rot, Minus", "47, 48, 25, 2", "41"),
        ("Const1s -2, Mul", "13 254, 30", "-84"),
        ("BitPiece 1 3", "4 1 3", "5"),
        ("Lit0, Div", "46, 28", "unavailable"),
        ("Deref of no memory", "0, 7", "unavailable"),
        ("Reg5", "83", "unavailable"),
    ];
    for (name, operations, value) in expressions {
        assert_eq!(shown(operations, "%x %merged %made", "x").as_deref(), Ok(value), "{name}");
    }
    assert_eq!(shown("45 0", "%x %merged %made", "x"), Err(RunError::Unsupported("this use of DW_OP_skip".into())));
}

#[test]
fn indexes_select_a_part_of_the_variable() {
    assert_eq!(shown("", "%y %merged %made %u1", "y[1]").as_deref(), Ok("42"));
    assert_eq!(shown("", "%y %merged %made %u1", "y[0]"), Ok(0xCDCD_CDCD_u32.cast_signed().to_string()));
}

#[test]
fn the_interpreter_computes_what_opencl_c_says() {
    let path = root("tests/conform/interpreter.cl");
    let source = fs::read_to_string(&path).unwrap();
    let last_line = source.lines().count() as u64 - 1;
    let locals: Vec<_> = Regex::new(r"(\w+) = .*; +// (\S+)").unwrap().captures_iter(&source).collect();
    let bitcode = fs::read(Work::new().compile(&path, "clang-19 -g -O0")).unwrap();
    for set in library::SETS {
        let mut right = 0;
        let module = Module::read(&library::convert(&bitcode, set, true)).unwrap();
        let ending = debug(&module, &launch("[] -7 2.5", 70), |stop| {
            for local in locals.iter().filter(|_| stop.line() == last_line) {
                let shown = stop.show(&local[1].parse().unwrap())?;
                assert!(shown.is(&local[2]), "{} is {shown}", &local[1]);
                right += 1;
            }
            Ok(())
        });
        assert_eq!((ending, right), (Ok(()), 32));
    }
}

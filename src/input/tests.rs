use std::fs;
use std::process::Command;

use inkwell::context::Context;

use super::{Input, pays_piecemeal};
use crate::{Conversion, DebugSet, Error, Options, bitcode, convert, load, to_bitcode, to_text};

fn outcome(conversion: Result<Conversion, Error>) -> Result<(Vec<u32>, String), String> {
    conversion.map(|done| (done.spirv.to_words(), format!("{:?}", done.warnings))).map_err(|error| error.to_string())
}

fn assemble(text: &str) -> Vec<u8> {
    to_bitcode(&load(&Context::create(), text.into()).unwrap())
}

/// Holds the two ways of reading to each other. Gives whether the module could be read piecemeal.
fn agrees(bytes: &[u8], name: &str) -> bool {
    let options = Options { debug_set: Some(DebugSet::NonSemantic200), ..Options::default() };
    let (context, other) = (Context::create(), Context::create());
    let expected = outcome(convert(&load(&other, bytes.to_vec()).unwrap(), &options));
    let input = Input::piecemeal(&context, &mut bytes.to_vec());
    let is_piecemeal = input.is_some();
    let input = input.unwrap_or_else(|| Input::read(&context, bytes.to_vec()).unwrap());
    assert!(outcome(input.convert(&options)) == expected, "{name}");
    is_piecemeal
}

#[test]
fn every_case_comes_out_the_same_when_read_piecemeal() {
    let (mut piecemeal, mut whole) = (0, 0);
    for folder in ["spec/cases", "testdata/cases", "testdata/code", "testdata/refused"] {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let (context, text) = (Context::create(), fs::read(&path).unwrap());
            // LLVM's writer trusts a module, so the faulty ones have the next test.
            let Some(module) = load(&context, text)
                .ok()
                .filter(|module| crate::sanitize::verify(crate::llvm::Module::new(module)).is_ok())
            else {
                continue;
            };
            *if agrees(&to_bitcode(&module), &path.to_string_lossy()) { &mut piecemeal } else { &mut whole } += 1;
        }
    }
    assert!(piecemeal > 300 && (1..piecemeal / 10).contains(&whole), "{piecemeal} piecemeal, {whole} whole");
}

const TWO_FUNCTIONS: &str = r#"
target triple = "spir64"
%pair = type { i32, i32 }
define spir_func i32 @first(i32 %a, ptr %p) !dbg !3 {
  %pair = load %pair, ptr %p
  %b = add i32 %a, 1
  #dbg_value(i32 %b, !5, !DIExpression(), !DILocation(line: 2, scope: !6))
  ret i32 %b, !dbg !DILocation(line: 3, scope: !6)
}
define spir_func i32 @second(i32 %a) !dbg !4 {
  %b = add i32 %a, 1
  %c = add i32 %b, 1
  ret i32 %c
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "k.cl", directory: "/")
!3 = distinct !DISubprogram(name: "first", file: !2, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "second", file: !2, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "b", scope: !6, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
!6 = distinct !DILexicalBlock(scope: !3)
!7 = !DISubroutineType(types: !{null})
"#;

#[test]
fn a_fault_has_the_module_read_whole() {
    assert!(agrees(&assemble(TWO_FUNCTIONS), "no fault"));
    for (right, wrong) in [
        ("%c = add i32 %b", "%c = add i32 %c"),
        ("!dbg !4", "!dbg !3"),
        ("!llvm.dbg.cu = !{!0}", ""),
        ("DILexicalBlock(scope: !3)", "DILexicalBlock(scope: !6)"),
        ("line: 2, scope: !6", "line: 2, scope: !4"),
        ("spir64", "x86_64"),
    ] {
        assert!(!agrees(&assemble(&TWO_FUNCTIONS.replace(right, wrong)), wrong), "{wrong}");
    }
}

#[test]
fn converting_leaves_no_homes_behind() {
    let context = Context::create();
    let module = load(&context, fs::read("spec/cases/salvaged-arithmetic.ll").unwrap()).unwrap();
    let before = to_text(&module);
    let first = outcome(convert(&module, &Options::default())).unwrap();
    assert_eq!(String::from_utf8(to_text(&module)), String::from_utf8(before));
    assert!(outcome(convert(&module, &Options::default())).unwrap() == first);
}

#[test]
fn only_much_code_with_little_shared_metadata_is_read_piecemeal() {
    let module = |functions: usize, instructions: usize, shared: usize| {
        let body = "  store i64 1234567, ptr %p\n".repeat(instructions);
        let code: String =
            (0..functions).map(|n| format!("define void @f{n}(ptr %p) {{\n{body}ret void }}\n")).collect();
        assemble(&format!("{code}!shared = !{{!0}}\n!0 = !{{!\"{}\"}}", "x".repeat(shared)))
    };
    assert!(pays_piecemeal(&module(100, 3000, 1000)));
    assert!(!pays_piecemeal(&module(100, 3000, 200_000)));
    assert!(!pays_piecemeal(&module(1, 1500, 600_000)));
}

#[test]
fn use_lists_are_passed_over() {
    let text =
        "define i32 @f(i32 %a) {\n%b = add i32 %a, 1\n%c = mul i32 %a, %b\nret i32 %c\nuselistorder i32 %a, {1, 0}\n}";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut bytes = Command::new("llvm-as-22").args(["-o", "-"]).arg(file.path()).output().unwrap().stdout;
    let disassemble = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        let output =
            Command::new("llvm-dis-22").args(["-preserve-ll-uselistorder", "-o", "-"]).arg(file.path()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let before = disassemble(&bytes);
    bitcode::hide_use_lists(&mut bytes);
    let (code, order) = before.split_once("\n; uselistorder").unwrap();
    assert!(order.contains("%a, { 1, 0 }"));
    assert_eq!(disassemble(&bytes), format!("{code}}}\n"));
}

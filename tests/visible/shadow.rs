//! The witness to what LLVM's own records say, which owes nothing to disan's homes or to a driver.
//!
//! It makes a module for this machine in which each value record is a store to the variable's *shadow*, a buffer that
//! gdb takes for the variable. A record that says nothing fills its part with a pattern.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use regex::{Captures, Regex};

use crate::witness::spell_out;

const SHADOW_BYTES: u64 = 128;

pub fn module(bitcode: &Path) -> String {
    let text = String::from_utf8(spell_out(&std::fs::read(bitcode).unwrap())).unwrap();
    let regex = |pattern| Regex::new(pattern).unwrap();
    let text = regex(r"(?m)^target .*|spir_kernel|spir_func| tail\b|DW_OP_constu, \d, DW_OP_swap, DW_OP_xderef(, )?")
        .replace_all(&text, "");
    let calls = regex(r"(?m)^(!\d+) = .*!DILocation\(.*inlinedAt: (!\d+)");
    let calls: HashMap<_, _> =
        calls.captures_iter(&text).map(|found| (found[1].to_owned(), found[2].to_owned())).collect();
    let record = regex(r"#dbg_value\((.*), (!\d+), !DIExpression\((?:DW_OP_LLVM_fragment, (\d+), (\d+))?\), (!\d+)\)");
    let functions = regex(r"(?ms)^(define [^\n]*\n(?:\w+:[^\n]*\n)?)(.*?^\})");
    let text = functions.replace_all(&text, |function: &Captures<'_>| {
        let (mut shadows, mut count) = (BTreeMap::new(), 0);
        let body = record.replace_all(&function[2], |found: &Captures<'_>| {
            let next = shadows.len();
            let (shadow, _) =
                shadows.entry((found[2].to_owned(), calls.get(&found[5]))).or_insert((next, found[5].to_owned()));
            let bytes = |index: usize| found.get(index).map(|bits| bits.as_str().parse::<u64>().unwrap() / 8);
            count += 1;
            write(&found[1], *shadow, count, bytes(3).unwrap_or(0), bytes(4).unwrap_or(SHADOW_BYTES))
        });
        let declare = |((variable, _), (shadow, location)): (&(String, _), &(usize, String))| {
            let fill = write("i1 poison", *shadow, count + 1 + shadow, 0, SHADOW_BYTES);
            let declare = format!("#dbg_declare(ptr %shadow{shadow}, {variable}, !DIExpression(), {location})");
            format!("%shadow{shadow} = alloca [{SHADOW_BYTES} x i8], align 16\n{declare}\n{fill}\n")
        };
        format!("{}{}{body}", &function[1], shadows.iter().map(declare).collect::<String>())
    });
    text.into_owned()
}

/// The instructions that put a value, such as `i32 %x`, in a part of a shadow. `name` is a number for their results.
fn write(value: &str, shadow: usize, name: usize, offset: u64, bytes: u64) -> String {
    let (part, copy) = (format!("%part{name}"), format!("%copy{name}"));
    let address = format!("{part} = getelementptr i8, ptr %shadow{shadow}, i64 {offset}");
    if value.ends_with(" poison") || value.ends_with(" undef") {
        return format!("{address}\ncall void @llvm.memset.p0.i64(ptr {part}, i8 205, i64 {bytes}, i1 false)");
    }
    // The value may be wider or narrower than its part.
    format!(
        "{address}\n{copy} = alloca [{SHADOW_BYTES} x i8], align 16\n\
         call void @llvm.memset.p0.i64(ptr {copy}, i8 0, i64 {SHADOW_BYTES}, i1 false)\nstore {value}, ptr {copy}, align 1\n\
         call void @llvm.memcpy.p0.p0.i64(ptr {part}, ptr {copy}, i64 {bytes}, i1 false)"
    )
}

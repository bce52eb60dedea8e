//! Any list of elements as a record's expression. The converter's output must keep the rules of form, and the
//! pre-pass's must be valid.
#![no_main]

use disan::inkwell::context::Context;
use disan::{DebugSet, Options, Profile, SanitizeOptions, conform};

const RECORDS: [&str; 12] = [
    "value(i1 %flag",
    "value(i8 %byte",
    "value(i32 %n",
    "value(i32 -7",
    "value(float %real",
    "value(<2 x i32> %pair",
    "value(ptr %slot",
    "value(ptr addrspace(1) %out",
    "value(!DIArgList(i32 %n, i8 %byte, i32 %n, i64 3, ptr %slot)",
    "declare(ptr %slot",
    "declare(ptr addrspace(1) %out",
    "declare(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @global, i32 4)",
];

/// Codes and arguments are both small, so most elements take one byte.
fn element(byte: u8) -> u64 {
    match byte {
        0xE0..=0xE7 => 0x1000 + u64::from(byte & 7),
        0xF0.. => [1 << 31, 1 << 32, 1 << 63, 0_u64][usize::from(byte >> 2 & 3)].wrapping_sub((byte & 3).into()),
        _ => byte.into(),
    }
}

fn module(record: u8, bits: u8, pointer_bits: &str, elements: &[u8]) -> String {
    let record = RECORDS[usize::from(record) % RECORDS.len()];
    let elements: Vec<_> = elements.iter().map(|&byte| element(byte).to_string()).collect();
    let elements = elements.join(", ");
    format!(
        r#"target triple = "spir{pointer_bits}"
        @global = addrspace(1) global [4 x i32] zeroinitializer
        define spir_kernel void @k(ptr addrspace(1) %out, i32 %n, i8 %byte, float %real, <2 x i32> %pair) !dbg !3 {{
          %slot = alloca [4 x i32]
          %flag = icmp eq i32 %n, 0
          #dbg_{record}, !4, !DIExpression({elements}), !5)
          ret void, !dbg !5
        }}
        !llvm.dbg.cu = !{{!0}}
        !llvm.module.flags = !{{!2}}
        !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "k.cl", directory: "/")
        !2 = !{{i32 2, !"Debug Info Version", i32 3}}
        !3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !7, unit: !0, spFlags: DISPFlagDefinition)
        !4 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1, type: !6)
        !5 = !DILocation(line: 1, scope: !3)
        !6 = !DIBasicType(name: "t", size: {bits}, encoding: DW_ATE_signed)
        !7 = !DISubroutineType(types: !{{null}})"#
    )
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[choices, record, bits, ref elements @ ..] = bytes else { return };
    let text = module(record, bits, if choices & 2 == 0 { "64" } else { "" }, elements);
    let (set, compute) = (DebugSet::ALL[usize::from(choices >> 2) % 3], choices & 1 == 0);
    let (context, mut spirv) = (Context::create(), Vec::new());
    let load = || disan::load(&context, text.clone().into()).unwrap();

    let mut options = Options::default();
    (options.debug_set, options.compute) = (Some(set), compute);
    disan::convert(&load(), &options).unwrap().spirv.write_to(&mut spirv).unwrap();
    assert_eq!(conform::check(&conform::Module::read(&spirv).unwrap()), []);

    let (module, mut options) = (load(), SanitizeOptions::default());
    (options.profile, options.compute) = (Some(Profile::Spirv(set)), compute);
    disan::sanitize(&module, &options).unwrap();
    module.verify().unwrap();
});

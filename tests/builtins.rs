//! Every built-in function that clang's OpenCL C header declares converts, validates and reads back as itself.

mod common;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use common::{Run, Work};

/// Parts of the declarations that have no instruction: the converter refuses the first, and imports the vendors' own.
const LEFT_OUT: [&str; 9] = [
    "avc",
    "_ime_",
    "...",
    "block_prefetch",
    "amd_",
    "arm_",
    "intel_sub_group_broadcast",
    "intel_sub_group_reduce",
    "intel_sub_group_scan",
];
/// Before LLVM 17 these types are plain pointers, and are refused.
const POINTERS_ONCE: [&str; 4] = ["reserve_id_t", "clk_event_t", "queue_t", "ndrange_t"];

/// Each declaration's name, result and parameters.
fn declarations(compiler: &str, flags: &str) -> BTreeSet<(String, String, String)> {
    let mut clang = Command::new(compiler);
    clang.args([
        "-target",
        "spir64",
        "-fsyntax-only",
        "-cl-no-stdinc",
        "-include",
        "opencl-c.h",
        "-Xclang",
        "-ast-dump",
    ]);
    let dump = clang.args(flags.split(' ')).args(["-x", "cl", "/dev/null"]).read();
    let declaration = |line: &str| {
        let (head, ty) = line.get(1..)?.strip_prefix("-FunctionDecl")?.split_once(" '")?;
        let (result, parameters) = ty.split('\'').next()?.strip_suffix(')')?.split_once('(')?;
        Some((head.rsplit(' ').next()?.to_owned(), result.to_owned(), parameters.to_owned()))
    };
    let left_out = || LEFT_OUT.iter().chain(POINTERS_ONCE.iter().filter(|_| compiler == "clang-15"));
    dump.lines().filter(|line| !left_out().any(|part| line.contains(part))).filter_map(declaration).collect()
}

fn check(compiler: &str, flags: &str) {
    let declarations = declarations(compiler, flags);
    assert!(declarations.len() > 9000, "only {} declarations were found", declarations.len());
    let mut source =
        String::from("#pragma OPENCL EXTENSION all : enable\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    for (index, (name, result, parameters)) in declarations.iter().enumerate() {
        let types = || parameters.split(", ").filter(|ty| *ty != "void").enumerate();
        let formal: Vec<_> = types().map(|(position, ty)| format!("{ty} a{position}")).collect();
        let mut actual: Vec<_> = types().map(|(position, _)| format!("a{position}")).collect();
        if let Some(size) = actual.last_mut().filter(|_| name.contains("clustered")) {
            *size = "2u".into();
        }
        writeln!(source, "{result} w{index}({}) {{ return {name}({}); }}", formal.join(", "), actual.join(", "))
            .unwrap();
    }
    let work = Work::new();
    let command = format!("{compiler} -O1 -cl-no-stdinc -include opencl-c.h {flags}");
    let converted = work.convert(&work.compile(&work.write("all.cl", source), &command), &[]);

    let imports = common::disassemble(&converted.spirv);
    let imports: Vec<_> =
        imports.lines().filter(|line| line.ends_with(" Import") && !line.contains("__spirv_BuiltIn")).collect();
    // The validator takes neither a gradient of a volume nor a write to a level, so drivers get those by name.
    let is_by_name = |line: &&str| line.contains("image3d") && line.contains("Dv4_fS") || line.contains("write_image");
    let (by_name, others): (Vec<&str>, Vec<_>) = imports.iter().copied().partition(is_by_name);
    assert_eq!((by_name.len(), others.first()), (40, None), "this was taken for another module's function");

    let names: Vec<_> = declarations.iter().map(|(name, ..)| name.as_str()).collect();
    let mut different = BTreeSet::new();
    for function in converted.read_back.split("\ndefine ").skip(1) {
        let Some(index) = function.split_once("@w").and_then(|(_, rest)| rest.split('(').next()?.parse::<usize>().ok())
        else {
            continue;
        };
        let body = function.split("\n}").next().unwrap();
        let name = read_back_name(names[index]);
        if name.is_some_and(|name| !body.contains(&format!("@_Z{}{name}", name.len()))) {
            different.insert(names[index]);
        }
    }
    assert_eq!(different, BTreeSet::new(), "these read back as other functions");
}

/// The name that llvm-spirv's reader gives a built-in, if that is one name for all of its overloads.
fn read_back_name(name: &str) -> Option<&str> {
    // These have no instruction of their own name. `testdata/kernels` checks the results of the core ones.
    const REWRITTEN: [&str; 17] = [
        "convert_",
        "atom",
        "is",
        "any",
        "all",
        "dot",
        "max",
        "min",
        "clamp",
        "get_image_",
        "get_fence",
        "async_",
        "barrier",
        "mem_fence",
        "read_mem_fence",
        "write_mem_fence",
        "bit",
    ];
    match name {
        "vloada_half" | "vstorea_half" => None,
        _ if name.starts_with("vstorea_half_") => None,
        // These are other names of the functions without the suffix.
        _ if name.contains("_block_read_ui") || name.contains("_block_write_ui") => None,
        _ => Some(name).filter(|name| !REWRITTEN.iter().any(|prefix| name.starts_with(prefix))),
    }
}

#[test]
fn opencl_3_from_the_newest_clang() {
    check("clang-22", "-cl-std=CL3.0");
}

#[test]
fn opencl_2_with_images_as_pointers() {
    check("clang-15", "-cl-std=CL2.0");
}

//! SYCL's extensions, most of which no device here runs. Each module is held against the stock translator's.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::folders::Check;
use common::{Run, Work, directives, lab};
use pretty_assertions::assert_eq;

const FOLDERS: [(&str, &str, Check); 1] = [("testdata/sycl/extensions", "cpp", program)];

/// The validator lacks some of Intel's capabilities, and vectors of any length. It says the same of the stock modules.
const UNKNOWN_TO_VALIDATOR: [&str; 2] = ["Invalid capability operand", "Illegal number of components"];

fn main() {
    common::folders::run(&FOLDERS);
}

/// Puts a script before the shim, which keeps what both translators make of each module.
fn keep_both(work: &Work) {
    fs::rename(work.shim(&["--no-hand-on"]), work.path("own")).unwrap();
    fs::create_dir(work.path("shim")).unwrap();
    let script = format!(
        "#!/bin/sh -e\nfor word; do [ \"$last\" = -o ] && output=$word; last=$word; done\n\
         {} \"$@\"\ncp $output $$.stock\nown/llvm-spirv \"$@\"\ncp $output $$.own\n",
        lab("oneapi/bin/compiler/llvm-spirv").display()
    );
    fs::set_permissions(work.write("shim/llvm-spirv", script), fs::Permissions::from_mode(0o755)).unwrap();
}

fn program(path: &Path) {
    let work = Work::new();
    keep_both(&work);
    // The GPU compiler here is older than the set that icpx asks for.
    let older = ["-Xspirv-translator", "--spirv-debug-info-version=ocl-100"];
    let older = older.into_iter().filter(|_| !directives(path, "GPU").is_empty());
    work.icpx().arg("-O2").args(older).args(directives(path, "FLAGS").join(" ").split_whitespace()).arg(path).succeed();
    if !directives(path, "PRINTS").is_empty() {
        work.run_program("a.out", path);
    }
    let files = fs::read_dir(work.folder()).unwrap().map(|entry| entry.unwrap().path());
    let modules: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|end| end == "own")).collect();
    assert!(!modules.is_empty());
    for own in modules {
        let stock = own.with_extension("stock");
        // The stock translator loses the cache control of a prefetch.
        let (expected, mut found) = (facts(&stock), facts(&own));
        found.retain(|fact| expected.contains(fact) || !fact.starts_with("!{i32 6442"));
        assert_eq!(expected, found);
        let complaint = common::text(&common::spirv_val().arg(&own).attempt().stderr);
        assert!(
            complaint.is_empty() || UNKNOWN_TO_VALIDATOR.iter().any(|part| complaint.contains(part)),
            "{complaint}"
        );
        for device in directives(path, "GPU") {
            let mut ocloc = Command::new("ocloc");
            ocloc.current_dir(work.folder()).args(["compile", "-spirv_input", "-device", &device, "-file"]).arg(&own);
            let is_vector_compute = found.contains("\"VCFunction\"");
            ocloc.args(["-options", if is_vector_compute { "-vc-codegen" } else { "-g" }]).succeed();
        }
    }
}

/// What a reader finds in a module: built-in calls, opaque types, assembly, attributes, metadata and decorations.
fn facts(spirv: &Path) -> BTreeSet<String> {
    // Intel's reader is that of its CPU driver. It lowers matrices, which the other reader keeps.
    let read = |mut reader: Command| {
        reader.args(["-r", "--spirv-target-env=SPV-IR", "-o"]).arg(spirv.with_extension("bc")).arg(spirv).succeed();
        Command::new("llvm-dis-22").arg(spirv.with_extension("bc")).args(["-o", "-"]).read()
    };
    let text = read(Command::new(lab("oneapi/bin/compiler/llvm-spirv"))) + &read(common::llvm_spirv());
    let patterns = [
        r"__spirv_[A-Z][A-Za-z0-9]*?(?:INTEL|KHR|Chain|Construct|Read|Write|Lod|Dot)",
        r"llvm\.(?:genx|experimental\.matrix)\.[\w.]+",
        r#"target\("[^)]*\)"#,
        r#"asm (?:sideeffect )?"[^"]*", "[^"]*""#,
        r#""(?:VC|referenced)[\w-]*"(?:="\w*")?"#,
        r"!(?:reqd|intel|max|Max|Reg)\w+",
        r#"!\{i32 (?:5635|644[23]), [^}]*\}"#,
        r"call \w+ \w+ %",
    ];
    let found = regex::Regex::new(&patterns.join("|")).unwrap();
    let lines = text.lines().filter(|line| !line.contains("!DI") && !line.contains("BuiltIn"));
    lines.flat_map(|line| found.find_iter(line)).map(|found| found.as_str().to_owned()).collect()
}

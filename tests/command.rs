//! The command as a user meets it: its files, its streams, and what it says about bad input.

mod common;

use std::fs;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{Run, Work, disan, root, text};
use pretty_assertions::assert_eq;

fn blur(work: &Work) -> PathBuf {
    work.compile(&root("examples/blur.cl"), "clang-22 -g -O2")
}

fn spirv_of(input: &Path) -> Vec<u8> {
    let output = disan().arg("convert").arg(input).args(["-o", "-"]).succeed();
    assert_eq!(text(&output.stderr), "");
    output.stdout
}

/// The message for a file with this content. An existing output must stay as it is.
fn failure(name: &str, content: impl AsRef<[u8]>) -> String {
    let work = Work::new();
    work.write(name, content);
    let old = work.write("out.spv", "old");
    let output = disan().current_dir(work.folder()).args(["convert", name, "-o", "out.spv"]).attempt();
    assert_eq!(output.status.code(), Some(1), "{}", text(&output.stderr));
    assert_eq!(fs::read(old).unwrap(), b"old");
    assert_eq!(fs::read_dir(work.folder()).unwrap().count(), 2, "a temporary file is left");
    text(&output.stderr)
}

#[test]
fn an_empty_file_is_named() {
    assert_eq!(failure("k.bc", ""), "k.bc: error: the file is empty\n");
}

#[test]
fn source_code_gets_the_command_that_compiles_it() {
    assert_eq!(
        failure("k.cl", "kernel void k() {}"),
        "k.cl:1:1: error: this is not valid LLVM IR: expected top-level entity \
         (compile source files with `clang -c -emit-llvm -target spir64`)\n"
    );
}

#[test]
fn other_binary_files_are_told_apart() {
    assert!(
        failure("k.o", b"\x7FELF\x02\x01\x01\0").starts_with("k.o: error: this is neither LLVM bitcode nor LLVM text")
    );
    assert_eq!(failure("k.ll", b"\xFF\xFE;\0"), "k.ll: error: this text is UTF-16; save it as UTF-8\n");
    assert_eq!(
        failure("k.spv", b"\x03\x02\x23\x07\0\0\x01\0"),
        "k.spv: error: this is SPIR-V already, not LLVM bitcode\n"
    );
}

#[test]
fn truncated_bitcode_is_refused_at_any_length() {
    let bitcode = fs::read(blur(&Work::new())).unwrap();
    for length in [4, 5, 40, bitcode.len() / 8 * 4, bitcode.len() / 2 + 1] {
        let message = failure("k.bc", &bitcode[..length]);
        assert!(message.starts_with("k.bc: error: the bitcode is truncated or damaged: "), "{message}");
    }
}

#[test]
fn damaged_bitcode_never_ends_in_a_signal() {
    let work = Work::new();
    let (sound, mut random) = (fs::read(blur(&work)).unwrap(), fastrand::Rng::with_seed(1));
    for round in 0..200 {
        let mut bytes = sound.clone();
        bytes[random.usize(4..sound.len())] ^= 1 << random.u8(..8);
        let mut command = Command::new("timeout");
        command.args(["20", env!("CARGO_BIN_EXE_disan"), "convert", "-o", "/dev/null"]);
        let output = command.arg(work.write("damaged.bc", bytes)).attempt();
        let is_named = output.status.code() == Some(1) && text(&output.stderr).contains("damaged.bc");
        assert!(output.status.success() || is_named, "round {round}: {output:?}");
    }
}

#[test]
fn a_full_disk_is_named() {
    let output = disan().arg("convert").arg(root("spec/cases/plain-value.ll")).args(["-o", "/dev/full"]).attempt();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).starts_with("/dev/full: error: cannot write the file: No space"), "{output:?}");
}

#[test]
fn completions_and_manual_pages_name_the_flags() {
    assert!(disan().args(["completions", "bash"]).read().contains("--debug-set"));
    let work = Work::new();
    disan().arg("manual").arg(work.path("man1")).succeed();
    assert!(fs::read_to_string(work.path("man1/disan-convert.1")).unwrap().contains(r"debug\-set"));
}

#[test]
fn a_missing_input_and_an_unwritable_output_are_named() {
    let work = Work::new();
    let message = |input: &Path, output: &str| {
        let output = disan().current_dir(work.folder()).arg("convert").arg(input).args(["-o", output]).attempt();
        assert_eq!(output.status.code(), Some(1));
        text(&output.stderr)
    };
    let input = blur(&work);
    assert_eq!(
        message(Path::new("gone.bc"), "k.spv"),
        "gone.bc: error: cannot read the file: no such file or folder\n"
    );
    assert_eq!(message(&input, "gone/k.spv"), "gone/k.spv: error: cannot write the file: no such file or folder\n");
    assert!(message(&input, ".").starts_with(".: error: cannot write the file: Is a directory"));
    assert!(message(&input, "/dev/full").starts_with("/dev/full: error: cannot write the file: No space left"));
}

#[test]
fn the_remedy_for_an_unknown_attribute_works() {
    let module = "target triple = \"spir64\"\ndefine spir_kernel void @k() \"my colour\" { ret void }";
    assert!(failure("k.ll", module).contains("`--ignore='my colour'` drops it"));
    let work = Work::new();
    work.convert(&work.write("k.ll", module), &["--ignore=my colour"]);
}

#[test]
fn wrong_usage_exits_with_2() {
    assert_eq!(disan().args(["convert", "k.bc"]).attempt().status.code(), Some(2));
    assert_eq!(
        disan().args(["convert", "k.bc", "-o", "k.spv", "--debug-set", "dwarf"]).attempt().status.code(),
        Some(2)
    );
}

#[test]
fn the_same_input_gives_the_same_bytes_by_file_and_by_stream() {
    let work = Work::new();
    let input = blur(&work);
    let piped = disan().args(["convert", "-", "-o", "-"]).stdin(fs::File::open(&input).unwrap()).succeed();
    assert_eq!(piped.stdout, spirv_of(&input));
    assert_eq!(fs::read(work.convert(&input, &[]).spirv).unwrap(), piped.stdout);
}

#[test]
fn text_converts_the_same_as_windows_saves_it() {
    let (work, path) = (Work::new(), root("spec/cases/plain-value.ll"));
    let saved = format!("\u{FEFF}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    assert_eq!(spirv_of(&work.write("k.ll", saved)), spirv_of(&path));
}

#[test]
fn every_spir_triple_is_taken() {
    let work = Work::new();
    let triples =
        ["spir", "spirv32v1.2", "spir64_x86_64-unknown-unknown", "spir64_gen-unknown-unknown", "spirv64-intel"];
    for (triple, model) in triples.into_iter().zip(["32", "32", "64", "64", "64"]) {
        let input =
            work.write("k.ll", format!("target triple = \"{triple}\"\ndefine spir_kernel void @k() {{ ret void }}"));
        assert!(common::disassemble(&work.convert(&input, &[]).spirv).contains(&format!("Physical{model} OpenCL")));
    }
}

#[test]
fn odd_paths_work() {
    let work = Work::new();
    let (input, expected) = (work.folder().join(std::ffi::OsStr::from_bytes(b"a b\xFF.bc")), spirv_of(&blur(&work)));
    fs::rename(work.path("in.bc"), &input).unwrap();
    disan().arg("convert").arg(&input).args(["-o", "/dev/null"]).succeed();

    fs::set_permissions(&input, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&input, work.path("link")).unwrap();
    disan().arg("convert").arg(&input).arg("-o").arg(work.path("link")).succeed();
    assert_eq!(fs::read(&input).unwrap(), expected);
    assert_eq!(fs::metadata(&input).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_the_caller_holds_open_is_written_in_place() {
    let (work, input) = (Work::new(), root("spec/cases/plain-value.ll"));
    for name in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"] {
        let path = work.write("held", "old");
        let mut holder = fs::File::open(&path).unwrap();
        disan().arg("convert").arg(&input).args(["-o", name]).stdout(fs::File::create(path).unwrap()).succeed();
        let mut seen = Vec::new();
        holder.read_to_end(&mut seen).unwrap();
        assert!(seen == spirv_of(&input), "{name}");
    }
}

#[test]
fn an_output_keeps_its_mode_and_a_dangling_link_gets_its_file() {
    let (work, input) = (Work::new(), root("spec/cases/plain-value.ll"));
    std::os::unix::fs::symlink("target.spv", work.path("link")).unwrap();
    let convert = || disan().arg("convert").arg(&input).arg("-o").arg(work.path("link")).succeed();
    convert();
    assert!(work.path("link").is_symlink() && fs::read(work.path("target.spv")).unwrap() == spirv_of(&input));
    fs::set_permissions(work.path("target.spv"), fs::Permissions::from_mode(0o777)).unwrap();
    convert();
    assert_eq!(fs::metadata(work.path("target.spv")).unwrap().permissions().mode() & 0o777, 0o777);
}

#[test]
fn a_full_standard_output_is_named() {
    let mut command = disan();
    command.arg("convert").arg(root("spec/cases/plain-value.ll")).args(["-o", "-"]);
    let output = command.stdout(fs::File::create("/dev/full").unwrap()).attempt();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).starts_with("<stdout>: error: cannot write the file: No space"), "{output:?}");
}

#[test]
fn the_text_of_older_clangs_converts_as_their_bitcode_does() {
    let work = Work::new();
    let source = r#"kernel void k(global char *out) { printf("%s", "cc: DW_CC_LLVM_OpenCLKernel"); *out = 1; }"#;
    let source = work.write("k.cl", source);
    for clang in ["clang-15 -g -O0", "clang-15 -g -O2", "clang-19 -g -O0", "clang-19 -g -O2"] {
        let of_bitcode = spirv_of(&work.compile(&source, clang));
        assert!(spirv_of(&work.compile(&source, &format!("{clang} -S"))) == of_bitcode, "{clang}");
    }
}

#[test]
fn text_that_only_its_own_clang_reads_gets_a_remedy_that_works() {
    let work = Work::new();
    let source = work.write("k.cl", "global int g[4]; kernel void k(global int *out) { *out = (int)(long)&g[1] * 3; }");
    let message = failure("k.ll", fs::read(work.compile(&source, "clang-19 -cl-std=CL2.0 -O2 -S")).unwrap());
    assert!(message.contains("cannot read this text of clang 19") && message.contains("`-c` in place of `-S`"));
    work.convert(&work.compile(&source, "clang-19 -cl-std=CL2.0 -O2"), &[]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let work = Work::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = disan().arg("convert").arg(blur(&work)).args(["-o", "-"]).stdout(Stdio::from(writer)).succeed();
    assert_eq!(text(&output.stderr), "");
}

#[test]
fn an_interrupt_leaves_the_old_file_or_the_whole_new_one() {
    let work = Work::new();
    let input = work.write("k.ll", (common::large::RECORDS.module)(20_000));
    let whole = spirv_of(&input);
    // Each signal is raised from inside the system call that it names, so the moment is exact.
    for (call, signal, expected) in [
        ("munmap", "SIGINT", &b"old"[..]),
        ("fallocate", "SIGINT", &whole),
        ("write", "SIGTERM", &whole),
        ("write", "SIGHUP", &whole),
    ] {
        let output = work.write("out.spv", "old");
        let mut strace = Command::new("strace");
        strace.args(["-o", "/dev/null", "-e"]).arg(format!("inject={call}:signal={signal}:when=1"));
        let status =
            strace.args([env!("CARGO_BIN_EXE_disan"), "convert", "-o"]).args([&output, &input]).attempt().status;
        assert!(status.signal().is_some(), "{signal} in {call}: {status}");
        assert!(fs::read(output).unwrap() == expected, "{signal} in {call}");
        assert_eq!(fs::read_dir(work.folder()).unwrap().count(), 2, "a temporary file is left");
    }
}

#[test]
fn a_disk_that_fills_up_leaves_the_old_file() {
    let work = Work::new();
    let (input, old) = (blur(&work), work.write("out.spv", "old"));
    let mut strace = Command::new("strace");
    strace.args(["-o", "/dev/null", "-e", "inject=write:error=ENOSPC:when=1", env!("CARGO_BIN_EXE_disan")]);
    let output = strace.args(["convert", "-o"]).args([&old, &input]).attempt();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("out.spv: error: cannot write the file: No space"), "{output:?}");
    assert_eq!((fs::read(old).unwrap(), fs::read_dir(work.folder()).unwrap().count()), (b"old".into(), 2));
}

#[test]
fn the_output_may_be_the_input() {
    let work = Work::new();
    let (input, expected) = (blur(&work), spirv_of(&work.path("in.bc")));
    disan().arg("sanitize").arg(&input).arg("-o").arg(&input).succeed();
    assert!(fs::read(&input).unwrap().starts_with(b"BC"));
    disan().arg("convert").arg(blur(&work)).arg("-o").arg(&input).succeed();
    assert_eq!(fs::read(&input).unwrap(), expected);
}

#[test]
fn a_long_chain_of_types_needs_no_large_stack_or_address_space() {
    let script = r#"ulimit -s 64 && ulimit -v 200000 && exec "$0" convert "$1" -o /dev/null"#;
    Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_disan")])
        .arg(root("spec/cases/deep-type-chain.ll"))
        .succeed();
}

#[test]
fn argument_info_and_attributes_come_back() {
    let work = Work::new();
    let source = "kernel __attribute__((reqd_work_group_size(2, 3, 4), vec_type_hint(float4)))
        void k(global const uint *restrict numbers, local volatile char *flags) { *flags = *numbers; }";
    let converted = work.convert(&work.compile(&work.write("k.cl", source), "clang-22 -O2 -cl-kernel-arg-info"), &[]);
    for expected in [
        r#"!{!"uint*", !"char*"}"#,
        r#"!{!"restrict const", !"volatile"}"#,
        "%numbers, ptr addrspace(3) align 1 %flags",
        "!{i32 2, i32 3, i32 4}",
        "!{<4 x float>",
    ] {
        assert!(converted.read_back.contains(expected), "{expected} is not in\n{}", converted.read_back);
    }
}

#[test]
fn the_verifier_is_cut_short_on_a_huge_name() {
    let name = "n".repeat(1 << 20);
    let uses = format!("store i32 %late, ptr @{name}\n").repeat(8);
    let head = format!("target triple = \"spir64\"\n@{name} = global i32 0\n");
    let message = failure("in.ll", format!("{head}define void @f() {{\n{uses}%late = add i32 1, 1\nret void\n}}"));
    assert!(message.contains("does not dominate") && message.len() < 1_000, "{} bytes", message.len());
}

#[test]
fn a_division_grows_no_faster_than_its_width() {
    let work = Work::new();
    let [narrow, wide] = [128, 1024].map(|bits| {
        let body = format!("%a = load i{bits}, ptr %p\n%b = udiv i{bits} 7, %a\nstore i{bits} %b, ptr %p\nret void");
        spirv_of(&work.write("in.ll", format!("target triple = \"spir64\"\ndefine void @f(ptr %p) {{\n{body}\n}}")))
            .len()
    });
    assert!(narrow < 4_000 && wide < 8 * narrow, "{narrow} and {wide} bytes");
}

#[test]
fn a_misspelt_extension_is_an_error() {
    let output = disan().args(["convert", "in.bc", "-o", "-", "--extensions=+SPV_INTEL_subgroup"]).attempt();
    assert!(text(&output.stderr).contains("'SPV_INTEL_subgroup' is no extension"), "{output:?}");
}

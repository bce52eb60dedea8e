//! The shim's command line, which has to be read as llvm-spirv reads it.

mod common;

use std::fs::{self, File};
use std::process::{Command, Stdio};

use common::{Run, Work, disan, disassemble, root, text, validate};
use pretty_assertions::assert_eq;

const RELAXED_PRINTF: &str = "SPV_EXT_relaxed_printf_string_address_space";

/// A folder with a shim and some inputs, in which the shim runs.
struct Shim(Work);

impl Shim {
    fn new(flags: &[&str]) -> Self {
        let work = Work::new();
        work.shim(flags);
        fs::copy(root("spec/cases/op-mul.ll"), work.path("in.ll")).unwrap();
        fs::copy(root("testdata/messages/inputs/many.ll"), work.path("warns.ll")).unwrap();
        let calling = |name| (format!("call i32 @{name}()"), format!("declare i32 @{name}()"));
        let printf = "@printf(ptr addrspace(1)";
        let expect = "i32 @llvm.expect.i32(i32 2, i32 1)";
        for (name, attribute, (instruction, declaration)) in [
            (
                "extension.ll",
                "",
                (format!("call i32 (ptr addrspace(1), ...) {printf} %out)"), format!("declare i32 {printf}, ...)")),
            ),
            ("hint.ll", "", (format!("call {expect}"), "declare i32 @llvm.expect.i32(i32, i32)".into())),
            ("version.ll", "", calling("_Z15sub_group_electv")),
            ("attribute.ll", r#""colour"="teal""#, calling("other")),
            ("intrinsic.ll", "", calling("llvm.genx.lane")),
        ] {
            let module = format!(
                "target triple = \"spir64-unknown-unknown\"\n\
                 define spir_kernel void @k(ptr addrspace(1) %out) {attribute} {{\n\
                 %result = {instruction}\nret void\n}}\n{declaration}\n"
            );
            work.write(name, module);
        }
        Self(work)
    }

    fn named(&self, name: &str, line: &str) -> Command {
        let mut command = Command::new(self.0.path("shim").join(name));
        command.env_remove("DISAN_FLAGS").env_remove("DISAN_VERBOSE").env("NO_COLOR", "1");
        // No real translator is to be found, so what disan refuses is not handed on.
        command.env("PATH", self.0.folder()).env_remove("DISAN_TRANSLATOR");
        command.current_dir(self.0.folder()).args(line.split_whitespace());
        command
    }

    fn command(&self, line: &str) -> Command {
        self.named("llvm-spirv", line)
    }

    fn bytes(&self, line: &str) -> Vec<u8> {
        let bytes = self.command(line).args(["-o", "-"]).succeed().stdout;
        assert!(bytes.starts_with(&0x0723_0203_u32.to_le_bytes()), "{line}");
        bytes
    }

    /// The disassembly of a result that the validator accepts.
    fn assembly(&self, line: &str) -> String {
        let spirv = self.0.write("checked.spv", self.bytes(line));
        validate(&spirv);
        disassemble(&spirv)
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path(name)).expect(name)
    }

    /// What it prints when it fails with this status, which must leave no output.
    fn failure(&self, line: &str, status: i32) -> String {
        let output = self.command(&format!("-o failed.spv {line}")).attempt();
        assert_eq!(output.status.code(), Some(status), "{line}: {}", text(&output.stderr));
        assert!(output.stdout.is_empty() && !self.0.path("failed.spv").exists(), "{line}");
        text(&output.stderr)
    }

    fn messages(&self, line: &str, variables: &[(&str, &str)]) -> String {
        text(&self.command(line).envs(variables.iter().copied()).succeed().stderr)
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[test]
fn a_flag_takes_one_dash_or_two_and_a_joined_or_separate_value() {
    let shim = Shim::new(&[]);
    let expected = shim.bytes("in.ll --spirv-debug-info-version=nonsemantic-shader-100");
    assert_ne!(expected, shim.bytes("in.ll"));
    for line in [
        "in.ll -spirv-debug-info-version=nonsemantic-shader-100",
        "-spirv-debug-info-version nonsemantic-shader-100 in.ll",
        "--spirv-debug-info-version nonsemantic-shader-100 in.ll",
    ] {
        assert_eq!(shim.bytes(line), expected, "{line}");
    }
}

#[test]
fn the_last_of_a_repeated_flag_counts() {
    let shim = Shim::new(&[]);
    let sets = "in.ll -spirv-debug-info-version=nonsemantic-shader-200 --spirv-debug-info-version=ocl-100";
    assert_eq!(shim.bytes(sets), shim.bytes("in.ll"));
    shim.bytes("version.ll -spirv-max-version=1.0 -spirv-max-version=1.3");
    shim.failure("version.ll -spirv-max-version=1.3 -spirv-max-version=1.0", 1);
    shim.command("in.ll -o first.spv -o second.spv").succeed();
    assert_eq!(shim.file("second.spv"), shim.bytes("in.ll"));
    assert!(!shim.0.path("first.spv").exists());
}

#[test]
fn the_output_is_named_in_every_spelling() {
    let shim = Shim::new(&[]);
    for (line, name) in [("-o a", "a"), ("-o=b", "b"), ("--o c", "c"), ("--o=d=e", "d=e"), ("-o -f", "-f")] {
        shim.command(line).arg("in.ll").succeed();
        assert_eq!(shim.file(name), shim.bytes("in.ll"), "{line}");
    }
}

#[test]
fn the_default_output_is_beside_the_input() {
    let shim = Shim::new(&[]);
    fs::create_dir(shim.0.path("sub.dir")).unwrap();
    for (input, output) in [("a.b.bc", "a.b.spv"), ("sub.dir/bare", "sub.dir/bare.spv"), ("-dash.ll", "-dash.spv")] {
        shim.0.write(input, shim.file("in.ll"));
        assert_eq!(shim.command("--").arg(input).read(), "");
        assert_eq!(shim.file(output), shim.bytes("in.ll"), "{input}");
    }
}

#[test]
fn standard_input_goes_to_standard_output_unless_a_file_is_named() {
    let shim = Shim::new(&[]);
    let piped = |line| shim.command(line).stdin(File::open(shim.0.path("in.ll")).unwrap()).succeed().stdout;
    let expected = shim.bytes("in.ll");
    for line in ["", "-", "- -o -"] {
        assert_eq!(piped(line), expected, "{line}");
    }
    assert_eq!((piped("-o piped.spv"), shim.file("piped.spv")), (Vec::new(), expected));
    assert_eq!(shim.failure("", 1), "<stdin>: error: the file is empty\n");
}

#[test]
fn the_version_stays_within_the_maximum() {
    let shim = Shim::new(&[]);
    for minor in 0..=6 {
        let flag = format!("--spirv-max-version=1.{minor}");
        let header = shim.bytes(&format!("in.ll {flag}"));
        assert!(header[6] == 1 && header[5] <= minor, "{flag}");
        if minor < 3 {
            assert_has(&shim.failure(&format!("version.ll {flag}"), 1), "needs SPIR-V 1.3");
        } else {
            assert!((3..=minor).contains(&shim.bytes(&format!("version.ll {flag}"))[5]), "{flag}");
        }
    }
}

#[test]
fn extensions_are_off_until_the_lists_turn_them_on_from_left_to_right() {
    let shim = Shim::new(&[]);
    let line = |lists: &str| {
        let flags: Vec<_> = lists.split_whitespace().map(|list| format!("--spirv-ext={list}")).collect();
        format!("extension.ll {}", flags.join(" ").replace("NAME", RELAXED_PRINTF))
    };
    for lists in ["+NAME", "+all", "-all,+NAME", "-NAME +NAME", "+NAME +SPV_KHR_expect_assume"] {
        assert_has(&shim.assembly(&line(lists)), &format!("OpExtension \"{RELAXED_PRINTF}\""));
    }
    for lists in ["", "-all", "+all,-NAME", "+NAME -all", "+SPV_KHR_expect_assume"] {
        assert_has(&shim.failure(&line(lists), 1), &format!("needs the extension {RELAXED_PRINTF}"));
    }
}

#[test]
fn each_debug_info_version_gives_its_set() {
    let shim = Shim::new(&[]);
    for (value, set) in [
        ("legacy", "OpenCL.DebugInfo.100"),
        ("ocl-100", "OpenCL.DebugInfo.100"),
        ("nonsemantic-shader-100", "NonSemantic.Shader.DebugInfo.100"),
        ("nonsemantic-shader-200", "NonSemantic.Shader.DebugInfo.200"),
    ] {
        let line = format!("in.ll --spirv-debug-info-version={value}");
        assert_has(&shim.assembly(&line), &format!("OpExtInstImport \"{set}\""));
        let messages = shim.messages(&line, &[]);
        if value == "legacy" {
            assert_has(&messages, "in.ll: note: `legacy` debug info is written as OpenCL.DebugInfo.100");
        } else {
            assert_eq!(messages, "");
        }
        assert_eq!(shim.messages(&line, &[("DISAN_FLAGS", "--quiet")]), "");
    }
    assert_has(&shim.assembly("in.ll"), "OpExtInstImport \"OpenCL.DebugInfo.100\"");
}

#[test]
fn an_unknown_intrinsic_is_imported_if_its_prefix_is_allowed() {
    let shim = Shim::new(&[]);
    // The input comes last, because this flag must not take it for its value.
    for prefixes in
        ["", "=llvm.genx.", "=llvm.other.,llvm.genx.", "=llvm.genx. -spirv-allow-unknown-intrinsics=llvm.x."]
    {
        let assembly = shim.assembly(&format!("--spirv-allow-unknown-intrinsics{prefixes} intrinsic.ll"));
        assert_has(&assembly, "LinkageAttributes \"llvm.genx.lane\" Import");
    }
    for line in ["intrinsic.ll", "--spirv-allow-unknown-intrinsics=llvm.other. intrinsic.ll"] {
        assert_has(&shim.failure(line, 1), "cannot convert the intrinsic llvm.genx.lane");
    }
}

#[test]
fn auxiliary_data_is_kept_on_request() {
    let shim = Shim::new(&["--ignore", "colour", "--ignore", "it's a #name"]);
    for (flags, is_kept) in [
        ("", false),
        ("--spirv-preserve-auxdata", true),
        ("-spirv-preserve-auxdata=1", true),
        ("--spirv-preserve-auxdata --spirv-preserve-auxdata=false", false),
    ] {
        let assembly = shim.assembly(&format!("{flags} attribute.ll"));
        assert_eq!(["NonSemantic.AuxData", "\"teal\""].map(|part| assembly.contains(part)), [is_kept; 2], "{flags}");
    }
}

#[test]
fn the_remedy_for_an_unknown_attribute_works() {
    let shim = Shim::new(&[]);
    assert_has(&shim.failure("attribute.ll", 1), "`DISAN_FLAGS=--ignore=colour`");
    assert_eq!(shim.messages("attribute.ll", &[("DISAN_FLAGS", "--ignore=colour")]), "");
}

#[test]
fn contraction_can_be_switched_off() {
    let shim = Shim::new(&[]);
    for (value, is_off) in [("on", false), ("off", true), ("fast", false)] {
        let assembly = shim.assembly(&format!("in.ll --spirv-fp-contract={value}"));
        assert_eq!(assembly.contains("ContractionOff"), is_off, "{value}");
    }
}

#[test]
fn flags_that_ask_for_what_disan_does_anyway_change_nothing() {
    let shim = Shim::new(&[]);
    let line = "--spirv-allow-extra-diexpressions --spirv-target-env CL2.0 --spirv-ext-inst=OpenCL.std \
                --spirv-lower-const-expr --spirv-mem2reg=false --spirv-text=0 -r=false in.ll";
    assert_eq!(shim.bytes(line), shim.bytes("in.ll"));
}

#[test]
fn version_and_help_say_that_it_is_disan() {
    let shim = Shim::new(&[]);
    let version = format!("disan {}\n  LLVM version {}\n", env!("CARGO_PKG_VERSION"), disan::LLVM_VERSION);
    for line in ["--version", "-version", "in.ll --version"] {
        assert_eq!(shim.command(line).read(), version);
    }
    for line in ["--help", "-help", "-h"] {
        assert_has(&shim.command(line).read(), "This is disan, standing in for llvm-spirv");
    }
    assert!(!shim.0.path("in.spv").exists());
}

#[test]
fn response_files_nest_and_take_quotes_and_windows_text() {
    let shim = Shim::new(&[]);
    shim.0.write("outer", "\u{FEFF}in.ll\r\n@inner\r\n-o \"with space.spv\"\r\n");
    shim.0.write("inner", "--spirv-debug-info-version\n'nonsemantic-shader-200'");
    shim.command("@outer").succeed();
    assert_eq!(shim.file("with space.spv"), shim.bytes("in.ll -spirv-debug-info-version=nonsemantic-shader-200"));
    assert_eq!(shim.bytes("@outer -spirv-debug-info-version=ocl-100"), shim.bytes("in.ll"));
}

#[test]
fn the_flags_of_icpx_are_taken() {
    let shim = Shim::new(&[]);
    fs::copy(root("testdata/icpx-flags.rsp"), shim.0.path("icpx")).unwrap();
    assert_has(&shim.assembly("@icpx in.ll"), "NonSemantic.Shader.DebugInfo.200");
    assert_has(&shim.assembly("@icpx hint.ll"), "SPV_KHR_expect_assume");
}

#[test]
fn an_unusable_response_file_is_named() {
    let shim = Shim::new(&[]);
    for (content, reason) in [
        ("@flags", "response files name each other without end"),
        ("\"in.ll", "a quote is not closed"),
        ("i\0n\0", "it is not UTF-8 text"),
    ] {
        shim.0.write("flags", content);
        let expected = format!("disan: error: cannot use the response file 'flags': {reason}\n");
        assert_eq!(shim.failure("@flags", 2), expected);
    }
    // As in LLVM, it is then the input's name.
    assert_eq!(shim.failure("@missing", 1), "@missing: error: cannot read the file: no such file or folder\n");
}

#[test]
fn a_refused_flag_is_named_as_it_was_written() {
    let shim = Shim::new(&[]);
    for flag in [
        "-r",
        "-s",
        "--to-text",
        "-spirv-text",
        "--spirv-mem2reg",
        "--spirv-lower-const-expr=false",
        "--spirv-ext-inst=none",
        "--spec-const=1:i32:2",
        "--no-such-flag",
    ] {
        let messages = shim.failure(&format!("in.ll {flag}"), 2);
        assert_has(&messages, &format!("disan: error: disan does not have llvm-spirv's `{flag}`\n"));
        assert_has(&messages, "disan would hand this on to a real llvm-spirv");
    }
}

#[test]
fn wrong_usage_is_explained() {
    let shim = Shim::new(&[]);
    for (rest, message) in [
        ("-o", "`-o` needs a value"),
        ("--spirv-ext", "`--spirv-ext` needs a value"),
        ("other.ll", "there is more than one input: 'in.ll' and 'other.ll'"),
        ("-spirv-max-version=1.7", "`-spirv-max-version` cannot be '1.7': the versions of SPIR-V are 1.0 to 1.6"),
        ("--spirv-preserve-auxdata=yes", "`--spirv-preserve-auxdata` cannot be 'yes': it is true or false"),
        (
            "--spirv-ext=+all,all",
            "`--spirv-ext` cannot be '+all,all': 'all' is not +NAME or -NAME, where the name is `all` or starts with SPV_",
        ),
        (
            "--spirv-debug-info-version=200",
            "`--spirv-debug-info-version` cannot be '200': it is one of legacy, ocl-100, nonsemantic-shader-100, \
             nonsemantic-shader-200",
        ),
    ] {
        assert_eq!(
            shim.failure(&format!("in.ll {rest}"), 2).lines().next(),
            Some(&*format!("disan: error: {message}"))
        );
    }
}

#[test]
fn versioned_names_convert_too() {
    let shim = Shim::new(&[]);
    let expected = shim.bytes("in.ll");
    for version in 14..=24 {
        assert_eq!(shim.named(&format!("llvm-spirv-{version}"), "in.ll -o -").succeed().stdout, expected, "{version}");
    }
}

#[test]
fn disan_verbose_says_that_it_ran() {
    let shim = Shim::new(&[]);
    let note = format!("in.ll: note: disan {} converts this module\n", env!("CARGO_PKG_VERSION"));
    for (value, expected) in [("1", note.as_str()), ("0", ""), ("", "")] {
        assert_eq!(shim.messages("in.ll", &[("DISAN_VERBOSE", value)]), expected);
    }
}

#[test]
fn stored_flags_hold_until_the_shim_is_made_again() {
    let shim = Shim::new(&["--deny-warnings"]);
    assert_has(&shim.failure("warns.ll", 1), "22 warnings are denied");
    for (flags, shown) in [(&["--quiet"][..], 0), (&["--max-warnings", "3"], 3), (&["--max-warnings=0"], 22), (&[], 20)]
    {
        shim.0.shim(flags);
        assert_eq!(shim.messages("warns.ll", &[]).matches(": warning: ").count(), shown, "{flags:?}");
    }
    shim.0.shim(&["--no-compute"]);
    assert_has(&shim.messages("in.ll", &[]), "[not-computed]");
}

#[test]
fn stored_flags_are_found_through_the_path() {
    let shim = Shim::new(&["--max-warnings=1"]);
    let mut command = Command::new("llvm-spirv");
    command.env("PATH", shim.0.path("shim")).env_remove("DISAN_FLAGS").arg(shim.0.path("warns.ll"));
    assert_has(&text(&command.succeed().stderr), "21 more warnings are not shown");
}

#[test]
fn disan_flags_adds_to_the_stored_flags() {
    let shim = Shim::new(&["--max-warnings=3", "--no-compute"]);
    let added = [("DISAN_FLAGS", "--no-compute --max-warnings 5")];
    assert_has(&shim.messages("warns.ll", &added), "17 more warnings are not shown");
    for (flags, status, part) in [
        ("--deny-warnings", 1, "1 warning is denied"),
        ("--loud", 2, "in DISAN_FLAGS or disan-flags: unexpected argument '--loud'"),
    ] {
        let output = shim.command("in.ll").env("DISAN_FLAGS", flags).attempt();
        assert_eq!(output.status.code(), Some(status), "{flags}");
        assert_has(&text(&output.stderr), part);
    }
}

#[test]
fn a_real_translator_is_never_replaced() {
    let work = Work::new();
    let translator = work.write("llvm-spirv", "real");
    let output = disan().arg("shim").arg(work.folder()).attempt();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&text(&output.stderr), "this file is not disan's");
    assert_eq!(fs::read_to_string(translator).unwrap(), "real");
    assert_eq!(fs::read_dir(work.folder()).unwrap().count(), 1);
}

#[test]
fn parallel_conversions_share_a_shim_even_while_it_is_made_again() {
    let shim = Shim::new(&[]);
    let inputs = ["in.ll", "warns.ll", "version.ll"];
    let alone = inputs.map(|input| (shim.bytes(input), shim.messages(input, &[])));
    let start = |job: usize| {
        let line = format!("{} -o {job}.spv", inputs[job % inputs.len()]);
        shim.command(&line).stderr(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = (0..12).map(start).collect();
    shim.0.shim(&[]);
    for (job, child) in children.into_iter().enumerate() {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        assert_eq!((shim.file(&format!("{job}.spv")), text(&output.stderr)), alone[job % inputs.len()]);
    }
}

//! Which losses get a warning, whether their remedies work, and that a link says each thing once.

mod common;

use std::fs;
use std::process::Command;

use common::sycl::{icpx_behind, messages};
use common::{Run, Work, disan, root, text};
use pretty_assertions::assert_eq;

/// The optimizer leaves `less` as a comparison without a sign.
const LOSING_FUNCTION: &str = "static int f(int a, int b) {\n  int less = a < b;\n  return a ^ b;\n}\n";
const BIT_FIELD: &str = "#pragma OPENCL EXTENSION __cl_clang_bitfields : enable\nstruct S { int low : 3; };";
const CALLING_KERNEL: &str = "kernel void k(global int *out, int a, int b) { *out = f(a, b); }\n";
const MENTION: &str = "[report-only]";

fn warnings(messages: &str) -> Vec<&str> {
    messages.lines().filter(|line| line.contains(": warning: ")).collect()
}

/// What `disan convert` prints for the output of a clang that runs in `folder`.
fn convert(work: &Work, folder: &str, clang_flags: &str, flags: &str) -> String {
    let mut clang = Command::new("clang-19");
    clang.current_dir(work.path(folder)).args("-target spir64 -emit-llvm -c -g -O2 -o".split(' '));
    clang.arg(work.path("in.bc")).args(clang_flags.split_whitespace()).succeed();
    work.convert(&work.path("in.bc"), &flags.split_whitespace().collect::<Vec<_>>()).warnings
}

#[test]
fn only_the_users_headers_get_warnings_and_the_report_has_the_others() {
    for (header, namespace, is_own) in [
        ("project/src/kernels", "", true),
        ("project/src/kernels", "sycl", true),
        ("project/include", "", true),
        ("project/include/sycl", "mine", true),
        ("project/environment/include/sycl", "sycl", false),
        ("project/tools/lib/clang/19/include", "", false),
        ("library/include", "", false),
    ] {
        let work = Work::new();
        for folder in ["project/build", "project/src/kernels", header] {
            fs::create_dir_all(work.path(folder)).unwrap();
        }
        work.write(&format!("{header}/f.h"), format!("namespace {namespace} {{ {LOSING_FUNCTION} }}"));
        let kernel = CALLING_KERNEL.replace("f(", &format!("{namespace}::f("));
        let source = work.write("project/src/kernels/k.clcpp", format!("#include <f.h>\n{kernel}"));
        let flags = format!("-I{} {}", work.path(header).display(), source.display());
        let said = convert(&work, "project/build", &flags, "");
        assert_eq!((warnings(&said).len(), said.contains(MENTION)), (is_own.into(), !is_own), "{header}: {said}");

        let report = disan().arg("report").arg(work.path("in.bc")).read();
        let all = work.convert(&work.path("in.bc"), &["--all-losses"]).warnings;
        for listing in [report, all] {
            assert!(listing.contains("variable 'less' is shown as optimized out"), "{header}: {listing}");
        }
    }
}

#[test]
fn each_remedy_ends_its_loss() {
    let kernel =
        |outside: &str, body: &str| format!("{outside}\nkernel void k(global long *out, int a, int b) {{ {body} }}\n");
    let compared = kernel("", "int less = a < b; *out = a;");
    let bits = kernel(BIT_FIELD, "volatile struct S s; s.low = a; *out = s.low;");
    let using = kernel("namespace geo { typedef int index; } using namespace geo;", "index i = a; *out = i;");
    let wide = kernel("enum E : long { High = 1L << 40 };", "volatile E e = High; *out = e;");
    let lanes = "typedef char six __attribute__((ext_vector_type(6)));";
    let padded = kernel(lanes, "global six *v = (global six *)out; *out = *(global char *)v + a;");
    let empty = kernel("struct S { int n; int rest[0]; };", "global S *s = (global S *)out; s->n = a;");
    let same = ("", "");
    // The source, disan's flags, the code, a part of the remedy; and the remedy as an edit and as flags for each tool.
    for (source, flags, code, remedy, edit, clang_flags, new_flags) in [
        (&compared, "", "ambiguous-expression", "`volatile`", ("int less", "volatile int less"), "", ""),
        (&compared, "", "ambiguous-expression", "-O0", same, "-O0", ""),
        (&kernel("", "int x = a * 3; *out = a;"), "--no-compute", "not-computed", "leaving out", same, "", ""),
        (&bits, "", "member", "nonsemantic-200", same, "", "--debug-set nonsemantic-200"),
        (&using, "", "using-declaration", "nonsemantic-100", same, "", "--debug-set nonsemantic-100"),
        (&wide, "--debug-set nonsemantic-200", "enumerator", "opencl-100", same, "", "--debug-set opencl-100"),
        (&padded, "", "type", "a plain array", (" __attribute__((ext_vector_type(6)))", "[6]"), "", ""),
        (&empty, "", "array-bounds", "a constant length", ("[0]", "[4]"), "", ""),
    ] {
        let (work, code) = (Work::new(), format!("[{code}]"));
        work.write("k.clcpp", source);
        let said = convert(&work, "", "k.clcpp", flags);
        assert!(matches!(warnings(&said)[..], [it] if it.starts_with("k.clcpp:") && it.ends_with(&code)), "{said}");
        assert!(said.lines().any(|line| line.contains(": note: ") && line.contains(remedy)), "{said}");

        work.write("k.clcpp", source.replacen(edit.0, edit.1, 1));
        let said = convert(&work, "", &format!("k.clcpp {clang_flags}"), &format!("--all-losses {new_flags}"));
        assert!(!said.contains(&code), "{said}");
    }
}

/// Two sources that share a header, and one command that makes two modules of them.
fn two_modules(work: &Work, launcher: &[&str], flags: &[&str]) -> Command {
    work.write("f.h", format!("{BIT_FIELD}\nconstant struct S s = {{1}};\n{LOSING_FUNCTION}"));
    for name in ["a.cl", "b.cl"] {
        work.write(name, format!("#include \"f.h\"\n{CALLING_KERNEL}"));
    }
    fs::create_dir_all(work.path("temporary")).unwrap();
    let mut command = Command::new("env");
    command.args(launcher).args("clang-19 --target=spirv64 -g -O2 -c a.cl b.cl".split(' ')).args(flags);
    command.current_dir(work.folder()).env("TMPDIR", work.path("temporary"));
    command
}

#[test]
fn each_command_of_clang_says_each_thing_once() {
    let work = Work::new();
    work.shim(&[]);
    let left = || fs::read_dir(work.path("temporary")).unwrap().count();
    for (launcher, flags, most_left) in [(&[env!("CARGO_BIN_EXE_disan"), "cc"][..], &[][..], 0), (&[], &["-Bshim"], 1)]
    {
        for _ in 0..2 {
            let said = text(&two_modules(&work, launcher, flags).succeed().stderr);
            assert_eq!(["'low'", "'less'"].map(|name| said.matches(name).count()), [1, 1], "{said}");
            assert!(left() <= most_left);
        }
        let mut denied = two_modules(&work, launcher, flags);
        let said = text(&denied.env("DISAN_FLAGS", "--deny-warnings").attempt().stderr);
        assert_eq!(said.matches("denied").count(), 1, "{said}");
        assert!(!work.path("a.o").exists() && !work.path("b.o").exists());

        let mut remedied = two_modules(&work, launcher, flags);
        let said = text(&remedied.env("DISAN_FLAGS", "--debug-set nonsemantic-200").succeed().stderr);
        assert!(!said.contains("'low'") && said.contains("'less'"), "{said}");
        common::validate(&work.path("b.o"));
    }
}

#[test]
fn each_link_of_icpx_names_the_users_variable_once() {
    let work = Work::new();
    work.shim(&[]);
    fs::copy(root("testdata/links/kernels.cpp"), work.path("kernels.cpp")).unwrap();
    fs::create_dir(work.path("temporary")).unwrap();
    work.icpx().args(["-O2", "-c", "kernels.cpp"]).succeed();
    for mut link in [work.icpx(), work.icpx(), icpx_behind(&[env!("CARGO_BIN_EXE_disan"), "cc"])] {
        link.current_dir(work.folder()).env("DISAN_VERBOSE", "1").env("TMPDIR", work.path("temporary"));
        link.args(["-O2", "kernels.o", "-fsycl-device-code-split=per_kernel", "-fsycl-max-parallel-link-jobs=3"]);
        let said = messages(&link.succeed());
        assert_eq!([" converts this module", MENTION].map(|part| said.matches(part).count()), [3, 1], "{said}");
        let warning = "kernels.cpp:8: warning: an array type in variable 'lanes' is shown without its content: \
                       its elements are packed or padded [type]";
        assert_eq!(warnings(&said), [warning]);
        assert!(said.contains("\ndisan: note: some debug info is lost"), "{said}");
        assert_eq!(fs::read_dir(work.path("temporary")).unwrap().count(), 0);
    }
}

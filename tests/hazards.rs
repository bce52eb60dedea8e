//! `disan check` on builds that the real compilers and linkers make fail, and on their clean twins.

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use common::{Run, Work, disan, lab, root, text};
use pretty_assertions::assert_eq;

/// A folder with a copy of one hazard's sources, so that messages have short names.
struct Project(Work);

impl Project {
    fn new(hazard: &str) -> Self {
        let work = Work::new();
        for entry in fs::read_dir(root("testdata/hazards").join(hazard)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), work.folder().join(entry.file_name())).unwrap();
        }
        Self(work)
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("bash");
        shell.current_dir(self.0.folder()).args(["-ec", script]).env("DISAN", disan().get_program());
        shell
    }

    fn run(&self, script: &str) -> String {
        self.shell(script).read()
    }

    fn oneapi(&self, script: &str) -> Command {
        let mut shell = self.shell(". \"$0\"; with_oneapi bash -ec \"$1\"");
        shell.arg(root("scripts/env.sh")).arg(script);
        shell
    }

    fn check(&self, arguments: &str) -> Output {
        let output = self.shell(&format!("\"$DISAN\" check {arguments}")).attempt();
        assert_eq!(text(&output.stdout), "");
        output
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, messages: &str) {
        let output = self.check(arguments);
        assert_eq!(text(&output.stderr), messages, "disan check {arguments}");
        assert_eq!(output.status.code(), Some(status), "disan check {arguments}");
    }

    #[track_caller]
    fn expect_clean(&self, arguments: &str) {
        self.expect(arguments, 0, "");
    }

    /// Runs the objcopy command that the check suggests.
    fn apply_suggestion(&self, arguments: &str) {
        self.run(text(&self.check(arguments).stderr).split_once("rename the sections: ").unwrap().1);
    }
}

/// The lines of one message, each under the file's name.
fn message(file: &str, lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{file}: {line}\n")).collect()
}

mod ctors {
    use pretty_assertions::assert_eq;

    use super::*;

    const REASON: &str = "note: GNU linkers fold .ctors and .dtors into .init_array and .fini_array; \
                          lld does not, and nothing else runs them";

    fn compile(project: &Project, name: &str, section: &str, flags: &str) {
        project.run(&format!(
            "gcc -c -fPIC -DSECTION='\"{section}\"' {flags} runtime.c -o {name}.o; ar rc {name}.a {name}.o"
        ));
    }

    fn warning(file: &str, lists: &[&str], fix: &str) -> String {
        let head = "warning: start-up or exit code will never run if this is linked with lld [ctors-in-input]";
        message(file, &[&[head], lists, &[REASON, fix]].concat())
    }

    fn renamable(file: &str, object: &str, old: &str, new: &str) -> String {
        let command = format!("objcopy --rename-section '{old}={new}' {file}");
        let fix = format!("note: link with -fuse-ld=bfd, or rename the sections: {command}");
        warning(file, &[&format!("note: {object} lists 1 function in {old}")], &fix)
    }

    fn error(file: &str, section: &str) -> String {
        let fix =
            "note: link with -fuse-ld=bfd, or run `disan check` on the objects and archives to find the one to mend";
        message(file, &[&format!("error: the functions in {section} never run [ctors-never-run]"), REASON, fix])
    }

    #[test]
    fn a_crashing_program_is_flagged_and_both_fixes_work() {
        let project = Project::new("ctors");
        compile(&project, "old", ".ctors.65385", "");
        project.expect("old.a", 1, &renamable("old.a", "old.a(old.o)", ".ctors.65385", ".init_array.00150"));
        for form in ["-pie", "-no-pie", "-static"] {
            project.run(&format!("clang-19 {form} --ld-path=ld.lld-19 main.c old.a -o program"));
            assert_eq!(project.shell("ulimit -c 0; exec ./program").attempt().status.signal(), Some(11));
            project.expect("program", 1, &error("program", ".ctors"));
        }

        assert_eq!(project.run("clang-19 -fuse-ld=bfd main.c old.a -o program; ./program"), "module 1 registered\n");
        project.expect_clean("program");
        project.apply_suggestion("old.a");
        assert_eq!(
            project.run("clang-19 --ld-path=ld.lld-19 main.c old.a -o program; ./program"),
            "module 1 registered\n"
        );
        project.expect_clean("old.a program");
    }

    #[test]
    fn init_arrays_and_end_marks_are_clean() {
        let project = Project::new("ctors");
        compile(&project, "new", ".init_array.00150", "");
        compile(&project, "other", ".ctorsish", "");
        compile(&project, "old", ".ctors", "");
        project.run(
            "gcc -c -DMARK=-1 mark.c -o begin.o; gcc -c -DMARK=0 mark.c -o end.o
             ld.lld-19 -shared end.o -o end.so; ld.lld-19 -shared begin.o old.o end.o -o marked.so",
        );
        project.expect_clean("new.a other.o begin.o end.o end.so marked.so");
    }

    #[test]
    fn both_lists_are_found_in_both_word_sizes_and_byte_orders() {
        let project = Project::new("ctors");
        for target in ["x86_64", "i386", "powerpc", "powerpc64"] {
            for (old, new) in [(".ctors", ".init_array"), (".dtors.65435", ".fini_array.00100")] {
                project.run(&format!(
                    "clang-19 --target={target}-linux-gnu -c -fPIC -DSECTION='\"{old}\"' runtime.c -o old.o
                     ld.lld-19 -shared old.o -o old.so"
                ));
                project.expect(
                    "old.o old.so",
                    1,
                    &(renamable("old.o", "old.o", old, new) + &error("old.so", &old[..6])),
                );
            }
        }
    }

    #[test]
    fn renaming_is_not_suggested_if_it_would_reverse_any_member() {
        let project = Project::new("ctors");
        compile(&project, "one", ".ctors", "");
        compile(&project, "two", ".ctors", "-DTWICE");
        project.run("ar qc all.a one.o one.o one.o one.o two.o one.o one.o");
        let (one, two) =
            ("note: all.a(one.o) lists 1 function in .ctors", "note: all.a(two.o) lists 2 functions in .ctors");
        let fix = "note: link with -fuse-ld=bfd; renaming the sections would change the order of the calls";
        project.expect("all.a", 1, &warning("all.a", &[one, one, one, one, two, "note: and 2 more"], fix));
    }

    #[test]
    fn members_of_a_thin_archive_are_checked_where_they_are() {
        let project = Project::new("ctors");
        compile(&project, "old", ".ctors", "");
        project.run("mkdir lib; mv old.o lib; cd lib; ar rcT thin.a old.o");
        project.expect("lib/thin.a", 1, &renamable("lib/old.o", "lib/old.o", ".ctors", ".init_array"));
        project.apply_suggestion("lib/thin.a");
        project.expect_clean("lib/thin.a");

        project.run("rm lib/old.o");
        project.expect("lib/thin.a", 1, "lib/old.o: error: cannot read the file: no such file or folder\n");
        project.run("mkfifo lib/old.o");
        project.expect("lib/thin.a", 1, "lib/old.o: error: this member of a thin archive is not a file\n");
        project.run("rm lib/old.o; ln -s thin.a lib/old.o");
        project.expect_clean("lib/thin.a");
    }

    #[test]
    fn odd_file_names_stay_text() {
        let project = Project::new("ctors");
        compile(&project, "old", ".ctors", "");
        for name in ["it's $(touch ran); a.o", "-v.o", "@old.o"] {
            fs::copy(project.0.path("old.o"), project.0.path(name)).unwrap();
            let arguments = shlex::try_join(["--", name]).unwrap();
            project.apply_suggestion(&arguments);
            project.expect_clean(&arguments);
        }
        assert!(!project.0.path("ran").exists());

        project.run("cp old.o $'\\e[2J.o'; ar rc odd.a $'\\e[2J.o'");
        project.expect("odd.a", 1, &renamable("odd.a", "odd.a(\\u{1b}[2J.o)", ".ctors", ".init_array"));
    }
}

mod weak_kernels {
    use super::*;

    const PRIVATE: &str = "private.o";
    const SHARED: &str = "libruntime.so";

    fn project() -> Project {
        let project = Project::new("weak-kernels");
        project.run(
            r#"echo "no device code is run" >image
               clang-19 -c -fPIC -fvisibility=hidden -DCOPY='"private"' runtime.c -o private.o
               clang-19 -shared -fPIC -DCOPY='"shared"' runtime.c -o libruntime.so"#,
        );
        project
    }

    /// Builds the library and the executable, and says whether the launch arrives.
    fn works(project: &Project, flag: &str, library_inputs: &str, main_inputs: &str) -> bool {
        project.run(&format!(
            "clang++-19 -c -fPIC -w --cuda-host-only -nocudainc -nocudalib -Xclang -target-sdk-version=12.0 \
               -Xclang -fcuda-include-gpubinary -Xclang image {flag} library.cu main.cu
             clang++-19 -shared library.o {library_inputs} -o libfill.so
             clang++-19 main.o {main_inputs} -L. -lfill -o main"
        ));
        let output = project.shell("LD_LIBRARY_PATH=. ./main").attempt();
        assert!(text(&output.stdout).contains("library launched"), "{output:?}");
        output.status.success()
    }

    fn warning(library: &str, other: &str, owner: &str) -> String {
        message(
            library,
            &[
                &format!(
                    "warning: kernel launches can be lost in a process that also holds {other} [shared-kernel-stub]"
                ),
                "note: both export a weak stub for 'void fill<int>(int*)'",
                &format!(
                    "note: the loader picks one stub for both, but {owner} has its own CUDA runtime, \
                     so a launch is set up in one runtime and made in another"
                ),
                "note: compile with -fvisibility=hidden (for nvcc, -Xcompiler -fvisibility=hidden or \
                 -static-global-template-stub=true), or link both with -cudart shared",
            ],
        )
    }

    #[test]
    fn a_lost_launch_is_flagged() {
        let project = project();
        for (library, main, owner) in
            [(PRIVATE, PRIVATE, "each"), (PRIVATE, SHARED, "libfill.so"), (SHARED, "private.o libruntime.so", "main")]
        {
            assert!(!works(&project, "-O0", library, main), "{owner}");
            project.expect("main libfill.so", 1, &warning("libfill.so", "main", owner));
            project.run("strip main libfill.so");
            project.expect("libfill.so libruntime.so main", 1, &warning("libfill.so", "main", owner));
        }
    }

    #[test]
    fn a_hazard_that_inlining_hides_is_flagged() {
        let project = project();
        assert!(works(&project, "-O2", PRIVATE, PRIVATE));
        project.expect("main libfill.so", 1, &warning("libfill.so", "main", "each"));
    }

    #[test]
    fn each_fix_works_and_is_clean() {
        let project = project();
        for (flag, library, main) in [
            ("-fvisibility=hidden", PRIVATE, PRIVATE),
            ("-fvisibility=protected", PRIVATE, PRIVATE),
            ("-DLINKAGE=static", PRIVATE, PRIVATE),
            ("-O0", "private.o -Wl,-Bsymbolic-functions", PRIVATE),
            ("-O0", SHARED, SHARED),
        ] {
            assert!(works(&project, flag, library, main), "{flag} {library}");
            project.expect_clean("main libfill.so libruntime.so");
        }
    }

    #[test]
    fn nvcc_stubs_are_known_by_their_strings_and_a_library_does_not_clash_with_itself() {
        let project = Project::new("weak-kernels");
        project.run("clang++-19 -shared -fPIC -s nvcc-form.cpp -o liba.so; cp liba.so libb.so");
        symlink("liba.so", project.0.path("liba.so.1")).unwrap();
        project.expect_clean("liba.so liba.so.1 ./liba.so");
        project.expect("liba.so libb.so", 1, &warning("libb.so", "liba.so", "each"));
    }
}

mod device_global {
    use pretty_assertions::assert_eq;

    use super::*;

    const PER_KERNEL: &str = "per_kernel gives each kernel its own";

    /// Each kernel comes with its file. The variable is in the first one's.
    fn error(variable: &str, kernels: [(&str, &str); 2], reason: &str) -> String {
        let [first, second] = kernels.map(|(kernel, file)| format!("note: kernel '{kernel}' in {file} uses it"));
        message(
            kernels[0].1,
            &[
                &format!(
                    "error: '{variable}' has device_image_scope, but is used in more than one device image \
                     [device-global-split]"
                ),
                &first,
                &second,
                &format!("note: such a variable lives inside one image, and {reason}"),
                "note: drop device_image_scope from the variable in the source, \
                 or link with -fsycl-device-code-split=off",
            ],
        )
    }

    fn counter_error(file: &str, reason: &str) -> String {
        error("counter", [("main::First", file), ("main::Second", file)], reason)
    }

    fn differing(key: &str, values: &str) -> String {
        format!("the kernels go into two because they differ in {key}: {values}")
    }

    fn compiled(arguments: &str) -> Project {
        let project = Project::new("device-global");
        project.oneapi(&format!("icpx -fsycl -w -c {arguments}")).succeed();
        project
    }

    /// Has icpx and disan agree on a link. `expected` is empty if the program should work.
    #[track_caller]
    fn link(project: &Project, inputs: &str, split: &str, expected: &str) {
        let mut build =
            project.oneapi(&format!("icpx -fsycl -fsycl-device-code-split={split} {inputs} -o program; ./program"));
        if expected.is_empty() {
            assert_eq!(build.read(), "counter = 2, expected 2\n");
        } else {
            let complaint = text(&build.attempt().stderr);
            assert!(complaint.contains("more than one device image"), "{complaint}");
        }
        project.expect(&format!("--split {split} {inputs}"), i32::from(!expected.is_empty()), expected);
    }

    #[test]
    fn like_kernels_are_split_only_per_kernel() {
        let project = compiled("-DSCOPED counter.cpp");
        link(&project, "counter.o", "per_kernel", &counter_error("counter.o", PER_KERNEL));
        link(&project, "counter.o", "auto", "");
        project.expect_clean("counter.o program");
    }

    #[test]
    fn unlike_kernels_are_split_unless_the_split_is_off() {
        let project = compiled("-DSCOPED -DSIZES counter.cpp");
        let reason = differing("reqd_work_group_size", "'1, 1, 1' and '2, 1, 1'");
        link(&project, "counter.o", "auto", &counter_error("counter.o", &reason));
        link(&project, "counter.o", "off", "");

        project
            .oneapi(
                "build='icpx -fsycl -w -DSCOPED -DSIZES counter.cpp'
                 $build -fsycl-device-only -o counter.bc; llvm-dis-22 counter.bc
                 $build -c --offload-new-driver -o new.o; $build -c -fsycl-targets=spir64,spir64_x86_64 -o both.o",
            )
            .succeed();
        for file in ["counter.bc", "counter.ll", "new.o", "both.o"] {
            project.expect(file, 1, &counter_error(file, &reason));
        }
        project.expect("- <counter.o", 1, &counter_error("<stdin>", &reason));
    }

    #[test]
    fn one_user_is_clean() {
        link(&compiled("-DSCOPED -DONE_USER counter.cpp"), "counter.o", "per_kernel", "");
    }

    #[test]
    fn an_unscoped_variable_is_clean() {
        link(&compiled("-DSIZES counter.cpp"), "counter.o", "per_kernel", "");
    }

    #[test]
    fn users_are_followed_across_translation_units() {
        let project = compiled("owner.cpp user.cpp");
        let reason = differing("sycl-module-id", "'owner.cpp' and 'user.cpp'");
        let owner = "run_owner(sycl::_V1::queue&, int*)::Owner";
        let expected = |one, other| error("stats::calls", [(owner, one), ("main::User", other)], &reason);
        link(&project, "owner.o user.o", "per_source", &expected("owner.o", "user.o"));
        link(&project, "owner.o user.o", "off", "");
        project.expect_clean("owner.o");
        project.run("ar rc all.a owner.o user.o");
        project.expect("all.a", 1, &expected("all.a(owner.o)", "all.a(user.o)"));
    }

    const VARIABLE: &str = r#"@v = addrspace(1) global [2 x i32] zeroinitializer "sycl-device-global-size"="8""#;

    /// A kernel that uses `@v`. `properties` are its attributes and metadata.
    fn kernel(name: &str, properties: &str) -> String {
        format!(
            "define weak_odr spir_kernel void @{name}() {properties} {{ store i32 1, ptr addrspace(1) @v ret void }}\n"
        )
    }

    #[test]
    fn the_keys_are_those_of_sycl_post_link() {
        let project = Project::new("device-global");
        let mut cases = vec![
            (String::from("!work_group_size_hint !{i32 1}"), String::from("!work_group_size_hint !{i32 2}"), None),
            ("!sycl_used_aspects !{i32 5, i32 6}".into(), "!sycl_used_aspects !{i32 6, i32 5}".into(), None),
            ("!sycl_used_aspects !{}".into(), String::new(), None),
            (
                "!sycl_used_aspects !{!{!\"fp64\", i32 6}}".into(),
                String::new(),
                Some(("sycl_used_aspects", "'fp64' and none")),
            ),
            (
                "!sycl_joint_matrix !{!\"a\"}".into(),
                "!sycl_joint_matrix !{!\"b\"}".into(),
                Some(("sycl_joint_matrix", "'a' and 'b'")),
            ),
        ];
        for key in ["sycl-module-id", "sycl-optlevel", "sycl-grf-size", "sycl-register-alloc-mode"] {
            cases.push((format!("\"{key}\"=\"0\""), format!("\"{key}\"=\"2\""), Some((key, "'0' and '2'"))));
        }
        for key in ["sycl_used_aspects", "reqd_work_group_size", "work_group_num_dim", "intel_reqd_sub_group_size"] {
            cases.push((format!("!{key} !{{i32 1}}"), format!("!{key} !{{i32 2}}"), Some((key, "'1' and '2'"))));
        }
        for (first, second, difference) in cases {
            // sycl-post-link takes only kernels with a module id for entry points.
            let [a, b] = [("a", &first), ("b", &second)]
                .map(|(name, own)| kernel(name, &format!("\"sycl-module-id\"=\"0\" {own}")));
            let variable = format!("{VARIABLE} \"sycl-device-image-scope\" \"sycl-unique-id\"=\"v\"");
            project.0.write("k.ll", format!("target triple = \"spir64\"\n{variable}\n{a}{b}"));
            let mut post_link = Command::new(lab("oneapi/bin/compiler/sycl-post-link"));
            post_link.current_dir(project.0.folder()).args(["-device-globals", "-split=auto", "k.ll", "-o", "k.table"]);
            let complaint = text(&post_link.attempt().stderr);
            assert_eq!(complaint.contains("more than one device image"), difference.is_some(), "{first}: {complaint}");
            match difference {
                Some((key, values)) => {
                    project.expect("k.ll", 1, &error("v", [("a", "k.ll"), ("b", "k.ll")], &differing(key, values)))
                }
                None => project.expect_clean("k.ll"),
            }
        }
    }

    #[test]
    fn symbols_are_joined_as_a_linker_would() {
        let project = Project::new("device-global");
        let write = |name, body: &str| project.0.write(name, format!("target triple = \"spir64\"\n{body}"));
        let a = kernel("a", "");
        write(
            "owner.ll",
            &format!(
                "{VARIABLE} \"sycl-device-image-scope\"=\"true\"\n{a}
                 @table = internal global [1 x ptr addrspace(1)] [ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @v, i64 4)]
                 @other_name = alias void (), ptr @recursive
                 define internal void @recursive() {{ load ptr, ptr @table call void @recursive() ret void }}"
            ),
        );
        write("false.ll", &format!("{VARIABLE} \"sycl-device-image-scope\"=\"false\"\n{a}{}", kernel("b", "")));
        write("same-kernel.ll", &format!("@v = external addrspace(1) global i32\n{a}"));
        write("own-variable.ll", &format!("@v = internal addrspace(1) global i32 0\n{}", kernel("b", "")));
        write(
            "caller.ll",
            "declare void @other_name()\ndefine spir_kernel void @c() { call void @other_name() ret void }",
        );

        project.expect_clean("--split per_kernel false.ll");
        project.expect_clean("--split per_kernel owner.ll same-kernel.ll own-variable.ll");
        let expected = error("v", [("a", "owner.ll"), ("c", "caller.ll")], PER_KERNEL);
        project.expect("--split per_kernel owner.ll caller.ll", 1, &expected);
    }
}

mod inputs {
    use pretty_assertions::assert_eq;

    use super::*;

    const OTHER: &str = "note: passed over: this is not SPIR-V, LLVM IR, ELF or an archive [not-checked]";

    #[test]
    fn other_files_are_passed_over_with_a_note() {
        let project = Project::new("ctors");
        project.run(
            "echo 'GROUP ( libc.so.6 )' >script.so; touch empty.o; ar rc text.a main.c mark.c
             gcc -c main.c; objcopy --add-section __CLANG_OFFLOAD_BUNDLE__sycl-spir64=mark.c main.o bundle.o
             gcc -shared -DMARK=0 mark.c -o bare.so; llvm-objcopy-22 --strip-sections bare.so",
        );
        let notes = [
            message("script.so", &[OTHER]),
            message("empty.o", &[OTHER]),
            message("text.a", &["note: passed over: members that are not SPIR-V, LLVM IR or ELF (2) [not-checked]"]),
            message("bundle.o", &["note: passed over: device code that is neither LLVM IR nor SPIR-V [not-checked]"]),
            message("bare.so", &["note: passed over: it has no section headers [not-checked]"]),
        ];
        project.expect("script.so empty.o text.a bundle.o bare.so", 0, &notes.concat());
    }

    #[test]
    fn unreadable_files_fail_and_the_rest_are_still_checked() {
        let project = Project::new("ctors");
        project.0.write("bad.ll", "target triple = \"spir64\"\ndefine oops\n");
        project.0.write("package", b"\x10\xFF\x10\xAD\x01\0\0\0\0\0\0\0\0\0\0\0");
        project.run(
            "gcc -c main.c; head -c 100 main.o >cut.o; ar rcS cut.a cut.o main.c; mkdir folder
             objcopy --add-section .llvm.offloading=package main.o package.o",
        );
        let cut =
            "error: the file is truncated or damaged: Invalid ELF section header offset/size/alignment [unreadable]";
        let expected = [
            message("absent.o", &["error: cannot read the file: no such file or folder"]),
            message("folder", &["error: cannot read the file: Is a directory (os error 21)"]),
            message("cut.o", &[cut]),
            message("cut.a(cut.o)", &[cut]),
            message("cut.a", &["note: passed over: members that are not SPIR-V, LLVM IR or ELF (1) [not-checked]"]),
            message("package.o", &["error: its device code is truncated or damaged [unreadable]"]),
            message(
                "bad.ll:2:8",
                &["error: this is not valid LLVM IR: expected type \
                   (compile source files with `clang -c -emit-llvm -target spir64`) [unreadable]"],
            ),
            message("main.c", &[OTHER]),
        ];
        project.expect("absent.o folder cut.o cut.a package.o bad.ll main.c", 1, &expected.concat());
    }

    #[test]
    fn spirv_in_either_byte_order_goes_to_its_own_check() {
        let mut checker = disan::hazards::Checker::new(disan::hazards::Split::Off);
        for magic in [0x0723_0203_u32.to_le_bytes(), 0x0723_0203_u32.to_be_bytes()] {
            let checked = checker.add("module".as_ref(), std::io::Cursor::new(magic));
            assert_eq!((checked.spirv, checked.messages), (Some(magic.to_vec()), Vec::new()));
        }
    }

    #[test]
    fn damaged_objects_archives_and_libraries_never_crash_it() {
        let project = Project::new("weak-kernels");
        project.run(
            "clang++-19 -c -fPIC nvcc-form.cpp -o a.o; objcopy --rename-section .data=.ctors a.o
             ld.lld-19 -shared a.o -o a.so; ar rc a.a a.o",
        );
        let mut random = fastrand::Rng::with_seed(1);
        for name in ["a.o", "a.so", "a.a"] {
            let whole = fs::read(project.0.path(name)).unwrap();
            for round in 0..500 {
                let mut bytes = whole.clone();
                for _ in 0..20 {
                    bytes[random.usize(..whole.len())] = random.choice([0, 1, 0x7F, 0xFF]).unwrap();
                }
                bytes.truncate(random.usize(..whole.len() * 8));
                project.0.write(&format!("damaged-{round}-{name}"), bytes);
            }
        }
        // A crash too ends with status 1, and with a line about its file. But it never gets to the last one.
        let output = project.check("damaged-* damaged-is-missing.o");
        let last = text(&output.stderr).lines().filter(|line| line.starts_with("damaged-is-missing.o")).count();
        assert!(last == 1 && !text(&output.stderr).contains("crash"), "{}", text(&output.stderr));
        assert_eq!(output.status.code(), Some(1), "{}", text(&output.stderr));
        assert!(text(&output.stderr).lines().all(|line| line.starts_with("damaged-")));
    }

    #[test]
    fn the_system_libraries_raise_no_alarm() {
        let project = Project::new("ctors");
        let libraries = "$(find /usr/lib/*-linux-gnu /usr/lib/gcc /usr/lib/llvm-22/lib -type f \
                         \\( -name '*.so' -o -name '*.so.*' -o -name '*.[ao]' \\))";
        assert!(project.run(&format!("echo {libraries}")).split_whitespace().count() > 200);
        let output = project.check(libraries);
        let stderr = text(&output.stderr);
        assert_eq!(stderr.lines().find(|line| !line.ends_with("[not-checked]")), None);
        assert!(output.status.success());
    }
}

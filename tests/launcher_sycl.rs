//! `disan cc` in front of icpx, by each way that goes round a shim.

mod common;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use common::sycl::{check_modules, icpx_behind, in_oneapi};
use common::{Run, Work, root, text};

const LAUNCHER: [&str; 2] = [env!("CARGO_BIN_EXE_disan"), "cc"];

fn source() -> PathBuf {
    root("testdata/launcher/structs.cpp")
}

/// Runs icpx once for each list of flags. It must say nothing, and leave no temporary file.
fn build(steps: &[&[&str]]) -> Work {
    let work = Work::new();
    fs::create_dir(work.path("temporary files")).unwrap();
    fs::copy(source(), work.path("structs.cpp")).unwrap();
    for flags in steps {
        let mut icpx =
            icpx_behind(&[&[&*format!("TMPDIR={}", work.path("temporary files").display())], &LAUNCHER[..]].concat());
        let output = icpx.current_dir(work.folder()).arg("-O2").args(*flags).succeed();
        assert_eq!(common::sycl::messages(&output), "");
        assert_eq!(fs::read_dir(work.path("temporary files")).unwrap().count(), 0);
    }
    work
}

fn debug(work: &Work, program: &str) {
    let mut program = Command::new(work.path(program));
    program.on_cpu_device().env("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS", "-cl-opt-disable");
    common::debugger::check(work, &source(), &program, false);
}

fn run_and_debug(steps: &[&[&str]]) -> Work {
    let work = build(steps);
    check_modules(&work.run_program("a.out", &source()));
    debug(&work, "a.out");
    work
}

#[test]
fn one_step_with_saved_temporary_files() {
    let work = run_and_debug(&[&["structs.cpp", "-save-temps"]]);
    assert!(work.path("structs-sycl-spir64-unknown-unknown.bc").exists());
}

#[test]
fn the_captured_variables_reach_the_translator() {
    let work = build(&[&["-fsycl-device-only", "structs.cpp", "-o", "device.bc"]]);
    let module = Command::new("llvm-dis-22").arg(work.path("device.bc")).args(["-o", "-"]).read();
    let objects = module.lines().filter(|line| line.contains("DILocalVariable(name: \"__SYCLKernel\""));
    let mut records =
        objects.filter_map(|line| Some(format!("#dbg_value(ptr addrspace(1) %0, {},", line.split(' ').next()?)));
    assert!(records.any(|record| module.contains(&record)));
}

#[test]
fn the_new_driver() {
    run_and_debug(&[&["--offload-new-driver", "-c", "structs.cpp"], &["--offload-new-driver", "structs.o", "-g0"]]);
}

#[test]
fn objects_that_hold_spirv() {
    run_and_debug(&[&["-fsycl-device-obj=spirv", "-c", "structs.cpp"], &["structs.o"]]);
}

#[test]
fn ahead_of_time() {
    let work = build(&[&["-fsycl-targets=spir64_x86_64", "-Xs", "--bo=-cl-opt-disable", "structs.cpp"]]);
    work.run_program("a.out", &source());
    debug(&work, "a.out");
}

#[test]
fn a_program_without_debug_info_goes_to_the_compilers_translator() {
    let work = build(&[&["-g0", "structs.cpp"]]);
    let modules = work.run_program("a.out", &source());
    assert!(!modules.is_empty());
    assert!(modules.iter().all(|module| !text(&fs::read(module).unwrap()).contains("Converted by disan")));
}

#[test]
fn cmake_rebuilds_when_a_header_changes() {
    for generator in ["Unix Makefiles", "Ninja"] {
        let work = Work::new();
        let project = "cmake_minimum_required(VERSION 3.21)\nproject(p CXX)\nadd_executable(program main.cpp)\n\
                       target_compile_options(program PRIVATE -fsycl)\ntarget_link_options(program PRIVATE -fsycl)";
        work.write("CMakeLists.txt", project);
        work.write("main.cpp", "#include \"structs.cpp\"\n");
        work.write("structs.cpp", "int main() {}");
        let mut cmake = in_oneapi("cmake");
        cmake.current_dir(work.folder()).args(["-B", "my build", "-G", generator]);
        cmake.args(["COMPILER", "LINKER"].map(|tool| format!("-DCMAKE_CXX_{tool}_LAUNCHER={}", LAUNCHER.join(";"))));
        cmake.args(["-DCMAKE_CXX_COMPILER=icpx", "-DCMAKE_BUILD_TYPE=RelWithDebInfo"]).succeed();
        let compiles = || in_oneapi("cmake").arg("--build").arg(work.path("my build")).read().contains("Building CXX");
        assert!(compiles() && !compiles());
        work.write("structs.cpp", fs::read(source()).unwrap());
        assert!(compiles());
        check_modules(&work.run_program("my build/program", &source()));
        debug(&work, "my build/program");
    }
}

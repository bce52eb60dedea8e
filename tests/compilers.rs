//! Real compilers and build systems, with the shim as their llvm-spirv.

mod common;

use std::process::Command;

use common::sycl::{check_modules, in_oneapi};
use common::{Run, Work, root, text};

const FOUNDING_CASE: &str = "testdata/sycl/int_index.cpp";

fn with_shim() -> Work {
    let work = Work::new();
    work.shim(&[]);
    work
}

#[test]
fn cmake_builds_through_the_shim() {
    let work = with_shim();
    let link_flags = format!("-DCMAKE_EXE_LINKER_FLAGS=-B{}", work.path("shim").display());
    let mut configure = in_oneapi("cmake");
    configure.arg("-S").arg(root("testdata/sycl/cmake")).arg("-B").arg(work.path("build"));
    configure.args(["-DCMAKE_CXX_COMPILER=icpx", "-DCMAKE_BUILD_TYPE=RelWithDebInfo", &link_flags]).succeed();
    in_oneapi("cmake").arg("--build").arg(work.path("build")).succeed();
    check_modules(&work.run_program("build/int_index", &root(FOUNDING_CASE)));
}

#[test]
fn an_ahead_of_time_build_runs() {
    let work = with_shim();
    let mut icpx = work.icpx();
    let output =
        icpx.env("DISAN_VERBOSE", "1").args(["-O2", "-fsycl-targets=spir64_x86_64"]).arg(root(FOUNDING_CASE)).succeed();
    assert!(text(&output.stderr).contains("converts this module"));
    work.run_program("a.out", &root(FOUNDING_CASE));
}

#[test]
fn objects_can_hold_spirv() {
    for program in [FOUNDING_CASE, "testdata/sycl/device_globals.cpp", "testdata/sycl/specialization.cpp"] {
        let work = with_shim();
        work.icpx().args(["-O2", "-fsycl-device-obj=spirv", "-c", "-o", "object.o"]).arg(root(program)).succeed();
        work.icpx().arg("object.o").succeed();
        check_modules(&work.run_program("a.out", &root(program)));
    }
}

#[test]
fn a_shared_library_brings_its_kernel() {
    let (work, main) = (with_shim(), root("testdata/sycl/library/main.cpp"));
    work.icpx()
        .args(["-O2", "-fPIC", "-shared", "-o", "libkernel.so"])
        .arg(root("testdata/sycl/library/library.cpp"))
        .succeed();
    work.icpx().arg(&main).args(["-L.", "-lkernel", "-Wl,-rpath,$ORIGIN"]).succeed();
    check_modules(&work.run_program("a.out", &main));
}

#[test]
fn clang_finds_the_shim_before_a_translator_on_the_path() {
    let work = with_shim();
    let path = format!("{}:{}", common::lab("llvm-spirv-19/bin").display(), std::env::var("PATH").unwrap());
    let mut clang = Command::new("clang-19");
    clang.env("PATH", path).args(["--target=spirv64", "-g", "-O2", "-c", "-B"]).arg(work.path("shim"));
    clang.arg(root("examples/blur.cl")).arg("-o").arg(work.path("blur.spv")).succeed();
    check_modules(&[work.path("blur.spv")]);
}

#[test]
fn intels_gpu_compiler_builds_the_output() {
    let work = Work::new();
    for source in common::files("testdata/ladder", "cl").into_iter().chain([root("examples/blur.cl")]) {
        let spirv = work.convert(&work.compile(&source, "clang-19 -g -O2"), &[]).spirv;
        let mut ocloc = Command::new("ocloc");
        ocloc
            .current_dir(work.folder())
            .args(["compile", "-spirv_input", "-device", "tgllp", "-options", "-g", "-file"])
            .arg(spirv)
            .succeed();
    }
}

//! The `ptx` profiles, with real llc and ptxas. Each module must fail without them.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Run, Work, disan, root};

/// The tools that take a module to a cubin.
#[derive(Clone, Copy)]
struct Chain {
    llvm: &'static str,
    ptx_version: u32,
    llc_flag: &'static str,
    ptxas_flag: &'static str,
}

const USUAL: Chain = Chain { llvm: "22", ptx_version: 75, llc_flag: "-O0", ptxas_flag: "-g" };

impl Chain {
    fn ptx(self, module: &Path) -> String {
        let mut llc = Command::new(format!("llc-{}", self.llvm));
        llc.args([self.llc_flag, "-mcpu=sm_75", &format!("-mattr=+ptx{}", self.ptx_version), "-o", "-"])
            .arg(module)
            .read()
    }

    fn assembles(self, work: &Work, module: &Path) -> bool {
        let mut ptxas = Command::new(common::lab("cuda/bin/ptxas"));
        ptxas.args(["-arch=sm_75", self.ptxas_flag]).arg(work.write("out.ptx", self.ptx(module)));
        ptxas.arg("-o").arg(work.path("out.cubin")).attempt().status.success()
    }

    fn sanitize(self, work: &Work, module: &Path, profile: &str) -> PathBuf {
        let mut command = if self.llvm == "22" { disan() } else { Command::new(common::build_for(&[self.llvm])) };
        command.args(["sanitize", "--for", profile]).arg(module).arg("-o").arg(work.path("out.bc")).succeed();
        work.path("out.bc")
    }

    fn is_mended(self, work: &Work, module: &Path, profile: &str) {
        assert!(!self.assembles(work, module), "ptxas takes the module as it is");
        assert!(self.assembles(work, &self.sanitize(work, module, profile)));
    }
}

fn cuda(work: &Work, source: &str, flags: &[&str]) -> PathBuf {
    let mut clang = Command::new("clang++-19");
    clang.args(["-S", "-emit-llvm", "-w", "--cuda-device-only", "--cuda-gpu-arch=sm_75", "-nocudainc", "-nocudalib"]);
    clang.args(["-g", "--cuda-noopt-device-debug"]).args(flags).arg(root("testdata/ptx").join(source));
    clang.arg("-o").arg(work.path("in.ll")).succeed();
    work.path("in.ll")
}

fn kernel_with(work: &Work, old: &str, new: &str) -> PathBuf {
    let kernel = fs::read_to_string(root("testdata/ptx/kernel.ll")).unwrap();
    assert!(kernel.contains(old));
    work.write("in.ll", kernel.replace(old, new))
}

#[test]
fn globals_lose_the_dots_in_their_names() {
    let work = Work::new();
    for flags in [&["-O0"][..], &["-O2", "-DSPLIT"]] {
        Chain { llvm: "19", ..USUAL }.is_mended(&work, &cuda(&work, "names.cu", flags), "ptx");
    }
}

#[test]
fn name_tables_are_switched_off() {
    let work = Work::new();
    Chain { ptx_version: 72, ..USUAL }.is_mended(&work, &kernel_with(&work, ", nameTableKind: None", ""), "ptx");
}

#[test]
fn a_name_that_is_not_ascii_stays_and_the_suggested_flag_works() {
    let work = Work::new();
    let module = kernel_with(&work, "\"size\"", "\"gr\\C3\\B6\\C3\\9Fe\"");
    assert!(!USUAL.assembles(&work, &module));
    let warnings = disan().args(["sanitize", "-o", "/dev/null"]).arg(&module).succeed().stderr;
    assert!(common::text(&warnings).contains("-asm-verbose=false"));
    assert!(Chain { llc_flag: "-asm-verbose=false", ..USUAL }.assembles(&work, &USUAL.sanitize(&work, &module, "ptx")));
}

#[test]
fn lines_alone_suit_an_optimizing_ptxas_and_an_old_ptx() {
    for chain in [Chain { ptxas_flag: "-O3", ..USUAL }, Chain { ptx_version: 63, ptxas_flag: "-O3", ..USUAL }] {
        chain.is_mended(&Work::new(), &root("testdata/ptx/kernel.ll"), "ptx-lines");
    }
}

#[test]
fn computing_brings_back_a_location_that_llc_drops() {
    let work = Work::new();
    let module = cuda(&work, "folded.cu", &["-O2"]);
    let sanitized = USUAL.sanitize(&work, &module, "ptx");
    for chain in [USUAL, Chain { llc_flag: "-O2", ..USUAL }] {
        let locations = |module: &Path| chain.ptx(module).matches("// DW_AT_location").count();
        assert!(locations(&sanitized) > locations(&module), "llc {}", chain.llc_flag);
        assert!(chain.assembles(&work, &sanitized));
    }
}

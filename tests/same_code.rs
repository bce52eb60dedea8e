//! `disan cc` changes nothing but debug info.

mod common;
#[path = "common/listing.rs"]
mod listing;

use std::path::Path;
use std::process::Command;

use common::{Run, Work, files, root};
use pretty_assertions::assert_eq;

/// icpx does not always repeat itself: in `algorithms.cpp`, one call has a `range` attribute in about half of the plain
/// builds. So what differs is built again, until both ways have given the same.
const MAX_ROUNDS: usize = 8;

/// `compiler` makes the command, behind the words that it is given.
fn assert_same(source: &Path, compiler: impl Fn(&[&str]) -> Command) {
    let work = Work::new();
    let build = |launcher: &[&str]| {
        let output = compiler(launcher).arg(source).arg("-o").arg(work.path("device.bc")).succeed();
        assert_eq!(common::sycl::messages(&output), "", "{}", source.display());
        listing::without_debug_info(&work.path("device.bc"))
    };
    let (mut plain, mut launched) = (Vec::new(), Vec::new());
    for round in 1.. {
        plain.push(build(&[]));
        launched.push(build(&[env!("CARGO_BIN_EXE_disan"), "cc"]));
        assert!(plain[0].iter().any(|item| item.contains("spir_kernel")), "{}", source.display());
        assert_eq!(plain[0].len(), launched[0].len(), "{}", source.display());
        let agrees = |index: usize| plain.iter().any(|a| launched.iter().any(|b| a.get(index) == b.get(index)));
        let Some(index) = (0..plain[0].len()).find(|&index| !agrees(index)) else { return };
        if round == MAX_ROUNDS {
            assert_eq!(plain[0][index], launched[0][index], "{}", source.display());
        }
    }
}

fn assert_same_sycl(sources: impl Iterator<Item = std::path::PathBuf>) {
    for source in sources {
        assert_same(&source, |launcher| {
            let mut icpx = common::sycl::icpx_behind(launcher);
            icpx.args(["-O2", "-fsycl-device-only"]);
            icpx
        });
    }
}

#[test]
fn sycl_programs_keep_their_device_code() {
    assert_same_sycl(files("testdata/sycl", "cpp").into_iter());
}

#[test]
fn sycl_extensions_keep_their_device_code() {
    assert_same_sycl(
        ["esimd", "inline_assembly", "joint_matrix", "private_alloca", "virtual_functions"]
            .map(|name| root(&format!("testdata/sycl/extensions/{name}.cpp")))
            .into_iter()
            .chain([root("testdata/launcher/aspects.cpp")]),
    );
}

#[test]
fn opencl_kernels_keep_their_code() {
    for clang in ["clang-19", "clang-22"] {
        for source in files("testdata/ladder", "cl").into_iter().chain([root("examples/blur.cl")]) {
            assert_same(&source, |launcher| {
                let mut command = Command::new("env");
                command.args(launcher).args([clang, "-target", "spir64", "-emit-llvm", "-c", "-g", "-O2", "-w"]);
                command
            });
        }
    }
}

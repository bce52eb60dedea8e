//! `disan cc` changes nothing but debug info.

mod common;
#[path = "common/listing.rs"]
mod listing;

use std::path::Path;
use std::process::Command;

use common::{Run, Work, files, root};
use pretty_assertions::assert_eq;

/// `compiler` makes the command, behind the words that it is given.
fn assert_same(source: &Path, compiler: impl Fn(&[&str]) -> Command) {
    let work = Work::new();
    let [plain, launched] = [&[][..], &[env!("CARGO_BIN_EXE_disan"), "cc"]].map(|launcher| {
        let output = compiler(launcher).arg(source).arg("-o").arg(work.path("device.bc")).succeed();
        assert_eq!(common::sycl::messages(&output), "", "{}", source.display());
        listing::without_debug_info(&work.path("device.bc"))
    });
    assert!(plain.iter().any(|item| item.contains("spir_kernel")), "{}", source.display());
    assert_eq!(plain.join("\n"), launched.join("\n"), "{}", source.display());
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

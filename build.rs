//! Finds LLVM, compiles the C++ shim against it and links it statically.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const VERSIONS: [u32; 4] = [19, 20, 21, 22];
const SOURCES: [&str; 2] = ["src/llvm/code.cpp", "src/llvm/debug.cpp"];

/// inkwell's `Drop` for `Module` calls into the last two.
const COMPONENTS: [&str; 8] =
    ["core", "bitreader", "bitwriter", "analysis", "irreader", "demangle", "target", "executionengine"];

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), String> {
    let version = chosen_version()?;
    // Code asks for "this version or a later one", so that a new one needs no change there.
    for known in VERSIONS {
        println!("cargo::rustc-check-cfg=cfg(llvm_from_{known})");
        if known <= version {
            println!("cargo::rustc-cfg=llvm_from_{known}");
        }
    }
    let config = find_llvm_config(version)?;
    let ask = |arguments: &[&str]| query(&config, arguments).ok_or_else(|| missing(version));

    let includes = ask(&["--includedir"])?;
    if !Path::new(&includes).join("llvm/IR/Module.h").exists() {
        return Err(missing(version));
    }
    let libraries = ask(&[&["--link-static", "--libs"], &COMPONENTS[..]].concat())?;

    for source in SOURCES.into_iter().chain(["src/llvm/slice.h"]) {
        println!("cargo::rerun-if-changed={source}");
    }
    println!("cargo::rerun-if-changed=spec");
    let mut shim = cc::Build::new();
    shim.cpp(true).files(SOURCES).flag("-isystem").flag(&includes).define("NDEBUG", None).debug(false);
    for flag in ask(&["--cxxflags"])?.split_whitespace().filter(|flag| !flag.starts_with("-I")) {
        shim.flag(flag);
    }
    let is_plugin = env::var_os("CARGO_FEATURE_PLUGIN").is_some();
    if is_plugin {
        println!("cargo::rerun-if-changed=src/llvm/plugin.cpp");
        shim.file("src/llvm/plugin.cpp");
    }
    shim.try_compile("disan_shim").map_err(|error| error.to_string())?;

    let folder = ask(&["--libdir"])?;
    println!("cargo::rustc-link-search=native={folder}");
    // A plugin must use the LLVM of the program that loads it.
    for library in libraries.split_whitespace().filter_map(|flag| flag.strip_prefix("-l")).filter(|_| !is_plugin) {
        println!("cargo::rustc-link-lib=static:-bundle={library}");
    }
    for library in ["z", "zstd", "stdc++"] {
        println!("cargo::rustc-link-lib=dylib={library}");
    }
    // conda's LLVM needs the C++ library that comes with it.
    if Path::new(&folder).join("libstdc++.so").exists() {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        println!("cargo::metadata=cpp_library_flag=-Wl,-rpath,{folder}");
    } else {
        prefer_static_cpp_library(shim.get_compiler().path()).map_err(|error| error.to_string())?;
    }
    // Starting is half of a small module's time. A fixed address, as GCC has, spares 14,000 relocations.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rustc-env=DISAN_LLVM_VERSION={}", ask(&["--version"])?);
    Ok(())
}

/// Loading the shared C++ library and unwinder takes a fifth of a small module's time. Only the command and the C
/// interface get the static ones, which would clash with the allocator of some programs that use the library.
fn prefer_static_cpp_library(compiler: &Path) -> io::Result<()> {
    let archive = query(compiler, &["-print-file-name=libstdc++.a"]).filter(|path| Path::new(path).is_absolute());
    if let (Some(archive), Ok(folder)) = (archive, env::var("OUT_DIR").map(|folder| folder + "/static")) {
        fs::create_dir_all(&folder)?;
        fs::write(format!("{folder}/libstdc++.so"), format!("INPUT(\"{archive}\")"))?;
        fs::write(format!("{folder}/libgcc_s.so"), "INPUT(libgcc_eh.a libgcc.a)")?;
        println!("cargo::rustc-link-arg-bins=-L{folder}");
        println!("cargo::metadata=cpp_library_flag=-L{folder}");
    }
    Ok(())
}

fn chosen_version() -> Result<u32, String> {
    let mut chosen =
        VERSIONS.into_iter().filter(|version| env::var_os(format!("CARGO_FEATURE_LLVM{version}")).is_some());
    match (chosen.next(), chosen.next()) {
        (Some(version), None) => Ok(version),
        _ => Err("disan needs exactly one LLVM feature, as in `--no-default-features --features llvm22,cli`.".into()),
    }
}

fn find_llvm_config(version: u32) -> Result<PathBuf, String> {
    let variable = prefix_variable(version);
    println!("cargo::rerun-if-env-changed={variable}");
    let candidates = match env::var_os(variable) {
        Some(prefix) => vec![Path::new(&prefix).join("bin/llvm-config")],
        None => vec![format!("llvm-config-{version}").into(), "llvm-config".into()],
    };
    let has_version =
        |config: &PathBuf| query(config, &["--version"]).is_some_and(|found| found.starts_with(&format!("{version}.")));
    candidates.into_iter().find(has_version).ok_or_else(|| missing(version))
}

fn query(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}

fn prefix_variable(version: u32) -> String {
    format!("LLVM_SYS_{version}1_PREFIX")
}

fn missing(version: u32) -> String {
    let on_debian = match version {
        19 | 22 => format!("apt-get install llvm-{version}-dev libzstd-dev zlib1g-dev g++"),
        _ => format!("`scripts/build-for {version} --release` installs it from conda-forge, and builds disan"),
    };
    format!(
        "disan needs LLVM {version} with its headers and static libraries, and did not find it.\n\
         On Debian:  {on_debian}\n\
         Elsewhere:  install LLVM {version} and set {} to the folder that holds bin/llvm-config.",
        prefix_variable(version)
    )
}

//! The outside tools that judge disan's output. `scripts/lab` installs them, and a missing one fails the test.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod c_library;
pub mod debugger;
pub mod folders;
pub mod large;
pub mod sycl;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use tempfile::TempDir;

pub const SETS: [&str; 3] = ["opencl-100", "nonsemantic-100", "nonsemantic-200"];

const LLVM_SPIRV_21: &str = "oneapi/bin/compiler/llvm-spirv";

pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn lab(path: &str) -> PathBuf {
    let default = || std::env::home_dir().expect("a home folder").join(".cache/disan-lab");
    std::env::var_os("DISAN_LAB").map_or_else(default, PathBuf::from).join(path)
}

/// The files of a folder of the project that have this extension, in order.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root(folder)).expect(folder).map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries.filter(|path| path.extension() == Some(OsStr::new(extension))).collect();
    assert!(!paths.is_empty(), "{folder} has no .{extension} files");
    paths.sort();
    paths
}

/// What follows `; KEY:` or `// KEY:` on each such line of a file.
pub fn directives(path: &Path, key: &str) -> Vec<String> {
    let value = |line: &str| {
        Some(
            line.strip_prefix("; ")
                .or(line.strip_prefix("// "))?
                .strip_prefix(key)?
                .strip_prefix(':')?
                .trim()
                .to_owned(),
        )
    };
    fs::read_to_string(path).unwrap().lines().filter_map(value).collect()
}

pub fn disan() -> Command {
    Command::new(env!("CARGO_BIN_EXE_disan"))
}

pub fn llvm_spirv() -> Command {
    Command::new(lab(LLVM_SPIRV_21))
}

/// Builds disan or its plugin for another LLVM, and gives the file. The arguments are those of `scripts/build-for`.
pub fn build_for(arguments: &[&str]) -> PathBuf {
    Command::new(root("scripts/build-for")).args(arguments).read().trim_end().into()
}

/// The pre-pass of another build of disan, in front of a real llvm-spirv.
pub struct PrePass {
    pub disan: PathBuf,
    pub translator: PathBuf,
    /// The shim's llvm-spirv.
    pub shim: PathBuf,
    pub llvm: String,
}

impl PrePass {
    /// The LLVM that the tests build it for.
    pub fn version() -> String {
        std::env::var("DISAN_TEST_LLVM").unwrap_or("19".into())
    }

    pub fn new(work: &Work) -> Self {
        Self::of(work, &Self::version(), &[])
    }

    pub fn of(work: &Work, llvm: &str, cargo_flags: &[&str]) -> Self {
        let disan = build_for(&[&[llvm], cargo_flags].concat());
        let translator = lab(if llvm == "19" { "llvm-spirv-19/bin/llvm-spirv-19" } else { LLVM_SPIRV_21 });
        Command::new(&disan).arg("shim").arg(work.path("via")).arg("--via").arg(&translator).succeed();
        Self { disan, translator, shim: work.path("via/llvm-spirv"), llvm: llvm.into() }
    }

    /// The shim's llvm-spirv, set to write one of [`SETS`].
    pub fn command(&self, set: &str) -> Command {
        let mut command = Command::new(&self.shim);
        command.args(translator_flags(set));
        command
    }
}

/// What makes llvm-spirv write one of [`SETS`].
pub fn translator_flags(set: &str) -> [String; 2] {
    let name = set.replace("opencl", "ocl").replace("nonsemantic", "nonsemantic-shader");
    [format!("--spirv-debug-info-version={name}"), "--spirv-ext=+SPV_KHR_non_semantic_info".into()]
}

/// What icpx gives llvm-spirv, one flag a line.
pub fn icpx_flags() -> String {
    fs::read_to_string(root("testdata/icpx-flags.rsp")).unwrap()
}

/// `DISAN_ROUNDS=N` runs N times as many.
pub fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..quick * std::env::var("DISAN_ROUNDS").map_or(1, |rounds| rounds.parse().expect("DISAN_ROUNDS is a number"))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub trait Run {
    /// Runs it, whatever comes of it.
    fn attempt(&mut self) -> Output;

    /// Runs it, and fails the test unless it succeeds.
    fn succeed(&mut self) -> Output;

    /// What it prints when it succeeds.
    fn read(&mut self) -> String {
        text(&self.succeed().stdout)
    }

    /// Lets it find Intel's OpenCL CPU device, and no other.
    fn on_cpu_device(&mut self) -> &mut Self;
}

impl Run for Command {
    fn attempt(&mut self) -> Output {
        self.output().unwrap_or_else(|error| panic!("cannot run {:?}: {error}. Run scripts/lab.", self.get_program()))
    }

    fn succeed(&mut self) -> Output {
        let output = self.attempt();
        assert!(
            output.status.success(),
            "{self:?}: {}\n{}{}",
            output.status,
            text(&output.stdout),
            text(&output.stderr)
        );
        output
    }

    fn on_cpu_device(&mut self) -> &mut Self {
        self.env("LD_LIBRARY_PATH", lab("oneapi/lib")).env("OCL_ICD_VENDORS", lab("oneapi/etc/OpenCL/vendors"))
    }
}

/// A folder for one test's files.
pub struct Work(TempDir);

impl Work {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Compiles OpenCL C to bitcode. `command` is a clang with its flags.
    pub fn compile(&self, source: &Path, command: &str) -> PathBuf {
        let mut words = command.split_whitespace();
        let mut clang = Command::new(words.next().unwrap());
        clang
            .args(["-c", "-emit-llvm", "-target", "spir64", "-w"])
            .args(words)
            .arg(source)
            .arg("-o")
            .arg(self.path("in.bc"))
            .succeed();
        self.path("in.bc")
    }

    /// The file itself if it is LLVM text, and otherwise its bitcode.
    pub fn input(&self, source: &Path, command: &str) -> PathBuf {
        if source.extension() == Some(OsStr::new("ll")) { source.to_owned() } else { self.compile(source, command) }
    }

    /// Converts a module, and has the validator and llvm-spirv's reader accept the result.
    pub fn convert(&self, input: &Path, flags: &[&str]) -> Converted {
        let spirv = self.path("out.spv");
        let warnings = text(&disan().arg("convert").arg(input).arg("-o").arg(&spirv).args(flags).succeed().stderr);
        validate(&spirv);
        Converted { read_back: read_back(&spirv), spirv, warnings }
    }
}

pub struct Converted {
    pub spirv: PathBuf,
    /// The module as LLVM text, by way of `llvm-spirv -r`.
    pub read_back: String,
    pub warnings: String,
}

pub fn spirv_val() -> Command {
    Command::new(lab("spirv-tools/bin/spirv-val"))
}

pub fn validate(spirv: &Path) {
    spirv_val().arg(spirv).succeed();
}

pub fn disassemble(spirv: &Path) -> String {
    Command::new(lab("spirv-tools/bin/spirv-dis")).arg("--no-indent").arg(spirv).read()
}

pub fn read_back(spirv: &Path) -> String {
    let bitcode = spirv.with_extension("back.bc");
    llvm_spirv()
        .args(["-r", "--spirv-target-env=CL2.0", "--preserve-ocl-kernel-arg-type-metadata-through-string"])
        .arg(spirv)
        .arg("-o")
        .arg(&bitcode)
        .succeed();
    let output = Command::new("llvm-dis-22").arg(&bitcode).args(["-o", "-"]).succeed();
    assert_eq!(text(&output.stderr), "", "LLVM finds fault with what was read back");
    text(&output.stdout)
}

pub fn capabilities(spirv: &Path) -> Vec<String> {
    disassemble(spirv).lines().filter_map(|line| line.strip_prefix("OpCapability ")).map(String::from).collect()
}

/// The program that runs a kernel. `host.c` gives its arguments.
pub fn host() -> &'static Path {
    static HOST: OnceLock<PathBuf> = OnceLock::new();
    HOST.get_or_init(|| {
        let (work, host) = (
            TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("host"),
        );
        let built = work.path().join("host");
        Command::new("cc")
            .arg(root("tests/common/host.c"))
            .arg(lab("oneapi/lib/libOpenCL.so.1"))
            .arg("-o")
            .arg(&built)
            .succeed();
        fs::rename(built, &host).unwrap();
        host
    })
}

/// Runs kernel `k` on the CPU device. `launch` is the global size, the local size and the arguments.
pub fn run_kernel(spirv: &Path, options: &str, launch: &str) -> String {
    Command::new(host()).on_cpu_device().arg(spirv).args(["k", options]).args(launch.split_whitespace()).read()
}

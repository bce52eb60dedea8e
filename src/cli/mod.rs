//! The command line: arguments, files and messages.

mod cc;
mod check;
mod check_spirv;
mod conform;
mod convert;
mod files;
mod inputs;
mod messages;
mod output;
mod programs;
mod report;
mod response_files;
mod said;
mod sanitize;
mod settings;
mod shim;
mod system;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use messages::Failure;

#[derive(Parser)]
#[command(version = concat!(env!("CARGO_PKG_VERSION"), " (LLVM ", env!("DISAN_LLVM_VERSION"), ")"), about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a compiler, and keep the variables of the device code that it optimizes
    Cc(cc::Arguments),
    /// Convert LLVM bitcode or text to SPIR-V
    Convert(convert::Arguments),
    /// Rewrite a module's debug info so that llvm-spirv, or llc and ptxas, can take it
    Sanitize(sanitize::Arguments),
    /// Make a folder in which a compiler finds disan as its llvm-spirv
    Shim(shim::Arguments),
    /// Show what happens to each variable, and why
    Report(report::Arguments),
    /// Find faults in the debug info of SPIR-V, also inside programs, and hazards in bitcode, objects and libraries
    Check(check::Arguments),
    /// Run the conformance suite against any translator
    Conform(conform::Arguments),
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual { folder: PathBuf },
}

pub fn main() -> ExitCode {
    let in_disguise = shim::started_from().map(shim::translate).or_else(cc::run_under_ccache);
    let outcome = in_disguise.unwrap_or_else(|| run(Arguments::parse().command));
    match outcome.unwrap_or_else(Failure::report) {
        status if status == ExitCode::SUCCESS => system::exit::successfully(),
        status => status,
    }
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Convert(arguments) => convert::run(&arguments)?,
        Command::Sanitize(arguments) => sanitize::run(&arguments)?,
        Command::Shim(arguments) => shim::run(&arguments)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "disan", &mut script);
            files::write(Path::new("-"), |output| output.write_all(&script))?;
        }
        Command::Manual { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
            .map_err(|error| Failure::in_file(&folder, format!("cannot write the pages: {error}")))?,
        Command::Cc(arguments) => return cc::run(arguments),
        Command::Report(arguments) => return report::run(&arguments),
        Command::Check(arguments) => return Ok(check::run(&arguments)),
        Command::Conform(arguments) => return conform::run(&arguments),
    }
    Ok(ExitCode::SUCCESS)
}

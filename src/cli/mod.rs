//! The command line: arguments, files and messages.

mod check;
mod check_spirv;
mod conform;
mod convert;
mod files;
mod messages;
mod report;
mod sanitize;
mod settings;
mod shim;
mod translate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use messages::Failure;

/// LLVM's verifier and writer recurse once for each link in a chain of metadata. Untouched stack costs nothing.
const STACK_BYTES: usize = 256 << 20;

#[derive(Parser)]
#[command(version = concat!(env!("CARGO_PKG_VERSION"), " (LLVM ", env!("DISAN_LLVM_VERSION"), ")"), about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Convert LLVM bitcode or text to SPIR-V
    Convert(convert::Arguments),
    /// Rewrite a module's debug info so that llvm-spirv, or llc and ptxas, can take it
    Sanitize(sanitize::Arguments),
    /// Make a folder in which a compiler finds disan as its llvm-spirv
    Shim(shim::Arguments),
    /// Show what happens to each variable, and why
    Report(report::Arguments),
    /// Find faults in a SPIR-V module's debug info, and hazards in bitcode, objects, archives and libraries
    Check(check::Arguments),
    /// Run the conformance suite against any translator
    Conform(conform::Arguments),
}

pub fn main() -> ExitCode {
    files::allow_huge_pages(false);
    let work = || translate::shim_folder().map_or_else(|| run(Arguments::parse().command), translate::run);
    let outcome = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::general(format!("cannot start a thread: {error}"))),
    };
    outcome.unwrap_or_else(Failure::report)
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Convert(arguments) => convert::run(&arguments)?,
        Command::Sanitize(arguments) => sanitize::run(&arguments)?,
        Command::Shim(arguments) => shim::run(&arguments)?,
        Command::Report(arguments) => report::run(&arguments)?,
        Command::Check(arguments) => return check::run(&arguments),
        Command::Conform(arguments) => return conform::run(&arguments),
    }
    Ok(ExitCode::SUCCESS)
}

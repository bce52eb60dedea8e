//! The command line: arguments, files and messages.

mod check;
mod check_spirv;
mod conform;
mod convert;
mod files;
mod messages;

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
    /// Find faults in a SPIR-V module's debug info, and hazards in bitcode, objects, archives and libraries
    Check(check::Arguments),
    /// Run the conformance suite against any translator
    Conform(conform::Arguments),
}

pub fn main() -> ExitCode {
    files::allow_huge_pages(false);
    let command = Arguments::parse().command;
    let work = move || match command {
        Command::Convert(arguments) => convert::run(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Check(arguments) => check::run(&arguments),
        Command::Conform(arguments) => conform::run(&arguments),
    };
    let outcome = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::general(format!("cannot start a thread: {error}"))),
    };
    outcome.unwrap_or_else(Failure::report)
}

//! The `disan` command.

mod cli;

/// It also takes over LLVM's allocations, which halves the time that a large module takes to load.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}

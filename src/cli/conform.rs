//! `disan conform`

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<std::process::ExitCode, super::messages::Failure> {
    Ok(std::process::ExitCode::FAILURE)
}

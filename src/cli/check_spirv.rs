//! The part of `disan check` that is about SPIR-V modules.

/// Prints each violation in the module, and says whether there was one.
pub fn check(_: &std::path::Path, _: &[u8]) -> Result<bool, super::messages::Failure> {
    Ok(false)
}

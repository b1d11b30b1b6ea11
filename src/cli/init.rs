//! `vaultbake init`

/// Write a config for a mod or an install
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`init` is not implemented yet")))
}

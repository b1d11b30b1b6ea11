//! `vaultbake diff`

/// Compare two assets by meaning
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`diff` is not implemented yet")))
}

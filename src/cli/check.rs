//! `vaultbake check`

/// Find mistakes that span files
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`check` is not implemented yet")))
}

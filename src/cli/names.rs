//! `vaultbake names`

/// Name the parts of a script that has no source
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`names` is not implemented yet")))
}

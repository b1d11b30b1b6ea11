//! `vaultbake needs`

/// Rank the engine functions that scripts need
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`needs` is not implemented yet")))
}

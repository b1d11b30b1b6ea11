//! `vaultbake encode`

/// Turn JSON, PNG or a listing back into the game's format
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`encode` is not implemented yet")))
}

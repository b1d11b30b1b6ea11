//! `vaultbake unpack`

/// Extract a DAT archive
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`unpack` is not implemented yet")))
}

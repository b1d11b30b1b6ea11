//! `vaultbake pack`

/// Pack a folder as a DAT2 archive
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`pack` is not implemented yet")))
}

//! `vaultbake decompile`

/// Turn bytecode back into SSL
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> u8 {
    super::finish(super::Format::Human, |_| Err(super::usage_error("`decompile` is not implemented yet")))
}

//! `vaultbake lsp`

use super::{INPUT_FAILED, Outcome, SUCCESS, start_workers, usage_error};
use std::path::PathBuf;

/// Serve an editor by the language server protocol, on standard input and output; writes nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake lsp
  vaultbake lsp --config mods/my_mod/config.toml")]
pub struct Arguments {
    /// The config [default: the config.toml of the editor's folder, or else what `init` would write]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Some editors pass this, though there is no other way to talk to the server.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(Arguments { config, .. }: Arguments) -> Outcome {
    // Huge pages suit a short run. They would add a fifth to the memory of a server that stays all day.
    #[cfg(target_os = "linux")]
    // SAFETY: this call takes only numbers, and sets a flag of our own process.
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 1_usize, 0_usize, 0_usize, 0_usize);
    }
    start_workers(None)?;
    let was_shut_down =
        crate::lsp::serve(config).map_err(|error| usage_error(format!("cannot serve the editor: {error}")))?;
    Ok(if was_shut_down { SUCCESS } else { INPUT_FAILED })
}

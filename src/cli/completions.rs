//! `vaultbake completions`

use super::print::to_stdout;
use clap::CommandFactory;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake completions bash > ~/.local/share/bash-completion/completions/vaultbake
  vaultbake completions powershell | Out-String | Invoke-Expression")]
pub struct Arguments {
    /// The shell that is to read the script
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> u8 {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Cli::command(), "vaultbake", &mut script);
    to_stdout(&String::from_utf8_lossy(&script));
    super::SUCCESS
}

//! `vaultbake init`

use super::output::unwritable;
use super::print::to_stdout;
use super::{Outcome, SUCCESS, start_workers, usage_error};
use crate::init;
use std::path::PathBuf;
use vaultbake_source::{UserFile, resolve_folder};

/// Write a config for a mod or an install
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake init
  vaultbake init \"C:/Fallout 2\"")]
pub struct Arguments {
    /// The mod's repository or the game's folder; config.toml is written there
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Replace a config.toml that is there
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { folder, force }: &Arguments) -> Outcome {
    let path = folder.join("config.toml");
    let name = path.strip_prefix(".").unwrap_or(&path).display();
    if !folder.is_dir() {
        return Err(usage_error(format!("{} is not a folder", folder.display())));
    } else if path.exists() && !force {
        return Err(usage_error(format!("{name} is there already; --force replaces it")));
    }
    start_workers(None)?;
    let proposal = init::propose(&resolve_folder(folder))?;
    let config = proposal.to_toml();
    let written = UserFile::find(&path).and_then(|file| file.write_durably(config.as_bytes()));
    written.map_err(|error| unwritable(&path, error))?;

    let mut lines = vec![format!("wrote {name}:\n")];
    lines.extend(config.lines().map(|line| format!("    {line}").trim_end().to_owned()).chain([String::new()]));
    lines.extend(proposal.guesses.iter().map(|guess| format!("guess: {guess}")));
    lines.extend(proposal.remarks.iter().map(|remark| format!("note: {remark}")));
    lines.extend(proposal.needs.iter().map(|need| format!("missing: {need}")));
    let when = if proposal.needs.is_empty() { "now" } else { "once that is in place," };
    lines.push(format!("{when} run `vaultbake build` beside the config\n"));
    to_stdout(&lines.join("\n"));
    Ok(SUCCESS)
}

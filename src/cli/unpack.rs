//! `vaultbake unpack`

use super::print::{Printer, count, to_stdout};
use super::{Outcome, status_of, usage_error};
use std::path::PathBuf;
use vaultbake_source::{self as source, Archive, resolve_folder};

/// Unpack a DAT archive of Fallout 1 or 2
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake unpack master.dat -o master")]
pub struct Arguments {
    /// The archive to read
    #[arg(value_name = "FILE")]
    archive: PathBuf,
    /// The folder to write to
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Replace files that are there and differ
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { archive, output, force }: &Arguments, printer: &Printer) -> Outcome {
    if output.is_file() {
        return Err(usage_error(format!("{} is a file; give a folder", output.display())));
    }
    let (written, problems) = source::unpack(&Archive::open(archive)?, &resolve_folder(output), *force);
    printer.diagnostics(&problems, None);
    to_stdout(&format!("unpacked {} into {}\n", count(written, "file"), output.display()));
    Ok(status_of(&problems))
}

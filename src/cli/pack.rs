//! `vaultbake pack`

use super::output::{OutputKind, OutputWriter, needs_force};
use super::print::{Printer, count, to_stdout};
use super::{INPUT_FAILED, Outcome, SUCCESS, usage_error};
use crate::bake::playable::check_packed;
use crate::config::{Config, Overrides};
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_source::{Archive, ArchiveFormat, Tree, resolve_folder};

/// Pack a folder as a DAT archive
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake pack data -o my_mod.dat")]
pub struct Arguments {
    /// The folder that has `art`, `scripts` and so on. Hidden files are left out
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The archive to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Write a DAT1, for Fallout 1, in place of a DAT2
    #[arg(long)]
    dat1: bool,
    /// Write over a file that is not an archive, or over an archive though the folder is empty
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { folder, output, dat1, force }: &Arguments, printer: &Printer) -> Outcome {
    if !folder.is_dir() {
        return Err(usage_error(format!("{} is not a folder", folder.display())));
    }
    let target = resolve_folder(output);
    let tree = Tree::of_folder(folder);
    let (mut files, mut problems) = (Vec::new(), Vec::from_iter(tree.problems()));
    for (key, twins) in tree.keys().filter(|(_, twins)| !twins[0].excluded && tree.disk_path(&twins[0]) != target) {
        if let [first, second, ..] = twins {
            let message =
                format!("{} and {} are one file to the game; rename one", first.spelling(), second.spelling());
            problems.push(Diagnostic::new(Code::DuplicateSource, message).at(Location::file(key)));
        }
        files.push((twins[0].spelling(), key));
    }
    if !problems.is_empty() {
        printer.diagnostics(&problems, Some(&tree));
        return Ok(INPUT_FAILED);
    }
    if !force && target.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        match Archive::open(&target) {
            Ok(old) if files.is_empty() && old.files().next().is_some() => {
                return Err(needs_force(output, format!("it holds files, and {} has none to pack", folder.display())));
            }
            // Some of the game's own data has an archive's extension, as `worldmap.dat` does.
            Err(_) if target.starts_with(resolve_folder(folder)) => {
                return Err(needs_force(output, "it is one of the files to pack"));
            }
            _ => {}
        }
    }
    // The config only says which game this is for, so packing does not depend on its being sound.
    let config = Config::load_unchecked(&Overrides::default()).ok();
    let format = if *dat1 { ArchiveFormat::Dat1 } else { ArchiveFormat::Dat2 };
    let warnings = check_packed(config.as_ref(), &target, format, files.iter().map(|(_, key)| &***key));
    let is_wanted = |warning: &&Diagnostic| config.as_ref().is_none_or(|config| config.policy.shows(warning.code));
    printer.diagnostics(warnings.iter().filter(is_wanted), Some(&tree));
    let files: Vec<_> = files.iter().map(|(path, key)| (path.as_str(), key)).collect();
    let (archive, _) = format.pack(&files, |key| tree.require(key).map(|plain| format.compress(plain)))?;
    OutputWriter::new(*force).write(output, &archive, OutputKind::Archive)?;
    to_stdout(&format!("packed {} into {}\n", count(files.len(), "file"), output.display()));
    Ok(SUCCESS)
}

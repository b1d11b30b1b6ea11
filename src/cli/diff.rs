//! `vaultbake diff`

use super::files::{key_or_path, read, typed_path};
use super::print::{Printer, print_lines, to_stdout};
use super::render::{check_png_name, write_png};
use super::{INPUT_FAILED, Outcome, SUCCESS, usage_error};
use crate::bake::Layers;
use crate::config::Overrides;
use crate::diff::{ComparedKind, Side, compare, picture};
use std::path::PathBuf;
use vaultbake_diagnostics::Diagnostic;

/// What git passes, on every system, for the side on which a file does not exist.
const NO_FILE: &str = "/dev/null";

/// Compare two assets by meaning
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake diff old/cave.map maps/cave.map
  vaultbake diff old/cave.map maps/cave.map --picture cave.png
  git config diff.vaultbake.command \"vaultbake diff --\"")]
#[command(override_usage = "vaultbake diff [OPTIONS] <OLD> <NEW>")]
pub struct Arguments {
    /// The old file and the new one, or the arguments that git gives a diff driver
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// End with status 1 if the files differ
    #[arg(long)]
    exit_code: bool,
    /// Also draw two maps or sprites side by side, with the changes marked, as this PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<String>,
    /// The config, for names and [encodings] [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Clone, Copy)]
struct ComparedFile<'a> {
    /// The name tells what kind of file it is.
    name: &'a str,
    /// Git passes a temporary copy, so the path may differ from the name.
    path: &'a str,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    arguments.picture.as_deref().map(check_png_name).transpose()?;
    let layers = || Layers::open(&Overrides { config: arguments.config.clone(), ..Overrides::default() });
    let lines = match &arguments.files[..] {
        [old, new] if let Some(output) = &arguments.picture => {
            let layers = layers()?;
            let (kind, sides) = sides([old, new].map(|path| ComparedFile { name: path, path }), &layers)?;
            let (png, problems) = picture(kind, &sides, &layers)?;
            write_png(output, &png)?;
            printer.diagnostics(&layers.config.policy.apply(&problems), Some(layers.tree()));
            compare(kind, &sides, &layers)?
        }
        _ if arguments.picture.is_some() => return Err(usage_error("`diff --picture` takes two files")),
        [old, new] => changes([old, new].map(|path| ComparedFile { name: path, path }), &layers()?)?,
        [name, old, _, _, new, _, _, renamed @ ..] if matches!(renamed.len(), 0 | 2) => {
            let files =
                [ComparedFile { name, path: old }, ComparedFile { name: renamed.first().unwrap_or(name), path: new }];
            print_lines(&[format!("diff a/{name} b/{}", files[1].name)]);
            // Git gives up on all other files when its driver fails.
            let compared = layers().and_then(|layers| changes(files, &layers));
            compared.unwrap_or_else(|error| vec![format!("cannot compare: {}", error.message)])
        }
        [name] if std::env::var_os("GIT_DIFF_PATH_COUNTER").is_some() => vec![format!("{name} is unmerged")],
        _ => return Err(usage_error("`diff` takes two files")),
    };
    if lines.is_empty() {
        to_stdout("no differences\n");
    }
    print_lines(&Vec::from_iter(lines.iter().map(|line| line.replace('\t', "    "))));
    Ok(if arguments.exit_code && !lines.is_empty() { INPUT_FAILED } else { SUCCESS })
}

fn changes([old, new]: [ComparedFile; 2], layers: &Layers) -> Result<Vec<String>, Diagnostic> {
    match (old.path, new.path) {
        (NO_FILE, _) => Ok(vec!["new file".into()]),
        (_, NO_FILE) => Ok(vec!["deleted file".into()]),
        _ => sides([old, new], layers).and_then(|(kind, sides)| compare(kind, &sides, layers)),
    }
}

fn sides([old, new]: [ComparedFile; 2], layers: &Layers) -> Result<(ComparedKind, [Side; 2]), Diagnostic> {
    let kind = match [old, new].map(|file| ComparedKind::of(file.name)) {
        [Some(first), Some(second)] if first != second => {
            return Err(usage_error(format!("{} and {} are not the same kind of file", old.name, new.name)));
        }
        // One of the two may be a backup, such as `a.map.orig`.
        [first, second] => first.or(second).ok_or_else(|| {
            usage_error(format!(
                "cannot tell what {} is; `diff` reads MAP, PRO, FRM, FR0-FR5, MSG, scripts and the world's tables",
                old.name
            ))
        })?,
    };
    let side = |ComparedFile { name, path }| {
        let bytes = read(&typed_path(path))?;
        Ok(Side { name: name.to_owned(), key: key_or_path(&typed_path(name), &layers.config), bytes })
    };
    Ok((kind, [side(old)?, side(new)?]))
}

//! `vaultbake encode`

use super::files::{read, typed_path};
use super::output::{OutputKind, OutputWriter};
use super::print::Printer;
use super::{Outcome, status_of, usage_error};
use crate::bake::Layers;
use crate::config::Overrides;
use crate::read::palette::parse as parse_palette;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_dialects::{self as dialect, Form};
use vaultbake_editable::colors::Paint;
use vaultbake_editable::small::SmallFormat;
use vaultbake_editable::{self as editable, art, sound};
use vaultbake_keys::{has_extension, normalize};
use vaultbake_schemas::map::Map;
use vaultbake_source::{join_case_blind, resolve_folder};
use vaultbake_ssl::decompile;

/// Turn JSON, a picture, a WAV or a listing into the game's format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake encode cave.json -o maps/cave.map
  vaultbake encode frames/ -o walk.frm --palette color.pal
  vaultbake encode shot.wav -o sound/sfx/shot.acm")]
pub struct Arguments {
    /// What `inspect --format json` printed, a script's text or listing, a sheet, a PNG, BMP or GIF, a folder of frames, or a WAV
    file: String,
    /// The file to write; its extension says what it is
    #[arg(long, short, value_name = "FILE")]
    output: String,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The game's palette, looked for in the layers and then as a path
    #[arg(long, value_name = "FILE")]
    palette: Option<String>,
    /// Write over a source, or a file of another kind
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    let [input, output] = [&arguments.file, &arguments.output].map(|typed| typed_path(typed));
    if resolve_folder(&input) == resolve_folder(&output) {
        return Err(usage_error(format!("{} is both the source and the output", input.display())));
    }
    let (config, palette) = (arguments.config.clone(), arguments.palette.clone());
    let layers = Layers::open(&Overrides { config, palette, ..Overrides::default() })?;
    let (bytes, warnings) = convert(&input, &arguments.output, &layers)?;
    let diagnostics = layers.config.policy.apply(&warnings);
    printer.diagnostics(&diagnostics, None);
    if !diagnostics.iter().any(Diagnostic::is_error) {
        OutputWriter::new(arguments.force).write(&output, &bytes, kind_of(&arguments.output))?;
    }
    Ok(status_of(&diagnostics))
}

fn kind_of(target: &str) -> OutputKind<'_> {
    let is_baked = matches!(Form::of(target), Some(Form::Ccf | Form::Scr | Form::Cblk));
    let is_small = has_extension(target, "acm") || SmallFormat::of(target).is_some();
    if is_baked || is_small || editable::Format::of(target).is_some() {
        OutputKind::Binary(target)
    } else {
        OutputKind::Source
    }
}

/// The bytes of the file named `target` that `input` stands for, and the warnings about them.
pub fn convert(input: &Path, target: &str, layers: &Layers) -> Result<(Vec<u8>, Vec<Diagnostic>), Diagnostic> {
    let name = input.to_string_lossy();
    let mut disk = OnDisk { layers, output: &typed_path(target), warnings: Vec::new() };
    let bytes = match editable::Format::of(target) {
        None if let Some(format) = SmallFormat::of(target) => format.encode(&name, &read(input)?)?,
        None if has_extension(target, "acm") => {
            let key = layers.config.roots.key_of(disk.output).unwrap_or_else(|| normalize("", target));
            let (bytes, warning) = sound::encode(&name, &read(input)?, &key)?;
            disk.warnings.extend(warning);
            bytes
        }
        None if dialect::is_script(&name) || dialect::is_script(target) => {
            dialect::encode(&name, &read(input)?, target, &layers.config.dialect_place(input))?
        }
        Some(editable::Format::Int) if !has_extension(&name, "json") => decompile::assemble(&name, &read(input)?)?,
        Some(editable::Format::Frm) if input.is_dir() => {
            art::encode(art::ArtSource::Folder(&name, frames_in(&name)?), target, &mut disk)?
        }
        Some(editable::Format::Frm) => art::encode(art::ArtSource::File(&name), target, &mut disk)?,
        Some(format) => {
            let bytes = layers.encode(format, &name, &read(input)?)?;
            if let (editable::Format::Map, Ok((map, _))) = (format, Map::from_bytes(&bytes, &mut |_| None)) {
                disk.warnings = layers.check_map(disk.output, &name, &map);
            }
            bytes
        }
        None => {
            return Err(usage_error(format!(
                "cannot tell what {target} should be; `encode` writes MAP, PRO, FRM, FR0-FR5, PAL, ACM, LIP, SVE, GCD, BIO, EDG and scripts"
            )));
        }
    };
    Ok((bytes, disk.warnings))
}

/// The frames of a folder, and of the folders directly in it.
fn frames_in(folder: &str) -> Result<Vec<String>, Diagnostic> {
    let list = |folder: &str| -> Result<Vec<String>, Diagnostic> {
        let path_of = |entry: std::fs::DirEntry| format!("{folder}/{}", entry.file_name().to_string_lossy());
        let paths = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| entry.map(path_of)).collect());
        paths.map_err(|error| {
            Diagnostic::new(Code::Unreadable, format!("cannot list this folder: {error}")).at(Location::file(folder))
        })
    };
    let mut files = Vec::new();
    for path in list(folder)? {
        files.extend(if Path::new(&path).is_dir() { list(&path)? } else { vec![path] });
    }
    files.retain(|path| art::is_part_of_folder(&path[folder.len() + 1..]));
    files.sort();
    Ok(files)
}

struct OnDisk<'a> {
    layers: &'a Layers,
    output: &'a Path,
    warnings: Vec<Diagnostic>,
}

impl art::Surroundings for OnDisk<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        read(Path::new(name))
    }

    fn beside(&mut self, name: &str, path: &str) -> Option<String> {
        let found = join_case_blind(Path::new(name).parent()?, path);
        found.is_file().then(|| found.to_string_lossy().into_owned())
    }

    fn paint(&mut self) -> Result<Paint, Diagnostic> {
        let own = typed_path(&self.output.with_extension("pal").to_string_lossy());
        let name = own.to_string_lossy();
        Ok(if own.is_file() && !self.layers.is_game_palette(&name) {
            Paint { colors: parse_palette(&name, &read(&own)?)?, opaque: true }
        } else {
            Paint { colors: self.layers.game_colors()?, opaque: false }
        })
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}

//! `vaultbake inspect`

mod editable_form;
mod small;
mod summary;
mod table;

use super::files::{key_or_path, read, typed_path};
use super::print::{PrintFormat, Printer, count, print_json, print_lines, print_source};
use super::{Outcome, SUCCESS, encode, usage_error};
use crate::bake::Layers;
use crate::config::{Config, Overrides};
use crate::convert;
use crate::read::messages::stored_length;
use serde_json::json;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_dialects as dialect;
use vaultbake_editable::small::SmallFormat;
use vaultbake_editable::{self as editable, VERSION};
use vaultbake_keys::has_extension;
use vaultbake_schemas::{TextError, frm::Frm, lst, map::Map, msg, pal::Pal, pro::Pro};
use vaultbake_ssl::decompile;
use vaultbake_world::TableKind;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// A summary
    #[default]
    Human,
    /// Every field of the file
    Json,
}

impl From<Shape> for PrintFormat {
    fn from(shape: Shape) -> PrintFormat {
        if shape == Shape::Json { PrintFormat::Json } else { PrintFormat::Human }
    }
}

/// Describe one of the game's files, such as a map, a sprite or a script, or its editable form
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake inspect maps/cave.map
  vaultbake inspect maps/camp.map.json
  vaultbake inspect maps/cave.map --format json --names > cave.json")]
pub struct Arguments {
    #[arg(required_unless_present = "schemas", default_value = "", hide_default_value = true)]
    file: String,
    #[arg(long, value_enum, default_value_t)]
    pub format: Shape,
    /// In the JSON of a map or a prototype, print names in place of the numbers that have one
    #[arg(long)]
    names: bool,
    /// The config, for names and [encodings] [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The game's palette, for a sprite made of pictures: a file in the layers, else a path
    #[arg(long, value_name = "FILE")]
    palette: Option<String>,
    /// For `tools/generate-types.js`.
    #[arg(long, hide = true)]
    schemas: bool,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    if arguments.schemas {
        print_json(&crate::bake::json_schemas());
        return Ok(SUCCESS);
    }
    let (path, shape) = (typed_path(&arguments.file), arguments.format);
    let overrides =
        Overrides { config: arguments.config.clone(), palette: arguments.palette.clone(), ..Overrides::default() };
    let (name, bytes) = match editable_form::game_file_of(&path)? {
        Some(name) => {
            let layers = Layers::open(&overrides)?;
            let (bytes, warnings) = encode::convert(&path, &name, &layers)?;
            // Standard output is to hold one document in JSON.
            if shape == Shape::Human {
                let shown = layers.config.policy.lenient();
                printer.diagnostics(&shown.apply(&warnings), None);
            }
            (name, bytes)
        }
        None => (path.to_string_lossy().into_owned(), read(&path)?),
    };
    let config = || Config::load_unchecked(&overrides);
    match (editable::Format::of(&name), shape) {
        (Some(format @ (editable::Format::Map | editable::Format::Pro)), Shape::Json) if arguments.names => {
            print_json(&Layers::open(&overrides)?.with_names(format, &editable::decode(format, &name, &bytes)?))
        }
        _ if arguments.names => return Err(usage_error("--names goes with --format json, for a map or a prototype")),
        (Some(format), Shape::Json) => print_json(&editable::decode(format, &name, &bytes)?),
        (Some(format), Shape::Human) => print_lines(&summarize(format, &name, &bytes, config)?),
        (None, Shape::Json) if dialect::is_script(&name) => print_json(&convert::to_json(&name, &bytes, &config()?)?),
        (None, _) if dialect::is_script(&name) => print_source(
            dialect::summary(&name, &bytes, &config()?.dialect_place(Path::new(&*name)))?.as_bytes(),
            encoding_rs::UTF_8,
        ),
        (None, _) if has_extension(&name, "msg") || has_extension(&name, "lst") => {
            print_text(&path, &bytes, shape, &config()?)?
        }
        (None, _) if let Some(format) = SmallFormat::of(&name) => {
            small::print(format, &name, &bytes, shape, &config()?)?
        }
        (None, _) if let Some(kind) = TableKind::of_file(&name) => table::print(kind, &path, &bytes, shape, &config()?),
        (None, _) => {
            let known = "MAP, PRO, FRM, FR0-FR5, PAL, MSG, LST, INT, LIP, SVE, GCD, BIO, EDG, the world's tables, the other script languages, and their editable forms";
            return Err(usage_error(format!("cannot tell what {name} is; `inspect` reads {known}")));
        }
    }
    Ok(SUCCESS)
}

fn summarize(
    format: editable::Format,
    name: &str,
    bytes: &[u8],
    config: impl Fn() -> Result<Config, Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    let lines = match format {
        editable::Format::Map => Map::from_bytes(bytes, &mut |_| None).map(|(map, _)| summary::of_map(&map)),
        editable::Format::Pro => Pro::from_bytes(bytes).map(|pro| summary::of_pro(&pro)),
        editable::Format::Frm => Frm::from_bytes(bytes).map(|frm| summary::of_frm(&frm)),
        editable::Format::Pal => Pal::from_bytes(bytes).map(|pal| summary::of_pal(&pal)),
        editable::Format::Int => return decompile::summary(name, bytes, config()?.script_encoding),
    };
    lines.map_err(|error| Diagnostic::malformed(name, &error))
}

/// Prints a list or a message file.
fn print_text(path: &Path, bytes: &[u8], shape: Shape, config: &Config) -> Result<(), Diagnostic> {
    let name = path.to_string_lossy();
    let (text, encoding, _) = config.encodings.of(&key_or_path(path, config)).decode(bytes);
    let malformed = |error: TextError| {
        Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(&name, &text, error.offset))
    };
    let (lines, json) = if has_extension(&name, "lst") {
        let lines = lst::lines(&text).map_err(malformed)?;
        let mut summary = vec![format!("list of {}", count(lines.len(), "line"))];
        let mut json = json!({ "format": "lst", "version": VERSION, "lines": lines });
        if let Some(kind) = TableKind::of_file(&name) {
            let table = table::read(kind, path, bytes, config);
            summary.extend(table::summary(&table));
            json["sounds"] = json!(table)["sounds"].take();
        }
        (summary, json)
    } else {
        let entries = msg::entries(&text, |field| stored_length(field, encoding)).map_err(malformed)?;
        (summary::of_msg(&entries, encoding.name()), json!({ "format": "msg", "version": VERSION, "entries": entries }))
    };
    match shape {
        Shape::Human => print_lines(&lines),
        Shape::Json => print_json(&format!("{json:#}\n")),
    }
    Ok(())
}

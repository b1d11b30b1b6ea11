//! `vaultbake inspect`

mod summary;

use super::files::{key_or_path, read, typed_path};
use super::print::{Format, count, print_lines, to_stdout};
use super::{Outcome, SUCCESS, usage_error};
use crate::bake::text::stored_length;
use crate::config::{Config, Overrides};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::dialect;
use crate::editable::{self, VERSION};
use crate::source::has_extension;
use crate::ssl::decompile;
use serde_json::json;
use std::path::{Path, PathBuf};
use vaultbake_schemas::{TextError, frm::Frm, lst, map::Map, msg, pal::Pal, pro::Pro};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// A summary
    #[default]
    Human,
    /// Every field of the file
    Json,
}

impl From<Shape> for Format {
    fn from(shape: Shape) -> Format {
        if shape == Shape::Json { Format::Json } else { Format::Human }
    }
}

/// Describe a map, prototype, sprite, palette, list, message file or script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake inspect maps/cave.map
  vaultbake inspect maps/cave.map --format json > cave.json")]
pub struct Arguments {
    #[arg(required_unless_present = "schemas", default_value = "", hide_default_value = true)]
    file: String,
    #[arg(long, value_enum, default_value_t)]
    pub format: Shape,
    /// The config, for its [encodings] [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// For `tools/generate-types.js`.
    #[arg(long, hide = true)]
    schemas: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.schemas {
        to_stdout(&crate::bake::json_schemas());
        return Ok(SUCCESS);
    }
    let path = typed_path(&arguments.file);
    let (name, bytes, shape) = (path.to_string_lossy(), read(&path)?, arguments.format);
    let config = || Config::load_unchecked(&Overrides { config: arguments.config.clone(), ..Overrides::default() });
    match (editable::Format::of(&name), shape) {
        (Some(format), Shape::Json) => to_stdout(&editable::decode(format, &name, &bytes)?),
        (Some(format), Shape::Human) => print_lines(&summarize(format, &name, &bytes, config)?),
        (None, Shape::Json) if dialect::is_script(&name) => to_stdout(&editable::to_json(&name, &bytes, &config()?)?),
        (None, _) if dialect::is_script(&name) => to_stdout(&dialect::summary(&name, &bytes, &config()?)?),
        (None, _) if has_extension(&name, "msg") || has_extension(&name, "lst") => {
            print_text(&path, &bytes, shape, &config()?)?
        }
        (None, _) => {
            let known = "MAP, PRO, FRM, FR0-FR5, PAL, MSG, LST, INT and the other script languages";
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

/// A list or a message file.
fn print_text(path: &Path, bytes: &[u8], shape: Shape, config: &Config) -> Result<(), Diagnostic> {
    let name = path.to_string_lossy();
    let (text, encoding, _) = config.encodings.of(&key_or_path(path, config)).decode(bytes);
    let malformed = |error: TextError| {
        Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(&name, &text, error.offset))
    };
    let (lines, json) = if has_extension(&name, "lst") {
        let lines = lst::lines(&text).map_err(malformed)?;
        (
            vec![format!("list of {}", count(lines.len(), "line"))],
            json!({ "format": "lst", "version": VERSION, "lines": lines }),
        )
    } else {
        let entries = msg::entries(&text, |field| stored_length(field, encoding)).map_err(malformed)?;
        (summary::of_msg(&entries, encoding.name()), json!({ "format": "msg", "version": VERSION, "entries": entries }))
    };
    match shape {
        Shape::Human => print_lines(&lines),
        Shape::Json => to_stdout(&format!("{json:#}\n")),
    }
    Ok(())
}

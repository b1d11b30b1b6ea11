//! `vaultbake inspect`

use super::headers::read;
use super::print::{Format, count, one_line, to_stdout};
use super::{Outcome, SUCCESS, usage_error};
use crate::bake::text::stored_length;
use crate::config::{Config, Overrides};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::dialect;
use crate::editable::{self, VERSION};
use crate::source::{join_case_blind, normalize, resolve_folder};
use crate::ssl::decompile;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vaultbake_schemas::map::Map;
use vaultbake_schemas::pro::{ObjectType, Pro};
use vaultbake_schemas::{TextError, frm::Frm, lst, msg, pal::Pal};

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
    let path = join_case_blind(Path::new(""), &arguments.file);
    let (name, bytes, shape) = (path.to_string_lossy(), read(&path)?, arguments.format);
    let config = || Config::load_unchecked(&Overrides { config: arguments.config.clone(), ..Overrides::default() });
    let text = match (editable::Format::of(&name), shape) {
        (Some(format), Shape::Json) => editable::decode(format, &name, &bytes)?,
        (Some(format), Shape::Human) => printable(&summary(format, &name, &bytes, config)?),
        (None, Shape::Json) if dialect::is_script(&name) => editable::to_json(&name, &bytes, &config()?)?,
        (None, _) if dialect::is_script(&name) => dialect::summary(&name, &bytes, &config()?)?,
        (None, _) if matches!(&*editable::extension(&name), "msg" | "lst") => {
            describe_text(&path, &bytes, shape, &config()?)?
        }
        (None, _) => {
            let known = "MAP, PRO, FRM, FR0-FR5, PAL, MSG, LST, INT and the other script languages";
            return Err(usage_error(format!("cannot tell what {name} is; `inspect` reads {known}")));
        }
    };
    to_stdout(&text);
    Ok(SUCCESS)
}

fn printable(lines: &[String]) -> String {
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

fn summary(
    format: editable::Format,
    name: &str,
    bytes: &[u8],
    config: impl Fn() -> Result<Config, Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    let lines = match format {
        editable::Format::Map => Map::from_bytes(bytes, &mut |_| None).map(|(map, _)| map_summary(&map)),
        editable::Format::Pro => Pro::from_bytes(bytes).map(|pro| pro_summary(&pro)),
        editable::Format::Frm => Frm::from_bytes(bytes).map(|frm| frm_summary(&frm)),
        editable::Format::Pal => Pal::from_bytes(bytes).map(|pal| pal_summary(&pal)),
        editable::Format::Int => return decompile::summary(name, bytes, config()?.script_encoding),
    };
    lines.map_err(|error| Diagnostic::malformed(name, &error))
}

/// A list or a message file.
fn describe_text(path: &Path, bytes: &[u8], shape: Shape, config: &Config) -> Result<String, Diagnostic> {
    let name = path.to_string_lossy();
    let (text, encoding, _) = config.encodings.of(&key_of(path, config)).decode(bytes);
    let malformed = |error: TextError| {
        Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(&name, &text, error.offset))
    };
    let (summary, json) = if editable::extension(&name) == "lst" {
        let lines = lst::lines(&text).map_err(malformed)?;
        (
            vec![format!("list of {}", count(lines.len(), "line"))],
            json!({ "format": "lst", "version": VERSION, "lines": lines }),
        )
    } else {
        let entries = msg::entries(&text, |field| stored_length(field, encoding)).map_err(malformed)?;
        (msg_summary(&entries, encoding.name()), json!({ "format": "msg", "version": VERSION, "entries": entries }))
    };
    Ok(if shape == Shape::Human { printable(&summary) } else { format!("{json:#}\n") })
}

/// The key that a file has in the layers, or else its whole path: what `[encodings]` is held against.
pub fn key_of(path: &Path, config: &Config) -> String {
    let real_path = resolve_folder(path);
    let inside = config.roots.layers.iter().rev().find_map(|layer| real_path.strip_prefix(layer).ok());
    normalize("", &inside.unwrap_or(&real_path).to_string_lossy())
}

fn map_summary(map: &Map) -> Vec<String> {
    let (layout, header) = (&map.layout, &map.layout.header);
    let name = String::from_utf8_lossy(header.name());
    let scripts = layout.scripts.iter().flat_map(|list| list.scripts()).count();
    let mut lines = vec![
        format!("map {name}, version {}", header.version),
        format!(
            "start: hex {}, elevation {}, rotation {}",
            header.start_tile, header.start_elevation, header.start_rotation
        ),
        format!(
            "{}, {}, {}",
            count(scripts, "script"),
            count(layout.global_vars.len(), "map variable"),
            count(layout.local_vars.len(), "local variable")
        ),
    ];
    for (elevation, list) in map.objects.elevations.iter().enumerate() {
        let mut by_type = BTreeMap::new();
        list.objects.iter().for_each(|object| {
            *by_type.entry(ObjectType::of(object.pid).map_or("junk", ObjectType::folder)).or_insert(0) += 1
        });
        let kinds: String = by_type.iter().map(|(kind, number)| format!(", {kind} {number}")).collect();
        let tiles = if map.squares(elevation).is_some() { "tiles" } else { "no tiles" };
        lines.push(format!("elevation {elevation}: {tiles}, {}{kinds}", count(list.objects.len(), "object")));
    }
    lines
}

fn pro_summary(pro: &Pro) -> Vec<String> {
    let fields = serde_json::to_value(&pro.body).expect("a schema is plain data");
    let fields = fields.as_object().into_iter().flatten().map(|(name, value)| format!("{name}: {value}"));
    [format!("prototype {} ({:#010x}), fid {:#010x}, message {}", pro.pid, pro.pid, pro.fid, pro.message_id)]
        .into_iter()
        .chain(fields)
        .collect()
}

fn frm_summary(frm: &Frm) -> Vec<String> {
    let length = usize::from(frm.frames_per_direction);
    let [width, height] =
        frm.frames.iter().fold([0, 0], |[width, height], frame| [frame.width.max(width), frame.height.max(height)]);
    vec![
        format!(
            "sprite: {} of {}, up to {width} x {height}",
            count(frm.frames.len() / length, "direction"),
            count(length, "frame")
        ),
        format!("{} fps, action frame {}", frm.effective_fps(), frm.action_frame),
        format!("shifts: x {:?}, y {:?}", frm.shift_x, frm.shift_y),
    ]
}

fn pal_summary(pal: &Pal) -> Vec<String> {
    let unused = pal.colors.iter().filter(|color| color.iter().any(|&channel| channel > 63)).count();
    vec![format!(
        "palette: {} colours, {unused} unused entries, {} bytes of reverse table",
        256 - unused,
        pal.reverse_table.len()
    )]
}

fn msg_summary(entries: &[msg::Entry], encoding: &str) -> Vec<String> {
    let listed = entries.iter().map(|entry| format!("{}: {}", entry.number, entry.text));
    [format!("{} in {encoding}", count(entries.len(), "message"))].into_iter().chain(listed).collect()
}

//! `vaultbake inspect`

use super::headers::read;
use super::print::{Format, count, one_line, to_stdout};
use super::{Outcome, SUCCESS, usage_error};
use crate::config::{Config, Overrides};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::source::{join_case_blind, normalize, resolve_folder};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use vaultbake_schemas::map::Map;
use vaultbake_schemas::pro::{ObjectType, Pro};
use vaultbake_schemas::{BinaryError, TextError, frm::Frm, lst, msg, pal::Pal};

/// Of the JSON's shape.
const VERSION: u32 = 1;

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

/// Describe a map, prototype, sprite, palette, list or message file
#[derive(clap::Args)]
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
    let malformed = |error: BinaryError| Diagnostic::malformed(&name, &error);
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "map" => show(shape, "map", &Map::from_bytes(&bytes, &mut |_| None).map_err(malformed)?.0, map_summary),
        "pro" => show(shape, "pro", &Pro::from_bytes(&bytes).map_err(malformed)?, pro_summary),
        "frm" | "fr0" | "fr1" | "fr2" | "fr3" | "fr4" | "fr5" => {
            show(shape, "frm", &Frm::from_bytes(&bytes).map_err(malformed)?, frm_summary)
        }
        "pal" => show(shape, "pal", &Pal::from_bytes(&bytes).map_err(malformed)?, pal_summary),
        extension @ ("msg" | "lst") => {
            let config =
                Config::load_unchecked(&Overrides { config: arguments.config.clone(), ..Overrides::default() })?;
            let real_path = resolve_folder(&path);
            let inside = config.roots.layers.iter().rev().find_map(|layer| real_path.strip_prefix(layer).ok());
            let (text, encoding, _) =
                config.encodings.of(&normalize("", &inside.unwrap_or(&real_path).to_string_lossy())).decode(&bytes);
            let malformed = |error: TextError| {
                Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(&name, &text, error.offset))
            };
            if extension == "lst" {
                show(shape, "lst", &lst::lines(&text).map_err(malformed)?, |lines| {
                    vec![format!("list of {}", count(lines.len(), "line"))]
                });
            } else {
                let entries = msg::entries(&text, |field| encoding.encode(field).0.len()).map_err(malformed)?;
                show(shape, "msg", &entries, |entries| msg_summary(entries, encoding.name()));
            }
        }
        _ => {
            return Err(usage_error(format!(
                "cannot tell what {name} is; `inspect` reads MAP, PRO, FRM, FR0-FR5, PAL, MSG and LST"
            )));
        }
    }
    Ok(SUCCESS)
}

fn show<T: Serialize>(shape: Shape, format: &str, content: &T, summary: impl Fn(&T) -> Vec<String>) {
    #[derive(Serialize)]
    struct Document<'a, T> {
        format: &'a str,
        version: u32,
        content: &'a T,
    }
    to_stdout(&match shape {
        Shape::Human => summary(content).iter().map(|line| one_line(line) + "\n").collect(),
        Shape::Json => {
            serde_json::to_string_pretty(&Document { format, version: VERSION, content })
                .expect("a schema is plain data")
                + "\n"
        }
    });
}

fn map_summary(map: &Map) -> Vec<String> {
    let (layout, header) = (&map.layout, &map.layout.header);
    let name = String::from_utf8_lossy(header.name.split(|&byte| byte == 0).next().unwrap_or_default());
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

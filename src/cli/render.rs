//! `vaultbake render`

use super::files::{key_or_path, read, typed_path};
use super::output::{OutputKind, OutputWriter};
use super::print::{ListFormat, Printer};
use super::{Outcome, status_of, usage_error};
use crate::bake::Layers;
use crate::config::Overrides;
use crate::read::authored;
use crate::render::{LayerArt, over_limit};
use std::path::PathBuf;
use vaultbake_diagnostics::{Code, Diagnostic, did_you_mean};
use vaultbake_editable::Format;
use vaultbake_keys::{has_extension, normalize};
use vaultbake_render::{FULL_LIGHT, MapView, Rectangle, Scene, animated_png, hex_center};
use vaultbake_schemas::map::{HEXES, Map};

/// The game shows this much of a map on its original screen.
const GAME_VIEW: [i32; 2] = [640, 380];
const LONGEST_SIDE: i32 = 16_384;

/// Draw a map as a PNG, or a sprite as an animated PNG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake render maps/camp.map -o camp.png
  vaultbake render maps/camp.map --around 20100 --size 800x500 --light 30 -o night.png
  vaultbake render art/critters/keeperab.frm --direction 2 -o walk.png")]
pub struct Arguments {
    /// The key of a map or a sprite, or the path of such a file
    key: String,
    /// The PNG to write
    #[arg(long, short, value_name = "FILE")]
    output: String,
    /// Which elevation of a map to draw [default: that of its start]
    #[arg(long, value_name = "0-2", value_parser = clap::value_parser!(u8).range(0..3))]
    elevation: Option<u8>,
    /// Draw only the area around this hex
    #[arg(long, value_name = "HEX", value_parser = clap::value_parser!(i32).range(0..i64::from(HEXES)))]
    around: Option<i32>,
    /// The size of that area in pixels. Without --around, it lies around the map's start [default: 640x380]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[i32; 2]>,
    /// Draw the roofs too
    #[arg(long)]
    roofs: bool,
    /// The ambient light, from 25 for the game's darkest night to 100 for daylight [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(i32).range(25..=100))]
    light: Option<i32>,
    /// Which direction of a sprite to draw [default: all, side by side]
    #[arg(long, value_name = "0-5", value_parser = clap::value_parser!(u8).range(0..6))]
    #[arg(conflicts_with_all = ["elevation", "around", "size", "roofs", "light"])]
    direction: Option<u8>,
    /// The config [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The game's palette, looked for in the layers and then as a path
    #[arg(long, value_name = "FILE")]
    palette: Option<String>,
    /// How to print errors
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

fn parse_size(typed: &str) -> Result<[i32; 2], String> {
    let length = |text: &str| text.trim().parse().ok().filter(|length| (1..=LONGEST_SIDE).contains(length));
    let size = typed.split_once(['x', 'X']).and_then(|(width, height)| Some([length(width)?, length(height)?]));
    size.ok_or_else(|| format!("a size is a width and a height from 1 to {LONGEST_SIDE}, as in 800x500"))
}

pub fn check_png_name(name: &str) -> Result<(), Diagnostic> {
    match has_extension(name, "png") || has_extension(name, "apng") {
        true => Ok(()),
        false => Err(usage_error(format!("the picture is a PNG, so name it .png and not {name}"))),
    }
}

pub fn write_png(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    OutputWriter::new(false).write(&typed_path(name), bytes, OutputKind::Binary(name))
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    check_png_name(&arguments.output)?;
    let (config, palette) = (arguments.config.clone(), arguments.palette.clone());
    let layers = Layers::open(&Overrides { config, palette, ..Overrides::default() })?;
    let mut art = LayerArt::new(&layers);
    let (typed, path) = (normalize("", &arguments.key), typed_path(&arguments.key));
    let source = if path.exists() && !art.has(&typed) { key_or_path(&path, &layers.config) } else { typed };
    let key = authored::target_of(&source).unwrap_or(&source);
    // A path is drawn as it is, though a higher layer may hide it. Pictures count as a sprite only within a layer.
    let is_file =
        path.is_file() && !art.has(&normalize("", &arguments.key)) && (key == source || key.ends_with(".map"));
    if !is_file && !art.has(key) {
        let advice = did_you_mean(key, layers.tree().keys().map(|(known, _)| &**known));
        return Err(Diagnostic::new(Code::UnknownThing, format!("no layer has {key}, and it is not a file{advice}")));
    }
    let is_for_map = arguments.roofs
        || arguments.elevation.is_some()
        || arguments.around.or(arguments.light).is_some()
        || arguments.size.is_some();
    let png = match Format::of(key) {
        Some(Format::Map) if arguments.direction.is_none() => {
            let bytes = match is_file {
                true if key != source => layers.encode(Format::Map, &arguments.key, &read(&path)?)?,
                true => read(&path)?,
                false => authored::read_record(Format::Map, key, &mut layers.context())?.bytes,
            };
            draw_map(&art.map(&arguments.key, &bytes)?, arguments, &mut art)?
        }
        Some(Format::Frm) if !is_for_map => {
            let sprite =
                if is_file { art.sprite_of_file(&arguments.key, key, &read(&path)?) } else { art.sprite_by_key(key) };
            animated_png(&sprite?, arguments.direction.map(usize::from)).map_err(over_limit)?
        }
        Some(Format::Map | Format::Frm) => {
            return Err(usage_error("--direction is for a sprite, and the other options for a map"));
        }
        _ => return Err(usage_error(format!("cannot draw {key}; `render` draws MAP, FRM and FR0-FR5"))),
    };
    write_png(&arguments.output, &png)?;
    let problems = layers.config.policy.apply(&art.problems);
    printer.diagnostics(&problems, Some(layers.tree()));
    Ok(status_of(&problems))
}

fn draw_map(map: &Map, arguments: &Arguments, art: &mut LayerArt) -> Result<Vec<u8>, Diagnostic> {
    let header = &map.layout.header;
    let has = |elevation: &usize| {
        map.objects
            .elevations
            .get(*elevation)
            .is_some_and(|list| !list.objects.is_empty() || map.squares(*elevation).is_some())
    };
    let usual = || [header.start_elevation as usize, 0, 1, 2].into_iter().find(has).unwrap_or(0);
    let elevation = arguments.elevation.map_or_else(usual, usize::from);
    if !has(&elevation) {
        return Err(Diagnostic::new(Code::InvalidValue, format!("{} has no elevation {elevation}", arguments.key)));
    }
    let ambient = FULL_LIGHT * arguments.light.unwrap_or(100) / 100;
    let scene = Scene::new(map, MapView { elevation, roofs: arguments.roofs, ambient }, art);
    let middle = hex_center(arguments.around.unwrap_or(header.start_tile.clamp(0, HEXES - 1)));
    let whole = scene.extent().filter(|_| arguments.around.is_none() && arguments.size.is_none());
    let area = whole.unwrap_or(Rectangle::around(middle, arguments.size.unwrap_or(GAME_VIEW)));
    Ok(scene.paint(area).map_err(over_limit)?.png())
}

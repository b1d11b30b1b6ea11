//! Reads one sprite out of a sheet such as `build` writes.

use super::picture::Importer;
use super::{Art, into_directions, refusal};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::{JsonDocument, Wrong};
use vaultbake_keys::file_name;
use vaultbake_schemas::frm::Frame;

/// Reads only the fields that an FRM is made from. Anchors and trimming follow from shifts and steps.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct ImportedSheet {
    frames: BTreeMap<String, SheetFrame>,
    meta: ImportedMeta,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct SheetFrame {
    frame: ImportedRectangle,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    step: ImportedStep,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct ImportedRectangle {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
struct ImportedStep {
    x: i16,
    y: i16,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct ImportedMeta {
    image: String,
    indexed_image: Option<String>,
    #[serde(default)]
    related_multi_packs: Vec<String>,
    #[serde(default)]
    sprites: BTreeMap<String, Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Info {
    fps: u16,
    action_frame: u16,
    shifts: Option<Vec<[i16; 2]>>,
    opaque: bool,
}

/// Holds each frame under its direction and index.
type Frames = BTreeMap<(usize, u16), Frame>;

/// A frame's name has the form `<key>#<direction>.<index>`.
fn split_name(name: &str) -> Result<(&str, (usize, u16)), Wrong> {
    let parts = name.rsplit_once('#').and_then(|(key, place)| {
        let (direction, index) = place.split_once('.')?;
        Some((key, (direction.parse().ok().filter(|direction| *direction < 6)?, index.parse().ok()?)))
    });
    parts.ok_or_else(|| Wrong::new(format!("frames.{name}"), "a frame is named `<key>#<direction>.<index>`"))
}

/// The only sprite of a sheet, or else the one that has the output's name.
fn choose(sheet: &ImportedSheet, output: &str) -> Result<String, Wrong> {
    let keys = sheet.frames.keys().map(|name| Ok(split_name(name)?.0)).collect::<Result<BTreeSet<_>, Wrong>>()?;
    let wanted = file_name(output).to_lowercase();
    let chosen = keys.iter().find(|key| keys.len() == 1 || file_name(key).to_lowercase() == wanted);
    chosen.map(|key| key.to_string()).ok_or_else(|| {
        let problem = match keys.first() {
            Some(key) => {
                format!("it has {} sprites; choose one by giving the output its name, such as {key}", keys.len())
            }
            None => "there are none".into(),
        };
        Wrong::new("frames", problem)
    })
}

pub fn read(document: &JsonDocument, output: &str, importer: &mut Importer) -> Result<Art, Diagnostic> {
    let mut sheet: ImportedSheet = document.parse()?;
    let key = choose(&sheet, output).map_err(|wrong| document.refuse(wrong))?;
    let Info { fps, action_frame, shifts, opaque } = sheet.meta.sprites.remove(&key).unwrap_or_default();
    importer.opaque = opaque;
    let mut frames = Frames::new();
    cut_frames(document, &sheet, &key, importer, &mut frames)?;
    for path in BTreeSet::from_iter(&sheet.meta.related_multi_packs) {
        let name = linked(document, "meta.related_multi_packs", path, importer)?;
        let bytes = importer.around.read(&name)?;
        let further = JsonDocument::new(&name, &bytes);
        cut_frames(&further, &further.parse()?, &key, importer, &mut frames)?;
    }
    if let Some((direction, index)) =
        frames.keys().find(|&&(way, index)| index > 0 && !frames.contains_key(&(way, index - 1)))
    {
        return Err(document.refuse(Wrong::new("frames", format!("{key}#{direction}.{} is missing", index - 1))));
    }
    let frames = frames.into_iter().map(|((direction, _), frame)| (direction, frame));
    let directions = into_directions(frames).map_err(|problem| refusal(document.name, problem))?;
    Ok(Art { fps, action_frame, shifts: shifts.unwrap_or(vec![[0; 2]]), directions })
}

fn linked(document: &JsonDocument, field: &str, path: &str, importer: &mut Importer) -> Result<String, Diagnostic> {
    let missing = || document.refuse(Wrong::new(field, format!("there is no {path} beside this sheet")));
    importer.around.beside(document.name, path).ok_or_else(missing)
}

fn cut_frames(
    document: &JsonDocument,
    sheet: &ImportedSheet,
    key: &str,
    importer: &mut Importer,
    frames: &mut Frames,
) -> Result<(), Diagnostic> {
    let page = match &sheet.meta.indexed_image {
        Some(path) => linked(document, "meta.indexed_image", path, importer)?,
        None => linked(document, "meta.image", &sheet.meta.image, importer)?,
    };
    let page = importer.read(&page)?;
    for (name, frame) in &sheet.frames {
        let (owner, place) = split_name(name).map_err(|wrong| document.refuse(wrong))?;
        if owner == key {
            let frame = cut(&page, frame).map_err(|wrong| document.refuse(wrong.within(format!("frames.{name}"))))?;
            importer.spend(document.name, frame.pixels.len())?;
            frames.insert(place, frame);
        }
    }
    Ok(())
}

fn cut(page: &Frame, SheetFrame { frame, rotated, step }: &SheetFrame) -> Result<Frame, Wrong> {
    let [x, y, width, height] = [frame.x, frame.y, frame.w, frame.h].map(usize::from);
    if *rotated {
        return Err(Wrong::new("rotated", "rotated frames are not supported"));
    } else if x + width > page.width as usize || y + height > page.height as usize {
        return Err(Wrong::new("frame", format!("it reaches outside the {} x {} picture", page.width, page.height)));
    }
    let rows: Vec<&[u8]> = (y..y + height).map(|y| &page.pixels[y * page.width as usize + x..][..width]).collect();
    Ok(Frame { width: frame.w, height: frame.h, step_x: step.x, step_y: step.y, pixels: rows.concat() })
}

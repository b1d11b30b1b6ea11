//! A folder of frames. A frame's number is the last one in its name; its direction is the folder
//! that it lies in, or a prefix such as `ne_` or `0_`.

use super::picture::Importer;
use super::{Art, into_directions, is_old_picture, refusal};
use serde::Deserialize;
use std::collections::BTreeMap;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::{JsonDocument, Wrong};
use vaultbake_keys::{has_extension, stem};

const SETTINGS: &str = "sprite.json";
const DIRECTIONS: [&str; 6] = ["ne", "e", "se", "sw", "w", "nw"];

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct FolderSettings {
    fps: u16,
    action_frame: u16,
    shifts: Vec<[i16; 2]>,
    /// The steps are listed by direction, and then by frame.
    steps: Vec<Vec<[i16; 2]>>,
}

impl Default for FolderSettings {
    fn default() -> Self {
        FolderSettings { fps: 10, action_frame: 0, shifts: vec![[0; 2]], steps: Vec::new() }
    }
}

/// Whether the file at `path` in a folder of frames belongs to the sprite.
pub fn is_part(path: &str) -> bool {
    let path = path.to_lowercase();
    path == SETTINGS
        || (path.ends_with(".png") || is_old_picture(&path)) && !path.split('/').any(|part| part.starts_with('.'))
}

fn direction(word: &str) -> Option<usize> {
    DIRECTIONS.iter().position(|name| *name == word).or(word.parse().ok().filter(|number| *number < 6))
}

/// The direction and number of the frame at `path`.
fn place(path: &str) -> Result<(usize, u64), String> {
    let stem = stem(path);
    let (direction, rest) = match stem.split_once('/') {
        Some((folder, rest)) => {
            let unknown =
                || format!("`{folder}` is no direction; name the folder 0 to 5, or {}", DIRECTIONS.join(", "));
            (direction(folder).ok_or_else(unknown)?, rest)
        }
        None => {
            let prefixed = stem.split_once(['_', '-', '.']).and_then(|(word, rest)| Some((direction(word)?, rest)));
            prefixed.unwrap_or((0, stem))
        }
    };
    let digits = rest.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    Ok((direction, digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)))
}

pub fn read(folder: &str, files: &[String], importer: &mut Importer) -> Result<Art, Diagnostic> {
    let (mut settings, mut settings_file) = (FolderSettings::default(), folder);
    let mut names = BTreeMap::new();
    // Beside PNG frames, other pictures are the artist's originals.
    let has_png = files.iter().any(|name| has_extension(name, "png"));
    for name in files.iter().filter(|name| !(has_png && is_old_picture(name))) {
        let path = name[folder.len() + 1..].to_lowercase();
        if path == SETTINGS {
            (settings, settings_file) = (JsonDocument::new(name, &importer.around.read(name)?).parse()?, name);
            continue;
        }
        let place @ (direction, number) = place(&path).map_err(|problem| refusal(name, problem))?;
        if let Some(other) = names.insert(place, name) {
            let advice = "name frames `<number>.png` or `<direction>_<number>.png`";
            return Err(refusal(
                name,
                format!("this and {other} are both frame {number} of direction {direction}; {advice}"),
            ));
        }
    }
    let frames = names.into_iter().map(|((direction, _), name)| Ok((direction, importer.read_frame(name)?)));
    let frames = frames.collect::<Result<Vec<_>, Diagnostic>>()?;
    let mut directions = into_directions(frames).map_err(|problem| refusal(folder, problem))?;
    let FolderSettings { fps, action_frame, shifts, steps } = settings;
    if !steps.is_empty() && !steps.iter().map(Vec::len).eq(directions.iter().map(Vec::len)) {
        let (lists, length) = (directions.len(), directions[0].len());
        let problem = format!("it needs a list for each direction ({lists}), with a step for each frame ({length})");
        return Err(JsonDocument::new(settings_file, &[]).refuse(Wrong::new("steps", problem)));
    }
    for (frame, [x, y]) in directions.iter_mut().flatten().zip(steps.into_iter().flatten()) {
        (frame.step_x, frame.step_y) = (x, y);
    }
    Ok(Art { fps, action_frame, shifts, directions })
}

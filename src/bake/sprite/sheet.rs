//! The TexturePacker JSON-hash sheet of one page.

use super::layout::Page;
use super::model::Sprite;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use vaultbake_keys::file_name;

/// A TexturePacker JSON-hash sheet: one page of one sprite, or of several stills.
#[derive(Serialize, JsonSchema)]
pub struct Sheet<'a> {
    /// Each frame is named `<key>#<direction>.<index>`.
    #[schemars(with = "BTreeMap<String, FrameJson>")]
    frames: Ordered<String, FrameJson>,
    /// Each animation is named `<key>#<direction>`, and lists the names of its frames.
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    animations: Ordered<String, Vec<String>>,
    /// Lists every page, because Phaser reads no linked sheets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    textures: Vec<Texture<'a>>,
    meta: Meta<'a>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "SheetFrame")]
struct FrameJson {
    /// Only the frames in `textures` have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<String>,
    frame: Rectangle,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rectangle,
    source_size: Size,
    /// The centre of the hex, as a fraction of `sourceSize`.
    anchor: Point<f64>,
    /// The movement from the frame before. `spriteSourceSize` already includes it.
    step: Point<i16>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SheetTexture")]
struct Texture<'a> {
    image: &'a str,
    size: Size,
    frames: Vec<FrameJson>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SheetMeta")]
struct Meta<'a> {
    app: &'static str,
    /// The path is relative to the sheet.
    image: &'a str,
    /// When `image` is RGBA, this is the same page with its palette indices.
    #[serde(skip_serializing_if = "Option::is_none")]
    indexed_image: Option<&'a str>,
    format: &'static str,
    size: Size,
    scale: &'static str,
    /// Lists the further sheets for Pixi. Only the first page has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_multi_packs: Vec<&'a str>,
    /// Describes each sprite under its key.
    #[schemars(with = "BTreeMap<String, SpriteJson>")]
    sprites: Ordered<&'a str, SpriteJson<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SpriteInfo")]
struct SpriteJson<'a> {
    fps: u16,
    action_frame: u16,
    /// A sprite has 1 direction or 6.
    directions: usize,
    /// Each direction has this many frames.
    frames: usize,
    /// Each direction has an `[x, y]`. The frames' positions already include them.
    shifts: Vec<[i64; 2]>,
    /// The sprite has a palette of its own, in which index 0 is a colour.
    opaque: bool,
    cycling: bool,
    /// The names of the palette's cycles that it uses.
    cycles: &'a [&'static str],
}

#[derive(Serialize, JsonSchema)]
struct Rectangle {
    x: i64,
    y: i64,
    w: i64,
    h: i64,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
struct Size {
    w: i64,
    h: i64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct Point<T> {
    x: T,
    y: T,
}

/// Serialises as a JSON object that keeps the order given.
struct Ordered<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Ordered<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// The box round all frames of a sprite. With one box and one anchor, no player jitters.
fn bounds(sprite: &Sprite, corners: &[Vec<[i64; 2]>]) -> Rectangle {
    let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
    for (frame, &[x, y]) in sprite.all_frames().zip(corners.iter().flatten()) {
        low = [low[0].min(x), low[1].min(y)];
        high = [high[0].max(x + i64::from(frame.width)), high[1].max(y + i64::from(frame.height))];
    }
    Rectangle { x: low[0], y: low[1], w: (high[0] - low[0]).max(1), h: (high[1] - low[1]).max(1) }
}

fn frame_name(animation: &str, index: usize) -> String {
    [animation, ".", itoa::Buffer::new().format(index)].concat()
}

impl<'a> Sheet<'a> {
    pub fn new(sprites: &'a [Sprite], page: &Page, images: &'a [String], opaque: bool) -> Self {
        let (mut frames, mut animations, mut described) =
            (Vec::with_capacity(page.frames.len()), Vec::new(), Vec::new());
        for of_sprite in page.frames.chunk_by(|a, b| a.sprite == b.sprite) {
            let sprite = &sprites[of_sprite[0].sprite];
            let directions = 0..sprite.direction_count();
            let corners: Vec<Vec<_>> =
                directions.clone().map(|direction| sprite.corners(direction).collect()).collect();
            let names: Vec<String> =
                directions.clone().map(|direction| format!("{}#{direction}", sprite.key)).collect();
            let bounds = bounds(sprite, &corners);
            for placed in of_sprite {
                let (frame, name) = (placed.frame(sprites), &names[placed.direction]);
                let [x, y] = corners[placed.direction][placed.index];
                let (w, h) = (i64::from(frame.width), i64::from(frame.height));
                let json = FrameJson {
                    filename: None,
                    frame: Rectangle { x: placed.x.into(), y: placed.y.into(), w, h },
                    rotated: false,
                    trimmed: (w, h) != (bounds.w, bounds.h),
                    sprite_source_size: Rectangle { x: x - bounds.x, y: y - bounds.y, w, h },
                    source_size: Size { w: bounds.w, h: bounds.h },
                    anchor: Point { x: -bounds.x as f64 / bounds.w as f64, y: -bounds.y as f64 / bounds.h as f64 },
                    step: Point { x: frame.step_x, y: frame.step_y },
                };
                frames.push((frame_name(name, placed.index), json));
                // An animation is listed whole, on the page where it starts.
                if placed.index == 0 {
                    animations.push((
                        name.clone(),
                        (0..corners[placed.direction].len()).map(|index| frame_name(name, index)).collect(),
                    ));
                }
            }
            let json = SpriteJson {
                fps: sprite.header().effective_fps(),
                action_frame: sprite.header().action_frame,
                directions: directions.len(),
                frames: corners[0].len(),
                shifts: directions.map(|direction| sprite.shift(direction)).collect(),
                opaque,
                cycling: !sprite.cycles.is_empty(),
                cycles: &sprite.cycles,
            };
            described.push((&*sprite.key, json));
        }
        let meta = Meta {
            app: "vaultbake",
            image: file_name(&images[0]),
            indexed_image: images.get(1).map(|path| file_name(path)),
            format: "RGBA8888",
            size: Size { w: page.width.into(), h: page.height.into() },
            scale: "1",
            related_multi_packs: Vec::new(),
            sprites: Ordered(described),
        };
        Sheet { frames: Ordered(frames), animations: Ordered(animations), textures: Vec::new(), meta }
    }

    /// Makes this the first sheet of a sprite with several pages.
    pub fn link(&mut self, further_sheets: Vec<&'a str>, all_pages: impl Iterator<Item = Sheet<'a>>) {
        self.meta.related_multi_packs = further_sheets;
        self.textures.extend(all_pages.map(|sheet| Texture {
            image: sheet.meta.image,
            size: sheet.meta.size,
            frames:
                sheet.frames.0.into_iter().map(|(name, frame)| FrameJson { filename: Some(name), ..frame }).collect(),
        }));
    }
}

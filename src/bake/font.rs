//! Bakes an AAF or FON font to a page of glyphs with BMFont metrics.

use super::baker::{Baker, published};
use super::emit_json;
use crate::config::Config;
use encoding_rs::Encoding;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest, ManifestEntry};
use vaultbake_keys::{file_name, stem};
use vaultbake_pixels::Canvas;
use vaultbake_schemas::font::{FULL_COVERAGE, Font, Glyph};

const COLUMNS: u32 = 16;
/// Symbol fonts keep the bytes that are no character from this code point on.
const PRIVATE_USE: u32 = 0xF000;

/// BMFont's metrics, as JSON.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Font")]
pub struct FontJson<'a> {
    info: FontInfo<'a>,
    common: FontCommon,
    /// The path is relative to this file. Glyphs are white, with their coverage as alpha.
    pages: [&'a str; 1],
    chars: Vec<FontChar>,
}

#[derive(Serialize, JsonSchema)]
struct FontInfo<'a> {
    /// The font's key.
    face: &'a str,
    size: i32,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct FontCommon {
    line_height: i32,
    base: i32,
    scale_w: u32,
    scale_h: u32,
    pages: u32,
}

#[derive(Serialize, JsonSchema)]
struct FontChar {
    /// The Unicode character.
    id: u32,
    /// The byte that stands for it in the game's text.
    code: u8,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    xoffset: i32,
    yoffset: i32,
    xadvance: i32,
    page: u32,
    chnl: u32,
}

/// A font has the code page of its language, unless `[encodings]` names it. The language comes from sfall's
/// `fonts/<language>/`, or else from the config.
pub fn encoding(config: &Config, key: &str) -> &'static Encoding {
    let own_language = key.strip_prefix("fonts/").and_then(|rest| Some(rest.split_once('/')?.0));
    config.encodings.of_font(key, own_language.unwrap_or(&config.language))
}

fn character(code: u8, encoding: &'static Encoding) -> u32 {
    let bytes = [code];
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    text.and_then(|text| text.chars().next()).map_or(PRIVATE_USE + u32::from(code), u32::from)
}

pub const BAKER: Baker = Baker {
    extensions: &["aaf", "fon"],
    settings: |config| Digest::of(config.png_style()),
    code_page: |config, key| Some(encoding(config, key)),
    shape: Some(published::<FontJson>),
    ..Baker::new("font", |config, job, context| bake(config, job.name(), context))
};

fn bake(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let read = if key.ends_with(".aaf") { Font::from_aaf } else { Font::from_fon };
    let font = read(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let encoding = encoding(config, key);
    // Cells are one clear pixel apart, so that filtering does not bleed.
    let cell = |side: fn(&Glyph) -> u32| font.glyphs.iter().map(side).max().unwrap_or(0) + 1;
    let [cell_width, cell_height] = [cell(|glyph| glyph.width), cell(|glyph| glyph.height)];
    let mut canvas = Canvas::new(COLUMNS * cell_width, (font.glyphs.len() as u32).div_ceil(COLUMNS) * cell_height);
    let mut chars = Vec::new();
    for (code, glyph) in (0..=u8::MAX).zip(&font.glyphs).filter(|(code, glyph)| glyph.width > 0 || *code == b' ') {
        let [x, y] = [u32::from(code) % COLUMNS * cell_width, u32::from(code) / COLUMNS * cell_height];
        canvas.draw([x, y], glyph.width, &glyph.coverage);
        chars.push(FontChar {
            id: character(code, encoding),
            code,
            x,
            y,
            width: glyph.width,
            height: glyph.height,
            xoffset: 0,
            yoffset: font.height - glyph.height as i32,
            xadvance: glyph.advance,
            page: 0,
            chnl: 15,
        });
    }
    let alpha = |coverage: u8| (u32::from(coverage) * 255 / u32::from(FULL_COVERAGE)) as u8;
    let page = context.emit(
        stem(key),
        "png",
        canvas.rgba_png(config.png_style(), |coverage| [255, 255, 255, alpha(coverage)]),
    );
    let (line_height, base) = (font.line_height, font.height);
    let json = FontJson {
        info: FontInfo { face: key, size: font.height },
        common: FontCommon { line_height, base, scale_w: canvas.width, scale_h: canvas.height, pages: 1 },
        pages: [file_name(&page)],
        chars,
    };
    let (file, xml) = (emit_json(stem(key), &json, context), context.emit(stem(key), "fnt", xml(&json).into_bytes()));
    context.publish(key, ManifestEntry { assets: vec![page, xml], ..ManifestEntry::new(BAKER.name, file) });
    Ok(())
}

/// The form of BMFont that both Pixi and Phaser load.
fn xml(font: &FontJson) -> String {
    let element = |name: &str, fields: serde_json::Value| {
        let attribute = |(name, value): (&String, &serde_json::Value)| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            format!(" {name}=\"{}\"", text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"))
        };
        format!("<{name}{}/>\n", fields.as_object().into_iter().flatten().map(attribute).collect::<String>())
    };
    format!(
        "<?xml version=\"1.0\"?>\n<font>\n{}{}<pages>\n{}</pages>\n<chars count=\"{}\">\n{}</chars>\n</font>\n",
        element("info", serde_json::json!(font.info)),
        element("common", serde_json::json!(font.common)),
        element("page", serde_json::json!({ "id": 0, "file": font.pages[0] })),
        font.chars.len(),
        font.chars.iter().map(|glyph| element("char", serde_json::json!(glyph))).collect::<String>(),
    )
}

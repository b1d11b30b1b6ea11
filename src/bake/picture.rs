//! RIX and MSK to PNG.

use super::canvas::Canvas;
use super::publish_file;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::engine::Context;
use crate::source::stem;
use std::sync::Arc;
use vaultbake_schemas::msk::{self, Msk};
use vaultbake_schemas::pal::screen_color;
use vaultbake_schemas::rix::Rix;

pub fn bake_image(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let rix = Rix::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let canvas = Canvas::of_pixels(rix.width.into(), &rix.pixels);
    let colors: Vec<_> = rix.colors.into_iter().map(screen_color).collect();
    publish_file("image", key, context.emit(stem(key), "png", canvas.png(config, &colors, true)), context);
    Ok(())
}

pub fn bake_mask(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let mask = Msk::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let canvas = Canvas::of_pixels(msk::WIDTH as u32, &mask.pixels());
    let png = canvas.png(config, &[[0; 3], [255; 3]], true);
    publish_file("mask", key, context.emit(stem(key), "png", png), context);
    Ok(())
}

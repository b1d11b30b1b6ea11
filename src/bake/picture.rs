//! Publishes RIX and MSK files as PNG.

use super::baker::Baker;
use super::publish_file;
use crate::config::Config;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Context, Digest};
use vaultbake_keys::stem;
use vaultbake_pixels::Canvas;
use vaultbake_schemas::msk::{self, Msk};
use vaultbake_schemas::pal::screen_color;
use vaultbake_schemas::rix::Rix;

pub const IMAGE_BAKER: Baker = Baker {
    extensions: &["rix"],
    settings: |config| Digest::of(config.png_style()),
    ..Baker::new("image", |config, job, context| bake_image(config, job.name(), context))
};

pub const MASK_BAKER: Baker = Baker {
    extensions: &["msk"],
    settings: |config| Digest::of(config.png_style()),
    ..Baker::new("mask", |config, job, context| bake_mask(config, job.name(), context))
};

fn bake_image(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let rix = Rix::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let canvas = Canvas::of_pixels(rix.width.into(), &rix.pixels);
    let colors: Vec<_> = rix.colors.into_iter().map(screen_color).collect();
    publish_file(
        IMAGE_BAKER.name,
        key,
        context.emit(stem(key), "png", canvas.png(config.png_style(), &colors, true)),
        context,
    );
    Ok(())
}

fn bake_mask(config: &Config, key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let mask = Msk::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let canvas = Canvas::of_pixels(msk::WIDTH as u32, &mask.pixels());
    let png = canvas.png(config.png_style(), &[[0; 3], [255; 3]], true);
    publish_file(MASK_BAKER.name, key, context.emit(stem(key), "png", png), context);
    Ok(())
}

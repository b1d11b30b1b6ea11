//! Finds the colours that art is shown in.

use super::aspect;
use crate::config::Config;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_editable::colors::{CYCLES, Colors, Paint};
use vaultbake_engine::{Context, Digest};
use vaultbake_keys::{file_name, normalize, stem};
use vaultbake_schemas::pal::Pal;

pub fn parse(name: &str, bytes: &[u8]) -> Result<Colors, Diagnostic> {
    let pal = Pal::from_bytes(bytes).map_err(|error| Diagnostic::malformed(name, &error))?;
    let mut colors = [[0; 3]; 256];
    colors.iter_mut().zip(pal.screen_colors()).for_each(|(slot, color)| *slot = color);
    Ok(colors)
}

pub fn consult(name: &str, context: &mut Context) -> Result<Option<Colors>, Diagnostic> {
    let Some(parsed) = context.consult(name, aspect::PALETTE, |bytes| parse(name, &bytes))? else { return Ok(None) };
    let colors = (*parsed).clone()?;
    context.use_parts(name, aspect::PALETTE, Vec::new(), Digest::of(colors));
    Ok(Some(colors))
}

/// A sprite that is named like the game's palette does not have that as its own.
pub fn is_the_games(config: &Config, name: &str) -> bool {
    file_name(&normalize("", name)) == file_name(&config.palette.to_lowercase())
}

/// The configured palette, with the cycling entries as they are at step 0.
pub fn game_colors(config: &Config, context: &mut Context) -> Result<Colors, Diagnostic> {
    for name in context.palette_names(&config.palette) {
        if let Some(mut colors) = consult(&name, context)? {
            for cycle in &CYCLES {
                colors[cycle.first.into()..][..cycle.count.into()].copy_from_slice(cycle.first_colors());
            }
            return Ok(colors);
        }
    }
    let message = format!("art needs a palette, and `{}` is in no layer and is not a file", config.palette);
    Err(Diagnostic::new(Code::MissingPalette, message)
        .note("give the game's color.pal (it is in master.dat) with --palette, or as `palette` in the config", None))
}

/// A sprite uses the palette that has its stem if there is one, or else the game's.
pub fn paint(config: &Config, key: &str, context: &mut Context) -> Result<Paint, Diagnostic> {
    let own = format!("{}.pal", stem(key));
    Ok(match consult(&own, context)? {
        Some(colors) if !is_the_games(config, &own) => Paint { colors, opaque: true },
        _ => Paint { colors: game_colors(config, context)?, opaque: false },
    })
}

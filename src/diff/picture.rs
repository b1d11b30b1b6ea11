//! Shows two versions of a map or a sprite side by side.

use super::{ComparedKind, Side, map};
use crate::bake::Layers;
use crate::render::{LayerArt, over_limit};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_editable::Format;
use vaultbake_render::{compare_maps, compare_sprites};

/// Returns a PNG, and the reasons why some art in it has a placeholder.
pub fn picture(
    kind: ComparedKind,
    [old, new]: &[Side; 2],
    layers: &Layers,
) -> Result<(Vec<u8>, Vec<Diagnostic>), Diagnostic> {
    let mut art = LayerArt::new(layers);
    let picture = match kind {
        ComparedKind::Map => {
            let mut read = |side: &Side| {
                let bytes = side.game_bytes(Format::Map, layers)?;
                Ok::<_, Diagnostic>((art.map(&side.name, &bytes)?, layers.describe_map(&side.name, &bytes)?))
            };
            let (old, new) = (read(old)?, read(new)?);
            compare_maps([&old.0, &new.0], &map::marks([&old.1, &new.1]), &mut art)
        }
        ComparedKind::Sprite => {
            // The old version is usually a copy from outside the layers, and belongs where the new one lies.
            let mut read = |side: &Side| art.sprite_of_file(&side.name, &new.key, &side.bytes);
            compare_sprites([&read(old)?, &read(new)?])
        }
        _ => return Err(Diagnostic::new(Code::Config, "--picture is for maps and sprites")),
    };
    Ok((picture.map_err(over_limit)?.png(), art.problems))
}

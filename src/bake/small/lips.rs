//! Publishes a LIP file as JSON.

use super::{oddity, parsed, record_companions};
use crate::bake::baker::{Baker, published};
use crate::bake::publish_json;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use vaultbake_diagnostics::{Diagnostic, Location};
use vaultbake_editable::small::before_nul;
use vaultbake_engine::Context;
use vaultbake_keys::{extension, file_name, file_stem, normalize, parent};
use vaultbake_schemas::lip::{FRAME_OF_PHONEME, Lip};

/// A LIP file: how a talking head's mouth moves during one line of speech.
#[derive(Serialize, JsonSchema)]
pub struct Lips {
    /// The key of the speech.
    sound: String,
    head: HeadArt,
    /// Each cue holds until the next one.
    cues: Vec<LipCue>,
}

/// The keys of the sprites that have the head's mouth, for each of its moods.
#[derive(Serialize, JsonSchema)]
struct HeadArt {
    good: String,
    neutral: String,
    bad: String,
}

#[derive(Serialize, JsonSchema)]
struct LipCue {
    /// This many samples of the speech come before the cue, counting those of all channels.
    sample: i32,
    phoneme: u8,
    /// The frame of the head's sprite that shows the phoneme.
    frame: u8,
}

pub const BAKER: Baker = Baker {
    claims: |key| extension(key) == "lip",
    shape: Some(published::<Lips>),
    ..Baker::new("lips", |_, job, context| bake(job.name(), context))
};

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let Some(lip) = parsed(key, Lip::from_bytes, context)? else { return Ok(()) };
    let name = encoding_rs::WINDOWS_1252.decode_without_bom_handling(before_nul(&lip.name)).0.to_lowercase();
    oddities(key, &lip, &name).for_each(|message| context.report(oddity(Location::file(key), message)));
    let cues = lip.markers.iter().zip(&lip.phonemes).map(|(marker, &phoneme)| LipCue {
        sample: marker.position / 2,
        phoneme,
        frame: FRAME_OF_PHONEME.get(usize::from(phoneme)).copied().unwrap_or(0),
    });
    // The folder of a head's speech has the name that its art starts with.
    let [good, neutral, bad] = ["gp", "np", "bp"].map(|mood| format!("art/heads/{}{mood}.frm", file_name(parent(key))));
    let sound = normalize(parent(key), &format!("{name}.acm"));
    let imports = vec![neutral.clone(), sound.clone()];
    record_companions(key, &imports, context);
    let lips = Lips { sound, head: HeadArt { good, neutral, bad }, cues: cues.collect() };
    publish_json(BAKER.name, key, &lips, imports, context);
    Ok(())
}

fn oddities(key: &str, lip: &Lip, name: &str) -> impl Iterator<Item = String> {
    let unknown = lip.phonemes.iter().position(|&phoneme| usize::from(phoneme) >= FRAME_OF_PHONEME.len());
    let backwards = lip.markers.windows(2).position(|pair| pair[1].position < pair[0].position);
    let own_name = String::from_iter(file_stem(key).chars().take(lip.name.len()));
    [
        lip.markers.is_empty().then(|| "this has no markers, and the game divides by their number".into()),
        unknown.map(|at| format!("phoneme {at} is {}, and the game knows only 0 to 41", lip.phonemes[at])),
        backwards.map(|at| format!("marker {} lies before marker {at}, so the mouth skips it", at + 1)),
        (name != own_name).then(|| format!("the name within this is `{name}`, so the game plays {name}.acm with it")),
    ]
    .into_iter()
    .flatten()
}

//! Publishes a ready-made character and its biography as JSON.

use super::{parsed, publish_broken, record_companions};
use crate::bake::baker::{Baker, published};
use crate::bake::publish_json;
use crate::config::Config;
use encoding_rs::Encoding;
use schemars::JsonSchema;
use serde::Serialize;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_editable::small::before_nul;
use vaultbake_engine::{Context, Job};
use vaultbake_keys::{extension, stem};
use vaultbake_schemas::gcd::Gcd;
use vaultbake_schemas::pro::{Skills, Stats};
use vaultbake_schemas::sve;

/// A GCD file: a character that the player can choose.
#[derive(Serialize, JsonSchema)]
pub struct Character {
    name: String,
    /// The key that its biography has, if it has one.
    biography: String,
    base_stats: Stats,
    bonus_stats: Stats,
    /// These are the points spent on each skill, above what the stats give.
    skills: Skills,
    /// A skill's number is its position in `skills`.
    tagged_skills: Vec<i32>,
    traits: Vec<i32>,
    /// The points that are left to spend on stats.
    character_points: i32,
}

/// A BIO file: the story of a ready-made character.
#[derive(Serialize, JsonSchema)]
pub struct Biography<'a> {
    /// The game does not wrap these.
    lines: Vec<&'a str>,
}

pub const BAKER: Baker = Baker {
    claims: |key| extension(key) == "gcd",
    code_page: |config, key| Some(code_page(config, key)),
    shape: Some(published::<Character>),
    ..Baker::new("character", bake)
};

pub const BIOGRAPHY_BAKER: Baker = Baker {
    claims: |key| extension(key) == "bio",
    shape: Some(published::<Biography>),
    name: "biography",
    bake: bake_biography,
    ..BAKER
};

fn code_page(config: &Config, key: &str) -> &'static Encoding {
    config.encodings.of_character(key, &config.language)
}

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let key = job.name();
    let Some(gcd) = parsed(key, Gcd::from_bytes, context)? else { return Ok(()) };
    let chosen = |slots: &[i32]| slots.iter().copied().filter(|number| *number >= 0).collect();
    let character = Character {
        name: code_page(config, key).decode_without_bom_handling(before_nul(&gcd.name)).0.into_owned(),
        biography: format!("{}.bio", stem(key)),
        tagged_skills: chosen(&gcd.tagged_skills),
        traits: chosen(&gcd.traits),
        base_stats: gcd.base_stats,
        bonus_stats: gcd.bonus_stats,
        skills: gcd.skills,
        character_points: gcd.character_points,
    };
    record_companions(key, std::slice::from_ref(&character.biography), context);
    publish_json(BAKER.name, key, &character, Vec::new(), context);
    Ok(())
}

fn bake_biography(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let (key, bytes) = (job.name(), context.read(job.name())?);
    let text = code_page(config, key).decode(&bytes).0;
    match sve::plain_lines(&text) {
        Ok(lines) => publish_json(job.kind, key, &Biography { lines }, Vec::new(), context),
        Err(error) => {
            let error = Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(key, &text, error.offset));
            publish_broken(key, bytes.clone(), error, context);
        }
    }
    Ok(())
}

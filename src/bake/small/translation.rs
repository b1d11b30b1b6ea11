//! Reports the problems of a `.po`, and publishes how far it has come. The files that it holds are assets of their own.

use super::first_at;
use crate::bake::baker::{Baker, published};
use crate::bake::publish_json;
use crate::config::{Config, Translations};
use crate::read::translated::{self, SharedTranslation};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Digest, Job};
use vaultbake_schemas::TextError;
use vaultbake_translations::{Progress, language_of};

/// A `.po` file: how much of each text file is translated.
#[derive(Serialize, JsonSchema)]
pub struct TranslationProgress<'a> {
    /// The folder of `text/` that it is the source of.
    language: &'a str,
    /// The files go by their paths below that folder.
    files: BTreeMap<&'a str, FileProgress>,
}

/// The counts are of messages. The game shows a fuzzy one in English.
#[derive(Serialize, JsonSchema)]
struct FileProgress {
    translated: usize,
    fuzzy: usize,
    untranslated: usize,
}

pub const BAKER: Baker = Baker {
    claims: |key| language_of(key).is_some(),
    settings: |config| Digest::of((config.translations, &config.encodings)),
    shape: Some(published::<TranslationProgress>),
    ..Baker::new("translation", bake)
};

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let shared = read(config, job.name(), context)?;
    let files = shared.translation.progress().map(|(name, Progress { translated, fuzzy, untranslated })| {
        (name, FileProgress { translated, fuzzy, untranslated })
    });
    let progress =
        TranslationProgress { language: language_of(job.name()).unwrap_or_default(), files: files.collect() };
    publish_json(BAKER.name, job.name(), &progress, Vec::new(), context);
    Ok(())
}

/// Reads a `.po`, and reports its problems.
pub fn read(config: &Config, key: &str, context: &mut Context) -> Result<Arc<SharedTranslation>, Diagnostic> {
    let shared = translated::require(key, context)?;
    let (translation, language) = (&shared.translation, language_of(key).unwrap_or_default());
    let lacking = translation
        .lacking_characters(|name| config.encodings.for_the_game(&format!("text/{language}/{name}"), language));
    let mistake = if config.translations == Translations::Po { Code::Malformed } else { Code::BrokenFile };
    for (code, problems) in [
        (mistake, translation.problems()),
        (Code::OddFile, &translation.unused_female_forms),
        (Code::LackingCharacter, &lacking),
    ] {
        let problems = problems.iter().map(|TextError { offset, problem }| (*offset, problem.clone())).collect();
        let describe =
            |offset, message| Diagnostic::new(code, message).at(Location::in_text(key, translation.source(), offset));
        first_at(problems, describe).into_iter().for_each(|diagnostic| context.report(diagnostic));
    }
    Ok(shared)
}

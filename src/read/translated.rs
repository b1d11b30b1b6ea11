//! `text/po/<language>.po` in a layer, which stands in for the files of `text/<language>/`.
//!
//! The higher layer wins. Within one, the ready-made file does, unless the config has `translations = "po"`.

use super::aspect;
use super::messages::Messages;
use crate::config::{Config, Translations};
use encoding_rs::Encoding;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};
use vaultbake_diagnostics::{Code, Diagnostic, Location, Position};
use vaultbake_engine::{Aspect, Catalogue, Context, Digest, Job, SourcesByKey};
use vaultbake_source::{File, Tree};
use vaultbake_translations::settings::{self, Extraction};
use vaultbake_translations::{self as translations, Translation, code_page, language_of};

/// Each has every key that is made from a `.po`, with that `.po`.
pub const IF_ABSENT: Catalogue = Catalogue {
    aspect: aspect::TRANSLATED_IF_ABSENT,
    list: |tree, context| list(Translations::ReadyMade, tree, context),
};
pub const FIRST: Catalogue =
    Catalogue { aspect: aspect::TRANSLATED_FIRST, list: |tree, context| list(Translations::Po, tree, context) };

pub fn catalogue(config: &Config) -> Catalogue {
    if config.translations == Translations::Po { FIRST } else { IF_ABSENT }
}

/// A `.po`, parsed once for all the files that it holds.
pub struct SharedTranslation {
    pub translation: Translation,
    /// The files go by their names below the language's folder.
    files: FxHashMap<String, SharedText>,
}

struct SharedText {
    /// A job's record holds the file as this number.
    part: u32,
    digest: OnceLock<Digest>,
    messages: OnceLock<Arc<Messages>>,
}

fn part_of(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

/// Turns `text/french/game/misc.msg` into `game/misc.msg`.
pub fn below_language(key: &str) -> &str {
    key.splitn(3, '/').nth(2).unwrap_or_default()
}

impl SharedTranslation {
    fn parse(bytes: Vec<u8>, extraction: Extraction) -> Self {
        let translation = Translation::read(bytes, extraction);
        let text = |name: &str| SharedText { part: part_of(name), digest: OnceLock::new(), messages: OnceLock::new() };
        let files = translation.file_names().map(|name| (name.into(), text(name))).collect();
        SharedTranslation { translation, files }
    }

    fn text_of(&self, name: &str) -> String {
        self.translation.text_of(name).unwrap_or_default()
    }

    pub fn bytes_of(&self, key: &str, code_page: &'static Encoding) -> Vec<u8> {
        code_page::encode(&self.text_of(below_language(key)), code_page)
    }

    pub fn digest_of(&self, name: &str) -> Option<Digest> {
        Some(*self.files.get(name)?.digest.get_or_init(|| Digest::of_bytes(self.text_of(name).as_bytes())))
    }

    /// Digests the files that have these parts.
    pub fn digest(&self, parts: &[u32]) -> Digest {
        let mut names =
            Vec::from_iter(self.files.iter().filter(|(_, file)| parts.contains(&file.part)).map(|(name, _)| name));
        names.sort_unstable();
        Digest::of(Vec::from_iter(names.into_iter().map(|name| (name, self.digest_of(name)))))
    }
}

/// The `.po` files of the layers, each with its language.
pub fn sources(tree: &Tree) -> impl Iterator<Item = (&Arc<str>, &File, &str)> {
    let kept = tree.keys_from(translations::FOLDER).filter(|(_, files)| !files[0].excluded);
    kept.filter_map(|(key, files)| Some((key, &files[0], language_of(key)?)))
}

/// msg2po's own settings are read from beside the config.
fn settings_name() -> String {
    format!("/project/{}", settings::FILE_NAME)
}

pub fn settings_text(tree: &Tree) -> String {
    encoding_rs::UTF_8.decode(&tree.require(&settings_name()).unwrap_or_default()).0.into_owned()
}

/// Reads a `.po` outside a build.
pub fn read(tree: &Tree, source: &str) -> Result<Translation, Diagnostic> {
    Ok(Translation::read(tree.require(source)?, Extraction::read(&settings_text(tree))))
}

fn extraction(context: &mut Context) -> (Extraction, Aspect) {
    let parse = |bytes: Vec<u8>| Extraction::read(&encoding_rs::UTF_8.decode(&bytes).0);
    let found = context.consult(&settings_name(), aspect::EXTRACTION, parse).ok().flatten();
    let extraction = found.map(|found| *found).unwrap_or_default();
    (extraction, aspect::TRANSLATIONS[usize::from(extraction.extract_fuzzy) + 2 * usize::from(extraction.no_female)])
}

pub fn consult(source: &str, context: &mut Context) -> Result<Option<Arc<SharedTranslation>>, Diagnostic> {
    let (extraction, aspect) = extraction(context);
    context.consult(source, aspect, |bytes| SharedTranslation::parse(bytes, extraction))
}

pub fn require(source: &str, context: &mut Context) -> Result<Arc<SharedTranslation>, Diagnostic> {
    consult(source, context)?
        .ok_or_else(|| Diagnostic::new(Code::Unreadable, "this file is gone").at(Location::file(source)))
}

/// Planning calls this first, since a large mod has a dozen files of several megabytes.
pub fn parse_ahead(tree: &Tree, context: &mut Context) {
    let names = Vec::from_iter(sources(tree).map(|(key, ..)| &**key));
    if !names.is_empty() {
        let (extraction, aspect) = extraction(context);
        context.parse_ahead(&names, aspect, |bytes| SharedTranslation::parse(bytes, extraction));
    }
}

fn list(preferred: Translations, tree: &Tree, context: &mut Context) -> SourcesByKey {
    let mut by_layer = Vec::from_iter(sources(tree));
    by_layer.sort_by_key(|(_, file, _)| file.layer);
    let mut made = SourcesByKey::new();
    for (source, file, language) in by_layer {
        // The job of the `.po` itself tells why it cannot be read.
        let Ok(Some(shared)) = consult(source, context) else { continue };
        let wins = |key: &String| match tree.winner(key) {
            _ if tree.roots.exclude.is_match(key) => false,
            Some(ready_made) if preferred == Translations::Po => ready_made.layer <= file.layer,
            Some(ready_made) => ready_made.layer < file.layer,
            None => true,
        };
        let keys = shared.translation.file_names().map(|name| format!("text/{language}/{name}"));
        made.extend(keys.filter(wins).map(|key| (key.into(), vec![source.clone()])));
    }
    made
}

fn source_of(config: &Config, key: &str, context: &mut Context) -> Option<Arc<str>> {
    context.sources_of(catalogue(config), key).into_iter().next()
}

/// Makes a job depend on only these of the files that their translations hold.
pub fn narrow<'a>(config: &Config, keys: impl Iterator<Item = &'a str>, context: &mut Context) {
    let mut used: BTreeMap<Arc<str>, Vec<u32>> = BTreeMap::new();
    for key in keys {
        source_of(config, key, context)
            .into_iter()
            .for_each(|source| used.entry(source).or_default().push(part_of(below_language(key))));
    }
    for (source, parts) in used {
        if let Ok(Some(shared)) = consult(&source, context) {
            let (digest, (_, aspect)) = (shared.digest(&parts), extraction(context));
            context.use_parts(&source, aspect, parts, digest);
        }
    }
}

/// The messages of a file, if it is made from a translation.
pub fn messages(config: &Config, key: &str, context: &mut Context) -> Option<Arc<Messages>> {
    let shared = consult(&source_of(config, key, context)?, context).ok()??;
    let code_page = config.encodings.for_the_game(key, &config.language);
    let parse =
        || Messages::parse(key, &shared.bytes_of(key, code_page), code_page, &mut Vec::new()).unwrap_or_default();
    Some(shared.files.get(below_language(key))?.messages.get_or_init(|| Arc::new(parse())).clone())
}

/// A text file as the game gets it.
pub struct TextFile {
    pub bytes: Vec<u8>,
    pub code_page: &'static Encoding,
    source: Option<Arc<str>>,
}

impl TextFile {
    /// Reads the file that a job is named after, from the `.po` if that is the job's source.
    pub fn read(config: &Config, job: &Job, context: &mut Context) -> Result<TextFile, Diagnostic> {
        let (key, source) = (job.name(), &job.sources[0]);
        if source == key {
            return Ok(TextFile { bytes: context.read(key)?, code_page: config.encodings.of(key), source: None });
        }
        let shared = require(source, context)?;
        narrow(config, [&**key].into_iter(), context);
        let code_page = config.encodings.for_the_game(key, &config.language);
        Ok(TextFile { bytes: shared.bytes_of(key, code_page), code_page, source: Some(source.clone()) })
    }

    pub fn report(&self, warnings: Vec<Diagnostic>, context: &mut Context) {
        // What we have encoded ourselves is in its code page, whatever it looks like.
        for warning in warnings.into_iter().filter(|warning| self.source.is_none() || warning.code != Code::Encoding) {
            let warning = self.relocate(warning, context);
            context.report(warning);
        }
    }

    /// Moves a finding about the file to where a translator can mend it. The job then follows every edit of the `.po`.
    pub fn relocate(&self, mut finding: Diagnostic, context: &mut Context) -> Diagnostic {
        let Some(source) = &self.source else { return finding };
        let Ok(Some(shared)) = consult(source, context) else { return finding };
        let notes = finding.notes.iter_mut().filter_map(|note| note.location.as_mut());
        for location in finding.location.iter_mut().chain(notes) {
            let line = if let Position::Text { line, .. } = location.position { line } else { 1 };
            *location = place_of_line(source, &shared.translation, &location.file, line);
        }
        finding
    }
}

/// The place in a `.po` that a line of one of its files comes from.
pub fn place_of_line(source: &str, translation: &Translation, key: &str, line: u32) -> Location {
    let offset = translation.offset_of_line(below_language(key), line);
    offset.map_or(Location::file(source), |offset| Location::in_text(source, translation.source(), offset))
}

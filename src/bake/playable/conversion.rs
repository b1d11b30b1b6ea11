//! Puts text that a mod keeps in Unicode into the code page that the game needs.

use super::contents::{ModFile, Origin};
use crate::config::Config;
use encoding_rs::{Encoding, UTF_8};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::extension;
use vaultbake_translations::code_page;

#[derive(Clone, Copy)]
pub struct Conversion {
    from: &'static Encoding,
    to: &'static Encoding,
}

/// An encoding's own hash is that of its address, which another run does not share.
impl Hash for Conversion {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.from.name(), self.to.name(), crate::bake::BUILD).hash(state);
    }
}

impl Conversion {
    /// Only a text file that `[encodings]` says is in Unicode has one.
    pub fn of(config: &Config, key: &str) -> Option<Conversion> {
        let is_text = matches!(extension(key), "msg" | "sve" | "txt" | "bio" | "lst" | "gam");
        let from = is_text.then(|| config.encodings.of(key)).filter(|kept| kept.output_encoding() == UTF_8)?;
        Some(Conversion { from, to: config.encodings.for_the_game(key, &config.language) })
    }

    /// A file that is not Unicode after all is taken to be in the game's code page already.
    fn text(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        let (text, _, is_damaged) = self.from.decode(bytes);
        (!is_damaged).then_some(text)
    }

    pub fn apply(self, bytes: Vec<u8>) -> Vec<u8> {
        self.text(&bytes).map(|text| code_page::encode(&text, self.to)).unwrap_or(bytes)
    }

    fn warning(self, name: &str, bytes: &[u8]) -> Option<Diagnostic> {
        let text = self.text(bytes)?;
        let lacking = code_page::lacking(&text, self.to);
        let first = *lacking.first()?;
        let message =
            code_page::describe_lack(first, self.to.name(), lacking.iter().filter(|it| **it == first).count());
        let place = text.find(first).map_or(Location::file(name), |offset| Location::in_text(name, &text, offset));
        Some(Diagnostic::new(Code::LackingCharacter, message).at(place))
    }
}

/// Remembers the warning of each version of a file, so that a save under `watch` does not have them all read again.
#[derive(Default)]
pub struct ConversionWarnings(Mutex<FxHashMap<u64, Option<Diagnostic>>>);

impl ConversionWarnings {
    pub fn of(&self, files: &[ModFile]) -> Vec<Diagnostic> {
        let known = std::mem::take(&mut *self.0.lock().expect("nothing panics under this lock"));
        let look = |file: &ModFile| {
            let (Origin::Converted(tree, original, conversion), Some(version)) = (&file.recipe, file.version) else {
                return None;
            };
            let read = || conversion.warning(original.key, &original.copy(tree).ok()?.bytes);
            Some((version, known.get(&version).cloned().unwrap_or_else(read)))
        };
        let found: Vec<_> = files.par_iter().filter_map(look).collect();
        let warnings = found.iter().filter_map(|(_, warning)| warning.clone()).collect();
        *self.0.lock().expect("nothing panics under this lock") = found.into_iter().collect();
        warnings
    }
}

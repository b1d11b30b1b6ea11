//! A `.po` against the text files that were once made from it, where a layer has both.

use super::some_of;
use crate::config::Translations;
use crate::index::ModIndex;
use crate::read::translated;
use rayon::prelude::*;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_source::File;
use vaultbake_translations::{code_page, differing_messages};

pub fn check(index: &ModIndex) -> Vec<Diagnostic> {
    Vec::from_iter(translated::sources(index.tree)).into_par_iter().flat_map_iter(|po| of_one(index, po)).collect()
}

fn of_one(index: &ModIndex, (source, po, language): (&Arc<str>, &File, &str)) -> Vec<Diagnostic> {
    let (ModIndex { tree, config, .. }, folder) = (index, format!("text/{language}/"));
    let beside =
        tree.keys_from(&folder).filter_map(|(key, files)| Some((key, files.iter().find(|it| it.layer == po.layer)?)));
    let ready_made = Vec::from_iter(beside.filter(|(_, file)| !file.excluded));
    let Some(translation) = (!ready_made.is_empty()).then(|| translated::read(tree, source).ok()).flatten() else {
        return Vec::new();
    };
    let compare = |(key, file): (&Arc<str>, &File)| {
        let name = translated::below_language(key);
        // A female file that is left over hides the male one, which the `.po` now has for both.
        let wanted = translation
            .text_of(name)
            .or_else(|| translation.text_of(&name.replacen("dialog_female/", "dialog/", 1)))?;
        let (kept_in, game) = (config.encodings.of(key), config.encodings.for_the_game(key, language));
        let (wanted, found) = (code_page::encode(&wanted, game), tree.stored(file).read().ok()?);
        let found = if kept_in == game { found } else { code_page::encode(&kept_in.decode(&found).0, game) };
        let numbers =
            (wanted != found).then(|| differing_messages(name, &game.decode(&wanted).0, &game.decode(&found).0))?;
        let is_ready_made_used = config.translations != Translations::Po || !translation.has_file(name);
        let used = if is_ready_made_used { "this file" } else { "the `.po`" };
        let message =
            format!("this and {source} disagree, and {used} is used; they differ in {}", some_of(numbers.iter()));
        (!numbers.is_empty()).then(|| Diagnostic::new(Code::StaleTranslation, message).at(Location::file(key)))
    };
    ready_made.into_iter().filter_map(compare).collect()
}

//! Works out the edits that keep a mod's `.po` files and its text files in step. It writes nothing.

use crate::config::Config;
use crate::read::translated;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::{file_name, file_stem, parent};
use vaultbake_schemas::TextError;
use vaultbake_source::{File, Tree, cannot_read, check_portable, join_case_blind, read_file};
use vaultbake_translations::{
    FOLDER, Template, Translation, Updated, code_page, female_name, is_translatable, language_of, settings,
};

const ORIGINAL: &str = "english";

/// A change that a file needs.
pub struct FileEdit {
    pub path: PathBuf,
    /// With none, the file is to be deleted.
    pub bytes: Option<Vec<u8>>,
    /// For a `.po` that is there already, this counts the entries that are added, changed and removed.
    pub counts: Option<[usize; 3]>,
}

pub type Edits = Vec<Result<FileEdit, Diagnostic>>;

pub struct TextProject<'a> {
    config: &'a Config,
    pub tree: Tree,
    /// For each layer, whether it is one of the mod's own folders.
    is_own: Vec<bool>,
}

fn mistake(key: &str, text: &str, error: &TextError) -> Diagnostic {
    Diagnostic::new(Code::Malformed, &error.problem).at(Location::in_text(key, text, error.offset))
}

impl<'a> TextProject<'a> {
    pub fn open(config: &'a Config) -> Self {
        let own = config.game.selection.own_layers(&config.roots);
        let is_own = config.roots.layers.iter().map(|layer| own.contains(layer) && layer.is_dir()).collect();
        TextProject { config, tree: Tree::scan(config.roots.clone()), is_own }
    }

    /// The `.po` files that the command line names by their languages or their own names, or else all.
    fn chosen(&self, names: &[String]) -> Result<Vec<(&str, &File, &str)>, Diagnostic> {
        let all = translated::sources(&self.tree).filter(|(_, file, _)| !self.tree.is_archive(file.layer));
        let all = Vec::from_iter(all.map(|(key, file, language)| (&**key, file, language)));
        let is_named = |name: &str, (key, _, language): &(&str, _, &str)| {
            name.eq_ignore_ascii_case(language) || name.eq_ignore_ascii_case(file_stem(key))
        };
        if let Some(name) = names.iter().find(|name| !all.iter().any(|po| is_named(name, po))) {
            let message = format!("no layer has {FOLDER}/{name}.po; `vaultbake po add {name}` starts it");
            return Err(Diagnostic::new(Code::Config, message));
        }
        Ok(all.into_iter().filter(|po| names.is_empty() || names.iter().any(|name| is_named(name, po))).collect())
    }

    /// The layers that hold the translations also hold their original. Until there are any, the mod's own layers do.
    fn original_layers(&self) -> BTreeSet<usize> {
        let of_translations = self.tree.keys_from("text/po/").map(|(_, files)| files[0].layer);
        let found = BTreeSet::from_iter(of_translations.filter(|layer| !self.tree.is_archive(*layer)));
        if found.is_empty()
            || !found
                .iter()
                .any(|layer| self.originals().any(|(_, files)| files.iter().any(|file| file.layer == *layer)))
        {
            return (0..self.is_own.len()).filter(|layer| self.is_own[*layer]).collect();
        }
        found
    }

    fn originals(&self) -> impl Iterator<Item = (&str, &[File])> {
        // The female files are made from the same messages as the male ones.
        let is_wanted = |name: &str| {
            is_translatable(name) && !name.starts_with("cuts_female/") && !name.starts_with("dialog_female/")
        };
        let all = self.tree.keys_from("text/english/").map(|(key, files)| (&**key, files));
        all.filter(move |(key, files)| !files[0].excluded && is_wanted(translated::below_language(key)))
    }

    fn text(&self, key: &str, file: &File) -> Result<String, Diagnostic> {
        let bytes = self.tree.stored(file).read().map_err(|error| cannot_read(key, &error))?;
        let (text, encoding, _) = self.config.encodings.of(key).decode(&bytes);
        Ok(code_page::composed(&text, encoding).into_owned())
    }

    /// Returns the template, and the folder that the `.po` files belong in.
    fn template(&self) -> Result<(Template, PathBuf), Diagnostic> {
        let (layers, skipped) =
            (self.original_layers(), settings::skipped_files(&translated::settings_text(&self.tree)));
        let kept =
            self.originals().filter(|(key, _)| !skipped.iter().any(|name| name == translated::below_language(key)));
        let files =
            kept.filter_map(|(key, files)| Some((key, files.iter().find(|file| layers.contains(&file.layer))?)));
        let files = Vec::from_iter(files);
        let Some(highest) = files.iter().map(|(_, file)| file.layer).max() else {
            let message = format!("the mod's own layers have no text files in text/{ORIGINAL} to make a template from");
            return Err(Diagnostic::new(Code::Config, message));
        };
        let read = files.par_iter().map(|(key, file)| Ok((file.spelling(), self.text(key, file)?)));
        let read: Vec<(String, String)> = read.collect::<Result<_, Diagnostic>>()?;
        let named = Vec::from_iter(read.iter().map(|(path, text)| (translated::below_language(path), &**text)));
        let template = Template::new(&named).map_err(|(at, error)| mistake(files[at].0, named[at].1, &error))?;
        let beside_others =
            self.tree.keys_from("text/po/").map(|(_, files)| files[0].layer).find(|it| !self.tree.is_archive(*it));
        Ok((template, join_case_blind(&self.config.roots.layers[beside_others.unwrap_or(highest)], FOLDER)))
    }

    /// Brings the template and the `.po` files up to date with the English text.
    pub fn update(&self, names: &[String]) -> Result<Edits, Diagnostic> {
        let ((template, folder), chosen) = (self.template()?, self.chosen(names)?);
        let mut files = vec![join_case_blind(&folder, &format!("{ORIGINAL}.pot"))];
        files.extend(chosen.iter().map(|(_, file, _)| self.tree.disk_path(file)));
        Ok(files.into_par_iter().filter_map(|path| updated(&template, path).transpose()).collect())
    }

    /// Starts a `.po`, with whatever translations the layers have as text files.
    pub fn add(&self, name: &str) -> Result<Edits, Diagnostic> {
        let key = format!("{FOLDER}/{}.po", name.to_lowercase());
        let language = language_of(&key)
            .filter(|language| *language != ORIGINAL && check_portable(&key).is_ok() && !name.contains('.'));
        let refusal = |message: String| Diagnostic::new(Code::Config, message);
        let language = language.ok_or_else(|| refusal(format!("`{name}` cannot be the name of a translation")))?;
        if let Some((other, ..)) = translated::sources(&self.tree).find(|(.., other)| *other == language) {
            return Err(refusal(format!("{other} is there already")));
        }
        let (template, folder) = self.template()?;
        let path = folder.join(format!("{name}.po"));
        if path.exists() {
            return Err(refusal(format!("{} is there already", path.display())));
        }
        let text = template.new_file(|file| {
            let key = format!("text/{language}/{file}");
            self.text(&key, self.tree.winner(&key)?).ok()
        });
        Ok(vec![Ok(FileEdit { path, bytes: Some(text.into()), counts: None })])
    }

    /// Writes the text files of each `.po` into its own layer, for a mod that commits both.
    pub fn extract(&self, names: &[String]) -> Result<Edits, Diagnostic> {
        let of_one = |&(key, file, language): &(&str, &File, &str)| -> Edits {
            let translation = match translated::read(&self.tree, key) {
                Ok(translation) => translation,
                Err(error) => return vec![Err(error)],
            };
            if !translation.problems().is_empty() {
                return translation
                    .problems()
                    .iter()
                    .take(20)
                    .map(|it| Err(mistake(key, translation.source(), it)))
                    .collect();
            }
            let names = Vec::from_iter(translation.file_names());
            let on_disk =
                |folder| join_case_blind(&self.config.roots.layers[file.layer], &format!("text/{language}/{folder}"));
            let folders = BTreeSet::from_iter(names.iter().map(|name| parent(name)));
            let folders = BTreeMap::from_iter(folders.into_iter().map(|folder| (folder, on_disk(folder))));
            let edit = |name: &&str| {
                self.extracted(&translation, file.layer, &format!("text/{language}/{name}"), &folders[parent(name)])
            };
            let mut edits = self.outdated_female_files(&translation, file.layer, language);
            edits.par_extend(names.par_iter().filter_map(edit).map(Ok));
            edits
        };
        Ok(self.chosen(names)?.par_iter().flat_map_iter(of_one).collect())
    }

    /// A file that the layer lacks goes into `folder`.
    fn extracted(&self, translation: &Translation, layer: usize, key: &str, folder: &Path) -> Option<FileEdit> {
        let text = translation.text_of(translated::below_language(key))?;
        let bytes = code_page::encode(&text, self.config.encodings.of(key).output_encoding());
        let path = match self.tree.files(key).iter().find(|file| file.layer == layer) {
            Some(file) if self.tree.stored(file).read().is_ok_and(|old| old == bytes) => return None,
            Some(file) => self.tree.disk_path(file),
            None => folder.join(file_name(key)),
        };
        Some(FileEdit { path, bytes: Some(bytes), counts: None })
    }

    /// A female file that no longer differs from the male one would go on hiding it.
    fn outdated_female_files(&self, translation: &Translation, layer: usize, language: &str) -> Edits {
        let names = translation.file_names().filter_map(female_name).filter(|name| !translation.has_file(name));
        let files = names.flat_map(|name| self.tree.files(&format!("text/{language}/{name}")));
        let deletion = |file| Ok(FileEdit { path: self.tree.disk_path(file), bytes: None, counts: None });
        files.filter(|file| file.layer == layer).map(deletion).collect()
    }
}

fn updated(template: &Template, path: PathBuf) -> Result<Option<FileEdit>, Diagnostic> {
    if !path.exists() {
        return Ok(Some(FileEdit { path, bytes: Some(template.new_file(|_| None).into()), counts: None }));
    }
    let name = path.to_string_lossy().into_owned();
    let old = read_file(&path).map_err(|error| cannot_read(&name, &error))?;
    let Updated { text, added, changed, removed } =
        template.update(old).map_err(|(text, error)| mistake(&name, &text, &error))?;
    Ok(text.map(|text| FileEdit { path, bytes: Some(text.into()), counts: Some([added, changed, removed]) }))
}

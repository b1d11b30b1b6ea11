//! Changes to several of a mod's files, which are all worked out before any is written.

use crate::config::Config;
use crate::index::FALLBACK_LANGUAGE;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::{fs, io};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_habits::TextFile;
use vaultbake_keys::{extension, is_outside, normalize};
use vaultbake_source::{Tree, UserFile, cannot_write};

enum Content {
    Text(TextFile),
    Binary(Vec<u8>),
}

pub struct ChangedFile {
    name: String,
    path: PathBuf,
    /// This is what the file at `path` held, if there was one.
    old: Option<Vec<u8>>,
    /// The file in a lower layer that this is a changed copy of.
    copied_from: Option<PathBuf>,
    content: Content,
}

impl ChangedFile {
    fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Text(file) => file.bytes(),
            Content::Binary(bytes) => bytes,
        }
    }

    fn write(&self) -> io::Result<()> {
        let file = UserFile::find(&self.path)?;
        if fs::metadata(file.path()).is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        } else if fs::read(&self.path).ok() != self.old {
            return Err(io::Error::other("another program has just changed it"));
        }
        file.write_durably(self.bytes())
    }

    fn take_back(&self) -> io::Result<()> {
        match &self.old {
            Some(old) => UserFile::find(&self.path)?.write_durably(old),
            None => fs::remove_file(&self.path),
        }
    }
}

pub struct Changes<'a> {
    config: &'a Config,
    tree: &'a Tree,
    home: Option<usize>,
    files: Vec<ChangedFile>,
}

pub fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::InvalidUse, message)
}

impl<'a> Changes<'a> {
    /// `home` is the layer for game files, if it is not the usual one.
    pub fn new(config: &'a Config, tree: &'a Tree, home: Option<usize>) -> Self {
        Changes { config, tree, home: home.or_else(|| config.home_layer(tree)), files: Vec::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.tree.find(name).is_some() || self.files.iter().any(|file| file.name == name)
    }

    /// The layer for a change to `name`, or for a new file beside it. A layer of sources is the mod's own at any height.
    pub fn layer_beside(&self, name: &str) -> Option<usize> {
        let own = self.tree.winner(name).map(|file| file.layer);
        own.filter(|&layer| {
            !self.tree.is_archive(layer) && (Some(layer) > self.home || self.config.is_for_sources(self.tree, layer))
        })
        .or(self.home)
    }

    /// The keys of a message file that are to have new text: in the config's language, and in the game's fallback.
    pub fn text_keys(&self, name: &str) -> Vec<String> {
        let mut keys = Vec::from(
            [self.config.language.as_str(), FALLBACK_LANGUAGE].map(|language| format!("text/{language}/{name}.msg")),
        );
        keys.dedup();
        let present = Vec::from_iter(keys.iter().filter(|key| self.has(key)).cloned());
        if present.is_empty() { keys[..1].to_vec() } else { present }
    }

    fn text_file(&self, name: &str, bytes: Vec<u8>) -> TextFile {
        let is_script = matches!(extension(name), "ssl" | "h");
        TextFile::new(bytes, if is_script { self.config.script_encoding } else { self.config.encodings.of(name) })
    }

    /// Reads a text file without changing it.
    pub fn read(&self, name: &str) -> Result<TextFile, Diagnostic> {
        let changed = self.files.iter().find(|file| file.name == name);
        Ok(self.text_file(name, changed.map_or_else(|| self.original(name), |file| Ok(file.bytes().to_vec()))?))
    }

    fn original(&self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.has(name) {
            return Err(refusal(format!(
                "no layer has {name}, and a new one would hide the base game's; set `install` in the config, or copy \
                 the file into the mod"
            )));
        }
        self.tree.require(name)
    }

    fn place(&self, spelling: &str, layer: Option<usize>) -> Result<PathBuf, Diagnostic> {
        self.tree.place_to_write(spelling, layer).map_err(|why| Diagnostic::new(Code::Unwritable, why))
    }

    /// Takes a file of the layers among the changed ones. One from a lower layer is copied up.
    fn open(&mut self, name: &str) -> Result<&mut ChangedFile, Diagnostic> {
        if self.files.iter().all(|file| file.name != name) {
            let (bytes, from) =
                (self.original(name)?, self.tree.locate(name).map(|(path, _)| path).unwrap_or_default());
            let path = if is_outside(name) {
                from.clone()
            } else {
                self.place(&self.tree.display_name(name), self.layer_beside(name))?
            };
            let is_copy = from != path && !is_outside(name);
            let (old, content) = ((!is_copy).then(|| bytes.clone()), Content::Text(self.text_file(name, bytes)));
            self.files.push(ChangedFile {
                name: name.into(),
                path,
                old,
                copied_from: is_copy.then_some(from),
                content,
            });
        }
        Ok(self.files.iter_mut().find(|file| file.name == name).expect("it was just added"))
    }

    /// Gives a file other bytes, or makes it.
    pub fn replace(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        match self.has(name) {
            true => self.open(name).map(|file| file.content = Content::Binary(bytes)),
            false => self.create(name, None, bytes).map(drop),
        }
    }

    /// Changes a text file.
    pub fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut TextFile) -> Result<T, String>,
    ) -> Result<T, Diagnostic> {
        let (config, file) = (self.config, self.open(name)?);
        let Content::Text(text) = &mut file.content else { return Err(refusal(format!("{name} is not text"))) };
        change(text).map_err(|problem| refusal(format!("cannot change {}: {problem}", config.shown_path(&file.path))))
    }

    fn add(&mut self, spelling: &str, layer: Option<usize>, content: Content) -> Result<PathBuf, Diagnostic> {
        let (name, path) = (normalize("", spelling), self.place(spelling, layer.or(self.home))?);
        if self.has(&name) || path.exists() {
            let found = self.tree.locate(&name).map_or(path, |(found, _)| found);
            return Err(refusal(format!("{} exists already", self.config.shown_path(&found))));
        }
        self.files.push(ChangedFile { name, path: path.clone(), old: None, copied_from: None, content });
        Ok(path)
    }

    /// Adds a file to `layer`, or else to the one for game files.
    pub fn create(&mut self, spelling: &str, layer: Option<usize>, bytes: Vec<u8>) -> Result<PathBuf, Diagnostic> {
        self.add(spelling, layer, Content::Binary(bytes))
    }

    /// Does the same for text, which gets the line ends of the mod's other files of its kind.
    pub fn create_text(
        &mut self,
        spelling: &str,
        layer: Option<usize>,
        lines: &[String],
    ) -> Result<PathBuf, Diagnostic> {
        let name = normalize("", spelling);
        let alike = self.tree.keys().filter(|(key, _)| extension(key) == extension(&name));
        let model = alike.max_by_key(|(_, files)| files[0].layer).and_then(|(key, _)| self.tree.require(key).ok());
        let mut file = self.text_file(&name, Vec::new());
        if model.is_some_and(|model| !model.contains(&b'\r')) {
            file = file.with_line_feeds();
        }
        if !lines.is_empty() {
            file.append(lines).map_err(|problem| refusal(format!("cannot make {name}: {problem}")))?;
        }
        file.changed.clear();
        self.add(spelling, layer, Content::Text(file))
    }

    /// Writes all of the files, or leaves all as they were.
    pub fn write(&self) -> Result<(), Diagnostic> {
        // A list gets its line only once the file that it names is there.
        let mut files = Vec::from_iter(&self.files);
        files.sort_by_key(|file| file.old.is_some() || file.copied_from.is_some());
        let mut new_folders: Vec<&Path> =
            files.iter().flat_map(|file| file.path.ancestors().skip(1).take_while(|folder| !folder.exists())).collect();
        new_folders.sort_by(|a, b| b.cmp(a));
        for (done, file) in files.iter().enumerate() {
            let Err(error) = file.write() else { continue };
            let stuck = Vec::from_iter(
                files[..done]
                    .iter()
                    .filter(|file| file.take_back().is_err())
                    .map(|file| self.config.shown_path(&file.path)),
            );
            new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
            let state = if stuck.is_empty() {
                "nothing was changed".into()
            } else {
                format!("these could not be put back: {}", stuck.join(", "))
            };
            return Err(cannot_write(&file.path, error).note(state, None));
        }
        Ok(())
    }

    pub fn events(&self) -> Vec<Value> {
        let event = |file: &ChangedFile| {
            let lines = if let Content::Text(text) = &file.content { &text.changed[..] } else { &[] };
            json!({
                "type": "file",
                "action": if file.copied_from.is_some() { "copy" } else if file.old.is_some() { "edit" } else { "create" },
                "file": self.config.shown_path(&file.path),
                "from": file.copied_from.as_ref().map(|path| self.config.shown_path(path)),
                "lines": Vec::from_iter(lines.iter().map(|line| json!({ "line": line.number, "text": line.text }))),
            })
        };
        self.files.iter().map(event).collect()
    }
}

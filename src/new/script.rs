//! A new script: its line, its macro, its name, its source and its messages.

use super::changes::refusal;
use super::macros::{AddedMacro, Family};
use super::skeleton::skeleton;
use super::{NewThing, Planner};
use crate::index::IndexedTexts;
use crate::read::list::SCRIPTS;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::names::Domain;
use vaultbake_keys::{extension, file_name, is_outside, parent};
use vaultbake_source::resolve_folder;

/// `scrname.msg` has the name for the first line of `scripts.lst` under this number.
pub const FIRST_SCRIPT_NAME: i32 = 101;
/// The game keeps this much of a script's name.
const LONGEST_STEM: usize = 13;
const USUAL_LOCAL_VARS: u32 = 8;

/// The way from a folder to a file, as `#include` takes it.
fn relative(folder: &Path, file: &Path) -> String {
    let [folder, file] = [folder, file].map(|path| Vec::from_iter(path.iter().map(|part| part.to_string_lossy())));
    let shared = folder.iter().zip(&file).take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count();
    "../".repeat(folder.len() - shared) + &file[shared..].join("/")
}

/// Where a new source goes.
struct SourcePlace {
    /// This is its folder within the layer, and is empty or ends in `/`.
    folder: String,
    layer: Option<usize>,
}

impl Planner<'_, '_> {
    pub(super) fn script_prefix(&self) -> String {
        self.prefix_before(|number| self.index.script_list.as_ref()?.name(number), "SCRIPT_")
    }

    /// The 0-based line of the script that --script names, if it is given.
    pub(super) fn given_script(&self) -> Result<Option<i32>, Diagnostic> {
        let advice = |error: Diagnostic| error.note("`vaultbake new script` adds one", None);
        self.request.script.as_ref().map(|stem| self.look_up(Domain::Script, stem).map_err(advice)).transpose()
    }

    /// The key of the SSL source of the script with this number.
    fn source_of(&self, number: i32) -> Option<&str> {
        Some(&**self.index.script(number)?.source()).filter(|source| extension(source) == "ssl")
    }

    fn source_place(&self, model: Option<&str>) -> Result<SourcePlace, Diagnostic> {
        let ended = |folder: &str| if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let Some(typed) = &self.request.folder else {
            let folder = model.map_or("scripts/".into(), |model| ended(parent(&self.index.tree.display_name(model))));
            return Ok(SourcePlace { folder, layer: model.and_then(|model| self.changes.layer_beside(model)) });
        };
        let path = resolve_folder(&vaultbake_source::join_case_blind(Path::new(""), &typed.to_string_lossy()));
        let mut layers = self.index.config.roots.layers.iter().enumerate().rev();
        let (layer, inside) = (layers.find_map(|(layer, root)| Some((layer, path.strip_prefix(root).ok()?))))
            .ok_or_else(|| {
                refusal(format!("{} lies in no layer, so a script there would not be built", typed.display()))
            })?;
        Ok(SourcePlace { folder: ended(&inside.to_string_lossy().replace('\\', "/")), layer: Some(layer) })
    }

    fn include_path(&self, header: &str, place: &SourcePlace) -> String {
        let (tree, roots) = (self.index.tree, &self.index.config.roots);
        let path = tree.locate(header).map(|(path, _)| path).unwrap_or_default();
        if roots.includes.iter().any(|folder| path.parent() == Some(folder)) {
            file_name(&path.to_string_lossy()).into()
        } else if is_outside(header) {
            let root = place.layer.map(|layer| roots.layers[layer].clone()).unwrap_or_default();
            relative(&root.join(&place.folder), &resolve_folder(&path))
        } else {
            relative(place.folder.as_ref(), &PathBuf::from(tree.display_name(header)))
        }
    }

    pub(super) fn script(&mut self) -> Result<NewThing, Diagnostic> {
        let (request, index, prefix) = (self.request, self.index, self.script_prefix());
        let stem = request.file_stem(&prefix, LONGEST_STEM)?;
        let (key, title) = (format!("scripts/{}.int", stem.to_lowercase()), request.title(stem));
        let list = index.script_list.as_ref();
        if let Some(line) = list.and_then(|list| list.numbers_of(&stem.to_lowercase()).first()) {
            return Err(refusal(format!("line {line} of {SCRIPTS} has {stem}.int already")));
        } else if let Some(old) = index.asset(&key) {
            return Err(refusal(format!("{} is a script of that name already", index.tree.display_name(old.source()))));
        }
        let like = request
            .like
            .as_ref()
            .map(|like| self.look_up(Domain::Script, file_name(like)).map(|line| line + 1))
            .transpose()?;
        let model = match like {
            Some(number) => Some(self.source_of(number).ok_or_else(|| {
                refusal("no layer has the source of the script to start from; `vaultbake decompile` can make one")
            })?),
            None => list.and_then(|list| list.numbered().filter_map(|(number, _)| self.source_of(number)).last()),
        };
        let model = model.map(String::from);
        let place = self.source_place(model.as_deref())?;
        let local_vars =
            request.local_vars.map(u32::from).or(like.zip(list).map(|(number, list)| list.local_vars(number)));
        let remark = request.description.as_deref().unwrap_or(&title);
        let line =
            self.changes.edit(SCRIPTS, |file| file.add_script(stem, remark, local_vars.unwrap_or(USUAL_LOCAL_VARS)))?
                as i32;
        let family = Family { prefix: &prefix, has: &|_, _| true };
        let added = self.add_macro(&family, self.macro_name(&family, stem), line + 1, Some([stem, remark]))?;
        self.add_message("game/scrname", FIRST_SCRIPT_NAME + line, &title, Some([stem, remark]))?;
        let own_number = added.as_ref().map_or(format!("({})", line + 1), |added| added.name.clone());
        match like.zip(model) {
            Some((number, source)) => self.copy_script(stem, &own_number, number, &source, &place)?,
            None => self.write_script(stem, &own_number, added.as_ref(), &place)?,
        }
        Ok(NewThing { number: line + 1, macro_name: added.map(|added| added.name), key })
    }

    fn write_script(
        &mut self,
        stem: &str,
        own_number: &str,
        added: Option<&AddedMacro>,
        place: &SourcePlace,
    ) -> Result<(), Diagnostic> {
        let (request, title) = (self.request, self.request.title(stem));
        let skeleton = skeleton(request.subtype.as_deref().unwrap_or("critter"), &title, request.description())?;
        let mut lines =
            Vec::from_iter(added.map(|added| format!("#include \"{}\"", self.include_path(&added.header, place))));
        lines.push(format!("#define NAME {own_number}"));
        lines.extend(skeleton.procedures);
        self.changes.create_text(&format!("{}{stem}.ssl", place.folder), place.layer, &lines)?;
        let key = format!("text/{}/dialog/{}.msg", self.index.config.language, stem.to_lowercase());
        self.changes.create_text(&key, None, &[])?;
        self.changes.edit(&key, |file| {
            skeleton.messages.iter().try_for_each(|(number, text)| file.add_message(*number, text, None))
        })
    }

    /// The copy is the model with its own macro in place of the model's, and has the model's messages in each language.
    fn copy_script(
        &mut self,
        stem: &str,
        own_number: &str,
        model: i32,
        source: &str,
        place: &SourcePlace,
    ) -> Result<(), Diagnostic> {
        let (index, prefix) = (self.index, self.script_prefix());
        let old_names = self.members(&Family { prefix: &prefix, has: &|_, number| number == model });
        let old_names = Vec::from_iter(old_names.iter().map(|(defined, _)| regex::escape(defined.definition.name)));
        let pattern = format!(
            r"(?-u)\b(?:{}|(?<before>define\s+NAME\s+)(?:{model}\b|\({model}\)))",
            old_names.iter().map(|name| format!(r"{name}\b")).chain([r"\z.".into()]).collect::<Vec<_>>().join("|")
        );
        let pattern = regex::bytes::Regex::new(&pattern).expect("the names are escaped");
        let old = index.tree.require(source)?;
        if !pattern.is_match(&old) {
            self.notes.push(format!("{source} does not name its own number, so the copy shows the same messages until you give it `#define NAME {own_number}`"));
        }
        let copy = pattern.replace_all(&old, format!("${{before}}{own_number}").as_bytes()).into_owned();
        self.changes.create(&format!("{}{stem}.ssl", place.folder), place.layer, copy)?;
        let model_stem = index.script_list.as_ref().and_then(|list| list.name(model)).unwrap_or_default();
        for (&(language, name), file) in &IndexedTexts::new(index).files {
            let folder = name.strip_suffix(model_stem).filter(|folder| matches!(*folder, "dialog/" | "dialog_female/"));
            // A file that a build makes from a translation has no bytes of its own to copy.
            if let Some(folder) = folder.filter(|_| self.changes.has(file.key)) {
                let key = format!("text/{language}/{folder}{}.msg", stem.to_lowercase());
                self.changes.create(&key, None, index.tree.require(file.key)?)?;
            }
        }
        Ok(())
    }
}

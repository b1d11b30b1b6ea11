//! Works out every entry that a new script, variable, prototype or map needs.

mod art;
mod changes;
mod macros;
mod map;
mod prototype;
mod request;
mod script;
mod skeleton;
mod variable;

pub use changes::Changes;
pub use request::NewRequest;
pub use script::FIRST_SCRIPT_NAME;

use crate::index::ModIndex;
use crate::read::dictionary::LayerDictionary;
use changes::refusal;
use request::NewKind;
use serde::Serialize;
use serde_json::{Value, json};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::names::{Dictionary, Domain};
use vaultbake_engine::{Context, SharedFiles};

/// Makes an FRM, with its warnings, of the picture at a typed path. It gives None if nothing lies there.
pub type ImportArt<'a> = &'a dyn Fn(&str) -> Option<ImportedArt>;
/// The bytes of a sprite, and the warnings from making them.
pub type ImportedArt = Result<(Vec<u8>, Vec<Diagnostic>), Diagnostic>;

/// What was added.
#[derive(Serialize)]
pub struct NewThing {
    /// This is the number by which scripts know it.
    pub number: i32,
    #[serde(rename = "macro")]
    pub macro_name: Option<String>,
    /// The asset that it is, or that holds it.
    pub key: String,
}

pub struct Addition<'a> {
    pub changes: Changes<'a>,
    pub thing: NewThing,
    pub notes: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Addition<'_> {
    pub fn events(&self) -> Vec<Value> {
        let mut thing = json!(self.thing);
        thing["type"] = "new".into();
        let notes = self.notes.iter().map(|note| json!({ "type": "note", "message": note }));
        self.changes.events().into_iter().chain(notes).chain([thing]).collect()
    }
}

struct Planner<'i, 'a> {
    request: &'i NewRequest,
    index: &'i ModIndex<'a>,
    import: ImportArt<'i>,
    shared: SharedFiles,
    changes: Changes<'a>,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
}

/// Writes nothing. `home` is the layer for game files, if it is not the usual one.
pub fn plan<'a>(
    request: &NewRequest,
    index: &ModIndex<'a>,
    home: Option<usize>,
    import: ImportArt,
) -> Result<Addition<'a>, Diagnostic> {
    request.check()?;
    let changes = Changes::new(index.config, index.tree, home);
    let (shared, notes, warnings) = Default::default();
    let mut planner = Planner { request, index, import, shared, changes, notes, warnings };
    let thing = match request.kind {
        NewKind::Script => planner.script(),
        NewKind::Gvar => planner.variable(),
        NewKind::Item | NewKind::Critter | NewKind::Scenery => planner.prototype(),
        NewKind::Map => planner.map(),
    }?;
    Ok(Addition { changes: planner.changes, thing, notes: planner.notes, warnings: planner.warnings })
}

impl Planner<'_, '_> {
    fn context(&self) -> Context<'_> {
        Context::new(self.index.tree, &self.shared)
    }

    /// Takes the names that a JSON source does, and the macros of headers outside the layers too.
    fn look_up(&self, domain: Domain, name: &str) -> Result<i32, Diagnostic> {
        let first_line = i32::from(domain == Domain::Script);
        let found = LayerDictionary::new(&mut self.context()).number(domain, name);
        found
            .or_else(|problem| self.macro_number(name).map(|number| number - first_line).ok_or(problem))
            .map_err(refusal)
    }

    /// Makes a file that no layer has, where there is no base game whose file it could hide.
    fn ensure(&mut self, key: &str, lines: &[String]) -> Result<(), Diagnostic> {
        if !self.changes.has(key) && self.index.is_whole() {
            self.changes.create_text(key, None, lines)?;
        }
        Ok(())
    }

    /// Adds a message to a file such as `game/pro_item`. `script` is as [`vaultbake_habits::TextFile::add_message`] has it.
    fn add_message(
        &mut self,
        name: &str,
        number: i32,
        text: &str,
        script: Option<[&str; 2]>,
    ) -> Result<(), Diagnostic> {
        for key in self.changes.text_keys(name) {
            self.ensure(&key, &[])?;
            let hidden = self.changes.edit(&key, |file| match file.message(number)? {
                Some(old) if old == text => Ok(None),
                Some(old) if old.is_empty() => file.set_message(number, text).map(|()| None),
                old => file.add_message(number, text, script).map(|()| old),
            })?;
            self.notes.extend(hidden.map(|old| {
                format!("{key} had a leftover message {number}, {old:?}; the new one hides it, so delete it")
            }));
        }
        Ok(())
    }
}

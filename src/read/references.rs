//! Turns the numbers in maps and prototypes into keys, through the lists.

use super::{aspect, authored, list, messages, proto, translated};
use crate::config::Config;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_engine::{Aspect, Context, Digest};
use vaultbake_keys::normalize;
use vaultbake_schemas::fid::{ART_FOLDERS, Fid};
use vaultbake_schemas::lst;
use vaultbake_schemas::pro::{ObjectType, Subtype};

/// The engine's player model, whose art stands in for a critter that names no alias.
const DEFAULT_ALIAS: &str = "hmwarr";
/// These files hold the names of each object type in order, and last those of scripted critters.
const NAME_FILES: [&str; 7] = ["pro_item", "pro_crit", "pro_scen", "pro_wall", "pro_tile", "pro_misc", "scrname"];

fn list_key(top: &str, folder: &str) -> String {
    format!("{top}/{folder}/{folder}.lst")
}

fn name_file_key(language: &str, file: &str) -> String {
    format!("text/{language}/game/{file}.msg")
}

/// Every list that a reference can lead through.
pub fn list_keys() -> Vec<String> {
    let art = ART_FOLDERS.iter().map(|folder| list_key("art", folder));
    art.chain(ART_FOLDERS[..6].iter().map(|folder| list_key("proto", folder))).chain([list::SCRIPTS.into()]).collect()
}

/// Every message file that a name can come from.
fn name_file_keys(config: &Config) -> Vec<String> {
    NAME_FILES
        .iter()
        .flat_map(|file| [&config.language, "english"].map(|language| name_file_key(language, file)))
        .collect()
}

/// Digests the settings that turning numbers into keys depends on.
pub fn settings(config: &Config) -> Digest {
    Digest::of((&config.language, Vec::from_iter(list_keys().iter().map(|key| config.encodings.of(key).name()))))
}

/// Digests the further settings that looking up names and descriptions depends on.
pub fn name_settings(config: &Config) -> Digest {
    let code_pages = Vec::from_iter(name_file_keys(config).iter().map(|key| config.encodings.of(key).name()));
    Digest::of((code_pages, config.translations))
}

/// A shared file, and the lines or entries that were asked of it.
type Used<T> = BTreeMap<String, (Option<Arc<T>>, BTreeSet<u32>)>;

#[derive(Clone, Default)]
pub struct Prototype {
    pub key: Option<Arc<str>>,
    pub subtype: Option<Subtype>,
}

pub struct References<'a, 'tree> {
    config: &'a Config,
    context: &'a mut Context<'tree>,
    lists: Used<list::List>,
    texts: Used<messages::Messages>,
    art: FxHashMap<i32, Option<Arc<str>>>,
    scripts: FxHashMap<usize, Option<Arc<str>>>,
    prototypes: FxHashMap<i32, Prototype>,
    /// The output names only these of `prototypes`. The others were just tried while inferring.
    named_prototypes: FxHashSet<i32>,
}

impl<'a, 'tree> References<'a, 'tree> {
    pub fn new(config: &'a Config, context: &'a mut Context<'tree>) -> Self {
        References {
            config,
            context,
            lists: Used::new(),
            texts: Used::new(),
            art: FxHashMap::default(),
            scripts: FxHashMap::default(),
            prototypes: FxHashMap::default(),
            named_prototypes: FxHashSet::default(),
        }
    }

    fn line(&mut self, key: String, index: usize) -> Option<String> {
        let (list, used) = (self.lists.entry(key))
            .or_insert_with_key(|key| (list::consult(self.config, key, self.context), BTreeSet::new()));
        used.insert(index as u32);
        list.as_ref()?.lines.get(index).cloned()
    }

    pub fn art(&mut self, fid: i32) -> Option<Arc<str>> {
        let folder = Fid(fid).folder()?;
        if let Some(known) = self.art.get(&fid) {
            return known.clone();
        }
        let key = self.find_art(Fid(fid), folder);
        self.art.entry(fid).or_insert(key).clone()
    }

    fn find_art(&mut self, fid: Fid, folder: &str) -> Option<Arc<str>> {
        let mut line = self.line(list_key("art", folder), fid.line())?;
        if fid.uses_alias() {
            line = match lst::critter_alias(&line) {
                Some(alias) => self.line(list_key("art", folder), alias)?,
                None => DEFAULT_ALIAS.into(),
            };
        }
        let names = fid.file_names(Some(lst::art_name(&line)).filter(|name| !name.is_empty())?);
        let usual = normalize(&format!("art/{folder}"), names.first()?);
        let localized = (self.config.language != "english").then(|| format!("art/{}/{folder}", self.config.language));
        if names.len() == 1 && localized.is_none() {
            return Some(usual.into());
        }
        let folders: Vec<String> = localized.into_iter().chain([format!("art/{folder}")]).collect();
        let mut candidates = names.iter().flat_map(|name| folders.iter().map(move |folder| normalize(folder, name)));
        Some(candidates.find(|key| authored::exists(key, self.context)).unwrap_or(usual).into())
    }

    /// The script on a 0-based line of `scripts.lst`.
    pub fn script(&mut self, index: usize) -> Option<Arc<str>> {
        if let Some(known) = self.scripts.get(&index) {
            return known.clone();
        }
        let key = self.script_stem(index).map(|stem| format!("{}.int", normalize("scripts", &stem)).into());
        self.scripts.entry(index).or_insert(key).clone()
    }

    /// Returns the stem in the letter case that the list has.
    pub fn script_stem(&mut self, index: usize) -> Option<String> {
        lst::script_stem(&self.line(list::SCRIPTS.into(), index)?).map(str::to_owned)
    }

    pub fn subtype(&mut self, pid: i32) -> Option<Subtype> {
        self.look_up_prototype(pid).subtype
    }

    pub fn prototype(&mut self, pid: i32) -> Prototype {
        if ObjectType::of(pid).is_some() {
            self.named_prototypes.insert(pid);
        }
        self.look_up_prototype(pid)
    }

    fn look_up_prototype(&mut self, pid: i32) -> Prototype {
        if let Some(known) = self.prototypes.get(&pid) {
            return known.clone();
        }
        let found = self.find_prototype(pid).unwrap_or_default();
        self.prototypes.entry(pid).or_insert(found).clone()
    }

    fn find_prototype(&mut self, pid: i32) -> Option<Prototype> {
        let object_type = ObjectType::of(pid)?;
        let (folder, number) = (object_type.folder(), pid as usize & 0xFF_FFFF);
        let line = self.line(list_key("proto", folder), number.checked_sub(1)?);
        let name = line.as_deref().map(lst::proto_name).filter(|name| !name.is_empty());
        // If no list has the pid's line, a file named after the number is taken, provided that it holds this very pid.
        let key = normalize(&format!("proto/{folder}"), name.unwrap_or(&format!("{number:08}.pro")));
        let mut identity = None;
        if name.is_none() || matches!(object_type, ObjectType::Item | ObjectType::Scenery) {
            let file = &authored::source_of(&key, self.context);
            identity = proto::consult_identity(file, self.context);
            if let Some(identity) = identity {
                self.context.use_parts(file, aspect::SUBTYPE, Vec::new(), Digest::of(identity));
            }
        }
        let identity = identity.flatten().filter(|(own_pid, _)| ObjectType::of(*own_pid) == Some(object_type));
        (name.is_some() || [pid, pid & !0xFF_FFFF].contains(&identity?.0))
            .then(|| Prototype { key: Some(key.into()), subtype: identity.and_then(|(_, subtype)| subtype) })
    }

    /// An entry of the file that holds the names and descriptions of one type of object.
    pub fn object_text(&mut self, object_type: ObjectType, number: i32) -> Option<String> {
        self.message(NAME_FILES[object_type as usize], number)
    }

    /// The name that a script gives its critter.
    pub fn script_name(&mut self, index: usize) -> Option<String> {
        self.message(NAME_FILES[6], 101 + index as i32).filter(|name| !name.is_empty())
    }

    /// As in the engine, a file that the language lacks is taken from English.
    fn message(&mut self, file: &str, number: i32) -> Option<String> {
        for language in [&self.config.language, "english"] {
            let (messages, used) = (self.texts.entry(name_file_key(language, file)))
                .or_insert_with_key(|key| (messages::consult(self.config, key, self.context), BTreeSet::new()));
            if let Some(messages) = messages {
                used.insert(number as u32);
                return messages.text(number).map(str::to_owned);
            }
        }
        None
    }

    /// Records which lines and entries were used.
    pub fn record(self) {
        fn narrow<T>(used: Used<T>, aspect: Aspect, digest: fn(&T, &[u32]) -> Digest, context: &mut Context) {
            for (key, (file, parts)) in used {
                let parts = Vec::from_iter(parts);
                if let Some(digest) = file.map(|file| digest(&file, &parts)) {
                    context.use_parts(&key, aspect, parts, digest);
                }
            }
        }
        translated::narrow(self.config, self.texts.keys().map(String::as_str), self.context);
        narrow(self.lists, aspect::LIST, list::List::digest, self.context);
        narrow(self.texts, aspect::MESSAGES, messages::Messages::digest, self.context);
    }

    /// Does what [`Self::record`] does, and returns the sorted keys of all that was referred to.
    pub fn finish(self) -> Vec<String> {
        let prototypes = self.named_prototypes.iter().map(|pid| &self.prototypes[pid].key);
        let keys = || self.art.values().chain(self.scripts.values()).chain(prototypes.clone());
        self.context.count_nameless(keys().filter(|key| key.is_none()).count());
        let keys = keys().flatten().collect::<BTreeSet<_>>().into_iter().map(|key| key.to_string()).collect();
        self.record();
        keys
    }
}

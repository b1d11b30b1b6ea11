//! What nothing in the mod names. A name in dead code still counts, since deleting the thing would orphan it.

use crate::bake::Kind;
use crate::index::{FALLBACK_LANGUAGE, IndexedAsset, ListLine, ModIndex, PlaceFinder};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::ops::RangeInclusive;
use vaultbake_diagnostics::Location;
use vaultbake_facts::{FactRole, Thing, ThingFamily};
use vaultbake_keys::{file_stem, parent};
use vaultbake_schemas::{gam, lst};

const COMPUTED: &str = "a number that is computed";
const BASE_GAME: &str = "the base game";
const ENGINE: &str = "the engine";
const UNREAD: &str = "an asset that could not be read";
/// The engine shows the art of these folders by numbers of its own, and so is the user of nearly all of it.
const INTERFACE_ART: [&str; 2] = ["art/intrface", "art/skilldex"];
/// In these it has such numbers for a few lines, such as the hero and explosions.
const PARTLY_ENGINE_ART: [&str; 3] = ["art/critters", "art/misc", "art/backgrnd"];

#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum UnusedKind {
    Message,
    Art,
    Speech,
    Script,
    Global,
}

pub struct Unused {
    pub kind: UnusedKind,
    /// `refs` takes this.
    pub thing: String,
    pub location: Location,
    /// Says what may use the thing unseen.
    pub doubt: Option<&'static str>,
}

struct UsedThings<'i> {
    index: &'i ModIndex<'i>,
    things: FxHashSet<Thing<'i>>,
    art: FxHashSet<ListLine>,
    /// Holds the ranges of messages by the number of their script.
    dialogue: FxHashMap<i32, Vec<RangeInclusive<i32>>>,
    /// This doubt holds for anything that has a number.
    general_doubt: Option<&'static str>,
}

pub fn unused<'i>(index: &'i ModIndex<'i>, kinds: &[UnusedKind]) -> Vec<Unused> {
    let used = UsedThings::find(index);
    let of_kind = |kind: &UnusedKind| match kind {
        UnusedKind::Message => used.messages(),
        UnusedKind::Art => used.art(),
        UnusedKind::Speech => used.speech(),
        UnusedKind::Script => used.scripts(),
        UnusedKind::Global => used.globals(),
    };
    kinds.iter().flat_map(of_kind).collect()
}

impl<'i> UsedThings<'i> {
    fn find(index: &'i ModIndex<'i>) -> Self {
        let general_doubt = (!index.is_whole()).then_some(BASE_GAME).or((super::unread(index) > 0).then_some(UNREAD));
        let (things, art, dialogue) = Default::default();
        let mut used = UsedThings { index, things, art, dialogue, general_doubt };
        let facts = index.assets.iter().flat_map(|asset| &asset.facts.facts);
        for fact in facts.filter(|fact| fact.role != FactRole::Define) {
            match fact.thing {
                Thing::Dialogue { script, first, last } => used.dialogue.entry(script).or_default().push(first..=last),
                Thing::Fid(_) => used.art.extend(ListLine::of(fact.thing)),
                thing => drop(used.things.insert(thing)),
            }
        }
        used
    }

    fn doubt(&self, family: ThingFamily) -> Option<&'static str> {
        self.things.contains(&Thing::Computed(family)).then_some(COMPUTED).or(self.general_doubt)
    }

    /// The engine itself names the messages outside `dialog/`.
    fn messages(&self) -> Vec<Unused> {
        let (index, mut found) = (self.index, Vec::new());
        let Some(list) = &index.script_list else { return found };
        let languages = [FALLBACK_LANGUAGE, &index.config.language];
        let has =
            |language: &&str| index.of_kind(Kind::Text).any(|it| it.text_name().is_some_and(|it| it.0 == *language));
        let folder = format!("text/{}/dialog", languages.into_iter().find(has).unwrap_or(FALLBACK_LANGUAGE));
        for file in index.of_kind(Kind::Text).filter(|file| parent(file.key) == folder) {
            let (stem, mut places) = (file_stem(file.key), PlaceFinder::new(index));
            let scripts = list.numbers_of(stem);
            let own_script = index.asset(&format!("scripts/{stem}.int"));
            let is_known = |script: &IndexedAsset| script.as_script().is_some_and(|script| script.is_analysed);
            if own_script.map_or(list.may_be_unseen(stem), |script| !is_known(script)) {
                continue;
            }
            let is_computed = scripts.iter().any(|&script| self.things.contains(&Thing::ComputedDialogue(script)));
            // Few scripts take messages from the file of another, so only one without a script is doubted for that.
            let doubt = is_computed
                .then_some(COMPUTED)
                .or_else(|| self.doubt(ThingFamily::Dialogue).filter(|_| own_script.is_none() && !scripts.is_empty()));
            let ranges = Vec::from_iter(scripts.iter().filter_map(|script| self.dialogue.get(script)).flatten());
            let entries = file.messages().unwrap_or_default().iter().filter(|entry| entry.has_text);
            for entry in entries.filter(|entry| !ranges.iter().any(|range| range.contains(&entry.number))) {
                let (thing, location) =
                    (format!("message:dialog/{stem}:{}", entry.number), places.in_file(file.key, entry.line, 0));
                found.push(Unused { kind: UnusedKind::Message, thing, location, doubt });
            }
        }
        found
    }

    fn art(&self) -> Vec<Unused> {
        let lines = self.index.listed_files();
        let judge = |key: &str| {
            let (folder, on_lines) = (parent(key), lines.lines_of(key)?);
            let is_engines = INTERFACE_ART.contains(&folder) && !on_lines.is_empty();
            let doubt = PARTLY_ENGINE_ART.contains(&folder).then_some(ENGINE).or(self.doubt(ThingFamily::Fids));
            // No number can lead to a file that is on no line, but sfall loads interface art by its name.
            let doubt = if on_lines.is_empty() { INTERFACE_ART.contains(&folder).then_some(ENGINE) } else { doubt };
            (!is_engines && !on_lines.iter().any(|line| self.art.contains(line))).then(|| Unused {
                kind: UnusedKind::Art,
                thing: key.into(),
                location: Location::file(key),
                doubt,
            })
        };
        let mut keys = Vec::from_iter(self.index.of_kind(Kind::Sprite).flat_map(|group| &group.job.keys));
        keys.sort();
        keys.into_iter().filter_map(|key| judge(key)).collect()
    }

    fn speech(&self) -> Vec<Unused> {
        let unnamed = self.index.speech_files().into_iter().filter(|(_, is_named)| !is_named);
        let unused = |(key, _): (&str, _)| Unused {
            kind: UnusedKind::Speech,
            thing: key.into(),
            location: Location::file(key),
            doubt: self.general_doubt,
        };
        unnamed.map(unused).collect()
    }

    fn scripts(&self) -> Vec<Unused> {
        let Some(list) = &self.index.script_list else { return Vec::new() };
        let judge = |script: &IndexedAsset| {
            let stem = file_stem(script.key);
            let numbers = list.numbers_of(stem);
            let is_started = numbers.iter().any(|&number| self.things.contains(&Thing::Script(number)));
            let doubt = self.doubt(ThingFamily::Scripts).filter(|_| !numbers.is_empty());
            (!is_started && !lst::runs_unlisted(stem) && !list.is_players(stem)).then(|| Unused {
                kind: UnusedKind::Script,
                thing: script.key.to_string(),
                location: Location::file(script.source()),
                doubt,
            })
        };
        self.index.of_kind(Kind::Script).filter_map(judge).collect()
    }

    fn globals(&self) -> Vec<Unused> {
        let Some(file) = self.index.asset(gam::GAME_KEY) else { return Vec::new() };
        let (mut places, doubt) = (PlaceFinder::new(self.index), self.doubt(ThingFamily::Globals));
        let unnamed = (0..).zip(file.definitions()).filter(|(_, fact)| !self.things.contains(&fact.thing));
        let unused = unnamed.map(|(number, fact)| Unused {
            kind: UnusedKind::Global,
            thing: format!("gvar:{number}"),
            location: places.of_site(file, fact.site),
            doubt,
        });
        unused.collect()
    }
}

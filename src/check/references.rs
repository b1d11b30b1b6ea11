//! The pids, fids, scripts, maps, areas, AI packets and files that an asset names, against what has to hold them.
//! A list or table in a layer replaces the base game's whole, so most of this needs no base game.

use super::AssetReport;
use crate::index::{ListLine, ModIndex, list_key};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{Fact, FactDetail, FactSite, Thing};
use vaultbake_keys::parent;
use vaultbake_schemas::fid::Fid;
use vaultbake_world::TableKind;

const NUMBERING_TABLES: [TableKind; 4] = [TableKind::Maps, TableKind::Areas, TableKind::Ai, TableKind::Sounds];

pub struct Targets<'i> {
    index: &'i ModIndex<'i>,
    /// What the tables of the layers define.
    defined: FxHashSet<Thing<'i>>,
    /// A table that defines nothing is broken, and has its own warning.
    tables: Vec<TableKind>,
}

impl<'i> Targets<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let definitions = |table: TableKind| index.asset(table.key()).into_iter().flat_map(|asset| asset.definitions());
        Targets {
            index,
            defined: NUMBERING_TABLES.into_iter().flat_map(definitions).map(|fact| fact.thing).collect(),
            tables: NUMBERING_TABLES.into_iter().filter(|&table| definitions(table).next().is_some()).collect(),
        }
    }

    pub fn check(&self, report: &mut AssetReport) {
        // Each problem has the first fact that has it, and the number of times that it comes up.
        let mut problems: BTreeMap<(Code, String, Option<Thing>), (&Fact, u32)> = BTreeMap::new();
        for fact in report.asset.live_uses() {
            if let Some((code, problem)) = self.problem(fact) {
                // Only the words about a list tell one thing from another.
                let problem = (code, problem, Some(fact.thing).filter(|&thing| ListLine::of(thing).is_none()));
                let times = if let FactSite::Hex { times, .. } = fact.site { times } else { 1 };
                problems.entry(problem).or_insert((fact, 0)).1 += times;
            }
        }
        let mut problems = Vec::from_iter(problems);
        problems.sort_by_key(|(_, (fact, _))| (ListLine::of(fact.thing), fact.thing));
        for ((code, problem, _), (fact, times)) in problems {
            let others = if times > 1 { format!(" ({times} times in all)") } else { String::new() };
            report.add(code, fact.site, format!("{} {problem}{others}", subject(fact)));
        }
    }

    /// Returns the code, and the end of a sentence that starts with the thing.
    fn problem(&self, fact: &Fact) -> Option<(Code, String)> {
        let unlisted = |table: TableKind| {
            let is_unlisted = self.tables.contains(&table) && !self.defined.contains(&fact.thing);
            is_unlisted.then(|| (Code::NotInTable, format!("is not in {}", table.key())))
        };
        match fact.thing {
            // `art_exists` is there to ask about art that may not be.
            Thing::Fid(_) | Thing::File(_) if fact.detail == FactDetail::Asks => None,
            Thing::Pid(_) if ListLine::of(fact.thing).is_none() => {
                Some((Code::PastListEnd, "has no object type from 0 to 5 in its top byte".into()))
            }
            Thing::Pid(_) | Thing::Fid(_) | Thing::Script(_) => {
                let ListLine { list, line } = ListLine::of(fact.thing)?;
                let length = Some(self.index.list(list)?.names.len()).filter(|length| line > *length)?;
                Some((
                    Code::PastListEnd,
                    format!("needs line {line} of {}, which ends at line {length}", list_key(list)),
                ))
            }
            Thing::Map(_) => unlisted(TableKind::Maps),
            Thing::Area(_) => unlisted(TableKind::Areas),
            Thing::AiPacket(_) => unlisted(TableKind::Ai),
            Thing::File(key) if !self.index.has_file(key) => self.absence(key).map(|why| (Code::MissingFile, why)),
            _ => None,
        }
    }

    /// Says why a file that no layer has is not in the base game either, if that can be told.
    fn absence(&self, key: &str) -> Option<String> {
        let table = match parent(key) {
            "sound/sfx" if self.tables.contains(&TableKind::Sounds) && !self.defined.contains(&Thing::File(key)) => {
                TableKind::Sounds
            }
            "maps" if self.index.map_table().is_some_and(|table| table.iter().all(|line| line.key != key)) => {
                TableKind::Maps
            }
            // Music lies outside the game's archives, and so outside most layers.
            "sound/music" => return None,
            _ => return self.index.is_whole().then(|| "is in no layer".into()),
        };
        Some(format!("is in no layer, nor in {}", table.key()))
    }
}

fn subject(fact: &Fact) -> String {
    let thing = match (fact.thing, fact.site) {
        (Thing::Pid(number) | Thing::Fid(number), FactSite::Field(field)) => {
            return format!("`{field}` {number:#010x}");
        }
        (Thing::Pid(pid), _) => format!("pid {pid:#010x}"),
        (Thing::Fid(fid), FactSite::WholeFile) if Fid(fid).folder() == Some("tiles") => {
            format!("tile {}", Fid(fid).line())
        }
        (Thing::Fid(fid), _) => format!("fid {fid:#010x}"),
        (Thing::Script(number), _) => format!("script {number}"),
        (Thing::Map(number), _) => format!("map {number}"),
        (Thing::Area(number), _) => format!("area {number}"),
        (Thing::AiPacket(number), _) => format!("AI packet {number}"),
        (Thing::File(key), _) => key.into(),
        (other, _) => unreachable!("{other:?} is not checked here"),
    };
    match fact.site {
        FactSite::Hex { elevation, hex, .. } => format!("{thing} on hex {hex} of elevation {elevation}"),
        FactSite::Field(field) => format!("{thing} in `{field}`"),
        FactSite::Procedure(procedure) => format!("{thing} in `{procedure}`"),
        FactSite::WholeFile | FactSite::Text { .. } => thing,
    }
}

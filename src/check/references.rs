//! Maps and prototypes against the ends of the lists that their numbers go through.
//! A list in a layer replaces the base game's whole, so this needs no base game.

use super::{Survey, script_list};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::Job;
use vaultbake_schemas::fid::{ART_FOLDERS, Fid};
use vaultbake_schemas::pro::ObjectType;

#[derive(Deserialize)]
pub struct MapReferences {
    script_index: Option<i32>,
    scripts: Vec<ScriptRecord>,
    tile_art: BTreeMap<u16, IgnoredAny>,
    elevations: Vec<ElevationReferences>,
}

#[derive(Deserialize)]
struct ScriptRecord {
    sid: i32,
    script_index: i32,
    radius: Option<i32>,
}

#[derive(Deserialize)]
struct ElevationReferences {
    objects: Vec<ObjectReferences>,
}

#[derive(Deserialize)]
struct ObjectReferences {
    pid: i32,
    fid: i32,
    tile: i32,
    sid: Option<i32>,
    #[serde(default)]
    inventory: Vec<ObjectReferences>,
}

impl MapReferences {
    /// Each object, carried ones too, with its elevation and its hex or its carrier's.
    fn objects(&self) -> Vec<(usize, i32, &ObjectReferences)> {
        let placed = self.elevations.iter().enumerate();
        let mut all: Vec<_> =
            placed.flat_map(|(level, list)| list.objects.iter().map(move |o| (level, o.tile, o))).collect();
        let mut next = 0;
        while let Some(&(level, hex, object)) = all.get(next) {
            all.extend(object.inventory.iter().map(|item| (level, hex, item)));
            next += 1;
        }
        all
    }

    /// The numbers in `scripts.lst` of the scripts that run here. A record that no object owns does not.
    pub fn script_numbers(&self) -> Vec<usize> {
        let owned: FxHashSet<i32> = self.objects().iter().filter_map(|(.., object)| object.sid).collect();
        let records = self.scripts.iter().filter(|record| record.radius.is_some() || owned.contains(&record.sid));
        let indexes = self.script_index.into_iter().chain(records.map(|record| record.script_index));
        indexes.filter_map(|index| Some(usize::try_from(index).ok()? + 1)).collect()
    }
}

/// A list is named by `art`, `proto` or `scripts`, and the folder below that.
type ListName = (&'static str, &'static str);

/// The number of lines of each list that the layers have.
pub struct Lists<'a> {
    survey: &'a Survey,
    lengths: FxHashMap<ListName, usize>,
}

/// Collects the lines that one file asks for past the ends of lists. They count from 1.
struct Overruns<'a> {
    lists: &'a Lists<'a>,
    found: BTreeMap<(ListName, usize), Askers>,
}

/// Holds who asks first, and how many ask in all.
type Askers = (String, usize);

fn list_key((top, folder): ListName) -> String {
    if top == "scripts" { script_list::KEY.into() } else { format!("{top}/{folder}/{folder}.lst") }
}

const SCRIPTS: ListName = ("scripts", "");

impl<'a> Lists<'a> {
    pub fn read(survey: &'a Survey, errors: &mut Vec<Diagnostic>) -> Self {
        #[derive(Deserialize)]
        struct PublishedList {
            lines: Vec<IgnoredAny>,
        }
        let names = ["art", "proto"].into_iter().flat_map(|top| ART_FOLDERS.map(|folder| (top, folder)));
        let length = |name| {
            let list: PublishedList =
                survey.read(survey.job(&list_key(name))?).map_err(|error| errors.push(error)).ok()?;
            Some((name, list.lines.len()))
        };
        Lists { survey, lengths: names.chain([SCRIPTS]).filter_map(length).collect() }
    }

    pub fn check_map(&self, job: &Job) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (map, pitfalls): (MapReferences, _) = self.survey.read_with_pitfalls(job)?;
        let mut overruns = Overruns { lists: self, found: BTreeMap::new() };
        for number in map.script_numbers() {
            overruns.line(SCRIPTS, number, || format!("script {number}"));
        }
        for &tile in map.tile_art.keys() {
            overruns.line(("art", "tiles"), usize::from(tile) + 1, || format!("tile {tile}"));
        }
        // The engine steps over a record whose pid is -1.
        for (elevation, hex, object) in map.objects().into_iter().filter(|(.., object)| object.pid != -1) {
            let place = || format!("on hex {hex} of elevation {elevation}");
            overruns.pid(object.pid, || format!("pid {:#010x} {}", object.pid, place()));
            overruns.fid(object.fid, || format!("fid {:#010x} {}", object.fid, place()));
        }
        Ok([pitfalls, overruns.report(job)].concat())
    }

    pub fn check_prototype(&self, job: &Job) -> Result<Vec<Diagnostic>, Diagnostic> {
        let records: BTreeMap<i32, serde_json::Value> = self.survey.read(job)?;
        let mut overruns = Overruns { lists: self, found: BTreeMap::new() };
        for (pid, record) in &records {
            let field = |pointer: &'static str| {
                let value = record.pointer(pointer)?.as_i64().filter(|value| *value != -1)? as i32;
                Some((value, move || format!("`{}` {value:#010x}", pointer.rsplit('/').next().unwrap_or_default())))
            };
            let fids = ["/fid", "/inventory_fid", "/head_fid", "/armor/male_fid", "/armor/female_fid"];
            fids.into_iter().filter_map(field).for_each(|(fid, who)| overruns.fid(fid, who));
            let pids = ["/weapon/projectile_pid", "/weapon/ammo_pid", "/misc/power_pid"];
            pids.into_iter().filter_map(field).for_each(|(pid, who)| overruns.pid(pid, who));
            // The engine never runs a tile's script word, and real files keep leftovers in it.
            if let Some((id, who)) = field("/script_id").filter(|_| ObjectType::of(*pid) != Some(ObjectType::Tile)) {
                overruns.line(SCRIPTS, (id as usize & 0xFF_FFFF) + 1, who);
            }
        }
        Ok(overruns.report(job))
    }
}

impl Overruns<'_> {
    fn line(&mut self, list: ListName, line: usize, who: impl FnOnce() -> String) {
        if self.lists.lengths.get(&list).is_some_and(|length| line > *length) {
            self.found.entry((list, line)).or_insert_with(|| (who(), 0)).1 += 1;
        }
    }

    fn pid(&mut self, pid: i32, who: impl FnOnce() -> String) {
        if let Some(object_type) = ObjectType::of(pid) {
            self.line(("proto", object_type.folder()), pid as usize & 0xFF_FFFF, who);
        }
    }

    fn fid(&mut self, fid: i32, who: impl FnOnce() -> String) {
        if let Some(folder) = Fid(fid).folder() {
            self.line(("art", folder), Fid(fid).line() + 1, who);
        }
    }

    fn report(self, job: &Job) -> Vec<Diagnostic> {
        let report = |((list, line), (who, count)): (_, Askers)| {
            let others = if count > 1 { format!(" ({count} times in all)") } else { String::new() };
            let (key, length) = (list_key(list), self.lists.lengths[&list]);
            let message = format!("{who} needs line {line} of {key}, which ends at line {length}{others}");
            Diagnostic::new(Code::PastListEnd, message).at(Location::file(&job.sources[0]))
        };
        self.found.into_iter().map(report).collect()
    }
}

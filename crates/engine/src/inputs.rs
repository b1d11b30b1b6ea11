//! Every name that some job looked up, and what is there now.

use super::Digest;
use super::record::{Record, Seen};
use super::shared::{SharedFiles, Sighting};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_source::Tree;

#[derive(Serialize, Deserialize)]
pub struct Input {
    pub name: Arc<str>,
    /// The contents that went with a settled stamp, which spares reading the file again.
    stamped: Option<(u64, Digest)>,
    /// Every record has been held against what is there now.
    #[serde(skip)]
    checked: bool,
}

impl Input {
    /// The file is read only if its contents are wanted and its stamp does not vouch for them.
    fn look(&mut self, wants_contents: bool, tree: &Tree, shared: &SharedFiles) -> Seen {
        let Some(stamp) = shared.stamp(tree, &self.name) else { return Seen::Missing };
        match self.stamped {
            _ if !wants_contents => Seen::Present,
            Some((identity, digest)) if identity == stamp.identity => Seen::Contents(digest),
            _ => {
                let (sighting, _) = shared.load(tree, &self.name);
                self.stamped = sighting.stamped().or(self.stamped);
                sighting.seen
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Inputs {
    list: Vec<Input>,
    #[serde(skip)]
    ids: FxHashMap<Arc<str>, u32>,
}

/// What is now at each unchecked input. `None` for those that need no look.
pub struct Findings {
    pub now: Vec<Option<Seen>>,
    pub learned_stamps: bool,
    /// The jobs that depend on any of them, or that asked to be tried again.
    pub affected: Vec<Arc<str>>,
}

impl Inputs {
    pub fn name(&self, id: u32) -> &Arc<str> {
        &self.list[id as usize].name
    }

    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.list.iter().map(|input| &input.name)
    }

    fn ids(&mut self) -> &mut FxHashMap<Arc<str>, u32> {
        if self.ids.len() != self.list.len() {
            self.ids = self.names().cloned().zip(0..).collect();
        }
        &mut self.ids
    }

    pub fn contains(&mut self, name: &str) -> bool {
        self.ids().contains_key(name)
    }

    /// Notes what a job just saw, and returns the input's id.
    pub fn observe(&mut self, name: Arc<str>, sighting: Sighting) -> u32 {
        if let Some(&id) = self.ids().get(&name) {
            return id;
        }
        let id = self.list.len() as u32;
        self.ids.insert(name.clone(), id);
        self.list.push(Input { name, stamped: sighting.stamped(), checked: false });
        id
    }

    pub fn mark_changed(&mut self, name: &str) {
        if let Some(&id) = self.ids().get(name) {
            let input = &mut self.list[id as usize];
            (input.checked, input.stamped) = (false, None);
        }
    }

    pub fn uncheck_all(&mut self) {
        self.list.iter_mut().for_each(|input| input.checked = false);
    }

    pub fn mark_all_checked(&mut self) {
        self.list.iter_mut().for_each(|input| input.checked = true);
    }

    /// Looks at the unchecked inputs of `records`, reading those whose stamp does not vouch for them.
    pub fn survey(&mut self, records: &FxHashMap<Arc<str>, Record>, tree: &Tree, shared: &SharedFiles) -> Findings {
        let mut wants_contents = vec![None; self.list.len()];
        let unchecked: Vec<bool> = self.list.iter().map(|input| !input.checked).collect();
        let is_affected =
            |record: &Record| record.dependencies.iter().any(|dependency| unchecked[dependency.input as usize]);
        let affected: Vec<_> = records.par_iter().filter(|(_, record)| record.retry || is_affected(record)).collect();
        for dependency in affected.iter().flat_map(|(_, record)| &record.dependencies) {
            if unchecked[dependency.input as usize] {
                *wants_contents[dependency.input as usize].get_or_insert(false) |=
                    matches!(dependency.seen, Seen::Contents(_));
            }
        }
        let affected = affected.into_iter().map(|(name, _)| name.clone()).collect();
        let learned = std::sync::atomic::AtomicBool::new(false);
        let look = |(input, wants_contents): (&mut Input, Option<bool>)| {
            let known = input.stamped;
            let now = input.look(wants_contents?, tree, shared);
            learned.fetch_or(input.stamped != known, std::sync::atomic::Ordering::Relaxed);
            Some(now)
        };
        let now = self.list.par_iter_mut().zip(wants_contents).map(look).collect();
        Findings { now, learned_stamps: learned.into_inner(), affected }
    }

    /// Looks at the unchecked inputs of a few records alone.
    pub fn look_for<'r>(
        &mut self,
        records: impl Iterator<Item = &'r Record>,
        tree: &Tree,
        shared: &SharedFiles,
    ) -> FxHashMap<u32, Seen> {
        let mut wanted: FxHashMap<u32, bool> = FxHashMap::default();
        for dependency in records.flat_map(|record| &record.dependencies) {
            if !self.list[dependency.input as usize].checked {
                *wanted.entry(dependency.input).or_default() |= matches!(dependency.seen, Seen::Contents(_));
            }
        }
        wanted
            .into_iter()
            .map(|(id, wants_contents)| (id, self.list[id as usize].look(wants_contents, tree, shared)))
            .collect()
    }

    /// Drops the names that no record needs, so that a long watch does not grow. It does nothing if it is called off.
    pub fn compact(&mut self, records: &mut FxHashMap<Arc<str>, Record>, is_called_off: &dyn Fn() -> bool) {
        const RECORDS_BETWEEN_LOOKS: usize = 1024;
        let mut needed = vec![false; self.list.len()];
        for (count, record) in (1..).zip(records.values()) {
            if count % RECORDS_BETWEEN_LOOKS == 0 && is_called_off() {
                return;
            }
            record.dependencies.iter().for_each(|dependency| needed[dependency.input as usize] = true);
        }
        if needed.iter().all(|&needed| needed) {
            return;
        }
        let new_ids: Vec<u32> =
            needed.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept)))).collect();
        for dependency in records.values_mut().flat_map(|record| &mut record.dependencies) {
            dependency.input = new_ids[dependency.input as usize];
        }
        let mut needed = needed.into_iter();
        self.list.retain(|_| needed.next() == Some(true));
        self.ids.clear();
    }
}

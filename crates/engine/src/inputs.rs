//! Every name that some job looked up, and what is there now.

use super::Digest;
use super::record::{Record, Records, Seen};
use super::shared::{SharedFiles, Sighting};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vaultbake_keys::is_outside;
use vaultbake_source::{Stamp, Tree};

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
    fn look(&mut self, stamp: Option<Stamp>, wants_contents: bool, tree: &Tree, shared: &SharedFiles) -> Seen {
        let Some(stamp) = stamp else { return Seen::Missing };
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
    /// These are the names outside the layers. Each save asks for them, and should not wait for a pass over all.
    outside: Vec<Arc<str>>,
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

    pub fn outside_names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.outside.iter()
    }

    fn names(&self) -> impl Iterator<Item = &Arc<str>> {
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
        self.outside.extend(is_outside(&name).then(|| name.clone()));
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
    pub fn survey(&mut self, records: &Records, tree: &Tree, shared: &SharedFiles) -> Findings {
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
        let wanted = self.names().zip(&wants_contents).filter(|(name, wants)| wants.is_some() && is_outside(name));
        let outside = shared.stamps_outside(tree, wanted.map(|(name, _)| name));
        let learned = std::sync::atomic::AtomicBool::new(false);
        let look = |(input, wants_contents): (&mut Input, Option<bool>)| {
            let (known, wants_contents) = (input.stamped, wants_contents?);
            let stamp = if is_outside(&input.name) { outside[&input.name] } else { tree.stamp(&input.name) };
            let now = input.look(stamp, wants_contents, tree, shared);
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
        let look = |(id, wants_contents)| {
            let input = &mut self.list[id as usize];
            (id, input.look(shared.stamp(tree, &input.name), wants_contents, tree, shared))
        };
        wanted.into_iter().map(look).collect()
    }

    /// Drops the names that no record needs, so that a long watch does not grow. It does nothing if it is called off.
    pub fn compact(&mut self, records: &mut Records, is_called_off: &dyn Fn() -> bool) {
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
        self.outside = self.names().filter(|name| is_outside(name)).cloned().collect();
        self.ids.clear();
    }
}

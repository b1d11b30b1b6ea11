//! Ids and sids: the numbers that mean nothing but tie an object to its script.

use super::{EditableMap, EditableObject, EditableScript};
use std::collections::BTreeSet;
use std::ops::Range;
use vaultbake_diagnostics::json::Wrong;
use vaultbake_schemas::map::ScriptType;
use vaultbake_schemas::pro::ObjectType;

/// The engine takes an object with a higher id for the player or one of the party (`party_member.cc`).
pub const NEW_IDS: Range<i32> = 1..18_000;

/// Hands out the numbers of a range: those above the highest in use, and then the gaps.
pub struct FreeNumbers(Box<dyn Iterator<Item = i32>>);

impl FreeNumbers {
    pub fn new(range: Range<i32>, used: impl IntoIterator<Item = i32>) -> Self {
        let used = BTreeSet::from_iter(used.into_iter().filter(|number| range.contains(number)));
        let next = used.last().map_or(range.start, |highest| highest + 1);
        let gaps = (range.start..next).filter(move |number| !used.contains(number));
        // Real maps repeat ids, so that is the lesser harm once none is free.
        FreeNumbers(Box::new((next..range.end).chain(gaps).chain(range.cycle())))
    }

    pub fn of_ids(map: &EditableMap) -> Self {
        FreeNumbers::new(NEW_IDS, every_object(map).into_iter().filter_map(|object| object.id))
    }

    /// The free sids of each list, in the order of [`ScriptType::ALL`].
    pub fn of_sids(used: &[i32]) -> [Self; 5] {
        let first = ScriptType::ALL.map(|list| (list as i32) << 24);
        first.map(|first| FreeNumbers::new(first..first + (1 << 24), used.iter().copied()))
    }

    pub fn take(&mut self) -> i32 {
        self.0.next().expect("the numbers go round for ever")
    }
}

fn every_object(map: &EditableMap) -> Vec<&EditableObject> {
    let mut objects = Vec::from_iter(map.elevations.iter().flat_map(|elevation| &elevation.objects));
    let mut next = 0;
    while let Some(&object) = objects.get(next) {
        objects.extend(&object.inventory);
        next += 1;
    }
    objects
}

struct ScriptGiver {
    ids: FreeNumbers,
    sids: [FreeNumbers; 5],
    scripts: Vec<EditableScript>,
}

impl ScriptGiver {
    fn visit(&mut self, field: &str, objects: &mut [EditableObject]) -> Result<(), Wrong> {
        for (index, object) in objects.iter_mut().enumerate() {
            self.give(object).map_err(|wrong| wrong.within(format!("{field}[{index}]")))?;
        }
        Ok(())
    }

    fn give(&mut self, object: &mut EditableObject) -> Result<(), Wrong> {
        match (object.script.take(), object.sid) {
            (Some(_), Some(_)) => return Err(Wrong::new("script", "an object has this or a `sid`, and not both")),
            (Some(..0), _) => return Err(Wrong::new("script", "the lines of scripts.lst count from 0")),
            (Some(line), None) => {
                let list = ScriptType::for_object(ObjectType::of(object.pid).unwrap_or(ObjectType::Item));
                let (sid, id) = (self.sids[list as usize].take(), *object.id.get_or_insert_with(|| self.ids.take()));
                (object.sid, object.script_index) = (Some(sid), Some(line));
                self.scripts.push(EditableScript::of_object(sid, list, line, id));
            }
            (None, _) => {}
        }
        self.visit("inventory", &mut object.inventory)
    }
}

impl EditableMap {
    /// Gives a sid to each script that lacks one, and a record to each object's `script`.
    pub fn with_sids(mut self) -> Result<Self, Wrong> {
        // An object may name a script that the map lacks, and must not be given one by chance.
        let named = every_object(&self).into_iter().filter_map(|object| object.sid);
        let used = Vec::from_iter(named.chain(self.scripts.iter().map(|script| script.sid)));
        let mut giver =
            ScriptGiver { ids: FreeNumbers::of_ids(&self), sids: FreeNumbers::of_sids(&used), scripts: Vec::new() };
        for script in self.scripts.iter_mut().filter(|script| script.lacks_sid()) {
            script.sid = giver.sids[script.list as usize].take();
        }
        for (index, elevation) in self.elevations.iter_mut().enumerate() {
            giver.visit(&format!("elevations[{index}].objects"), &mut elevation.objects)?;
        }
        self.scripts.append(&mut giver.scripts);
        Ok(self)
    }
}

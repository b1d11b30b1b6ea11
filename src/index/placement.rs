//! Which scripts run on which maps.

use super::{IndexedAsset, ModIndex};
use crate::bake::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use vaultbake_facts::{FactDetail, Thing};

/// Assets go by their positions in the index.
pub struct Placement {
    /// Each map has the numbers of the scripts that it holds, and of those that these give to objects.
    scripts: FxHashMap<usize, BTreeSet<i32>>,
    maps: FxHashMap<usize, Vec<usize>>,
}

fn started(asset: &IndexedAsset) -> Vec<i32> {
    let starts = asset.live_uses().filter(|fact| fact.detail == FactDetail::Starts);
    starts.filter_map(|fact| if let Thing::Script(number) = fact.thing { Some(number) } else { None }).collect()
}

impl Placement {
    fn find(index: &ModIndex) -> Placement {
        let numbered = index.script_list.iter().flat_map(|list| list.numbered());
        let known = numbered.filter_map(|(number, _)| {
            let script = index.script(number)?;
            Some((number, (index.position(script), started(script))))
        });
        let known: FxHashMap<i32, (usize, Vec<i32>)> = known.collect();
        let mut placement = Placement { scripts: FxHashMap::default(), maps: FxHashMap::default() };
        for map in index.of_kind(Kind::Map) {
            let (mut numbers, mut waiting) = (BTreeSet::new(), started(map));
            while let Some(number) = waiting.pop() {
                if numbers.insert(number) {
                    waiting.extend(known.get(&number).into_iter().flat_map(|(_, started)| started));
                }
            }
            let scripts: FxHashSet<usize> = numbers.iter().filter_map(|number| Some(known.get(number)?.0)).collect();
            scripts.into_iter().for_each(|script| placement.maps.entry(script).or_default().push(index.position(map)));
            placement.scripts.insert(index.position(map), numbers);
        }
        placement
    }
}

impl<'a> ModIndex<'a> {
    fn position(&self, asset: &IndexedAsset) -> usize {
        self.positions[&**asset.key]
    }

    fn placement(&self) -> &Placement {
        self.placement.get_or_init(|| Placement::find(self))
    }

    /// The script on a line of `scripts.lst`, if a layer has it.
    pub fn script(&self, number: i32) -> Option<&IndexedAsset<'a>> {
        self.asset(&format!("scripts/{}.int", self.script_list.as_ref()?.name(number)?))
    }

    /// The numbers of the scripts that a map holds, and of those that these give to objects.
    pub fn scripts_on(&self, map: &IndexedAsset) -> impl Iterator<Item = i32> {
        self.placement().scripts.get(&self.position(map)).into_iter().flatten().copied()
    }

    /// The maps that load the `.gam` with this key.
    pub fn maps_with_variables(&self, key: &str) -> impl Iterator<Item = &IndexedAsset<'a>> {
        self.of_kind(Kind::Map).filter(move |map| map.as_map().is_some_and(|map| map.variables_key == key))
    }

    /// The maps of the layers on which a script starts. Its object may walk or be carried to others.
    pub fn maps_of(&self, script: &IndexedAsset) -> impl Iterator<Item = &IndexedAsset<'a>> + Clone {
        self.placement().maps.get(&self.position(script)).into_iter().flatten().map(|&map| &self.assets[map])
    }
}

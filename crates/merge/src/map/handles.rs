//! Makes the ids and sids of a merged map tell its objects and scripts apart again.

use super::thing::Thing;
use crate::Three;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vaultbake_editable::map::{FreeNumbers, NEW_IDS};

/// Both sides number what they add from the same next free number. Ours keeps it.
pub fn renumber(things: &mut [Thing]) {
    let (mut ids, mut our_ids, mut claims) = (Vec::new(), FxHashSet::default(), BTreeMap::new());
    let mut note = |thing: &Thing| {
        let id = thing.id.filter(|_| !thing.pid.is_null());
        ids.extend(id.map(|id| id as i32));
        our_ids.extend(id.filter(|_| !thing.is_theirs_alone));
        if let Some((sid, rank)) = thing.script.as_ref().and_then(|script| Some((script.sid?, script.rank))) {
            claims.entry(sid).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
        }
    };
    things.iter().for_each(|thing| thing.visit(&mut note));
    let mut free_ids = FreeNumbers::new(NEW_IDS, ids);
    let mut free_sids = FreeNumbers::of_sids(&Vec::from_iter(claims.keys().map(|&sid| sid as i32)));
    let mut renumber = |thing: &mut Thing| {
        // A higher id ties a party member to its pid.
        let is_taken = |id: i64| our_ids.contains(&id) && id < NEW_IDS.end.into();
        if thing.is_theirs_alone && !thing.pid.is_null() && thing.id.is_some_and(is_taken) {
            thing.id = Some(free_ids.take().into());
            thing.script.iter_mut().for_each(|script| drop(script.state.remove("owner_id")));
        }
        let Some((script, sid)) = thing.script.as_mut().and_then(|script| script.sid.map(|sid| (script, sid))) else {
            return;
        };
        if claims.get(&sid) == Some(&script.rank) {
            claims.remove(&sid);
        } else if let Some(free) = free_sids.get_mut((sid >> 24) as usize) {
            script.sid = Some(free.take().into());
        }
    };
    things.iter_mut().for_each(|thing| thing.visit_mut(&mut renumber));
}

/// The highest pid of each type and the highest line of `scripts.lst`, each under the name of its list.
fn highest_numbers(things: &[Thing]) -> BTreeMap<(&'static str, i64), i64> {
    let mut highest = BTreeMap::new();
    let mut note = |thing: &Thing| {
        let line = thing.script.as_ref().and_then(|script| script.line()).unwrap_or(&thing.fields["script_index"]);
        for (field, number) in [("pid", thing.pid.as_i64()), ("script_index", line.as_i64())] {
            if let Some(number) = number {
                highest.entry((field, number >> 24)).and_modify(|most| *most = number.max(*most)).or_insert(number);
            }
        }
    };
    things.iter().for_each(|thing| thing.visit(&mut note));
    highest
}

/// What each side appends to a list gets the same number, and no merge of maps can tell which is meant.
pub fn doubtful_numbers(versions: Three<&[Thing]>) -> Vec<String> {
    let [base, ours, theirs] = versions.map(highest_numbers);
    let doubtful =
        ours.iter().filter(|(list, number)| theirs.get(list) == Some(number) && base.get(list) < Some(number));
    let note = |((field, _), number): (&(&str, i64), &i64)| {
        format!(
            "both sides began to use {field} {number}, which is kept as it is; if each added its own line to the list, \
             give one side's objects their new number"
        )
    };
    doubtful.map(note).collect()
}

//! Merges the things of a map, or of one inventory.

use super::thing::{OwnedScript, Thing};
use crate::Three;
use crate::judge::{ConflictPlace, Judge, Subject};
use crate::pairing::{Evidence, TO_MERGE, TWINS, pair};
use crate::values::{self, ours_unless_unchanged, shown};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Holds one thing's position in each version that has it.
type Row = Three<Option<usize>>;

fn rows([base, ours, theirs]: &Three<Vec<Evidence>>) -> Vec<Row> {
    let [to_ours, to_theirs] = [ours, theirs].map(|side| pair(base, side, TO_MERGE));
    let unclaimed = |partners: &[Option<usize>], length: usize| {
        let claimed = FxHashSet::from_iter(partners.iter().flatten().copied());
        Vec::from_iter((0..length).filter(|index| !claimed.contains(index)))
    };
    let (our_new, their_new) = (unclaimed(&to_ours, ours.len()), unclaimed(&to_theirs, theirs.len()));
    let twins = pair(our_new.iter().map(|&at| &ours[at]), their_new.iter().map(|&at| &theirs[at]), TWINS);
    let old = (0..base.len()).map(|at| [Some(at), to_ours[at], to_theirs[at]]);
    let added = our_new.iter().zip(&twins).map(|(&at, twin)| [None, Some(at), twin.map(|twin| their_new[twin])]);
    let theirs_alone = unclaimed(&twins, their_new.len()).into_iter().map(|at| [None, None, Some(their_new[at])]);
    old.chain(added).chain(theirs_alone).collect()
}

/// `holder` is the object whose inventory this is.
pub fn merge(judge: &mut Judge, lists: Three<&[Thing]>, holder: Option<&dyn Fn() -> Subject>) -> Vec<Thing> {
    let evidence = lists.map(|list| Vec::from_iter(list.iter().map(Thing::evidence)));
    let name_of = judge.merger.name_of;
    let mut kept = Vec::new();
    for row in rows(&evidence) {
        let things = [0, 1, 2].map(|side| row[side].map(|at| &lists[side][at]));
        let contents = [0, 1, 2].map(|side| row[side].map(|at| &evidence[side][at].contents));
        let subject = || subject_of(things, row[0], holder.map(|holder| holder()), name_of);
        let merged = match things {
            [Some(base), Some(ours), Some(theirs)] => Some(merge_one(judge, &subject, [base, ours, theirs], contents)),
            _ => {
                let meanings = [0, 1, 2].map(|side| things[side].map(|thing| (contents[side], thing.place)));
                let side = judge.pick(meanings, subject, |side| account(things, side));
                things[side].map(|thing| if side == 2 { theirs_alone(thing) } else { thing.clone() })
            }
        };
        kept.extend(merged.map(|thing| (row, thing)));
    }
    note_crowding(judge, &kept);
    in_order(kept)
}

fn theirs_alone(thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    thing.visit_mut(&mut |thing| thing.is_theirs_alone = true);
    thing
}

fn whereabouts(place: ConflictPlace) -> String {
    format!("hex {} of elevation {}", place.tile, place.elevation)
}

fn subject_of(
    things: Three<Option<&Thing>>,
    in_base: Option<usize>,
    holder: Option<Subject>,
    name_of: &dyn Fn(i32) -> Option<String>,
) -> Subject {
    let first = things.into_iter().flatten().next().expect("a row has a thing");
    let name = first.number().and_then(name_of).filter(|name| !name.is_empty());
    let mut words =
        format!("the {} ({}{})", first.noun(), name.map(|name| name + ", ").unwrap_or_default(), first.identity());
    words.extend(first.place.map(|place| format!(" on {}", whereabouts(place))));
    let place_text = first.place.map(whereabouts).unwrap_or_default();
    let id = in_base.map_or(format!("new {} {place_text}", first.identity()), |at| format!("object {at}"));
    let places = first.place.map(|old| [1, 2].map(|side| things[side].and_then(|thing| thing.place).unwrap_or(old)));
    match holder {
        Some(holder) => {
            Subject { id: format!("{}/{id}", holder.id), words: format!("{words} in {}", holder.words), ..holder }
        }
        None => Subject { id, words, places },
    }
}

/// Says what a side did to a thing as a whole.
fn account(things: Three<Option<&Thing>>, side: usize) -> String {
    let Some(own) = things[side] else { return "removed it".into() };
    let Some(other) = things[0].or(things[3 - side]) else { return "added it".into() };
    let names = BTreeSet::from_iter(
        [own, other].into_iter().filter_map(|thing| thing.fields.as_object()).flatten().map(|(name, _)| name),
    );
    let mut differences = Vec::from_iter((own.pid != other.pid).then(|| own.identity()));
    for name in names.into_iter().filter(|name| own.fields[*name] != other.fields[*name]) {
        let (value, other) = (&own.fields[name], &other.fields[name]);
        match value.as_object() {
            Some(parts) => {
                let parts = parts.iter().filter(|(part, value)| other[*part] != **value);
                differences.extend(parts.map(|(part, value)| format!("{part} {}", shown(value))));
            }
            None => differences.push(format!("{name} {}", shown(value))),
        }
    }
    let [script, other_script] = [own, other].map(|thing| thing.script.as_ref().map(|script| &script.meaning));
    differences.extend((script != other_script).then(|| script_words(own.script.as_ref())));
    let [carried, other_carried] =
        [own, other].map(|thing| Vec::from_iter(thing.inventory.iter().map(Thing::contents)));
    differences.extend((carried != other_carried).then(|| "another inventory".into()));
    let moved =
        own.place.filter(|_| own.place != other.place).map(|place| format!("moved it to {}", whereabouts(place)));
    let verb = if things[0].is_some() { "gave it" } else { "added it with" };
    let changed = (!differences.is_empty()).then(|| format!("{verb} {}", differences.join(", ")));
    Vec::from_iter(moved.into_iter().chain(changed)).join(" and ")
}

fn script_words(script: Option<&OwnedScript>) -> String {
    script.and_then(OwnedScript::line).map_or("no script".into(), |line| format!("script_index {}", shown(line)))
}

fn merge_one(
    judge: &mut Judge,
    subject: &dyn Fn() -> Subject,
    things: Three<&Thing>,
    contents: Three<Option<&String>>,
) -> Thing {
    let places = things.map(|thing| thing.place);
    let moved = |side: usize| format!("moved it to {}", places[side].map_or("no hex".into(), whereabouts));
    let place = places[judge.pick(places, || Subject { id: subject().id + ".tile", ..subject() }, moved)];
    // Another prototype brings its own art, flags and data, which cannot be mixed with the old one's.
    if things.iter().any(|thing| thing.pid != things[0].pid) {
        let side = judge.pick(contents, subject, |side| account(things.map(Some), side));
        return Thing { place, ..things[side].clone() };
    }
    let inventories = things.map(|thing| thing.inventory.as_slice());
    Thing {
        pid: things[0].pid.clone(),
        id: ours_unless_unchanged(things.map(|thing| thing.id)),
        place,
        fields: values::merge(judge, subject, "", things.map(|thing| &thing.fields)),
        extras: ours_unless_unchanged(things.map(|thing| &thing.extras)).clone(),
        script: merge_script(judge, subject, things.map(|thing| thing.script.as_ref())),
        inventory: merge(judge, inventories, Some(subject)),
        is_theirs_alone: false,
    }
}

fn merge_script(
    judge: &mut Judge,
    subject: &dyn Fn() -> Subject,
    scripts: Three<Option<&OwnedScript>>,
) -> Option<OwnedScript> {
    let meanings = scripts.map(|script| script.map(|script| &script.meaning));
    let records = scripts.map(|script| script.map(|script| (script.sid, &script.state)));
    let account = |side: usize| format!("gave it {}", script_words(scripts[side]));
    let side = match judge.pick(meanings, || subject().field("script"), account) {
        _ if meanings[1] == meanings[2] && records[0] == records[1] => 2,
        side => side,
    };
    let script = scripts[side]?.clone();
    // Under the sid that we know it by, it keeps its place in our list.
    let rank = scripts[1].filter(|ours| ours.sid == script.sid).map_or(script.rank, |ours| ours.rank);
    Some(OwnedScript { rank, ..script })
}

fn note_crowding(judge: &mut Judge, kept: &[(Row, Thing)]) {
    let added_by = |other: usize| {
        let added =
            kept.iter().filter(move |(row, thing)| row[0].is_none() && row[other].is_none() && thing.is_critter());
        BTreeSet::from_iter(added.filter_map(|(_, thing)| thing.place))
    };
    let note =
        |place: &ConflictPlace| format!("each side added a critter on {}, and both are kept", whereabouts(*place));
    judge.notes.extend(added_by(1).intersection(&added_by(2)).map(note));
}

/// Our order stands, with their additions last. It matters only on one hex, where theirs stands if we left it alone.
fn in_order(kept: Vec<(Row, Thing)>) -> Vec<Thing> {
    // The ancestor's things come first, in its order. One that we removed and they keep follows the one before it.
    let mut before = None;
    let mut rank = |[base, ours, theirs]: Row| {
        before = ours.or(before);
        if base.or(ours).is_some() { (before, ours.is_none(), theirs) } else { (Some(usize::MAX), true, theirs) }
    };
    let mut ranked = Vec::from_iter(kept.into_iter().map(|(row, thing)| (rank(row), (row, thing))));
    ranked.sort_by_key(|(rank, _)| *rank);
    let kept = Vec::from_iter(ranked.into_iter().map(|(_, kept)| kept));
    let mut stacks: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, (_, thing)) in kept.iter().enumerate().filter(|(_, (row, _))| row[2].is_some()) {
        stacks.entry(thing.place).or_default().push(at);
    }
    let mut order = Vec::from_iter(0..kept.len());
    for stack in stacks.into_values().filter(|stack| stack.iter().filter_map(|&at| kept[at].0[0]).is_sorted()) {
        let mut theirs = stack.clone();
        theirs.sort_by_key(|&at| kept[at].0[2]);
        stack.into_iter().zip(theirs).for_each(|(slot, at)| order[slot] = at);
    }
    let mut things = Vec::from_iter(kept.into_iter().map(|(_, thing)| Some(thing)));
    order.into_iter().filter_map(|at| things[at].take()).collect()
}

//! The texts that the game looks up by itself: the names of prototypes and of maps, and the pages of holodisks.

use super::Problem;
use crate::check::AssetReport;
use crate::index::{IndexedAsset, IndexedTexts, ModIndex};
use vaultbake_diagnostics::Code;
use vaultbake_facts::{Expected, FactSite, MapTableLine, MessagesSynopsis, ProtoTraits, Synopsis, Thing};
use vaultbake_schemas::pro::ObjectType;

/// `scrname.msg` has the name for line 1 of `scripts.lst` at one more than this.
const SCRIPT_NAMES: i32 = 100;
/// The game reads no more lines of a holodisk.
const LONGEST_DISK: i32 = 500;

/// The key and the entries of the file that the game reads, if that is in a layer.
fn file<'i>(texts: &IndexedTexts<'i, 'i>, name: &str) -> Option<(&'i str, &'i MessagesSynopsis<'i>)> {
    let file = *texts.versions(name).first()?;
    Some((file.key, file.as_messages()?))
}

fn has_text(entries: &MessagesSynopsis, number: i32) -> bool {
    entries.entry(number).is_some_and(|entry| entry.has_text)
}

pub fn check_proto<'i>(texts: &IndexedTexts<'i, 'i>, report: &mut AssetReport) -> Option<()> {
    let proto = report.asset.as_proto()?;
    // The player cannot point at the other types.
    let object_type = ObjectType::of(proto.pid).filter(|own| !matches!(own, ObjectType::Tile | ObjectType::Misc))?;
    let (key, entries) = file(texts, object_type.name_file())?;
    if let ProtoTraits::Critter { script: Some(script), .. } = proto.traits
        && file(texts, "game/scrname").is_none_or(|(_, names)| has_text(names, SCRIPT_NAMES + script))
    {
        return None;
    }
    let (number, usual) = (proto.message_id, (proto.pid & 0xFF_FFFF) * 100);
    let message = if !has_text(entries, number) {
        format!("`message_id` is {number}, and {key} has no text for that, so this prototype has no name")
    } else if number != usual && has_text(entries, usual) {
        format!("`message_id` is {number}, so this prototype has another's name, though {key} has its own at {usual}")
    } else {
        return None;
    };
    report.add(Code::NoName, FactSite::WholeFile, message);
    Some(())
}

/// The automap and the list of saved games show the name of the player's elevation.
pub fn check_map_names<'i>(index: &ModIndex, texts: &IndexedTexts<'i, 'i>, report: &mut AssetReport) -> Option<()> {
    let Synopsis::MapTable(lines) = &report.asset.facts.synopsis else { return None };
    let (key, entries) = file(texts, "game/map")?;
    for (fact, line) in report.asset.definitions().zip(lines) {
        let (Thing::Map(number), Some(map)) = (fact.thing, index.asset(line.key).and_then(IndexedAsset::as_map)) else {
            continue;
        };
        for (elevation, name) in MapTableLine::name_messages(number).into_iter().enumerate() {
            if map.floors[elevation].is_some() && entries.entry(name).is_none() {
                let message = format!("{key} has no message {name}, which names elevation {elevation} of {}", line.key);
                report.add(Code::NoName, fact.site, message);
            }
        }
    }
    Some(())
}

pub fn disk_problem<'i>(texts: &IndexedTexts<'i, 'i>, table: &IndexedAsset, first: i32) -> Option<Problem> {
    let own = texts.versions("game/pipboy").first().and_then(|text| disk_problem_in(text, table, first, true));
    // The check of translations finds their gaps, but not a mark that was translated along with the text.
    let mut all = texts.files.iter().filter(|((_, name), _)| *name == "game/pipboy");
    own.or_else(|| all.find_map(|(_, text)| disk_problem_in(text, table, first, false)))
}

fn disk_problem_in(text: &IndexedAsset, table: &IndexedAsset, first: i32, finds_gaps: bool) -> Option<Problem> {
    let file = text.as_messages()?;
    // The lack of the first line is reported like that of any message.
    file.entry(first)?;
    let starts = table.facts.expectations().filter_map(|expectation| match expectation.that {
        Expected::DiskText(start) if start > first => Some(start),
        _ => None,
    });
    let limit = starts.chain([first.saturating_add(LONGEST_DISK)]).min()?;
    let message = match file.disk_ends.iter().find(|end| (first..limit).contains(end)) {
        None => {
            format!("{} has no `**END-DISK**` from message {first} to {}, so this text runs on", text.key, limit - 1)
        }
        Some(&end) => {
            let gap = (first..end).find(|&number| finds_gaps && file.entry(number).is_none())?;
            format!("{} has no message {gap}, so this holodisk shows an error there", text.key)
        }
    };
    Some((Code::MissingMessage, message))
}

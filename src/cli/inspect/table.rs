//! `inspect` for the world's tables.

use super::Shape;
use crate::cli::files::key_or_path;
use crate::cli::print::{PrintFormat, Printer, count, print_json, print_lines};
use crate::config::Config;
use std::path::Path;
use vaultbake_world::{TableKind, WorldTable};

pub fn print(kind: TableKind, path: &Path, bytes: &[u8], shape: Shape, config: &Config) {
    let table = read(kind, path, bytes, config);
    match shape {
        Shape::Json => print_json(&(serde_json::to_string_pretty(&table).expect("a table is plain data") + "\n")),
        Shape::Human => print_lines(&summary(&table)),
    }
}

/// The warnings go to standard error in any format, since standard output is to hold one document.
pub fn read(kind: TableKind, path: &Path, bytes: &[u8], config: &Config) -> WorldTable {
    let encoding = config.encodings.of(&key_or_path(path, config));
    let (table, warnings) = kind.read(&path.to_string_lossy(), bytes, encoding);
    Printer::new(PrintFormat::Human).diagnostics(&config.policy.lenient().apply(&warnings), None);
    table
}

pub fn summary(table: &WorldTable) -> Vec<String> {
    let with =
        |length, noun, inner: usize, inner_noun| format!("{} with {}", count(length, noun), count(inner, inner_noun));
    vec![match table {
        WorldTable::WorldMap(world) => {
            let encounters = world.tables.iter().map(|table| table.encounters.len()).sum();
            return vec![
                format!("world map of {}, {} across", count(world.tiles.len(), "tile"), world.tiles_across),
                count(world.terrains.len(), "terrain"),
                with(world.tables.len(), "encounter table", encounters, "encounter"),
                with(world.groups.len(), "group", world.groups.iter().map(|group| group.members.len()).sum(), "member"),
            ];
        }
        WorldTable::Areas(table) => {
            with(table.areas.len(), "area", table.areas.iter().map(|area| area.entrances.len()).sum(), "entrance")
        }
        WorldTable::Maps(table) => count(table.maps.len(), "map"),
        WorldTable::Ai(table) => count(table.packets.len(), "AI packet"),
        WorldTable::Party(table) => count(table.members.len(), "party member"),
        WorldTable::Quests(table) => count(table.quests.len(), "quest"),
        WorldTable::Holodisks(table) => count(table.holodisks.len(), "holodisk"),
        WorldTable::Karma(table) => count(table.titles.len(), "karma title"),
        WorldTable::Reputations(table) => count(table.reputations.len(), "reputation"),
        WorldTable::Endings(table) => count(table.slides.len(), "ending slide"),
        WorldTable::Deaths(table) => count(table.deaths.len(), "death narration"),
        WorldTable::Sounds(table) => count(table.sounds.len(), "sound"),
    }]
}

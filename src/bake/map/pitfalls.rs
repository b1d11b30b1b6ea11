//! What is well formed in a map, and yet goes wrong in the game.

use crate::bake::first_few;
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_editable::map::name_of;
use vaultbake_keys::{file_name, file_stem, parent};
use vaultbake_schemas::map::{CENTRE_COLUMNS, CENTRE_ROWS, GRID_WIDTH, HEXES, Header, Map, Object, can_centre_on};

const NO_SID: i32 = -1;

/// `path` is where the game file lies, with `/`. The warnings point at `source`.
pub fn pitfalls(path: &str, source: &str, map: &Map) -> Vec<Diagnostic> {
    let header = &map.layout.header;
    let name = other_name(path, header).map(|message| (Code::MapName, message));
    let start = bad_start(header).map(|message| (Code::MapStart, message));
    let sids = broken_links(map).into_iter().map(|message| (Code::MapSid, message));
    let found = name.into_iter().chain(start).chain(sids);
    first_few(found.map(|(code, message)| Diagnostic::new(code, message).at(Location::file(source))))
}

/// Outside `maps/` the file is a working copy, and its name means nothing.
fn other_name(path: &str, header: &Header) -> Option<String> {
    let (name, own) = (name_of(header), file_stem(path).to_lowercase());
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    (stem != own && file_name(parent(path)).eq_ignore_ascii_case("maps")).then(|| {
        format!(
            "field `name`: it is {name:?}, so the game takes this map's .gam file and maps.txt entry from that name, \
             and saves the map under it; make it {:?}",
            file_name(path).to_uppercase()
        )
    })
}

fn bad_start(&Header { start_tile: tile, start_elevation: elevation, .. }: &Header) -> Option<String> {
    let (row, column) = (tile / GRID_WIDTH, tile % GRID_WIDTH);
    let problem = if !(0..=2).contains(&elevation) {
        return Some(format!(
            "field `start.elevation`: {elevation} is not 0, 1 or 2, so the game cannot load this map"
        ));
    } else if !(0..HEXES).contains(&tile) {
        format!("{tile} is not a hex")
    } else if !can_centre_on(tile) {
        format!("hex {tile}, in row {row} and column {column}, is too near the edge")
    } else {
        return None;
    };
    let [rows, columns] = [CENTRE_ROWS, CENTRE_COLUMNS].map(|range| format!("{} to {}", range.start(), range.end()));
    Some(format!(
        "field `start.tile`: {problem}, so the game cannot load this map unless a town's entrance gives another hex; \
         choose one in rows {rows} and columns {columns}"
    ))
}

/// The engine finds a script by its `sid`, takes the first, and makes the last object that names it the owner.
fn broken_links(map: &Map) -> Vec<String> {
    let (mut problems, mut scripts) = (Vec::new(), FxHashMap::default());
    for (index, (_, script)) in map.layout.scripts_in_use().enumerate() {
        let (sid, first) = (script.sid, *scripts.entry(script.sid).or_insert(index));
        if first != index {
            problems.push(format!(
                "`scripts[{first}]` and `scripts[{index}]` both have sid {sid}, so the game never runs the second"
            ));
        }
    }
    let mut owners = FxHashMap::default();
    super::each_object(map, &mut |field, object: &Object| {
        if object.sid == NO_SID || object.pid == -1 {
            return;
        }
        let place = if object.tile < 0 { String::new() } else { format!(" on hex {}", object.tile) };
        let (sid, named) = (object.sid, format!("`{}` (pid {}{place})", field(), object.pid));
        if !scripts.contains_key(&sid) {
            problems.push(format!("{named} has sid {sid}, which no script of the map has, so it gets no script"));
        } else if let Some(earlier) = owners.insert(sid, named.clone()) {
            problems.push(format!("{earlier} and {named} both have sid {sid}, so the script is only the second's"));
        }
    });
    problems
}

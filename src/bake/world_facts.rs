//! What the world's tables define and use.

use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, MapTableLine, Synopsis, Thing};
use vaultbake_world::WorldTable;

pub fn facts(key: &str, table: &WorldTable) -> Vec<u8> {
    let mut facts = FactWriter::new(key);
    let mut define = |thing, name, line| {
        facts.add(Fact::new(FactRole::Define, thing, FactSite::line(line)).with(FactDetail::Named(name)))
    };
    let mut synopsis = Synopsis::None;
    match table {
        WorldTable::Maps(table) => {
            (0..).zip(&table.maps).for_each(|(number, map)| define(Thing::Map(number), &map.name.value, map.name.line));
            let lines = table.maps.iter().map(|map| MapTableLine { name: &map.name.value, key: &map.key.value });
            synopsis = Synopsis::MapTable(lines.collect());
        }
        WorldTable::Areas(table) => (0..)
            .zip(&table.areas)
            .for_each(|(number, area)| define(Thing::Area(number), &area.name, area.name_message.line)),
        WorldTable::Ai(table) => (table.packets.iter())
            .for_each(|packet| define(Thing::AiPacket(packet.number.value), &packet.name, packet.number.line)),
        _ => {}
    }
    facts.finish(synopsis)
}

//! What the world's tables define, use and expect.

use std::collections::BTreeSet;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_facts::{
    ArrivalWay, Expected, Fact, FactDetail, FactRole, FactSite, FactWriter, MapTableLine, ObjectClass, PacketLine,
    Synopsis, Thing,
};
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::map::HEXES;
use vaultbake_world::ai::{AiDisposition, AiTable};
use vaultbake_world::areas::AreaTable;
use vaultbake_world::endings::{DeathTable, EndingTable};
use vaultbake_world::karma::KarmaTable;
use vaultbake_world::maps::MapTable;
use vaultbake_world::party::PartyTable;
use vaultbake_world::pipboy::{HolodiskTable, QuestTable};
use vaultbake_world::world_map::conditions::EncounterCondition;
use vaultbake_world::world_map::groups::GroupMember;
use vaultbake_world::world_map::{EncounterFrequency, WorldMapTable};
use vaultbake_world::{AtLine, WorldTable};

const PLAYER_PID: i32 = 0x0100_0000;
/// Each area has ten labels for its entrances in `worldmap.msg`, from this number on.
const FIRST_ENTRANCE_LABEL: i32 = 200;
/// With longer tables than this, sfall gives each twice as many descriptions.
const DESCRIPTIONS_PER_TABLE: i32 = 50;

struct TableFacts(FactWriter);

/// `unshown` has the warnings that `build` leaves out, since it shows only the first few.
pub fn facts(key: &str, table: &WorldTable, unshown: Vec<Diagnostic>) -> Vec<u8> {
    let mut facts = TableFacts(FactWriter::new(key));
    facts.0.findings = unshown;
    let mut synopsis = Synopsis::None;
    match table {
        WorldTable::WorldMap(world) => synopsis = facts.world_map(world),
        WorldTable::Maps(table) => synopsis = facts.maps(table),
        WorldTable::Ai(table) => synopsis = facts.packets(table),
        WorldTable::Areas(table) => facts.areas(table),
        WorldTable::Party(table) => facts.party(table),
        WorldTable::Quests(table) => facts.quests(table),
        WorldTable::Holodisks(table) => facts.holodisks(table),
        WorldTable::Karma(table) => facts.karma(table),
        WorldTable::Reputations(table) => {
            table.reputations.iter().for_each(|reputation| facts.message("game/editor", reputation.name_message))
        }
        WorldTable::Endings(table) => facts.endings(table),
        WorldTable::Deaths(table) => facts.deaths(table),
        // The baker of lists records this one.
        WorldTable::Sounds(_) => {}
    }
    facts.0.finish(synopsis)
}

impl TableFacts {
    fn add(&mut self, role: FactRole, thing: Thing, detail: FactDetail, line: u32) {
        self.0.add(Fact::new(role, thing, FactSite::line(line)).with(detail));
    }

    fn uses(&mut self, thing: Thing, line: u32) {
        self.add(FactRole::Use, thing, FactDetail::None, line);
    }

    /// The game does without such a thing, or never gets to this line.
    fn may_use(&mut self, thing: Thing, is_needed: bool, line: u32) {
        self.add(FactRole::Use, thing, if is_needed { FactDetail::None } else { FactDetail::Asks }, line);
    }

    fn expect(&mut self, that: Expected, line: u32) {
        self.0.expect(FactSite::line(line), that);
    }

    fn message(&mut self, file: &str, number: AtLine<i32>) {
        self.uses(Thing::message(file, number.value), number.line);
    }

    fn art(&mut self, folder: &str, index: AtLine<i32>) {
        self.uses(Thing::Fid(Fid::of_line(folder, index.value).0), index.line);
    }

    fn compares(&mut self, global: AtLine<i32>, value: i32) {
        self.add(FactRole::Read, Thing::Global(global.value), FactDetail::ComparedWith(value), global.line);
    }

    fn object(&mut self, pid: AtLine<i32>, class: ObjectClass, purpose: &str) {
        self.uses(Thing::Pid(pid.value), pid.line);
        self.expect(Expected::Object { pid: pid.value, class, purpose }, pid.line);
    }

    fn named_map(&mut self, name: &AtLine<String>, effect: &str, is_fatal: bool) {
        self.uses(Thing::NamedMap(&name.value), name.line);
        self.expect(Expected::MapName { name: &name.value, effect, is_fatal }, name.line);
    }

    fn conditions(&mut self, conditions: &[EncounterCondition]) {
        for condition in conditions {
            if let &EncounterCondition::Global { global, value, .. } = condition {
                self.compares(global, value);
            }
        }
    }

    fn world_map(&mut self, world: &WorldMapTable) -> Synopsis<'static> {
        const LOSES_LIST: &str = "the game loses it and the maps after it";
        world.terrains.iter().flat_map(|terrain| &terrain.maps).for_each(|map| self.named_map(map, LOSES_LIST, false));
        for tile in &world.tiles {
            self.art("intrface", tile.art_index);
            tile.mask.iter().for_each(|mask| self.uses(Thing::File(&mask.value), mask.line));
        }
        let squares = world.tiles.iter().flat_map(|tile| &tile.squares).flatten();
        let busy =
            squares.filter(|square| [square.morning, square.afternoon, square.night] != [EncounterFrequency::None; 3]);
        let drawn = BTreeSet::from_iter(busy.map(|square| &square.table.value));
        let is_doubled = world.tables.iter().any(|table| table.encounters.len() > DESCRIPTIONS_PER_TABLE as usize);
        for (number, table) in (0..).zip(&world.tables) {
            table.maps.iter().for_each(|map| self.named_map(map, LOSES_LIST, false));
            let shift = if is_doubled { number * DESCRIPTIONS_PER_TABLE } else { 0 };
            for encounter in &table.encounters {
                let happens = drawn.contains(&table.name.value) && encounter.weight > 0 && !encounter.is_empty();
                let description = Thing::message("game/worldmap", encounter.message.value + shift);
                self.may_use(description, happens, encounter.message.line);
                if let Some(map) = &encounter.map {
                    self.named_map(map, "the encounter takes place on another map", false);
                }
                self.conditions(&encounter.conditions);
            }
        }
        world.groups.iter().flat_map(|group| &group.members).for_each(|member| self.group_member(member));
        world.size().map_or(Synopsis::None, Synopsis::WorldMap)
    }

    fn group_member(&mut self, member: &GroupMember) {
        let Some(pid) = member.pid else { return };
        self.object(pid, ObjectClass::Placeable, "a member of a group");
        for item in &member.items {
            if item.equipped {
                self.object(item.pid, ObjectClass::Equipment, "wielded");
                self.expect(Expected::Wielding { critter: Thing::Pid(pid.value), weapon: item.pid.value }, pid.line);
                let carried = std::array::from_fn(|slot| member.items.get(slot).map_or(0, |item| item.pid.value));
                self.expect(Expected::Supply { weapon: item.pid.value, carried }, pid.line);
            } else {
                self.object(item.pid, ObjectClass::Item, "carried");
            }
        }
        if let Some(index) = member.script_index {
            self.add(FactRole::Use, Thing::Script(index.value.wrapping_add(1)), FactDetail::Starts, index.line);
        }
        self.conditions(&member.conditions);
    }

    fn maps<'a>(&mut self, table: &'a MapTable) -> Synopsis<'a> {
        for (number, map) in (0..).zip(&table.maps) {
            self.add(FactRole::Define, Thing::Map(number), FactDetail::Named(&map.name.value), map.name.line);
            // Whether the map has to be in a layer depends on the whole table, so a check of its own tells.
            self.may_use(Thing::File(&map.key.value), false, map.key.line);
            let sounds = map.ambient_sounds.iter().map(|ambient| &ambient.sound);
            map.music.iter().chain(sounds).for_each(|sound| self.uses(Thing::File(&sound.value), sound.line));
            let names = MapTableLine::name_messages(number);
            self.may_use(Thing::Message { file: "game/map", first: names[0], last: names[2] }, false, map.name.line);
            // The reader has warned of numbers that no map can have.
            for point in map.random_start_points.iter().filter(|point| (0..3).contains(&point.elevation)) {
                let (way, map) = (ArrivalWay::StartPoint, Some(Thing::Map(number)));
                let hex = Some(point.tile.value).filter(|hex| (0..HEXES).contains(hex));
                self.expect(Expected::Arrival { way, map, elevation: point.elevation, hex }, point.tile.line);
            }
        }
        let lines = table.maps.iter().map(|map| MapTableLine { name: &map.name.value, key: &map.key.value });
        Synopsis::MapTable(lines.collect())
    }

    fn areas(&mut self, table: &AreaTable) {
        for (number, area) in (0..).zip(&table.areas) {
            let line = area.name_message.line;
            self.add(FactRole::Define, Thing::Area(number), FactDetail::Named(&area.name), line);
            // An area without an entrance only fills a gap in the numbers.
            self.may_use(Thing::message("game/map", area.name_message.value), !area.entrances.is_empty(), line);
            self.expect(Expected::OnWorldMap { x: area.x, y: area.y }, line);
            area.art_index.into_iter().chain(area.label_art_index).for_each(|index| self.art("intrface", index));
            for (label, entrance) in (FIRST_ENTRANCE_LABEL + 10 * number..).zip(&area.entrances) {
                let (line, is_button) = (entrance.map.line, area.art_index.is_some() && entrance.has_button());
                self.named_map(&entrance.map, "the game does not start", true);
                self.may_use(Thing::message("game/worldmap", label), is_button, line);
                if is_button && (0..3).contains(&entrance.elevation) {
                    let (way, map) = (ArrivalWay::Entrance, Some(Thing::NamedMap(&entrance.map.value)));
                    let hex = Some(entrance.tile).filter(|hex| (0..HEXES).contains(hex));
                    self.expect(Expected::Arrival { way, map, elevation: entrance.elevation, hex }, line);
                }
            }
        }
    }

    fn packets<'a>(&mut self, table: &'a AiTable) -> Synopsis<'a> {
        for packet in &table.packets {
            let number = packet.number;
            self.add(FactRole::Define, Thing::AiPacket(number.value), FactDetail::Named(&packet.name), number.line);
            packet.chem_primary_desire.iter().for_each(|&pid| self.object(pid, ObjectClass::Drug, "a favourite drug"));
            for (_, range) in packet.taunts.ranges() {
                let (first, last) = (range.first.value, range.last.value);
                if first <= last {
                    let taunts = Thing::Message { file: "game/combatai", first, last };
                    // Authors write one number that is no message for a critter that says nothing.
                    self.may_use(taunts, packet.taunts.chance > 0 && first < last, range.first.line);
                }
            }
        }
        let lines = table.packets.iter().map(|packet| PacketLine {
            number: packet.number.value,
            name: &packet.name,
            disposition: packet.disposition.unwrap_or(AiDisposition::None) as u8,
        });
        Synopsis::Packets(lines.collect())
    }

    fn party(&mut self, table: &PartyTable) {
        for member in table.members.iter().filter(|member| member.pid.value != PLAYER_PID) {
            let (pid, gains_levels) = (member.pid, !member.level_pids.is_empty());
            // The trunk of the car is an item that travels with the party.
            let class = if gains_levels { ObjectClass::Critter } else { ObjectClass::Placeable };
            self.object(pid, class, "a party member");
            member.level_pids.iter().for_each(|&pid| self.object(pid, ObjectClass::Critter, "a level of a member"));
            let offered = member.disposition.iter().fold(0, |bits, &word| bits | 1 << word as u8);
            self.expect(Expected::Dispositions { pid: pid.value, offered, gains_levels }, pid.line);
        }
    }

    fn reaches(&mut self, global: AtLine<i32>, least: i32, most: i32, effect: &str) {
        self.expect(Expected::Value { global: global.value, least, most, effect }, global.line);
    }

    fn quests(&mut self, table: &QuestTable) {
        for quest in &table.quests {
            self.message("game/map", quest.location_message);
            self.message("game/quests", quest.description_message);
            self.compares(quest.global, quest.shown_from);
            self.reaches(quest.global, quest.shown_from, i32::MAX, "the quest is never shown");
            if quest.completed_from != quest.shown_from {
                self.compares(quest.global, quest.completed_from);
                self.reaches(quest.global, quest.completed_from, i32::MAX, "the quest is never struck out");
            }
        }
    }

    fn holodisks(&mut self, table: &HolodiskTable) {
        for disk in &table.holodisks {
            self.compares(disk.global, 0);
            self.reaches(disk.global, 1, i32::MAX, "the holodisk is never listed");
            self.message("game/pipboy", disk.name_message);
            self.message("game/pipboy", disk.text_message);
            self.expect(Expected::DiskText(disk.text_message.value), disk.text_message.line);
        }
    }

    fn karma(&mut self, table: &KarmaTable) {
        for title in &table.titles {
            self.compares(title.global, 0);
            self.art("skilldex", title.art_index);
            self.message("game/editor", title.name_message);
            self.message("game/editor", title.description_message);
        }
    }

    fn narration(&mut self, name: &AtLine<String>) {
        self.uses(Thing::File(&format!("sound/speech/narrator/{}.acm", name.value)), name.line);
        self.uses(Thing::File(&format!("text/english/cuts/{}.txt", name.value)), name.line);
    }

    fn endings(&mut self, table: &EndingTable) {
        for slide in &table.slides {
            self.compares(slide.global, slide.value);
            self.reaches(slide.global, slide.value, slide.value, "the slide is never shown");
            self.art("intrface", slide.art_index);
            self.narration(&slide.narration);
        }
    }

    fn deaths(&mut self, table: &DeathTable) {
        for death in &table.deaths {
            death.global.into_iter().for_each(|global| self.compares(global, death.below));
            for area in death.known_area.into_iter().chain(death.unknown_area) {
                self.uses(Thing::Area(area.value), area.line);
            }
            self.narration(&death.narration);
        }
    }
}

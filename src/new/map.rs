//! A new map: its file, its variables, its number, its names, and its place in the world.

use super::changes::refusal;
use super::macros::{Family, commonest};
use super::{NewThing, Planner};
use crate::bake::Kind;
use crate::read::authored;
use crate::read::references::References;
use vaultbake_diagnostics::{Diagnostic, did_you_mean};
use vaultbake_editable::Format;
use vaultbake_editable::names::Domain;
use vaultbake_facts::{MapTableLine, Thing};
use vaultbake_keys::{file_name, file_stem, normalize};
use vaultbake_schemas::gam::MAP_HEADING;
use vaultbake_schemas::map::{BLANK_TILE, Header, Layout, Map, Object, SQUARES, Square};
use vaultbake_schemas::pro::Subtype;
use vaultbake_world::areas::WorldArea;
use vaultbake_world::{TableKind, WorldTable};

const MAPS: &str = TableKind::Maps.key();
const AREAS: &str = TableKind::Areas.key();
/// The header has 16 bytes for the name, `.MAP` and a zero.
const LONGEST_STEM: usize = 11;
const LONGEST_LOOKUP_NAME: usize = 39;
const MOST_ENTRANCES: usize = 10;
const MIDDLE_HEX: i32 = 20_100;

fn blank_map(version: u32) -> Map {
    let header =
        Header { version, start_tile: MIDDLE_HEX, script_number: -1, flags: 4 | 8, darkness: 1, ..Header::default() };
    let squares = vec![Square { roof: BLANK_TILE, floor: BLANK_TILE }; SQUARES];
    let layout =
        Layout { header, global_vars: Vec::new(), local_vars: Vec::new(), squares, scripts: Default::default() };
    Map { layout, objects: Default::default(), trailing: Vec::new() }
}

/// Exits, stairs and ladders that lead from one part of a map to another name the map by its number.
fn keep_passages_within(map: &mut Map, [old, new]: [i32; 2], subtype_of: &mut dyn FnMut(i32) -> Option<Subtype>) {
    for object in map.objects.elevations.iter_mut().flat_map(|elevation| &mut elevation.objects) {
        let leads_to = match (Object::is_exit_grid(object.pid), &mut object.tail[..]) {
            (true, [map, ..]) => map,
            (false, [first, second]) => match subtype_of(object.pid) {
                Some(Subtype::Stairs) => second,
                Some(Subtype::LadderUp | Subtype::LadderDown) => first,
                _ => continue,
            },
            _ => continue,
        };
        if *leads_to == old {
            *leads_to = new;
        }
    }
}

fn entries(pairs: [(&str, &str); 3]) -> Vec<(String, String)> {
    pairs.map(|(key, value)| (key.into(), value.into())).into()
}

impl Planner<'_, '_> {
    /// The key of a map that a layer has, by its file's name, its name in `maps.txt` or its macro.
    pub(super) fn map_key(&self, typed: &str) -> Result<String, Diagnostic> {
        let own = normalize("maps", &format!("{}.map", file_name(typed).split('.').next().unwrap_or_default()));
        let listed = || self.index.map_key(Thing::Map(self.look_up(Domain::Map, typed).ok()?)).map(String::from);
        let mut keys = [Some(own.clone()), listed()].into_iter().flatten();
        keys.find(|key| self.index.asset(key).is_some()).ok_or_else(|| {
            let advice = did_you_mean(file_stem(&own), self.index.of_kind(Kind::Map).map(|map| file_stem(map.key)));
            refusal(format!("no layer has {own}{advice}"))
        })
    }

    fn table(&self, kind: TableKind) -> Result<WorldTable, Diagnostic> {
        Ok(kind.read(kind.key(), self.changes.read(kind.key())?.bytes(), self.index.config.encodings.of(kind.key())).0)
    }

    /// A game of its own that has had no need of `maps.txt` gets one, with the maps that it has.
    fn ensure_map_table(&mut self) -> Result<(), Diagnostic> {
        if self.changes.has(MAPS) || !self.index.is_whole() {
            return Ok(());
        }
        self.changes.create_text(MAPS, None, &[])?;
        let old =
            self.index.of_kind(Kind::Map).filter(|map| map.key.starts_with("maps/")).map(|map| file_stem(map.key));
        for (number, stem) in old.enumerate() {
            let section = entries([("lookup_name", stem), ("map_name", stem), ("saved", "Yes")]);
            self.changes.edit(MAPS, |file| file.add_section(&format!("Map {number:03}"), &section))?;
        }
        Ok(())
    }

    pub(super) fn map(&mut self) -> Result<NewThing, Diagnostic> {
        let (request, index) = (self.request, self.index);
        let prefix = self.prefix_before(|number| index.map_key(Thing::Map(number)).map(file_stem), "MAP_");
        let stem = request.file_stem(&prefix, LONGEST_STEM)?;
        let (key, title) = (normalize("maps", &format!("{stem}.map")), request.title(stem));
        let like = request.like.as_ref().map(|like| self.map_key(like)).transpose()?;
        self.ensure_map_table()?;
        let WorldTable::Maps(table) = self.table(TableKind::Maps)? else { unreachable!("that is the table asked for") };
        if index.has_file(&key) || table.maps.iter().any(|map| map.key.value == key) {
            return Err(refusal(format!("there is a map {key} already")));
        }
        let is_usable = |name: &&str| {
            name.len() <= LONGEST_LOOKUP_NAME
                && name.is_ascii()
                && !name.is_empty()
                && !name.contains([',', ';', '=', '[', ']'])
                && table.maps.iter().all(|map| map.name.value != name.to_lowercase())
        };
        let lookup_name = [title.trim(), stem].into_iter().find(is_usable);
        let lookup_name = lookup_name
            .ok_or_else(|| refusal(format!("{MAPS} has a map named `{stem}` already; give another --title")))?;
        let (number, model) =
            (table.maps.len() as i32, table.maps.iter().find(|map| Some(&map.key.value) == like.as_ref()));
        let model_number = table.maps.iter().position(|map| Some(&map.key.value) == like.as_ref());
        let elevations = self.add_map_files(stem, number, like.as_deref(), model_number)?;

        let old = self.changes.read(MAPS)?;
        let last_name = table.maps.last().and_then(|last| old.lines().into_iter().nth(last.key.line as usize - 1));
        let is_upper = last_name.is_some_and(|line| {
            line.split_once('=')
                .is_some_and(|(_, name)| name.split(';').next().is_some_and(|name| name == name.to_uppercase()))
        });
        let map_name = if is_upper { stem.to_uppercase() } else { stem.to_lowercase() };
        let mut section = entries([("lookup_name", lookup_name), ("map_name", &map_name), ("saved", "Yes")]);
        if let Some(model) = model {
            section.pop();
            let is_rule = |(key, _): &(String, String)| !["lookup_name", "map_name"].contains(&&*key.to_lowercase());
            section.extend(old.section_at(model.key.line as usize).into_iter().filter(is_rule));
        }
        self.changes.edit(MAPS, |file| file.add_section(&format!("Map {number:03}"), &section))?;
        // The game stops at the first number that it does not find, and what follows may have this one.
        if old.lines().iter().any(|line| line.trim().eq_ignore_ascii_case(&format!("[Map {number:03}]"))) {
            return Err(refusal(format!(
                "{MAPS} has a section [Map {number:03}] that the game does not read; mend it first"
            )));
        }
        let family = Family { prefix: &prefix, has: &|_, own| (0..=number).contains(&own) };
        let added = self.add_macro(&family, self.macro_name(&family, stem), number, None)?;
        // A game of its own may do without these names, and a file of them would have to name its other maps too.
        if !index.is_whole() || self.changes.has(&self.changes.text_keys("game/map")[0]) {
            // The editor can add the other elevations at any time.
            for (elevation, message) in MapTableLine::name_messages(number).into_iter().enumerate() {
                let is_wanted = elevations.contains(&elevation) || !self.has_message("game/map", message);
                is_wanted.then(|| self.add_message("game/map", message, &title, None)).transpose()?;
            }
        }
        self.add_entrance(lookup_name, model.map(|model| model.name.value.as_str()))?;
        Ok(NewThing { number, macro_name: added.map(|added| added.name), key })
    }

    fn has_message(&self, name: &str, number: i32) -> bool {
        self.changes
            .read(&self.changes.text_keys(name)[0])
            .is_ok_and(|file| file.message(number).is_ok_and(|text| text.is_some()))
    }

    /// Returns the elevations that the map has.
    fn add_map_files(
        &mut self,
        stem: &str,
        number: i32,
        like: Option<&str>,
        model_number: Option<usize>,
    ) -> Result<Vec<usize>, Diagnostic> {
        let index = self.index;
        let mut map = match like {
            Some(model) => {
                let mut context = self.context();
                let bytes = authored::read_record(Format::Map, model, &mut context)?.bytes;
                let mut references = References::new(index.config, &mut context);
                let mut subtype_of = |pid| references.subtype(pid);
                let read = Map::from_bytes(&bytes, &mut subtype_of);
                let (mut map, _) = read.map_err(|error| Diagnostic::malformed(model, &error))?;
                if let Some(old) = model_number.filter(|old| *old > 0) {
                    keep_passages_within(&mut map, [old as i32, number], &mut subtype_of);
                }
                map
            }
            None => blank_map(if index.config.is_for_fallout_1() { 19 } else { 20 }),
        };
        let header = &mut map.layout.header;
        let name = format!("{}.MAP", stem.to_uppercase());
        (header.name, header.map_id) =
            (std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)), number);
        header.script_number = self.given_script()?.map_or(header.script_number, |line| line + 1);
        let elevations = header.elevations().collect();
        let spellings = index.of_kind(Kind::Map).map(|map| index.tree.display_name(map.source()));
        let is_upper = commonest(spellings.map(|spelling| spelling.contains(".MAP"))) == Some(true);
        let spelled = |extension: &str| {
            let name = format!("{stem}.{extension}");
            format!("maps/{}", if is_upper { name.to_uppercase() } else { name.to_lowercase() })
        };
        let bytes = map.to_bytes().map_err(|error| Diagnostic::malformed(&name, &error))?;
        let newest = index.map_table().and_then(|table| table.last()).map(|line| line.key);
        self.create_like(Format::Map, &spelled("map"), bytes, like.or(newest))?;
        let variables = like.and_then(|model| index.asset(model)?.as_map()).map(|model| model.variables_key);
        match variables.filter(|key| self.changes.has(key)) {
            Some(key) => self.changes.create(&spelled("gam"), None, index.tree.require(key)?)?,
            None => {
                // The game takes the variables from this file, in place of those in the map.
                let stored =
                    map.layout.global_vars.iter().enumerate().map(|(at, value)| format!("MVAR_{at} :={value};"));
                self.changes.create_text(
                    &spelled("gam"),
                    None,
                    &Vec::from_iter([MAP_HEADING.into()].into_iter().chain(stored)),
                )?
            }
        };
        Ok(elevations)
    }

    /// After an exit the game looks for the map among the entrances of the areas, so it gets one that has no button.
    fn add_entrance(&mut self, lookup_name: &str, model: Option<&str>) -> Result<(), Diagnostic> {
        if self.request.area.is_none() && !self.changes.has(AREAS) {
            return Ok(());
        }
        let WorldTable::Areas(table) = self.table(TableKind::Areas)? else {
            unreachable!("that is the table asked for")
        };
        let has_room = |area: &&WorldArea| area.entrances.len() < MOST_ENTRANCES;
        let area = match &self.request.area {
            Some(typed) => {
                let number = || {
                    typed
                        .parse()
                        .ok()
                        .or_else(|| self.macro_number(typed))
                        .and_then(|number| table.areas.get(number as usize))
                };
                // Some mods put a number before each name, as in `02_Shady Sands`.
                let only_one_with_words = || {
                    let words = typed.trim().to_lowercase();
                    let mut found = table.areas.iter().filter(|area| area.name.to_lowercase().contains(&words));
                    found.next().filter(|_| found.next().is_none())
                };
                let area = table
                    .areas
                    .iter()
                    .find(|area| area.name.eq_ignore_ascii_case(typed.trim()))
                    .or_else(number)
                    .or_else(only_one_with_words)
                    .ok_or_else(|| {
                        refusal(format!(
                            "{AREAS} has no area `{typed}`{}",
                            did_you_mean(typed, table.areas.iter().map(|area| area.name.as_str()))
                        ))
                    })?;
                Some(Some(area).filter(has_room).ok_or_else(|| {
                    refusal(format!("{} has {MOST_ENTRANCES} entrances, and the game has room for no more", area.name))
                })?)
            }
            None => table
                .areas
                .iter()
                .filter(has_room)
                .find(|area| area.entrances.iter().any(|entrance| Some(&*entrance.map.value) == model)),
        };
        let Some(area) = area else {
            self.notes.push(format!(
                "no area of {AREAS} has the map, which it needs before an exit can lead to it; --area names one"
            ));
            return Ok(());
        };
        let (key, value) = (format!("entrance_{}", area.entrances.len()), format!("Off,-1,-1,{lookup_name},-1,-1,0"));
        self.changes.edit(AREAS, |file| file.add_to_section(area.name_message.line as usize, &key, &value))
    }
}

//! A new item, critter or piece of scenery.

use super::changes::refusal;
use super::macros::Family;
use super::request::NewKind;
use super::{NewThing, Planner};
use crate::index::list_key;
use crate::read::references::References;
use crate::read::{authored, proto};
use serde_json::json;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::names::Domain;
use vaultbake_editable::{self as editable, Format};
use vaultbake_facts::Thing;
use vaultbake_keys::normalize;
use vaultbake_schemas::fid::Fid;
use vaultbake_schemas::lst;
use vaultbake_schemas::map::ScriptType;
use vaultbake_schemas::pro::{Body, Common, Critter, Item, ItemData, ObjectType, Pro, Scenery, SceneryData, Stats};
use vaultbake_world::TableKind;

const PREFIX: &str = "PID_";
const CAN_USE: u32 = 0x800;
const CAN_USE_ON: u32 = 0x1000;

/// These three give the values that the game's own editor starts from (`proto_item_init` and the like in `proto.cc`).
fn prepare_item(item: &mut Item) {
    item.common = Common { flags: 0xA000_0008, extended_flags: 0xA000, ..Common::default() };
    (item.script_id, item.material, item.size, item.weight, item.inventory_fid, item.sound_id) =
        (-1, 1, 1, 1, -1, b'0');
    match &mut item.data {
        ItemData::Armor(armor) => (armor.perk, armor.male_fid, armor.female_fid) = (-1, -1, -1),
        ItemData::Container(container) => (container.max_size, item.common.extended_flags) = (250, 0x2000 | CAN_USE),
        ItemData::Drug(drug) => {
            (drug.stats, drug.withdrawal_perk, item.common.extended_flags) = ([-1; 3], -1, 0xA000 | CAN_USE_ON)
        }
        ItemData::Weapon(weapon) => (weapon.projectile_pid, weapon.perk, weapon.ammo_pid) = (-1, -1, -1),
        ItemData::Ammo(ammo) => (ammo.quantity, ammo.damage_multiplier, ammo.damage_divisor) = (20, 1, 1),
        ItemData::Misc(misc) => misc.power_pid = -1,
        ItemData::Key(key) => (key.key_code, item.common.extended_flags) = (-1, 0xA000 | CAN_USE_ON),
    }
}

fn prepare_critter(critter: &mut Critter) {
    critter.common = Common { flags: 0x2000_0000, extended_flags: 0x6000, ..Common::default() };
    (critter.script_id, critter.head_fid, critter.ai_packet, critter.team, critter.experience) = (-1, -1, 1, 1, 60);
    // The others follow from the seven, as in `critterUpdateDerivedStats`.
    critter.base_stats = Stats {
        strength: 5,
        perception: 5,
        endurance: 5,
        charisma: 5,
        intelligence: 5,
        agility: 5,
        luck: 5,
        max_hit_points: 30,
        max_action_points: 7,
        armor_class: 5,
        melee_damage: 1,
        carry_weight: 150,
        sequence: 10,
        healing_rate: 1,
        critical_chance: 5,
        radiation_resistance: 10,
        poison_resistance: 25,
        age: 25,
        ..Stats::default()
    };
    // A living thing takes no harm from an EMP.
    critter.base_stats.damage_resistance.emp = 100;
}

fn prepare_scenery(scenery: &mut Scenery) {
    let is_usable = !matches!(scenery.data, SceneryData::Generic(_) | SceneryData::Elevator(_));
    scenery.common.extended_flags = 0x2000 | if is_usable { CAN_USE } else { 0 };
    (scenery.script_id, scenery.material, scenery.sound_id) = (-1, 1, b'0');
    match &mut scenery.data {
        SceneryData::Stairs(stairs) => (stairs.destination, stairs.destination_map) = (-1, -1),
        SceneryData::Elevator(elevator) => (elevator.elevator_type, elevator.level) = (-1, -1),
        SceneryData::LadderUp(ladder) | SceneryData::LadderDown(ladder) => ladder.destination = -1,
        SceneryData::Door(_) | SceneryData::Generic(_) => {}
    }
}

impl Planner<'_, '_> {
    fn blank(&self, object_type: ObjectType) -> Result<Pro, Diagnostic> {
        let name_of = |pro: &Pro| json!(pro.subtype()).as_str().map(String::from);
        let usual = if object_type == ObjectType::Item { "misc" } else { "generic" };
        let wanted = self.request.subtype.as_deref().unwrap_or(usual).to_lowercase().replace('-', "_");
        let blanks = || Pro::blanks().filter(|pro| pro.object_type() == object_type);
        let mut pro = blanks().find(|pro| name_of(pro).is_none_or(|name| name == wanted)).ok_or_else(|| {
            refusal(format!(
                "--type is one of {}, and not `{wanted}`",
                Vec::from_iter(blanks().filter_map(|pro| name_of(&pro))).join(", ")
            ))
        })?;
        match &mut pro.body {
            Body::Item(item) => prepare_item(item),
            Body::Scenery(scenery) => prepare_scenery(scenery),
            Body::Critter(critter) => {
                prepare_critter(critter);
                critter.damage_type = (!self.index.config.is_for_fallout_1()).then_some(0);
                let packets = self.index.asset(TableKind::Ai.key()).into_iter().flat_map(|table| table.definitions());
                let numbers = packets
                    .filter_map(|fact| if let Thing::AiPacket(number) = fact.thing { Some(number) } else { None });
                // Packet 0 is the player's.
                critter.ai_packet = numbers.min_by_key(|&number| (number < 1, number)).unwrap_or(1);
            }
            _ => {}
        }
        Ok(pro)
    }

    /// Takes a macro, with or without its prefix, a pid or a key.
    fn model(&self, typed: &str, object_type: ObjectType) -> Result<Pro, Diagnostic> {
        let hexadecimal = || i32::from_str_radix(typed.strip_prefix("0x")?, 16).ok();
        let key = match normalize("", typed) {
            path if let Some(at) = path.rfind("proto/") => path[at..].trim_end_matches(".json").into(),
            _ => {
                let pid =
                    typed.parse().ok().or_else(hexadecimal).or_else(|| self.macro_number(&format!("{PREFIX}{typed}")));
                let pid = pid.map_or_else(|| self.look_up(Domain::Pid, typed), Ok)?;
                let key = References::new(self.index.config, &mut self.context()).prototype(pid).key;
                key.ok_or_else(|| refusal(format!("no list in the layers has pid {pid}")))?.to_string()
            }
        };
        if !authored::exists(&key, &mut self.context()) {
            return Err(refusal(format!(
                "no layer has {key}; for the base game's prototypes, set `install` in the config"
            )));
        }
        let (pro, _) = proto::read(&key, &mut self.context())?;
        if pro.object_type() != object_type {
            return Err(refusal(format!("{typed} is {key}, which is not in proto/{}", object_type.folder())));
        }
        Ok(pro)
    }

    /// Without art of its own, it borrows that of the newest of its type.
    fn borrowed_art(&mut self, object_type: ObjectType, count: usize) -> i32 {
        let mut newest_first =
            (1..=count as i32).rev().filter_map(|line| self.index.proto((object_type as i32) << 24 | line));
        let fid =
            newest_first.find(|proto| Fid(proto.fid).folder() == Some(object_type.folder())).map(|proto| proto.fid);
        self.notes
            .push("it has another prototype's art for now; choose its own in the viewer's form, or give --art".into());
        fid.unwrap_or(Fid::of_line(object_type.folder(), 0).0)
    }

    pub(super) fn prototype(&mut self) -> Result<NewThing, Diagnostic> {
        let request = self.request;
        let object_type = match request.kind {
            NewKind::Item => ObjectType::Item,
            NewKind::Critter => ObjectType::Critter,
            _ => ObjectType::Scenery,
        };
        let (folder, name) = (object_type.folder(), request.bare_name(PREFIX));
        let mut pro =
            request.like.as_ref().map_or_else(|| self.blank(object_type), |like| self.model(like, object_type))?;
        let inherited = request.like.as_ref().and_then(|_| {
            References::new(self.index.config, &mut self.context())
                .object_text(object_type, pro.message_id.wrapping_add(1))
        });
        let list = list_key(("proto", folder));
        self.ensure(&list, &[])?;
        let lines = self.changes.edit(&list, |file| file.list_lines())?;
        let line = lines.len() as i32 + 1;
        (pro.pid, pro.message_id) = ((object_type as i32) << 24 | line, line * 100);
        pro.fid = match &request.art {
            Some(art) => self.art(folder, art, name)?,
            None if request.like.is_some() => pro.fid,
            None => self.borrowed_art(object_type, lines.len()),
        };
        let script_id = self.given_script()?.map(|line| (ScriptType::for_object(object_type) as i32) << 24 | line);
        match &mut pro.body {
            Body::Item(item) => {
                item.script_id = script_id.unwrap_or(item.script_id);
                let own_picture =
                    request.art.as_ref().filter(|art| request.like.is_none() && (self.import)(art).is_some());
                if let Some(art) = request.inventory_art.as_ref().or(own_picture) {
                    item.inventory_fid = self.art("inven", art, name)?;
                }
            }
            Body::Critter(critter) => critter.script_id = script_id.unwrap_or(critter.script_id),
            Body::Scenery(scenery) => scenery.script_id = script_id.unwrap_or(scenery.script_id),
            _ => {}
        }
        if object_type == ObjectType::Critter && script_id.is_none() && pro.script_line().is_some() {
            self.notes.push(
                "it runs its model's script, and the game shows the name that goes with that; --script gives another"
                    .into(),
            );
        }
        let key = self.add_prototype_file(&pro, &list, &lines)?;
        let family = Family { prefix: PREFIX, has: &|_, pid| ObjectType::of(pid) == Some(object_type) };
        let added = self.add_macro(&family, self.macro_name(&family, name), pro.pid, None)?;
        let title = request.title(name);
        self.add_message(object_type.name_file(), pro.message_id, &title, None)?;
        self.add_message(
            object_type.name_file(),
            pro.message_id + 1,
            &request.description.clone().or(inherited).unwrap_or(title),
            None,
        )?;
        Ok(NewThing { number: pro.pid, macro_name: added.map(|added| added.name), key })
    }

    /// The file is named after its line if that name is free. It is JSON if the one before it is.
    fn add_prototype_file(&mut self, pro: &Pro, list: &str, lines: &[String]) -> Result<String, Diagnostic> {
        let key_of = |name: &str| normalize(&format!("proto/{}", pro.object_type().folder()), name);
        let is_taken = |name: &String| {
            self.index.has_file(&key_of(name))
                || lines.iter().any(|line| lst::proto_name(line).eq_ignore_ascii_case(name))
        };
        let name = (lines.len() + 1..)
            .map(|number| format!("{number:08}.pro"))
            .find(|name| !is_taken(name))
            .expect("the numbers go on");
        let (key, last) = (key_of(&name), lines.last().map(|line| key_of(lst::proto_name(line))));
        let bytes = pro.to_bytes().map_err(|error| Diagnostic::malformed(&key, &error))?;
        self.create_like(Format::Pro, &key, bytes, last.as_deref())?;
        self.changes.edit(list, |file| file.add_to_list(name)).map(|_| key)
    }

    /// Adds a map or a prototype in the form that `model` has: as the game's file, or as its JSON.
    pub(super) fn create_like(
        &mut self,
        format: Format,
        spelling: &str,
        bytes: Vec<u8>,
        model: Option<&str>,
    ) -> Result<(), Diagnostic> {
        match model.is_some_and(|model| authored::source_of(model, &mut self.context()).ends_with(".json")) {
            true => self.changes.create(
                &format!("{spelling}.json"),
                None,
                editable::decode(format, spelling, &bytes)?.into_bytes(),
            ),
            false => self.changes.create(spelling, None, bytes),
        }
        .map(drop)
    }
}

//! The art, prototype and list lines of each thing in the catalog.

use crate::Files;
use crate::catalog::{CATALOG, ThingKind};
use crate::models::figures::Pose;
use crate::picture::{Reel, frm};
use crate::render::render;
use crate::solid::Model;
use std::collections::BTreeMap;
use vaultbake_schemas::frm::Frm;
use vaultbake_schemas::pro::{self, Body, Common, ItemData, ObjectType, Pro, SceneryData};

pub type SampleProtos = BTreeMap<&'static str, Pro>;

const NO_BLOCK: u32 = 0x10;
const GIVES_LIGHT: u32 = 0x20;
const CAN_USE: u32 = 0x800;
const CAN_TALK: u32 = 0x4000;
const CAN_PICK_UP: u32 = 0x8000;
const WOOD: i32 = 3;
pub const HIT_POINTS: i32 = 30;

/// A walk of eight frames crosses two hexes. These are its steps, by direction.
const STEPS: [[i16; 2]; 6] = [[4, -3], [8, 0], [4, 3], [-4, 3], [-8, 0], [-4, -3]];

fn figure(model: fn(Pose) -> Model, frames: u8, stride: i16) -> Frm {
    let reel = |(direction, step): (u8, [i16; 2])| {
        let picture = |frame| {
            let posed = model(Pose { phase: f64::from(frame) / f64::from(frames), stride: stride.into() });
            // Figures are modelled facing direction 2.
            render(&posed.iter().map(|solid| solid.turned((2.0 - f64::from(direction)) / 6.0)).collect::<Model>(), 11.0)
        };
        Reel { pictures: (0..frames).map(picture).collect(), step: step.map(|pixels| pixels * stride) }
    };
    frm(10, (0..).zip(STEPS).map(reel).collect())
}

/// The art files of a thing, by the suffix of their names.
fn art(kind: &ThingKind) -> Vec<(&'static str, Frm)> {
    let in_place = |pictures| vec![("", frm(10, vec![Reel { pictures, step: [0, 0] }]))];
    match *kind {
        ThingKind::Critter(model) => vec![("aa", figure(model, 1, 0)), ("ab", figure(model, 8, 1))],
        ThingKind::Door(model) => in_place((0..6).map(|frame| render(&model(f64::from(frame) / 5.0), 0.0)).collect()),
        ThingKind::Prop(model, shadow) => in_place(vec![render(&model(), shadow)]),
        ThingKind::Container(model)
        | ThingKind::Key(model)
        | ThingKind::Goods(model)
        | ThingKind::Fixture(model)
        | ThingKind::Wall(model) => in_place(vec![render(&model(), 0.0)]),
    }
}

fn critter() -> Body {
    let base_stats = pro::Stats {
        strength: 5,
        perception: 6,
        endurance: 5,
        charisma: 7,
        intelligence: 6,
        agility: 6,
        luck: 5,
        max_hit_points: HIT_POINTS,
        max_action_points: 8,
        carry_weight: 150,
        ..Default::default()
    };
    Body::Critter(Box::new(pro::Critter {
        common: Common { extended_flags: CAN_TALK, ..Common::default() },
        script_id: -1,
        head_fid: -1,
        base_stats,
        damage_type: Some(0),
        ..Default::default()
    }))
}

fn body(name: &str, kind: &ThingKind) -> Body {
    let common = |flags, extended_flags| Common { flags, extended_flags, ..Common::default() };
    let (script_id, material, sound_id) = (-1, WOOD, b'0');
    let item = |common, weight, cost, data| {
        Body::Item(pro::Item { common, script_id, material, size: 1, weight, cost, inventory_fid: -1, sound_id, data })
    };
    let scenery = |common, data| Body::Scenery(pro::Scenery { common, script_id, material, sound_id, data });
    let generic = SceneryData::Generic(pro::Generic::default());
    match kind {
        ThingKind::Container(_) => {
            item(common(0, CAN_USE), 40, 25, ItemData::Container(pro::Container { max_size: 100, open_flags: 0 }))
        }
        ThingKind::Key(_) => item(common(NO_BLOCK, CAN_PICK_UP), 0, 5, ItemData::Key(pro::Key { key_code: -1 })),
        ThingKind::Goods(_) => {
            let data = ItemData::Misc(pro::MiscItem { power_pid: -1, ..Default::default() });
            item(common(NO_BLOCK, CAN_PICK_UP), 1, 2, data)
        }
        ThingKind::Critter(_) => critter(),
        ThingKind::Door(_) => scenery(common(0, CAN_USE), SceneryData::Door(pro::Door { open_flags: 0, key_code: -1 })),
        ThingKind::Prop(..) if name == "campfire" => {
            scenery(Common { light_radius: 4, light_intensity: 0x10000, ..common(GIVES_LIGHT, CAN_USE) }, generic)
        }
        ThingKind::Prop(..) | ThingKind::Fixture(_) => scenery(Common::default(), generic),
        ThingKind::Wall(_) => Body::Wall(pro::Wall {
            common: common(if name == "doorway" { NO_BLOCK } else { 0 }, 0),
            script_id,
            material,
        }),
    }
}

pub fn write(files: &mut Files) -> SampleProtos {
    let mut protos = SampleProtos::new();
    for (name, kind) in &CATALOG {
        let mut pro = Pro { pid: 0, message_id: 0, fid: 0, body: body(name, kind), trailing: Vec::new() };
        let object_type = pro.object_type();
        let (folder, type_bits) = (object_type.folder(), (object_type as i32) << 24);
        for (suffix, frm) in art(kind) {
            files.add(format!("art/{folder}/{name}{suffix}.frm"), frm.to_bytes());
        }
        let art_line = if object_type == ObjectType::Critter { format!("{name},0") } else { format!("{name}.frm") };
        let line = files.list("art", folder, &art_line);
        let number = line + 1;
        (pro.pid, pro.message_id, pro.fid) = (type_bits | number, number * 100, type_bits | line);
        files.list("proto", folder, &format!("{number:08}.pro"));
        files.add(format!("proto/{folder}/{number:08}.pro"), pro.to_bytes());
        protos.insert(name, pro);
    }
    protos
}

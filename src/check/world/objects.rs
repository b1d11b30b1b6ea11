//! Pids that exist, but are of the wrong sort for their place.

use super::Problem;
use crate::index::ModIndex;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{ObjectClass, ProtoTraits};
use vaultbake_schemas::pro::ObjectType;

/// The engine has this pid built in.
const MONEY: i32 = 41;

pub fn wrong_class(index: &ModIndex, pid: i32, class: ObjectClass, purpose: &str) -> Option<Problem> {
    let object_type = ObjectType::of(pid)?;
    // The top byte tells the type even of a prototype that is in the base game.
    let traits = || index.proto(pid).map(|proto| proto.traits);
    let is_item = object_type == ObjectType::Item;
    let (fits, wanted) = match class {
        _ if pid == 0 => (false, "a prototype; their numbers start at 1"),
        ObjectClass::Critter => (object_type == ObjectType::Critter, "a critter"),
        ObjectClass::Item => (is_item, "an item"),
        ObjectClass::Placeable => (object_type != ObjectType::Tile, "an object"),
        ObjectClass::Projectile => (object_type == ObjectType::Misc || is_item, "a misc object or an item"),
        ObjectClass::Drug => (is_item && matches!(traits(), None | Some(ProtoTraits::Drug)), "a drug"),
        ObjectClass::Ammo => (is_item && matches!(traits(), None | Some(ProtoTraits::Ammo { .. })), "ammunition"),
        ObjectClass::Equipment => {
            (is_item && !matches!(traits(), Some(ProtoTraits::Ammo { .. } | ProtoTraits::Drug)), "a weapon or armour")
        }
    };
    (!fits).then(|| (Code::WrongObjectType, format!("pid {pid:#010x} is {purpose}, but it is not {wanted}")))
}

pub fn wrong_ammo(index: &ModIndex, weapon: i32, ammo: i32) -> Option<Problem> {
    match (index.proto(weapon)?.traits, index.proto(ammo)?.traits) {
        (ProtoTraits::Weapon { caliber: takes, .. }, ProtoTraits::Ammo { caliber }) if takes != caliber => {
            let message = format!(
                "the weapon with pid {weapon} has caliber {takes}, and its ammunition with pid {ammo} has {caliber}, \
                 so it cannot be reloaded with that"
            );
            Some((Code::WrongAmmo, message))
        }
        _ => None,
    }
}

pub fn useless_ammo(index: &ModIndex, weapon: i32, carried: [i32; 10]) -> Option<Problem> {
    let ProtoTraits::Weapon { caliber: takes @ 1.., .. } = index.proto(weapon)?.traits else { return None };
    let mut misfit = None;
    for pid in carried.into_iter().filter(|&pid| pid != 0 && pid != weapon && pid != MONEY) {
        // An item that is in no layer may be the right ammunition, and another weapon may be what it is for.
        match index.proto(pid)?.traits {
            ProtoTraits::Ammo { caliber } if caliber != takes => misfit = Some(pid),
            ProtoTraits::Ammo { .. } | ProtoTraits::Weapon { caliber: 1.., .. } => return None,
            _ => {}
        }
    }
    wrong_ammo(index, weapon, misfit?)
}

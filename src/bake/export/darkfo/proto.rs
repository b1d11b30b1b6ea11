//! `proto/pro.json`: every prototype, by folder and by the number in its file's name.

use super::KIND;
use crate::bake::export::joined;
use crate::bake::publish_json;
use crate::read::proto;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Context;
use vaultbake_schemas::pro::{Body, ByDamageType, Critter, DelayedEffect, Item, ItemData, Pro};
use vaultbake_schemas::pro::{Scenery, SceneryData, Stats, Subtype};

const FOLDERS: [&str; 5] = ["items", "critters", "scenery", "walls", "misc"];

/// Returns a prototype's folder and number, provided that it belongs in the exported file.
pub fn place(key: &str) -> Option<(&str, u32)> {
    let (folder, name) = key.strip_prefix("proto/")?.strip_suffix(".pro")?.split_once('/')?;
    FOLDERS.contains(&folder).then_some((folder, name.parse().ok()?))
}

pub fn bake(key: &Arc<str>, sources: &[Arc<str>], context: &mut Context) -> Result<(), Diagnostic> {
    let mut folders = BTreeMap::from(FOLDERS.map(|folder| (folder, BTreeMap::new())));
    for source in sources {
        // A broken prototype is left out; its own job reports it.
        if let (Some((folder, number)), Ok((pro, _))) = (place(source), proto::read(source, context)) {
            folders.entry(folder).or_default().insert(number, record(&pro));
        }
    }
    publish_json(KIND, key, &folders, Vec::new(), context);
    Ok(())
}

fn record(pro: &Pro) -> Value {
    let (common, extra) = match &pro.body {
        Body::Item(body) => (&body.common, json!({ "extra": item(body) })),
        Body::Critter(body) => (&body.common, json!({ "extra": critter(body) })),
        Body::Scenery(body) => (&body.common, json!({ "extra": scenery(body) })),
        Body::Wall(body) => (&body.common, Value::Null),
        Body::Misc(common) => (common, Value::Null),
        Body::Tile(_) => (&Default::default(), Value::Null),
    };
    let shared = json!({
        "pid": pro.pid & 0xFFFF, "type": pro.pid >> 24, "textID": pro.message_id,
        "frmPID": pro.fid & 0xFFFF, "frmType": pro.fid >> 24 & 0xFF,
        "lightRadius": common.light_radius, "lightIntensity": common.light_intensity, "flags": common.flags as i32,
    });
    joined(shared, extra)
}

/// Quotes bytes as Python 2 does.
fn python_literal(bytes: &[u8]) -> String {
    let quote = if bytes.contains(&b'\'') && !bytes.contains(&b'"') { '"' } else { '\'' };
    let escape = |&byte: &u8| match char::from(byte) {
        other_quote @ ('"' | '\'') if other_quote != quote => other_quote.to_string(),
        _ => byte.escape_ascii().to_string(),
    };
    format!("{quote}{}{quote}", bytes.iter().map(escape).collect::<String>())
}

fn item(item: &Item) -> Value {
    let [flags @ .., attack_mode] = item.common.extended_flags.to_be_bytes();
    // The converter takes three fields from the quoted text, not from the bytes, and the client relies on that.
    let text = python_literal(&flags);
    let shared = json!({
        "flagsExt": text, "itemFlags": text.as_bytes()[0], "actionFlags": text.as_bytes()[1], "weaponFlags": text.as_bytes()[2],
        "attackMode": attack_mode, "scriptID": item.script_id, "subType": item.data.subtype() as u32,
        "materialID": item.material, "size": item.size, "weight": item.weight, "cost": item.cost,
        "invFRM": item.inventory_fid, "soundID": item.sound_id,
    });
    let own = match &item.data {
        ItemData::Weapon(weapon) => json!({
            "animCode": weapon.animation_code, "minDmg": weapon.min_damage, "maxDmg": weapon.max_damage,
            "dmgType": weapon.damage_type, "maxRange1": weapon.primary_range, "maxRange2": weapon.secondary_range,
            "projPID": weapon.projectile_pid, "minST": weapon.min_strength,
            "APCost1": weapon.primary_ap_cost, "APCost2": weapon.secondary_ap_cost,
            "critFail": weapon.critical_failure_table, "perk": weapon.perk, "rounds": weapon.burst_rounds,
            "caliber": weapon.caliber, "ammoPID": weapon.ammo_pid, "maxAmmo": weapon.ammo_capacity,
            "soundID": char::from(weapon.sound_code),
        }),
        ItemData::Ammo(ammo) => json!({
            "caliber": ammo.caliber, "quantity": ammo.quantity,
            "AC modifier": ammo.armor_class_modifier, "DR modifier": ammo.damage_resistance_modifier,
            "damMult": ammo.damage_multiplier, "damDiv": ammo.damage_divisor,
        }),
        ItemData::Armor(armor) => json!({
            "AC": armor.armor_class, "stats": protection(&armor.damage_threshold, &armor.damage_resistance),
            "perk": armor.perk, "maleFID": armor.male_fid, "femaleFID": armor.female_fid,
        }),
        ItemData::Drug(drug) => json!({
            "stat0": drug.stats[0], "stat1": drug.stats[1], "stat2": drug.stats[2],
            "amount0": drug.amounts[0], "amount1": drug.amounts[1], "amount2": drug.amounts[2],
            "firstDelayed": delayed(&drug.delayed_effects[0]), "secondDelayed": delayed(&drug.delayed_effects[1]),
            "addictionRate": drug.addiction_chance, "addictionEffect": drug.withdrawal_perk,
            "addictionOnset": drug.withdrawal_onset,
        }),
        ItemData::Container(_) | ItemData::Misc(_) | ItemData::Key(_) => Value::Null,
    };
    joined(shared, own)
}

fn delayed(DelayedEffect { delay, amounts }: &DelayedEffect) -> Value {
    json!({ "duration": delay, "amount0": amounts[0], "amount1": amounts[1], "amount2": amounts[2] })
}

fn protection(threshold: &ByDamageType, resistance: &ByDamageType) -> Value {
    let named = |(prefix, by): (&'static str, &ByDamageType)| {
        let types = ["Normal", "Laser", "Fire", "Plasma", "Electrical", "EMP", "Explosive"];
        let values = [by.normal, by.laser, by.fire, by.plasma, by.electrical, by.emp, by.explosion];
        types.into_iter().zip(values).map(move |(name, value)| (format!("{prefix} {name}"), value))
    };
    [("DT", threshold), ("DR", resistance)].into_iter().flat_map(named).collect()
}

fn stats(stats: &Stats) -> Value {
    let plain = json!({
        "STR": stats.strength, "PER": stats.perception, "END": stats.endurance, "CHR": stats.charisma,
        "INT": stats.intelligence, "AGI": stats.agility, "LUK": stats.luck,
        "HP": stats.max_hit_points, "AP": stats.max_action_points, "AC": stats.armor_class,
        "Unarmed": stats.unarmed_damage, "Melee": stats.melee_damage, "Carry": stats.carry_weight,
        "Sequence": stats.sequence, "Healing Rate": stats.healing_rate,
        "Critical Chance": stats.critical_chance, "Better Criticals": stats.better_criticals,
        "DR Radiation": stats.radiation_resistance, "DR Poison": stats.poison_resistance,
    });
    joined(plain, protection(&stats.damage_threshold, &stats.damage_resistance))
}

fn critter(critter: &Critter) -> Value {
    let (base, bonus, skills) = (&critter.base_stats, &critter.bonus_stats, &critter.skills);
    let skills = json!({
        "Small Guns": skills.small_guns, "Big Guns": skills.big_guns, "Energy Weapons": skills.energy_weapons,
        "Unarmed": skills.unarmed, "Melee": skills.melee_weapons, "Throwing": skills.throwing,
        "First Aid": skills.first_aid, "Doctor": skills.doctor, "Sneak": skills.sneak, "Lockpick": skills.lockpick,
        "Steal": skills.steal, "Traps": skills.traps, "Science": skills.science, "Repair": skills.repair,
        "Speech": skills.speech, "Barter": skills.barter, "Gambling": skills.gambling, "Outdoorsman": skills.outdoorsman,
    });
    json!({
        "actionFlags": critter.common.extended_flags as i32, "scriptID": critter.script_id, "headFID": critter.head_fid,
        "AI": critter.ai_packet, "team": critter.team, "flags": critter.critter_flags as i32,
        "baseStats": stats(base), "age": base.age, "gender": base.gender,
        "bonusStats": stats(bonus), "bonusAge": bonus.age, "bonusGender": bonus.gender,
        "skills": skills, "bodyType": critter.body_type, "XPValue": critter.experience, "killType": critter.kill_type,
        "damageType": null,
    })
}

fn scenery(scenery: &Scenery) -> Value {
    let flags = scenery.common.extended_flags;
    let shared = json!({
        "wallLightTypeFlags": (flags >> 16) as i16, "actionFlags": flags as i16, "scriptPID": scenery.script_id,
        "subType": scenery.data.subtype() as u32 - Subtype::Door as u32,
        "materialID": scenery.material, "soundID": scenery.sound_id,
    });
    let own = match &scenery.data {
        SceneryData::Door(door) => json!({ "walkthroughFlag": door.open_flags as i32 }),
        SceneryData::Stairs(stairs) => {
            json!({ "destination": stairs.destination, "destinationMap": stairs.destination_map })
        }
        SceneryData::Elevator(lift) => json!({ "elevatorType": lift.elevator_type, "elevatorLevel": lift.level }),
        SceneryData::LadderUp(ladder) | SceneryData::LadderDown(ladder) => json!({ "destination": ladder.destination }),
        SceneryData::Generic(_) => Value::Null,
    };
    joined(shared, own)
}

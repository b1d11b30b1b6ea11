//! What the numbers that engine functions take and give stand for.

use super::{ItemAccess, ItemKind};

/// The argument that is the number of something.
pub fn numbered_argument(function: &str) -> Option<(usize, ItemKind, ItemAccess)> {
    let (position, kind) = match function {
        "global_var" => return Some((0, ItemKind::GlobalVar, ItemAccess::Read)),
        "set_global_var" => return Some((0, ItemKind::GlobalVar, ItemAccess::Write)),
        "map_var" => return Some((0, ItemKind::MapVar, ItemAccess::Read)),
        "set_map_var" => return Some((0, ItemKind::MapVar, ItemAccess::Write)),
        "local_var" => return Some((0, ItemKind::LocalVar, ItemAccess::Read)),
        "set_local_var" => return Some((0, ItemKind::LocalVar, ItemAccess::Write)),
        "create_object_sid" | "proto_data" | "party_member_obj" | "kill_critter_type" => (0, ItemKind::Prototype),
        "get_proto_data" | "set_proto_data" => (0, ItemKind::Prototype),
        "obj_is_carrying_obj_pid" | "obj_carrying_pid_obj" | "set_weapon_ammo_pid" => (1, ItemKind::Prototype),
        "tile_contains_pid_obj" | "tile_contains_obj_pid" => (2, ItemKind::Prototype),
        "start_gdialog" => (0, ItemKind::Script),
        "get_pc_base_stat" | "get_pc_extra_stat" | "set_pc_base_stat" | "set_pc_extra_stat" => (0, ItemKind::Stat),
        "get_critter_stat" | "set_critter_stat" | "do_check" => (1, ItemKind::Stat),
        "get_critter_base_stat" | "get_critter_extra_stat" => (1, ItemKind::Stat),
        "set_critter_base_stat" | "set_critter_extra_stat" => (1, ItemKind::Stat),
        "has_skill" | "using_skill" | "roll_vs_skill" | "critter_mod_skill" => (1, ItemKind::Skill),
        _ => (message_argument(function)?, ItemKind::Script),
    };
    Some((position, kind, ItemAccess::Use))
}

/// The argument that is the script whose messages are meant. The next is the message's number.
pub fn message_argument(function: &str) -> Option<usize> {
    match function {
        "message_str" | "gsay_reply" | "gsay_option" | "gsay_message" => Some(0),
        "giq_option" => Some(1),
        _ => None,
    }
}

pub fn result(function: &str) -> Option<ItemKind> {
    match function {
        "obj_pid" | "get_weapon_ammo_pid" => Some(ItemKind::Prototype),
        "action_being_used" => Some(ItemKind::Skill),
        _ => None,
    }
}

//! The engine functions that only a client can have, since they need a game in motion.

#[rustfmt::skip]
const COMBAT_AND_AI: [&str; 13] = [
    "attack", "attack_complex", "attack_setup", "combat_data", "combat_is_initialized", "critter_dmg",
    "critter_stop_attacking", "explosion", "get_last_attacker", "get_last_target", "metarule2_explosions",
    "terminate_combat", "block_combat",
];
/// In the last four, a critter walks to an object before it acts.
const PATHS: [&str; 6] = ["path_find_to", "obj_blocking_line", "pickup_obj", "drop_obj", "use_obj", "use_obj_on_obj"];

/// Whether a function belongs to combat, AI, path-finding or animation.
pub fn is_for_action(name: &str) -> bool {
    COMBAT_AND_AI.contains(&name) || PATHS.contains(&name) || name.starts_with("anim") || name.starts_with("reg_anim_")
}

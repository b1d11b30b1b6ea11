// sfall's later functions have no opcode: `sfall_func2("string_find", a, b)` calls the engine's `string_find(a, b)`.

import { FUNCTIONS } from "./functions.js";

/** Those of sfall 4.5. */
export const METARULES = `
add_extra_msg_file add_iface_tag add_g_timer_event add_trait art_cache_clear art_frame_data attack_is_aimed
car_gas_amount combat_data create_win critter_inven_obj2 dialog_message dialog_obj display_stats draw_image
draw_image_scaled encounter_detection exec_map_update_scripts floor2 get_can_rest_on_map get_combat_free_move
get_current_inven_size get_cursor_mode get_flags get_ini_config get_ini_section get_ini_sections get_inven_ap_cost
get_map_enter_position get_metarule_table get_object_ai_data get_object_data get_outline get_sfall_arg_at
get_stat_max get_stat_min get_string_pointer get_terrain_name get_text_width get_window_attribute has_fake_perk_npc
has_fake_trait_npc hide_window interface_art_draw interface_overlay interface_print intface_hide intface_is_hidden
intface_redraw intface_show inventory_redraw item_make_explosive item_weight lock_is_jammed loot_obj message_box
metarule_exist npc_engine_level_up obj_is_openable obj_under_cursor objects_in_radius opcode_exists outlined_object
real_dude_obj reg_anim_animate_and_move remove_timer_event remove_wm_town_names set_can_rest_on_map
set_car_intface_art set_combat_free_move set_cursor_mode set_drugs_data set_dude_obj set_fake_perk_npc
set_fake_trait_npc set_flags set_fo1_hit_chance set_iface_tag_text set_ini_setting set_map_enter_position
set_object_data set_outline set_quest_failure_value set_reaction_thresholds set_rest_heal_time set_rest_mode
set_scr_name set_selectable_perk_npc set_spray_settings set_terrain_name set_town_title set_unique_id
set_unjam_locks_time set_window_flag set_worldmap_heal_time show_window signal_close_game spatial_radius
string_compare string_find string_format string_to_case tile_by_position tile_refresh_display unjam_lock
unwield_slot win_fill_color
`
  .trim()
  .split(/\s+/);

const KNOWN = new Set(METARULES);
const OPCODES = new Set(FUNCTIONS.map(({ opcode }) => opcode));

/** @type {import("./engine.js").Functions} */
export const metaruleFunctions = {
  metarule_exist: (name) => Number(KNOWN.has(name)),
  opcode_exists: (opcode) => Number(OPCODES.has(opcode)),
  get_metarule_table() {
    return this.$arrays.fromList(METARULES);
  },
};

for (const { name: opcodeName } of FUNCTIONS.filter(({ name }) => name.startsWith("sfall_func"))) {
  metaruleFunctions[opcodeName] = function (name, ...args) {
    // These names are not reserved, so the script may have a procedure or variable of the same one.
    const engine = Object.getPrototypeOf(this);
    return KNOWN.has(name) ? engine[name].apply(this, args) : this.$stub(String(name), args);
  };
}

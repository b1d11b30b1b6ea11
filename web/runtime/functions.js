/**
 * The engine's functions, one a line: opcode, name, arguments, use, traits. The compiler reads
 * this same table.
 *
 * - Arguments: `v` is a value and `p` a procedure; `-` is none, and `*` any number.
 * - Use: a `value` is an expression, an `action` a statement, and `both` either.
 * - Traits: `blocks` may pause the script. A `query` changes nothing that a player could see, so a call
 *   whose result is unused may be dropped. `pure` is a query that sslc's optimiser knows for one.
 */
const TABLE = `
8008 callstart v action blocks
8009 exec v action
800a spawn v action blocks
800b fork v action
800f detach - action
8047 wait v action blocks
804a startcritical - action
804b endcritical - action
804c sayquit - action
804d sayend - action blocks
804e saystart - action
804f saystartpos v action
8050 sayreplytitle v action
8051 saygotoreply v action
8052 sayreply vv action
8053 sayoption vp action
8054 saymessage vv action blocks
8055 sayreplywindow vvvvv action
8056 sayoptionwindow vvvvv action
8057 sayborder vv action
8058 sayscrollup vvvvvv action
8059 sayscrolldown vvvvvv action
805a saysetspacing v action
805b sayoptioncolor vvv action
805c sayreplycolor vvv action
805d sayrestart - action
805e saygetlastpos - value
805f sayreplyflags v action
8060 sayoptionflags v action
8061 saymessagetimeout v action
8062 createwin vvvvv action
8063 deletewin v action
8064 selectwin v action
8065 resizewin vvvvv action
8066 scalewin vvvvv action
8067 showwin - action
8068 fillwin vvv action
8069 fillrect vvvvvvv action
806a fillwin3x3 v action
806b display v action
806c displaygfx vvvvv action
806d displayraw v action
806e loadpalettetable v action
806f fadein v action blocks
8070 fadeout v action blocks
8071 gotoxy vv action
8072 print v action
8073 format vvvvvv action
8074 printrect vvv action
8075 setfont v action
8076 settextflags v action
8077 settextcolor vvv action
8078 sethighlightcolor vvv action
8079 stopmovie - action
807a playmovie v action
807b movieflags v action
807c playmovierect vvvvv action
807d playmoviealpha vv action
807e playmoviealpharect vvvvvv action
807f addregion * action
8080 addregionflag vv action
8081 addregionproc vpppp action
8082 addregionrightproc vpp action
8083 deleteregion v action
8084 activateregion vv action
8085 checkregion v value
8086 addbutton vvvvv action
8087 addbuttontext vv action
8088 addbuttonflag vv action
8089 addbuttongfx vvvv action
808a addbuttonproc vpppp action
808b addbuttonrightproc vpp action
808c deletebutton v action
808d hidemouse - action
808e showmouse - action
808f mouseshape vvv action
8090 refreshmouse p action
8091 setglobalmousefunc pppp action
8092 addnamedevent vp action
8093 addnamedhandler vp action
8094 clearnamed v action
8095 signalnamed v action
8096 addkey vp action
8097 deletekey v action
8098 soundplay vv both
8099 soundpause v action
809a soundresume v action
809b soundstop v action
809c soundrewind v action
809d sounddelete v action
809e setoneoptpause v action
809f selectfilelist vv value blocks
80a0 tokenize vvv value
80a1 give_exp_points v action
80a2 scr_return v action
80a3 play_sfx v action
80a4 obj_name v value query
80a5 sfx_build_open_name vv value
80a6 get_pc_stat v value query
80a7 tile_contains_pid_obj vvv value query
80a8 set_map_start vvvv action
80a9 override_map_start vvvv action
80aa has_skill vv both query
80ab using_skill vv both
80ac roll_vs_skill vvv both
80ad skill_contest vvv both
80ae do_check vvv both
80af is_success v value query
80b0 is_critical v value query
80b1 how_much v value query
80b2 mark_area_known vvv action
80b3 reaction_influence vvv value
80b4 random vv value query
80b5 roll_dice vv both
80b6 move_to vvv both
80b7 create_object_sid vvvv both
80b8 display_msg v action
80b9 script_overrides - action
80ba obj_is_carrying_obj_pid vv value query
80bb tile_contains_obj_pid vvv value query
80bc self_obj - value query
80bd source_obj - value query
80be target_obj - value query
80bf dude_obj - value query
80c0 obj_being_used_with - value query
80c1 local_var v value query
80c2 set_local_var vv action
80c3 map_var v value query
80c4 set_map_var vv action
80c5 global_var v value query
80c6 set_global_var vv action
80c7 script_action - value query
80c8 obj_type v value query
80c9 obj_item_subtype v value query
80ca get_critter_stat vv value query
80cb set_critter_stat vvv both
80cc animate_stand_obj v action
80cd animate_stand_reverse_obj v action
80ce animate_move_obj_to_tile vvv action
80cf tile_in_tile_rect vvvvv value query
80d0 attack_complex vvvvvvvv action
80d1 make_daytime - action
80d2 tile_distance vv value query
80d3 tile_distance_objs vv value query
80d4 tile_num v value query
80d5 tile_num_in_direction vvv value query
80d6 pickup_obj v action
80d7 drop_obj v action
80d8 add_obj_to_inven vv action
80d9 rm_obj_from_inven vv action
80da wield_obj_critter vv action
80db use_obj v action
80dc obj_can_see_obj vv value query
80dd attack vvvvvvvv action
80de start_gdialog vvvvv action blocks
80df end_dialogue - action blocks
80e0 dialogue_reaction v action
80e1 metarule3 vvvv both
80e2 set_map_music vv action
80e3 set_obj_visibility vv action
80e4 load_map vv action
80e5 wm_area_set_pos vvv action
80e6 set_exit_grids vvvvv action
80e7 anim_busy v value query
80e8 critter_heal vv both
80e9 set_light_level v action
80ea game_time - value query
80eb game_time_in_seconds - value query
80ec elevation v value query
80ed kill_critter vv action
80ee kill_critter_type vv action
80ef critter_dmg vvv action
80f0 add_timer_event vvv action
80f1 rm_timer_event v action
80f2 game_ticks v value query
80f3 has_trait vvv value query
80f4 destroy_object v action
80f5 obj_can_hear_obj vv value query
80f6 game_time_hour - value query
80f7 fixed_param - value query
80f8 tile_is_visible v value query
80f9 dialogue_system_enter - action blocks
80fa action_being_used - value query
80fb critter_state v value query
80fc game_time_advance v action
80fd radiation_inc vv action
80fe radiation_dec vv action
80ff critter_attempt_placement vvv both
8100 obj_pid v value query
8101 cur_map_index - value query
8102 critter_add_trait vvvv both
8103 critter_rm_trait vvvv both
8104 proto_data vv value query
8105 message_str vv value query
8106 critter_inven_obj vv value query
8107 obj_set_light_level vvv action
8108 world_map - action
8109 inven_cmds vvv value query
810a float_msg vvv action
810b metarule vv both
810c anim vvv action
810d obj_carrying_pid_obj vv value query
810e reg_anim_func vv action
810f reg_anim_animate vvv action
8110 reg_anim_animate_reverse vvv action
8111 reg_anim_obj_move_to_obj vvv action
8112 reg_anim_obj_run_to_obj vvv action
8113 reg_anim_obj_move_to_tile vvv action
8114 reg_anim_obj_run_to_tile vvv action
8115 play_gmovie v action blocks
8116 add_mult_objs_to_inven vvv action
8117 rm_mult_objs_from_inven vvv value
8118 get_month - value query
8119 get_day - value query
811a explosion vvv action
811b days_since_visited - value query
811c gsay_start - action
811d gsay_end - action blocks
811e gsay_reply vv action
811f gsay_option vvpv action
8120 gsay_message vvv action blocks
8121 giq_option vvvpv action
8122 poison vv action
8123 get_poison v value query
8124 party_add v action
8125 party_remove v action
8126 reg_anim_animate_forever vv action
8127 critter_injure vv action
8128 combat_is_initialized - value query
8129 gdialog_mod_barter v action
812a difficulty_level - value query
812b running_burning_guy - value query
812c inven_unwield - action
812d obj_is_locked v value query
812e obj_lock v action
812f obj_unlock v action
8130 obj_is_open v value query
8131 obj_open v action
8132 obj_close v action
8133 game_ui_disable - action
8134 game_ui_enable - action
8135 game_ui_is_disabled - value query
8136 gfade_out v action blocks
8137 gfade_in v action blocks
8138 item_caps_total v value query
8139 item_caps_adjust vv both
813a anim_action_frame vv value query
813b reg_anim_play_sfx vvv action
813c critter_mod_skill vvv action
813d sfx_build_char_name vvv value
813e sfx_build_ambient_name v value
813f sfx_build_interface_name v value
8140 sfx_build_item_name v value
8141 sfx_build_weapon_name vvvv value
8142 sfx_build_scenery_name vvv value
8143 attack_setup vv action
8144 destroy_mult_objs vv value
8145 use_obj_on_obj vv action
8146 endgame_slideshow - action blocks
8147 move_obj_inven_to_obj vv action
8148 endgame_movie - action blocks
8149 obj_art_fid v value query
814a art_anim v value query
814b party_member_obj v value query
814c rotation_to_tile vv value query
814d jam_lock v action
814e gdialog_set_barter_mod v action
814f combat_difficulty - value query
8150 obj_on_screen v value query
8151 critter_is_fleeing v value query
8152 critter_set_flee_state vv action
8153 terminate_combat - action
8154 debug_msg v action
8155 critter_stop_attacking v action
8156 read_byte v value query
8157 read_short v value query
8158 read_int v value query
8159 read_string v value query
815a set_pc_base_stat vv action
815b set_pc_extra_stat vv action
815c get_pc_base_stat v value query
815d get_pc_extra_stat v value query
815e set_critter_base_stat vvv action
815f set_critter_extra_stat vvv action
8160 get_critter_base_stat vv value query
8161 get_critter_extra_stat vv value query
8162 tap_key v action
8163 get_year - value query
8164 game_loaded - value
8165 graphics_funcs_available - value
8166 load_shader v value
8167 free_shader v action
8168 activate_shader v action
8169 deactivate_shader v action
816a set_global_script_repeat v action
816b input_funcs_available - value
816c key_pressed v value query
816d set_shader_int vvv action
816e set_shader_float vvv action
816f set_shader_vector vvvvvv action
8170 in_world_map - value query
8171 force_encounter v action
8172 set_world_map_pos vv action
8173 get_world_map_x_pos - value query
8174 get_world_map_y_pos - value query
8175 set_dm_model v action
8176 set_df_model v action
8177 set_movie_path vv action
8178 set_perk_image vv action
8179 set_perk_ranks vv action
817a set_perk_level vv action
817b set_perk_stat vv action
817c set_perk_stat_mag vv action
817d set_perk_skill1 vv action
817e set_perk_skill1_mag vv action
817f set_perk_type vv action
8180 set_perk_skill2 vv action
8181 set_perk_skill2_mag vv action
8182 set_perk_str vv action
8183 set_perk_per vv action
8184 set_perk_end vv action
8185 set_perk_chr vv action
8186 set_perk_int vv action
8187 set_perk_agl vv action
8188 set_perk_lck vv action
8189 set_perk_name vv action
818a set_perk_desc vv action
818b set_pipboy_available v action
818c get_kill_counter v value query
818d mod_kill_counter vv action
818e get_perk_owed - value query
818f set_perk_owed v action
8190 get_perk_available v value query
8191 get_critter_current_ap v value query
8192 set_critter_current_ap vv action
8193 active_hand - value query
8194 toggle_active_hand - action
8195 set_weapon_knockback vvv action
8196 set_target_knockback vvv action
8197 set_attacker_knockback vvv action
8198 remove_weapon_knockback v action
8199 remove_target_knockback v action
819a remove_attacker_knockback v action
819b set_global_script_type v action
819c available_global_script_types - value
819d set_sfall_global vv action
819e get_sfall_global_int v value query
819f get_sfall_global_float v value query
81a0 set_pickpocket_max v action
81a1 set_hit_chance_max v action
81a2 set_skill_max v action
81a3 eax_available - value
81a4 set_eax_environment v action
81a5 inc_npc_level v action
81a6 get_viewport_x - value query
81a7 get_viewport_y - value query
81a8 set_viewport_x v action
81a9 set_viewport_y v action
81aa set_xp_mod v action
81ab set_perk_level_mod v action
81ac get_ini_setting v value query
81ad get_shader_version - value
81ae set_shader_mode vv action
81af get_game_mode - value query
81b0 force_graphics_refresh v action
81b1 get_shader_texture vv value
81b2 set_shader_texture vvv action
81b3 get_uptime - value query
81b4 set_stat_max vv action
81b5 set_stat_min vv action
81b6 set_car_current_town v action
81b7 set_pc_stat_max vv action
81b8 set_pc_stat_min vv action
81b9 set_npc_stat_max vv action
81ba set_npc_stat_min vv action
81bb set_fake_perk vvvv action
81bc set_fake_trait vvvv action
81bd set_selectable_perk vvvv action
81be set_perkbox_title v action
81bf hide_real_perks - action
81c0 show_real_perks - action
81c1 has_fake_perk v value query
81c2 has_fake_trait v value query
81c3 perk_add_mode v action
81c4 clear_selectable_perks - action
81c5 set_critter_hit_chance_mod vvv action
81c6 set_base_hit_chance_mod vv action
81c7 set_critter_skill_mod vv action
81c8 set_base_skill_mod v action
81c9 set_critter_pickpocket_mod vvv action
81ca set_base_pickpocket_mod vv action
81cb set_pyromaniac_mod v action
81cc apply_heaveho_fix - action
81cd set_swiftlearner_mod v action
81ce set_hp_per_level_mod v action
81cf write_byte vv action
81d0 write_short vv action
81d1 write_int vv action
81d2 call_offset_v0 v action
81d3 call_offset_v1 vv action
81d4 call_offset_v2 vvv action
81d5 call_offset_v3 vvvv action
81d6 call_offset_v4 vvvvv action
81d7 call_offset_r0 v value
81d8 call_offset_r1 vv value
81d9 call_offset_r2 vvv value
81da call_offset_r3 vvvv value
81db call_offset_r4 vvvvv value
81dc show_iface_tag v action
81dd hide_iface_tag v action
81de is_iface_tag_active v value query
81df get_bodypart_hit_modifier v value query
81e0 set_bodypart_hit_modifier vv action
81e1 set_critical_table vvvvv action
81e2 get_critical_table vvvv value query
81e3 reset_critical_table vvvv action
81e4 get_sfall_arg - value
81e5 set_sfall_return v action
81e6 set_unspent_ap_bonus v action
81e7 get_unspent_ap_bonus - value query
81e8 set_unspent_ap_perk_bonus v action
81e9 get_unspent_ap_perk_bonus - value query
81ea init_hook - value query
81eb get_ini_string v value query
81ec sqrt v value query
81ed abs v value query
81ee sin v value query
81ef cos v value query
81f0 tan v value query
81f1 arctan vv value query
81f2 set_palette v action
81f3 remove_script v action
81f4 set_script vv action
81f5 get_script v value query
81f6 nb_create_char - value
81f7 fs_create vv value
81f8 fs_copy vv value
81f9 fs_find v value
81fa fs_write_byte vv action
81fb fs_write_short vv action
81fc fs_write_int vv action
81fd fs_write_float vv action
81fe fs_write_string vv action
81ff fs_delete v action
8200 fs_size v value
8201 fs_pos v value
8202 fs_seek vv action
8203 fs_resize vv action
8204 get_proto_data vv value query
8205 set_proto_data vvv action
8206 set_self v action
8207 register_hook v action
8208 fs_write_bstring vv action
8209 fs_read_byte v value
820a fs_read_short v value
820b fs_read_int v value
820c fs_read_float v value
820d list_begin v value
820e list_next v value
820f list_end v action
8210 sfall_ver_major - value query
8211 sfall_ver_minor - value query
8212 sfall_ver_build - value query
8213 hero_select_win v action blocks
8214 set_hero_race v action
8215 set_hero_style v action
8216 set_critter_burst_disable vv action
8217 get_weapon_ammo_pid v value query
8218 set_weapon_ammo_pid vv action
8219 get_weapon_ammo_count v value query
821a set_weapon_ammo_count vv action
821b write_string vv action
821c get_mouse_x - value query
821d get_mouse_y - value query
821e get_mouse_buttons - value query
821f get_window_under_mouse - value query
8220 get_screen_width - value query
8221 get_screen_height - value query
8222 stop_game - action
8223 resume_game - action
8224 create_message_window v action blocks
8225 remove_trait v action
8226 get_light_level - value query
8227 refresh_pc_art - action
8228 get_attack_type - value query
8229 force_encounter_with_flags vv action
822a set_map_time_multi v action
822b play_sfall_sound vv value
822c stop_sfall_sound v action
822d create_array vv value
822e set_array vvv action
822f get_array vv value query
8230 free_array v action
8231 len_array v value pure
8232 resize_array vv action
8233 temp_array vv value
8234 fix_array v action
8235 string_split vv value
8236 list_as_array v value
8237 atoi v value pure
8238 atof v value pure
8239 scan_array vv value query
823a get_tile_fid v value pure
823b modified_ini - value pure
823c get_sfall_args - value
823d set_sfall_arg vv action
823e force_aimed_shots v action
823f disable_aimed_shots v action
8240 mark_movie_played v action
8241 get_npc_level v value query
8242 set_critter_skill_points vvv action
8243 get_critter_skill_points vv value query
8244 set_available_skill_points v action
8245 get_available_skill_points - value query
8246 mod_skill_points_per_level v action
8247 set_perk_freq v action
8248 get_last_attacker v value query
8249 get_last_target v value query
824a block_combat v action
824b tile_under_cursor - value query
824c gdialog_get_barter_mod - value query
824d set_inven_ap_cost v action
824e substr vvv value query
824f strlen v value query
8250 sprintf vv value query
8251 charcode v value query
8253 typeof v value query
8254 save_array vv action
8255 load_array v value
8256 array_key vv value query
8257 arrayexpr vv value
825a reg_anim_destroy v action
825b reg_anim_animate_and_hide vvv action
825c reg_anim_combat_check v action
825d reg_anim_light vvv action
825e reg_anim_change_fid vvv action
825f reg_anim_take_out vvv action
8260 reg_anim_turn_towards vvv action
8261 metarule2_explosions vvv both
8262 register_hook_proc vp action
8264 log v value query
8265 exponent v value query
8266 ceil v value query
8267 round v value query
826b message_str_game vv value query
826c sneak_success - value query
826d tile_light vv value query
826e obj_blocking_line vvv value query
826f obj_blocking_tile vvv value query
8270 tile_get_objs vv value
8271 party_member_list v value
8272 path_find_to vvv value
8273 create_spatial vvvv both
8274 art_exists v value query
8275 obj_is_carrying_obj vv value query
8276 sfall_func0 v both
8277 sfall_func1 vv both
8278 sfall_func2 vvv both
8279 sfall_func3 vvvv both
827a sfall_func4 vvvvv both
827b sfall_func5 vvvvvv both
827c sfall_func6 vvvvvvv both
827d register_hook_proc_spec vp action
827e reg_anim_callback p action
8280 sfall_func7 vvvvvvvv both
8281 sfall_func8 vvvvvvvvv both
`;

/**
 * @typedef {object} EngineFunction
 * @property {number} opcode
 * @property {string} name
 * @property {string} parameters One letter each, or `*`.
 * @property {boolean} returns Whether it leaves a value.
 * @property {string[]} traits
 */

/** @type {EngineFunction[]} */
export const FUNCTIONS = TABLE.trim()
  .split("\n")
  .map((line) => {
    const [opcode, name, parameters, use, ...traits] = line.split(" ");
    return {
      opcode: parseInt(opcode, 16),
      name,
      parameters: parameters.replace("-", ""),
      returns: use !== "action",
      traits,
    };
  });

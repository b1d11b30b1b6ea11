//! The conditions and actions, in the order of their opcodes.

use std::sync::LazyLock;

/// After the colon is a letter for each operand: `n` a number read, `w` a number written, `o` one object,
/// `p` an object written, `s` a whole set.
const CONDITION_TABLE: &str = "
    always daytime has_gold:sn local_flag:n eq:nn le:nn quest_is:snn world_quest_is:nn blessed:sn cursed:sn has_met:oo
    bad_company:s polymorphed:s shrunk:s body_spell:s invisible:s mirrored:s has_item:sn follows:oo species_is:sn
    named:sn wields:sn dead:s followers_full:s can_open:oo surrendered:s talking:s off:s sees:oo hears:oo
    invulnerable:s fighting:s at:onn reputed:sn within:onnn under_spell:sn open:o animal:s undead:s jilted:s
    knows_rumor:on rumor_dead:n broken:s global_flag:n can_pass:oon sector_blocked:nn spawner_off:n identified:s
    knows_spell:sn master_of:sn rewielding prowling:s waiting:s";

const ACTION_TABLE: &str = "
    nothing return return_default goto:n dialog:n detach become:n call:nnss set_local:n clear_local:n set:wn add:wnn
    sub:wnn mul:wnn div:wnn set_obj:po set_quest:snn set_world_quest:nn loop:s end_loop break follow:oo unfollow:o
    float:ns print:nn bless:ns unbless:ns curse:ns uncurse:ns get_reaction:oow set_reaction:oon add_reaction:oon
    get_armor:ow get_stat:now get_type:ow add_gold:on attack:so random:nnw get_class:ow get_origin:ow transform:n
    move_item:noo get_story:w set_story:n teleport:onnn day_post:onn night_post:onn get_skill:now cast:ono mark_map:no
    tell_rumor:no quell_rumor:no spawn:no set_lock:on call_in:nnoon call_at:nnoon toggle:s toggle_invulnerable:s
    kill:s set_art:sn damage:snn spell:no animate:on quest_xp:on show_book:no show_image:no give_item:no wait:o
    destroy:o walk:onn get_weapon:ow get_distance:oow add_repute:sn drop_repute:sn run:onn heal:sn rest:sn
    add_effect:snn drop_effect:sn use:ooonn scale_on:nooow call_attached:onno sound:n sound_at:no get_area:ow
    queue_news:nn headline:o sound_scheme:nn toggle_open:o get_faction:ow get_scroll:w scale:noow rename:on
    knock_down:s set_text:on get_xy:oww get_days:w get_hour:w get_minute:w attach:onn set_global:n clear_global:n
    fade_teleport:nnnonnn fade:nnnn spell_fx:no get_hours:w toggle_sector:nn get_hp:oww get_fatigue:oww calm:o
    toggle_spawner:n get_coverage:ow give_mastery:on unfog:n show_plaque:no steal:oo stop_spell_fx:no give_fate:o
    cast_free:ono unbotch:sn fx:no cast_sure:ono cast_free_sure:ono preload_art:n stop_fx:no cancel_call:no
    destroy_item:no toggle_listed:o cure:sn show_schematic:o stop_spell:no queue_slide:n end_game face:on
    set_faction:on drain:no spell_sure:no add_stat:non damage_sure:snn level_scheme:sn day_post_on:onnn
    night_post_on:onnn";

/// The runtime does these itself. The rest are questions and orders to the game.
const BUILT_IN: &str = "always local_flag eq le global_flag nothing return return_default goto detach become call
    set_local clear_local set add sub mul div set_obj loop end_loop break get_story set_story call_in call_at
    call_attached attach set_global clear_global cancel_call";

/// The flags are listed from bit 0 up.
pub const FLAGS: [&str; 9] = [
    "trap",
    "magic_trap",
    "auto_remove",
    "death_speech",
    "surrender_speech",
    "radius2",
    "radius3",
    "radius5",
    "teleport_trigger",
];

#[derive(Clone, Copy)]
pub struct Op {
    pub code: i32,
    pub name: &'static str,
    pub signature: &'static str,
}

pub struct Table {
    /// Messages use this word, which is "condition" or "action".
    pub noun: &'static str,
    ops: LazyLock<Vec<Op>>,
}

pub static CONDITIONS: Table = Table { noun: "condition", ops: LazyLock::new(|| read(CONDITION_TABLE)) };
pub static ACTIONS: Table = Table { noun: "action", ops: LazyLock::new(|| read(ACTION_TABLE)) };

fn read(table: &'static str) -> Vec<Op> {
    let entries = table.split_whitespace().map(|entry| entry.split_once(':').unwrap_or((entry, "")));
    entries.zip(0..).map(|((name, signature), code)| Op { code, name, signature }).collect()
}

impl Table {
    pub fn by_code(&self, code: i32) -> Option<Op> {
        self.ops.get(usize::try_from(code).ok()?).copied()
    }

    pub fn by_name(&self, name: &str) -> Result<Op, String> {
        self.ops.iter().find(|op| op.name == name).copied().ok_or_else(|| {
            let suggestion = vaultbake_diagnostics::did_you_mean(name, self.ops.iter().map(|op| op.name));
            format!("unknown {} `{name}`{suggestion}", self.noun)
        })
    }
}

impl Op {
    pub fn is_built_in(self) -> bool {
        BUILT_IN.split_whitespace().any(|name| name == self.name)
    }

    /// The slots that matter. Arcanum's editor puts the operand of `headline` in the first, but the game reads the second.
    pub fn live_signature(self) -> &'static str {
        if self.name == "headline" { "oo" } else { self.signature }
    }
}

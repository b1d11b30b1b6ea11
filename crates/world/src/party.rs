//! `party.txt`: who can join the player, and how they grow.

use crate::ai::{
    AiAreaAttackMode, AiAttackWho, AiBestWeapon, AiChemUse, AiDisposition, AiDistance, AiRunAwayMode, TACTICS,
    word_list,
};
use crate::at_line::{AtLine, repeats};
use crate::syntax::fields::TableValue;
use crate::syntax::sections::{TableSection, TableSections};
use crate::syntax::text::TableText;
use schemars::JsonSchema;
use serde::Serialize;

/// This is the room in fallout2-ce, and with sfall. The original game has room for one less.
const MOST_LEVELS: usize = 6;

/// `data/party.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PartyTable {
    /// A member's number is its position here. The first stands for the player.
    pub members: Vec<PartyMember>,
}

/// Each list of words is what the player may choose from for that field of the member's AI packet.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PartyMember {
    pub pid: AtLine<i32>,
    pub area_attack_mode: Vec<AiAreaAttackMode>,
    pub attack_who: Vec<AiAttackWho>,
    pub best_weapon: Vec<AiBestWeapon>,
    pub chem_use: Vec<AiChemUse>,
    pub distance: Vec<AiDistance>,
    pub run_away_mode: Vec<AiRunAwayMode>,
    pub disposition: Vec<AiDisposition>,
    /// It gains no level before the player has this one.
    pub level_minimum: i32,
    /// It gains a level for this many of the player's; 0 is never.
    pub level_up_every: i32,
    /// The prototypes whose stats it takes, one for each level that it gains.
    pub level_pids: Vec<AtLine<i32>>,
}

impl PartyTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let sections = TableSections::parse(text);
        let members = sections.numbered("Party Member", 1, "party_member_pid");
        let members = Vec::from_iter(members.into_iter().map(|(section, pid)| member(section, pid)));
        for (pid, first) in repeats(members.iter().skip(1).map(|member| &member.pid)) {
            text.warn(pid.line, format!("line {first} has this pid too, so the game goes by that section"));
        }
        PartyTable { members }
    }
}

fn member(section: &TableSection, pid: TableValue) -> PartyMember {
    const EFFECT: &str = "the game does not offer it";
    let [every, minimum, pids] = ["level_up_every", "level_minimum", "level_pids"].map(|key| section.get(key));
    if let (None, Some(pids)) = (every, pids) {
        pids.warn("there is no `level_up_every`, so the game ignores this line".into());
    }
    let number = |value: Option<TableValue>| every.and(value).map_or(0, |value| value.whole_number().value);
    let member = PartyMember {
        pid: pid.whole_number(),
        area_attack_mode: word_list(section, "area_attack_mode", EFFECT),
        attack_who: word_list(section, "attack_who", EFFECT),
        best_weapon: word_list(section, "best_weapon", EFFECT),
        chem_use: word_list(section, "chem_use", EFFECT),
        distance: word_list(section, "distance", EFFECT),
        run_away_mode: word_list(section, "run_away_mode", EFFECT),
        disposition: word_list(section, "disposition", EFFECT),
        level_minimum: number(minimum),
        level_up_every: number(every),
        level_pids: every.and(pids).map(level_pids).unwrap_or_default(),
    };
    if let (0, Some(first)) = (member.level_up_every, member.level_pids.first()) {
        section.text.warn(first.line, "`level_up_every` is 0, so the member never gains these levels".into());
    }
    section.check_spelling(&[&TACTICS[..], &["level_up_every", "level_minimum", "level_pids"]].concat());
    member
}

fn level_pids(mut value: TableValue) -> Vec<AtLine<i32>> {
    let mut pids = Vec::new();
    while !value.rest.is_empty() && pids.len() < MOST_LEVELS {
        pids.push(value.number());
    }
    value.finish(&format!("it has room for {MOST_LEVELS} levels"));
    // A lone -1 is how the tables say that there are none.
    pids.into_iter().filter_map(|pid| value.at(pid).unless_none()).collect()
}

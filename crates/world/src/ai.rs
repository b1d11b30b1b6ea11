//! `ai.txt`: how each kind of critter fights, and what it shouts.

use crate::AtLine;
use crate::syntax::fields::TableValue;
use crate::syntax::sections::{TableSection, TableSections};
use crate::syntax::text::TableText;
use crate::syntax::{TableWord, words};
use schemars::JsonSchema;
use serde::Serialize;
use std::cell::RefCell;
use std::collections::BTreeMap;

words!(AiAreaAttackMode {
    Always = "always", Sometimes = "sometimes", BeSure = "be_sure", BeCareful = "be_careful",
    BeAbsolutelySure = "be_absolutely_sure",
});
words!(AiAttackWho {
    Attacker = "whomever_attacking_me", Strongest = "strongest", Weakest = "weakest", Whomever = "whomever",
    Closest = "closest",
});
words!(AiBestWeapon {
    NoPreference = "no_pref", Melee = "melee", MeleeOverRanged = "melee_over_ranged",
    RangedOverMelee = "ranged_over_melee", Ranged = "ranged", Unarmed = "unarmed",
    UnarmedOverThrown = "unarmed_over_thrown", Random = "random",
});
words!(AiChemUse {
    Clean = "clean", HurtLittle = "stims_when_hurt_little", HurtLots = "stims_when_hurt_lots",
    Sometimes = "sometimes", Anytime = "anytime", Always = "always",
});
words!(AiDistance { StayClose = "stay_close", Charge = "charge", Snipe = "snipe", OnYourOwn = "on_your_own", Stay = "stay" });
words!(AiRunAwayMode {
    None = "none", Coward = "coward", FingerHurts = "finger_hurts", Bleeding = "bleeding",
    NotFeelingGood = "not_feeling_good", Tourniquet = "tourniquet", Never = "never",
});
words!(AiDisposition {
    None = "none", Custom = "custom", Coward = "coward", Defensive = "defensive", Aggressive = "aggressive",
    Berserk = "berserk",
});
words!(AiInjury { Blind = "blind", Crippled = "crippled", Legs = "crippled_legs", Arms = "crippled_arms" });

/// These keys hold one word in `ai.txt`, and the words that the player may choose from in `party.txt`.
pub(crate) const TACTICS: [&str; 7] =
    ["area_attack_mode", "attack_who", "best_weapon", "chem_use", "distance", "run_away_mode", "disposition"];

/// `data/ai.txt`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AiTable {
    /// Sorted by name, as the game does. A critter has the first with its `number`, or else the first of all.
    pub packets: Vec<AiPacket>,
}

/// Most fields are named as in the file. A word that is missing, or that the game does not know, is left out.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AiPacket {
    /// The heading of its section.
    pub name: String,
    /// The number by which prototypes and maps refer to it.
    pub number: AtLine<i32>,
    pub aggression: i32,
    pub max_dist: i32,
    pub min_to_hit: i32,
    pub min_hp: i32,
    pub secondary_freq: i32,
    pub called_freq: i32,
    /// It runs away when it has one of these.
    pub hurt_too_much: Vec<AiInjury>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area_attack_mode: Option<AiAreaAttackMode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack_who: Option<AiAttackWho>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_weapon: Option<AiBestWeapon>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chem_use: Option<AiChemUse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<AiDistance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_away_mode: Option<AiRunAwayMode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disposition: Option<AiDisposition>,
    /// The pids of the drugs that it prefers.
    pub chem_primary_desire: Vec<AtLine<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub general_type: Option<String>,
    pub taunts: AiTaunts,
}

/// What floats above a critter in combat. Those named `hit_` are for when it is hit there.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AiTaunts {
    /// In percent.
    pub chance: i32,
    pub font: i32,
    /// An index of the palette.
    pub color: i32,
    /// An index of the palette.
    pub outline_color: i32,
    pub run: TauntRange,
    pub r#move: TauntRange,
    pub attack: TauntRange,
    pub miss: TauntRange,
    pub hit_head: TauntRange,
    pub hit_left_arm: TauntRange,
    pub hit_right_arm: TauntRange,
    pub hit_torso: TauntRange,
    pub hit_right_leg: TauntRange,
    pub hit_left_leg: TauntRange,
    pub hit_eyes: TauntRange,
    pub hit_groin: TauntRange,
}

impl AiTaunts {
    /// Each range, with the start of its keys.
    pub fn ranges(&self) -> [(&'static str, &TauntRange); 12] {
        [
            ("run", &self.run),
            ("move", &self.r#move),
            ("attack", &self.attack),
            ("miss", &self.miss),
            ("hit_head", &self.hit_head),
            ("hit_left_arm", &self.hit_left_arm),
            ("hit_right_arm", &self.hit_right_arm),
            ("hit_torso", &self.hit_torso),
            ("hit_right_leg", &self.hit_right_leg),
            ("hit_left_leg", &self.hit_left_leg),
            ("hit_eyes", &self.hit_eyes),
            ("hit_groin", &self.hit_groin),
        ]
    }
}

/// Messages of `game/combatai.msg`, with both ends included. There are none if `last` is less than `first`.
/// These are the file's numbers, though the game adds 1 to the `last` of `hit_groin`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct TauntRange {
    pub first: AtLine<i32>,
    pub last: AtLine<i32>,
}

impl AiTable {
    pub(crate) fn read(text: &TableText) -> Self {
        let packets = Vec::from_iter(TableSections::parse(text).by_name.values().map(packet));
        let mut owners = BTreeMap::new();
        for AiPacket { name, number, .. } in &packets {
            let owner = *owners.entry(number.value).or_insert(name);
            if owner != name {
                let message = format!(
                    "`[{owner}]` is packet {} too, and sorts first, so no critter gets `[{name}]`",
                    number.value
                );
                text.warn(number.line, message);
            }
        }
        AiTable { packets }
    }
}

fn packet(section: &TableSection) -> AiPacket {
    let missing = RefCell::new(Vec::new());
    let located = |key: &str| {
        section.get(key).map(TableValue::whole_number).unwrap_or_else(|| {
            missing.borrow_mut().push(key.to_owned());
            AtLine { value: 0, line: section.line }
        })
    };
    let number = |key| located(key).value;
    let range = |name| TauntRange { first: located(&format!("{name}_start")), last: located(&format!("{name}_end")) };
    let free_text = |key| section.get(key).map(|value| value.rest.to_owned());
    let packet = AiPacket {
        name: section.name.to_owned(),
        number: located("packet_num"),
        aggression: number("aggression"),
        max_dist: number("max_dist"),
        min_to_hit: number("min_to_hit"),
        min_hp: number("min_hp"),
        secondary_freq: number("secondary_freq"),
        called_freq: number("called_freq"),
        hurt_too_much: word_list(section, "hurt_too_much", "the game ignores it"),
        area_attack_mode: word(section, "area_attack_mode"),
        attack_who: word(section, "attack_who"),
        best_weapon: word(section, "best_weapon"),
        chem_use: word(section, "chem_use"),
        distance: word(section, "distance"),
        run_away_mode: word(section, "run_away_mode"),
        disposition: word(section, "disposition"),
        chem_primary_desire: section.get("chem_primary_desire").map(drugs).unwrap_or_default(),
        body_type: free_text("body_type"),
        general_type: free_text("general_type"),
        taunts: AiTaunts {
            chance: number("chance"),
            font: number("font"),
            color: number("color"),
            outline_color: number("outline_color"),
            run: range("run"),
            r#move: range("move"),
            attack: range("attack"),
            miss: range("miss"),
            hit_head: range("hit_head"),
            hit_left_arm: range("hit_left_arm"),
            hit_right_arm: range("hit_right_arm"),
            hit_torso: range("hit_torso"),
            hit_right_leg: range("hit_right_leg"),
            hit_left_leg: range("hit_left_leg"),
            hit_eyes: range("hit_eyes"),
            hit_groin: range("hit_groin"),
        },
    };
    for (name, TauntRange { first, last }) in packet.taunts.ranges() {
        // An end of 0 or less, or just before the start, is how authors ask for silence.
        if last.value > 0 && last.value < first.value.saturating_sub(1) {
            section
                .text
                .warn(last.line, format!("this is less than `{name}_start`, so the critter says none of these"));
        }
    }
    section.require_all(missing.take(), "the game loads no AI packet at all");
    section.check_spelling(&[&TACTICS[..], &["hurt_too_much", "chem_primary_desire"]].concat());
    packet
}

/// An empty value, `none`, `no_pref` and -1 are how authors ask for the default, which is what they get.
fn is_default(word: &str) -> bool {
    matches!(word, "" | "-1") || word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("no_pref")
}

fn word<T: TableWord>(section: &TableSection, key: &str) -> Option<T> {
    let value = section.get(key)?;
    if is_default(value.rest) { T::named(value.rest) } else { value.word_in(value.rest, "the game ignores this line") }
}

/// Returns the words of a list once each, in the game's order. `effect` is what an unknown one does.
pub(crate) fn word_list<T: TableWord>(section: &TableSection, key: &str, effect: &str) -> Vec<T> {
    let Some(value) = section.get(key) else { return Vec::new() };
    let known = |word| if is_default(word) { T::named(word) } else { value.word_in::<T>(word, effect) };
    let listed = Vec::from_iter(value.fields().filter_map(known));
    T::ALL.iter().map(|&(_, word)| word).filter(|word| listed.contains(word)).collect()
}

fn drugs(value: TableValue) -> Vec<AtLine<i32>> {
    let mut fields = Vec::from_iter(value.rest.split(','));
    if fields.len() > 3 {
        value.warn("there is room for three drugs, and with a third comma the game keeps only two".into());
        fields.truncate(2);
    }
    let pids = fields.into_iter().filter(|field| !is_default(field.trim())).map(|field| value.number_in(field));
    pids.filter(|&pid| pid > 0).map(|pid| value.at(pid)).collect()
}

//! The `[Encounter: name]` sections: the critters and things that appear together.

use super::advice_among;
use super::conditions::{EncounterCondition, conditions};
use crate::AtLine;
use crate::syntax::fields::TableValue;
use crate::syntax::sections::{TableSection, TableSections};
use crate::syntax::{is_hex, leading_number, words};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

const HEADING: &str = "encounter: ";
/// The game cuts the name of the section that it looks for to this many bytes.
const LONGEST_HEADING: usize = 39;
const MOST_MEMBERS: usize = 10;
const MOST_ITEMS: usize = 10;

words!(GroupFormation {
    Surrounding = "surrounding", StraightLine = "straight_line", DoubleLine = "double_line", Wedge = "wedge",
    Cone = "cone", Huddle = "huddle",
});

#[derive(Debug, Serialize, JsonSchema)]
pub struct EncounterGroup {
    /// In lower case.
    pub name: AtLine<String>,
    pub formation: GroupFormation,
    /// In hexes, between its members.
    pub spacing: i32,
    /// In hexes, from the player. fallout2-ce reads this and does not use it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<i32>,
    /// The team that its critters join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<i32>,
    pub members: Vec<GroupMember>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GroupMember {
    /// Without this, nothing appears.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pid: Option<AtLine<i32>>,
    /// Its share of the group's count, in percent, but at least one appears. Without this, exactly one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<i32>,
    pub dead: bool,
    /// In hexes from the player, when the group surrounds the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<i32>,
    /// The number of the hex near which it appears, in place of `distance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<i32>,
    pub items: Vec<GroupItem>,
    /// A position in `scripts/scripts.lst`, from 0, which is one less than the file's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script_index: Option<AtLine<i32>>,
    /// It appears only if all of these hold.
    pub conditions: Vec<EncounterCondition>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GroupItem {
    pub pid: AtLine<i32>,
    /// Its quantity is a random number from `min` to `max`.
    pub min: i32,
    pub max: i32,
    /// Whether it is wielded or worn.
    pub equipped: bool,
}

/// Reads each group when a table first names it, so that a group which the game never reads gets no warning.
pub(super) struct GroupReader<'a> {
    sections: &'a TableSections<'a>,
    read: BTreeMap<String, EncounterGroup>,
}

impl<'a> GroupReader<'a> {
    pub fn new(sections: &'a TableSections<'a>) -> Self {
        GroupReader { sections, read: BTreeMap::new() }
    }

    /// Reads the group with this name in lower case, or says why the game cannot.
    pub fn load(&mut self, name: &str) -> Result<(), String> {
        if self.read.contains_key(name) {
            return Ok(());
        }
        let heading = format!("{HEADING}{name}");
        let asked = &heading[..heading.floor_char_boundary(LONGEST_HEADING)];
        let Some(section) = self.sections.get(asked) else {
            if self.sections.get(&heading).is_some() {
                return Err(format!("`{name}` is longer than {} characters", LONGEST_HEADING - HEADING.len()));
            }
            let after = self.sections.by_name.range(HEADING.to_owned()..);
            let advice = advice_among(name, after.map_while(|(heading, _)| heading.strip_prefix(HEADING)));
            let advice = advice.strip_prefix("; ").map(|advice| format!(" ({advice})")).unwrap_or_default();
            return Err(format!("there is no group `{name}`{advice}"));
        };
        if section.get("type_00").is_none() {
            return Err(format!("`[{}]` has no `type_00`", section.name));
        }
        self.read.insert(name.to_owned(), group(name, section));
        Ok(())
    }

    pub fn into_groups(self) -> Vec<EncounterGroup> {
        self.read.into_values().collect()
    }
}

fn group(name: &str, section: &TableSection) -> EncounterGroup {
    let members = section.numbered("type_", 2);
    if let Some(extra) = members.get(MOST_MEMBERS) {
        extra.fail(format!("a group has room for {MOST_MEMBERS} lines, so the game overwrites other memory with this"));
    }
    let mut group = EncounterGroup {
        name: AtLine { value: name.to_owned(), line: section.line },
        formation: GroupFormation::Surrounding,
        spacing: 1,
        distance: None,
        team: section.get("team_num").map(|value| value.whole_number().value).filter(|&team| team != -1),
        members: members.into_iter().take(MOST_MEMBERS).map(member).collect(),
    };
    if let Some(mut value) = section.get("position") {
        let word = value.field();
        group.formation = value.word_in(word, "the game cannot place the group").unwrap_or(group.formation);
        group.spacing = value.labelled_number("spacing").unwrap_or(group.spacing);
        // The game's own file spells out the default, which is what it gets.
        let distance = value.labelled("distance").filter(|text| !text.eq_ignore_ascii_case("player(perception)"));
        group.distance = distance.map(|text| value.number_in(text));
        value.finish("it reads a formation, `Spacing` and `Distance`, in that order");
    }
    section.check_spelling(&["position", "team_num"]);
    group
}

fn member(mut value: TableValue) -> GroupMember {
    let place = value;
    let member = GroupMember {
        ratio: value.labelled_number("ratio"),
        dead: value.take("dead,"),
        pid: value.labelled_number("pid").filter(|&pid| pid != 0).and_then(|pid| place.at(pid).unless_none()),
        distance: value.labelled_number("distance").filter(|&distance| distance != 0),
        tile: value.labelled_number("tilenum").filter(|&tile| tile != -1),
        items: (0..MOST_ITEMS).map_while(|_| next_item(&mut value)).collect(),
        script_index: (value.labelled_number("script").and_then(|number| place.at(number).unless_none()))
            .map(|number| number.map(|number| number.wrapping_sub(1))),
        conditions: conditions(&mut value),
    };
    value.finish(
        "it reads `Ratio`, `Dead` (with no space before it), `Pid`, `Distance`, `TileNum`, ten `Item`s, `Script` \
         and three `If`s, in that order",
    );
    if let Some(tile) = member.tile.filter(|tile| !is_hex(*tile)) {
        place.warn(format!("there is no hex {tile}, so the game cannot place this"));
    }
    member
}

fn next_item(value: &mut TableValue) -> Option<GroupItem> {
    value.find("item:")?;
    let spaces = value.rest.trim_start_matches(',').bytes().take_while(|&byte| byte == b' ').count();
    let rest = value.labelled("item")?;
    let item = item(TableValue { rest, ..*value });
    // The game forgets the spaces when it steps over the field, so it stops that much short.
    if spaces > 1 || spaces == 1 && value.rest.starts_with(',') && value.find("item:").is_none() {
        value.finish("it loses its place after an `Item` with two spaces before it, or two commas after it");
        value.rest = "";
    }
    Some(item)
}

/// An item is written `(min-max)pid(wielded)`, and only the pid is needed.
fn item(mut value: TableValue) -> GroupItem {
    let number = |value: &mut TableValue| {
        let number = leading_number(value.rest, 10).0;
        value.rest = value.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        number
    };
    value.rest = value.rest.trim_start_matches(' ');
    let (mut min, mut max) = (1, 1);
    if value.take("(") {
        min = number(&mut value);
        max = if value.take("-") { number(&mut value) } else { min };
        value.take(")");
        value.check_range(min, max);
    }
    value.rest = value.rest.trim_start_matches(' ');
    let pid = number(&mut value);
    let marks = ["(wielded)", "{wielded}", "(worn)", "{worn}"];
    let equipped = marks.iter().any(|mark| value.find(mark).is_some());
    value.rest = value.rest.trim_start_matches(' ');
    marks.iter().any(|mark| value.take(mark));
    value.finish("an item is written `Item:(1-2)41(wielded)`, and ends at a comma");
    GroupItem { pid: value.at(pid), min, max, equipped }
}

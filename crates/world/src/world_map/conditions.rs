//! The `If(...)` at the end of an encounter or of a member of a group.

use super::satisfy::can_hold;
use crate::AtLine;
use crate::syntax::fields::TableValue;
use crate::syntax::{TableWord, words};
use schemars::JsonSchema;
use serde::Serialize;

const MOST_CONDITIONS: usize = 3;

words!(EncounterComparison { Equal = "==", NotEqual = "!=", Less = "<", Greater = ">" });

/// All but `random` compare something with `value`.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EncounterCondition {
    /// It holds if a random number from 0 to 100 is at most `chance`.
    Random {
        chance: i32,
    },
    /// The global variable with the number `global`.
    Global {
        global: AtLine<i32>,
        operator: EncounterComparison,
        value: i32,
    },
    PlayerLevel {
        operator: EncounterComparison,
        value: i32,
    },
    DaysPlayed {
        operator: EncounterComparison,
        value: i32,
    },
    /// The hour of the day, from 0 to 23.
    Hour {
        operator: EncounterComparison,
        value: i32,
    },
    /// How many critters the encounter asked of this group.
    CritterCount {
        operator: EncounterComparison,
        value: i32,
    },
}

/// Reads the conditions that decide, all of which must hold. What the game does not read is left in `value`.
pub(super) fn conditions(value: &mut TableValue) -> Vec<EncounterCondition> {
    let mut deciding = Vec::new();
    for _ in 0..MOST_CONDITIONS {
        let Some(inside) = inside_if(value) else { break };
        let condition = match condition(inside) {
            Ok(condition) => condition,
            Err(NoComparison) => {
                value.warn(
                    "the game compares only with `==`, `!=`, `<` and `>`, so it drops this and any later condition"
                        .into(),
                );
                value.rest = "";
                break;
            }
        };
        if let Some((skipped, rest)) = value.rest.split_once(',') {
            TableValue { rest: skipped, ..*value }
                .finish("after a condition it skips to the next comma, if there is one");
            value.rest = rest;
        }
        // The game looks ahead for `And` first, wherever that is.
        if value.seek("and") {
            deciding.extend(condition);
        } else if value.seek("or") {
            value.warn(format!(
                "`Or` does not work: fallout2-ce disregards `If({})`, and goes by what follows",
                inside.rest
            ));
        } else {
            deciding.extend(condition);
            break;
        }
    }
    if !can_hold(&deciding) {
        value.warn("these conditions never hold, so the game never uses this line".into());
    }
    deciding
}

/// Takes `If(...)`, and returns what is between its brackets.
fn inside_if<'a>(value: &mut TableValue<'a>) -> Option<TableValue<'a>> {
    value.take(",");
    let mut ahead = TableValue { rest: value.rest.trim_start_matches(' '), ..*value };
    let (_, opened) = ahead.take("if").then_some(ahead.rest)?.split_once('(').filter(|(gap, _)| !gap.contains(','))?;
    let mut depth = 1;
    let end = opened.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    });
    let (inside, after) = end.map_or((opened, ""), |end| (&opened[..end], &opened[end + 1..]));
    value.rest = after;
    Some(TableValue { rest: inside, ..*value })
}

struct NoComparison;

/// Returns `None` for a condition that the game does not know.
fn condition(mut inside: TableValue) -> Result<Option<EncounterCondition>, NoComparison> {
    let argument = |inside: &mut TableValue| {
        let (number, rest) = inside.rest.split_once(')').unwrap_or((inside.rest, ""));
        inside.rest = rest;
        inside.at(inside.number_in(number))
    };
    Ok(Some(if inside.take("rand(") {
        EncounterCondition::Random { chance: argument(&mut inside).value }
    } else if inside.take("global(") {
        let global = argument(&mut inside);
        comparison(inside).map(|(operator, value)| EncounterCondition::Global { global, operator, value })?
    } else if inside.take("player(level)") {
        comparison(inside).map(|(operator, value)| EncounterCondition::PlayerLevel { operator, value })?
    } else if inside.take("days_played") {
        comparison(inside).map(|(operator, value)| EncounterCondition::DaysPlayed { operator, value })?
    } else if inside.take("time_of_day") {
        comparison(inside).map(|(operator, value)| EncounterCondition::Hour { operator, value })?
    } else if inside.take("enctr(num_critters)") {
        comparison(inside).map(|(operator, value)| EncounterCondition::CritterCount { operator, value })?
    } else {
        inside.warn(format!("the game does not know the condition `{}`, and counts it as true", inside.rest));
        return Ok(None);
    }))
}

fn comparison(mut inside: TableValue) -> Result<(EncounterComparison, i32), NoComparison> {
    inside.rest = inside.rest.trim_start_matches(' ');
    let &(sign, operator) = EncounterComparison::ALL.iter().find(|(sign, _)| inside.take(sign)).ok_or(NoComparison)?;
    if inside.rest.starts_with('=') {
        inside.warn(format!("the game has no `{sign}=`, and reads `{sign}{}` as `{sign} 0`", inside.rest));
        return Ok((operator, 0));
    }
    Ok((operator, inside.number_in(inside.rest)))
}

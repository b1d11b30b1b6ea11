//! Which states of the game meet the conditions of encounters.

use super::conditions::{EncounterComparison, EncounterCondition};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// A search that has tried this many states gives up, and claims nothing.
const MOST_STATES: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ConditionSubject {
    Global(i32),
    PlayerLevel,
    DaysPlayed,
    Hour,
    CritterCount,
}

impl ConditionSubject {
    fn values(self) -> RangeInclusive<i32> {
        match self {
            Self::Global(_) => i32::MIN..=i32::MAX,
            Self::PlayerLevel => 1..=99,
            Self::DaysPlayed | Self::CritterCount => 0..=i32::MAX,
            Self::Hour => 0..=23,
        }
    }

    fn describe(self, value: i32) -> String {
        match self {
            Self::Global(number) => format!("global {number} is {value}"),
            Self::PlayerLevel => format!("the player's level is {value}"),
            Self::DaysPlayed => format!("the day is {value}"),
            Self::Hour => format!("the hour is {value}"),
            Self::CritterCount => format!("the count is {value}"),
        }
    }
}

type ConditionState = BTreeMap<ConditionSubject, i32>;

/// Returns `None` for a condition that is a matter of luck.
fn comparison(condition: &EncounterCondition) -> Option<(ConditionSubject, EncounterComparison, i32)> {
    use EncounterCondition::*;
    Some(match *condition {
        Random { .. } => return None,
        Global { global, operator, value } => (ConditionSubject::Global(global.value), operator, value),
        PlayerLevel { operator, value } => (ConditionSubject::PlayerLevel, operator, value),
        DaysPlayed { operator, value } => (ConditionSubject::DaysPlayed, operator, value),
        Hour { operator, value } => (ConditionSubject::Hour, operator, value),
        CritterCount { operator, value } => (ConditionSubject::CritterCount, operator, value),
    })
}

fn all_hold(conditions: &[EncounterCondition], state: &ConditionState) -> bool {
    conditions.iter().filter_map(comparison).all(|(subject, operator, value)| match operator {
        EncounterComparison::Equal => state[&subject] == value,
        EncounterComparison::NotEqual => state[&subject] != value,
        EncounterComparison::Less => state[&subject] < value,
        EncounterComparison::Greater => state[&subject] > value,
    })
}

/// Yields a state for each way in which these conditions can come out. Only values next to one that is compared
/// can make a difference. There is no result if the states are too many to try.
fn states<'a>(
    conditions: impl Iterator<Item = &'a EncounterCondition>,
) -> Option<impl Iterator<Item = ConditionState>> {
    let mut choices = BTreeMap::<_, BTreeSet<i32>>::new();
    for (subject, _, value) in conditions.filter_map(comparison) {
        let (low, high) = subject.values().into_inner();
        choices.entry(subject).or_default().extend([-1, 0, 1].map(|step| value.saturating_add(step).clamp(low, high)));
    }
    let count = choices.values().try_fold(1usize, |count, values| count.checked_mul(values.len()));
    let count = count.filter(|&count| count <= MOST_STATES)?;
    Some((0..count).map(move |mut index| {
        ConditionState::from_iter(choices.iter().filter_map(|(&subject, values)| {
            let value = *values.iter().nth(index % values.len())?;
            index /= values.len();
            Some((subject, value))
        }))
    }))
}

pub(super) fn can_hold(conditions: &[EncounterCondition]) -> bool {
    states(conditions.iter()).is_none_or(|mut states| states.any(|state| all_hold(conditions, &state)))
}

/// Describes a state in which none of these lists of conditions holds, even with luck, if there is such a state.
pub(super) fn state_without_any(lists: &[&[EncounterCondition]]) -> Option<String> {
    let mut states = states(lists.iter().copied().flatten())?;
    let state = states.find(|state| !lists.iter().any(|conditions| all_hold(conditions, state)))?;
    Some(Vec::from_iter(state.into_iter().map(|(subject, value)| subject.describe(value))).join(" and "))
}

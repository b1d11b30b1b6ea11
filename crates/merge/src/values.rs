//! Merges JSON values field by field. Null stands for a field that is not there.

use crate::Three;
use crate::judge::{Judge, Subject};
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use vaultbake_editable::names::WORDS;

/// A value is cut to this many characters in the words of a conflict.
const LONGEST_SHOWN: usize = 120;

/// The outcome, unless both sides made different changes.
pub fn uncontested<T: PartialEq>([base, ours, theirs]: Three<T>) -> Option<T> {
    if ours == theirs || base == theirs { Some(ours) } else { (base == ours).then_some(theirs) }
}

/// This is the rule for what has no meaning, and so is worth no conflict.
pub fn ours_unless_unchanged<T: PartialEq>([base, ours, theirs]: Three<T>) -> T {
    if base == ours { theirs } else { ours }
}

pub fn shown(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(LONGEST_SHOWN).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Whether a value's parts make sense only together, as those of a destination do.
fn is_one_choice(path: &str, value: &Value) -> bool {
    path == "start" || path.ends_with("words") || path == "data" && value.get("tile").is_some()
}

/// Each flag is a choice of its own, but for the groups of which only one may be set.
fn merge_flags(path: &str, values: Three<&Value>) -> Option<Value> {
    let word = |value: &Value| if value.is_null() { Some(0) } else { value.as_i64() };
    let words = [word(values[0])?, word(values[1])?, word(values[2])?];
    let tables: &[&str] = match path {
        "flags" => &["object"],
        "extended_flags" => &["extended", "extended/item"],
        _ => &[],
    };
    let groups = tables.iter().flat_map(|table| WORDS.flags[*table].groups());
    for group in groups.map(i64::from) {
        uncontested(words.map(|bits| bits & group))?;
    }
    let [base, ours, theirs] = words;
    Some((base ^ ((base ^ ours) | (base ^ theirs))).into())
}

pub fn merge(judge: &mut Judge, subject: &dyn Fn() -> Subject, path: &str, values: Three<&Value>) -> Value {
    if let Some(value) = uncontested(values) {
        return value.clone();
    } else if let Some(bits) = merge_flags(path, values).filter(|_| path.ends_with("flags")) {
        return bits;
    }
    match values {
        _ if values.iter().any(|value| is_one_choice(path, value)) => {}
        [Value::Object(base), Value::Object(ours), Value::Object(theirs)]
            if path.is_empty() || ours.keys().eq(base.keys()) && theirs.keys().eq(base.keys()) =>
        {
            let names = BTreeSet::from_iter(ours.keys().chain(theirs.keys()));
            let of_field = |name: &String| {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                let merged = merge(judge, subject, &path, values.map(|value| &value[name]));
                // A null that a side spelled out may be required.
                (!merged.is_null() || ours.get(name) == Some(&merged) || theirs.get(name) == Some(&merged))
                    .then(|| (name.clone(), merged))
            };
            return Value::Object(Map::from_iter(names.into_iter().filter_map(of_field)));
        }
        [Value::Array(base), Value::Array(ours), Value::Array(theirs)] => {
            // An item's number is its position, so what both sides add at the end cannot follow one another.
            let shared = base.len().min(ours.len()).min(theirs.len());
            let mut items = Vec::new();
            for at in 0..shared {
                items.push(merge(judge, subject, &format!("{path}[{at}]"), values.map(|list| &list[at])));
            }
            let ends = [base, ours, theirs].map(|list| &list[shared..]);
            let account = |side: usize| format!("end it with {}", shown(&ends[side].into()));
            items.extend_from_slice(ends[judge.pick(ends, || subject().field(path), account)]);
            return items.into();
        }
        _ => {}
    }
    let account = |side: usize| match values[side] {
        Value::Null => "removed it".into(),
        value => format!("set it to {}", shown(value)),
    };
    values[judge.pick(values, || subject().field(path), account)].clone()
}

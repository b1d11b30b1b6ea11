//! Merges the JSON of prototypes, and leaves the text of what did not change as it was.

use crate::judge::{Judge, Subject};
use crate::{Three, values};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

fn fields_of(value: &Value) -> Vec<&String> {
    value.as_object().into_iter().flat_map(|fields| fields.keys()).collect()
}

pub fn merge(judge: &mut Judge, values: Three<Value>, texts: Three<&str>) -> String {
    let [base, ours, theirs] = values.each_ref();
    let mut trial = Judge::new(judge.merger);
    let merged = values::merge(&mut trial, &Subject::default, "", [base, ours, theirs]);
    let is_one_type = fields_of(ours) == fields_of(theirs);
    let model = [1, 2].into_iter().find(|&side| fields_of(&values[side]) == fields_of(&merged));
    // One side's change of subtype cannot be half taken.
    match model.filter(|_| is_one_type || trial.conflicts.is_empty()) {
        Some(side) => {
            judge.conflicts.append(&mut trial.conflicts);
            patched(texts[side], &values[side], &merged)
        }
        None => {
            let account = |side: &Value| match fields_of(side) == fields_of(base) {
                true => "changed its fields".into(),
                false => "changed its type".into(),
            };
            judge.settle(&Subject::whole("the whole prototype"), [ours, theirs].map(account)).of(texts).into()
        }
    }
}

/// Turns the text of `old` into that of `new`.
fn patched(text: &str, old: &Value, new: &Value) -> String {
    let mut parts: Vec<(&RawValue, &Value, &Value)> = match (old, new) {
        _ if old == new => return text.into(),
        (Value::Object(_), Value::Object(_)) if fields_of(old) == fields_of(new) => {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
            fields.into_iter().map(|(name, raw)| (raw, &old[&name], &new[&name])).collect()
        }
        (Value::Array(olds), Value::Array(news)) if olds.len() == news.len() => {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            items.into_iter().zip(olds).zip(news).map(|((raw, old), new)| (raw, old, new)).collect()
        }
        _ => return new.to_string(),
    };
    parts.sort_by_key(|(raw, ..)| raw.get().as_ptr());
    let (mut result, mut done) = (String::new(), 0);
    for (raw, old, new) in parts {
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        result.extend([&text[done..start], &patched(raw.get(), old, new)]);
        done = start + raw.get().len();
    }
    result + &text[done..]
}

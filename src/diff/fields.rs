//! Compares two JSON values field by field.

use serde_json::Value;
use std::collections::BTreeSet;

/// Returns the names of the fields that either value has.
pub fn names<'a>(old: &'a Value, new: &'a Value) -> BTreeSet<&'a str> {
    [old, new].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys()).map(String::as_str).collect()
}

pub fn without(value: &Value, names: &[&str]) -> Value {
    let kept = value.as_object().into_iter().flatten().filter(|(name, _)| !names.contains(&name.as_str()));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Returns one line for each value that differs, which names it by its path from `path`.
pub fn changes(path: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(_), Value::Object(_)) => {
            let separator = if path.is_empty() { "" } else { "." };
            let of_field = |name| changes(&format!("{path}{separator}{name}"), &old[name], &new[name]);
            names(old, new).into_iter().flat_map(of_field).collect()
        }
        (Value::Array(olds), Value::Array(news)) => {
            let of_item = |index| changes(&format!("{path}[{index}]"), &old[index], &new[index]);
            (0..olds.len().max(news.len())).flat_map(of_item).collect()
        }
        (Value::Null, _) => vec![format!("{path} set to {}", show(path, new))],
        (_, Value::Null) => vec![format!("{path} removed (it was {})", show(path, old))],
        _ => vec![format!("{path} changed from {} to {}", show(path, old), show(path, new))],
    }
}

/// Words that are made of bit fields read better in hexadecimal.
fn show(path: &str, value: &Value) -> String {
    match value.as_i64() {
        Some(bits @ 0..) if path.ends_with("flags") || path.ends_with("fid") => format!("{bits:#010x}"),
        _ => value.to_string(),
    }
}

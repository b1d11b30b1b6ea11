//! `#define SCRIPT_NAME (12)` against the line that `scripts.lst` has for that name.

use super::{Facts, ScriptList, Survey};
use crate::diagnostic::{Code, Diagnostic, Location};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A comment comes first, so that a definition inside one is passed over.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let comments = r"(?s:/\*.*?\*/)|//.*";
    let definition =
        r"#[ \t]*define[ \t]+(SCRIPT_(\w+))[ \t][ \t(]*([1-9][0-9]{0,8})[ \t)]*(?://(.*)|/\*((?s:.*?))\*/|\r?$)";
    Regex::new(&format!("(?m){comments}|{definition}")).expect("the pattern is valid")
});
static FILE_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^\s*(\w+)\.int\b").expect("the pattern is valid"));

pub fn check(survey: &Survey, scripts: &[Facts], list: &ScriptList) -> Vec<Diagnostic> {
    let mut lines: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    list.numbered().for_each(|(number, name)| lines.entry(name).or_default().push(number));
    let files: BTreeSet<_> = scripts.iter().flat_map(|script| &script.headers).collect();
    let in_file = |file: &str| {
        let bytes = survey.tree.read(file).ok().flatten().unwrap_or_default();
        if memchr::memmem::find(&bytes, b"SCRIPT_").is_none() {
            return Vec::new();
        }
        in_text(file, &survey.config.script_encoding.decode(&bytes).0, list, &lines)
    };
    files.into_par_iter().flat_map_iter(|file| in_file(file)).collect()
}

fn in_text(file: &str, text: &str, list: &ScriptList, lines: &FxHashMap<&str, Vec<usize>>) -> Vec<Diagnostic> {
    let mut right = BTreeSet::new();
    let mut wrong = Vec::new();
    for found in DEFINITION.captures_iter(text) {
        let Some((macro_name, number)) = found.get(1).zip(found.get(3).and_then(|n| n.as_str().parse().ok())) else {
            continue;
        };
        // A macro that is not named after its script says which it means in its comment.
        let remark = found.get(4).or(found.get(5)).and_then(|comment| FILE_NAME.captures(comment.as_str()));
        let meant: Vec<String> =
            [&found[2]].into_iter().chain(remark.as_ref().map(|r| &r[1])).map(str::to_lowercase).collect();
        let name = meant.iter().find(|name| lines.contains_key(name.as_str())).or(meant.get(1));
        match name {
            Some(name) if list.name(number) != Some(name) => wrong.push((macro_name, number, name.clone())),
            _ => drop(right.insert(macro_name.as_str())),
        }
    }
    // Under `#if`, one macro may have a number for each of several lists.
    wrong.retain(|(macro_name, ..)| !right.contains(macro_name.as_str()));
    let report = |(macro_name, number, name): (regex::Match, usize, String)| {
        let line = lines.get(name.as_str()).map(|numbers| numbers[0]);
        let truth = line.map_or("is not in scripts.lst".into(), |line| format!("is line {line} of scripts.lst"));
        let instead = list.name(number).map(|other| format!("; line {number} is {other}.int")).unwrap_or_default();
        let message = format!("`{}` is {number}, but {name}.int {truth}{instead}", macro_name.as_str());
        Diagnostic::new(Code::ScriptNumber, message).at(Location::in_text(file, text, macro_name.start()))
    };
    wrong.into_iter().map(report).collect()
}

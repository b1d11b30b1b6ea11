//! `#define SCRIPT_NAME (12)` against the line that `scripts.lst` has for that name.

use super::{Facts, PublishedScriptList, Survey};
use crate::names::{Define, defines};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

static FILE_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^\s*(\w+)\.int\b").expect("the pattern is valid"));

pub fn check(survey: &Survey, scripts: &[Facts], list: &PublishedScriptList) -> Vec<Diagnostic> {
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

fn in_text(file: &str, text: &str, list: &PublishedScriptList, lines: &FxHashMap<&str, Vec<usize>>) -> Vec<Diagnostic> {
    let mut right = BTreeSet::new();
    let mut wrong = Vec::new();
    for define in defines(text).filter(|define| define.number > 0) {
        let Some(own_name) = define.name.strip_prefix("SCRIPT_") else { continue };
        // A macro that is not named after its script says which it means in its comment.
        let in_comment = FILE_NAME.captures(define.comment).map(|found| found[1].to_lowercase());
        let meant = Some(own_name.to_lowercase()).filter(|name| lines.contains_key(name.as_str())).or(in_comment);
        match meant {
            Some(name) if list.name(define.number as usize) != Some(&name) => wrong.push((define, name)),
            _ => drop(right.insert(define.name)),
        }
    }
    // Under `#if`, one macro may have a number for each of several lists.
    wrong.retain(|(define, _)| !right.contains(define.name));
    let report = |(Define { name: macro_name, offset, number, .. }, name): (Define, String)| {
        let line = lines.get(name.as_str()).map(|numbers| numbers[0]);
        let truth = line.map_or("is not in scripts.lst".into(), |line| format!("is line {line} of scripts.lst"));
        let instead = list.name(number as usize).map(|other| format!("; line {number} is {other}.int"));
        let message = format!("`{macro_name}` is {number}, but {name}.int {truth}{}", instead.unwrap_or_default());
        Diagnostic::new(Code::ScriptNumber, message).at(Location::in_text(file, text, offset))
    };
    wrong.into_iter().map(report).collect()
}

//! Which keys name other sections, and the checks that follow them.

use super::Compiled;
use super::document::{ReactionDocument, ReactionSection, name_hash};
use super::loom::core_signature;
use crate::report::{DialectReport, locate};
use crate::{Chosen, cycles};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::{Code, Diagnostic};

pub struct Reference {
    pub name: String,
    pub hash: u32,
    pub offset: usize,
}

/// Whether an argument of this name holds an expression, whatever type it is given to.
pub fn takes_expression(argument: &str) -> bool {
    argument.starts_with("Input") || argument.ends_with("PE") || matches!(argument, "Recipient" | "EventOwner")
}

/// `is_node` says that the section is an action, an expression or a tree node.
fn is_reference(key: &str, is_node: bool) -> bool {
    let Some(digit) = key.find(|c: char| c.is_ascii_digit()) else {
        return key == "Extends"
            || key == "Rule"
            || key.ends_with("PE")
            || is_node && (key == "Child" || takes_expression(key));
    };
    match (&key[..digit], key[digit..].trim_start_matches(|c: char| c.is_ascii_digit())) {
        ("Reaction" | "ReactionSet" | "Condition", "") | ("PE", "Def") => true,
        ("Selection", "Condition" | "Action" | "Value") | ("Parameter", "Value") | ("Child", "") => is_node,
        (list, "") => list.ends_with("Action"),
        (_, field) => field.ends_with("PE"),
    }
}

/// The names that a section refers to, with their places.
fn references(section: &ReactionSection) -> impl Iterator<Item = (&[u8], usize)> {
    let texts = || section.entries().filter_map(|(entry, value)| Some((entry, value.as_bytes()?)));
    let node_type = texts().find(|(entry, _)| matches!(&*entry.name, "ActionType" | "PEType" | "NodeType"));
    // A section that was reopened with another type keeps inputs that nothing reads. Eldritch has one.
    let signature = node_type.and_then(|(_, name)| core_signature(str::from_utf8(name).ok()?));
    let is_left_over = move |key: &str| key.starts_with("Input") && signature.is_some_and(|keys| !keys.contains(&key));
    texts()
        .filter(move |(entry, name)| {
            !name.is_empty() && is_reference(&entry.name, node_type.is_some()) && !is_left_over(&entry.name)
        })
        .map(|(entry, name)| (name, entry.offset))
}

fn circle_message(circle: &str) -> String {
    format!("these sections refer to one another in a circle: {circle}")
}

/// Reports circles, and returns the references that lead out of the file.
pub fn check_within(document: &ReactionDocument, report: &mut DialectReport) -> Vec<Reference> {
    let sections: Vec<&ReactionSection> = document.sections().collect();
    let nodes: FxHashMap<u32, usize> =
        sections.iter().enumerate().map(|(node, section)| (section.hash, node)).collect();
    let (mut edges, mut outward) = (vec![Vec::new(); sections.len()], Vec::new());
    for (section, edges) in sections.iter().zip(&mut edges) {
        for (name, offset) in references(section) {
            let hash = name_hash(name);
            match nodes.get(&hash) {
                Some(&node) => edges.push((node, offset)),
                None => outward.push(Reference { name: String::from_utf8_lossy(name).into_owned(), hash, offset }),
            }
        }
    }
    for cycle in cycles::find(&edges) {
        let circle = cycle.describe(|node| sections[node].name.clone());
        report.add(Code::CircularReference, *cycle.closing, circle_message(&circle));
    }
    outward
}

/// A game loads all its files into one table, so circles and hash collisions can span them.
pub fn check(files: &[(Chosen, Compiled)]) -> Vec<Diagnostic> {
    let place = |file: usize, offset| locate(&files[file].0.source, &files[file].1.text, offset);
    let each_section = || {
        let numbered = files.iter().enumerate();
        numbered.flat_map(|(file, (_, compiled))| compiled.document.sections().map(move |section| (file, section)))
    };
    let (mut diagnostics, mut nodes, mut firsts) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (file, section) in each_section() {
        let node = *nodes.entry(section.hash).or_insert_with(|| {
            firsts.push((file, section));
            firsts.len() - 1
        });
        let (first_file, first) = firsts[node];
        if first.name != section.name {
            let message = format!(
                "the sections `{}` and `{}` have the same hash, so the game merges them",
                section.name, first.name
            );
            let collision = Diagnostic::new(Code::HashCollision, message).at(place(file, section.offset));
            diagnostics.push(collision.note("the other is here", Some(place(first_file, first.offset))));
        }
    }
    let mut edges = vec![Vec::new(); firsts.len()];
    for (file, section) in each_section() {
        let targets =
            references(section).filter_map(|(name, offset)| Some((*nodes.get(&name_hash(name))?, (file, offset))));
        edges[nodes[&section.hash]].extend(targets);
    }
    for cycle in cycles::find(&edges) {
        let (file, offset) = *cycle.closing;
        // `build` has reported a circle within one file.
        if cycle.nodes.iter().any(|&node| firsts[node].0 != file) {
            let circle = cycle.describe(|node| firsts[node].1.name.clone());
            diagnostics.push(Diagnostic::new(Code::CircularReference, circle_message(&circle)).at(place(file, offset)));
        }
    }
    diagnostics
}

//! Shows the call tree, from callers to callees or the other way.

use super::workspace::Workspace;
use super::{Lines, refusal};
use std::collections::{BTreeMap, BTreeSet};
use vaultbake_ssl::decompile::{ItemAccess, ScriptItem};

/// Deeper levels are indented no further.
const MAX_INDENT: usize = 40;

impl Workspace<'_> {
    /// Shows the calls from one procedure. Without one, it starts from each entry point, and then from whatever those
    /// do not reach.
    pub fn calls(&self, typed: Option<&str>, upwards: bool) -> Lines {
        let study = self.studies.first().filter(|_| self.is_focused);
        let study = study.ok_or_else(|| refusal("a call tree is of one script; name it with --script"))?;
        let script = &study.script;
        let mut edges: BTreeMap<ScriptItem, BTreeSet<(ScriptItem, ItemAccess)>> = BTreeMap::new();
        for call in script
            .references()
            .into_iter()
            .filter(|call| call.item.kind.is_procedure() && call.access >= ItemAccess::Call)
        {
            let (from, to) = if upwards { (call.item, call.from) } else { (call.from, call.item) };
            edges.entry(from).or_default().insert((to, call.access));
        }
        let sizes: BTreeMap<ScriptItem, usize> = script.extents().map(|(item, extent)| (item, extent.len())).collect();
        let mut roots: Vec<ScriptItem> = match typed.map(|typed| self.find(typed)).transpose()? {
            Some(subject) if subject.item.kind.is_procedure() => vec![subject.item],
            Some(subject) => return Err(refusal(format!("`{}` is not a procedure", self.name(subject)))),
            None => sizes.keys().copied().collect(),
        };
        roots.sort_by_key(|&root| script.is_entry_point(root) == upwards);

        let (mut lines, mut shown) = (Vec::new(), BTreeSet::new());
        let mut pending: Vec<(ScriptItem, Option<ItemAccess>, usize)> =
            roots.into_iter().rev().map(|root| (root, None, 0)).collect();
        while let Some((procedure, access, depth)) = pending.pop() {
            let (is_new, is_entry_point) = (shown.insert(procedure), script.is_entry_point(procedure));
            if !is_new && depth == 0 && !is_entry_point {
                continue;
            }
            let next = edges.get(&procedure);
            let facts = [
                access.filter(|&access| access != ItemAccess::Call).map(|access| access.word().to_owned()),
                is_entry_point.then(|| "entry point".into()),
                Some(sizes.get(&procedure).map_or("imported".into(), |size| format!("{size} bytes"))),
                Some(study.status(procedure).word().into()),
                (!is_new && next.is_some()).then(|| "see above".into()),
            ];
            let facts: Vec<String> = facts.into_iter().flatten().collect();
            lines.push(format!(
                "{}{} ({})",
                "  ".repeat(depth.min(MAX_INDENT)),
                study.naming.name(procedure),
                facts.join(", ")
            ));
            let below = next.filter(|_| is_new).into_iter().flatten().rev();
            pending.extend(below.map(|&(next, access)| (next, Some(access), depth + 1)));
        }
        Ok(lines)
    }
}

//! Finds the header that has the macros of one kind of thing, and adds another.

use super::Planner;
use super::changes::refusal;
use crate::index::DefinedMacro;
use std::collections::BTreeMap;
use vaultbake_diagnostics::Diagnostic;

/// The macros that a new one belongs among.
pub struct Family<'f> {
    pub prefix: &'f str,
    /// Whether a macro with the prefix is one of them, by its name and its number.
    pub has: &'f dyn Fn(&str, i32) -> bool,
}

/// A macro that was added, and the header that has it.
pub struct AddedMacro {
    pub name: String,
    pub header: String,
}

/// The value that comes most often.
pub fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// Gives the name in capitals, unless most of its neighbours have small letters.
pub fn spelled<'n>(prefix: &str, bare_name: &str, neighbors: impl Iterator<Item = &'n str>) -> String {
    let is_mixed = commonest(neighbors.map(|name| name.contains(|letter: char| letter.is_lowercase())));
    if is_mixed == Some(true) {
        format!("{prefix}{bare_name}")
    } else {
        format!("{prefix}{}", bare_name.to_uppercase())
    }
}

impl<'i> Planner<'i, '_> {
    pub fn numbered_macros(&self) -> impl Iterator<Item = (DefinedMacro<'i>, i32)> + use<'i> {
        let index: &'i crate::index::ModIndex<'i> = self.index;
        let in_headers = index.macros().filter(|defined| defined.script.is_none());
        in_headers.filter_map(|defined| Some((defined, defined.definition.number?)))
    }

    pub fn macro_number(&self, name: &str) -> Option<i32> {
        self.numbered_macros()
            .find(|(defined, _)| defined.definition.name.eq_ignore_ascii_case(name))
            .map(|(_, number)| number)
    }

    /// What the mod puts before a file's name to make its macro. `stem_of` gives the name for a number.
    pub fn prefix_before<'s>(&self, stem_of: impl Fn(i32) -> Option<&'s str>, usual: &str) -> String {
        let prefixes = self.numbered_macros().filter_map(|(defined, number)| {
            let (name, stem) = (defined.definition.name, stem_of(number)?);
            let (prefix, rest) = name.split_at_checked(name.len().checked_sub(stem.len())?)?;
            (rest.eq_ignore_ascii_case(stem) && prefix.ends_with('_')).then_some(prefix)
        });
        let prefixes = Vec::from_iter(prefixes);
        // A script and a map may share a name and a number by chance, but not most of those with one prefix.
        let is_habit = |prefix: &&str| {
            let all = self.numbered_macros().filter(|(defined, _)| defined.definition.name.starts_with(prefix));
            2 * prefixes.iter().filter(|own| *own == prefix).count() > all.count()
        };
        // A longer one, such as `MAP_RND_`, is only that of a group.
        let own = commonest(prefixes.iter().copied()).filter(|prefix| !prefix.starts_with(usual));
        own.filter(is_habit).unwrap_or(usual).into()
    }

    /// The family's macros in the header that has most of them. One that scripts include goes before one that none does.
    pub fn members(&self, family: &Family) -> Vec<(DefinedMacro<'i>, i32)> {
        let is_member = |name: &str, number| name.starts_with(family.prefix) && (family.has)(name, number);
        let mut members = Vec::from_iter(
            self.numbered_macros().filter(|(defined, number)| is_member(defined.definition.name, *number)),
        );
        if members.iter().any(|(defined, _)| defined.is_included) {
            members.retain(|(defined, _)| defined.is_included);
        }
        let header = commonest(members.iter().map(|(defined, _)| defined.file));
        members.retain(|(defined, _)| Some(defined.file) == header);
        members
    }

    pub fn check_is_free(&self, name: &str) -> Result<(), Diagnostic> {
        match self.index.macros().find(|defined| defined.definition.name == name) {
            Some(DefinedMacro { file, definition, .. }) => Err(refusal(format!(
                "line {} of {} defines {name} already",
                definition.line,
                self.index.tree.display_name(file)
            ))),
            None => Ok(()),
        }
    }

    /// The macro's name, as the family would spell it.
    pub fn macro_name(&self, family: &Family, bare_name: &str) -> String {
        spelled(family.prefix, bare_name, self.members(family).iter().map(|(defined, _)| defined.definition.name))
    }

    /// Adds a macro after the family's highest number below its own. If the family has no member, it goes after
    /// another with its prefix, or else to the header of the scripts' numbers, which all scripts include.
    pub fn add_macro(
        &mut self,
        family: &Family,
        name: String,
        number: i32,
        script: Option<[&str; 2]>,
    ) -> Result<Option<AddedMacro>, Diagnostic> {
        self.check_is_free(&name)?;
        let members = self.members(family);
        let twin = members.iter().find(|(_, own)| *own == number);
        self.notes.extend(
            twin.map(|(twin, _)| format!("{} is {number} too, though nothing had that number", twin.definition.name)),
        );
        let nearest =
            members.iter().max_by_key(|(defined, own)| (*own <= number, *own, defined.definition.line)).copied();
        let last_with = |prefix: &str| self.members(&Family { prefix, has: &|_, _| true }).pop();
        let Some((anchor, _)) =
            nearest.or_else(|| last_with(family.prefix)).or_else(|| last_with(&self.script_prefix()))
        else {
            self.notes.push(format!("no header has macros such as {name}, so it got none"));
            return Ok(None);
        };
        self.changes
            .edit(anchor.file, |file| file.add_macro(anchor.definition.line as usize, &name, number, script))?;
        Ok(Some(AddedMacro { name, header: anchor.file.into() }))
    }
}

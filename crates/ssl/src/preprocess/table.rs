//! Which macros are defined now. A script's headers define thousands and it uses few, so defining
//! is a fill of consecutive slots, and all other work waits for a use.

use super::Origins;
use crate::lex::{self, Symbol};
use crate::recycled::{Recycled, recycled};
use std::ops::Range;

/// Macros that follow one another both in their file and in their slots.
#[derive(Clone)]
pub struct Group {
    /// The group's range in `Unit::macros`.
    pub macros: Range<u32>,
    pub first_slot: u32,
}

/// Where a macro is: an index into the sources, and one into that source's macros.
#[derive(Clone, Copy)]
pub struct MacroId {
    pub source: u32,
    pub index: u32,
}

/// The number of a macro's group, counted from 1, with two flags above it. It is 0 if there is no such macro.
#[derive(Clone, Copy, Default)]
pub struct MacroEntry(u32);

impl MacroEntry {
    const EXPANDING: u32 = 1 << 31;
    const USED: u32 = 1 << 30;
    const GROUP: u32 = MacroEntry::USED - 1;

    pub fn is_defined(self) -> bool {
        self.0 != 0
    }

    pub fn is_expanding(self) -> bool {
        self.0 & MacroEntry::EXPANDING != 0
    }

    pub fn is_used(self) -> bool {
        self.0 & MacroEntry::USED != 0
    }
}

pub struct MacroTable {
    /// The entries are indexed by macro slot. A name whose slot is beyond the end is not defined.
    entries: Recycled<Vec<MacroEntry>>,
    /// Each group has its source, and the amount to add to a slot to get the macro's index there.
    groups: Vec<(u32, u32)>,
}

impl MacroTable {
    pub fn new() -> Self {
        MacroTable { entries: recycled!(Vec<MacroEntry>), groups: Vec::with_capacity(256) }
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> MacroEntry {
        self.entries.get(name.macro_slot() as usize).copied().unwrap_or_default()
    }

    /// Finds the macro of `slot`. `entry` must be that slot's, and must be defined.
    #[inline]
    pub fn definition(&self, entry: MacroEntry, slot: u32) -> MacroId {
        let (source, shift) = self.groups[(entry.0 & MacroEntry::GROUP) as usize - 1];
        MacroId { source, index: slot.wrapping_add(shift) }
    }

    /// Returns each definition that this replaces, and the one that replaces it.
    pub fn define(&mut self, source: u32, Group { macros, first_slot }: &Group) -> Vec<[MacroId; 2]> {
        self.entries.resize(lex::macro_slots(), MacroEntry::default());
        self.groups.push((source, macros.start.wrapping_sub(*first_slot)));
        let new = MacroEntry(self.groups.len() as u32);
        let slots = *first_slot as usize..*first_slot as usize + macros.len();
        let mut replaced = Vec::new();
        // Without an early exit, this test runs on many entries at a time.
        if self.entries[slots.clone()].iter().fold(0, |any, entry| any | entry.0) != 0 {
            let taken = self.entries[slots.clone()].iter().zip(*first_slot..).filter(|(old, _)| old.is_defined());
            replaced.extend(taken.map(|(&old, slot)| [old, new].map(|entry| self.definition(entry, slot))));
        }
        self.entries[slots].fill(new);
        replaced
    }

    /// Undefines a name, or gives it back an entry that it had.
    pub fn set(&mut self, name: Symbol, entry: MacroEntry) {
        if let Some(known) = self.entries.get_mut(name.macro_slot() as usize) {
            *known = MacroEntry(entry.0 & !MacroEntry::EXPANDING);
        }
    }

    #[inline]
    pub fn mark_used(&mut self, slot: u32) {
        self.entries[slot as usize].0 |= MacroEntry::USED;
    }

    #[inline]
    pub fn begin_expansion(&mut self, slot: u32) {
        let entry = &mut self.entries[slot as usize];
        // A directive among the macro's arguments may have undefined the macro.
        entry.0 |= if entry.is_defined() { MacroEntry::EXPANDING } else { 0 };
    }

    #[inline]
    pub fn end_expansion(&mut self, slot: u32) {
        self.entries[slot as usize].0 &= !MacroEntry::EXPANDING;
    }

    pub fn find(&self, name: Symbol) -> Option<MacroId> {
        Some(self.get(name)).filter(|entry| entry.is_defined()).map(|entry| self.definition(entry, name.macro_slot()))
    }

    pub fn all(&self) -> impl Iterator<Item = MacroId> {
        let defined = self.entries.iter().zip(0..).filter(|(entry, _)| entry.is_defined());
        defined.map(|(&entry, slot)| self.definition(entry, slot))
    }

    pub fn names<'a>(&'a self, origins: &'a Origins) -> impl Iterator<Item = Symbol> + 'a {
        self.all()
            .map(|MacroId { source, index }| origins.sources[source as usize].unit.macros[index as usize].name.symbol)
    }
}

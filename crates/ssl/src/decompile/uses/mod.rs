//! What each pushed constant stands for. This needs no structure, so it serves any procedure.

mod trace;

use super::file::{self, IntFile};
use super::{ItemAccess, ItemKind, ScriptItem, opcodes as op};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// The constant is the target of a jump.
    Address,
    /// The constant is the address that a call comes back to.
    ReturnAddress,
    Item(ScriptItem, ItemAccess),
}

pub struct ItemReference {
    pub item: ScriptItem,
    pub access: ItemAccess,
    pub offset: u32,
    /// The procedure in which the mention lies.
    pub from: ScriptItem,
    /// The integers that this write is known to store.
    pub stored: Vec<i32>,
}

pub struct MessageMention {
    /// The offset of the instruction that pushes the message's number.
    pub offset: u32,
    /// The line of `scripts.lst`, from 1, whose dialogue file has it.
    pub script: u32,
    pub number: i32,
}

pub struct Uses {
    /// The role of each instruction, by its index.
    pub roles: Vec<Role>,
    pub messages: Vec<MessageMention>,
    /// The integers that each write is known to store, keyed by the instruction that pushes the variable's number.
    stored: FxHashMap<usize, Vec<i32>>,
    /// The instructions that set a timer on the script's own object.
    own_timers: FxHashSet<usize>,
}

impl Uses {
    pub fn find(file: &IntFile) -> Uses {
        let mut uses = Uses {
            roles: vec![Role::Plain; file.code.len()],
            messages: Vec::new(),
            stored: FxHashMap::default(),
            own_timers: FxHashSet::default(),
        };
        let extents = file.extents();
        let first = extents.first().map_or(file.code.len(), |entry| file.indexes_of(entry).start);
        trace::run(file, None, 0..first, &mut uses);
        extents.into_iter().for_each(|entry| trace::run(file, Some(entry), file.indexes_of(entry), &mut uses));
        uses.find_named_procedures(file);
        uses
    }

    pub fn items(&self) -> impl Iterator<Item = ScriptItem> {
        self.roles.iter().filter_map(|role| if let Role::Item(item, _) = role { Some(*item) } else { None })
    }

    /// A string that spells a procedure's name is taken for it if the script calls by name, or if
    /// nothing else mentions that procedure.
    fn find_named_procedures(&mut self, file: &IntFile) {
        let calls_by_name = file.code.iter().any(|instruction| instruction.is(op::FIND_PROCEDURE));
        let mentioned: FxHashSet<ScriptItem> = self.items().filter(|item| item.kind.is_procedure()).collect();
        let mut by_name: FxHashMap<Vec<u8>, ScriptItem> = (file.procedures.iter().skip(1))
            .filter(|entry| calls_by_name || !mentioned.contains(&entry.item))
            .filter(|entry| !entry.has(file::INLINE) && !file.is_handler(entry))
            .filter_map(|entry| Some((file.name(entry.name)?.to_ascii_lowercase(), entry.item)))
            .collect();
        let Some(table) = file.strings.filter(|_| !by_name.is_empty()) else { return };
        // `@name` always gives one spelling, so only one string can be it.
        let by_offset: FxHashMap<u32, ScriptItem> = (file.rows(table))
            .filter_map(|(offset, _)| Some((offset, by_name.remove(&file.string(offset)?.to_ascii_lowercase())?)))
            .collect();
        for (instruction, role) in file.code.iter().zip(&mut self.roles) {
            if instruction.is(op::PUSH_STRING)
                && *role == Role::Plain
                && let Some(&procedure) = by_offset.get(&instruction.operand)
            {
                *role = Role::Item(procedure, ItemAccess::ByName);
            }
        }
    }

    pub fn references(&self, file: &IntFile) -> Vec<ItemReference> {
        let extents = file.extents();
        let is_timer_handler =
            |name| file.name(name).is_some_and(|name| name.eq_ignore_ascii_case(b"timed_event_p_proc"));
        let timer_handler = extents.iter().find(|entry| is_timer_handler(entry.name));
        let mut references = Vec::new();
        for (position, entry) in extents.iter().enumerate() {
            let mut add = |item, access, index: usize| {
                let (offset, stored) = (file.code[index].offset, self.stored.get(&index).cloned().unwrap_or_default());
                references.push(ItemReference { item, access, offset, from: entry.item, stored });
            };
            let indexes = file.indexes_of(entry);
            for index in indexes.clone() {
                match (self.roles[index], timer_handler) {
                    (Role::Item(item, access), _) => add(item, access, index),
                    (Role::Address, _) => {
                        add(ScriptItem::new(ItemKind::Label, file.code[index].operand), ItemAccess::Jump, index)
                    }
                    (_, Some(handler)) if self.own_timers.contains(&index) => {
                        add(handler.item, ItemAccess::Timer, index)
                    }
                    _ => {}
                }
            }
            if let (Some(last), Some(next)) = (indexes.last(), extents.get(position + 1))
                && !op::ends_flow(file.code[last].opcode)
            {
                add(next.item, ItemAccess::FallThrough, last);
            }
        }
        references
    }
}

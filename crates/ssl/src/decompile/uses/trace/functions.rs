//! What an engine function tells of its arguments and its result.

use super::{Slot, Trace};
use crate::builtins::Builtin;
use crate::decompile::uses::MessageMention;
use crate::decompile::{ItemAccess, ItemKind, ScriptItem, opcodes as op, signatures};

impl Trace<'_> {
    pub(super) fn function(&mut self, builtin: &Builtin, index: usize) -> Option<Slot> {
        if builtin.takes_region() {
            self.pop_counted();
            return None;
        }
        let mut result = signatures::result(builtin.name).map_or(Slot::Unknown, Slot::NumberOf);
        let arguments = self.stack.split_off(self.stack.len().checked_sub(builtin.arity())?);
        for (_, argument) in arguments.iter().enumerate().filter(|(position, _)| builtin.takes_procedure(*position)) {
            self.assign_procedure(argument, ItemAccess::Callback);
        }
        if let Some((position, kind, access)) = signatures::numbered_argument(builtin.name) {
            self.assign_number(&arguments[position], kind, access);
            let variable = self.integer(&arguments[position]).map(|number| ScriptItem::new(kind, number));
            match (variable, access) {
                (Some(variable), ItemAccess::Read) => result = Slot::ValueOf(variable),
                (Some(variable), ItemAccess::Write) => self.store(variable, arguments[0].pushes()[0], &arguments[1]),
                _ => {}
            }
        }
        match (builtin.name, arguments.as_slice()) {
            ("self_obj", _) => result = Slot::OwnObject,
            ("add_timer_event", [Slot::OwnObject, ..]) => drop(self.uses.own_timers.insert(index)),
            ("create_object_sid", [.., script]) => self.assign_number(script, ItemKind::Script, ItemAccess::Use),
            (name, _) if let Some(first) = signatures::message_argument(name) => self.message(&arguments[first..]),
            _ => {}
        }
        builtin.gives_value.then_some(result)
    }

    fn message(&mut self, arguments: &[Slot]) {
        let Some(script) = self.integer(&arguments[0]) else { return };
        let pushes = arguments[1].pushes().iter().map(|&index| self.file.code[index]);
        let numbers = pushes.filter(|push| push.is(op::PUSH_INT));
        self.uses.messages.extend(numbers.map(|push| MessageMention {
            offset: push.offset,
            script,
            number: push.operand as i32,
        }));
    }
}

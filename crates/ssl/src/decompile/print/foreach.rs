//! Finds the loops that were a `foreach`, and declares the locals round those that it makes itself.

use super::SourcePrinter;
use crate::ast::{Binary, Constant};
use crate::decompile::file::ProcedureRow;
use crate::decompile::tree::{self, Continues, LiftedExpr, LiftedStmt, LiftedStmtKind, Loop};
use crate::decompile::{ItemAccess, ItemKind, ScriptItem};
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone)]
struct Foreach<'a> {
    /// How many lifted statements the `foreach` stands for.
    length: usize,
    /// The slots of the locals that the `foreach` makes itself. The compiler takes the next free ones.
    hidden: Range<u32>,
    key: Option<ScriptItem>,
    value: ScriptItem,
    array: &'a LiftedExpr,
    condition: Option<&'a LiftedExpr>,
    body: &'a [LiftedStmt],
    /// The offset of its step.
    end: u32,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    procedure: Option<(&'a ProcedureRow, &'a tree::LiftedProcedure)>,
    /// Each slot has the number of its mentions, and the offset of the first statement that mentions it.
    mentions: Vec<(u32, u32)>,
    /// The loops that are still to be printed, by the offset of their first statement.
    loops: BTreeMap<u32, Foreach<'a>>,
    /// The first slot that is not declared yet.
    next: u32,
}

impl<'a> Locals<'a> {
    pub fn plan(
        entry: &'a ProcedureRow,
        procedure: &'a tree::LiftedProcedure,
        sugar: bool,
        short_circuit: bool,
    ) -> Self {
        let mut locals =
            Locals { procedure: Some((entry, procedure)), next: entry.parameter_count, ..Locals::default() };
        locals.mentions = vec![(0, u32::MAX); entry.parameter_count as usize + procedure.locals.len()];
        if sugar && procedure.locals.len() >= 2 {
            tree::visit_statements(&procedure.body, &mut |statement| {
                let mut note = |variable: Option<ScriptItem>| {
                    if let Some(local) = variable.filter(|item| item.kind.is_local()) {
                        let (count, first) = &mut locals.mentions[local.number as usize];
                        (*count, *first) = (*count + 1, statement.offset.min(*first));
                    }
                };
                note(statement.assignment().map(|(target, _)| target));
                statement.expressions().iter().for_each(|expr| expr.visit(&mut |expr| note(expr.variable())));
            });
            locals.search(&procedure.body, false, short_circuit);
        }
        locals
    }

    fn search(&mut self, body: &'a [LiftedStmt], in_loop: bool, short_circuit: bool) {
        for (index, statement) in body.iter().enumerate() {
            let is_loop = matches!(statement.kind, LiftedStmtKind::Loop(_));
            if let LiftedStmtKind::Loop(found) = &statement.kind
                && let Some(foreach) = self.recognize(&body[..index], found, in_loop, short_circuit)
            {
                self.loops.insert(body[index + 1 - foreach.length].offset, foreach);
            }
            statement.bodies().into_iter().for_each(|inner| self.search(inner, in_loop || is_loop, short_circuit));
        }
    }

    fn initial(&self, slot: u32) -> Option<&'a LiftedExpr> {
        let (entry, procedure) = self.procedure?;
        procedure.locals.get(slot.checked_sub(entry.parameter_count)? as usize)
    }

    /// Whether it is the local of this slot, starts at 0, and is mentioned just so often.
    fn is_hidden(&self, item: ScriptItem, slot: u32, mentions: u32) -> bool {
        (item.kind, item.number) == (ItemKind::Local, slot)
            && self.mentions[slot as usize].0 == mentions
            && self.initial(slot).and_then(LiftedExpr::integer) == Some(0)
    }

    fn recognize(
        &self,
        before: &'a [LiftedStmt],
        found: &'a Loop,
        in_loop: bool,
        short_circuit: bool,
    ) -> Option<Foreach<'a>> {
        let variables = |operands: &[LiftedExpr]| Some([operands.first()?.variable()?, operands.last()?.variable()?]);
        let (test, condition) = match &found.test {
            LiftedExpr::Logical { is_or: false, is_short, operands } if *is_short == short_circuit => {
                (&operands[0], Some(&operands[1]))
            }
            test => (test, None),
        };
        let [count, length] =
            variables(test.operands()).filter(|_| matches!(test, LiftedExpr::Binary(Binary::Less, _)))?;
        let [first, second, body @ .., step] = found.body.as_slice() else { return None };
        let ((key, next_key), (value, element), (stepped, sum)) =
            (first.assignment()?, second.assignment()?, step.assignment()?);
        let mut before = before.iter().rev().map_while(LiftedStmt::assignment).peekable();
        let mut array = &before.next().filter(|(target, _)| *target == length)?.1.arguments_of("len_array")?[0];
        let holder = array.variable()?;
        // The optimiser makes the first 0 the counter's initial value, where the loop runs only once.
        let resets = before.next_if(|(target, zero)| *target == count && zero.integer() == Some(0)).is_some();
        let is_foreach = variables(next_key.arguments_of("array_key")?)? == [holder, count]
            && variables(element.arguments_of("get_array")?)? == [holder, key]
            && stepped == count
            && matches!(sum, LiftedExpr::Binary(Binary::Add, terms) if terms[0].variable() == Some(count) && terms[1].integer() == Some(1))
            && [Continues::Nowhere, Continues::ToStep(found.body.len() - 1)].contains(&found.continues)
            && (resets || !in_loop)
            && self.is_hidden(length, length.number, 2)
            && self.is_hidden(count, length.number + 1, 4 + u32::from(resets));
        if !is_foreach {
            return None;
        }
        let has_key = !self.is_hidden(key, count.number + 1, 2);
        let computed = before.next().filter(|(target, source)| {
            *target == holder && source.variable().is_none() && self.is_hidden(holder, length.number.wrapping_sub(1), 4)
        });
        array = computed.map_or(array, |(_, source)| source);
        let hidden = length.number - u32::from(computed.is_some())..count.number + 1 + u32::from(!has_key);
        // Later locals are declared after its head, where `:= -1` would be an assignment.
        let can_wait = |slot: u32| {
            self.mentions[slot as usize].1 > second.offset && !self.initial(slot).is_some_and(LiftedExpr::is_negative)
        };
        (hidden.end..self.mentions.len() as u32).all(can_wait).then(|| {
            let length = 2 + usize::from(resets) + usize::from(computed.is_some());
            Foreach { length, hidden, key: has_key.then_some(key), value, array, condition, body, end: step.offset }
        })
    }

    /// Returns the slots to declare now, which are those before the next `foreach`'s own.
    fn due(&self) -> Range<u32> {
        self.next..self.loops.values().next().map_or(self.mentions.len() as u32, |foreach| foreach.hidden.start)
    }
}

impl SourcePrinter<'_> {
    pub(super) fn declare_locals(&mut self) {
        let Some((entry, _)) = self.locals.procedure else { return };
        for slot in self.locals.due() {
            self.start_line();
            self.out.put("variable ");
            self.name(entry.local(slot), ItemAccess::Define);
            if let Some(initial) = self.locals.initial(slot).filter(|initial| initial.integer() != Some(0)) {
                self.out.put(" := ");
                match *initial {
                    // With `@name`, the declaration would compile to an assignment.
                    LiftedExpr::Constant(string @ Constant::String(_), _) => self.literal(string),
                    _ => self.expression(initial),
                }
            }
            self.out.put(";");
            self.end_with_comment(entry.local(slot));
            self.locals.next = slot + 1;
        }
    }

    /// Writes the `foreach` that starts these statements, if one does, and returns how many it stands for.
    pub(super) fn foreach(&mut self, statements: &[LiftedStmt]) -> Option<usize> {
        let foreach = self.locals.loops.remove(&statements[0].offset)?;
        self.locals.next = foreach.hidden.end;
        self.out.put("foreach (");
        if let Some(key) = foreach.key {
            self.name(key, ItemAccess::Write);
            self.out.put(": ");
        }
        self.name(foreach.value, ItemAccess::Write);
        self.out.put(" in ");
        self.expression(foreach.array);
        if let Some(condition) = foreach.condition {
            self.out.put(" while ");
            self.expression(condition);
        }
        self.out.put(")");
        let later = &self.locals.mentions[foreach.hidden.end as usize..];
        let is_needed_inside = later.iter().any(|(_, first)| *first < foreach.end);
        self.block(|this| {
            if is_needed_inside {
                this.declare_locals();
            }
            this.statements(foreach.body);
        });
        self.out.put("\n");
        self.declare_locals();
        Some(foreach.length)
    }
}

//! Prints statements as SSL.

use super::SourcePrinter;
use super::arrays::is_indexable;
use crate::ast::Binary;
use crate::decompile::tree::{Continues, LiftedExpr, LiftedStmt, LiftedStmtKind, Loop};
use crate::decompile::{ItemAccess, ItemKind, ScriptItem};

impl SourcePrinter<'_> {
    pub(super) fn statements(&mut self, mut body: &[LiftedStmt]) {
        while let [first, rest @ ..] = body {
            self.notes(first.offset);
            self.start_line();
            if let Some(length) = self.foreach(body) {
                body = &body[length..];
            } else if let [LiftedStmt { kind: LiftedStmtKind::Loop(next), .. }, after @ ..] = rest
                && let Some(step) = self.step_after(first, next)
            {
                self.for_loop(Some(first), next, step);
                body = after;
            } else {
                self.statement(first);
                body = rest;
            }
        }
    }

    /// Prints the titles and comments of the code up to this offset.
    pub(super) fn notes(&mut self, offset: u32) {
        let naming = self.program.naming;
        if offset < self.noted || naming.titles.is_empty() && naming.comments.is_empty() {
            return;
        }
        let label = |offset| ScriptItem::new(ItemKind::Label, offset);
        naming.titles.range(self.noted..=offset).for_each(|(_, title)| self.note(&format!("== {title} ==")));
        naming.comments.range(label(self.noted)..=label(offset)).for_each(|(&item, _)| self.comment_line(item));
        self.noted = offset + 1;
    }

    /// Prints ` begin`, then what `inside` prints, and then `end`.
    pub(super) fn block(&mut self, inside: impl FnOnce(&mut Self)) {
        self.out.put(" begin\n");
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        self.start_line();
        self.out.put("end");
    }

    /// Prints a statement from after its indent to the end of its line.
    fn statement(&mut self, statement: &LiftedStmt) {
        match &statement.kind {
            LiftedStmtKind::If { test, then, otherwise } => {
                self.out.put("if ");
                self.parenthesized(test);
                self.out.put(" then");
                self.block(|this| this.statements(then));
                match otherwise.as_deref() {
                    None => {}
                    Some([only @ LiftedStmt { kind: LiftedStmtKind::If { .. }, .. }]) => {
                        self.out.put(" else ");
                        return self.statement(only);
                    }
                    Some(otherwise) => {
                        self.out.put(" else");
                        self.block(|this| this.statements(otherwise));
                    }
                }
            }
            LiftedStmtKind::Loop(found @ Loop { continues: Continues::ToStep(step), .. }) => {
                return self.for_loop(None, found, *step);
            }
            LiftedStmtKind::Loop(Loop { test, body, .. }) => {
                self.out.put("while ");
                self.parenthesized(test);
                self.out.put(" do");
                self.block(|this| this.statements(body));
            }
            // SSL has no statement that only works out such a value.
            LiftedStmtKind::Evaluate(value) if !is_statement(value) => {
                self.out.put("if ");
                self.parenthesized(value);
                self.out.put(" then begin end");
            }
            _ => {
                self.simple_statement(statement);
                self.out.put(";");
            }
        }
        self.out.put("\n");
    }

    /// Prints a statement without its `;`, so that it can also stand in the head of a `for`.
    fn simple_statement(&mut self, statement: &LiftedStmt) {
        match &statement.kind {
            LiftedStmtKind::Assign(target, value) => self.assignment(*target, value),
            LiftedStmtKind::Evaluate(LiftedExpr::Call(operands)) => {
                let (callee, arguments) = operands.split_last().expect("a call has a callee");
                self.out.put("call ");
                self.callee(callee, ItemAccess::Call);
                if !arguments.is_empty() {
                    self.arguments(arguments);
                }
            }
            LiftedStmtKind::Evaluate(call) => match call.arguments_of("set_array") {
                Some(arguments) if self.style.sugar && is_indexable(&arguments[0]) => {
                    self.element(arguments);
                    self.out.put(" := ");
                    self.expression(&arguments[2]);
                }
                _ => self.expression(call),
            },
            LiftedStmtKind::CallAfter([trigger, callee]) | LiftedStmtKind::CallWhen([trigger, callee]) => {
                self.out.put("call ");
                self.callee(callee, ItemAccess::Timer);
                self.out.put(if matches!(statement.kind, LiftedStmtKind::CallAfter(_)) { " in " } else { " when " });
                self.parenthesized(trigger);
            }
            LiftedStmtKind::Cancel(callee) => {
                self.out.put("cancel(");
                self.callee(callee, ItemAccess::Use);
                self.out.put(")");
            }
            LiftedStmtKind::Return(value) => {
                self.out.put("return ");
                self.expression(value);
            }
            LiftedStmtKind::Keyword(keyword) => self.out.put(keyword),
            LiftedStmtKind::If { .. } | LiftedStmtKind::Loop(_) => unreachable!("these have blocks"),
        }
    }

    fn assignment(&mut self, target: ScriptItem, value: &LiftedExpr) {
        self.name(target, ItemAccess::Write);
        let (operator, value) = match (value, value.operands()) {
            (LiftedExpr::Binary(operator, _), [left, right]) if left.variable() == Some(target) => match operator {
                Binary::Add => (" += ", right),
                Binary::Subtract => (" -= ", right),
                Binary::Multiply => (" *= ", right),
                Binary::Divide => (" /= ", right),
                _ => (" := ", value),
            },
            _ => (" := ", value),
        };
        self.out.put(operator);
        self.expression(value);
    }

    /// Returns where the loop's step starts, if `first` and the loop read as a `for`.
    fn step_after(&self, first: &LiftedStmt, next: &Loop) -> Option<usize> {
        let (counter, _) = first.assignment()?;
        let mut is_tested = false;
        next.test.visit(&mut |expr| is_tested |= expr.variable() == Some(counter));
        let is_stepped = next.body.last()?.assignment()?.0 == counter;
        match next.continues {
            Continues::ToStep(step) => (is_tested || is_stepped).then_some(step),
            Continues::Nowhere => (is_tested && is_stepped && self.style.sugar).then(|| next.body.len() - 1),
            Continues::ToTest => None,
        }
    }

    fn for_loop(&mut self, first: Option<&LiftedStmt>, found: &Loop, step: usize) {
        self.out.put("for (");
        match first {
            Some(first) => self.simple_statement(first),
            None => self.out.put("noop"),
        }
        self.out.put("; ");
        self.expression(&found.test);
        self.out.put("; ");
        let (body, step) = found.body.split_at(step);
        match step {
            [] => self.out.put("noop"),
            [only @ LiftedStmt { kind: LiftedStmtKind::Assign(..), .. }] => self.simple_statement(only),
            [only @ LiftedStmt { kind: LiftedStmtKind::Evaluate(call), .. }] if is_statement(call) => {
                self.simple_statement(only)
            }
            _ => self.block(|this| this.statements(step)),
        }
        self.out.put(")");
        self.block(|this| this.statements(body));
        self.out.put("\n");
    }
}

fn is_statement(value: &LiftedExpr) -> bool {
    matches!(value, LiftedExpr::Call(_)) || matches!(value, LiftedExpr::Builtin(builtin, _) if builtin.is_statement)
}

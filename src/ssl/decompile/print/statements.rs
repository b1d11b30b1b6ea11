//! Prints statements as SSL.

use super::Printer;
use super::arrays::is_indexable;
use crate::ssl::ast::Binary;
use crate::ssl::decompile::tree::{Continues, Expr, Loop, Stmt, StmtKind};
use crate::ssl::decompile::{Access, Item, Kind};

impl Printer<'_> {
    pub(super) fn statements(&mut self, mut body: &[Stmt]) {
        while let [first, rest @ ..] = body {
            self.notes(first.offset);
            self.start_line();
            if let Some(length) = self.foreach(body) {
                body = &body[length..];
            } else if let [Stmt { kind: StmtKind::Loop(next), .. }, after @ ..] = rest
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
        let label = |offset| Item::new(Kind::Label, offset);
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
    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::If { test, then, otherwise } => {
                self.out.put("if ");
                self.parenthesized(test);
                self.out.put(" then");
                self.block(|this| this.statements(then));
                match otherwise.as_deref() {
                    None => {}
                    Some([only @ Stmt { kind: StmtKind::If { .. }, .. }]) => {
                        self.out.put(" else ");
                        return self.statement(only);
                    }
                    Some(otherwise) => {
                        self.out.put(" else");
                        self.block(|this| this.statements(otherwise));
                    }
                }
            }
            StmtKind::Loop(found @ Loop { continues: Continues::ToStep(step), .. }) => {
                return self.for_loop(None, found, *step);
            }
            StmtKind::Loop(Loop { test, body, .. }) => {
                self.out.put("while ");
                self.parenthesized(test);
                self.out.put(" do");
                self.block(|this| this.statements(body));
            }
            // SSL has no statement that only works out such a value.
            StmtKind::Evaluate(value) if !is_statement(value) => {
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
    fn simple_statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Assign(target, value) => self.assignment(*target, value),
            StmtKind::Evaluate(Expr::Call(operands)) => {
                let (callee, arguments) = operands.split_last().expect("a call has a callee");
                self.out.put("call ");
                self.callee(callee, Access::Call);
                if !arguments.is_empty() {
                    self.arguments(arguments);
                }
            }
            StmtKind::Evaluate(call) => match call.arguments_of("set_array") {
                Some(arguments) if self.style.sugar && is_indexable(&arguments[0]) => {
                    self.element(arguments);
                    self.out.put(" := ");
                    self.expression(&arguments[2]);
                }
                _ => self.expression(call),
            },
            StmtKind::CallAfter([trigger, callee]) | StmtKind::CallWhen([trigger, callee]) => {
                self.out.put("call ");
                self.callee(callee, Access::Timer);
                self.out.put(if matches!(statement.kind, StmtKind::CallAfter(_)) { " in " } else { " when " });
                self.parenthesized(trigger);
            }
            StmtKind::Cancel(callee) => {
                self.out.put("cancel(");
                self.callee(callee, Access::Use);
                self.out.put(")");
            }
            StmtKind::Return(value) => {
                self.out.put("return ");
                self.expression(value);
            }
            StmtKind::Keyword(keyword) => self.out.put(keyword),
            StmtKind::If { .. } | StmtKind::Loop(_) => unreachable!("these have blocks"),
        }
    }

    fn assignment(&mut self, target: Item, value: &Expr) {
        self.name(target, Access::Write);
        let (operator, value) = match (value, value.operands()) {
            (Expr::Binary(operator, _), [left, right]) if left.variable() == Some(target) => match operator {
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
    fn step_after(&self, first: &Stmt, next: &Loop) -> Option<usize> {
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

    fn for_loop(&mut self, first: Option<&Stmt>, found: &Loop, step: usize) {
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
            [only @ Stmt { kind: StmtKind::Assign(..), .. }] => self.simple_statement(only),
            [only @ Stmt { kind: StmtKind::Evaluate(call), .. }] if is_statement(call) => self.simple_statement(only),
            _ => self.block(|this| this.statements(step)),
        }
        self.out.put(")");
        self.block(|this| this.statements(body));
        self.out.put("\n");
    }
}

fn is_statement(value: &Expr) -> bool {
    matches!(value, Expr::Call(_)) || matches!(value, Expr::Builtin(builtin, _) if builtin.is_statement)
}

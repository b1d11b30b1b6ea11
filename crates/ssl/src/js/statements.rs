//! Statements as JavaScript.

use super::Emitter;
use crate::ast::{Expr, Stmt, StmtKind};

impl Emitter<'_, '_> {
    pub(super) fn procedure_body(&mut self, body: &[Stmt]) {
        self.statements(body);
        if !matches!(body.last(), Some(Stmt { kind: StmtKind::Return(_), .. })) {
            self.new_line();
            self.text("return 0;");
        }
    }

    fn statements(&mut self, body: &[Stmt]) {
        body.iter().for_each(|statement| self.statement(statement));
    }

    /// Writes statements between braces.
    fn braced(&mut self, body: &[Stmt]) {
        self.text(" {");
        self.indent += 1;
        self.statements(body);
        self.close("}");
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            // Locals belong to the whole procedure, so a block needs no scope.
            StmtKind::Block(body) => return self.statements(body),
            StmtKind::Ignored(_) | StmtKind::LoopStep => return,
            _ => self.line_for(statement.pos),
        }
        match &statement.kind {
            StmtKind::If { .. } => return self.if_chain(statement),
            StmtKind::While { test, body } => return self.while_loop(test, body),
            StmtKind::Return(value) => {
                self.text("return ");
                self.value(value);
            }
            StmtKind::Break => self.text("break"),
            StmtKind::Continue if self.loops.last() == Some(&true) => {
                self.text(&format!("break $pass{}", self.loops.len()))
            }
            StmtKind::Continue => self.text("continue"),
            simple => self.simple_statement(simple),
        }
        self.text(";");
    }

    /// Writes a statement that is an expression in JavaScript.
    fn simple_statement(&mut self, statement: &StmtKind) {
        match statement {
            StmtKind::Assign(target, value) => {
                self.variable(*target);
                self.text(" = ");
                return self.value(value);
            }
            StmtKind::Evaluate(call) | StmtKind::Inlined { call, .. } => return self.value(call),
            StmtKind::CallAfter([delay, callee]) => {
                self.helper_on_this("$callAfter");
                self.operands(&[delay, callee]);
            }
            StmtKind::CallWhen([condition, callee]) => {
                self.helper_on_this("$callWhen");
                self.text("() => { ");
                self.detached_body(condition);
                self.text(" }, ");
                self.value(callee);
            }
            StmtKind::Cancel(callee) => {
                self.helper_on_this("$cancel");
                self.value(callee);
            }
            StmtKind::CancelAll | StmtKind::Exit => {
                self.helper(if matches!(statement, StmtKind::Exit) { "$exit" } else { "$cancelAll" });
                self.text("this");
            }
            _ => unreachable!("only simple statements come here"),
        }
        self.text(")");
    }

    /// The body of a function that the engine calls to test a condition. It cannot pause.
    pub(super) fn detached_body(&mut self, condition: &Expr) {
        let outer = (std::mem::take(&mut self.can_yield), std::mem::take(&mut self.uses_scratch));
        self.text("return ");
        self.value(condition);
        self.text(if self.uses_scratch { "; var $v;" } else { ";" });
        (self.can_yield, self.uses_scratch) = outer;
    }

    fn if_chain(&mut self, mut statement: &Stmt) {
        while let StmtKind::If { test, then, otherwise } = &statement.kind {
            self.text("if (");
            self.test(test);
            self.text(")");
            self.braced(then);
            match otherwise.as_deref() {
                None => return,
                Some([next @ Stmt { kind: StmtKind::If { .. }, .. }]) => {
                    self.map_line(next.pos);
                    self.text(" else ");
                    statement = next;
                }
                Some(otherwise) => {
                    self.text(" else");
                    return self.braced(otherwise);
                }
            }
        }
    }

    fn while_loop(&mut self, test: &Expr, body: &[Stmt]) {
        let marker = body.iter().position(|statement| matches!(statement.kind, StmtKind::LoopStep));
        let (body, step) = marker.map_or((body, &[][..]), |marker| (&body[..marker], &body[marker + 1..]));
        let fits_header =
            step.iter().all(|statement| matches!(statement.kind, StmtKind::Assign(..) | StmtKind::Evaluate(_)));
        let is_for = fits_header && !step.is_empty();
        self.text(if is_for { "for (; " } else { "while (" });
        self.test(test);
        for (index, statement) in step.iter().enumerate().filter(|_| is_for) {
            self.text(if index == 0 { "; " } else { ", " });
            self.simple_statement(&statement.kind);
        }
        self.text(")");
        self.loops.push(!fits_header);
        if fits_header {
            self.braced(body);
        } else {
            self.text(" {");
            self.indent += 1;
            self.new_line();
            self.text(&format!("$pass{}:", self.loops.len()));
            self.braced(body);
            self.statements(step);
            self.close("}");
        }
        self.loops.pop();
    }
}

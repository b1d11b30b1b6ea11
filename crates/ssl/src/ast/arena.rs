//! Where a tree's expressions and strings live. A script has thousands, and they all go at once.

use super::{Binary, Expr, Logical, Stmt, StmtKind};
use crate::builtins;
use crate::recycled::{Recycled, recycled};
use bumpalo::Bump;

pub struct Arena(Recycled<Bump>);

impl Default for Arena {
    fn default() -> Self {
        Arena(recycled!(Bump))
    }
}

impl Arena {
    /// `value` is never dropped, so it must own no memory.
    #[inline(always)]
    pub fn keep<T>(&self, value: T) -> &mut T {
        const { assert!(!std::mem::needs_drop::<T>()) };
        self.0.alloc(value)
    }

    #[inline(always)]
    pub fn keep_all<'t>(&'t self, operands: impl ExactSizeIterator<Item = Expr<'t>>) -> &'t mut [Expr<'t>] {
        self.0.alloc_slice_fill_iter(operands)
    }

    pub fn keep_bytes(&self, bytes: &[u8]) -> &[u8] {
        self.0.alloc_slice_copy(bytes)
    }

    #[inline(always)]
    pub fn binary<'t>(&'t self, operator: Binary, left: Expr<'t>, right: Expr<'t>) -> Expr<'t> {
        Expr::Binary(operator, self.keep([left, right]))
    }

    #[inline(always)]
    pub fn logical<'t>(&'t self, logical: Logical, left: Expr<'t>, right: Expr<'t>) -> Expr<'t> {
        Expr::Logical(logical, self.keep([left, right]))
    }

    /// Builds `left op right` with both sides sealed, as sslc does for a compound assignment.
    pub fn compound<'t>(&'t self, operator: Binary, left: Expr<'t>, right: Expr<'t>) -> Expr<'t> {
        self.binary(operator, Expr::Sealed(self.keep(left)), Expr::Sealed(self.keep(right)))
    }

    pub fn builtin_call<'t, const N: usize>(&'t self, name: &str, arguments: [Expr<'t>; N]) -> Expr<'t> {
        Expr::Builtin(builtins::named(name), self.keep(arguments))
    }

    pub fn copy<'t>(&'t self, expr: &Expr) -> Expr<'t> {
        let all = |operands: &[Expr]| self.keep_all(operands.iter().map(|operand| self.copy(operand)));
        match expr {
            Expr::Constant(constant) => Expr::Constant(*constant),
            Expr::Var(var) => Expr::Var(*var),
            Expr::Procedure(index) => Expr::Procedure(*index),
            Expr::ProcedureName(index) => Expr::ProcedureName(*index),
            Expr::Call { operands, check_count } => Expr::Call { operands: all(operands), check_count: *check_count },
            Expr::Builtin(builtin, arguments) => Expr::Builtin(builtin, all(arguments)),
            Expr::Unary(operator, operand) => Expr::Unary(*operator, self.keep(self.copy(operand))),
            Expr::Binary(operator, pair) => Expr::Binary(*operator, self.keep(self.copy_each(pair))),
            Expr::Logical(logical, pair) => Expr::Logical(*logical, self.keep(self.copy_each(pair))),
            Expr::Conditional(parts) => Expr::Conditional(self.keep(self.copy_each(parts))),
            Expr::Sum(terms) => Expr::Sum(all(terms)),
            Expr::Sealed(operand) => Expr::Sealed(self.keep(self.copy(operand))),
        }
    }

    pub fn copy_each<'t, const N: usize>(&'t self, operands: &[Expr; N]) -> [Expr<'t>; N] {
        operands.each_ref().map(|operand| self.copy(operand))
    }

    pub fn copy_body<'t>(&'t self, body: &[Stmt]) -> Vec<Stmt<'t>> {
        body.iter().map(|statement| Stmt { pos: statement.pos, kind: self.copy_statement(&statement.kind) }).collect()
    }

    fn copy_statement<'t>(&'t self, statement: &StmtKind) -> StmtKind<'t> {
        use StmtKind::*;
        let one = |expr: &Expr| self.keep(self.copy(expr));
        match statement {
            Assign(target, value) => Assign(*target, one(value)),
            Evaluate(call) => Evaluate(one(call)),
            CallAfter(pair) => CallAfter(self.keep(self.copy_each(pair))),
            CallWhen(pair) => CallWhen(self.keep(self.copy_each(pair))),
            Cancel(callee) => Cancel(one(callee)),
            CancelAll => CancelAll,
            Exit => Exit,
            Return(value) => Return(one(value)),
            If { test, then, otherwise } => If {
                test: one(test),
                then: self.copy_body(then),
                otherwise: otherwise.as_ref().map(|body| self.copy_body(body)),
            },
            While { test, body } => While { test: one(test), body: self.copy_body(body) },
            LoopStep => LoopStep,
            Break => Break,
            Continue => Continue,
            Block(body) => Block(self.copy_body(body)),
            Inlined { call, expansion } => Inlined { call: one(call), expansion: self.copy_body(expansion) },
            Ignored(expr) => Ignored(one(expr)),
        }
    }
}

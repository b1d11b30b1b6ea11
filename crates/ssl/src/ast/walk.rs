//! Functions that walk the tree, to read it or to change it.

use super::{Expr, Procedure, Stmt, StmtKind, Var};

/// Generates a shared and a mutable accessor from one body.
macro_rules! accessors {
    ($name:ident, $name_mut:ident: $self:ident -> [$item:ty] |$one:ident, $of:ident| $body:expr) => {
        #[inline]
        pub fn $name(&$self) -> &[$item] {
            use std::slice::from_ref as $one;
            macro_rules! $of { ($place:expr) => { &$place } }
            $body
        }

        #[inline]
        pub fn $name_mut(&mut $self) -> &mut [$item] {
            use std::slice::from_mut as $one;
            macro_rules! $of { ($place:expr) => { &mut $place } }
            $body
        }
    };
}

impl<'t> Expr<'t> {
    accessors!(operands, operands_mut: self -> [Expr<'t>] |one, of| match self {
        Expr::Constant(_) | Expr::Var(_) | Expr::Procedure(_) | Expr::ProcedureName(_) => of!([]),
        Expr::Call { operands, .. } | Expr::Builtin(_, operands) | Expr::Sum(operands) => operands,
        Expr::Unary(_, operand) | Expr::Sealed(operand) => one(operand),
        Expr::Binary(_, pair) | Expr::Logical(_, pair) => of!(pair[..]),
        Expr::Conditional(parts) => of!(parts[..]),
    });

    /// Visits this expression and then all below it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        visitor(self);
        for operand in self.operands() {
            // Most operands are leaves, and not worth a call.
            if matches!(operand, Expr::Constant(_) | Expr::Var(_)) { visitor(operand) } else { operand.visit(visitor) }
        }
    }

    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        visitor(self);
        self.operands_mut().iter_mut().for_each(|operand| operand.visit_mut(visitor));
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }
}

impl<'t> Stmt<'t> {
    accessors!(expressions, expressions_mut: self -> [Expr<'t>] |one, of| match of!(self.kind) {
        StmtKind::Assign(_, expr) | StmtKind::Evaluate(expr) | StmtKind::Cancel(expr) | StmtKind::Return(expr)
        | StmtKind::If { test: expr, .. } | StmtKind::While { test: expr, .. } | StmtKind::Inlined { call: expr, .. }
        | StmtKind::Ignored(expr) => one(expr),
        StmtKind::CallAfter(pair) | StmtKind::CallWhen(pair) => of!(pair[..]),
        _ => of!([]),
    });

    /// The lists of statements directly inside this one.
    #[inline]
    pub fn bodies(&self) -> [Option<&Vec<Self>>; 2] {
        match &self.kind {
            StmtKind::If { then, otherwise, .. } => [Some(then), otherwise.as_ref()],
            StmtKind::While { body, .. } | StmtKind::Block(body) => [Some(body), None],
            _ => [None, None],
        }
    }

    #[inline]
    pub fn bodies_mut(&mut self) -> [Option<&mut Vec<Self>>; 2] {
        match &mut self.kind {
            StmtKind::If { then, otherwise, .. } => [Some(then), otherwise.as_mut()],
            StmtKind::While { body, .. } | StmtKind::Block(body) => [Some(body), None],
            _ => [None, None],
        }
    }
}

/// Visits the lists of statements directly inside those of `body`.
#[inline]
pub fn each_inner_body(body: &mut [Stmt], mut visitor: impl FnMut(&mut Vec<Stmt>)) {
    for statement in body {
        if let [Some(first), second] = statement.bodies_mut() {
            visitor(first);
            second.into_iter().for_each(&mut visitor);
        }
    }
}

/// Visits every statement, in the order of the source.
pub fn visit_statements<'a, 't>(body: &'a [Stmt<'t>], visitor: &mut impl FnMut(&'a Stmt<'t>)) {
    for statement in body {
        visitor(statement);
        if let [Some(first), second] = statement.bodies() {
            visit_statements(first, visitor);
            second.into_iter().for_each(|second| visit_statements(second, visitor));
        }
    }
}

pub fn visit_statements_mut(body: &mut [Stmt], visitor: &mut impl FnMut(&mut Stmt)) {
    for statement in body {
        visitor(statement);
        if let [Some(first), second] = statement.bodies_mut() {
            visit_statements_mut(first, visitor);
            second.into_iter().for_each(|second| visit_statements_mut(second, visitor));
        }
    }
}

/// Counts the statements and the expressions at every depth.
pub fn node_count(body: &[Stmt]) -> usize {
    let mut count = 0;
    visit_statements(body, &mut |statement| {
        count += 1;
        statement.expressions().iter().for_each(|expr| expr.visit(&mut |_| count += 1));
    });
    count
}

/// Changes every mention of a variable, read or written.
pub fn rename_variables(body: &mut [Stmt], rename: &impl Fn(&mut Var)) {
    visit_statements_mut(body, &mut |statement| {
        if let StmtKind::Assign(target, _) = &mut statement.kind {
            rename(target);
        }
        for expr in statement.expressions_mut() {
            expr.visit_mut(&mut |expr| {
                if let Expr::Var(var) = expr {
                    rename(var)
                }
            });
        }
    });
}

/// Replaces each call of an `inline` procedure by its expansion.
pub fn expand_inlined(body: &mut Vec<Stmt>) {
    each_inner_body(body, expand_inlined);
    if body.iter().any(|statement| matches!(statement.kind, StmtKind::Inlined { .. })) {
        for statement in std::mem::take(body) {
            match statement.kind {
                StmtKind::Inlined { expansion, .. } => body.extend(expansion),
                _ => body.push(statement),
            }
        }
    }
}

impl Procedure<'_> {
    /// Visits every expression of its condition and its body. An assignment's target counts as one.
    pub fn visit_expressions(&self, visitor: &mut impl FnMut(&Expr)) {
        self.condition.iter().for_each(|condition| condition.visit(visitor));
        visit_statements(self.body.as_deref().unwrap_or_default(), &mut |statement| {
            if let StmtKind::Assign(target, _) = statement.kind {
                visitor(&Expr::Var(target));
            }
            statement.expressions().iter().for_each(|expr| expr.visit(visitor));
        });
    }
}

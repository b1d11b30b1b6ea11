//! A procedure as statements. Unlike the compiler's tree, it remembers where in the file each part is.

use super::ScriptItem;
use crate::ast::{Binary, Constant, LEAVE_NESTED, Unary};
use crate::builtins::Builtin;

pub struct LiftedProcedure {
    /// The test in `procedure p when x`.
    pub condition: Option<LiftedExpr>,
    /// The initial values of the locals that follow the parameters.
    pub locals: Vec<LiftedExpr>,
    /// The body leaves out the `return 0` that compilers add.
    pub body: Vec<LiftedStmt>,
    /// The code did not have that `return 0`, which only the optimiser brings about.
    pub lacks_return: bool,
    /// The offset of its last instruction, if it returns there without any value.
    pub returns_nothing_at: Option<u32>,
}

pub enum LiftedExpr {
    /// A constant is paired with the index of its instruction.
    Constant(Constant, usize),
    Variable(ScriptItem),
    /// A procedure appears only as a callee.
    Procedure(ScriptItem),
    /// The operands are the arguments and then the callee.
    Call(Vec<LiftedExpr>),
    Builtin(&'static Builtin, Vec<LiftedExpr>),
    Unary(Unary, Box<LiftedExpr>),
    Binary(Binary, Box<[LiftedExpr; 2]>),
    Logical {
        is_or: bool,
        is_short: bool,
        operands: Box<[LiftedExpr; 2]>,
    },
    /// The operands are the test and then the two results.
    Conditional(Box<[LiftedExpr; 3]>),
}

pub struct LiftedStmt {
    pub offset: u32,
    pub kind: LiftedStmtKind,
}

pub enum LiftedStmtKind {
    Assign(ScriptItem, LiftedExpr),
    Evaluate(LiftedExpr),
    /// The operands of this and the next are the delay or the condition, and then the callee.
    CallAfter([LiftedExpr; 2]),
    CallWhen([LiftedExpr; 2]),
    Cancel(LiftedExpr),
    Return(LiftedExpr),
    If {
        test: LiftedExpr,
        then: Vec<LiftedStmt>,
        otherwise: Option<Vec<LiftedStmt>>,
    },
    Loop(Loop),
    /// `break`, `continue`, `exit` or `cancelall`.
    Keyword(&'static str),
}

pub struct Loop {
    pub test: LiftedExpr,
    pub body: Vec<LiftedStmt>,
    pub continues: Continues,
}

/// Where a loop's `continue` statements lead.
#[derive(Clone, Copy, PartialEq)]
pub enum Continues {
    Nowhere,
    ToTest,
    /// They lead to the statement of the body that has this index.
    ToStep(usize),
}

impl LiftedExpr {
    pub fn operands(&self) -> &[LiftedExpr] {
        match self {
            LiftedExpr::Constant(..) | LiftedExpr::Variable(_) | LiftedExpr::Procedure(_) => &[],
            LiftedExpr::Call(operands) | LiftedExpr::Builtin(_, operands) => operands,
            LiftedExpr::Unary(_, operand) => std::slice::from_ref(operand),
            LiftedExpr::Binary(_, operands) | LiftedExpr::Logical { operands, .. } => &operands[..],
            LiftedExpr::Conditional(parts) => &parts[..],
        }
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&LiftedExpr)) {
        visitor(self);
        self.operands().iter().for_each(|operand| operand.visit(visitor));
    }

    pub fn integer(&self) -> Option<i32> {
        if let LiftedExpr::Constant(Constant::Int(value), _) = self { Some(*value) } else { None }
    }

    pub fn variable(&self) -> Option<ScriptItem> {
        if let LiftedExpr::Variable(item) = self { Some(*item) } else { None }
    }

    pub fn is_negative(&self) -> bool {
        match *self {
            LiftedExpr::Constant(Constant::Int(value), _) => value < 0,
            LiftedExpr::Constant(Constant::Float(value), _) => value.is_sign_negative(),
            _ => false,
        }
    }

    /// Whether this is the code of an array literal, or the first part of that code.
    pub fn starts_array_literal(&self) -> bool {
        match self {
            LiftedExpr::Binary(Binary::Add, terms) => terms[1].extends_array_literal(),
            _ => self.arguments_of("temp_array").is_some(),
        }
    }

    /// Whether this adds an element to an array literal, or closes a nested one. sfall gives 0 for both.
    pub fn extends_array_literal(&self) -> bool {
        self.arguments_of("arrayexpr").is_some()
            || self.arguments_of("temp_array").is_some_and(|arguments| arguments[1].integer() == Some(LEAVE_NESTED))
    }

    /// Returns the arguments, if this is a call of the given engine function.
    pub fn arguments_of(&self, function: &str) -> Option<&[LiftedExpr]> {
        matches!(self, LiftedExpr::Builtin(builtin, _) if builtin.name == function).then(|| self.operands())
    }
}

impl LiftedStmt {
    pub fn assignment(&self) -> Option<(ScriptItem, &LiftedExpr)> {
        if let LiftedStmtKind::Assign(target, value) = &self.kind { Some((*target, value)) } else { None }
    }

    pub fn expressions(&self) -> &[LiftedExpr] {
        match &self.kind {
            LiftedStmtKind::Assign(_, expr)
            | LiftedStmtKind::Evaluate(expr)
            | LiftedStmtKind::Cancel(expr)
            | LiftedStmtKind::Return(expr)
            | LiftedStmtKind::If { test: expr, .. }
            | LiftedStmtKind::Loop(Loop { test: expr, .. }) => std::slice::from_ref(expr),
            LiftedStmtKind::CallAfter(pair) | LiftedStmtKind::CallWhen(pair) => pair,
            LiftedStmtKind::Keyword(_) => &[],
        }
    }

    pub fn bodies(&self) -> [&[LiftedStmt]; 2] {
        match &self.kind {
            LiftedStmtKind::If { then, otherwise, .. } => [then, otherwise.as_deref().unwrap_or_default()],
            LiftedStmtKind::Loop(Loop { body, .. }) => [body, &[]],
            _ => [&[], &[]],
        }
    }
}

/// Visits every statement, in the order of the code.
pub fn visit_statements(body: &[LiftedStmt], visitor: &mut impl FnMut(&LiftedStmt)) {
    for statement in body {
        visitor(statement);
        statement.bodies().into_iter().for_each(|body| visit_statements(body, visitor));
    }
}

//! A procedure as statements. Unlike the compiler's tree, it remembers where in the file each part is.

use super::Item;
use crate::ssl::ast::{Binary, Constant, LEAVE_NESTED, Unary};
use crate::ssl::builtins::Builtin;

pub struct Procedure {
    /// The test in `procedure p when x`.
    pub condition: Option<Expr>,
    /// The initial values of the locals that follow the parameters.
    pub locals: Vec<Expr>,
    /// The body leaves out the `return 0` that compilers add.
    pub body: Vec<Stmt>,
    /// The code did not have that `return 0`, which only the optimiser brings about.
    pub lacks_return: bool,
    /// The offset of its last instruction, if it returns there without any value.
    pub returns_nothing_at: Option<u32>,
}

pub enum Expr {
    /// A constant is paired with the index of its instruction.
    Constant(Constant, usize),
    Variable(Item),
    /// A procedure appears only as a callee.
    Procedure(Item),
    /// The operands are the arguments and then the callee.
    Call(Vec<Expr>),
    Builtin(&'static Builtin, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Logical {
        is_or: bool,
        is_short: bool,
        operands: Box<[Expr; 2]>,
    },
    /// The operands are the test and then the two results.
    Conditional(Box<[Expr; 3]>),
}

pub struct Stmt {
    pub offset: u32,
    pub kind: StmtKind,
}

pub enum StmtKind {
    Assign(Item, Expr),
    Evaluate(Expr),
    /// The operands of this and the next are the delay or the condition, and then the callee.
    CallAfter([Expr; 2]),
    CallWhen([Expr; 2]),
    Cancel(Expr),
    Return(Expr),
    If {
        test: Expr,
        then: Vec<Stmt>,
        otherwise: Option<Vec<Stmt>>,
    },
    Loop(Loop),
    /// `break`, `continue`, `exit` or `cancelall`.
    Keyword(&'static str),
}

pub struct Loop {
    pub test: Expr,
    pub body: Vec<Stmt>,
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

impl Expr {
    pub fn operands(&self) -> &[Expr] {
        match self {
            Expr::Constant(..) | Expr::Variable(_) | Expr::Procedure(_) => &[],
            Expr::Call(operands) | Expr::Builtin(_, operands) => operands,
            Expr::Unary(_, operand) => std::slice::from_ref(operand),
            Expr::Binary(_, operands) | Expr::Logical { operands, .. } => &operands[..],
            Expr::Conditional(parts) => &parts[..],
        }
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Expr)) {
        visitor(self);
        self.operands().iter().for_each(|operand| operand.visit(visitor));
    }

    pub fn integer(&self) -> Option<i32> {
        if let Expr::Constant(Constant::Int(value), _) = self { Some(*value) } else { None }
    }

    pub fn variable(&self) -> Option<Item> {
        if let Expr::Variable(item) = self { Some(*item) } else { None }
    }

    pub fn is_negative(&self) -> bool {
        match *self {
            Expr::Constant(Constant::Int(value), _) => value < 0,
            Expr::Constant(Constant::Float(value), _) => value.is_sign_negative(),
            _ => false,
        }
    }

    /// Whether this is the code of an array literal, or the first part of that code.
    pub fn starts_array_literal(&self) -> bool {
        match self {
            Expr::Binary(Binary::Add, terms) => terms[1].extends_array_literal(),
            _ => self.arguments_of("temp_array").is_some(),
        }
    }

    /// Whether this adds an element to an array literal, or closes a nested one. sfall gives 0 for both.
    pub fn extends_array_literal(&self) -> bool {
        self.arguments_of("arrayexpr").is_some()
            || self.arguments_of("temp_array").is_some_and(|arguments| arguments[1].integer() == Some(LEAVE_NESTED))
    }

    /// Returns the arguments, if this is a call of the given engine function.
    pub fn arguments_of(&self, function: &str) -> Option<&[Expr]> {
        matches!(self, Expr::Builtin(builtin, _) if builtin.name == function).then(|| self.operands())
    }
}

impl Stmt {
    pub fn assignment(&self) -> Option<(Item, &Expr)> {
        if let StmtKind::Assign(target, value) = &self.kind { Some((*target, value)) } else { None }
    }

    pub fn expressions(&self) -> &[Expr] {
        match &self.kind {
            StmtKind::Assign(_, expr)
            | StmtKind::Evaluate(expr)
            | StmtKind::Cancel(expr)
            | StmtKind::Return(expr)
            | StmtKind::If { test: expr, .. }
            | StmtKind::Loop(Loop { test: expr, .. }) => std::slice::from_ref(expr),
            StmtKind::CallAfter(pair) | StmtKind::CallWhen(pair) => pair,
            StmtKind::Keyword(_) => &[],
        }
    }

    pub fn bodies(&self) -> [&[Stmt]; 2] {
        match &self.kind {
            StmtKind::If { then, otherwise, .. } => [then, otherwise.as_deref().unwrap_or_default()],
            StmtKind::Loop(Loop { body, .. }) => [body, &[]],
            _ => [&[], &[]],
        }
    }
}

/// Visits every statement, in the order of the code.
pub fn visit_statements(body: &[Stmt], visitor: &mut impl FnMut(&Stmt)) {
    for statement in body {
        visitor(statement);
        statement.bodies().into_iter().for_each(|body| visit_statements(body, visitor));
    }
}

//! The checked tree that both emitters read. Names are resolved, and `for`, `foreach`, `switch`
//! and array syntax are already lowered, in the shapes that give sslc's bytes.

use super::builtins::Builtin;
use super::lex::{Pos, Symbol};

/// The procedures that the engine calls by name.
#[rustfmt::skip]
pub const HANDLERS: [&str; 25] = [
    "no_p_proc", "start", "spatial_p_proc", "description_p_proc", "desc_p_proc", "pickup_p_proc", "drop_p_proc",
    "use_p_proc", "use_obj_on_p_proc", "use_skill_on_p_proc", "talk_p_proc", "critter_p_proc", "combat_p_proc",
    "damage_p_proc", "map_enter_p_proc", "map_exit_p_proc", "create_p_proc", "destroy_p_proc", "look_at_p_proc",
    "timed_event_p_proc", "map_update_p_proc", "push_p_proc", "is_dropping_p_proc", "combat_is_starting_p_proc",
    "combat_is_over_p_proc",
];

#[derive(Default)]
pub struct Program {
    pub procedures: Vec<Procedure>,
    pub globals: Vec<Variable>,
    pub externals: Vec<External>,
    /// All three, in the order of their first declaration.
    pub declarations: Vec<Declared>,
    /// In order of first appearance, as bytes of the source.
    pub strings: Vec<Vec<u8>>,
    pub short_circuit: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Procedure(u32),
    Global(u32),
    External(u32),
}

#[derive(Clone)]
pub struct Variable {
    /// `None` for one that the compiler made.
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub initial: Constant,
    /// It holds a local of an inlined procedure, and exists only when inlining does.
    pub for_inlining: bool,
}

pub struct External {
    pub variable: Variable,
    pub exported: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub imported: bool,
    pub exported: bool,
    pub critical: bool,
    pub pure: bool,
    pub inline: bool,
}

pub struct Procedure {
    pub name: Symbol,
    pub pos: Pos,
    pub traits: Traits,
    pub parameters: usize,
    pub required_parameters: usize,
    /// The parameters come first; their initial values are the defaults.
    pub locals: Vec<Variable>,
    /// `procedure p in 5`, in seconds.
    pub delay: Option<i32>,
    /// `procedure p when x`.
    pub condition: Option<Expr>,
    /// `None` if it is only declared. The implied `return 0` is not in it.
    pub body: Option<Vec<Stmt>>,
    /// The string that `@name` stands for, once there is such a use.
    pub name_string: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Constant {
    Int(i32),
    Float(f32),
    String(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Var {
    Local(u32),
    Global(u32),
    External(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    BitNot,
    Floor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Binary {
    Add, Subtract, Multiply, Divide, Modulo, Power, UnsignedDivide,
    BitAnd, BitOr, BitXor,
    Equal, NotEqual, Less, Greater, LessEqual, GreaterEqual,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Logical {
    pub is_or: bool,
    /// `andalso` and `orelse`, which short-circuit whatever the options say.
    pub always_short: bool,
}

#[derive(Clone)]
pub enum Expr {
    Constant(Constant),
    Var(Var),
    /// A procedure handed to the engine, or called.
    Procedure(u32),
    /// `@name`.
    ProcedureName(u32),
    /// The arguments and then the callee, in the order in which they are evaluated. The callee is
    /// a procedure, or a variable or a string that names one.
    Call {
        operands: Box<[Expr]>,
        check_count: bool,
    },
    Builtin(&'static Builtin, Box<[Expr]>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Logical(Logical, Box<[Expr; 2]>),
    /// The test, then the two results.
    Conditional(Box<[Expr; 3]>),
    /// An array literal: engine calls whose results add up to the array's id.
    Sum(Box<[Expr]>),
    /// An operand that sslc's optimiser does not see through, such as either side of `x += y`.
    Sealed(Box<Expr>),
}

#[derive(Clone)]
pub struct Stmt {
    pub pos: Pos,
    pub kind: StmtKind,
}

#[derive(Clone)]
pub enum StmtKind {
    Assign(Var, Expr),
    /// A call whose value, if it has one, is dropped.
    Evaluate(Expr),
    /// `call p in delay`: the delay, then the callee.
    CallAfter([Expr; 2]),
    /// `call p when condition`: the condition, then the callee.
    CallWhen([Expr; 2]),
    Cancel(Expr),
    CancelAll,
    Exit,
    Return(Expr),
    If {
        test: Expr,
        then: Vec<Stmt>,
        otherwise: Option<Vec<Stmt>>,
    },
    While {
        test: Expr,
        body: Vec<Stmt>,
    },
    /// In the body of a `for` or `foreach`: the step follows, and `continue` comes here.
    LoopStep,
    Break,
    Continue,
    Block(Vec<Stmt>),
    /// A call of an `inline` procedure, and what replaces it when inlining is on.
    Inlined {
        call: Expr,
        expansion: Box<[Stmt]>,
    },
    /// It compiles to nothing, yet what it mentions counts as used.
    Ignored(Expr),
}

pub const ZERO: Expr = Expr::Constant(Constant::Int(0));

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

impl Expr {
    accessors!(operands, operands_mut: self -> [Expr] |one, of| match self {
        Expr::Constant(_) | Expr::Var(_) | Expr::Procedure(_) | Expr::ProcedureName(_) => of!([]),
        Expr::Call { operands, .. } | Expr::Builtin(_, operands) | Expr::Sum(operands) => operands,
        Expr::Unary(_, operand) | Expr::Sealed(operand) => one(operand),
        Expr::Binary(_, pair) | Expr::Logical(_, pair) => of!(pair[..]),
        Expr::Conditional(parts) => of!(parts[..]),
    });

    /// Visits this expression and then all below it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Expr)) {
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

    /// Whether evaluating it could change the game. A `pure` procedure is taken at its word.
    pub fn has_effects(&self, is_pure: &impl Fn(u32) -> bool) -> bool {
        self.any(&|expr| match expr {
            Expr::Builtin(builtin, _) => !builtin.query,
            Expr::Call { operands, .. } => {
                !matches!(operands.last(), Some(Expr::Procedure(callee)) if is_pure(*callee))
            }
            _ => false,
        })
    }
}

impl Stmt {
    accessors!(expressions, expressions_mut: self -> [Expr] |one, of| match of!(self.kind) {
        StmtKind::Assign(_, expr) | StmtKind::Evaluate(expr) | StmtKind::Cancel(expr) | StmtKind::Return(expr)
        | StmtKind::If { test: expr, .. } | StmtKind::While { test: expr, .. } | StmtKind::Inlined { call: expr, .. }
        | StmtKind::Ignored(expr) => one(expr),
        StmtKind::CallAfter(pair) | StmtKind::CallWhen(pair) => pair,
        _ => of!([]),
    });

    /// The lists of statements directly inside this one.
    #[inline]
    pub fn bodies(&self) -> [Option<&Vec<Stmt>>; 2] {
        match &self.kind {
            StmtKind::If { then, otherwise, .. } => [Some(then), otherwise.as_ref()],
            StmtKind::While { body, .. } | StmtKind::Block(body) => [Some(body), None],
            _ => [None, None],
        }
    }

    #[inline]
    pub fn bodies_mut(&mut self) -> [Option<&mut Vec<Stmt>>; 2] {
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
pub fn visit_statements<'a>(body: &'a [Stmt], visitor: &mut impl FnMut(&'a Stmt)) {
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

impl Procedure {
    pub fn is_handler(&self) -> bool {
        HANDLERS.iter().any(|handler| handler.as_bytes().eq_ignore_ascii_case(self.name.text))
    }

    pub fn is_start(&self) -> bool {
        self.name.text.eq_ignore_ascii_case(b"start")
    }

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

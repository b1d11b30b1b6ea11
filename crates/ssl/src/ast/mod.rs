//! The checked tree that both emitters read. Names are resolved, and `for`, `foreach`, `switch`
//! and array syntax are already lowered, in the shapes that give sslc's bytes.

mod arena;
mod walk;

pub use arena::Arena;
pub use walk::{each_inner_body, expand_inlined, node_count, rename_variables, visit_statements, visit_statements_mut};

use super::builtins::{Builtin, ValueKind};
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

/// Flags of `temp_array`, by which sfall follows literals that lie inside one another.
pub const ENTER_NESTED: i32 = 32;
pub const LEAVE_NESTED: i32 = 64;

pub struct ScriptTree<'t> {
    pub arena: &'t Arena,
    pub procedures: Vec<Procedure<'t>>,
    pub globals: Vec<SslVariable>,
    pub externals: Vec<External>,
    /// The procedures, globals and externals in the order of their first declaration, which is the order of the
    /// names in the bytecode.
    pub declarations: Vec<Declared>,
    /// The strings in the order in which they first appear. They keep the bytes of the source.
    pub strings: Vec<&'t [u8]>,
    pub short_circuit: bool,
    /// The place of each engine function's name, after the [`call_identity`] of its arguments. A copy of a call has none.
    pub call_places: Vec<(usize, Pos)>,
}

/// Arguments stay where the arena put them, so their address tells one call from another. A place in each
/// expression would make the tree larger, and so the compiler slower.
pub fn call_identity(arguments: &[Expr]) -> usize {
    arguments.as_ptr().addr()
}

#[derive(Clone, Copy)]
pub enum WritingSlip {
    /// `a or b and c`, without parentheses.
    AndAfterOr,
    /// `a and b or c and d`, without parentheses.
    AndOnBothSidesOfOr,
    /// `"text" + '.'`
    CharacterAddedToText,
    /// `map_var(GVAR_RAIN)`, in which the macro's `name` says that it is of the kind `named`.
    MisnamedArgument { function: &'static str, position: usize, wanted: ValueKind, name: Symbol, named: ValueKind },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Procedure(u32),
    Global(u32),
    External(u32),
}

#[derive(Clone)]
pub struct SslVariable {
    /// A variable that the compiler made has no name.
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub initial: Constant,
    /// It holds a local of an inlined procedure, and exists only when inlining does.
    pub for_inlining: bool,
}

pub struct External {
    pub variable: SslVariable,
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

pub struct Procedure<'t> {
    pub name: Symbol,
    pub pos: Pos,
    pub traits: Traits,
    pub parameters: usize,
    pub required_parameters: usize,
    /// The parameters come first; their initial values are the defaults.
    pub locals: Vec<SslVariable>,
    /// The seconds in `procedure p in 5`, after which the engine starts the procedure.
    pub delay: Option<i32>,
    /// The test in `procedure p when x`, on which the engine starts the procedure.
    pub condition: Option<Expr<'t>>,
    /// A procedure that is only declared has no body. The implied `return 0` is not part of it.
    pub body: Option<Vec<Stmt<'t>>>,
    /// The string that `@name` stands for, once there is such a use.
    pub name_string: Option<u32>,
    /// The places where the parser did not follow sslc, and why. They matter only if the bytecode keeps the procedure.
    pub differences: Vec<(Pos, &'static str)>,
    /// The likely mistakes that show only in the tokens, for `lint` to report.
    pub slips: Vec<(Pos, WritingSlip)>,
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

impl Binary {
    /// Gives nothing for an operator that is no comparison.
    pub fn compare<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> Option<bool> {
        Some(match self {
            Binary::Equal => a == b,
            Binary::NotEqual => a != b,
            Binary::Less => a < b,
            Binary::Greater => a > b,
            Binary::LessEqual => a <= b,
            Binary::GreaterEqual => a >= b,
            _ => return None,
        })
    }

    /// Gives the result of plain arithmetic or a bitwise operator on two integers, unless it overflows or has none.
    pub fn work_out(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Binary::Add => a.checked_add(b),
            Binary::Subtract => a.checked_sub(b),
            Binary::Multiply => a.checked_mul(b),
            Binary::Divide => a.checked_div(b),
            Binary::Modulo => a.checked_rem(b),
            Binary::BitAnd => Some(a & b),
            Binary::BitOr => Some(a | b),
            Binary::BitXor => Some(a ^ b),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Logical {
    pub is_or: bool,
    /// This is set for `andalso` and `orelse`, which short-circuit whatever the options say.
    pub always_short: bool,
}

/// `'t`, here and elsewhere, is the life of the [`Arena`] that holds the tree.
// With a tag of one byte, a copy starts at an odd address and is slow.
#[repr(u32)]
pub enum Expr<'t> {
    Constant(Constant),
    Var(Var),
    /// A procedure handed to the engine, or called.
    Procedure(u32),
    /// The name of a procedure as a string, which is written `@name`.
    ProcedureName(u32),
    /// The arguments and then the callee, in the order in which they are evaluated. The callee is
    /// a procedure, or a variable or a string that names one.
    Call {
        operands: &'t mut [Expr<'t>],
        check_count: bool,
    },
    Builtin(&'static Builtin, &'t mut [Expr<'t>]),
    Unary(Unary, &'t mut Expr<'t>),
    Binary(Binary, &'t mut [Expr<'t>; 2]),
    Logical(Logical, &'t mut [Expr<'t>; 2]),
    /// The operands are the test and then the two results.
    Conditional(&'t mut [Expr<'t>; 3]),
    /// An array literal: engine calls whose results add up to the array's id.
    Sum(&'t mut [Expr<'t>]),
    /// An operand that sslc's optimiser does not see through, such as either side of `x += y`.
    Sealed(&'t mut Expr<'t>),
}

pub struct Stmt<'t> {
    pub pos: Pos,
    pub kind: StmtKind<'t>,
}

pub enum StmtKind<'t> {
    Assign(Var, &'t mut Expr<'t>),
    /// A call whose value, if it has one, is dropped.
    Evaluate(&'t mut Expr<'t>),
    /// The operands of `call p in delay` are the delay and then the callee.
    CallAfter(&'t mut [Expr<'t>; 2]),
    /// The operands of `call p when condition` are the condition and then the callee.
    CallWhen(&'t mut [Expr<'t>; 2]),
    Cancel(&'t mut Expr<'t>),
    CancelAll,
    Exit,
    Return(&'t mut Expr<'t>),
    If {
        test: &'t mut Expr<'t>,
        then: Vec<Stmt<'t>>,
        otherwise: Option<Vec<Stmt<'t>>>,
    },
    While {
        test: &'t mut Expr<'t>,
        body: Vec<Stmt<'t>>,
    },
    /// This marks where the step of a `for` or `foreach` begins, because `continue` has to come here.
    LoopStep,
    Break,
    Continue,
    Block(Vec<Stmt<'t>>),
    /// A call of an `inline` procedure, and what replaces it when inlining is on.
    Inlined {
        call: &'t mut Expr<'t>,
        expansion: Vec<Stmt<'t>>,
    },
    /// It compiles to nothing, yet what it mentions counts as used.
    Ignored(&'t mut Expr<'t>),
}

impl Expr<'_> {
    pub const ZERO: Self = Expr::int(0);

    pub const fn int(value: i32) -> Self {
        Expr::Constant(Constant::Int(value))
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

impl Procedure<'_> {
    pub fn is_handler(&self) -> bool {
        HANDLERS.iter().any(|handler| handler.as_bytes().eq_ignore_ascii_case(self.name.text))
    }

    pub fn lacks_body(&self) -> bool {
        self.body.is_none() && !self.traits.imported && !self.traits.exported
    }

    pub fn is_start(&self) -> bool {
        self.name.text.eq_ignore_ascii_case(b"start")
    }
}

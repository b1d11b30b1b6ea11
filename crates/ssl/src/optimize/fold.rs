//! Works out operators on constant numbers.

use super::Optimizer;
use crate::ast::{Binary, Constant, Expr, Stmt, Unary, visit_statements_mut};
use crate::lex::Pos;
use Constant::{Float, Int};
use vaultbake_diagnostics::Code;

enum Folded {
    To(Constant),
    /// sslc does not fold the operation either.
    Not,
    /// sslc folds the operation to something that the engine would not give.
    Wrongly(&'static str),
    BitsOfFloat,
}

impl Optimizer<'_> {
    pub(super) fn fold(&mut self, body: &mut [Stmt]) {
        visit_statements_mut(body, &mut |statement| {
            let pos = statement.pos;
            self.spend(1, 0);
            self.fold_all(statement.expressions_mut(), pos);
        });
    }

    #[inline(always)]
    fn fold_all(&mut self, operands: &mut [Expr], pos: Pos) {
        for operand in operands.iter_mut().filter(|operand| !matches!(operand, Expr::Constant(_) | Expr::Var(_))) {
            self.fold_expression(operand, pos);
        }
    }

    fn fold_expression(&mut self, expr: &mut Expr, pos: Pos) {
        self.fold_all(expr.operands_mut(), pos);
        let folded = match (&*expr, expr.operands()) {
            (Expr::Unary(operator, _), [Expr::Constant(operand)]) => unary(*operator, *operand),
            (Expr::Binary(operator, _), [Expr::Constant(left), Expr::Constant(right)]) => {
                binary(*operator, *left, *right)
            }
            (Expr::Binary(..), [Expr::Constant(Int(_) | Float(_)), right]) if starts_with_constant_logic(right) => {
                Folded::Wrongly("takes the constant before the parenthesis for an operand of `and` or `or`")
            }
            _ => Folded::Not,
        };
        match folded {
            Folded::To(constant) => *expr = Expr::Constant(constant),
            Folded::Not => {}
            Folded::Wrongly(fault) => self.differs(pos, fault),
            Folded::BitsOfFloat => {
                self.report(Code::BitwiseFloat, pos, "a bitwise operator is applied to a float");
                self.differs(pos, "works on the float's bits, where the engine would not");
            }
        }
    }
}

/// Whether the code of `expr` begins with a number and then `and` or `or`.
fn starts_with_constant_logic(expr: &Expr) -> bool {
    match (expr, expr.operands()) {
        (Expr::Logical(logical, _), [Expr::Constant(Int(_) | Float(_)), _]) => !logical.always_short,
        (Expr::Logical(..) | Expr::Binary(..) | Expr::Unary(..), [first, ..]) => starts_with_constant_logic(first),
        _ => false,
    }
}

fn unary(operator: Unary, operand: Constant) -> Folded {
    Folded::To(match (operator, operand) {
        (Unary::Floor, _) | (_, Constant::String(_)) => return Folded::Not,
        (Unary::Negate, Int(value)) => Int(value.wrapping_neg()),
        (Unary::Negate, Float(value)) => Float(-value),
        (Unary::Not, Int(value)) => Int((value == 0).into()),
        (Unary::Not, Float(value)) => Int((value.to_bits() == 0).into()),
        (Unary::BitNot, Int(value)) => Int(!value),
        (Unary::BitNot, Float(_)) => return Folded::BitsOfFloat,
    })
}

fn compare<T: PartialOrd>(operator: Binary, a: T, b: T) -> Folded {
    operator.compare(&a, &b).map_or(Folded::Not, |holds| Folded::To(Int(holds.into())))
}

const BY_ZERO: Folded = Folded::Wrongly("divides by zero while compiling");

fn binary(operator: Binary, left: Constant, right: Constant) -> Folded {
    let (a, b) = match (left, right) {
        (Int(a), Int(b)) => return integers(operator, a, b),
        (Float(a), Float(b)) => (a, b),
        (Float(a), Int(b)) => (a, b as f32),
        (Int(a), Float(b)) => (a as f32, b),
        _ => return Folded::Not,
    };
    Folded::To(Float(match operator {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide | Binary::UnsignedDivide if b == 0.0 => return BY_ZERO,
        Binary::Divide | Binary::UnsignedDivide => a / b,
        Binary::BitAnd | Binary::BitOr | Binary::BitXor => return Folded::BitsOfFloat,
        _ => return compare(operator, a, b),
    }))
}

fn integers(operator: Binary, a: i32, b: i32) -> Folded {
    Folded::To(Int(match operator {
        Binary::Add => match a.checked_add(b).filter(|&sum| sum < i32::MAX || b <= 0) {
            Some(sum) => sum,
            None => return Folded::Wrongly("wraps a sum that the engine turns into a float"),
        },
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide | Binary::UnsignedDivide if b == 0 => return BY_ZERO,
        Binary::Divide => a.wrapping_div(b),
        Binary::UnsignedDivide => (a as u32 / b as u32) as i32,
        Binary::BitAnd => a & b,
        Binary::BitOr => a | b,
        Binary::BitXor => a ^ b,
        _ => return compare(operator, a, b),
    }))
}

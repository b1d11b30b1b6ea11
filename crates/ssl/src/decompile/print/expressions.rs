//! Expressions, with the parentheses that SSL needs and those that a reader does.

use super::SourcePrinter;
use super::arrays::is_indexable;
use crate::ast::{Binary, Constant, Unary};
use crate::decompile::tree::LiftedExpr;
use crate::decompile::uses::Role;
use crate::decompile::{ItemAccess, ScriptItem};

/// SSL ranks the bitwise operators with `+`, and `not` with `-x`. Few readers know it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Conditional,
    Logical,
    Bitwise,
    Comparison,
    Sum,
    Product,
    Signed,
    Atom,
}

fn spelling_and_rank(operator: Binary) -> (&'static str, Rank) {
    match operator {
        Binary::Add => (" + ", Rank::Sum),
        Binary::Subtract => (" - ", Rank::Sum),
        Binary::Multiply => (" * ", Rank::Product),
        Binary::Divide => (" / ", Rank::Product),
        Binary::Modulo => (" % ", Rank::Product),
        Binary::Power => (" ^ ", Rank::Product),
        Binary::UnsignedDivide => (" div ", Rank::Product),
        Binary::BitAnd => (" bwand ", Rank::Bitwise),
        Binary::BitOr => (" bwor ", Rank::Bitwise),
        Binary::BitXor => (" bwxor ", Rank::Bitwise),
        Binary::Equal => (" == ", Rank::Comparison),
        Binary::NotEqual => (" != ", Rank::Comparison),
        Binary::Less => (" < ", Rank::Comparison),
        Binary::Greater => (" > ", Rank::Comparison),
        Binary::LessEqual => (" <= ", Rank::Comparison),
        Binary::GreaterEqual => (" >= ", Rank::Comparison),
    }
}

fn rank(expr: &LiftedExpr) -> Rank {
    match expr {
        LiftedExpr::Conditional(_) => Rank::Conditional,
        LiftedExpr::Logical { .. } => Rank::Logical,
        LiftedExpr::Binary(operator, _) => spelling_and_rank(*operator).1,
        LiftedExpr::Unary(Unary::Not, _) => Rank::Comparison,
        LiftedExpr::Unary(Unary::Negate, _) => Rank::Signed,
        _ if expr.is_negative() => Rank::Signed,
        _ => Rank::Atom,
    }
}

impl SourcePrinter<'_> {
    pub(super) fn parenthesized(&mut self, expr: &LiftedExpr) {
        self.out.put("(");
        self.expression(expr);
        self.out.put(")");
    }

    fn operand(&mut self, expr: &LiftedExpr, least: Rank) {
        if rank(expr) >= least { self.expression(expr) } else { self.parenthesized(expr) }
    }

    fn list(&mut self, operands: &[LiftedExpr]) {
        for (index, operand) in operands.iter().enumerate() {
            self.out.put(if index == 0 { "" } else { ", " });
            self.expression(operand);
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[LiftedExpr]) {
        self.out.put("(");
        self.list(arguments);
        self.out.put(")");
    }

    pub(super) fn expression(&mut self, expr: &LiftedExpr) {
        match expr {
            LiftedExpr::Constant(constant, index) => self.constant(*constant, *index),
            LiftedExpr::Variable(item) => self.name(*item, ItemAccess::Read),
            LiftedExpr::Procedure(item) => self.name(*item, ItemAccess::Call),
            LiftedExpr::Call(operands) => {
                let (callee, arguments) = operands.split_last().expect("a call has a callee");
                self.callee(callee, ItemAccess::Call);
                self.arguments(arguments);
            }
            LiftedExpr::Builtin(builtin, arguments) if builtin.takes_region() => {
                let (name, points) = arguments.split_at(arguments.len() % 2);
                self.out.put("addregion ");
                name.iter().for_each(|name| self.parenthesized(name));
                self.out.put(" {");
                self.list(points);
                self.out.put("}");
            }
            LiftedExpr::Builtin(builtin, arguments)
                if self.style.sugar && builtin.name == "get_array" && is_indexable(&arguments[0]) =>
            {
                self.element(arguments)
            }
            LiftedExpr::Builtin(builtin, arguments) => {
                self.out.put(builtin.name);
                if !arguments.is_empty() {
                    self.arguments(arguments);
                }
            }
            LiftedExpr::Unary(operator @ (Unary::Negate | Unary::Not), operand) => {
                self.out.put(if *operator == Unary::Not { "not " } else { "-" });
                self.operand(operand, Rank::Atom);
            }
            LiftedExpr::Unary(operator, operand) => {
                self.out.put(if *operator == Unary::Floor { "floor" } else { "bwnot" });
                self.parenthesized(operand);
            }
            LiftedExpr::Binary(operator, pair) => {
                if !(*operator == Binary::Add && self.style.sugar && self.array_literal(expr)) {
                    self.binary(*operator, pair);
                }
            }
            LiftedExpr::Logical { is_or, is_short, operands } => {
                let continues = matches!(operands[0], LiftedExpr::Logical { is_or: other, .. } if other == *is_or);
                self.operand(&operands[0], if continues { Rank::Logical } else { Rank::Comparison });
                let is_explicit = *is_short && !self.program.short_circuit;
                let (and, or) = if is_explicit { (" andalso ", " orelse ") } else { (" and ", " or ") };
                self.out.put(if *is_or { or } else { and });
                self.operand(&operands[1], Rank::Comparison);
            }
            LiftedExpr::Conditional(parts) => {
                self.operand(&parts[1], Rank::Comparison);
                self.out.put(" if ");
                self.operand(&parts[0], Rank::Logical);
                self.out.put(" else ");
                self.expression(&parts[2]);
            }
        }
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[LiftedExpr; 2]) {
        let (spelling, rank) = spelling_and_rank(operator);
        let least = match rank {
            Rank::Comparison => [Rank::Sum; 2],
            Rank::Bitwise if matches!(left, LiftedExpr::Binary(same, _) if *same == operator) => [rank, Rank::Signed],
            Rank::Bitwise => [Rank::Signed; 2],
            Rank::Sum => [rank, Rank::Product],
            _ => [rank, Rank::Signed],
        };
        self.operand(left, least[0]);
        self.out.put(spelling);
        // The optimiser can leave a division by zero, which the parser would refuse.
        if matches!(operator, Binary::Divide | Binary::Modulo | Binary::UnsignedDivide) && right.integer() == Some(0) {
            return self.out.put("(1 - 1)");
        }
        self.operand(right, least[1]);
    }

    pub(super) fn callee(&mut self, callee: &LiftedExpr, access: ItemAccess) {
        match *callee {
            LiftedExpr::Procedure(item) => self.name(item, access),
            LiftedExpr::Constant(name, _) => self.literal(name),
            _ => self.expression(callee),
        }
    }

    fn constant(&mut self, constant: Constant, index: usize) {
        let (script, naming) = (self.program.script, self.program.naming);
        match (constant, script.uses.roles[index]) {
            (Constant::String(string), Role::Item(procedure, ItemAccess::ByName)) if !self.for_module => {
                self.procedure_name(procedure, string)
            }
            (Constant::Int(_), Role::Item(item, access))
                if item.kind.is_procedure() || self.names_constants && self.is_macro(item) =>
            {
                self.name(item, access)
            }
            (Constant::Int(number), Role::Item(item, access)) if item.is_constant() && item.value.is_none() => {
                self.out.mark(itoa::Buffer::new().format(number), item, access)
            }
            // Below level 2, `-1` compiles to a 1 and a negation.
            (Constant::Int(number @ ..0), _) if matches!(self.style.level, Some(0 | 1)) => {
                self.out.put(&format!("{number:#X} /* {number} */"))
            }
            _ => self.literal(constant),
        }
        if let Some(message) = naming.messages.get(&script.file.code[index].offset) {
            self.out.put(" ");
            self.out.comment(message, self.program.encoding);
        }
    }

    /// Writes `@name`, which keeps the procedure from being stripped. The string has the name as it is spelled there.
    fn procedure_name(&mut self, procedure: ScriptItem, string: u32) {
        let naming = self.program.naming;
        let spelling = String::from_utf8_lossy(self.program.script.file.string(string).unwrap_or_default());
        let Some(stored) = naming.stored.get(&procedure) else { return self.literal(Constant::String(string)) };
        self.strings.push(string);
        self.out.put("@");
        self.out.mark(
            &if *stored == spelling { naming.name(procedure) } else { spelling },
            procedure,
            ItemAccess::ByName,
        );
    }

    pub(super) fn literal(&mut self, constant: Constant) {
        match constant {
            Constant::Int(value) => self.out.put(itoa::Buffer::new().format(value)),
            Constant::Float(value) => {
                self.out.put(&if value.fract() == 0.0 { format!("{value}.0") } else { value.to_string() })
            }
            Constant::String(offset) => {
                self.strings.push(offset);
                self.out.string(self.program.script.file.string(offset).unwrap_or_default());
            }
        }
    }
}

//! Removes a local's first or last store when nothing reads it, and turns a first constant store
//! into the local's initial value.
//!
//! Statements are numbered from 1 in source order. A loop, with all inside it, has one number.

use super::Optimizer;
use crate::ssl::ast::{Constant, Expr, Stmt, StmtKind, Var, Variable, visit_statements};
use crate::ssl::flow::may_read_unassigned;

/// What sslc knows of one local. A place of 0 means "never".
#[derive(Clone, Default)]
struct Usage<'a, 't> {
    first_store: Option<(u32, &'a Stmt<'t>)>,
    last_store: Option<(u32, &'a Stmt<'t>)>,
    last_read: u32,
    first_looks_pure: bool,
    /// sslc takes one harmless store for proof that the last is harmless.
    any_looks_pure: bool,
    /// The first store is overwritten for certain, though perhaps by an expression that reads it.
    first_is_overwritten: bool,
    /// The first store is of this number, and is sure to run.
    initializer: Option<Constant>,
}

struct Survey<'a, 't, 'o> {
    optimizer: &'o Optimizer<'o>,
    usage: Vec<Usage<'a, 't>>,
    statements: u32,
    visited: usize,
}

impl<'a, 't> Survey<'a, 't, '_> {
    fn walk(&mut self, body: &'a [Stmt<'t>], in_loop: Option<(u32, &'a Stmt<'t>)>, in_branch: bool) {
        for statement in body {
            self.visited += 1;
            self.statements += u32::from(in_loop.is_none());
            let place = in_loop.unwrap_or((self.statements, statement));
            if let StmtKind::Assign(Var::Local(local), value) = &statement.kind {
                self.note_store(*local, value, place, in_loop.is_none() && !in_branch);
            }
            for expr in statement.expressions() {
                expr.visit(&mut |expr| {
                    if let Expr::Var(Var::Local(local)) = expr {
                        self.usage[*local as usize].last_read = place.0;
                    }
                });
            }
            let in_loop = in_loop.or(matches!(statement.kind, StmtKind::While { .. }).then_some(place));
            let in_branch = in_branch || matches!(statement.kind, StmtKind::If { .. });
            statement.bodies().into_iter().flatten().for_each(|inner| self.walk(inner, in_loop, in_branch));
        }
    }

    fn note_store(&mut self, local: u32, value: &Expr, place: (u32, &'a Stmt<'t>), is_certain: bool) {
        let looks_pure = self.optimizer.looks_pure(value);
        let usage = &mut self.usage[local as usize];
        usage.last_store = Some(place);
        usage.any_looks_pure |= looks_pure;
        match usage.first_store {
            _ if usage.last_read != 0 => {}
            None => {
                (usage.first_store, usage.first_looks_pure) = (Some(place), looks_pure);
                if let (true, Expr::Constant(number @ (Constant::Int(_) | Constant::Float(_)))) = (is_certain, value) {
                    usage.initializer = Some(*number);
                }
            }
            Some(_) if is_certain => usage.first_is_overwritten |= usage.first_looks_pure,
            Some((first, _)) => usage.first_looks_pure &= looks_pure || first != place.0,
        }
    }
}

/// The stores to `local` at a place, apart from those with effects.
struct Removal {
    local: u32,
    place: u32,
    initializer: Option<Constant>,
}

impl Optimizer<'_> {
    pub(super) fn remove_dead_stores(
        &mut self,
        body: &mut Vec<Stmt>,
        locals: &mut [Variable],
        parameters: usize,
    ) -> bool {
        let mut changed = false;
        while !locals.is_empty()
            && !self.is_exhausted()
            && let Some(Removal { local, place, initializer }) = self.find_dead_store(body, locals.len(), parameters)
        {
            let initial = &mut locals[local as usize].initial;
            *initial = initializer.unwrap_or(*initial);
            self.remove_stores(body, local, place, &mut 0, false);
            changed = true;
        }
        changed
    }

    fn find_dead_store(&mut self, body: &[Stmt], locals: usize, parameters: usize) -> Option<Removal> {
        let mut survey = Survey { optimizer: self, usage: vec![Usage::default(); locals], statements: 0, visited: 0 };
        survey.walk(body, None, false);
        let Survey { usage, visited, .. } = survey;
        self.steps += visited + locals;
        for (local, usage) in (0..).zip(usage) {
            if let Some((place, statement)) =
                usage.first_store.filter(|_| usage.first_is_overwritten || usage.initializer.is_some())
            {
                // A parameter starts with the caller's value, whatever its initial value says.
                let is_moved = usage.initializer.is_some() && local as usize >= parameters;
                self.steps += visited;
                if !is_moved && may_read_unassigned(body, local, Some(statement)) {
                    self.differs(statement.pos, "drops this assignment, though the value is read later");
                } else if self.has_removable_store(statement, local) {
                    return Some(Removal { local, place, initializer: usage.initializer });
                }
            }
            if let Some((place, statement)) = usage.last_store.filter(|_| usage.any_looks_pure) {
                let is_loop = matches!(statement.kind, StmtKind::While { .. });
                if place >= usage.last_read + u32::from(is_loop) && self.has_removable_store(statement, local) {
                    return Some(Removal { local, place, initializer: None });
                }
            }
        }
        None
    }

    fn has_removable_store(&mut self, within: &Stmt, local: u32) -> bool {
        let (mut found, mut kept) = (false, Vec::new());
        visit_statements(std::slice::from_ref(within), &mut |statement| match &statement.kind {
            StmtKind::Assign(target, value) if *target == Var::Local(local) && self.has_effects(value) => {
                kept.push((statement.pos, "drops this assignment, and the call in it"));
            }
            StmtKind::Assign(target, _) => found |= *target == Var::Local(local),
            _ => {}
        });
        // Once the harmless stores of a loop are gone, no later round would look at the others.
        if found { &mut self.lasting_differences } else { &mut self.differences }.extend(kept);
        found
    }

    fn remove_stores(&self, body: &mut Vec<Stmt>, local: u32, place: u32, statements: &mut u32, in_loop: bool) {
        body.retain_mut(|statement| {
            *statements += u32::from(!in_loop);
            if let StmtKind::Assign(target, value) = &statement.kind {
                return *statements != place || *target != Var::Local(local) || self.has_effects(value);
            }
            let in_loop = in_loop || matches!(statement.kind, StmtKind::While { .. });
            statement
                .bodies_mut()
                .into_iter()
                .flatten()
                .for_each(|inner| self.remove_stores(inner, local, place, statements, in_loop));
            true
        });
    }
}

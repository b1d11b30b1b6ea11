//! Removes stores to locals that nothing reads.
//!
//! A better analysis would find more, but the bytes are sslc's only if exactly these stores go:
//!
//! A *site* is an outermost loop with all that is in it, or any one statement outside the loops. A store is
//! *certain* if it is in no loop and no branch, and *early* if it comes before every read of its local in
//! the source. A statement's own store comes before its reads.
//!
//! 1. A local's first store is dead if it is early and certain, and stores a number. The number becomes
//!    the local's initial value.
//! 2. The site of its first store is dead if an early, certain store follows that site, and all the early
//!    stores in the site look pure.
//! 3. The site of its last store is dead if no later site reads the local, nor that site if it is a loop,
//!    and any one store to the local looks pure.
//!
//! A dead site loses all its stores to that local. One removal can bring about or prevent another, so
//! the order matters too: each time, the lowest local and then the lowest rule goes first.
//!
//! The rules are not quite sound. We keep a store whose value is needed or has effects, and warn.

use super::Optimizer;
use crate::ast::{Constant, Expr, SslVariable, Stmt, StmtKind, Var, each_inner_body};
use crate::flow::may_read_unassigned;
use crate::lex::Pos;
use std::ops::Range;

const DROPS_NEEDED_STORE: &str = "drops this assignment, though the value is read later";

#[derive(Clone, Copy)]
struct StoreSite<'a, 't> {
    /// The numbers rise in the order of the source.
    number: usize,
    statement: &'a Stmt<'t>,
}

impl StoreSite<'_, '_> {
    fn is_loop(self) -> bool {
        matches!(self.statement.kind, StmtKind::While { .. })
    }
}

struct LocalStore<'a, 't> {
    local: u32,
    value: &'a Expr<'t>,
    pos: Pos,
    site: StoreSite<'a, 't>,
    is_certain: bool,
    is_early: bool,
}

/// The facts about one procedure's locals that the rules are stated in.
#[derive(Default)]
struct LocalUses<'a, 't> {
    /// The stores are sorted by local, and those of one local are in the order of the source.
    stores: Vec<LocalStore<'a, 't>>,
    /// The number of the last site that reads each local.
    last_reads: Vec<Option<usize>>,
    statements: usize,
    operands: usize,
}

impl<'a, 't> LocalUses<'a, 't> {
    fn of(body: &'a [Stmt<'t>], locals: usize) -> Self {
        let mut uses = LocalUses { last_reads: vec![None; locals], ..LocalUses::default() };
        uses.add(body, None, true);
        uses.stores.sort_by_key(|store| store.local);
        uses
    }

    fn add(&mut self, body: &'a [Stmt<'t>], outer_loop: Option<StoreSite<'a, 't>>, is_certain: bool) {
        for statement in body {
            self.statements += 1;
            let site = outer_loop.unwrap_or(StoreSite { number: self.statements, statement });
            if let StmtKind::Assign(Var::Local(local), value) = &statement.kind {
                let is_early = self.last_reads[*local as usize].is_none();
                self.stores.push(LocalStore { local: *local, value, pos: statement.pos, site, is_certain, is_early });
            }
            for expr in statement.expressions() {
                expr.visit(&mut |expr| {
                    self.operands += 1;
                    if let Expr::Var(Var::Local(local)) = expr {
                        self.last_reads[*local as usize] = Some(site.number);
                    }
                });
            }
            let is_certain = is_certain && matches!(statement.kind, StmtKind::Block(_));
            for inner in statement.bodies().into_iter().flatten() {
                self.add(inner, site.is_loop().then_some(site), is_certain);
            }
        }
    }
}

struct DeadSite {
    local: u32,
    /// Which of the local's stores lie in the site, counted in the order of the source.
    stores: Range<usize>,
    initial: Option<Constant>,
}

/// Applies rule 1 to the stores of one local.
fn initialising(stores: &[LocalStore]) -> Option<DeadSite> {
    match stores[0] {
        LocalStore { local, value: &Expr::Constant(number), is_certain: true, is_early: true, .. }
            if !matches!(number, Constant::String(_)) =>
        {
            Some(DeadSite { local, stores: 0..1, initial: Some(number) })
        }
        _ => None,
    }
}

impl Optimizer<'_> {
    /// Applies rule 2 to the stores of one local.
    fn overwritten(&self, stores: &[LocalStore]) -> Option<DeadSite> {
        let (first, later) =
            stores.split_at(stores.partition_point(|store| store.site.number == stores[0].site.number));
        // If a later store is early, then so are all of these.
        let is_dead = later.iter().any(|store| store.is_early && store.is_certain)
            && first.iter().all(|store| self.looks_pure(store.value));
        is_dead.then_some(DeadSite { local: stores[0].local, stores: 0..first.len(), initial: None })
    }

    /// Applies rule 3 to the stores of one local.
    fn unread(&self, stores: &[LocalStore], last_read: Option<usize>) -> Option<DeadSite> {
        let &LocalStore { local, site, .. } = stores.last()?;
        let is_read = last_read.is_some_and(|read| read > site.number || read == site.number && site.is_loop());
        let is_dead = !is_read && stores.iter().any(|store| self.looks_pure(store.value));
        let start = stores.partition_point(|store| store.site.number < site.number);
        is_dead.then_some(DeadSite { local, stores: start..stores.len(), initial: None })
    }

    pub(super) fn remove_dead_stores(
        &mut self,
        body: &mut Vec<Stmt>,
        locals: &mut [SslVariable],
        parameters: usize,
    ) -> bool {
        let mut changed = false;
        while !locals.is_empty()
            && let Some(dead) = self.next_dead_site(body, locals.len(), parameters)
        {
            let initial = &mut locals[dead.local as usize].initial;
            *initial = dead.initial.unwrap_or(*initial);
            self.remove_stores(body, &dead, &mut 0);
            changed = true;
        }
        changed
    }

    /// Finds the first site that the rules call dead, and from which something can safely go.
    fn next_dead_site(&mut self, body: &[Stmt], locals: usize, parameters: usize) -> Option<DeadSite> {
        let uses = LocalUses::of(body, locals);
        self.spend(uses.statements + locals, uses.operands);
        for stores in uses.stores.chunk_by(|store, next| store.local == next.local) {
            if self.is_exhausted() {
                break;
            }
            let LocalStore { local, site, .. } = stores[0];
            let mut needed = None;
            if let Some(dead) = initialising(stores).or_else(|| self.overwritten(stores)) {
                self.spend(uses.statements, uses.operands);
                // A parameter starts with the caller's value, whatever its initial value says.
                let keeps_value = dead.initial.is_some() && local as usize >= parameters;
                if !keeps_value && may_read_unassigned(body, local, Some(site.statement)) {
                    self.differs(site.statement.pos, DROPS_NEEDED_STORE);
                    needed = Some(dead.stores);
                } else if self.can_remove_any(&stores[dead.stores.clone()]) {
                    return Some(dead);
                }
            }
            if let Some(dead) = self.unread(stores, uses.last_reads[local as usize])
                && self.can_remove_any(&stores[dead.stores.clone()])
            {
                // sslc has dropped the first site by now. If only that looked pure, it never drops this one.
                if needed.is_some_and(|first| !stores[first.end..].iter().any(|store| self.looks_pure(store.value))) {
                    self.lasting_differences.push((site.statement.pos, DROPS_NEEDED_STORE));
                }
                return Some(dead);
            }
        }
        None
    }

    /// Also notes each of these stores that has to stay because it has effects.
    fn can_remove_any(&mut self, stores: &[LocalStore]) -> bool {
        let kept = stores.iter().filter(|store| self.has_effects(store.value));
        let kept: Vec<_> = kept.map(|store| (store.pos, "drops this assignment, and the call in it")).collect();
        let can_remove = kept.len() < stores.len();
        // Once the harmless stores of a loop are gone, no later round would look at the others.
        if can_remove { &mut self.lasting_differences } else { &mut self.differences }.extend(kept);
        can_remove
    }

    /// `passed` counts the stores to the local that come before `body`.
    fn remove_stores(&self, body: &mut Vec<Stmt>, dead: &DeadSite, passed: &mut usize) {
        body.retain_mut(|statement| match &statement.kind {
            StmtKind::Assign(target, value) if *target == Var::Local(dead.local) => {
                *passed += 1;
                !dead.stores.contains(&(*passed - 1)) || self.has_effects(value)
            }
            _ => {
                each_inner_body(std::slice::from_mut(statement), |inner| self.remove_stores(inner, dead, passed));
                true
            }
        });
    }
}

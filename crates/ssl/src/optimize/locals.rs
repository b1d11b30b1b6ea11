//! Removes the locals that nothing mentions.

use super::Optimizer;
use crate::ast::{SslVariable, Stmt, Var, node_count, rename_variables};
use crate::flow::may_read_unassigned;
use std::cell::Cell;

impl Optimizer<'_> {
    /// Unused parameters at the end go too, and locals move into their places on the stack. Those
    /// then start with the caller's argument, which is sound only if they are assigned before use.
    pub(super) fn remove_unused_locals(&mut self, body: &mut [Stmt], locals: &mut Vec<SslVariable>, parameters: usize) {
        if locals.is_empty() {
            return;
        }
        let mut keep = vec![false; locals.len()];
        let marks = Cell::from_mut(&mut keep[..]).as_slice_of_cells();
        rename_variables(body, &|var| {
            if let Var::Local(local) = var {
                marks[*local as usize].set(true)
            }
        });

        let parameters = parameters.min(locals.len());
        let used_parameters = keep[..parameters].iter().rposition(|&used| used).map_or(0, |last| last + 1);
        let mut moved = (parameters..locals.len()).filter(|&local| keep[local]).take(parameters - used_parameters);
        let victim = moved.find(|&local| {
            !self.is_exhausted() && {
                self.spend(0, node_count(body));
                may_read_unassigned(body, local as u32, None)
            }
        });
        if let Some(victim) = victim {
            self.differs(
                locals[victim].pos,
                "gives this variable an unused parameter's place, and so the argument's value",
            );
        }
        keep[..if victim.is_some() { parameters } else { used_parameters }].fill(true);
        retain(body, locals, &keep);
    }
}

pub(super) fn retain(body: &mut [Stmt], locals: &mut Vec<SslVariable>, keep: &[bool]) {
    if !keep.contains(&false) {
        return;
    }
    let numbers: Vec<u32> =
        keep.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept)))).collect();
    rename_variables(body, &|var| {
        if let Var::Local(local) = var {
            *local = numbers[*local as usize]
        }
    });
    let mut keep = keep.iter();
    locals.retain(|_| keep.next() == Some(&true));
}

//! Finds the declarations and strings that a script can reach, because the bytecode leaves out the rest.

use crate::ast::{Constant, Expr, Procedure, ScriptTree, Var};

/// Each list is parallel to the program's own.
pub struct Kept {
    pub procedures: Vec<bool>,
    pub globals: Vec<bool>,
    pub externals: Vec<bool>,
    pub strings: Vec<bool>,
}

impl Kept {
    fn all(program: &ScriptTree, kept: bool) -> Kept {
        Kept {
            procedures: vec![kept; program.procedures.len()],
            globals: vec![kept; program.globals.len()],
            externals: vec![kept; program.externals.len()],
            strings: vec![kept; program.strings.len()],
        }
    }

    pub fn everything(program: &ScriptTree) -> Kept {
        Kept::all(program, true)
    }

    /// Keeps what the engine or another script can call, and all that this mentions.
    pub fn reachable(program: &ScriptTree) -> Kept {
        let mut search = ReachSearch::new(program);
        while let Some(index) = search.next_procedure() {
            search.follow(&program.procedures[index]);
        }
        search.finish(program)
    }

    fn keep_string(&mut self, constant: Constant) {
        if let Constant::String(index) = constant {
            self.strings[index as usize] = true;
        }
    }
}

/// Does the work of [`Kept::reachable`] in steps, so that a procedure can be rewritten before it is followed.
pub(super) struct ReachSearch {
    kept: Kept,
    queue: Vec<usize>,
}

impl ReachSearch {
    pub fn new(program: &ScriptTree) -> ReachSearch {
        let is_root = |procedure: &Procedure| {
            procedure.is_handler()
                || procedure.traits.exported
                || procedure.delay.is_some()
                || procedure.condition.is_some()
        };
        let kept = Kept { procedures: program.procedures.iter().map(is_root).collect(), ..Kept::all(program, false) };
        ReachSearch {
            queue: (0..program.procedures.len()).rev().filter(|&index| kept.procedures[index]).collect(),
            kept,
        }
    }

    pub fn next_procedure(&mut self) -> Option<usize> {
        self.queue.pop()
    }

    /// Returns how many operands and locals it had to visit.
    pub fn follow(&mut self, procedure: &Procedure) -> usize {
        let ReachSearch { kept, queue } = self;
        let mut keep = |expr: &Expr| match *expr {
            Expr::Procedure(index) | Expr::ProcedureName(index) if !kept.procedures[index as usize] => {
                kept.procedures[index as usize] = true;
                queue.push(index as usize);
            }
            Expr::Var(Var::Global(index)) => kept.globals[index as usize] = true,
            Expr::Var(Var::External(index)) => kept.externals[index as usize] = true,
            Expr::Constant(constant) => kept.keep_string(constant),
            _ => {}
        };
        let mut visited = procedure.locals.len();
        procedure.visit_expressions(&mut |expr| {
            visited += 1;
            keep(expr);
        });
        procedure.locals.iter().for_each(|local| kept.keep_string(local.initial));
        procedure.name_string.into_iter().for_each(|string| kept.keep_string(Constant::String(string)));
        visited
    }

    pub fn finish(self, program: &ScriptTree) -> Kept {
        let mut kept = self.kept;
        for (index, external) in program.externals.iter().enumerate().filter(|(_, external)| external.exported) {
            kept.externals[index] = true;
            kept.keep_string(external.variable.initial);
        }
        for (index, global) in program.globals.iter().enumerate() {
            if kept.globals[index] {
                kept.keep_string(global.initial);
            }
        }
        kept
    }
}

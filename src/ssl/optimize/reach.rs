//! Which declarations and strings a script can reach.

use crate::ssl::ast::{Constant, Expr, Procedure, Program, Var};

/// Each list is parallel to the program's own.
pub struct Kept {
    pub procedures: Vec<bool>,
    pub globals: Vec<bool>,
    pub externals: Vec<bool>,
    pub strings: Vec<bool>,
}

impl Kept {
    fn all(program: &Program, kept: bool) -> Kept {
        Kept {
            procedures: vec![kept; program.procedures.len()],
            globals: vec![kept; program.globals.len()],
            externals: vec![kept; program.externals.len()],
            strings: vec![kept; program.strings.len()],
        }
    }

    pub fn everything(program: &Program) -> Kept {
        Kept::all(program, true)
    }

    /// What the engine or another script can call, and all that this mentions.
    pub fn reachable(program: &Program) -> Kept {
        let mut kept = Kept::all(program, false);
        let is_root = |procedure: &Procedure| {
            procedure.is_handler()
                || procedure.traits.exported
                || procedure.delay.is_some()
                || procedure.condition.is_some()
        };
        kept.procedures = program.procedures.iter().map(is_root).collect();
        let mut queue: Vec<usize> = (0..program.procedures.len()).filter(|&index| kept.procedures[index]).collect();
        while let Some(procedure) = queue.pop().map(|index| &program.procedures[index]) {
            procedure.visit_expressions(&mut |expr| match *expr {
                Expr::Procedure(index) | Expr::ProcedureName(index) if !kept.procedures[index as usize] => {
                    kept.procedures[index as usize] = true;
                    queue.push(index as usize);
                }
                Expr::Var(Var::Global(index)) => kept.globals[index as usize] = true,
                Expr::Var(Var::External(index)) => kept.externals[index as usize] = true,
                Expr::Constant(constant) => kept.keep_string(constant),
                _ => {}
            });
            procedure.locals.iter().for_each(|local| kept.keep_string(local.initial));
            procedure.name_string.into_iter().for_each(|string| kept.keep_string(Constant::String(string)));
        }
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

    fn keep_string(&mut self, constant: Constant) {
        if let Constant::String(index) = constant {
            self.strings[index as usize] = true;
        }
    }

    pub fn procedures_of<'a>(&self, program: &'a mut Program) -> impl Iterator<Item = &'a mut Procedure> {
        program.procedures.iter_mut().zip(&self.procedures).filter_map(|(procedure, kept)| kept.then_some(procedure))
    }
}

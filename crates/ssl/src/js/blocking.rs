//! Finds the procedures that can reach an engine function that blocks, because those become generators.

use crate::ast::{Constant, Expr, ScriptTree};

/// Whether this one call may pause, given which procedures may.
pub fn call_may_block(expr: &Expr, program: &ScriptTree, procedures: &[bool]) -> bool {
    match expr {
        // sfall's later functions go through `sfall_funcN`, by name.
        Expr::Builtin(builtin, arguments) if builtin.name.starts_with("sfall_func") => match arguments[0] {
            Expr::Constant(Constant::String(name)) => program.strings[name as usize] == b"message_box",
            _ => true,
        },
        Expr::Builtin(builtin, _) => builtin.blocks,
        Expr::Call { operands, .. } => {
            !matches!(operands.last(), Some(&Expr::Procedure(callee)) if !procedures[callee as usize])
        }
        _ => false,
    }
}

pub fn find(program: &ScriptTree) -> Vec<bool> {
    let mut may_block: Vec<bool> = program.procedures.iter().map(|procedure| procedure.traits.imported).collect();
    let mut callers = vec![Vec::new(); may_block.len()];
    for (index, procedure) in program.procedures.iter().enumerate() {
        procedure.visit_expressions(&mut |expr| {
            if let (Expr::Call { .. }, Some(&Expr::Procedure(callee))) = (expr, expr.operands().last()) {
                callers[callee as usize].push(index);
            }
            may_block[index] |= call_may_block(expr, program, &may_block);
        });
    }
    let mut queue: Vec<usize> = (0..may_block.len()).filter(|&index| may_block[index]).collect();
    while let Some(callee) = queue.pop() {
        for &caller in &callers[callee] {
            if !std::mem::replace(&mut may_block[caller], true) {
                queue.push(caller);
            }
        }
    }
    may_block
}

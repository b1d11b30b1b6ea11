//! Works out whether a procedure can see the value that a local has on entry.

use super::ast::{Expr, Stmt, StmtKind, Var};

/// Whether some path reads `local` before assigning it, if the stores within `ignored` were gone.
pub fn may_read_unassigned<'t>(body: &[Stmt<'t>], local: u32, ignored: Option<&Stmt<'t>>) -> bool {
    Flow { var: Var::Local(local), ignored }.walk(body, false).is_none()
}

struct Flow<'a, 't> {
    var: Var,
    ignored: Option<&'a Stmt<'t>>,
}

impl<'t> Flow<'_, 't> {
    /// Returns whether the variable is surely assigned after `body`, or `None` if it may be read before that.
    fn walk(&self, body: &[Stmt<'t>], on_entry: bool) -> Option<bool> {
        let mut assigned = on_entry;
        for statement in body {
            let reads = |expr: &Expr| expr.any(&|expr| matches!(expr, Expr::Var(var) if *var == self.var));
            if !assigned && statement.expressions().iter().any(reads) {
                return None;
            }
            assigned = match &statement.kind {
                _ if self.ignored.is_some_and(|ignored| std::ptr::eq(ignored, statement)) => assigned,
                // `continue` may have skipped the assignments above.
                StmtKind::LoopStep => on_entry,
                _ if assigned => true,
                StmtKind::Assign(target, _) => *target == self.var,
                // Nothing after these is reached.
                StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue => true,
                StmtKind::If { then, otherwise, .. } => {
                    self.walk(then, false)? & self.walk(otherwise.as_deref().unwrap_or_default(), false)?
                }
                StmtKind::While { body, .. } => self.walk(body, false).map(|_| false)?,
                StmtKind::Block(body) => self.walk(body, false)?,
                _ => false,
            };
        }
        Some(assigned)
    }
}

//! Finds the message files that a script names. `message_str` cannot wait, so a client loads them with the script.

use crate::ast::{Constant, Expr, ScriptTree};
use std::collections::BTreeSet;

/// Returns the value of the module's `messages`, if the script names any file. It lists numbers in
/// `scripts.lst`, numbers that `message_str_game` takes, and names given to `add_extra_msg_file`. `strings` are
/// the program's strings as JavaScript literals.
pub fn named_files(program: &ScriptTree, strings: &[String]) -> Option<String> {
    let (mut dialog, mut game, mut extra) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut note = |expr: &Expr| {
        let Expr::Builtin(builtin, arguments) = expr else { return };
        let constant = |position: usize| match arguments.get(position) {
            Some(Expr::Constant(constant)) => Some(*constant),
            _ => None,
        };
        match (builtin.name, constant(0), constant(1)) {
            ("message_str" | "gsay_reply" | "gsay_option" | "gsay_message", Some(Constant::Int(list @ 1..)), _)
            | ("giq_option", _, Some(Constant::Int(list @ 1..))) => _ = dialog.insert(list),
            ("message_str_game", Some(Constant::Int(list)), _) => _ = game.insert(list),
            ("sfall_func1" | "sfall_func2", Some(Constant::String(rule)), Some(Constant::String(file)))
                if program.strings[rule as usize] == b"add_extra_msg_file" =>
            {
                extra.insert(strings[file as usize].as_str());
            }
            _ => {}
        }
    };
    program.procedures.iter().for_each(|procedure| procedure.visit_expressions(&mut note));
    let numbers = |set: BTreeSet<i32>| Vec::from_iter(set.iter().map(i32::to_string)).join(", ");
    let lists = [("dialog", numbers(dialog)), ("game", numbers(game)), ("extra", Vec::from_iter(extra).join(", "))];
    let fields = lists.iter().filter(|(_, items)| !items.is_empty()).map(|(name, items)| format!("{name}: [{items}]"));
    Some(Vec::from_iter(fields).join(", ")).filter(|fields| !fields.is_empty()).map(|fields| format!("{{ {fields} }}"))
}

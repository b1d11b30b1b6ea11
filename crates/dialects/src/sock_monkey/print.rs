//! Prints a script in the text form, keeping every byte.

use super::clause::{operands, unused_hex};
use super::clauses;
use super::opcodes::{ACTIONS, FLAGS, Table};
use super::operand::Operand;
use rustc_hash::FxHashSet;
use vaultbake_schemas::dialects::scr::{Clause, Scr};

/// The names of the set bits, then any others as one hex number.
pub fn flag_words(flags: u32) -> Vec<String> {
    let named = FLAGS.iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1).map(|(_, name)| (*name).to_owned());
    let others = flags >> FLAGS.len() << FLAGS.len();
    named.chain((others != 0).then(|| format!("{others:#x}"))).collect()
}

pub fn without_final_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

pub fn print(script: &Scr) -> String {
    let mut text = header(script);
    let goto_target = |clause: &Clause| {
        let op = ACTIONS.by_code(clause.opcode).filter(|op| op.name == "goto")?;
        usize::try_from(operands(clause, op.signature)[0].literal()?).ok().filter(|&line| line < script.lines.len())
    };
    let targets: FxHashSet<usize> =
        script.lines.iter().flat_map(|line| [&line.then, &line.otherwise]).filter_map(goto_target).collect();
    let label = |line: usize| format!("L{line:04}");
    for (number, line) in script.lines.iter().enumerate() {
        let [condition, then, otherwise] = clauses(line).map(|(clause, table)| {
            print_clause(clause, table, goto_target(clause).filter(|_| std::ptr::eq(table, &ACTIONS)).map(label))
        });
        let has_else = line.otherwise != Clause::default();
        let statement = if line.condition == Clause::default() && !has_else {
            then
        } else if has_else || line.condition.opcode == 0 {
            format!("if {condition} then {then} else {otherwise}")
        } else {
            format!("if {condition} then {then}")
        };
        let margin = if targets.contains(&number) { label(number) + ":" } else { String::new() };
        text += &format!("{margin:<7} {statement}\n");
    }
    text
}

fn header(script: &Scr) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' | ..b' ' | 0x7F.. => format!("\\x{byte:02X}"),
        _ => char::from(byte).into(),
    };
    let description: String = without_final_zeros(&script.description).iter().map(escape).collect();
    let lines = [
        (true, format!("description \"{description}\"")),
        (script.flags != 0, format!("flags {}", flag_words(script.flags).join(" "))),
        (script.locals != 0, format!("locals {:#x}", script.locals)),
        (script.counters != [0; 4], format!("counters {}", script.counters.map(|count| count.to_string()).join(" "))),
        (script.capacity != script.lines.len() as i32, format!("capacity {}", script.capacity)),
        (script.pad != 0, format!("pad {:#x}", script.pad)),
        (!script.tail.is_empty(), format!("tail \"{}\"", hex::encode(&script.tail))),
    ];
    lines.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, line)| line + "\n").collect()
}

/// `label` stands for the only operand.
fn print_clause(clause: &Clause, table: &Table, label: Option<String>) -> String {
    let known = table.by_code(clause.opcode).map(|op| (op, operands(clause, op.signature)));
    let Some((op, operands)) = known.filter(|(_, operands)| !operands.iter().any(Operand::is_raw)) else {
        let slots = clause.kinds.iter().zip(clause.values).map(|(kind, value)| format!(", {kind}:{value}"));
        return format!("raw({}{})", clause.opcode, slots.collect::<String>());
    };
    let mut text = op.name.to_owned();
    if !operands.is_empty() {
        text += &format!(
            "({})",
            label.unwrap_or_else(|| operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(", "))
        );
    }
    text.extend(unused_hex(clause, operands.len()).map(|hex| format!(" ~{hex}")));
    text
}

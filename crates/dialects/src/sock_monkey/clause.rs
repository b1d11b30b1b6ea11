//! A clause as operands and leftovers, for the text and JSON forms.

use super::opcodes::Table;
use super::operand::Operand;
use vaultbake_schemas::dialects::scr::{Clause, SLOTS};

pub fn operands(clause: &Clause, signature: &str) -> Vec<Operand> {
    let decode = |(slot, letter): (usize, char)| Operand::decode(letter, clause.kinds[slot], clause.values[slot]);
    signature.chars().enumerate().map(decode).collect()
}

pub fn from_hex(digits: &str) -> Result<Vec<u8>, String> {
    hex::decode(digits).map_err(|_| "this must be pairs of hex digits".into())
}

/// The slots after the first `used`, as their kind bytes and then their values, unless all are zero.
pub fn unused_hex(clause: &Clause, used: usize) -> Option<String> {
    let values = clause.values[used..].iter().flat_map(|value| value.to_le_bytes());
    let bytes: Vec<u8> = clause.kinds[used..].iter().copied().chain(values).collect();
    bytes.iter().any(|&byte| byte != 0).then(|| hex::encode(&bytes))
}

pub fn fill_unused(clause: &mut Clause, used: usize, hex: &str) -> Result<(), String> {
    let (bytes, slots) = (from_hex(hex)?, SLOTS - used);
    if bytes.len() != slots * 5 {
        return Err(format!("this clause has {slots} unused slots, which take {} hex digits", slots * 10));
    }
    let (kinds, values) = bytes.split_at(slots);
    clause.kinds[used..].copy_from_slice(kinds);
    for (value, bytes) in clause.values[used..].iter_mut().zip(values.as_chunks().0) {
        *value = i32::from_le_bytes(*bytes);
    }
    Ok(())
}

pub fn count_message(name: &str, wanted: usize, given: usize) -> String {
    format!("`{name}` takes {wanted} operand{}, not {given}", if wanted == 1 { "" } else { "s" })
}

pub fn without_residue(clause: &Clause, table: &Table) -> Clause {
    let mut clean = Clause { opcode: clause.opcode, ..Clause::default() };
    let signature = table.by_code(clause.opcode).map_or("", |op| op.live_signature());
    for (slot, operand) in operands(clause, signature).iter().enumerate() {
        let ignores_value = !operand.is_raw() && operand.place().is_some_and(|place| place.unused.is_some());
        clean.kinds[slot] = clause.kinds[slot];
        clean.values[slot] = if ignores_value { 0 } else { clause.values[slot] };
    }
    clean
}

//! Finds what the engine could not run. Code that nothing reaches may hold anything.

use super::declarations::constant;
use super::file::{self, MAX_PARAMETERS};
use super::uses::Role;
use super::{BytecodeFault, CompiledScript, ItemKind, opcodes as op};
use crate::ast::Constant;

pub fn find(script: &CompiledScript) -> Result<(), BytecodeFault> {
    let file = &script.file;
    // Each address that is still to be followed is paired with the place that holds it, for the error.
    let mut pending = Vec::new();
    for entry in file.procedures.iter().skip(1).rev() {
        if file.name(entry.name).is_none() {
            return Err(BytecodeFault::new(entry.offset, "this procedure's name lies outside the table of names"));
        } else if entry.parameter_count > MAX_PARAMETERS {
            let problem = format!("a procedure cannot take {} arguments", entry.parameter_count);
            return Err(BytecodeFault::new(entry.offset, problem));
        }
        pending.extend(entry.has_code().then_some((entry.body, entry.offset)));
        pending.extend(entry.has(file::CONDITIONAL).then_some((entry.condition, entry.offset)));
    }
    pending.push((0, 0));
    let mut seen = vec![false; file.code.len()];
    while let Some((address, from)) = pending.pop() {
        let mut index = file.index_at(address).ok_or_else(|| {
            let place =
                if (address as usize) < file.bytes.len() { "no instruction starts" } else { "the file has ended" };
            BytecodeFault::new(from, format!("this leads to offset {address}, where {place}"))
        })?;
        while !std::mem::replace(&mut seen[index], true) {
            let instruction = file.code[index];
            check(script, index).map_err(|problem| BytecodeFault::new(instruction.offset, problem))?;
            if matches!(script.uses.roles[index], Role::Address | Role::ReturnAddress) {
                pending.push((instruction.operand, instruction.offset));
            }
            if op::ends_flow(instruction.opcode) {
                break;
            }
            index += 1;
            if file.code.get(index).is_none_or(|next| next.offset != instruction.end()) {
                return Err(BytecodeFault::new(instruction.end(), "the code ends here, in the middle of a procedure"));
            }
        }
    }
    Ok(())
}

fn check(script: &CompiledScript, index: usize) -> Result<(), String> {
    let (file, instruction) = (&script.file, script.file.code[index]);
    let (number, is_called) = (instruction.operand, file.code.get(index + 1).is_some_and(|next| next.is(op::CALL)));
    let kind = match script.uses.roles[index] {
        Role::Item(item, _) if item.value.is_none() => Some(item.kind),
        _ => None,
    };
    Err(match (kind, constant(&instruction)) {
        _ if !instruction.is_whole() => "this instruction is cut short".into(),
        _ if !op::is_possible(instruction.opcode) => format!("{:#06x} is not an instruction", instruction.opcode),
        (Some(ItemKind::External), _) if file.name(number).is_none() => {
            format!("there is no name at {number} in its table")
        }
        (Some(ItemKind::External), _) => return Ok(()),
        (Some(ItemKind::Variable), _)
            if number as usize >= script.declarations.variable_count && script.declarations.fault.is_none() =>
        {
            format!("there is no variable {number}")
        }
        (_, Some(Constant::String(_))) if file.string(number).is_none() => {
            format!("there is no string at {number} in its table")
        }
        (_, Some(Constant::Int(_))) if is_called && number as usize >= file.procedures.len() => {
            format!("there is no procedure {number}")
        }
        _ => return Ok(()),
    })
}

//! How much text a file stands for. Bytecode mentions a long string or name in six bytes, but the
//! listing and the source spell it out each time, so a small file could fill the memory.

use super::declarations::Declarations;
use super::file::IntFile;
use super::uses::{Role, Uses};
use super::{ItemKind, ScriptItem, opcodes as op};
use crate::limits::TEXT_BYTES;
use rustc_hash::FxHashMap;

/// A parameter takes no room in the file, and about this much in the source.
const PARAMETER_BYTES: usize = 32;

pub fn is_within_limit(file: &IntFile, declarations: &Declarations, uses: &Uses) -> bool {
    let name_length = |offset: u32| file.name(offset).map_or(0, <[u8]>::len);
    let procedure_names: FxHashMap<ScriptItem, u32> =
        file.procedures.iter().map(|entry| (entry.item, entry.name)).collect();
    let name_of = |item: ScriptItem| match item.kind {
        _ if item.value.is_some() => None,
        ItemKind::External => Some(item.number),
        ItemKind::Variable => declarations.possible_names(item.number).first().copied(),
        kind if kind.is_procedure() => procedure_names.get(&item).copied(),
        _ => None,
    };
    let signatures = file.procedures.iter().map(|entry| {
        name_length(entry.name) + entry.parameter_count.min(super::file::MAX_PARAMETERS) as usize * PARAMETER_BYTES
    });
    let mentions = file.code.iter().zip(&uses.roles).map(|(instruction, role)| match *role {
        Role::Item(item, _) => name_of(item).map_or(0, name_length),
        _ if instruction.is(op::PUSH_STRING) => file.string(instruction.operand).map_or(0, <[u8]>::len),
        _ => 0,
    });
    signatures.chain(mentions).try_fold(TEXT_BYTES, usize::checked_sub).is_some()
}

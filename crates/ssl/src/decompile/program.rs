//! A whole script as statements, and what of it SSL cannot say.

use super::file::{self, ProcedureRow};
use super::{BytecodeFault, CompiledScript, Naming, lift, opcodes, tree};
use encoding_rs::Encoding;
use vaultbake_diagnostics::Diagnostic;

pub struct LiftedProgram<'a> {
    pub script: &'a CompiledScript,
    pub naming: &'a Naming,
    pub encoding: &'static Encoding,
    /// The procedures that have code, in the order of the table.
    pub procedures: Vec<(&'a ProcedureRow, Result<tree::LiftedProcedure, BytecodeFault>)>,
    /// The script has an `and` or an `or`, and all of them short-circuit.
    pub short_circuit: bool,
}

impl<'a> LiftedProgram<'a> {
    pub fn lift(
        script: &'a CompiledScript,
        naming: &'a Naming,
        encoding: &'static Encoding,
    ) -> Result<Self, Diagnostic> {
        let file = &script.file;
        if let Some(damage) =
            script.damage().or_else(|| Some(script.declarations.fault.as_ref()?.as_damage(&script.name)))
        {
            return Err(damage);
        }
        let procedures = lift::lift_all(script);
        let length = file.bytes.len() as u32;
        if procedures.iter().any(|(entry, lifted)| entry.end == length && lifted.is_err())
            && !file.code.last().is_some_and(|last| opcodes::ends_flow(last.opcode))
        {
            return Err(
                BytecodeFault::new(length, "the file ends in the middle of a procedure").as_damage(&script.name)
            );
        }
        let has = |opcode| file.code.iter().any(|instruction| instruction.is(opcode));
        let short_circuit = has(opcodes::SWAP) && !has(opcodes::AND) && !has(opcodes::OR);
        Ok(LiftedProgram { script, naming, encoding, procedures, short_circuit })
    }

    /// Returns each thing in the script that SSL cannot say.
    pub fn faults(&self) -> Vec<BytecodeFault> {
        let (file, naming) = (&self.script.file, self.naming);
        let unstructured = self.procedures.iter().filter_map(|(entry, lifted)| {
            let BytecodeFault { offset, problem } = lifted.as_ref().err()?;
            Some(BytecodeFault::new(
                *offset,
                format!("procedure `{}` is shown as a listing: {problem}", naming.name(entry.item)),
            ))
        });
        let mut faults: Vec<BytecodeFault> = unstructured.collect();
        let unspellable = |item| BytecodeFault::new(file.names.start, format!("SSL cannot spell the name of `{item}`"));
        faults.extend(naming.unspellable.map(unspellable));
        let start = file
            .procedures
            .iter()
            .find(|entry| file.name(entry.name).is_some_and(|name| name.eq_ignore_ascii_case(b"start")));
        if self.script.declarations.start != Some(start.map_or(opcodes::EXIT_PAD, |entry| entry.body)) {
            faults.push(BytecodeFault::new(file.code_start(), "the script does not start at its procedure `start`"));
        }
        let is_alias = |entry: &&ProcedureRow| !entry.has_code() && !entry.has(file::IMPORTED | file::EXPORTED);
        let alias = |entry: &ProcedureRow| {
            BytecodeFault::new(entry.offset, format!("`{}` has another procedure's code", naming.name(entry.item)))
        };
        faults.extend(file.procedures.iter().skip(1).filter(is_alias).map(alias));
        faults
    }
}

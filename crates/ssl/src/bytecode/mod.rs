//! Lays out an `.int` file: start-up code, the procedure table, names, strings, the code that sets
//! up variables, and then each procedure.

mod code;
pub(super) mod op;

use super::ast::{Declared, Procedure, ScriptTree};
use super::optimize::Kept;

/// The table's first entry is a dummy, so that no real procedure has the number 0.
const DUMMY_NAME: &[u8] = b"..............";
/// An entry has six words: the name, the flags, the delay, the addresses of the condition and of the body, and
/// the number of parameters.
const ENTRY_SIZE: usize = 24;
const CONDITION_FIELD: usize = 12;
const BODY_FIELD: usize = 16;

/// The place of a 32-bit operand that is filled in later.
#[derive(Clone, Copy)]
struct Patch(usize);

struct Writer<'a, 't> {
    program: &'a ScriptTree<'t>,
    bytes: Vec<u8>,
    /// The numbers and offsets that the file has for the program's items.
    procedure_numbers: Vec<u32>,
    global_numbers: Vec<u32>,
    external_names: Vec<u32>,
    string_offsets: Vec<u32>,
    in_critical: bool,
    /// Each open loop has the address of its test, and the `continue`s that a step may still claim.
    loops: Vec<(u32, Vec<Patch>)>,
}

/// A table in which each text follows its length and is padded to an even size. The code finds one by its offset.
#[derive(Default)]
struct TextTableWriter(Vec<u8>);

impl TextTableWriter {
    fn add(&mut self, text: &[u8]) -> u32 {
        let length = (text.len() + 1).next_multiple_of(2);
        self.0.extend((length as u16).to_be_bytes());
        let start = self.0.len();
        self.0.extend(text);
        self.0.resize(start + length, 0);
        // Offsets count the table's own size field.
        start as u32 + 4
    }
}

fn number(kept: &[bool], first: u32) -> Vec<u32> {
    kept.iter().scan(first, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept)))).collect()
}

fn only<'a, T>(items: &'a [T], kept: &'a [bool]) -> impl Iterator<Item = (usize, &'a T)> + Clone {
    items.iter().enumerate().filter(|(index, _)| kept[*index])
}

fn flags(procedure: &Procedure) -> u32 {
    let traits = procedure.traits;
    let bits = [
        procedure.delay.is_some(),
        procedure.condition.is_some(),
        traits.imported,
        traits.exported,
        traits.critical,
        traits.pure,
        traits.inline,
    ];
    (0..).zip(bits).map(|(bit, set)| u32::from(set) << bit).sum()
}

pub fn emit(program: &ScriptTree, kept: &Kept) -> Vec<u8> {
    let mut writer = Writer {
        program,
        bytes: Vec::with_capacity(16 * 1024),
        procedure_numbers: number(&kept.procedures, 1),
        global_numbers: number(&kept.globals, 0),
        external_names: vec![0; program.externals.len()],
        string_offsets: Vec::new(),
        in_critical: false,
        loops: Vec::new(),
    };
    writer.op(op::CRITICAL_START);
    writer.push_int(op::EXIT_PAD);
    writer.op(op::TO_RETURN_STACK);
    let to_setup = writer.jump();
    op::LANDING_PADS.into_iter().for_each(|opcode| writer.op(opcode));
    let first_entry = writer.tables(kept);
    writer.land(to_setup);
    writer.set_up_variables(kept);
    let to_start = writer.jump();
    writer.fill(to_start, op::EXIT_PAD);

    writer.land(Patch(first_entry + BODY_FIELD));
    for (index, procedure) in
        only(&program.procedures, &kept.procedures).filter(|(_, procedure)| !procedure.traits.imported)
    {
        let entry = first_entry + writer.procedure_numbers[index] as usize * ENTRY_SIZE;
        writer.land(Patch(entry + BODY_FIELD));
        if procedure.is_start() {
            writer.land(to_start);
        }
        writer.procedure(procedure, Patch(entry + CONDITION_FIELD));
    }
    writer.bytes
}

impl Writer<'_, '_> {
    /// Writes the procedures, names and strings, and returns the offset of the first procedure's entry.
    fn tables(&mut self, kept: &Kept) -> usize {
        let program = self.program;
        let mut names = TextTableWriter::default();
        let dummy_name = names.add(DUMMY_NAME);
        let mut procedure_names = vec![0; program.procedures.len()];
        let text = |variable: &super::ast::SslVariable| variable.name.map_or(&[][..], |name| name.text);
        for declared in &program.declarations {
            match *declared {
                Declared::Procedure(index) if kept.procedures[index as usize] => {
                    procedure_names[index as usize] = names.add(program.procedures[index as usize].name.text);
                }
                Declared::Global(index) if kept.globals[index as usize] => {
                    names.add(text(&program.globals[index as usize]));
                }
                Declared::External(index) if kept.externals[index as usize] => {
                    self.external_names[index as usize] = names.add(text(&program.externals[index as usize].variable));
                }
                _ => {}
            }
        }
        let mut strings = TextTableWriter::default();
        self.string_offsets = program
            .strings
            .iter()
            .zip(&kept.strings)
            .map(|(text, &kept)| if kept { strings.add(text) } else { 0 })
            .collect();

        let procedures = only(&program.procedures, &kept.procedures);
        self.word(procedures.clone().count() as u32 + 1);
        let first_entry = self.bytes.len();
        let entries = procedures.map(|(index, procedure)| {
            [
                procedure_names[index],
                flags(procedure),
                procedure.delay.unwrap_or(0) as u32,
                0,
                0,
                procedure.parameters as u32,
            ]
        });
        [[dummy_name, 0, 0, 0, 0, 0]].into_iter().chain(entries).flatten().for_each(|word| self.word(word));
        // A script that never had a string has no size field for its strings. One that lost them all to the optimiser
        // still has the field.
        for (TextTableWriter(table), has_size) in [(names, true), (strings, !program.strings.is_empty())] {
            if has_size {
                self.word(table.len() as u32);
            }
            self.bytes.extend(table);
            self.word(u32::MAX);
        }
        first_entry
    }

    fn set_up_variables(&mut self, kept: &Kept) {
        let program = self.program;
        self.op(op::MARK_GLOBALS);
        only(&program.globals, &kept.globals).for_each(|(_, global)| self.constant(global.initial));
        let exported = program.externals.iter().enumerate().filter(|(_, external)| external.exported);
        for (index, _) in exported.clone() {
            self.push(op::PUSH_STRING, self.external_names[index]);
            self.op(op::EXPORT_VARIABLE);
        }
        for (index, external) in exported {
            self.constant(external.variable.initial);
            self.push(op::PUSH_STRING, self.external_names[index]);
            self.op(op::STORE_EXTERNAL);
        }
        for (index, procedure) in
            program.procedures.iter().enumerate().filter(|(_, procedure)| procedure.traits.exported)
        {
            self.push_int(procedure.parameters as u32);
            self.push_int(self.procedure_numbers[index]);
            self.op(op::EXPORT_PROCEDURE);
        }
        // This is the number of arguments that `start` gets.
        self.push_int(0);
        self.op(op::CRITICAL_DONE);
    }

    fn word(&mut self, word: u32) {
        self.bytes.extend_from_slice(&word.to_be_bytes());
    }

    fn op(&mut self, opcode: u16) {
        self.bytes.extend_from_slice(&opcode.to_be_bytes());
    }

    fn push(&mut self, opcode: u16, operand: u32) {
        self.op(opcode);
        self.word(operand);
    }

    fn push_int(&mut self, value: u32) {
        self.push(op::PUSH_INT, value);
    }

    fn here(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// Pushes an address that is not known yet.
    fn push_later(&mut self) -> Patch {
        self.push_int(0);
        Patch(self.bytes.len() - 4)
    }

    fn jump(&mut self) -> Patch {
        let target = self.push_later();
        self.op(op::JUMP);
        target
    }

    fn fill(&mut self, Patch(offset): Patch, value: u32) {
        self.bytes[offset..offset + 4].copy_from_slice(&value.to_be_bytes());
    }

    /// Makes an address point at what comes next.
    fn land(&mut self, patch: Patch) {
        self.fill(patch, self.here());
    }
}

//! The whole of a file as text, which `assemble` turns back into the same bytes.

use super::assemble::FORMAT;
use super::file::{ProcedureRow, TABLE_END, TABLE_START, TextTable};
use super::uses::Role;
use super::{CompiledScript, ItemAccess, ItemKind, Naming, ScriptItem, opcodes as op};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

pub(super) struct Lister<'a> {
    script: &'a CompiledScript,
    naming: &'a Naming,
    /// Each address that has a label, and the offsets of the jumps to it.
    labels: BTreeMap<u32, Vec<u32>>,
    /// Each item has the procedures that mention it, grouped by the way in which they do.
    mentions: BTreeMap<ScriptItem, BTreeMap<ItemAccess, BTreeSet<ScriptItem>>>,
    /// The names and the strings each have a map from a text to the offset of the first row that holds it.
    first_rows: [FxHashMap<&'a [u8], u32>; 2],
    out: String,
}

const NAMES: usize = 0;
const STRINGS: usize = 1;

fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii()).replace("\\'", "'")
}

pub fn before_nul(row: &[u8]) -> &[u8] {
    &row[..memchr::memchr(0, row).unwrap_or(row.len())]
}

/// Pads a text as a compiler stores it.
pub fn padded(text: &[u8]) -> Vec<u8> {
    let mut row = text.to_vec();
    row.resize((text.len() + 1).next_multiple_of(2), 0);
    row
}

pub fn listing(script: &CompiledScript, naming: &Naming) -> String {
    let mut lister = Lister::new(script, naming);
    let after_startup = script.file.code.partition_point(|instruction| instruction.offset < TABLE_START);
    lister.out = format!("{FORMAT}\n; `vaultbake encode` assembles this listing.\n\n");
    lister.definitions();
    lister.code(0..after_startup);
    lister.tables();
    lister.code(after_startup..script.file.code.len());
    lister.out
}

impl<'a> Lister<'a> {
    pub fn new(script: &'a CompiledScript, naming: &'a Naming) -> Self {
        let file = &script.file;
        let mut labels: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for (instruction, role) in file.code.iter().zip(&script.uses.roles) {
            if matches!(role, Role::Address | Role::ReturnAddress) {
                labels.entry(instruction.operand).or_default().push(instruction.offset);
            }
        }
        let named = naming.names.keys().filter(|item| item.kind == ItemKind::Label).map(|item| item.number);
        for address in file.procedures.iter().flat_map(|entry| [entry.body, entry.condition]).chain(named) {
            labels.entry(address).or_default();
        }
        labels.retain(|&address, _| address > 0 && file.index_at(address).is_some());
        let mut mentions: BTreeMap<ScriptItem, BTreeMap<_, BTreeSet<_>>> = BTreeMap::new();
        for reference in script.references() {
            mentions.entry(reference.item).or_default().entry(reference.access).or_default().insert(reference.from);
        }
        let first_rows = [Some(file.names), file.strings].map(|table| {
            let rows: Vec<_> = table.into_iter().flat_map(|table| file.rows(table)).collect();
            rows.into_iter().rev().map(|(offset, row)| (before_nul(row), offset)).collect()
        });
        Lister { script, naming, labels, mentions, first_rows, out: String::new() }
    }

    pub fn procedure(&mut self, entry: &ProcedureRow) -> String {
        self.code(self.script.file.indexes_of(entry));
        std::mem::take(&mut self.out)
    }

    fn line(&mut self, code: &str, comment: &str) {
        let comment = comment.replace(char::is_control, " ");
        match (code, comment.trim_end()) {
            (_, "") => writeln!(self.out, "{code}"),
            ("", comment) => writeln!(self.out, "; {comment}"),
            (_, comment) => writeln!(self.out, "{code:<47} ; {comment}"),
        }
        .expect("memory takes any write");
    }

    /// Returns the item's comment, and who mentions it.
    fn describe(&self, item: ScriptItem) -> String {
        let mentions = self.mentions.get(&item).into_iter().flatten().map(|(access, procedures)| {
            let names: Vec<_> = procedures.iter().map(|&procedure| self.naming.name(procedure)).collect();
            format!("{} in {}", access.word(), names.join(", "))
        });
        self.naming.comments.get(&item).cloned().into_iter().chain(mentions).collect::<Vec<_>>().join("; ")
    }

    fn has_symbol(&self, item: ScriptItem) -> bool {
        (item.is_constant() || item.kind.is_local() || item.kind == ItemKind::Variable)
            && self.naming.names.contains_key(&item)
    }

    fn definitions(&mut self) {
        let items: BTreeSet<ScriptItem> = self.script.uses.items().filter(|&item| self.has_symbol(item)).collect();
        for item in items {
            self.line(&format!(".define {}, {}", self.naming.path(item), item.constant()), &self.describe(item));
        }
        self.out.push('\n');
    }

    fn label(&self, address: u32) -> String {
        let procedure = ScriptItem::new(ItemKind::Procedure, address);
        match self.labels.contains_key(&address) {
            true if self.script.has(procedure) => self.naming.name(procedure).into(),
            true => self.naming.name(ScriptItem::new(ItemKind::Label, address)).into(),
            false => (address as i32).to_string(),
        }
    }

    /// Returns the text at an offset if the assembler would find it there, and otherwise the offset.
    fn text(&self, table: usize, offset: u32) -> String {
        let text = if table == NAMES { self.script.file.name(offset) } else { self.script.file.string(offset) };
        text.filter(|text| self.first_rows[table].get(text) == Some(&offset)).map_or(offset.to_string(), quoted)
    }

    fn tables(&mut self) {
        let file = &self.script.file;
        self.out.push('\n');
        self.line(".procedures", "number, name, flags, delay, condition, body, parameters");
        for (number, entry) in file.procedures.iter().enumerate() {
            let symbol = if number == 0 { "0".into() } else { self.naming.name(entry.item) };
            let (name, [condition, body]) =
                (self.text(NAMES, entry.name), [entry.condition, entry.body].map(|address| self.label(address)));
            let ProcedureRow { flags, delay, parameter_count, .. } = entry;
            self.line(
                &format!(".procedure @{symbol}, {name}, {flags}, {delay}, {condition}, {body}, {parameter_count}"),
                "",
            );
        }
        self.table(".names", file.names);
        match file.strings {
            Some(strings) => self.table(".strings", strings),
            None => self.line(".word -1", "no strings"),
        }
        self.out.push('\n');
    }

    fn table(&mut self, directive: &str, table: TextTable) {
        let file = &self.script.file;
        self.line(&format!("\n{directive}"), "");
        let mut end = table.start as usize + 4;
        for (_, row) in file.rows(table) {
            let text = before_nul(row);
            let (directive, bytes) = if padded(text) == row { (".text", text) } else { (".row", row) };
            self.line(&format!("{directive} {}", quoted(bytes)), "");
            end += 2 + row.len();
        }
        if end < table.end as usize {
            self.line(&format!(".bytes {}", quoted(&file.bytes[end..table.end as usize])), "");
        }
        match file.word(table.end) {
            TABLE_END => self.line(".end", ""),
            other => self.line(&format!(".end {other}"), ""),
        }
    }

    fn code(&mut self, indexes: Range<usize>) {
        for index in indexes {
            let offset = self.script.file.code[index].offset;
            self.heading(offset);
            let message = self.naming.messages.get(&offset).map_or("", String::as_str);
            self.line(&format!("    {}", self.instruction(index)), &format!("{offset:04X} {message}"));
        }
    }

    fn heading(&mut self, offset: u32) {
        let (naming, procedure) = (self.naming, ScriptItem::new(ItemKind::Procedure, offset));
        if self.script.has(procedure) {
            self.out.push('\n');
            self.line("", format!("{procedure}: {}", self.describe(procedure)).trim_end_matches([':', ' ']));
        }
        if let Some(title) = naming.titles.get(&offset) {
            self.line("", &format!("== {title} =="));
        }
        if let Some(comment) = naming.comments.get(&ScriptItem::new(ItemKind::Label, offset)) {
            self.line("", comment);
        }
        if let Some(jumps) = self.labels.get(&offset) {
            let jumps: String = jumps.iter().map(|from| format!(" {from:04X}")).collect();
            self.line(
                &format!("{}:", self.label(offset)),
                &if jumps.is_empty() { jumps } else { format!("from{jumps}") },
            );
        }
    }

    fn instruction(&self, index: usize) -> String {
        let instruction = self.script.file.code[index];
        let (opcode, operand, float) = (instruction.opcode, instruction.operand, f32::from_bits(instruction.operand));
        match (instruction.size, opcode, self.script.uses.roles[index]) {
            (1, ..) => format!(".bytes {}", quoted(&[opcode as u8])),
            (2, ..) => op::mnemonic(opcode).map_or_else(|| format!(".opcode {opcode:#06X}"), str::to_owned),
            (_, op::PUSH_STRING, Role::Item(item, _)) if item.kind == ItemKind::External => {
                format!("push_name {}", self.text(NAMES, operand))
            }
            (_, op::PUSH_STRING, _) => format!("push_string {}", self.text(STRINGS, operand)),
            (_, op::PUSH_FLOAT, _) if float.is_finite() => format!("push_float {float:?}"),
            (_, op::PUSH_INT, Role::Address | Role::ReturnAddress) => format!("push {}", self.label(operand)),
            (_, op::PUSH_INT, Role::Item(item, _)) if item.kind.is_procedure() => {
                format!("push @{}", self.naming.name(item))
            }
            (_, op::PUSH_INT, Role::Item(item, _)) if self.has_symbol(item) => {
                format!("push {}", self.naming.path(item))
            }
            (_, op::PUSH_INT, _) => format!("push {}", operand as i32),
            _ => format!(".opcode {opcode:#06X}, {operand:#X}"),
        }
    }
}

//! The layout of an `.int` file: start-up code, the procedure table, names, strings, and code.

use super::{BytecodeFault, ItemKind, ScriptItem, opcodes};
use crate::ast::HANDLERS;
use rustc_hash::FxHashSet;
use std::ops::Range;

pub const TABLE_START: u32 = 42;
const ENTRY_SIZE: u32 = 24;
/// No procedure can take more parameters than the engine's stack holds.
pub const MAX_PARAMETERS: u32 = 0x1000;
/// This word follows each table of texts, and stands alone for a table that is absent.
pub const TABLE_END: u32 = u32::MAX;

pub const TIMED: u32 = 1;
pub const CONDITIONAL: u32 = 2;
pub const IMPORTED: u32 = 4;
pub const EXPORTED: u32 = 8;
pub const CRITICAL: u32 = 16;
pub const PURE: u32 = 32;
pub const INLINE: u32 = 64;

/// A row of the procedure table. The first is a dummy.
pub struct ProcedureRow {
    pub item: ScriptItem,
    /// The offset of the row itself.
    pub offset: u32,
    pub name: u32,
    pub flags: u32,
    pub delay: i32,
    pub condition: u32,
    pub body: u32,
    /// The offset at which the next procedure starts.
    pub end: u32,
    pub parameter_count: u32,
}

impl ProcedureRow {
    pub fn has(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }

    pub fn has_code(&self) -> bool {
        self.item.kind == ItemKind::Procedure
    }

    pub fn local(&self, slot: u32) -> ScriptItem {
        ScriptItem::new(if slot < self.parameter_count { ItemKind::Parameter } else { ItemKind::Local }, slot)
            .within(self.item)
    }

    pub fn parameters(&self) -> impl Iterator<Item = ScriptItem> {
        let count = if self.has_code() && self.parameter_count <= MAX_PARAMETERS { self.parameter_count } else { 0 };
        (0..count).map(|slot| self.local(slot))
    }
}

/// A table in which each text follows its length. The code finds one by its offset from the table's size field.
#[derive(Clone, Copy)]
pub struct TextTable {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub offset: u32,
    pub opcode: u16,
    /// The size is 2 bytes, or 6 with an operand, or 1 for a byte that is left over.
    pub size: u8,
    pub operand: u32,
}

impl Instruction {
    pub fn end(&self) -> u32 {
        self.offset + u32::from(self.size)
    }

    pub fn is(&self, opcode: u16) -> bool {
        self.opcode == opcode && self.is_whole()
    }

    pub fn is_whole(&self) -> bool {
        self.size == if opcodes::has_operand(self.opcode) { 6 } else { 2 }
    }
}

pub struct IntFile {
    pub bytes: Vec<u8>,
    pub procedures: Vec<ProcedureRow>,
    pub names: TextTable,
    pub strings: Option<TextTable>,
    /// Everything outside the tables is decoded as instructions, in the order of the file.
    pub code: Vec<Instruction>,
}

fn word(bytes: &[u8], offset: u32) -> Result<u32, BytecodeFault> {
    let found = bytes.get(offset as usize..).and_then(<[u8]>::first_chunk);
    found
        .map(|word| u32::from_be_bytes(*word))
        .ok_or_else(|| BytecodeFault::new(offset, "the file ends inside its tables"))
}

fn table(bytes: &[u8], start: u32, what: &str) -> Result<TextTable, BytecodeFault> {
    let size = word(bytes, start)?;
    if u64::from(start) + u64::from(size) + 8 > bytes.len() as u64 {
        return Err(BytecodeFault::new(start, format!("{size} bytes of {what} do not fit in the file")));
    }
    Ok(TextTable { start, end: start + 4 + size })
}

impl IntFile {
    pub fn read(bytes: Vec<u8>) -> Result<IntFile, BytecodeFault> {
        if bytes.first().is_none_or(|first| first & 0x80 == 0) {
            return Err(BytecodeFault::new(0, "this is not a compiled script"));
        }
        let count = word(&bytes, TABLE_START)?;
        if count > (bytes.len() as u32 - TABLE_START) / ENTRY_SIZE {
            return Err(BytecodeFault::new(TABLE_START, format!("{count} procedures do not fit in the file")));
        }
        let names = table(&bytes, TABLE_START + 4 + count * ENTRY_SIZE, "names")?;
        let strings = match word(&bytes, names.end + 4)? {
            TABLE_END => None,
            _ => Some(table(&bytes, names.end + 4, "strings")?),
        };
        let mut file = IntFile { bytes, procedures: Vec::new(), names, strings, code: Vec::new() };
        file.read_procedures(count);
        file.read_code();
        Ok(file)
    }

    /// Reads the word at an offset, which must lie in the tables.
    pub fn word(&self, offset: u32) -> u32 {
        word(&self.bytes, offset).expect("the tables fit in the file")
    }

    pub fn code_start(&self) -> u32 {
        self.strings.map_or(self.names.end + 8, |strings| strings.end + 4)
    }

    fn read_procedures(&mut self, count: u32) {
        let length = self.bytes.len() as u32;
        // A procedure that is exported but never defined has the address of whatever follows it.
        let mut taken = FxHashSet::default();
        for number in (0..count).rev() {
            let offset = TABLE_START + 4 + number * ENTRY_SIZE;
            let [name, flags, delay, condition, body, parameter_count] =
                [0, 4, 8, 12, 16, 20].map(|field| self.word(offset + field));
            let is_empty = flags & EXPORTED != 0 && body == length;
            let has_code = number > 0 && flags & IMPORTED == 0 && !is_empty && taken.insert(body);
            let item = if has_code {
                ScriptItem::new(ItemKind::Procedure, body)
            } else {
                ScriptItem::new(ItemKind::Declared, number)
            };
            let delay = delay as i32;
            self.procedures.push(ProcedureRow {
                item,
                offset,
                name,
                flags,
                delay,
                condition,
                body,
                end: body,
                parameter_count,
            });
        }
        self.procedures.reverse();
        let mut starts = Vec::from_iter(taken);
        starts.sort_unstable();
        for entry in self.procedures.iter_mut().filter(|entry| entry.has_code()) {
            let next = starts.get(starts.partition_point(|&start| start <= entry.body));
            entry.end = next.map_or(length, |&next| next.min(length)).max(entry.body);
        }
    }

    /// Decoding starts afresh at each procedure, so that data between them cannot hide one.
    fn read_code(&mut self) {
        let (start, end) = (self.code_start(), self.bytes.len() as u32);
        let bodies = self.extents().into_iter().map(|entry| entry.body).filter(|body| (start..end).contains(body));
        let bounds: Vec<u32> = [start].into_iter().chain(bodies).chain([end]).collect();
        self.code.reserve(self.bytes.len() / 3);
        self.decode(0..TABLE_START);
        bounds.windows(2).for_each(|pair| self.decode(pair[0]..pair[1]));
    }

    fn decode(&mut self, Range { start: mut offset, end }: Range<u32>) {
        loop {
            let (opcode, size, operand) = match self.bytes[offset as usize..end as usize] {
                [high, low, a, b, c, d, ..] if opcodes::has_operand(u16::from_be_bytes([high, low])) => {
                    (u16::from_be_bytes([high, low]), 6, u32::from_be_bytes([a, b, c, d]))
                }
                [high, low, ..] => (u16::from_be_bytes([high, low]), 2, 0),
                [byte] => (byte.into(), 1, 0),
                [] => return,
            };
            self.code.push(Instruction { offset, opcode, size, operand });
            offset += u32::from(size);
        }
    }

    /// The procedures that have code, in the order of that code.
    pub fn extents(&self) -> Vec<&ProcedureRow> {
        let mut entries: Vec<&ProcedureRow> = self.procedures.iter().filter(|entry| entry.has_code()).collect();
        entries.sort_by_key(|entry| entry.body);
        entries
    }

    pub fn index_at(&self, offset: u32) -> Option<usize> {
        self.code.binary_search_by_key(&offset, |instruction| instruction.offset).ok()
    }

    pub fn indexes_of(&self, entry: &ProcedureRow) -> Range<usize> {
        let first_from = |offset| self.code.partition_point(|instruction| instruction.offset < offset);
        first_from(entry.body)..first_from(entry.end)
    }

    pub fn entry_of(&self, item: ScriptItem) -> Option<&ProcedureRow> {
        item.kind.is_procedure().then(|| self.procedures.iter().find(|entry| entry.item == item))?
    }

    /// The procedure that the code means by a number.
    pub fn numbered(&self, number: u32) -> Option<&ProcedureRow> {
        self.procedures.get(number as usize).filter(|_| number > 0)
    }

    pub fn is_handler(&self, entry: &ProcedureRow) -> bool {
        let name = self.name(entry.name).unwrap_or_default();
        HANDLERS.iter().any(|handler| handler.as_bytes().eq_ignore_ascii_case(name))
    }

    /// Whether something outside the script starts this procedure.
    pub fn is_entry_point(&self, entry: &ProcedureRow) -> bool {
        entry.has(EXPORTED | TIMED | CONDITIONAL) || self.is_handler(entry)
    }

    fn text(&self, table: TextTable, offset: u32) -> Option<&[u8]> {
        let rest = self.bytes[table.start as usize..table.end as usize].get(offset as usize..)?;
        Some(&rest[..memchr::memchr(0, rest)?]).filter(|_| offset >= 4)
    }

    pub fn name(&self, offset: u32) -> Option<&[u8]> {
        self.text(self.names, offset)
    }

    pub fn string(&self, offset: u32) -> Option<&[u8]> {
        self.text(self.strings?, offset)
    }

    /// Each text's offset and its bytes with their padding, for as long as the lengths make sense.
    pub fn rows(&self, table: TextTable) -> impl Iterator<Item = (u32, &[u8])> {
        let (bytes, mut offset) = (&self.bytes[table.start as usize..table.end as usize], 4);
        std::iter::from_fn(move || {
            let (length, rest) = bytes[offset..].split_first_chunk()?;
            let row = rest.get(..usize::from(u16::from_be_bytes(*length)))?;
            offset += 2 + row.len();
            Some(((offset - row.len()) as u32, row))
        })
    }
}

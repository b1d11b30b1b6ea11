//! Reads `.int` files: as a listing that assembles to the same bytes, and as SSL.
//!
//! `file` reads the layout, `declarations` the set-up code, and `uses` what each pushed number
//! stands for. The listing needs no more. For SSL, `lift` makes a tree of each procedure, `print`
//! spells it, and `source` compiles the result to learn which flags give the same bytes. All that
//! leads to SSL needs a stack of `limits::STACK_BYTES`.

mod assemble;
mod damage;
mod declarations;
mod file;
mod item;
mod lift;
mod listing;
mod naming;
mod opcodes;
mod parts;
mod print;
mod program;
mod signatures;
mod size;
mod source;
mod summary;
mod tree;
mod uses;

pub use assemble::{assemble, is_listing};
pub use item::{ItemAccess, ItemKind, ScriptItem};
pub use listing::listing;
pub use naming::{Naming, why_reserved};
pub use parts::parts;
pub use print::MarkedText;
pub use signatures::message_argument;
pub use source::{decompile, is_decompiled};
pub use summary::summary;
pub use uses::{ItemReference, MessageMention};

use crate::ast::Binary;
use crate::builtins::Builtin;
use crate::limits::TEXT_BYTES;
use declarations::{Declaration, Declarations};
use file::IntFile;
use uses::Uses;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// What is wrong with a file, or keeps a procedure from being structured, and where.
#[derive(Debug, Clone)]
struct BytecodeFault {
    offset: u32,
    problem: String,
}

impl BytecodeFault {
    fn new(offset: u32, problem: impl Into<String>) -> BytecodeFault {
        BytecodeFault { offset, problem: problem.into() }
    }

    fn as_damage(&self, file_name: &str) -> Diagnostic {
        Diagnostic::new(Code::Malformed, &self.problem).at(Location::offset(file_name, self.offset.into()))
    }
}

/// An `.int` file whose tables could be read. Its code may still be damaged.
pub struct CompiledScript {
    /// The name by which diagnostics call the file.
    pub name: String,
    file: IntFile,
    declarations: Declarations,
    uses: Uses,
    /// Everything that can be named is here in order, except labels and the values of variables.
    pub items: Vec<ScriptItem>,
}

impl CompiledScript {
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<CompiledScript, Diagnostic> {
        let file = IntFile::read(bytes).map_err(|fault| fault.as_damage(name))?;
        let (declarations, uses) = (Declarations::read(&file), Uses::find(&file));
        if !size::is_within_limit(&file, &declarations, &uses) {
            let message = format!("the names and strings that this script uses pass the limit of {TEXT_BYTES} bytes");
            return Err(Diagnostic::new(Code::Limit, message).at(Location::file(name)));
        }
        let procedures = file.procedures.iter().skip(1).flat_map(|entry| entry.parameters().chain([entry.item]));
        let used = uses.items().filter(|item| item.value.is_none());
        let mut items: Vec<ScriptItem> = procedures.chain(declarations.variables()).chain(used).collect();
        items.sort_unstable();
        items.dedup();
        Ok(CompiledScript { name: name.to_owned(), file, declarations, uses, items })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// The first place where the engine could meet code that it cannot run.
    pub fn damage(&self) -> Option<Diagnostic> {
        damage::find(self).err().map(|fault| fault.as_damage(&self.name))
    }

    pub fn has(&self, item: ScriptItem) -> bool {
        match (item.kind, item.value) {
            (ItemKind::Label, None) => {
                self.procedure_at(item.number).is_some() && self.file.index_at(item.number).is_some()
            }
            (kind, value) => {
                (value.is_none() || kind.is_variable()) && self.items.binary_search(&item.without_value()).is_ok()
            }
        }
    }

    /// Every mention in a procedure's code, in order, and then the calls that it only implies.
    pub fn references(&self) -> Vec<ItemReference> {
        self.uses.references(&self.file)
    }

    pub fn engine_functions(&self) -> impl Iterator<Item = &'static Builtin> {
        self.file.code.iter().filter_map(|instruction| match opcodes::operation(instruction.opcode)? {
            opcodes::Operation::Builtin(builtin) => Some(builtin),
            _ => None,
        })
    }

    pub fn binary_operators(&self) -> impl Iterator<Item = Binary> {
        self.file.code.iter().filter_map(|instruction| match opcodes::operation(instruction.opcode)? {
            opcodes::Operation::Binary(operator, _) => Some(operator),
            _ => None,
        })
    }

    /// Returns the names of the exported variables and procedures, in lower case.
    pub fn exported_names(&self) -> Vec<String> {
        let offsets = self.declarations.list.iter().filter_map(|declaration| match *declaration {
            Declaration::Export { item, .. } => Some(item.number),
            Declaration::Procedure(index) => {
                Some(&self.file.procedures[index]).filter(|entry| entry.has(file::EXPORTED)).map(|entry| entry.name)
            }
            _ => None,
        });
        offsets.filter_map(|offset| Some(String::from_utf8_lossy(self.file.name(offset)?).to_lowercase())).collect()
    }

    pub fn messages(&self) -> &[MessageMention] {
        &self.uses.messages
    }

    /// Each procedure that has code, and the offsets that this takes.
    pub fn extents(&self) -> impl Iterator<Item = (ScriptItem, std::ops::Range<u32>)> {
        self.file.procedures.iter().filter(|entry| entry.has_code()).map(|entry| (entry.item, entry.body..entry.end))
    }

    fn procedure_at(&self, offset: u32) -> Option<ScriptItem> {
        self.extents().find(|(_, extent)| extent.contains(&offset)).map(|(item, _)| item)
    }

    /// Returns who finds this item by its name. If anyone does, the name cannot change.
    pub fn found_by(&self, item: ScriptItem) -> Option<&'static str> {
        match self.file.entry_of(item) {
            Some(entry) if self.file.is_handler(entry) => Some("the engine"),
            Some(entry) => entry.has(file::IMPORTED | file::EXPORTED).then_some("other scripts"),
            None => (item.kind == ItemKind::External && item.value.is_none()).then_some("other scripts"),
        }
    }

    /// Returns false for a variable whose name in the file could as well be that of an unused import.
    pub fn has_certain_name(&self, item: ScriptItem) -> bool {
        item.kind != ItemKind::Variable || self.declarations.possible_names(item.number).len() == 1
    }

    /// Whether something outside the script starts this procedure.
    pub fn is_entry_point(&self, item: ScriptItem) -> bool {
        self.file.entry_of(item).is_some_and(|entry| self.file.is_entry_point(entry))
    }
}

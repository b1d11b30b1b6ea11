//! Macros, variables and the signatures of procedures.

use super::{MarkedText, SourcePrinter};
use crate::ast::Constant;
use crate::decompile::declarations::Declaration;
use crate::decompile::file::{self, ProcedureRow};
use crate::decompile::{ItemAccess, ScriptItem};
use std::collections::BTreeSet;

/// More possible names than this are of no help to a reader.
const POSSIBLE_NAMES_SHOWN: usize = 6;

impl SourcePrinter<'_> {
    /// Defines the constants that `code` mentions, and each name that differs from the file's own.
    pub(super) fn macros(&mut self, code: &MarkedText) {
        let naming = self.program.naming;
        if self.program.short_circuit {
            self.out.put("#pragma sce\n\n");
        }
        let constants = code.marks.iter().map(|mark| mark.item).filter(|item| item.is_constant());
        let renamed = naming.stored.iter().filter(|(item, stored)| naming.name(**item) != **stored);
        let items: BTreeSet<ScriptItem> = constants.chain(renamed.map(|(item, _)| *item)).collect();
        let mut items: Vec<ScriptItem> = items.into_iter().filter(|item| naming.names.contains_key(item)).collect();
        items.sort_by_key(|item| item.is_constant());
        for &item in &items {
            self.out.put(if self.for_module { "// " } else { "#define " });
            self.name(item, if item.is_constant() { ItemAccess::Define } else { ItemAccess::Declare });
            match naming.stored.get(&item) {
                Some(stored) => self.out.put(&format!(" {stored}\n")),
                None => {
                    self.out.put(&format!(" ({})", item.constant()));
                    self.end_with_comment(item);
                }
            }
        }
        self.out.put(if items.is_empty() { "" } else { "\n" });
    }

    pub(super) fn signature(&mut self, entry: &ProcedureRow, access: ItemAccess) {
        let prefixes: &[(u32, &str)] = match access {
            ItemAccess::Declare if entry.has(file::IMPORTED) => &[(file::IMPORTED, "import ")],
            ItemAccess::Declare if entry.has(file::EXPORTED) => &[(file::EXPORTED, "export ")],
            // The other words only limit how a procedure can be called.
            _ if self.for_module => &[],
            ItemAccess::Declare => &[(file::CRITICAL, "critical "), (file::PURE, "pure ")],
            _ => &[(file::CRITICAL, "critical "), (file::PURE, "pure "), (file::INLINE, "inline ")],
        };
        prefixes.iter().filter(|(flag, _)| entry.has(*flag)).for_each(|(_, word)| self.out.put(word));
        self.out.put("procedure ");
        self.name(entry.item, access);
        for slot in 0..entry.parameter_count {
            self.out.put(if slot == 0 { "(variable " } else { ", variable " });
            let item = entry.local(slot);
            if entry.has_code() {
                self.name(item, access)
            } else {
                self.out.put(&item.placeholder())
            }
            if let Some(comment) = self.program.naming.comments.get(&item).filter(|_| access == ItemAccess::Define) {
                self.out.put(" ");
                self.out.comment(comment, self.program.encoding);
            }
        }
        self.out.put(if entry.parameter_count > 0 { ")" } else { "" });
    }

    pub fn declaration_text(&mut self, declaration: &Declaration) -> MarkedText {
        self.declaration(declaration);
        std::mem::take(&mut self.out)
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration) {
        let (keywords, item, initial) = match *declaration {
            Declaration::Procedure(index) => {
                self.signature(&self.program.script.file.procedures[index], ItemAccess::Declare);
                return self.out.put(";\n");
            }
            Declaration::Unused(offset) => {
                if let Some(name) = self.program.naming.unused.get(&offset) {
                    self.out.put(&format!("{}import variable {name};\n", if self.for_module { "// " } else { "" }));
                }
                return;
            }
            Declaration::Variable { item, initial } => ("variable ", item, initial),
            Declaration::Export { item, initial } => ("export variable ", item, initial),
            Declaration::Import(item) => ("import variable ", item, Constant::Int(0)),
        };
        self.out.put(keywords);
        self.name(item, ItemAccess::Define);
        if initial != Constant::Int(0) {
            self.out.put(" := ");
            self.literal(initial);
        }
        self.out.put(";");
        if matches!(declaration, Declaration::Variable { .. }) {
            self.note_possible_names(item);
        }
        self.end_with_comment(item);
    }

    fn note_possible_names(&mut self, variable: ScriptItem) {
        let script = self.program.script;
        let offsets = script.declarations.possible_names(variable.number);
        if (2..=POSSIBLE_NAMES_SHOWN).contains(&offsets.len()) {
            let names: Vec<_> =
                offsets.iter().filter_map(|&offset| script.file.name(offset)).map(String::from_utf8_lossy).collect();
            self.out.put(" ");
            self.out.comment(&format!("was one of: {}", names.join(", ")), self.program.encoding);
        }
    }

    /// A string may call a renamed procedure by its old name, so a module keeps that too.
    pub(super) fn forwarders(&mut self) {
        let naming = self.program.naming;
        for (entry, _) in &self.program.procedures {
            let name = naming.name(entry.item);
            let Some(old) = naming.stored.get(&entry.item).filter(|old| !old.eq_ignore_ascii_case(&name)) else {
                continue;
            };
            let list = |prefix| {
                Vec::from_iter((0..entry.parameter_count).map(|slot| format!("{prefix}arg_{slot}"))).join(", ")
            };
            self.out.put(&format!("procedure {old}({}) begin return {name}({}); end\n", list("variable "), list("")));
        }
    }
}

//! What a script's items are called, and what is written beside them.

use super::declarations::Declaration;
use super::opcodes::{self, Operation};
use super::{CompiledScript, ItemKind, ScriptItem};
use crate::ast::HANDLERS;
use crate::lex;
use crate::limits::STRING_BYTES;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Whoever changes `names` must keep them distinct, whatever their letter case.
#[derive(Clone, Default)]
pub struct Naming {
    pub names: FxHashMap<ScriptItem, String>,
    /// The names that the bytecode must hold. Any other name for such an item is a macro.
    pub stored: FxHashMap<ScriptItem, String>,
    pub comments: BTreeMap<ScriptItem, String>,
    /// The titles of the parts of procedures, by the offset where each starts.
    pub titles: BTreeMap<u32, String>,
    /// The text of each message, by the offset of the push of its number.
    pub messages: FxHashMap<u32, String>,
    /// Every name of the file's own that its source declares, in lower case.
    pub in_file: FxHashSet<String>,
    /// The names that nothing uses, by their offsets.
    pub(super) unused: FxHashMap<u32, String>,
    /// The script has names that became words of SSL later, so it needs sslc's `-b`.
    pub backward_compatible: bool,
    /// A procedure or an external has a name that SSL cannot spell.
    pub(super) unspellable: Option<ScriptItem>,
}

fn identifier(text: &[u8]) -> Option<&str> {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    (!text.first()?.is_ascii_digit() && text.iter().all(is_allowed)).then(|| str::from_utf8(text).ok())?
}

fn is_modern_word(word: &str) -> bool {
    let meaning = lex::intern(word.as_bytes()).meaning;
    meaning.kind_with(true) != meaning.kind()
}

/// Returns the reason why no item can be given this name, if there is one.
pub fn why_reserved(name: &str) -> Option<&'static str> {
    if identifier(name.as_bytes()).is_none() || name.contains('$') || name.len() > STRING_BYTES {
        return Some("a name has letters, digits and `_`, and starts with no digit");
    }
    Some(match lex::intern(name.as_bytes()).meaning.kind() {
        lex::TokenKind::Builtin => "it is an engine function",
        lex::TokenKind::Name if HANDLERS.iter().any(|handler| handler.eq_ignore_ascii_case(name)) => {
            "it is reserved for a procedure that the engine calls"
        }
        lex::TokenKind::Name if name.starts_with("__") || matches!(name, "defined" | "_Pragma") => {
            "it is reserved for the preprocessor"
        }
        lex::TokenKind::Name if ScriptItem::of_placeholder(name).is_some() => "it is reserved as a placeholder",
        lex::TokenKind::Name => return None,
        _ => "it is a reserved word",
    })
}

impl Naming {
    /// Starts with the names that the file itself has, and placeholders for the rest.
    pub fn of(script: &CompiledScript) -> Naming {
        let (file, declarations) = (&script.file, &script.declarations);
        let word_at = |offset| identifier(file.name(offset)?);
        let is_modern_function =
            |opcode| matches!(opcodes::operation(opcode), Some(Operation::Builtin(builtin)) if builtin.is_modern());
        let backward_compatible = file.rows(file.names).filter_map(|(offset, _)| word_at(offset)).any(is_modern_word)
            && !file.code.iter().any(|instruction| is_modern_function(instruction.opcode));
        let mut naming = Naming { backward_compatible, ..Naming::default() };
        let taken = &mut naming.in_file;
        let mut claim = |offset: u32| {
            let word = word_at(offset)?;
            let is_name = lex::intern(word.as_bytes()).meaning.kind() == lex::TokenKind::Name;
            let is_free =
                (is_name || backward_compatible && is_modern_word(word)) && taken.insert(word.to_ascii_lowercase());
            is_free.then(|| word.to_owned())
        };
        for declaration in &declarations.list {
            let (item, offsets) = match declaration {
                Declaration::Procedure(index) => {
                    (file.procedures[*index].item, std::slice::from_ref(&file.procedures[*index].name))
                }
                Declaration::Export { item, .. } | Declaration::Import(item) => {
                    (*item, std::slice::from_ref(&item.number))
                }
                Declaration::Variable { item, .. } => (*item, declarations.possible_names(item.number)),
                Declaration::Unused(offset) => {
                    naming.unused.extend(claim(*offset).map(|name| (*offset, name)));
                    continue;
                }
            };
            match offsets.first().and_then(|&offset| claim(offset)) {
                Some(name) => {
                    naming.names.extend((offsets.len() == 1).then(|| (item, name.clone())));
                    naming.stored.insert(item, name);
                }
                None if item.kind != ItemKind::Variable => naming.unspellable = Some(item),
                None => {}
            }
        }
        for &item in script.items.iter().filter(|item| item.wants_name()) {
            if !naming.names.contains_key(&item) {
                naming.names.insert(item, naming.free_placeholder(item));
            }
        }
        naming
    }

    /// Returns a placeholder that nothing else has, since a name in the file may look like one.
    fn free_placeholder(&self, item: ScriptItem) -> String {
        let mut name = item.placeholder();
        while self.in_file.contains(&name.to_ascii_lowercase()) {
            name.push('_');
        }
        name
    }

    /// Returns the item's name, or else its placeholder, or its identity if it is a value.
    pub fn name(&self, item: ScriptItem) -> Cow<'_, str> {
        match self.names.get(&item) {
            Some(name) => name.into(),
            None if item.value.is_some() => format!("{}={}", self.path(item.without_value()), item.constant()).into(),
            None => self.free_placeholder(item).into(),
        }
    }

    /// Does what `name` does, but puts a local's procedure before it.
    pub fn path(&self, item: ScriptItem) -> Cow<'_, str> {
        match item.scope() {
            Some(procedure) => format!("{}.{}", self.name(procedure), self.name(item)).into(),
            None => self.name(item),
        }
    }
}

//! What could be typed at a place.

use super::names::item_of;
use super::positions::end_of;
use super::{Analysis, FunctionHelp, NameKind, Named, TextPosition, TextRange};
use crate::builtins;
use crate::lex::{self, KEYWORDS, TokenKind};
use crate::parse::DeclaredAs;
use crate::preprocess::MacroId;

#[derive(Debug, PartialEq)]
pub enum TypingContext {
    /// Nothing is offered in a comment, in a string, or for a name that is being declared.
    Prose,
    Directive,
    /// This has the folders of the path that are typed already.
    IncludePath(String),
    /// The first argument of `sfall_funcN` is being typed.
    Rule,
    AfterCall,
    Code,
}

pub struct Candidate<'a> {
    pub name: &'a str,
    /// A keyword has none.
    pub kind: Option<NameKind>,
    origin: Origin<'a>,
}

impl Candidate<'_> {
    /// Whether it is declared in SSL, or is a macro of the script's own text.
    pub fn is_near(&self) -> bool {
        matches!(self.origin, Origin::Declared(_) | Origin::Macro(MacroId { source: 0, .. }))
    }
}

enum Origin<'a> {
    Macro(MacroId),
    Declared(&'a [usize]),
    BuiltIn,
}

impl Analysis {
    /// Says what is being typed, and gives the part of the word that is there already, with its extent.
    pub fn typing_at(&self, file: &str, position: TextPosition) -> Option<(TypingContext, &str, TextRange)> {
        let unit = self.unit(file)?;
        let offset = unit.offset_of(position);
        let line = unit.slice(unit.text.line_range(position.line).start..offset as usize);
        let before = line.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || "_$".contains(letter));
        let typed = |context, before: &str| {
            let range = TextRange {
                start: TextPosition::after(position.line, before),
                end: TextPosition::after(position.line, line),
            };
            Some((context, &line[before.len()..], range))
        };
        let directive = before.trim_start().strip_prefix('#').map(str::trim_start);
        if let Some(path) = directive.and_then(|rest| rest.strip_prefix("include")?.trim_start().strip_prefix('"')) {
            let folders = &path[..path.rfind(['/', '\\']).map_or(0, |last| last + 1)];
            let context =
                if path.contains('"') { TypingContext::Prose } else { TypingContext::IncludePath(folders.into()) };
            return typed(context, &before[..before.len() - path.len() + folders.len()]);
        }
        let next = unit.index_from(before.len() as u32 + offset - line.len() as u32);
        let earlier = &unit.tokens[..next];
        let is_inside = |comment: std::ops::Range<usize>| {
            comment.start < offset as usize
                && (offset as usize) < comment.end + usize::from(!unit.slice(comment).ends_with("*/"))
        };
        let is_in_string = earlier.last().is_some_and(|last| {
            last.text() == b"\"" && before.ends_with('"') || last.kind() == TokenKind::String && offset < end_of(*last)
        });
        let is_rule = matches!(earlier, [.., function, _, _] if function.text().starts_with(b"sfall_func"));
        let context = match earlier.last().map(|last| last.kind()) {
            _ if unit.comments_before(next).any(is_inside) => TypingContext::Prose,
            _ if is_in_string => {
                if is_rule {
                    TypingContext::Rule
                } else {
                    TypingContext::Prose
                }
            }
            _ if directive == Some("") => TypingContext::Directive,
            _ if directive.is_some_and(|word| word.trim_end() == "define") => TypingContext::Prose,
            Some(TokenKind::Variable | TokenKind::Dot) => TypingContext::Prose,
            Some(TokenKind::Call | TokenKind::At | TokenKind::Procedure) => TypingContext::AfterCall,
            _ => TypingContext::Code,
        };
        typed(context, before)
    }

    /// Gives every name that is in scope at a position, the nearest first. A name may come twice.
    pub fn candidates(&self, file: &str, position: TextPosition) -> impl Iterator<Item = Candidate<'_>> {
        let item = self.unit(file).and_then(|unit| self.item_at(file, unit.offset_of(position)));
        let text = |name: lex::Symbol| str::from_utf8(name.text).unwrap_or_default();
        let declared = self.outline.declarations.iter().filter_map(move |&(position, kind)| {
            let scope = (kind == DeclaredAs::Local).then(|| item_of(&self.outline, position));
            let name = self.preprocessed.tokens[position].symbol;
            let found = self.scopes.get(scope, name).filter(|_| scope.is_none() || scope == item)?;
            Some(Candidate { name: text(name), kind: Some(self.kind_of(found[0])), origin: Origin::Declared(found) })
        });
        let macros = self.preprocessed.macros.all().map(move |id| Candidate {
            name: text(self.macro_of(id).1.name.symbol),
            kind: Some(NameKind::Macro),
            origin: Origin::Macro(id),
        });
        let functions = builtins::names().map(|name| (name, Some(NameKind::Function)));
        let built_in = functions.chain(KEYWORDS.map(|(word, _)| (word, None)));
        declared.chain(macros).chain(built_in.map(|(name, kind)| Candidate { name, kind, origin: Origin::BuiltIn }))
    }

    pub fn describe(&self, candidate: &Candidate) -> Option<Named> {
        match candidate.origin {
            Origin::Macro(id) => Some(self.named_macro(id)),
            Origin::Declared(declarations) => Some(self.named_declaration(declarations)),
            Origin::BuiltIn => Named::of_function(lex::intern(candidate.name.as_bytes())),
        }
    }
}

impl FunctionHelp {
    pub fn rules() -> impl Iterator<Item = &'static FunctionHelp> {
        builtins::metarules().iter().filter_map(|rule| FunctionHelp::of_function(&format!("\"{rule}\"")))
    }
}

//! What a name at some place means.

use super::positions::end_of;
use super::{Analysis, FunctionHelp, Place, TextPosition, TextRange};
use crate::Unit;
use crate::lex::{Pos, Symbol, Token, TokenKind};
use crate::parse::{DeclaredAs, Outline};
use crate::preprocess::{Macro, MacroId, parameter_of};
use rustc_hash::FxHashMap;

/// A longer definition is cut short where it is shown.
const MOST_SHOWN: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    Macro,
    MacroParameter,
    Procedure,
    Variable,
    Parameter,
    Local,
    Function,
}

#[derive(Debug, Clone)]
pub struct Named {
    pub kind: NameKind,
    pub name: String,
    /// These are the places where the name is spelled. A procedure's body comes before its declarations.
    pub definitions: Vec<Place>,
    /// This is all of the first definition.
    pub extent: Option<TextRange>,
    /// It is imported or exported.
    pub is_shared: bool,
    /// This is the definition as it would be typed, without a procedure's body.
    pub text: String,
    /// A name that is used without parentheses has none.
    pub parameters: Option<Vec<String>>,
    pub remark: String,
}

/// The declarations of each name, as indices into the outline's. Only a local's key has its item.
pub(super) struct Scopes(FxHashMap<(Option<usize>, u32), Vec<usize>>);

pub(super) fn item_of(outline: &Outline, position: usize) -> usize {
    outline.items.partition_point(|item| item.end <= position)
}

impl Scopes {
    pub fn new(tokens: &[Token], outline: &Outline) -> Self {
        let mut scopes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, &(position, kind)) in outline.declarations.iter().enumerate() {
            let item = (kind == DeclaredAs::Local).then(|| item_of(outline, position));
            scopes.entry((item, tokens[position].symbol.folded_slot)).or_default().push(index);
        }
        Scopes(scopes)
    }

    pub fn get(&self, item: Option<usize>, name: Symbol) -> Option<&[usize]> {
        self.0.get(&(item, name.folded_slot)).map(Vec::as_slice)
    }
}

pub(super) fn shortened(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MOST_SHOWN)];
    if kept.len() < text.len() { format!("{kept} ...") } else { text.into() }
}

/// Spells tokens on one line.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, &token) in tokens.iter().enumerate() {
        let is_apart = index > 0 && (token.is_spaced() || crate::lex::would_join(tokens[index - 1], token));
        text.extend(is_apart.then_some(' '));
        text += &token.symbol.spelling();
    }
    text
}

/// The tokens of a macro's parameters, with the parentheses and commas.
fn parameter_list<'u>(unit: &'u Unit, definition: &Macro) -> &'u [Token] {
    &unit.tokens[definition.first_token as usize + 3..definition.body().start]
}

fn parameter_names(list: &[Token]) -> Vec<String> {
    let inside = list.get(1..list.len().saturating_sub(1)).unwrap_or_default();
    inside.split(|token| token.kind() == TokenKind::Comma).filter(|part| !part.is_empty()).map(spell).collect()
}

impl Unit {
    /// Whether the token with this index is a parameter of a macro, in its list or in its body.
    pub(super) fn is_macro_parameter(&self, index: usize) -> bool {
        let is_in_list = |around: &Macro| (around.first_token as usize + 3..around.body().start).contains(&index);
        parameter_of(self.tokens[index]).is_some()
            || self.tokens[index].is_identifier() && self.macro_around(index).is_some_and(is_in_list)
    }

    /// Whether the token with this index is the word after a directive's `#`.
    pub(super) fn is_directive(&self, index: usize) -> bool {
        index > 0 && self.tokens[index - 1].kind() == TokenKind::Hash && self.starts_line(index - 1)
    }
}

impl Named {
    fn bare(kind: NameKind, name: Symbol) -> Named {
        let (definitions, text, remark) = Default::default();
        Named {
            kind,
            name: name.spelling().into(),
            definitions,
            extent: None,
            is_shared: false,
            text,
            parameters: None,
            remark,
        }
    }

    pub(super) fn of_function(name: Symbol) -> Option<Named> {
        let help = FunctionHelp::of_function(name.meaning.builtin?.name)?;
        Some(Named {
            text: help.signature(),
            parameters: help.parameters(),
            remark: help.text.into(),
            ..Named::bare(NameKind::Function, name)
        })
    }
}

impl Analysis {
    pub(super) fn macro_of(&self, id: MacroId) -> (&Unit, &Macro) {
        let unit = &*self.sources()[id.source as usize].unit;
        (unit, &unit.macros[id.index as usize])
    }

    pub(super) fn named_macro(&self, id: MacroId) -> Named {
        let (unit, definition) = self.macro_of(id);
        let (first, last) = (definition.first_token as usize, definition.body().end - 1);
        let text = unit.slice(unit.tokens[first].offset as usize..end_of(unit.tokens[last]) as usize);
        Named {
            definitions: vec![self.place((id.source as usize, definition.name.offset))],
            extent: Some(unit.range_of_tokens(first, last)),
            text: shortened(&Vec::from_iter(text.split_whitespace()).join(" ")),
            parameters: definition.parameters.map(|_| parameter_names(parameter_list(unit, definition))),
            remark: unit.remark_on(first, last),
            ..Named::bare(NameKind::Macro, definition.name.symbol)
        }
    }

    /// The declarations of the name at a position among the preprocessed tokens. One that comes later counts too,
    /// since the author is about to declare it.
    pub(super) fn resolve(&self, position: usize) -> Option<&[usize]> {
        let tokens = &self.preprocessed.tokens;
        if !tokens[position].is_identifier() || position > 0 && tokens[position - 1].kind() == TokenKind::Dot {
            return None;
        }
        let name = tokens[position].symbol;
        let local = self.scopes.get(Some(item_of(&self.outline, position)), name);
        local.filter(|all| self.outline.declarations[all[0]].0 <= position).or_else(|| self.scopes.get(None, name))
    }

    /// The item of a declaration, and the position of its `begin` if it is a procedure with a body.
    pub(super) fn item_around(&self, position: usize) -> (std::ops::Range<usize>, Option<usize>) {
        let item = self.outline.items.get(item_of(&self.outline, position)).cloned().unwrap_or(position..position + 1);
        let tokens = &self.preprocessed.tokens[item.clone()];
        let may_have_body = !matches!(tokens[0].kind(), TokenKind::Import | TokenKind::Export | TokenKind::Variable);
        let begin = tokens.iter().take_while(|_| may_have_body).position(|token| token.kind() == TokenKind::Begin);
        (item.clone(), begin.map(|begin| item.start + begin))
    }

    pub(super) fn kind_of(&self, declaration: usize) -> NameKind {
        match self.outline.declarations[declaration] {
            (_, DeclaredAs::Procedure) => NameKind::Procedure,
            (_, DeclaredAs::Variable) => NameKind::Variable,
            (position, _) if self.item_around(position).1.is_some_and(|begin| begin < position) => NameKind::Local,
            _ => NameKind::Parameter,
        }
    }

    pub(super) fn is_shared(&self, declarations: &[usize]) -> bool {
        declarations.iter().map(|&index| self.outline.declarations[index]).any(|(position, kind)| {
            let first = self.preprocessed.tokens[self.item_around(position).0.start].kind();
            kind != DeclaredAs::Local && matches!(first, TokenKind::Import | TokenKind::Export)
        })
    }

    /// A pasted name is spelled nowhere, so the call that makes it stands for it.
    pub(super) fn site_of(&self, name: Symbol, pos: Pos) -> (usize, u32) {
        let origins = &self.preprocessed.origins;
        if self.is_pasted(name, pos) { origins.written_at(pos) } else { origins.spelled_at(pos) }
    }

    pub(super) fn is_pasted(&self, name: Symbol, pos: Pos) -> bool {
        let (source, offset) = self.preprocessed.origins.spelled_at(pos);
        let unit = &self.sources()[source].unit;
        unit.index_over(offset)
            .map(|index| unit.tokens[index])
            .is_none_or(|token| !std::ptr::eq(token.symbol, name) || parameter_of(token).is_some())
    }

    pub(super) fn named_declaration(&self, declarations: &[usize]) -> Named {
        let (tokens, kind) = (&self.preprocessed.tokens, self.kind_of(declarations[0]));
        let mut positions = Vec::from_iter(declarations.iter().map(|&index| self.outline.declarations[index].0));
        let first = positions[0];
        positions.sort_by_key(|&position| self.item_around(position).1.is_none());
        let site = |position: usize| self.site_of(tokens[position].symbol, tokens[position].pos());
        let mut named = Named {
            definitions: positions.iter().map(|&position| self.place(site(position))).collect(),
            is_shared: self.is_shared(declarations),
            ..Named::bare(kind, tokens[first].symbol)
        };
        // The first declaration is the one with the default values.
        let head = &tokens[first..first + head_length(&tokens[first..])];
        let item = self.item_around(first).0;
        let marks =
            tokens[item].iter().take_while(|token| !matches!(token.kind(), TokenKind::Procedure | TokenKind::Variable));
        let marks = marks.take(3).filter(|_| matches!(kind, NameKind::Procedure | NameKind::Variable));
        let word = if kind == NameKind::Procedure { "procedure" } else { "variable" };
        let marks = String::from_iter(marks.map(|mark| mark.symbol.spelling() + " "));
        named.text = shortened(&format!("{marks}{word} {}", spell(head)));
        named.parameters = (kind == NameKind::Procedure && head.len() > 1).then(|| parameter_names(&head[1..]));
        let remarks = positions.iter().map(|&position| self.remark_at(site(position)));
        named.remark = remarks.into_iter().find(|remark| !remark.is_empty()).unwrap_or_default();
        named.extent = Some(self.extent_of(positions[0], kind, &named.definitions[0]));
        named
    }

    fn remark_at(&self, (source, offset): (usize, u32)) -> String {
        let unit = &self.sources()[source].unit;
        let line = unit.text.line_range(unit.text.line_and_column(offset).0);
        let (first, end) = (unit.index_from(line.start as u32), unit.index_from(line.end as u32));
        if first < end { unit.remark_on(first, end - 1) } else { String::new() }
    }

    /// A procedure reaches to its `end`. Anything else, and one whose ends are in other files, is just its name.
    fn extent_of(&self, position: usize, kind: NameKind, name: &Place) -> TextRange {
        let item = self.item_around(position).0;
        let ends = [item.start, item.end - 1]
            .map(|end| self.place(self.preprocessed.origins.written_at(self.preprocessed.tokens[end].pos())));
        let whole = TextRange { start: ends[0].range.start, end: ends[1].range.end };
        let holds_name = ends.iter().all(|end| end.file == name.file)
            && whole.start <= name.range.start
            && name.range.end <= whole.end;
        if kind == NameKind::Procedure && holds_name { whole } else { name.range }
    }

    pub(super) fn is_in(&self, source: usize, file: &str) -> bool {
        *self.sources()[source].name == *file
    }

    /// The word at a position, and what it names. A macro's argument that is pasted names what it becomes.
    pub fn named_at(&self, file: &str, position: TextPosition) -> Option<(TextRange, Named)> {
        let unit = self.unit(file)?;
        let index = unit.word_at(position).filter(|&index| !unit.is_directive(index))?;
        let token = unit.tokens[index];
        let named = (self.defined_at(file, unit, index))
            .or_else(|| self.used_at(file, token))
            .or_else(|| self.pasted_from(file, unit, index))
            .or_else(|| self.by_spelling(file, unit, index))?;
        Some((unit.range_of_tokens(index, index), named))
    }

    fn defined_at(&self, file: &str, unit: &Unit, index: usize) -> Option<Named> {
        let (around, token) = (unit.macro_around(index)?, unit.tokens[index]);
        let source = self.sources().iter().position(|source| *source.name == *file)?;
        if unit.is_macro_parameter(index) {
            let listed = parameter_list(unit, around).iter().find(|listed| std::ptr::eq(listed.symbol, token.symbol));
            return Some(Named {
                definitions: Vec::from_iter(listed.map(|listed| self.place((source, listed.offset)))),
                text: format!("{} // a parameter of {}", token.symbol.spelling(), around.name.symbol.spelling()),
                ..Named::bare(NameKind::MacroParameter, token.symbol)
            });
        }
        let id = MacroId { source: source as u32, index: unit.macros.element_offset(around)? as u32 };
        (around.name.offset == token.offset).then(|| self.named_macro(id))
    }

    /// Finds what the first of the names that `is_wanted` accepts turned out to be.
    fn first_use(&self, is_wanted: impl Fn(Symbol, Pos) -> bool) -> Option<Named> {
        let mut expansions = self.preprocessed.origins.expansions_with_sources();
        if let Some((name, pos, source)) = expansions.find(|&(name, pos, _)| is_wanted(name, pos)) {
            return self.macro_in(source, name, pos).map(|id| self.named_macro(id));
        }
        let mut tokens = self.preprocessed.tokens.iter().enumerate();
        tokens.find_map(|(position, token)| {
            let declarations = is_wanted(token.symbol, token.pos()).then(|| self.resolve(position))??;
            Some(self.named_declaration(declarations))
        })
    }

    fn used_at(&self, file: &str, token: Token) -> Option<Named> {
        self.first_use(|name, pos| {
            pos.offset == token.offset
                && std::ptr::eq(name, token.symbol)
                && self.is_in(self.preprocessed.origins.spelled_at(pos).0, file)
        })
    }

    fn pasted_from(&self, file: &str, unit: &Unit, index: usize) -> Option<Named> {
        let calls = Vec::from_iter(super::calls::around(&unit.tokens, index).map(|call| unit.tokens[call.name].offset));
        let part = unit.tokens[index].text();
        self.first_use(|name, pos| {
            let (source, offset) = self.preprocessed.origins.written_at(pos);
            calls.contains(&offset)
                && self.is_in(source, file)
                && memchr::memmem::find(name.text, part).is_some()
                && self.is_pasted(name, pos)
        })
    }

    /// A name in skipped or broken code, or in a macro that nothing uses, is looked up as it stands.
    pub(super) fn by_spelling(&self, file: &str, unit: &Unit, index: usize) -> Option<Named> {
        let token = Some(unit.tokens[index]).filter(|token| token.is_identifier())?;
        if let Some(id) = self.preprocessed.macros.find(token.symbol) {
            return Some(self.named_macro(id));
        } else if index > 0 && unit.tokens[index - 1].kind() == TokenKind::Dot {
            return None;
        }
        let local = self.item_at(file, token.offset).and_then(|item| self.scopes.get(Some(item), token.symbol));
        let declared = local.or_else(|| self.scopes.get(None, token.symbol));
        declared.map(|declarations| self.named_declaration(declarations)).or_else(|| Named::of_function(token.symbol))
    }

    /// The item whose text has this offset of a file. One that lacks its `end` reaches to the next.
    pub(super) fn item_at(&self, file: &str, offset: u32) -> Option<usize> {
        let (tokens, origins) = (&self.preprocessed.tokens, &self.preprocessed.origins);
        let site = |position: usize| origins.written_at(tokens[position].pos());
        let starts_before =
            |item: &std::ops::Range<usize>| site(item.start).1 <= offset && self.is_in(site(item.start).0, file);
        let index = self.outline.items.iter().rposition(starts_before)?;
        let item = &self.outline.items[index];
        let count = |kind| tokens[item.clone()].iter().filter(|token| token.kind() == kind).count();
        (offset <= site(item.end - 1).1 || count(TokenKind::Begin) > count(TokenKind::End)).then_some(index)
    }

    /// Of a source's definitions of a name, picks the one that was in force for the call at `pos`.
    fn macro_in(&self, source: usize, name: Symbol, pos: Pos) -> Option<MacroId> {
        let (caller, offset) = self.preprocessed.origins.written_at(pos);
        let skipped = Vec::from_iter(self.skipped_offsets(|skipped| skipped == source));
        let is_in_force = |definition: &Macro| {
            std::ptr::eq(definition.name.symbol, name)
                && (caller != source || definition.name.offset < offset)
                && !skipped.iter().any(|range| range.contains(&definition.name.offset))
        };
        let index = self.sources()[source].unit.macros.iter().rposition(is_in_force)?;
        Some(MacroId { source: source as u32, index: index as u32 })
    }

    /// Everything that a file defines, in order. Each procedure has its parameters and locals with it.
    pub fn definitions_in(&self, file: &str) -> Vec<(Named, Vec<Named>)> {
        let mut found: Vec<(Named, Vec<Named>)> = Vec::new();
        let (tokens, mut owner) = (&self.preprocessed.tokens, None);
        for &(position, kind) in &self.outline.declarations {
            let (token, item) = (tokens[position], item_of(&self.outline, position));
            let site = self.site_of(token.symbol, token.pos());
            let Some(declarations) = self.resolve(position).filter(|_| self.is_in(site.0, file)) else { continue };
            let named = self.named_declaration(declarations);
            match (kind, found.last_mut()) {
                _ if named.definitions[0] != self.place(site) => {}
                (DeclaredAs::Local, Some((_, locals))) if owner == Some(item) => locals.push(named),
                (DeclaredAs::Local, _) => {}
                _ => {
                    owner = self.item_around(position).1.map(|_| item);
                    found.push((named, Vec::new()));
                }
            }
        }
        if let Some(source) = self.sources().iter().position(|source| *source.name == *file) {
            let ids = (0..self.sources()[source].unit.macros.len() as u32)
                .map(|index| MacroId { source: source as u32, index });
            found.extend(ids.map(|id| (self.named_macro(id), Vec::new())));
        }
        found.sort_by_key(|(named, _)| named.definitions[0].range);
        found
    }
}

/// Counts the tokens of a declared name and of its parameters or its initial value.
fn head_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let length = tokens.iter().position(|token| {
        use TokenKind::*;
        depth += i32::from(matches!(token.kind(), LeftParen | LeftBracket | LeftBrace));
        depth -= i32::from(matches!(token.kind(), RightParen | RightBracket | RightBrace));
        depth < 0
            || matches!(token.kind(), Begin | End | Semicolon | Procedure | EndOfFile | In | When)
            || depth == 0 && matches!(token.kind(), Comma | Colon)
    });
    length.unwrap_or(tokens.len()).max(1)
}

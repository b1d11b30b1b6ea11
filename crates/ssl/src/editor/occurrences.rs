//! Every place where a script comes to a name.

use super::names::item_of;
use super::{Analysis, NameKind, Named, Place, TextRange};
use crate::Unit;
use crate::ast::HANDLERS;
use crate::lex::{self, Symbol, Token, TokenKind};
use crate::parse::DeclaredAs;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Occurrence {
    /// This is the name itself, perhaps in the body of a macro. A pasted name has none.
    pub spelled: Option<Place>,
    /// This is the name, or the call of the macro that leads to it.
    pub written: Place,
    pub is_declaration: bool,
    pub is_write: bool,
}

/// The tokens of one script and its headers that have a name's spelling.
#[derive(Default)]
pub struct Spellings {
    /// These stand for the name.
    pub certain: Vec<Place>,
    /// The compiler never came to these, but they lie in the name's scope.
    pub unreached: Vec<Place>,
    /// These stand for something else.
    pub foreign: Vec<Place>,
    /// These calls make the name with `##`.
    pub pasted: Vec<Place>,
}

/// Whether a word can be declared. Keywords, engine functions and built-in constants cannot.
pub fn is_plain_name(word: &str) -> bool {
    matches!(lex::tokens_of(word.as_bytes())[..], [only] if only.kind() == TokenKind::Name && only.text() == word.as_bytes())
}

fn indices_of(unit: &Unit, is_same: impl Fn(Symbol) -> bool) -> impl Iterator<Item = usize> {
    (0..unit.tokens.len()).filter(move |&index| {
        is_same(unit.tokens[index].symbol) && !unit.is_macro_parameter(index) && !unit.is_directive(index)
    })
}

/// Every token of a file that a macro of this name would replace.
pub fn spellings_in(unit: &Unit, macro_name: &str) -> Vec<TextRange> {
    let name = lex::intern(macro_name.as_bytes());
    indices_of(unit, |symbol| std::ptr::eq(symbol, name)).map(|index| unit.range_of_tokens(index, index)).collect()
}

impl Named {
    /// Whether the engine calls a procedure of this name.
    pub fn is_handler(name: &str) -> bool {
        HANDLERS.iter().any(|handler| handler.eq_ignore_ascii_case(name))
    }
}

impl Analysis {
    /// `named` may come from the analysis of another script, with which this one shares a header or an export.
    fn is_same(&self, declarations: &[usize], named: &Named) -> bool {
        named.is_shared && self.is_shared(declarations)
            || declarations.iter().any(|&index| {
                let token = self.preprocessed.tokens[self.outline.declarations[index].0];
                named.definitions.contains(&self.place(self.site_of(token.symbol, token.pos())))
            })
    }

    /// Gives the position of each preprocessed token with the name's spelling, and whether it means that name.
    fn homonyms(&self, named: &Named) -> impl Iterator<Item = (usize, Token, bool)> {
        let slot = lex::intern(named.name.as_bytes()).folded_slot;
        let tokens = self.preprocessed.tokens.iter().copied().enumerate();
        tokens.filter(move |(_, token)| token.symbol.folded_slot == slot).map(|(position, token)| {
            let means_it =
                self.resolve(position).map_or(named.kind == NameKind::Function, |found| self.is_same(found, named));
            (position, token, means_it)
        })
    }

    fn is_declaration(&self, position: usize) -> bool {
        self.outline.declarations.binary_search_by_key(&position, |(position, _)| *position).is_ok()
    }

    pub fn occurrences(&self, named: &Named) -> Vec<Occurrence> {
        let origins = &self.preprocessed.origins;
        let occurrence = |name, pos| Occurrence {
            spelled: (!self.is_pasted(name, pos)).then(|| self.place(origins.spelled_at(pos))),
            written: self.place(origins.written_at(pos)),
            is_declaration: false,
            is_write: false,
        };
        match named.kind {
            NameKind::Macro => {
                let uses = origins.expansions().chain(self.preprocessed.asked.tested.iter().copied());
                uses.filter(|(name, _)| name.text == named.name.as_bytes())
                    .map(|(name, pos)| occurrence(name, pos))
                    .collect()
            }
            NameKind::MacroParameter => Vec::new(),
            _ => Vec::from_iter(self.homonyms(named).filter(|(.., means_it)| *means_it).map(|(position, token, _)| {
                use TokenKind::*;
                let next = self.preprocessed.tokens[position + 1].kind();
                Occurrence {
                    is_declaration: self.is_declaration(position),
                    is_write: matches!(
                        next,
                        Assign | AddAssign | SubAssign | MulAssign | DivAssign | Increment | Decrement
                    ),
                    ..occurrence(token.symbol, token.pos())
                }
            })),
        }
    }

    pub fn spellings(&self, named: &Named) -> Spellings {
        let mut found = Spellings::default();
        for Occurrence { spelled, written, .. } in self.occurrences(named) {
            match spelled {
                Some(place) => found.certain.push(place),
                None => found.pasted.push(written),
            }
        }
        let Some(home) = named.definitions.first().map(|place| &place.file) else { return found };
        // Headers serve many scripts, so their idle text cannot be about what one script defines.
        let is_own = *home == self.sources()[0].name && !named.is_shared;
        let mut seen = FxHashSet::default();
        let files = self.sources().iter().take(if is_own { 1 } else { usize::MAX });
        let files = Vec::from_iter(files.filter(|source| seen.insert(&source.name)));
        let place = |source: &crate::SourceFile, range| Place { file: source.name.clone(), range };
        match named.kind {
            NameKind::MacroParameter => found.certain = self.parameter_spellings(named).unwrap_or_default(),
            NameKind::Macro => {
                let all = files
                    .iter()
                    .flat_map(|file| spellings_in(&file.unit, &named.name).into_iter().map(|range| place(file, range)));
                found.certain.extend(all);
            }
            _ if found.certain.is_empty() => {}
            _ => {
                let foreign = self.homonyms(named).filter(|(.., means_it)| !means_it);
                found.foreign = foreign
                    .map(|(_, token, _)| self.place(self.preprocessed.origins.spelled_at(token.pos())))
                    .collect();
                let slot = lex::intern(named.name.as_bytes()).folded_slot;
                for file in files {
                    let places = indices_of(&file.unit, |symbol| symbol.folded_slot == slot).filter_map(|index| {
                        let here = place(file, file.unit.range_of_tokens(index, index));
                        let is_reached = found.certain.contains(&here) || found.foreign.contains(&here);
                        let meaning = (!is_reached).then(|| self.by_spelling(&file.name, &file.unit, index))??;
                        let is_same = meaning.is_shared && named.is_shared
                            || meaning.definitions.iter().any(|place| named.definitions.contains(place));
                        is_same.then_some(here)
                    });
                    found.unreached.extend(places);
                }
            }
        }
        found
    }

    fn parameter_spellings(&self, named: &Named) -> Option<Vec<Place>> {
        let Place { file, range } = named.definitions.first()?;
        let unit = self.unit(file)?;
        let around = unit.macro_around(unit.word_at(range.start)?)?;
        let indices = (around.first_token as usize + 3..around.body().end)
            .filter(|&index| unit.tokens[index].text() == named.name.as_bytes());
        Some(indices.map(|index| Place { file: file.clone(), range: unit.range_of_tokens(index, index) }).collect())
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.preprocessed.macros.find(lex::intern(name.as_bytes())).is_some()
    }

    /// Finds a string that is just this name, by which a procedure could be called.
    pub fn string_naming(&self, name: &str) -> Option<Place> {
        let names_it = |token: &&Token| matches!(token.text(), [b'"', inside @ .., b'"'] | [b'@', b'"', inside @ .., b'"'] if inside.eq_ignore_ascii_case(name.as_bytes()));
        let token = self.preprocessed.tokens.iter().find(names_it)?;
        Some(self.place(self.preprocessed.origins.written_at(token.pos())))
    }

    /// Digests the preprocessed tokens, and what each name resolves to. Two versions of a script that agree in this
    /// do the same. The two `synonyms` count as one name.
    pub fn fingerprint(&self, synonyms: Option<[&str; 2]>) -> u64 {
        let synonyms = synonyms.map(|names| names.map(|name| lex::intern(name.as_bytes()).folded_slot));
        let mut hasher = DefaultHasher::new();
        for (position, token) in self.preprocessed.tokens.iter().enumerate() {
            let declarations = (token.kind() == TokenKind::Name).then(|| self.resolve(position)).flatten();
            let is_synonym =
                declarations.is_some() && synonyms.is_some_and(|slots| slots.contains(&token.symbol.folded_slot));
            (declarations, if is_synonym { 0 } else { token.symbol.hash }).hash(&mut hasher);
        }
        (self.preprocessed.complete, self.preprocessed.short_circuit).hash(&mut hasher);
        hasher.finish()
    }

    /// Gives each mention of a procedure in a procedure's body: the caller, the callee, and the place. `wanted` is
    /// asked about the two names.
    pub fn calls(&self, wanted: impl Fn(&str, &str) -> bool) -> Vec<(Named, Named, Place)> {
        let (tokens, declarations) = (&self.preprocessed.tokens, &self.outline.declarations);
        let is_procedure = |found: &&[usize]| declarations[found[0]].1 == DeclaredAs::Procedure;
        let mut found = Vec::new();
        for &(position, _) in declarations.iter().filter(|(_, kind)| *kind == DeclaredAs::Procedure) {
            let ((item, Some(begin)), Some(caller)) = (self.item_around(position), self.resolve(position)) else {
                continue;
            };
            for at in (begin..item.end).filter(|&at| tokens[at].kind() == TokenKind::Name) {
                if let Some(callee) = self.resolve(at).filter(is_procedure)
                    && wanted(&tokens[position].symbol.spelling(), &tokens[at].symbol.spelling())
                {
                    let place = self.place(self.preprocessed.origins.written_at(tokens[at].pos()));
                    found.push((self.named_declaration(caller), self.named_declaration(callee), place));
                }
            }
        }
        found
    }

    /// Says what each name of a file is, in order. The flag is set where the name is declared.
    pub fn classify(&self, file: &str) -> Vec<(TextRange, NameKind, bool)> {
        let Some(unit) = self.unit(file) else { return Vec::new() };
        let origins = &self.preprocessed.origins;
        let is_here = Vec::from_iter(self.sources().iter().map(|source| *source.name == *file));
        let mut known = FxHashMap::default();
        for (position, token) in self.preprocessed.tokens.iter().enumerate() {
            if token.kind() == TokenKind::Name && is_here[origins.spelled_at(token.pos()).0] {
                let meaning =
                    self.resolve(position).map(|found| (self.kind_of(found[0]), self.is_declaration(position)));
                known.extend(meaning.map(|meaning| ((token.offset, token.symbol.slot), meaning)));
            }
        }
        let calls = origins.expansions().filter(|(_, pos)| is_here[origins.spelled_at(*pos).0]);
        known.extend(calls.map(|(name, pos)| ((pos.offset, name.slot), (NameKind::Macro, false))));
        known.extend(unit.macros.iter().map(|it| ((it.name.offset, it.name.symbol.slot), (NameKind::Macro, true))));
        let classify = |(index, token): (usize, &Token)| {
            let (kind, is_declaration) = match known.get(&(token.offset, token.symbol.slot)) {
                _ if !token.is_identifier() || unit.is_directive(index) => return None,
                _ if unit.is_macro_parameter(index) => (NameKind::MacroParameter, false),
                Some(&meaning) => meaning,
                None if self.preprocessed.macros.find(token.symbol).is_some() => (NameKind::Macro, false),
                None if token.kind() == TokenKind::Builtin => (NameKind::Function, false),
                None => return None,
            };
            Some((unit.range_of_tokens(index, index), kind, is_declaration))
        };
        unit.tokens.iter().enumerate().filter_map(classify).collect()
    }

    /// The place before which a declaration would serve the procedures of a file: the start of its first one.
    pub fn first_body_in(&self, file: &str) -> Option<Place> {
        let procedures = self.outline.declarations.iter().filter(|(_, kind)| *kind == DeclaredAs::Procedure);
        let bodies = procedures.filter(|(position, _)| self.item_around(*position).1.is_some());
        let starts = bodies.map(|(position, _)| self.outline.items[item_of(&self.outline, *position)].start);
        let mut sites = starts.map(|start| self.preprocessed.origins.written_at(self.preprocessed.tokens[start].pos()));
        sites.find(|site| self.is_in(site.0, file)).map(|site| self.place(site))
    }
}

//! What one call of a macro becomes.

use super::names::{shortened, spell};
use super::{Analysis, FunctionHelp, TextPosition, TextRange};
use crate::ast::Arena;
use crate::facts::values;
use crate::lex::TokenKind;
use crate::parse;
use crate::preprocess::{self, Task};

pub struct Expansion {
    /// This is the text that was expanded.
    pub range: TextRange,
    pub text: String,
    pub value: Option<i32>,
    /// The expansion starts with a call of this.
    pub function: Option<&'static FunctionHelp>,
}

impl Expansion {
    pub fn shortened(&self) -> String {
        shortened(&self.text)
    }
}

impl Analysis {
    /// Expands the word at a position, with its arguments if it is a macro that takes any. A number is itself.
    pub fn expansion_at(&self, file: &str, position: TextPosition) -> Option<Expansion> {
        let unit = self.unit(file)?;
        let first = unit.word_at(position).filter(|&index| !unit.is_macro_parameter(index))?;
        let takes_arguments = self.named_at(file, position).is_some_and(|(_, named)| named.parameters.is_some());
        let last = if takes_arguments { unit.end_of_call(first) } else { first };
        let task = Task::Expand(unit, &unit.tokens[first..=last]);
        let script = self.sources()[0].clone();
        let expanded = preprocess::preprocess(script, &mut &self.includes, &self.options, task, &mut Vec::new());
        let tokens = Some(&expanded.tokens[..expanded.tokens.len() - 1]).filter(|_| expanded.complete)?;
        let call = &tokens[tokens.iter().take_while(|token| token.kind() == TokenKind::LeftParen).count()..];
        let function = || FunctionHelp::of_function(call.first()?.symbol.meaning.builtin?.name);
        Some(Expansion {
            range: unit.range_of_tokens(first, last),
            text: spell(tokens),
            value: parse::constant(&expanded, &self.options, &Arena::default()).and_then(|expr| values::integer(&expr)),
            function: FunctionHelp::of_rule_in(call).or_else(function),
        })
    }
}

//! A short description of each engine function, and of each name that `sfall_funcN` takes.

use super::{Analysis, TextPosition, TextRange};
use crate::lex::{Token, TokenKind};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

pub struct FunctionHelp {
    pub name: &'static str,
    parameters: &'static str,
    pub text: &'static str,
}

/// Each line is `name(parameters) text`. The name of one of sfall's rules is in quotes.
static HELP: LazyLock<FxHashMap<&str, FunctionHelp>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (key, rest) = line.split_once('(').expect("a line has parentheses");
        let (parameters, text) = rest.split_once(") ").expect("a line has a text");
        (key, FunctionHelp { name: key.trim_matches('"'), parameters, text })
    };
    include_str!("../engine-functions-help.txt").lines().map(entry).collect()
});

impl FunctionHelp {
    pub fn of_function(name: &str) -> Option<&'static FunctionHelp> {
        HELP.get(name)
    }

    /// Gives the rule that the tokens start to call, as in `sfall_func1("get_flags"`.
    pub(super) fn of_rule_in(tokens: &[Token]) -> Option<&'static FunctionHelp> {
        let [function, _, rule, ..] = tokens else { return None };
        let is_rule =
            function.symbol.meaning.builtin?.name.starts_with("sfall_func") && rule.kind() == TokenKind::String;
        HELP.get(&*rule.symbol.spelling()).filter(|_| is_rule)
    }

    pub fn parameters(&self) -> Option<Vec<String>> {
        (!self.parameters.is_empty()).then(|| self.parameters.split(", ").map(Into::into).collect())
    }

    pub fn signature(&self) -> String {
        if self.parameters.is_empty() { self.name.into() } else { format!("{}({})", self.name, self.parameters) }
    }
}

impl Analysis {
    /// The rule that the string at a position names.
    pub fn rule_at(&self, file: &str, position: TextPosition) -> Option<(TextRange, &'static FunctionHelp)> {
        let unit = self.unit(file)?;
        let index = unit.word_at(position)?;
        Some((unit.range_of_tokens(index, index), FunctionHelp::of_rule_in(&unit.tokens[index.checked_sub(2)?..])?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtins;

    #[test]
    fn every_function_and_rule_is_described_with_as_many_parameters_as_it_takes() {
        for function in builtins::names().map(builtins::named) {
            let help = HELP.get(function.name).unwrap_or_else(|| panic!("{}", function.name));
            assert_eq!(help.parameters().unwrap_or_default().len(), function.arity(), "{}", function.name);
        }
        for rule in builtins::metarules() {
            assert!(HELP.contains_key(&*format!("\"{rule}\"")), "{rule}");
        }
        assert_eq!(HELP.len(), builtins::names().count() + builtins::metarules().len());
    }
}

//! The sections of the other script languages.

use super::spanned::Spanned;
use super::text::{ConfigText, unknown};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_dialects::settings::{BlockSettings, IniGame, LiteralForExpression, Reactions, WordSource};
use vaultbake_dialects::{is_identifier, sock_monkey_list_names};
use vaultbake_keys::normalize;
use vaultbake_source::{join_case_blind, read_file};

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ReactionsSection {
    /// The game whose INI dialect is read and written. The default is `"zeta"`.
    game: IniGame,
    /// How a number or a bool is reported where an expression belongs. The default is `"error"`.
    literal_for_expression: LiteralForExpression,
    /// A game's own types, each with the names of its positional arguments.
    signatures: BTreeMap<String, Vec<Spanned<String>>>,
    /// The tag in the names of a Loom file's generated sections, by the file's path in its layer. The default is the
    /// hash of that path in lower case.
    tags: BTreeMap<String, Spanned<String>>,
    /// Files and folders of names to try when a `.ccf` is turned back into text.
    dictionary: Vec<Spanned<String>>,
}

fn identifier(text: &ConfigText, name: &Spanned<String>) -> Result<String, Diagnostic> {
    if !is_identifier(name.get_ref()) {
        return Err(text.error(name, "this must be letters, digits and `_`".into()));
    }
    Ok(name.get_ref().clone())
}

impl ReactionsSection {
    /// Relative paths start at `base`.
    pub fn resolve(&self, text: &ConfigText, base: &Path) -> Result<Reactions, Diagnostic> {
        let mut reactions =
            Reactions { game: self.game, literal_for_expression: self.literal_for_expression, ..Reactions::default() };
        for (name, arguments) in &self.signatures {
            let arguments = arguments.iter().map(|argument| identifier(text, argument)).collect::<Result<_, _>>()?;
            reactions.signatures.insert(name.clone(), arguments);
        }
        for (path, tag) in &self.tags {
            reactions.tags.insert(normalize("", path), identifier(text, tag)?);
        }
        for path in &self.dictionary {
            reactions.dictionary.push(WordSource { path: join_case_blind(base, &text.path(path)?), read: read_file });
        }
        Ok(reactions)
    }
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SockMonkeySection {
    /// For each sort of number, the file that gives the numbers names. It is looked for in the layers first, and then
    /// as a path.
    lists: BTreeMap<String, Spanned<String>>,
}

#[derive(Debug, Clone, Default)]
pub struct SockMonkey {
    /// Names the file for each sort of number that the editor offers by name. It is looked for in the layers first, and
    /// then as a path.
    pub lists: BTreeMap<String, String>,
}

impl SockMonkeySection {
    pub fn resolve(&self, text: &ConfigText) -> Result<SockMonkey, Diagnostic> {
        let known = sock_monkey_list_names();
        let mut lists = BTreeMap::new();
        for (name, path) in &self.lists {
            if !known.contains(&name.as_str()) {
                return Err(text.error(path, unknown("list", name, &known)));
            }
            lists.insert(name.clone(), text.path(path)?);
        }
        Ok(SockMonkey { lists })
    }
}

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BlocksSection {
    /// The game's commands, each with its count of parameters or with `[least, most]`. Without this table, any command
    /// is accepted.
    #[schemars(with = "Option<BTreeMap<String, serde_json::Value>>")]
    commands: Option<BTreeMap<String, Spanned<toml::Value>>>,
}

impl BlocksSection {
    pub fn resolve(&self, text: &ConfigText) -> Result<BlockSettings, Diagnostic> {
        let command = |(name, value): (&String, &Spanned<toml::Value>)| {
            let counts = value.get_ref().clone();
            let counts = counts.clone().try_into().map(|count: usize| [count; 2]).or_else(|_| counts.try_into());
            match counts {
                _ if !is_identifier(name) => {
                    Err(text.error(value, format!("the command `{name}` must be letters, digits and `_`")))
                }
                Ok([least, most]) if least <= most => Ok((name.clone(), least..=most)),
                _ => Err(text.error(value, "this must be a count of parameters, or [least, most]".into())),
            }
        };
        let commands = self.commands.as_ref().map(|commands| commands.iter().map(command).collect());
        Ok(BlockSettings { commands: commands.transpose()? })
    }
}

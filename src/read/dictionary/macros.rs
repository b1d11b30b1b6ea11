//! The numbers that the layers' headers give names to.

use crate::read::aspect;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use vaultbake_diagnostics::did_you_mean;
use vaultbake_engine::{Catalogue, Context, SourcesByKey};
use vaultbake_keys::extension;
use vaultbake_source::Tree;
use vaultbake_ssl::Unit;
use vaultbake_ssl::facts::macro_definitions;

/// A longer chain of macros that name one another is taken for a circle.
const MOST_ALIASES: usize = 16;

/// Every header of the layers, as a key that is made from nothing.
pub const HEADERS: Catalogue = Catalogue { aspect: aspect::HEADER_FILES, list };

fn list(tree: &Tree, _: &mut Context) -> SourcesByKey {
    let headers = tree.keys().filter(|(key, files)| extension(key) == "h" && !files[0].excluded);
    headers.map(|(key, _)| (key.clone(), Vec::new())).collect()
}

enum MacroBody {
    Number(i32),
    Alias(String),
}

/// One header's macros, whatever `#if` they are under.
#[derive(Default)]
struct HeaderMacros {
    bodies: BTreeMap<String, Vec<MacroBody>>,
    names: BTreeMap<i32, Vec<String>>,
}

impl HeaderMacros {
    fn parse(bytes: Vec<u8>) -> Self {
        let (unit, mut macros) = (Unit::new(&bytes), HeaderMacros::default());
        for definition in macro_definitions(&unit) {
            let alias = definition.alias.map(|alias| MacroBody::Alias(alias.into()));
            let body = definition.number.map(MacroBody::Number).or(alias);
            macros.bodies.entry(definition.name.into()).or_default().extend(body);
            if let Some(number) = definition.number {
                macros.names.entry(number).or_default().push(definition.name.into());
            }
        }
        macros
    }
}

pub struct LayerMacros(Vec<Arc<HeaderMacros>>);

impl LayerMacros {
    pub fn read(context: &mut Context) -> Self {
        let headers = context.whole_catalogue(HEADERS);
        let consult = |key: &Arc<str>| context.consult(key, aspect::HEADER_NUMBERS, HeaderMacros::parse).ok()?;
        LayerMacros(headers.keys().filter_map(consult).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|header| header.bodies.contains_key(name))
    }

    pub fn number(&self, name: &str) -> Result<i32, String> {
        let (mut numbers, mut names) = (BTreeSet::new(), BTreeSet::from([name]));
        for _ in 0..MOST_ALIASES {
            let bodies = names.iter().flat_map(|name| self.0.iter().filter_map(|header| header.bodies.get(*name)));
            let mut aliases = BTreeSet::new();
            for body in bodies.flatten() {
                match body {
                    MacroBody::Number(number) => numbers.insert(*number),
                    MacroBody::Alias(alias) => aliases.insert(alias.as_str()),
                };
            }
            names = aliases;
        }
        match Vec::from_iter(numbers)[..] {
            [number] => Ok(number),
            [first, second, ..] => Err(format!("the headers define `{name}` both as {first} and as {second}")),
            [] if self.has(name) => Err(format!("the macro `{name}` is not a plain number")),
            [] => {
                let known = self.0.iter().flat_map(|header| header.bodies.keys().map(String::as_str));
                Err(format!("no header in the layers defines `{name}`{}", did_you_mean(name, known)))
            }
        }
    }

    /// The first macro with this prefix that means the number and no other.
    pub fn name(&self, prefix: &str, number: i32) -> Option<String> {
        let mut names = self.0.iter().filter_map(|header| header.names.get(&number)).flatten();
        names.find(|name| name.starts_with(prefix) && self.number(name).is_ok()).cloned()
    }
}

//! What a script's numbers and strings stand for in the game.

use vaultbake_facts::{AssetFacts, FactSite, Thing};
use vaultbake_ssl::builtins::ValueKind;
use vaultbake_ssl::editor::{Analysis, Expansion, NameKind, Named, TextPosition, TextRange};
use vaultbake_ssl::facts::thing_of;

/// Gives the things that `is_wanted` accepts among those that a file uses, each with the call that uses it.
pub fn uses_in<'a>(
    analysis: &'a Analysis,
    file: &str,
    is_wanted: impl Fn(Thing) -> bool,
) -> Vec<(Thing<'a>, TextRange)> {
    let AssetFacts { files, facts, .. } = AssetFacts::read(&analysis.facts);
    let uses = facts.into_iter().filter(|fact| is_wanted(fact.thing)).filter_map(|fact| match fact.site {
        FactSite::Text { file: own, line, column } if files[own as usize] == file => {
            Some((fact.thing, analysis.call_at_site(file, line, column)?))
        }
        _ => None,
    });
    uses.collect()
}

pub fn is_message(thing: Thing) -> bool {
    matches!(thing, Thing::Dialogue { .. } | Thing::Message { .. })
}

/// Narrows a range of messages to one, if it has that one.
fn only(thing: Thing, number: i32) -> Option<Thing> {
    match thing {
        Thing::Dialogue { script, first, last } if (first..=last).contains(&number) => {
            Some(Thing::Dialogue { script, first: number, last: number })
        }
        Thing::Message { file, first, last } if (first..=last).contains(&number) => Some(Thing::message(file, number)),
        _ => None,
    }
}

/// All that is known of the word at a cursor.
pub struct Subject<'a> {
    pub named: Option<(TextRange, Named)>,
    /// Only a macro, a number and a string have this.
    pub expansion: Option<Expansion>,
    /// A call may show several messages.
    pub things: Vec<Thing<'a>>,
}

impl<'a> Subject<'a> {
    pub fn at(analysis: &'a Analysis, file: &str, position: TextPosition) -> Subject<'a> {
        let named = analysis.named_at(file, position);
        let macro_name =
            named.as_ref().filter(|(_, named)| named.kind == NameKind::Macro).map(|(_, named)| &named.name);
        let expansion =
            (named.is_none() || macro_name.is_some()).then(|| analysis.expansion_at(file, position)).flatten();
        let mut around = uses_in(analysis, file, |thing| is_message(thing) || matches!(thing, Thing::File(_)));
        around.retain(|(_, call)| call.contains(position));
        around.sort_by_key(|(_, call)| std::cmp::Reverse(call.start));
        let mut around = around.into_iter();
        let things = match (expansion.as_ref().and_then(|expansion| expansion.value), &named) {
            (Some(number), _) => {
                let wanted = analysis.wanted_kind(file, position);
                let wanted = wanted.map(|kind| if kind == ValueKind::MessageList { ValueKind::Script } else { kind });
                let by_name = macro_name.and_then(|name| ValueKind::of_macro(name.as_bytes()));
                let numbered = wanted.into_iter().chain(by_name).find_map(|kind| thing_of(kind, number));
                Vec::from_iter(numbered.or_else(|| around.find_map(|(thing, _)| only(thing, number))))
            }
            (None, Some((word, _))) => {
                around.filter(|(_, call)| call.start == word.start).map(|(thing, _)| thing).collect()
            }
            (None, None) => {
                let is_string = expansion.as_ref().is_some_and(|expansion| expansion.text.starts_with('"'));
                Vec::from_iter(around.map(|(thing, _)| thing).find(|thing| is_string && !is_message(*thing)))
            }
        };
        Subject { named, expansion, things }
    }
}

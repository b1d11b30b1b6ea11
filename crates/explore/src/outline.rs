//! A conversation as its author wrote it: nodes with their lines, conditions and effects, in the words of the source.

use crate::program::*;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use vaultbake_ssl::Origins;
use vaultbake_ssl::ast::Binary;

/// A condition or an effect is cut after this many bytes of its source.
const MOST_QUOTED_BYTES: usize = 400;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TextPart {
    /// One of a range of messages, in the dialogue file of the script with this number.
    Message {
        list: i32,
        first: i32,
        last: i32,
    },
    Text(String),
    Computed,
}

#[derive(Serialize)]
pub struct OutlineNode {
    pub name: String,
    /// The engine starts it.
    pub entry: bool,
    pub items: Vec<OutlineItem>,
}

#[derive(Default, Serialize)]
pub struct OutlineItem {
    /// A position in the program's lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
    /// The node that an option leads to, or that is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// All of these must hold, the outermost first.
    pub when: Vec<OutlineCondition>,
}

#[derive(Serialize)]
pub struct OutlineCondition {
    pub text: String,
    pub holds: bool,
}

/// What the arguments of a dialogue function say of its text.
pub(crate) fn parts_of(list: &Formed, message: &Formed, strings: &[String]) -> Vec<TextPart> {
    if let Some((list, (first, last))) = list.integer().zip(range_of(message)) {
        return vec![TextPart::Message { list, first, last }];
    }
    let mut parts = Vec::new();
    add_parts(message, strings, &mut parts);
    parts.dedup_by(|a, b| *a == TextPart::Computed && *b == TextPart::Computed);
    parts
}

fn add_parts(text: &Formed, strings: &[String], parts: &mut Vec<TextPart>) {
    match text {
        Formed::Literal(Literal::Text(index)) => parts.push(TextPart::Text(strings[*index as usize].clone())),
        Formed::Binary(Binary::Add, pair) => pair.iter().for_each(|side| add_parts(side, strings, parts)),
        Formed::Engine(call) if call.function.name == "sprintf" => add_parts(&call.arguments[0], strings, parts),
        Formed::Engine(call) if call.function.name == "message_str" => {
            let message = call.arguments[0].integer().zip(range_of(&call.arguments[1]));
            parts.push(message.map_or(TextPart::Computed, |(list, (first, last))| TextPart::Message {
                list,
                first,
                last,
            }));
        }
        _ => parts.push(TextPart::Computed),
    }
}

fn range_of(number: &Formed) -> Option<(i32, i32)> {
    match number {
        Formed::Engine(call) if call.function.name == "random" => {
            let (low, high) = call.arguments[0].integer().zip(call.arguments[1].integer())?;
            Some((low, high.max(low)))
        }
        Formed::Binary(Binary::Add, pair) => {
            let (b, a) = (range_of(&pair[1])?, range_of(&pair[0])?);
            a.0.checked_add(b.0).zip(a.1.checked_add(b.1))
        }
        _ => number.integer().map(|number| (number, number)),
    }
}

/// The procedures that have lines, that options lead to, or that lie on the way to those.
pub fn outline(program: &Program, origins: &Origins, encoding: &'static Encoding) -> Vec<OutlineNode> {
    let reach = crate::reach::Reach::find(program);
    let distances = reach.distances(program, |mark| matches!(mark.kind, MarkKind::Line(_)));
    let mut is_node = Vec::from_iter(distances.iter().map(|&distance| distance < crate::reach::FAR));
    program.lines.iter().filter_map(|line| line.target).for_each(|target| is_node[target as usize] = true);
    (0..is_node.len()).for_each(|at| is_node[at] &= reach.is_linked[at] || !program.procedures[at].is_in_header);
    let quoter = Quoter { program, origins, encoding };
    let node = |(at, procedure): (u32, &Routine)| OutlineNode {
        name: procedure.name.clone(),
        entry: procedure.is_entry,
        items: quoter.items(at, &is_node, &reach.writes),
    };
    (0..).zip(&program.procedures).filter(|(at, _)| is_node[*at as usize]).map(node).collect()
}

struct Quoter<'a> {
    program: &'a Program,
    origins: &'a Origins,
    encoding: &'static Encoding,
}

impl Quoter<'_> {
    fn written_at(&self, place: u32) -> (usize, u32) {
        self.origins.written_at(self.program.places[place as usize])
    }

    fn items(&self, procedure: u32, is_node: &[bool], writes: &[u128]) -> Vec<OutlineItem> {
        let (mut items, mut last_effect) = (Vec::new(), None);
        let name_of = |procedure: u32| Some(self.program.procedures[procedure as usize].name.clone());
        let marks = self.program.marks_of(procedure);
        let by_macro = marks.chunk_by(|a, b| self.written_at(a.place) == self.written_at(b.place));
        // A macro that only starts a conversation at some node is shown as one link to it.
        let shown = by_macro.flat_map(|all| {
            let link = only_link(all, is_node);
            link.map_or(all, std::slice::from_ref).iter().map(move |mark| (mark, link.is_some()))
        });
        for (mark, is_whole_macro) in shown {
            let item = match mark.kind {
                MarkKind::Line(line) => {
                    let to = self.program.lines[line as usize].target.and_then(name_of);
                    OutlineItem { line: Some(line as usize), to, ..OutlineItem::default() }
                }
                MarkKind::Call(to) | MarkKind::Mention(to) if is_node[to as usize] => {
                    OutlineItem { to: name_of(to), ..OutlineItem::default() }
                }
                MarkKind::Write(Cell::Temporary(..), _) => continue,
                MarkKind::Call(to) if writes[to as usize] == 0 => continue,
                // A macro may do many things, and is shown once, by its name.
                MarkKind::Write(..) | MarkKind::Effect | MarkKind::Call(_) => {
                    let (source, offset) = self.written_at(mark.place);
                    if last_effect.replace((source, offset)) == Some((source, offset)) {
                        continue;
                    }
                    let text = &self.origins.sources[source].unit.text.bytes[offset as usize..];
                    OutlineItem { effect: Some(self.spell(statement_in(text))), ..OutlineItem::default() }
                }
                _ => continue,
            };
            let is_shown = |edge: &Edge| {
                let place = self.program.branches[edge.branch as usize].place;
                item.effect.is_none() && !is_whole_macro || self.written_at(place) != self.written_at(mark.place)
            };
            let guards = self.program.guards(mark.guard).filter(is_shown);
            let mut when = Vec::from_iter(guards.filter_map(|edge| self.condition(edge)));
            when.reverse();
            items.push(OutlineItem { when, ..item });
        }
        items
    }

    fn condition(&self, Edge { branch, holds }: Edge) -> Option<OutlineCondition> {
        let branch = &self.program.branches[branch as usize];
        let text = match branch.kind {
            BranchKind::Intelligence(Some(limit @ ..0)) => format!("IN ≤ {}", limit.unsigned_abs()),
            BranchKind::Intelligence(Some(limit @ 2..)) => format!("IN ≥ {limit}"),
            BranchKind::If | BranchKind::Loop => {
                self.spell(test_in(self.origins.text_from(self.program.places[branch.place as usize])))
            }
            _ => return None,
        };
        Some(OutlineCondition { text, holds })
    }

    /// Puts source text on one line, without its comments.
    fn spell(&self, source: &[u8]) -> String {
        let text = self.encoding.decode_without_bom_handling(source).0;
        let code = Vec::from_iter(text.lines().map(|line| line.split("//").next().unwrap_or_default())).join(" ");
        let mut pieces = code.split("/*");
        let first = pieces.next().into_iter();
        let code =
            String::from_iter(first.chain(pieces.map(|piece| piece.split_once("*/").map_or("", |(_, rest)| rest))));
        without_outer_brackets(&Vec::from_iter(code.split_whitespace()).join(" ")).to_owned()
    }
}

/// The first call of a node among the marks of one macro, if they start a talk, and have no line and no other node.
fn only_link<'a>(marks: &'a [Mark], is_node: &[bool]) -> Option<&'a Mark> {
    let mut links = marks.iter().filter(|mark| mark.kind.linked().is_some_and(|to| is_node[to as usize]));
    let first = links.next()?;
    let has = |is_wanted: fn(MarkKind) -> bool| marks.iter().any(|mark| is_wanted(mark.kind));
    let only_talks = has(|kind| kind == MarkKind::Show) && !has(|kind| matches!(kind, MarkKind::Line(_)));
    (only_talks && links.all(|other| other.kind == first.kind)).then_some(first)
}

fn without_outer_brackets(text: &str) -> &str {
    let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return text };
    let mut depths = inner.chars().scan(0, |depth, letter| {
        *depth += i32::from(letter == '(') - i32::from(letter == ')');
        Some(*depth)
    });
    if depths.all(|depth| depth >= 0) { without_outer_brackets(inner.trim()) } else { text }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// The test of the `if` or `while` with which a text starts. A `case` or a `for` is quoted to the end of its line.
fn test_in(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(MOST_QUOTED_BYTES)];
    let (keyword, rest) = text.split_at(text.iter().take_while(|byte| is_in_word(byte)).count());
    let closer: &[u8] = match &keyword.to_ascii_lowercase()[..] {
        b"if" => b"then",
        b"while" => b"do",
        _ => return text.split(|byte| b"\n:".contains(byte)).next().unwrap_or_default(),
    };
    let is_closer = |&at: &usize| {
        rest[at..].get(..closer.len()).is_some_and(|word| word.eq_ignore_ascii_case(closer))
            && !is_in_word(&rest[at - 1])
            && !rest.get(at + closer.len()).is_some_and(is_in_word)
    };
    &rest[..(1..rest.len()).find(is_closer).unwrap_or(rest.len())]
}

/// The statement with which a text starts. A macro may stand for one without a semicolon.
fn statement_in(text: &[u8]) -> &[u8] {
    let (text, mut depth) = (&text[..text.len().min(MOST_QUOTED_BYTES)], 0);
    let end = text.iter().position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth <= 0 && matches!(byte, b';' | b'\n')
    });
    &text[..end.unwrap_or(text.len())]
}

//! Parses one directive's text into a tree.

use super::directive_name;
use crate::reactions::ini::line_end;
use crate::report::DialectReport;
use vaultbake_diagnostics::Code;

const DEEPEST: usize = 100;

pub struct Node<'t> {
    /// A word, a string with its quotes, or nothing for a row of bare arguments.
    pub word: &'t str,
    pub offset: usize,
    pub arguments: Option<Vec<Argument<'t>>>,
    pub body: Option<Vec<Node<'t>>>,
}

pub struct Argument<'t> {
    pub name: Option<&'t str>,
    /// This is the offset of the node's name, if it has one.
    pub offset: usize,
    pub value: Node<'t>,
}

impl<'t> Node<'t> {
    pub fn is_string(&self) -> bool {
        self.word.starts_with('"')
    }

    pub fn arguments(&self) -> &[Argument<'t>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    pub fn body(&self) -> &[Node<'t>] {
        self.body.as_deref().unwrap_or_default()
    }
}

/// This error carries nothing, because the parser has already reported why it gave up.
struct Stuck;

struct Parser<'t, 'r, 'a> {
    text: &'t [u8],
    /// This offset is just after the last token that was read.
    at: usize,
    depth: usize,
    open_braces: usize,
    report: &'r mut DialectReport<'a>,
}

/// Parses the directive on the line at `start`, and also returns the end of its last line.
pub fn directive<'t>(text: &'t [u8], start: usize, report: &mut DialectReport) -> (Option<Node<'t>>, usize) {
    let mut parser = Parser { text, at: start, depth: 0, open_braces: 0, report };
    let Ok(node) = parser.node(true) else { return (None, parser.recover()) };
    let end = line_end(text, parser.at);
    let rest = text[parser.at..end].trim_ascii_start();
    if node.body.is_none() {
        report.add(Code::Syntax, node.offset, format!("`{}` needs a body in `{{ }}`", node.word));
        return (None, end);
    }
    if !(rest.is_empty() || rest.starts_with(b"//") || rest.starts_with(b"#") && !rest.starts_with(b"#!")) {
        report.add(Code::Syntax, end - rest.len(), "the directive has ended, so only a comment may follow on its line");
    }
    (Some(node), end)
}

/// Whether a line can only be outside a directive.
fn is_outside(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"[") || directive_name(line).is_some_and(|name| name.starts_with(b"lm"))
}

impl<'t> Parser<'t, '_, '_> {
    fn fail<T>(&mut self, offset: usize, message: impl Into<String>) -> Result<T, Stuck> {
        self.report.add(Code::Syntax, offset, message);
        Err(Stuck)
    }

    /// Where the next token starts, and its first byte. There is none past the end of the directive.
    fn peek(&self) -> (usize, Option<u8>) {
        let mut at = self.at;
        loop {
            match self.text[at..] {
                [b'\n' | 0x0B, ..] if is_outside(&self.text[at + 1..line_end(self.text, at + 1)]) => return (at, None),
                [b' ' | b'\t' | b'\n' | 0x0B, ..] => at += 1,
                [b'/', b'/', ..] => at = line_end(self.text, at),
                _ => return (at, self.text.get(at).copied()),
            }
        }
    }

    /// Takes the token if it is next, and returns its offset.
    fn eat(&mut self, token: u8) -> Option<usize> {
        let (at, next) = self.peek();
        (next == Some(token)).then(|| self.at = at + 1).map(|()| at)
    }

    /// Skips to the end of the line that closes the braces, or to what is plainly outside them.
    fn recover(&mut self) -> usize {
        let mut was_open = self.open_braces > 0;
        while let (at, Some(byte)) = self.peek() {
            self.at = if byte == b'"' { self.string_end(at).unwrap_or(line_end(self.text, at)) } else { at + 1 };
            was_open |= byte == b'{';
            self.open_braces = (self.open_braces + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
            if was_open && self.open_braces == 0 {
                break;
            }
        }
        line_end(self.text, self.at)
    }

    fn string_end(&self, start: usize) -> Option<usize> {
        let mut at = start + 1;
        loop {
            match self.text[at..] {
                [b'"', ..] => return Some(at + 1),
                [] | [b'\n' | 0x0B, ..] => return None,
                [b'\\', b'"' | b'\\', ..] => at += 2,
                _ => at += 1,
            }
        }
    }

    /// Reads a word or a string. The result is empty before a bracket or other punctuation.
    fn word(&mut self) -> Result<(usize, &'t str), Stuck> {
        let (start, first) = self.peek();
        let ends_word =
            |at: &usize| b" \t\n\x0B\"{}(),=".contains(&self.text[*at]) || self.text[*at..].starts_with(b"//");
        let end = match first {
            Some(b'"') => self.string_end(start),
            Some(b'#') => return self.fail(start, "inside a directive a comment starts with `//`"),
            _ => Some((start..self.text.len()).find(ends_word).unwrap_or(self.text.len())),
        };
        let Some(end) = end else { return self.fail(start, "this string has no closing quote") };
        let Ok(word) = str::from_utf8(&self.text[start..end]) else {
            return self.fail(start, "this is not UTF-8; save the file as UTF-8");
        };
        self.at = if word.is_empty() { self.at } else { end };
        Ok((start, word))
    }

    fn node(&mut self, may_have_body: bool) -> Result<Node<'t>, Stuck> {
        let (offset, word) = self.word()?;
        let mut node = Node { word, offset, arguments: None, body: None };
        if node.is_string() {
            return Ok(node);
        }
        if self.depth == DEEPEST && (self.peek().1 == Some(b'(') || may_have_body && self.peek().1 == Some(b'{')) {
            self.report.add(Code::Limit, offset, format!("brackets can nest at most {DEEPEST} deep"));
            return Err(Stuck);
        }
        self.depth += 1;
        if let Some(open) = self.eat(b'(') {
            node.arguments = Some(self.arguments(open)?);
        } else if word.is_empty() {
            let found =
                self.peek().1.map_or("the end of the directive".into(), |byte| format!("`{}`", char::from(byte)));
            return self.fail(offset, format!("expected a name, a value or a string, but found {found}"));
        }
        if may_have_body && let Some(open) = self.eat(b'{') {
            node.body = Some(self.body(open)?);
        }
        self.depth -= 1;
        Ok(node)
    }

    fn arguments(&mut self, open: usize) -> Result<Vec<Argument<'t>>, Stuck> {
        let (mut arguments, mut missing_comma) = (Vec::new(), None);
        let mut missing_commas = Vec::new();
        while self.eat(b')').is_none() {
            if matches!(self.peek().1, None | Some(b'{' | b'}')) {
                // What looked like arguments without commas was then what follows the missing bracket.
                return self.fail(open, "this `(` has no `)`");
            }
            missing_commas.extend(missing_comma);
            let first = self.node(false)?;
            let is_word = first.arguments.is_none() && !first.is_string();
            arguments.push(match is_word && self.eat(b'=').is_some() {
                true => Argument { name: Some(first.word), offset: first.offset, value: self.node(false)? },
                false => Argument { name: None, offset: first.offset, value: first },
            });
            missing_comma = Some(self.at).filter(|_| self.eat(b',').is_none());
        }
        missing_commas.into_iter().for_each(|offset| self.report.add(Code::Syntax, offset, "a `,` is missing here"));
        Ok(arguments)
    }

    fn body(&mut self, open: usize) -> Result<Vec<Node<'t>>, Stuck> {
        let mut nodes = Vec::new();
        self.open_braces += 1;
        while self.eat(b'}').is_none() {
            match self.peek() {
                (_, None) => return self.fail(open, "this `{` has no `}`"),
                (at, Some(b'=')) => {
                    let message = (open, "this `{` has no `}` before the next key".into());
                    self.report.add_pair(Code::Syntax, message, (at, "the key is here"));
                    return Err(Stuck);
                }
                (at, Some(b')')) => return self.fail(at, "this `)` has no `(`"),
                _ => nodes.push(self.node(true)?),
            }
            self.eat(b',');
        }
        self.open_braces -= 1;
        Ok(nodes)
    }
}

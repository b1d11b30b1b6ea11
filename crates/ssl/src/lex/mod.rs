//! Cuts a source's text into tokens.

mod kind;
pub mod literal;
mod symbol;
mod text;
mod token;

pub use kind::{KEYWORDS, TokenKind};
pub use symbol::{END_OF_FILE, Interner, Symbol, SymbolHolder, forget_spellings, intern, macro_slots, spelling_count};
pub use text::SourceText;
pub use token::{Pos, Token, TokenMarks};

use super::limits;
use std::ops::Range;

const IN_IDENTIFIER: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$');
        byte += 1;
    }
    table
};

fn is_in_identifier(byte: u8) -> bool {
    IN_IDENTIFIER[usize::from(byte)]
}

fn starts_identifier(byte: u8) -> bool {
    is_in_identifier(byte) && !byte.is_ascii_digit()
}

pub struct Lexer<'a> {
    text: &'a [u8],
    position: usize,
    interner: &'a mut Interner,
    /// The offset of a `/*` that the text never closes.
    pub open_comment: Option<u32>,
    /// The extent of each `/* */` comment that has been read so far.
    pub block_comments: Vec<Range<usize>>,
    /// No `'`, and no `"`, can be closed before these offsets. Knowing that spares a new search from each quote.
    unclosed_until: [usize; 2],
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], interner: &'a mut Interner) -> Self {
        Lexer { text, position: 0, interner, open_comment: None, block_comments: Vec::new(), unclosed_until: [0; 2] }
    }

    /// Appends the tokens of the next line, which a comment may carry on. Returns false at the end of
    /// the text, and once there are more tokens than a script may have.
    pub fn line(&mut self, tokens: &mut Vec<Token>) -> bool {
        let (text, mut position) = (self.text, self.position);
        if position >= text.len() {
            return false;
        }
        let mut spaced = true;
        while tokens.len() <= limits::TOKENS {
            let length = match text[position..] {
                [] => break,
                [b'\n', ..] => {
                    position += 1;
                    break;
                }
                [b' ' | b'\t' | b'\x0B' | b'\x0C', ..] => {
                    position += text[position..].iter().take_while(|&&byte| byte == b' ').count().max(1);
                    spaced = true;
                    continue;
                }
                [b'/', b'/', ..] => {
                    position = memchr::memchr(b'\n', &text[position..]).map_or(text.len(), |length| position + length);
                    continue;
                }
                [b'/', b'*', ref inside @ ..] => {
                    match memchr::memchr_iter(b'/', inside).find(|&slash| inside[..slash].ends_with(b"*")) {
                        Some(slash) => {
                            self.block_comments.push(position..position + slash + 3);
                            position += slash + 3;
                        }
                        None => (self.open_comment, position) = (Some(position as u32), text.len()),
                    }
                    spaced = true;
                    continue;
                }
                [b'"' | b'\'', ..] => self.quoted_length_at(position),
                ref rest => token_length(rest),
            };
            let symbol = self.interner.intern(&text[position..], length);
            tokens.push(Token::new(symbol, Pos { frame: 0, offset: position as u32 }).spaced(spaced));
            position += length;
            spaced = false;
        }
        self.position = position;
        tokens.len() <= limits::TOKENS
    }

    fn quoted_length_at(&mut self, position: usize) -> usize {
        let rest = &self.text[position..];
        let unclosed_until = &mut self.unclosed_until[usize::from(rest[0] == b'"')];
        if position < *unclosed_until {
            return 1;
        }
        let length = quoted_length(rest, true);
        if length == 1 {
            *unclosed_until = position + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        }
        length
    }
}

#[inline(always)]
fn token_length(text: &[u8]) -> usize {
    match text {
        [first, ..] if starts_identifier(*first) => text.iter().take_while(|&&byte| is_in_identifier(byte)).count(),
        [b'(' | b')' | b',' | b';', ..] => 1,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let continues = |pair: &&[u8]| {
                matches!(pair, [_, b'.'] | [b'e' | b'E' | b'p' | b'P', b'+' | b'-']) || is_in_identifier(pair[1])
            };
            1 + text.windows(2).take_while(continues).count()
        }
        [b'@', b'"', ..] => 1 + quoted_length(&text[1..], false),
        [b'.', b'.', b'.', ..] => 3,
        [b':' | b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/', b'=', ..] => 2,
        [first @ (b'+' | b'-' | b'#' | b'&' | b'|' | b'<' | b'>'), second, ..] if first == second => 2,
        _ => text.iter().take_while(|byte| !byte.is_ascii()).count().max(1),
    }
}

/// A quote that its line never closes is a token by itself: skipped code and `#error` may hold prose.
fn quoted_length(text: &[u8], has_escapes: bool) -> usize {
    let mut position = 1;
    loop {
        match text.get(position) {
            None | Some(b'\n') => return 1,
            Some(&byte) if byte == text[0] => return position + 1,
            Some(b'\\') if has_escapes => position += 2,
            Some(_) => position += 1,
        }
    }
}

/// The tokens of a piece of text that has no line break.
pub fn tokens_of(text: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    Interner::with(|interner| Lexer::new(text, interner).line(&mut tokens));
    tokens
}

/// Whether two tokens would read as something else with no blank between them.
pub fn would_join(first: Token, second: Token) -> bool {
    tokens_of(&[first.text(), second.text()].concat()).first().is_none_or(|joined| joined.text() != first.text())
}

/// Splits each `MixedNumber` as sslc would read it.
pub fn split_mixed_numbers(tokens: &mut Vec<Token>) {
    let mut split = Vec::with_capacity(tokens.len());
    for &token in &*tokens {
        let mut rest = token.text();
        if token.kind() != TokenKind::MixedNumber {
            split.push(token);
            continue;
        }
        while !rest.is_empty() {
            let is_number = matches!(rest, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
            let (head, tail) = rest.split_at(if is_number { kind::number_length(rest) } else { token_length(rest) });
            split.push(Token::new(intern(head), token.pos()));
            rest = tail;
        }
    }
    *tokens = split;
}

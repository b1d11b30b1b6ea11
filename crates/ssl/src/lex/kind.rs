//! What a spelling means in SSL. Keywords, constants and functions ignore letter case.

use crate::builtins::{self, Builtin};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub enum TokenKind {
    Name, Builtin, Int, Float, Char, String, RawString,
    /// C takes this for one number and SSL for several tokens, as in `1then`.
    MixedNumber,
    /// The token means nothing in SSL, though the preprocessor may know it.
    Other,
    /// No file has this token; the preprocessor adds it after the last.
    EndOfFile,

    Procedure, Variable, Import, Export, In, When, Pure, Inline, Critical, Begin, End, Exit, Noop,
    Call, Cancel, CancelAll, If, Then, Else, Switch, Case, Default, While, Do, For, Foreach, Break,
    Continue, Return, Include,
    And, Or, AndAlso, OrElse, Not, BwAnd, BwOr, BwXor, BwNot, Floor, Div,

    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Comma, Semicolon, Colon, Dot, At, Hash, HashHash, Ellipsis,
    Plus, Minus, Star, Slash, Percent, Caret,
    Equal, NotEqual, Less, Greater, LessEqual, GreaterEqual,
    Assign, AddAssign, SubAssign, MulAssign, DivAssign, Increment, Decrement,
}

#[rustfmt::skip]
pub const KEYWORDS: [(&str, TokenKind); 41] = {
    use TokenKind::*;
    [
        ("procedure", Procedure), ("variable", Variable), ("import", Import), ("export", Export), ("in", In),
        ("when", When), ("pure", Pure), ("inline", Inline), ("critical", Critical), ("begin", Begin), ("end", End),
        ("exit", Exit), ("noop", Noop), ("call", Call), ("cancel", Cancel), ("cancelall", CancelAll), ("if", If),
        ("then", Then), ("else", Else), ("switch", Switch), ("case", Case), ("default", Default), ("while", While),
        ("do", Do), ("for", For), ("foreach", Foreach), ("break", Break), ("continue", Continue), ("return", Return),
        ("include", Include), ("and", And), ("or", Or), ("andalso", AndAlso), ("orelse", OrElse), ("not", Not),
        ("bwand", BwAnd), ("bwor", BwOr), ("bwxor", BwXor), ("bwnot", BwNot), ("floor", Floor), ("div", Div),
    ]
};

#[rustfmt::skip]
const PUNCTUATION: [(&str, TokenKind); 34] = {
    use TokenKind::*;
    [
        ("(", LeftParen), (")", RightParen), ("[", LeftBracket), ("]", RightBracket), ("{", LeftBrace),
        ("}", RightBrace), (",", Comma), (";", Semicolon), (":", Colon), (".", Dot), ("@", At), ("#", Hash),
        ("##", HashHash), ("...", Ellipsis), ("+", Plus), ("-", Minus), ("*", Star), ("/", Slash), ("%", Percent),
        ("^", Caret), ("==", Equal), ("!=", NotEqual), ("<", Less), (">", Greater), ("<=", LessEqual),
        (">=", GreaterEqual), (":=", Assign), ("=", Assign), ("+=", AddAssign), ("-=", SubAssign), ("*=", MulAssign),
        ("/=", DivAssign), ("++", Increment), ("--", Decrement),
    ]
};

#[rustfmt::skip]
const CONSTANTS: [(&str, u32); 31] = [
    ("true", 1), ("false", 0),
    ("textshadow", 0x1_0000), ("textunderline", 0x2_0000), ("textmonospace", 0x4_0000),
    ("textdirect", 0x100_0000), ("textnofill", 0x200_0000), ("texttrunc", 0x400_0000),
    ("justifyleft", 0), ("justifyright", 1), ("justifycenter", 2),
    ("soundnormal", 0), ("soundloop", 1), ("sound8bit", 0), ("sound16bit", 2), ("soundmemory", 0x100),
    ("soundstreamed", 0x200), ("soundmono", 0x1000), ("soundstereo", 0x2000),
    ("moviescale", 1), ("moviedirect", 2), ("moviecenter", 4), ("moviesubtitle", 8),
    ("mousepress", 0), ("mouserelease", 1), ("mouseon", 2), ("mouseoff", 3), ("mouseheld", 4), ("mouseright", 5),
    ("buttontab", 1), ("regiontab", 1),
];

#[derive(Clone, Copy)]
pub struct Meaning {
    /// The first kind holds without sslc's `-b`, and the second with it.
    kinds: [TokenKind; 2],
    /// The bits of an `Int` or a `Float`.
    pub bits: u32,
    pub builtin: Option<&'static Builtin>,
}

impl From<TokenKind> for Meaning {
    fn from(kind: TokenKind) -> Self {
        Meaning { kinds: [kind, if kind.is_modern() { TokenKind::Name } else { kind }], ..Meaning::END_OF_FILE }
    }
}

impl Meaning {
    pub const END_OF_FILE: Meaning = Meaning { kinds: [TokenKind::EndOfFile; 2], bits: 0, builtin: None };

    #[inline]
    pub fn kind(&self) -> TokenKind {
        self.kind_with(false)
    }

    #[inline]
    pub fn kind_with(&self, backward_compatible: bool) -> TokenKind {
        self.kinds[usize::from(backward_compatible)]
    }
}

impl TokenKind {
    /// Whether this is an ordinary name under sslc's `-b`.
    fn is_modern(self) -> bool {
        use TokenKind::*;
        matches!(
            self,
            Pure | Inline | Switch | Case | Default | For | Foreach | Break | Continue | AndAlso | OrElse | Div
        )
    }

    pub fn spelling(self) -> &'static str {
        KEYWORDS.iter().chain(&PUNCTUATION).find(|(_, kind)| *kind == self).map_or("", |(spelling, _)| spelling)
    }
}

pub fn of_word(lower_case: &str) -> Meaning {
    if let Some((_, kind)) = KEYWORDS.iter().find(|(word, _)| *word == lower_case) {
        (*kind).into()
    } else if let Some((_, bits)) = CONSTANTS.iter().find(|(word, _)| *word == lower_case) {
        Meaning { bits: *bits, ..TokenKind::Int.into() }
    } else if let Some(builtin) = builtins::find(lower_case) {
        let kinds = [TokenKind::Builtin, if builtin.is_modern() { TokenKind::Name } else { TokenKind::Builtin }];
        Meaning { kinds, bits: 0, builtin: Some(builtin) }
    } else {
        TokenKind::Name.into()
    }
}

pub fn of_other(text: &[u8]) -> Meaning {
    match text {
        [b'"', .., b'"'] => TokenKind::String.into(),
        [b'@', b'"', .., b'"'] => TokenKind::RawString.into(),
        [b'\'', .., b'\''] => TokenKind::Char.into(),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => of_number(text),
        _ => PUNCTUATION
            .iter()
            .find(|(spelling, _)| spelling.as_bytes() == text)
            .map_or(TokenKind::Other, |(_, kind)| *kind)
            .into(),
    }
}

/// Returns how many bytes at the start of `text` SSL reads as a number.
pub fn number_length(text: &[u8]) -> usize {
    match text {
        [b'0', b'x' | b'X', digits @ ..] => 2 + digits.iter().take_while(|digit| digit.is_ascii_hexdigit()).count(),
        _ => text.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count(),
    }
}

/// Integers wrap at 32 bits, and a leading 0 does not mean octal.
fn of_number(text: &[u8]) -> Meaning {
    let integer = |digits: &[u8], radix: u32| Meaning {
        bits: digits
            .iter()
            .filter_map(|&digit| char::from(digit).to_digit(radix))
            .fold(0, |sum: u32, digit| sum.wrapping_mul(radix).wrapping_add(digit)),
        ..TokenKind::Int.into()
    };
    match text {
        _ if number_length(text) < text.len() => TokenKind::MixedNumber.into(),
        [b'0', b'x' | b'X', digits @ ..] => integer(digits, 16),
        _ if text.contains(&b'.') => {
            // Anything from a second point on is ignored.
            let end = memchr::memchr_iter(b'.', text).nth(1).unwrap_or(text.len());
            let value: f64 = String::from_utf8_lossy(&text[..end]).parse().unwrap_or(0.0);
            Meaning { bits: (value as f32).to_bits(), ..TokenKind::Float.into() }
        }
        _ => integer(text, 10),
    }
}

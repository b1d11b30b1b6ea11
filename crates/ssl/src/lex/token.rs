//! One kind of token serves the preprocessor and the parser.

use super::{Symbol, TokenKind};

/// Where a token was written: an offset in the file of a frame, which is one inclusion of a file or
/// one expansion of a macro. See `preprocess::Origins`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pos {
    pub frame: u32,
    pub offset: u32,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub symbol: Symbol,
    pub offset: u32,
    /// The frame is in the low bits and two flags are above it, to keep a token small. In a macro's stored
    /// body, the frame is a parameter's number + 1.
    tag: u32,
}

/// A frame and perhaps white space, to be added in one step to tokens that have no frame.
#[derive(Clone, Copy, Default)]
pub struct TokenMarks(u32);

impl TokenMarks {
    pub fn frame(frame: u32) -> TokenMarks {
        TokenMarks(frame)
    }

    pub fn with_space(self, spaced: bool) -> TokenMarks {
        TokenMarks(self.0 | if spaced { Token::SPACED } else { 0 })
    }
}

impl Token {
    const SPACED: u32 = 1 << 31;
    const PAINTED: u32 = 1 << 30;
    const FRAME: u32 = Token::PAINTED - 1;

    pub fn new(symbol: Symbol, pos: Pos) -> Token {
        Token { symbol, offset: pos.offset, tag: pos.frame }
    }

    pub fn kind(self) -> TokenKind {
        self.symbol.meaning.kind()
    }

    pub fn text(self) -> &'static [u8] {
        self.symbol.text
    }

    pub fn is_identifier(self) -> bool {
        self.symbol.slot != 0
    }

    pub fn pos(self) -> Pos {
        Pos { frame: self.tag & Token::FRAME, offset: self.offset }
    }

    pub fn in_frame(self, frame: u32) -> Token {
        Token { tag: self.tag & !Token::FRAME | frame, ..self }
    }

    pub fn marked(self, marks: TokenMarks) -> Token {
        Token { tag: self.tag | marks.0, ..self }
    }

    /// Whether white space came before it, which `#` keeps.
    pub fn is_spaced(self) -> bool {
        self.tag & Token::SPACED != 0
    }

    pub fn spaced(self, spaced: bool) -> Token {
        Token { tag: self.tag & !Token::SPACED | if spaced { Token::SPACED } else { 0 }, ..self }
    }

    /// A painted token named a macro inside that macro's own expansion, and so it never expands.
    pub fn is_painted(self) -> bool {
        self.tag & Token::PAINTED != 0
    }

    pub fn painted(self) -> Token {
        Token { tag: self.tag | Token::PAINTED, ..self }
    }
}

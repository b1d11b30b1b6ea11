use std::fmt;

/// Why a binary file could not be read or written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BinaryError {
    /// The dotted path of the field, outermost first. It is empty when no single field is at fault.
    pub field: String,
    pub offset: u64,
    pub problem: String,
}

impl fmt::Display for BinaryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() {
            f.write_str(&self.problem)
        } else {
            write!(f, "field `{}`: {}", self.field, self.problem)
        }
    }
}

impl std::error::Error for BinaryError {}

/// Why a text file could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextError {
    /// The offset counts bytes of the decoded text.
    pub offset: usize,
    pub problem: String,
}

impl TextError {
    /// A line or an entry may be one byte of the file, yet takes a hundred once it is read and published.
    pub(crate) const MOST_ITEMS: usize = 1_000_000;

    /// `offset` is that of the first of the `items` that is past the limit.
    pub(crate) fn too_many(items: &str, offset: usize) -> TextError {
        TextError { offset, problem: format!("this file passes the limit of {} {items}", Self::MOST_ITEMS) }
    }

    pub(crate) fn refuse_many_lines(text: &str) -> Result<(), TextError> {
        if text.len() <= Self::MOST_ITEMS {
            return Ok(());
        }
        let excess = text.lines().nth(Self::MOST_ITEMS);
        excess.map_or(Ok(()), |line| Err(Self::too_many("lines", line.as_ptr().addr() - text.as_ptr().addr())))
    }

    pub(crate) fn refuse_binary(text: &str) -> Result<(), TextError> {
        match text.find('\0') {
            Some(offset) => Err(TextError {
                offset,
                problem: "a NUL byte: this is not a text file, or it is UTF-16 without a byte order mark".into(),
            }),
            None => Ok(()),
        }
    }

    /// Refuses lines that end in CR alone, because the engine or gettext would take such a file for one line.
    pub fn refuse_lone_cr(text: &str) -> Result<(), TextError> {
        match text.trim_end().find('\r').filter(|_| !text.trim_end().contains('\n')) {
            Some(offset) => Err(TextError {
                offset,
                problem: "these lines end in CR alone, which the game does not read; save with CRLF or LF".into(),
            }),
            None => Ok(()),
        }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)
    }
}

impl std::error::Error for TextError {}

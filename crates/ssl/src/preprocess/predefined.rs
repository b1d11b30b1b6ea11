//! The macros that are defined before any file is read.

use super::table::MacroId;
use super::unit::{pragma, unquoted};
use super::{DEFINES_SOURCE, Preprocessor, SourceFile, Stopped, Unit};
use crate::lex::{self, Token, TokenKind, intern};
use std::sync::Arc;
use vaultbake_diagnostics::Code;
use vaultbake_keys::file_name;

/// These macros are defined first, and their values are worked out at each use.
const DYNAMIC: [&str; 6] = ["__LINE__", "__FILE__", "__COUNTER__", "__DATE__", "__TIME__", "_Pragma"];
/// The script itself is source 0.
const SOURCE_INDEX: u32 = 1;
/// The sources from this index on are those that the script includes.
pub const FIRST_HEADER: usize = SOURCE_INDEX as usize + 1;

/// Makes the source that has to be opened straight after the script. `defines` are names and bodies.
pub fn source(defines: &[(String, String)]) -> SourceFile {
    let mut text: String = DYNAMIC.iter().map(|name| format!("#define {name} {name}\n")).collect();
    text.push_str("#define __STDC__ 1\n");
    text.extend(defines.iter().map(|(name, body)| format!("#define {name} {body}\n")));
    SourceFile { name: DEFINES_SOURCE.into(), unit: Arc::new(Unit::new(text.as_bytes())) }
}

pub fn is_dynamic(definition: MacroId) -> bool {
    definition.source == SOURCE_INDEX && (definition.index as usize) < DYNAMIC.len()
}

impl Preprocessor<'_, '_> {
    /// Returns true if the name gave way to nothing.
    #[cold]
    pub(super) fn expand_dynamic(&mut self, name: Token) -> Result<bool, Stopped> {
        let (source, offset) = self.origins.written_at(name.pos());
        let source = &self.origins.sources[source];
        let spelling = match name.text() {
            b"__LINE__" => source.unit.shown_line(offset).0.to_string(),
            b"__FILE__" => {
                format!("\"{}\"", file_name(&source.name).replace('"', "\\\""))
            }
            b"__COUNTER__" => {
                self.counter += 1;
                (self.counter - 1).to_string()
            }
            // Output may not depend on the clock. These are what gcc gives when it has none.
            b"__DATE__" => "\"??? ?? ????\"".into(),
            b"__TIME__" => "\"??:??:??\"".into(),
            _ => {
                let mut next = || self.take_if(|_| true);
                let (open, text, close) = (next().map(Token::kind), next().and_then(unquoted), next().map(Token::kind));
                let (Some(TokenKind::LeftParen), Some(text), Some(TokenKind::RightParen)) = (open, text, close) else {
                    return Err(self.stop(Code::Directive, name.pos(), "`_Pragma` needs one string in parentheses"));
                };
                // The text is cut into tokens anew at each use, and each of its bytes may be one.
                self.spend(text.len(), name.pos())?;
                let text = String::from_utf8_lossy(text).replace("\\\"", "\"");
                pragma(&lex::tokens_of(text.as_bytes())).map_or(Ok(()), |item| self.obey(&item))?;
                return Ok(true);
            }
        };
        self.output.push(Token::new(intern(spelling.as_bytes()), name.pos()).spaced(name.is_spaced()));
        Ok(false)
    }
}

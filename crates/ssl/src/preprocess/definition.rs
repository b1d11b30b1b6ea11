//! One `#define`, checked and ready to expand.

use crate::lex::{Token, TokenKind};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Macro {
    pub name: Token,
    /// The number of parameters, of which `...` is the last. An object-like macro has `None`.
    pub parameters: Option<u32>,
    pub variadic: bool,
    /// The body's range in the unit's tokens. Its first token is never spaced, since that is for each call to say.
    body: Range<u32>,
    /// The index of the `#` that starts the definition's line.
    pub first_token: u32,
    /// The body has parameters or `##` to work out. Any other body is used as it stands, which is quicker.
    pub is_template: bool,
    /// The body has `#` or `##`, or may have `__VA_OPT__`, and so needs the slower way of substituting.
    pub has_operators: bool,
}

pub fn parameter_of(token: Token) -> Option<usize> {
    (token.pos().frame as usize).checked_sub(1)
}

impl Macro {
    pub fn body(&self) -> Range<usize> {
        self.body.start as usize..self.body.end as usize
    }

    /// `line` holds what follows `#define`, and starts at `first` in the unit's tokens. The uses of
    /// parameters in it are marked.
    pub fn parse(directive: Token, line: &mut [Token], first: usize) -> Result<Macro, (Token, String)> {
        let name = match line.first() {
            Some(&name) if name.is_identifier() && name.text() != b"defined" => name,
            other => return Err((*other.unwrap_or(&directive), "`#define` needs a name".into())),
        };
        let mut names: BTreeMap<&[u8], u32> = BTreeMap::new();
        let (mut body_start, mut variadic) = (1, false);
        let function_like = line.get(1).is_some_and(|token| token.kind() == TokenKind::LeftParen && !token.is_spaced());
        if function_like {
            let close = line.iter().position(|token| token.kind() == TokenKind::RightParen);
            let close = close.ok_or((line[1], "this parameter list is never closed".to_owned()))?;
            for parameter in line[2..close].split(|token| token.kind() == TokenKind::Comma).filter(|_| close > 2) {
                let spelling: &[u8] = match parameter {
                    [only] if only.kind() == TokenKind::Ellipsis => b"__VA_ARGS__",
                    [only] if only.is_identifier() => only.text(),
                    [name, dots] if name.is_identifier() && dots.kind() == TokenKind::Ellipsis => name.text(),
                    _ => {
                        return Err((
                            *parameter.first().unwrap_or(&line[1]),
                            "expected one name for each parameter".into(),
                        ));
                    }
                };
                if variadic || names.contains_key(spelling) {
                    return Err((parameter[0], "this parameter repeats a name, or follows `...`".into()));
                }
                variadic = parameter[parameter.len() - 1].kind() == TokenKind::Ellipsis;
                names.insert(spelling, names.len() as u32);
            }
            body_start = close + 1;
        }
        let body = &mut line[body_start..];
        for token in body.iter_mut().filter(|token| token.is_identifier()) {
            if let Some(index) = names.get(token.text()) {
                *token = token.in_frame(index + 1);
            }
        }
        check_operators(body, function_like)?;
        let has_operators =
            variadic || body.iter().any(|token| matches!(token.kind(), TokenKind::Hash | TokenKind::HashHash));
        let is_template = function_like || body.iter().any(|token| token.kind() == TokenKind::HashHash);
        body.iter_mut().take(1).for_each(|first| *first = first.spaced(false));
        Ok(Macro {
            name,
            parameters: function_like.then_some(names.len() as u32),
            variadic,
            body: (first + body_start) as u32..(first + line.len()) as u32,
            first_token: first as u32 - 2,
            is_template,
            has_operators,
        })
    }
}

fn check_operators(body: &[Token], function_like: bool) -> Result<(), (Token, String)> {
    for (index, &token) in body.iter().enumerate() {
        let next = body.get(index + 1);
        match token.kind() {
            TokenKind::HashHash if index == 0 || next.is_none() => {
                return Err((token, "`##` needs a token on each side".into()));
            }
            TokenKind::Hash if function_like && next.and_then(|&next| parameter_of(next)).is_none() => {
                return Err((token, "`#` must be followed by a parameter".into()));
            }
            _ => {}
        }
    }
    Ok(())
}

//! Cuts a line of a listing into words and quoted texts.

/// A problem, and the part of the listing that has it.
pub type ListingProblem<'a> = (&'a str, String);

/// Returns the label, if there is one, and then the mnemonic and its operands. Commas count as spaces.
pub fn split(line: &str) -> Result<(Option<&str>, Vec<&str>), ListingProblem<'_>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut label, mut words, mut rest) = (None, Vec::new(), line);
    loop {
        rest = rest.trim_start_matches(is_gap);
        let length = match rest.as_bytes() {
            [] | [b';', ..] => return Ok((label, words)),
            [b'"', inside @ ..] => {
                let mut escaped = false;
                let is_end = |&byte: &u8| {
                    let is_end = !escaped && byte == b'"';
                    escaped = !escaped && byte == b'\\';
                    is_end
                };
                2 + inside.iter().position(is_end).ok_or((rest, "this quote is not closed on its line".into()))?
            }
            [b':', ..] if words.len() == 1 && label.is_none() => {
                (label, rest) = (words.pop(), &rest[1..]);
                continue;
            }
            [b':', ..] => return Err((rest, "only a label at the start of a line has a `:`".into())),
            _ => rest.find(|c| is_gap(c) || matches!(c, ';' | '"' | ':')).unwrap_or(rest.len()),
        };
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
}

/// The bytes of a quoted text.
pub fn unquote(word: &str) -> Result<Vec<u8>, ListingProblem<'_>> {
    let mut rest = word.strip_prefix('"').ok_or((word, "expected a text in double quotes".into()))?;
    let mut bytes = Vec::new();
    while rest.len() > 1 {
        let (byte, length) = match *rest.as_bytes() {
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b'r', ..] => (Some(b'\r'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', itself @ (b'\\' | b'"' | b'\''), ..] => (Some(itself), 2),
            [b'\\', b'x', ..] => (rest.get(2..4).and_then(|digits| u8::from_str_radix(digits, 16).ok()), 4),
            [byte, ..] if byte.is_ascii() && byte != b'\\' => (Some(byte), 1),
            _ => (None, 0),
        };
        bytes.push(byte.ok_or((rest, r#"a text has ASCII and the escapes \n \r \t \\ \" and \xHH"#.into()))?);
        rest = &rest[length..];
    }
    Ok(bytes)
}

/// A decimal or `0x` number that fits 32 bits, with or without a sign.
pub fn number(word: &str) -> Result<u32, ListingProblem<'_>> {
    let hex = word.strip_prefix("0x").or(word.strip_prefix("0X"));
    let value = hex.map_or(word.parse(), |digits| i64::from_str_radix(digits, 16)).ok();
    let value = value.filter(|value| (i32::MIN.into()..=u32::MAX.into()).contains(value));
    value.map(|value| value as u32).ok_or((word, format!("`{word}` is not a number of 32 bits")))
}

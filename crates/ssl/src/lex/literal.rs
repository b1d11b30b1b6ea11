//! The values of quoted literals, by SSL's rules, which are not quite C's.

fn control_character(letter: u8) -> Option<u8> {
    Some(match letter {
        b'a' => 7,
        b'b' => 8,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        // sslc makes a plain tab of `\v` too.
        b't' | b'v' => b'\t',
        _ => return None,
    })
}

/// Appends the bytes of `"text"` or `@"text"`, and returns the first unknown escape.
pub fn append_string(spelling: &[u8], value: &mut Vec<u8>) -> Option<u8> {
    let inside = &spelling[..spelling.len() - 1];
    if let Some(raw) = inside.strip_prefix(b"@\"") {
        value.extend_from_slice(raw);
        return None;
    }
    if !inside.contains(&b'\\') {
        value.extend_from_slice(&inside[1..]);
        return None;
    }
    let mut unknown = None;
    let mut bytes = inside[1..].iter().copied();
    while let Some(byte) = bytes.next() {
        let escaped = if byte == b'\\' { bytes.next() } else { None };
        value.push(match escaped {
            None => byte,
            Some(letter @ (b'\\' | b'"')) => letter,
            Some(letter) => control_character(letter).unwrap_or_else(|| {
                unknown.get_or_insert(letter);
                letter
            }),
        });
    }
    unknown
}

/// The value of `'c'`, `'\n'` or `'\0` with two or three octal digits.
pub fn character(spelling: &[u8]) -> Option<i32> {
    match &spelling[1..spelling.len() - 1] {
        [b'\\', b'0', digits @ ..] if matches!(digits.len(), 2 | 3) => {
            digits.iter().try_fold(0, |sum, &digit| Some(sum * 8 + char::from(digit).to_digit(8)? as i32))
        }
        [b'\\', letter] => control_character(*letter).map(i32::from),
        [byte] => Some(i32::from(*byte)),
        _ => None,
    }
}

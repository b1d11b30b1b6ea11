//! What the tables share: lines, sections of keys, values with commas, and rows of numbers.

pub mod fields;
pub mod rows;
pub mod sections;
pub mod text;

/// One of the fixed words of a table.
pub trait TableWord: Copy + PartialEq + 'static {
    const ALL: &[(&str, Self)];

    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
    }
}

/// Declares an enum whose JSON is the table's own word.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)+
        }

        impl $crate::syntax::TableWord for $name {
            const ALL: &[(&str, Self)] = &[$(($word, $name::$variant),)+];
        }
    };
}
pub(crate) use words;

/// What C counts as white space. A no-break space is text to the game.
pub fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r')
}

/// Returns the number at the start of a text, which is 0 if there is none, and the text after it.
pub fn leading_number(text: &str, radix: u32) -> (i32, &str) {
    let signed = text.trim_start_matches(is_space);
    let unsigned = signed.strip_prefix(['-', '+']).unwrap_or(signed);
    let rest = unsigned.trim_start_matches(|letter: char| letter.is_digit(radix));
    let digits = unsigned[..unsigned.len() - rest.len()].chars().filter_map(|digit| digit.to_digit(radix));
    let size = digits.fold(0i32, |size, digit| size.wrapping_mul(radix as i32).wrapping_add(digit as i32));
    let number = if signed.starts_with('-') { size.wrapping_neg() } else { size };
    (number, if rest.len() == unsigned.len() { text } else { rest })
}

/// A map has 200 by 200 hexes.
pub fn is_hex(number: i32) -> bool {
    (0..200 * 200).contains(&number)
}

pub fn is_elevation(number: i32) -> bool {
    (0..3).contains(&number)
}

/// The key of a file that a table names without its folder or extension.
pub fn key_in(folder: &str, name: &str, extension: &str) -> String {
    format!("{folder}/{}.{extension}", name.to_lowercase().replace('\\', "/"))
}

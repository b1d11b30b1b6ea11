//! CCF: the baked configuration of Eldritch and zeta. Names are stored only as hashes.

use crate::{BinaryError, binary};
use binrw::binrw;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq)]
pub struct Ccf {
    #[br(temp, assert(magic == *b"DCCF", "a .ccf file starts with DCCF"))]
    #[bw(calc = *b"DCCF")]
    magic: [u8; 4],
    #[br(temp)]
    #[bw(try_calc = sections.len().try_into())]
    section_count: u32,
    /// The sections are sorted by their hashes.
    #[br(parse_with = binary::counted(section_count as usize, 8))]
    pub sections: Vec<Section>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    pub name_hash: u32,
    #[br(temp)]
    #[bw(try_calc = keys.len().try_into())]
    key_count: u32,
    /// The keys are sorted by their hashes.
    #[br(parse_with = binary::counted(key_count as usize, 6))]
    pub keys: Vec<CcfKey>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq)]
pub struct CcfKey {
    pub name_hash: u32,
    #[br(temp, assert((1..=4).contains(&value_type), "{} is not a type of value", value_type))]
    #[bw(calc = value.type_code())]
    value_type: u8,
    #[br(args(value_type))]
    pub value: Value,
}

#[deprecated(note = "use `CcfKey`")]
pub type Key = CcfKey;

#[binrw]
#[br(import(value_type: u8), return_unexpected_error)]
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    #[br(pre_assert(value_type == 1))]
    Bool(
        #[br(map = |byte: u8| byte != 0)]
        #[bw(map = |&flag| u8::from(flag))]
        bool,
    ),
    #[br(pre_assert(value_type == 2))]
    Int(i32),
    #[br(pre_assert(value_type == 3))]
    Float(f32),
    #[br(pre_assert(value_type == 4))]
    Text(Text),
}

#[binrw]
#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    #[br(temp)]
    #[bw(try_calc = bytes.len().try_into())]
    length: u32,
    /// The bytes hold no NUL, and the games read them as UTF-8.
    #[br(parse_with = binary::raw_bytes, args(length as usize))]
    pub bytes: Vec<u8>,
    #[br(temp)]
    #[bw(calc = hash(bytes))]
    _bytes_hash: u32,
}

impl Value {
    fn type_code(&self) -> u8 {
        match self {
            Value::Bool(_) => 1,
            Value::Int(_) => 2,
            Value::Float(_) => 3,
            Value::Text(_) => 4,
        }
    }

    pub fn text(bytes: impl Into<Vec<u8>>) -> Value {
        Value::Text(Text { bytes: bytes.into() })
    }

    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Value::Text(text) = self { Some(&text.bytes) } else { None }
    }
}

impl Ccf {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        binary::read(bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, BinaryError> {
        binary::write(self)
    }
}

/// The ELF hash, over bytes that are sign-extended because the games' `char` is signed.
pub fn hash(name: &[u8]) -> u32 {
    name.iter().fold(0, |hash: u32, &byte| {
        let sum = (hash << 4).wrapping_add(byte as i8 as u32);
        let top = sum & 0xF000_0000;
        (sum ^ (top >> 24)) & !top
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_the_games() {
        let hashes = ["", "Rule", "OnBellRung", "é"].map(|name| hash(name.as_bytes()));
        assert_eq!(hashes, [0, 0x59C25, 0xC34FAC7, 0xFFFF229]);
        assert_eq!(hash(b"Aq"), hash(b"Ba"));
    }
}

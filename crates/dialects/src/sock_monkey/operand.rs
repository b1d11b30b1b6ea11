//! What a slot's kind byte and value mean.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

const LITERAL: u8 = 3;
/// Each kind's code and name, and how many of it there are.
const NUMBERS: [(u8, &str, i32); 4] = [(0, "counter", 4), (1, "gvar", 2000), (2, "var", 10), (4, "gflag", 3200)];
/// The value of these has an object's kind in its high half, and the index in its low half.
const PLAYER_NUMBERS: [(u8, &str); 2] = [(5, "pcvar"), (6, "pcflag")];
const OBJECTS: [(u8, &str); 5] = [(0, "triggerer"), (1, "attachee"), (10, "looped"), (12, "extra"), (21, "player")];
const OBJECT_VARIABLE: (u8, &str, i32) = (11, "obj", 10);
/// Each code here means `every` of the set, and the code after it means `any`.
const SETS: [(u8, &str); 9] = [
    (2, "follower"),
    (4, "party"),
    (6, "team"),
    (8, "critter"),
    (13, "group"),
    (15, "scenery"),
    (17, "container"),
    (19, "portal"),
    (22, "item"),
];
const RAW: &str = "raw";

/// A number, or where to find a number or objects.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an operand is a whole number, or an object with a `kind`")]
#[schemars(rename = "SockMonkeyOperand")]
pub enum Operand {
    Literal(i32),
    Place(OperandPlace),
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SockMonkeyPlace")]
#[serde(expecting = "struct Place")]
pub struct OperandPlace {
    /// The kind is spelled as in the text form, such as `counter`, `triggerer` or `group`. It is `raw` if the game does
    /// not have it.
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<i32>,
    /// Only a set has a quantifier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantifier: Option<Quantifier>,
    /// Says whose `pcvar` or `pcflag` this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<Box<OperandPlace>>,
    /// The kind byte of a `raw` operand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<u8>,
    /// The slot's value, where this kind does not use it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "SockMonkeyQuantifier")]
pub enum Quantifier {
    Every,
    Any,
}

pub fn is_number(letter: char) -> bool {
    matches!(letter, 'n' | 'w')
}

fn named(kind: &str) -> OperandPlace {
    OperandPlace { kind: kind.into(), ..OperandPlace::default() }
}

fn name_of(table: &[(u8, &'static str)], code: u8) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == code).map(|entry| entry.1)
}

fn code_of(table: &[(u8, &str)], name: &str) -> Option<u8> {
    table.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
}

impl OperandPlace {
    fn object(code: u8, value: i32) -> Option<OperandPlace> {
        if code == OBJECT_VARIABLE.0 {
            return Some(OperandPlace { index: Some(value), ..named(OBJECT_VARIABLE.1) });
        }
        let set =
            |code, quantifier| Some(OperandPlace { quantifier: Some(quantifier), ..named(name_of(&SETS, code)?) });
        let place = name_of(&OBJECTS, code).map(named).or_else(|| set(code, Quantifier::Every));
        let place = place.or_else(|| set(code.wrapping_sub(1), Quantifier::Any))?;
        Some(OperandPlace { unused: (value != 0).then_some(value), ..place })
    }

    fn number(code: u8, value: i32) -> Option<OperandPlace> {
        if let Some((_, name, _)) = NUMBERS.iter().find(|entry| entry.0 == code) {
            return Some(OperandPlace { index: Some(value), ..named(name) });
        }
        let owner = OperandPlace::object(u8::try_from(value >> 16).ok()?, 0)?;
        Some(OperandPlace {
            index: Some(value & 0xFFFF),
            of: Some(owner.into()),
            ..named(name_of(&PLAYER_NUMBERS, code)?)
        })
    }

    fn encode_object(&self) -> Result<(u8, i32), String> {
        let (kind, unused) = (&*self.kind, self.unused.unwrap_or(0));
        match (code_of(&OBJECTS, kind), code_of(&SETS, kind), self.quantifier, self.index) {
            (Some(code), _, None, None) => Ok((code, unused)),
            (_, Some(code), Some(quantifier), None) => Ok((code + u8::from(quantifier == Quantifier::Any), unused)),
            (_, Some(_), None, _) => Err(format!("`{kind}` is a set; write `any {kind}` or `every {kind}`")),
            (.., None, Some(index)) if kind == OBJECT_VARIABLE.1 && self.of.is_none() => Ok((OBJECT_VARIABLE.0, index)),
            _ => {
                let suggestion = vaultbake_diagnostics::did_you_mean(
                    kind,
                    OBJECTS.iter().chain(&SETS).map(|entry| entry.1).filter(|name| *name != kind),
                );
                Err(format!(
                    "an object belongs here, such as `triggerer`, `obj[0]` or `any party`, not `{self}`{suggestion}"
                ))
            }
        }
    }

    fn encode_number(&self) -> Result<(u8, i32), String> {
        let plain = NUMBERS.iter().find(|entry| entry.1 == self.kind);
        match (plain, code_of(&PLAYER_NUMBERS, &self.kind), &self.of, self.index) {
            (Some((code, ..)), _, None, Some(index)) => Ok((*code, index)),
            (_, Some(code), Some(owner), Some(index)) => match (owner.encode_object()?, u16::try_from(index)) {
                ((owner, 0), Ok(index)) => Ok((code, i32::from(owner) << 16 | i32::from(index))),
                ((_, 0), _) => Err(format!("the index of a `{}` is from 0 to 65535", self.kind)),
                _ => Err(format!("a `{}` has no room for its object's index; only `obj[0]` fits", self.kind)),
            },
            _ => {
                Err(format!("a number belongs here, such as `5`, `counter[0]` or `pcvar[triggerer, 1]`, not `{self}`"))
            }
        }
    }
}

impl Operand {
    /// `letter` is the slot's, in the opcode's signature.
    pub fn decode(letter: char, code: u8, value: i32) -> Operand {
        let place = match is_number(letter) {
            true if code == LITERAL => return Operand::Literal(value),
            true => OperandPlace::number(code, value),
            false => OperandPlace::object(code, value),
        };
        Operand::Place(place.unwrap_or_else(|| OperandPlace { code: Some(code), unused: Some(value), ..named(RAW) }))
    }

    /// Returns the slot's kind byte and value.
    pub fn encode(&self, letter: char) -> Result<(u8, i32), String> {
        match self {
            Operand::Literal(value) if is_number(letter) => Ok((LITERAL, *value)),
            Operand::Literal(value) => Err(format!("an object belongs here, not the number {value}")),
            Operand::Place(OperandPlace { kind, code: Some(code), unused, .. }) if kind == RAW => {
                Ok((*code, unused.unwrap_or(0)))
            }
            Operand::Place(place) if is_number(letter) => place.encode_number(),
            Operand::Place(place) => place.encode_object(),
        }
    }

    pub fn place(&self) -> Option<&OperandPlace> {
        if let Operand::Place(place) = self { Some(place) } else { None }
    }

    pub fn literal(&self) -> Option<i32> {
        if let Operand::Literal(value) = self { Some(*value) } else { None }
    }

    pub fn is_raw(&self) -> bool {
        self.place().is_some_and(|place| place.kind == RAW)
    }

    /// Returns the operand's index, and how many of its kind there are.
    pub fn bounds(&self) -> Option<(i32, i32)> {
        let place = self.place()?;
        let (.., count) = NUMBERS.iter().chain([&OBJECT_VARIABLE]).find(|entry| entry.1 == place.kind)?;
        Some((place.index?, *count))
    }

    /// The game's functions that the runtime asks, to find what this stands for.
    pub fn needs(&self) -> Vec<&'static str> {
        let Some(place) = self.place() else { return Vec::new() };
        match (&*place.kind, &place.of) {
            (_, Some(owner)) => [Operand::Place((**owner).clone()).needs(), vec!["is_player"]].concat(),
            ("player", _) => vec!["player"],
            ("follower" | "group", _) => vec!["followers"],
            ("party", _) => vec!["party"],
            ("team", _) => vec!["party", "followers"],
            _ => Vec::from_iter(place.quantifier.map(|_| "near")),
        }
    }
}

impl fmt::Display for OperandPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quantifier {
            Some(Quantifier::Every) => write!(f, "every {}", self.kind),
            Some(Quantifier::Any) => write!(f, "any {}", self.kind),
            None => f.write_str(&self.kind),
        }?;
        match (&self.of, self.index) {
            (Some(owner), Some(index)) => write!(f, "[{owner}, {index}]"),
            (None, Some(index)) => write!(f, "[{index}]"),
            _ => Ok(()),
        }?;
        self.unused.map_or(Ok(()), |value| write!(f, "@{value}"))
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Operand::Literal(value) => value.fmt(f),
            Operand::Place(place) => place.fmt(f),
        }
    }
}

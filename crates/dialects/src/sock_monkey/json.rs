//! A script as JSON. Editors also get its residue, the bytes that have no effect, and clients do not.

use super::clause::{count_message, fill_unused, from_hex, operands, unused_hex};
use super::opcodes::{ACTIONS, CONDITIONS, Table};
use super::operand::Operand;
use super::parse::{flag_bits, set_description};
use super::print::{flag_words, without_final_zeros};
use super::tokens::to_cp1252;
use super::{clauses, dialogue_key, lists, script_number, without_residue};
use crate::{Form, JSON_VERSION};
use encoding_rs::Encoding;
use encoding_rs::WINDOWS_1252;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vaultbake_schemas::dialects::scr::{self, DESCRIPTION_BYTES, Scr};

/// A Sock Monkey script.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SockMonkey")]
#[serde(expecting = "struct SockMonkey")]
pub struct SockMonkeyJson {
    version: u32,
    /// The number comes from the file's name. Like `messages` and `from_text`, it appears only in `out/`.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<i32>,
    #[serde(default)]
    description: String,
    /// Flags have names such as `trap` and `auto_remove`. Bits without a name come last, as one hex number.
    #[serde(default)]
    flags: Vec<String>,
    /// The 32 local flags that a slot starts with.
    #[serde(default)]
    locals: u32,
    #[serde(default)]
    counters: [u8; 4],
    lines: Vec<LineJson>,
    /// The lines of the script's `.dlg` file.
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<lists::NameList>,
    /// This is true if the script's source is a `.sock` file.
    #[serde(skip_serializing_if = "Option::is_none")]
    from_text: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    residue: Option<Residue>,
}

/// What the header holds that has no effect.
#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "SockMonkeyResidue")]
struct Residue {
    /// The bytes after the description's NUL, in hex.
    description: String,
    /// How many more lines the game makes room for than there are.
    spare_capacity: i64,
    pad: u32,
    /// The bytes after the last line, in hex.
    tail: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SockMonkeyLine")]
#[serde(expecting = "struct Line")]
struct LineJson {
    #[serde(rename = "if")]
    condition: ClauseJson,
    then: ClauseJson,
    #[serde(rename = "else")]
    otherwise: ClauseJson,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SockMonkeyClause")]
#[serde(expecting = "struct Clause")]
struct ClauseJson {
    /// The name of a condition or action, or `raw` for an opcode that the game does not have.
    op: String,
    #[serde(default)]
    args: Vec<Operand>,
    /// The opcode of a `raw` clause.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<i32>,
    /// The unused slots, in hex.
    #[serde(skip_serializing_if = "Option::is_none")]
    unused: Option<String>,
}

impl ClauseJson {
    fn new(clause: &scr::Clause, table: &Table) -> Self {
        let op = table.by_code(clause.opcode);
        let args = operands(clause, op.map_or("", |op| op.live_signature()));
        let (code, unused) = (op.is_none().then_some(clause.opcode), unused_hex(clause, args.len()));
        ClauseJson { op: op.map_or("raw", |op| op.name).into(), args, code, unused }
    }

    fn read(&self, table: &Table) -> Result<scr::Clause, String> {
        let (opcode, signature) = match self.code {
            Some(code) if self.op == "raw" => (code, ""),
            _ => table.by_name(&self.op).map(|op| (op.code, op.live_signature()))?,
        };
        if self.args.len() != signature.len() {
            return Err(count_message(&self.op, signature.len(), self.args.len()));
        }
        let mut clause = scr::Clause { opcode, ..scr::Clause::default() };
        for (slot, (letter, operand)) in signature.chars().zip(&self.args).enumerate() {
            (clause.kinds[slot], clause.values[slot]) = operand.encode(letter)?;
        }
        self.unused.iter().try_for_each(|hex| fill_unused(&mut clause, signature.len(), hex))?;
        Ok(clause)
    }
}

impl SockMonkeyJson {
    /// This form keeps every byte of the file.
    pub fn new(script: &Scr) -> Self {
        let mut parts = script.description.splitn(2, |&byte| byte == 0);
        let description = WINDOWS_1252.decode_without_bom_handling(parts.next().unwrap_or_default()).0.into_owned();
        let residue = Residue {
            description: hex::encode(without_final_zeros(parts.next().unwrap_or_default())),
            spare_capacity: i64::from(script.capacity) - script.lines.len() as i64,
            pad: script.pad,
            tail: hex::encode(&script.tail),
        };
        let line = |line| {
            let [condition, then, otherwise] = clauses(line).map(|(clause, table)| ClauseJson::new(clause, table));
            LineJson { condition, then, otherwise }
        };
        SockMonkeyJson {
            version: JSON_VERSION,
            description,
            flags: flag_words(script.flags),
            locals: script.locals,
            counters: script.counters,
            lines: script.lines.iter().map(line).collect(),
            residue: Some(residue).filter(|residue| *residue != Residue::default()),
            ..SockMonkeyJson::default()
        }
    }

    /// This is the form that clients load. `source` is the file's key, and `dialogue` is its `.dlg` file.
    pub fn published(source: &str, script: &Scr, dialogue: Option<&[u8]>, code_page: &'static Encoding) -> Self {
        SockMonkeyJson {
            number: Some(script_number(source)),
            messages: dialogue.map(|bytes| lists::read(&dialogue_key(source), bytes, code_page)),
            from_text: (Form::of(source) == Some(Form::Sock)).then_some(true),
            ..SockMonkeyJson::new(&without_residue(script))
        }
    }

    pub fn read(&self) -> Result<Scr, String> {
        let none = Residue::default();
        let residue = self.residue.as_ref().unwrap_or(&none);
        let capacity = residue.spare_capacity.saturating_add(self.lines.len() as i64);
        let mut script = Scr {
            locals: self.locals,
            counters: self.counters,
            capacity: capacity.try_into().map_err(|_| "`spare_capacity` is out of range")?,
            pad: residue.pad,
            tail: from_hex(&residue.tail)?,
            ..Scr::default()
        };
        let mut description = to_cp1252(&self.description)?;
        let room = description.len().max(DESCRIPTION_BYTES);
        description.extend([vec![0], from_hex(&residue.description)?].concat());
        description.truncate(room);
        set_description(&mut script, &description)?;
        for word in &self.flags {
            script.flags |= flag_bits(word)?;
        }
        for (number, line) in self.lines.iter().enumerate() {
            let read =
                |clause: &ClauseJson, table| clause.read(table).map_err(|problem| format!("line {number}: {problem}"));
            let condition = read(&line.condition, &CONDITIONS)?;
            script.lines.push(scr::Line {
                condition,
                then: read(&line.then, &ACTIONS)?,
                otherwise: read(&line.otherwise, &ACTIONS)?,
            });
        }
        Ok(script)
    }
}

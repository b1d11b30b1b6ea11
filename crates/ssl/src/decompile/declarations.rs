//! What a script declares outside its procedures, from its set-up code and its table of names.

use super::file::{Instruction, IntFile};
use super::{BytecodeFault, ItemKind, ScriptItem, opcodes as op};
use crate::ast::{Constant, Unary};
use rustc_hash::{FxHashMap, FxHashSet};

/// At this offset the start-up code pushes the address of the set-up code.
const SETUP_POINTER: u32 = 10;

pub enum Declaration {
    /// A procedure is given by its index in the table.
    Procedure(usize),
    /// If the initial value is a string, the constant holds that string's offset.
    Variable {
        item: ScriptItem,
        initial: Constant,
    },
    Export {
        item: ScriptItem,
        initial: Constant,
    },
    Import(ScriptItem),
    /// The offset of a name that nothing uses.
    Unused(u32),
}

impl Declaration {
    pub fn variable(&self) -> Option<ScriptItem> {
        match *self {
            Declaration::Variable { item, .. } | Declaration::Export { item, .. } | Declaration::Import(item) => {
                Some(item)
            }
            Declaration::Procedure(_) | Declaration::Unused(_) => None,
        }
    }
}

#[derive(Default)]
pub struct Declarations {
    /// The declarations are in the order that the source had.
    pub list: Vec<Declaration>,
    pub variable_count: usize,
    /// The offsets of the names that are of no procedure and no external in use. The variables'
    /// are among them, in order, but nothing tells those from the names of unused imports.
    pub loose_names: Vec<u32>,
    /// The address at which the script starts.
    pub start: Option<u32>,
    /// This is set if the set-up code is not what a compiler writes.
    pub fault: Option<BytecodeFault>,
}

#[derive(Default)]
struct Setup {
    stack: Vec<Constant>,
    exports: FxHashMap<u32, Constant>,
}

pub fn constant(instruction: &Instruction) -> Option<Constant> {
    match instruction.opcode {
        _ if !instruction.is_whole() => None,
        op::PUSH_INT => Some(Constant::Int(instruction.operand as i32)),
        op::PUSH_FLOAT => Some(Constant::Float(f32::from_bits(instruction.operand))),
        op::PUSH_STRING => Some(Constant::String(instruction.operand)),
        _ => None,
    }
}

impl Setup {
    /// Runs the set-up code to collect its declarations, and returns the address that it jumps to in the end.
    fn run(&mut self, file: &IntFile) -> Result<u32, BytecodeFault> {
        let pointer = file.index_at(SETUP_POINTER).map(|index| file.code[index]).filter(|push| push.is(op::PUSH_INT));
        let first = pointer.and_then(|push| file.index_at(push.operand));
        let first =
            first.ok_or(BytecodeFault::new(SETUP_POINTER, "the start-up code does not lead to any set-up code"))?;
        for instruction in &file.code[first..] {
            let odd = || BytecodeFault::new(instruction.offset, "the set-up code has an unexpected instruction");
            if instruction.is(op::JUMP) {
                // Below the address is the number of arguments for `start`.
                return self.offset().filter(|_| self.offset().is_some()).ok_or_else(odd);
            }
            self.step(instruction).ok_or_else(odd)?;
        }
        Err(BytecodeFault::new(file.bytes.len() as u32, "the file ends inside the set-up code"))
    }

    fn offset(&mut self) -> Option<u32> {
        match self.stack.pop()? {
            Constant::Int(offset) => Some(offset as u32),
            Constant::String(offset) => Some(offset),
            Constant::Float(_) => None,
        }
    }

    fn step(&mut self, instruction: &Instruction) -> Option<()> {
        match instruction.opcode {
            op::MARK_GLOBALS | op::CRITICAL_DONE | op::NOOP => {}
            op::EXPORT_VARIABLE => {
                let name = self.offset()?;
                self.exports.insert(name, Constant::Int(0));
            }
            op::STORE_EXTERNAL => {
                let name = self.offset()?;
                *self.exports.get_mut(&name)? = self.stack.pop()?;
            }
            op::EXPORT_PROCEDURE => self.stack.truncate(self.stack.len().checked_sub(2)?),
            opcode if opcode == op::of_unary(Unary::Negate) => match self.stack.last_mut()? {
                Constant::Int(value) => *value = value.wrapping_neg(),
                Constant::Float(value) => *value = -*value,
                Constant::String(_) => return None,
            },
            _ => self.stack.push(constant(instruction)?),
        }
        Some(())
    }
}

impl Declarations {
    pub fn read(file: &IntFile) -> Declarations {
        let mut setup = Setup::default();
        let outcome = setup.run(file);
        let mut declarations = Declarations { variable_count: setup.stack.len(), ..Declarations::default() };
        (declarations.start, declarations.fault) = (outcome.clone().ok(), outcome.err());

        let pushes_name = |pair: &&[Instruction]| op::takes_name(pair[1].opcode) && constant(&pair[0]).is_some();
        let externals: Vec<u32> = file.code.windows(2).filter(pushes_name).map(|pair| pair[0].operand).collect();
        let mut unplaced: FxHashSet<u32> = externals.iter().copied().collect();
        let external = |name: u32| match (ScriptItem::new(ItemKind::External, name), setup.exports.get(&name)) {
            (item, Some(&initial)) => Declaration::Export { item, initial },
            (item, None) => Declaration::Import(item),
        };
        let procedure_names: FxHashSet<u32> = file.procedures.iter().skip(1).map(|entry| entry.name).collect();
        let dummy = file.procedures.first().map(|entry| entry.name);
        let mut procedures = (1..file.procedures.len()).map(Declaration::Procedure);
        let mut variables = (0..).zip(&setup.stack).map(|(number, &initial)| Declaration::Variable {
            item: ScriptItem::new(ItemKind::Variable, number),
            initial,
        });
        for (name, _) in file.rows(file.names).filter(|(name, _)| Some(*name) != dummy) {
            declarations.list.extend(if procedure_names.contains(&name) {
                procedures.next()
            } else if unplaced.remove(&name) {
                Some(external(name))
            } else {
                declarations.loose_names.push(name);
                variables.next().or(Some(Declaration::Unused(name)))
            });
        }
        let externals = externals.into_iter().filter(|name| unplaced.remove(name)).map(external);
        declarations.list.extend(procedures.chain(variables).chain(externals));
        declarations
    }

    pub fn variables(&self) -> impl Iterator<Item = ScriptItem> {
        self.list.iter().filter_map(Declaration::variable)
    }

    /// Returns the names that this variable could have, since the file does not always tell.
    pub fn possible_names(&self, variable: u32) -> &[u32] {
        let spare = self.loose_names.len().checked_sub(self.variable_count);
        spare.and_then(|spare| self.loose_names.get(variable as usize..=variable as usize + spare)).unwrap_or_default()
    }
}

//! CBLK: command blocks, baked. The layout is vaultbake's own: an index by type and then name,
//! followed by the blocks' commands, so that a game can seek to one block.

use crate::{BinaryError, binary};
use binrw::binrw;
use std::collections::BTreeMap;

const VERSION: u32 = 1;

/// Holds each block's commands, by the block's type and then by its name.
pub type Blocks = BTreeMap<String, BTreeMap<String, Vec<Command>>>;

#[binrw]
#[brw(little)]
struct BlockIndex {
    #[br(temp, assert(magic == *b"CBLK", "a .cblk file starts with CBLK"))]
    #[bw(calc = *b"CBLK")]
    magic: [u8; 4],
    #[br(temp, assert(version == VERSION, "version {} needs a newer vaultbake", version))]
    #[bw(calc = VERSION)]
    version: u32,
    #[br(temp)]
    #[bw(try_calc = types.len().try_into())]
    type_count: u32,
    /// The types are sorted by the bytes of their names.
    #[br(parse_with = binary::counted(type_count as usize, 8))]
    types: Vec<Type>,
}

#[binrw]
struct Type {
    name: BlockText,
    #[br(temp)]
    #[bw(try_calc = blocks.len().try_into())]
    block_count: u32,
    /// The blocks are sorted by the bytes of their names.
    #[br(parse_with = binary::counted(block_count as usize, 8))]
    blocks: Vec<IndexedBlock>,
}

#[binrw]
struct IndexedBlock {
    name: BlockText,
    /// The block's body starts this far after the end of the index. Bodies are in the index's order, without gaps.
    offset: u32,
}

#[binrw]
#[brw(little)]
struct BlockBody {
    #[br(temp)]
    #[bw(try_calc = commands.len().try_into())]
    command_count: u32,
    #[br(parse_with = binary::counted(command_count as usize, 12))]
    commands: Vec<Command>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    /// The source line is kept so that messages can point at it.
    pub line: u32,
    pub name: BlockText,
    #[br(temp)]
    #[bw(try_calc = parameters.len().try_into())]
    parameter_count: u32,
    #[br(parse_with = binary::counted(parameter_count as usize, 4))]
    pub parameters: Vec<BlockText>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BlockText {
    #[br(temp)]
    #[bw(try_calc = text.len().try_into())]
    length: u32,
    #[br(parse_with = utf8, args(length as usize))]
    #[bw(map = |text| text.as_bytes().to_vec())]
    pub text: String,
}

#[deprecated(note = "use `BlockText`")]
pub type Text = BlockText;

#[binrw::parser(reader, endian)]
fn utf8(length: usize) -> binrw::BinResult<String> {
    let pos = reader.stream_position()?;
    String::from_utf8(binary::raw_bytes(reader, endian, (length,))?)
        .map_err(|_| binrw::Error::AssertFail { pos, message: "this text is not UTF-8".into() })
}

impl From<&str> for BlockText {
    fn from(text: &str) -> Self {
        BlockText { text: text.into() }
    }
}

pub fn from_bytes(bytes: &[u8]) -> Result<Blocks, BinaryError> {
    let (index, start) = binary::read_at::<BlockIndex>(bytes, 0, ())?;
    let (mut blocks, mut next) = (Blocks::new(), start);
    for Type { name, blocks: entries } in index.types {
        for entry in entries {
            if entry.offset as usize != next - start {
                let problem = format!("the index puts block `{}` elsewhere", entry.name.text);
                return Err(BinaryError { field: "offset".into(), offset: next as u64, problem });
            }
            let (body, end) = binary::read_at::<BlockBody>(bytes, next, ())?;
            let named = blocks.entry(name.text.clone()).or_default();
            if named.contains_key(&entry.name.text) {
                let problem = format!("the index has block `{}` twice", entry.name.text);
                return Err(BinaryError { field: "name".into(), offset: next as u64, problem });
            }
            named.insert(entry.name.text, body.commands);
            next = end;
        }
    }
    Ok(blocks)
}

pub fn to_bytes(blocks: &Blocks) -> Result<Vec<u8>, BinaryError> {
    let (mut types, mut bodies) = (Vec::new(), Vec::new());
    for (name, named) in blocks {
        let mut entries = Vec::new();
        for (name, commands) in named {
            entries.push(IndexedBlock { name: name.as_str().into(), offset: bodies.len() as u32 });
            bodies.extend(binary::write(&BlockBody { commands: commands.clone() })?);
        }
        types.push(Type { name: name.as_str().into(), blocks: entries });
    }
    Ok([binary::write(&BlockIndex { types })?, bodies].concat())
}

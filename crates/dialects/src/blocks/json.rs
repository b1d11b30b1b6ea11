//! Command blocks as JSON.

use super::{each_block, refuse_unprintable};
use crate::JSON_VERSION;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vaultbake_schemas::dialects::cblk;

/// One file of command blocks.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Blocks")]
#[serde(expecting = "struct Blocks")]
pub struct BlocksJson {
    version: u32,
    /// Each block's commands, by its type and then its name.
    blocks: BTreeMap<String, BTreeMap<String, Vec<BlockCommand>>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BlockCommand {
    name: String,
    parameters: Vec<String>,
    /// This is the line in the source, counted from 1.
    line: u32,
}

impl BlocksJson {
    pub fn new(blocks: &cblk::Blocks) -> Self {
        let mut json = BlocksJson { version: JSON_VERSION, blocks: BTreeMap::new() };
        for (kind, name, commands) in each_block(blocks) {
            let commands = commands.iter().map(|command| BlockCommand {
                name: command.name.text.clone(),
                parameters: command.parameters.iter().map(|parameter| parameter.text.clone()).collect(),
                line: command.line,
            });
            json.blocks.entry(kind.into()).or_default().insert(name.into(), commands.collect());
        }
        json
    }

    pub fn read(self) -> Result<cblk::Blocks, String> {
        let read = |BlockCommand { name, parameters, line }| {
            let parameters = parameters.into_iter().map(|text| cblk::BlockText { text }).collect();
            cblk::Command { line, name: cblk::BlockText { text: name }, parameters }
        };
        let mut blocks = cblk::Blocks::new();
        for (kind, named) in self.blocks {
            for (name, commands) in named {
                blocks.entry(kind.clone()).or_default().insert(name, commands.into_iter().map(read).collect());
            }
        }
        refuse_unprintable(&blocks).map(|()| blocks)
    }
}

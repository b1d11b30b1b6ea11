//! The steps of a playthrough, in the form that `web/runtime/playthrough/` takes.

use serde::Serialize;
use vaultbake_diagnostics::Location;
use vaultbake_runner::Stub;

pub struct PlayStep {
    pub action: PlayAction,
    pub location: Location,
}

#[derive(Debug, Serialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum PlayAction {
    Seed { seed: i32 },
    Set { quantity: Quantity, value: PlayValue },
    Stub { stub: Stub },
    Give { pid: i32, count: i32 },
    Take { pid: i32 },
    Enter { map: String },
    Place { script: String },
    Talk { who: Who },
    Look { who: Who },
    Kill { who: Who },
    Use { who: Who },
    UseItem { pid: i32, who: Who },
    UseSkill { skill: usize, who: Who },
    Call { procedure: String, who: Who },
    Choose { message: Wording },
    Leave,
    Wait { seconds: i32 },
    ExpectLine { kind: &'static str, message: Wording, present: bool },
    ExpectEnd,
    Expect { quantity: Quantity, operator: &'static str, value: PlayValue },
}

/// The object that has a script. The hex tells several apart.
#[derive(Debug, Serialize)]
pub struct Who {
    pub script: String,
    pub hex: Option<i32>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Wording {
    /// The file is one such as `dialog/keeper`. Without it, any file will do.
    Number { file: Option<String>, number: i32 },
    /// The line has these words in it.
    Words { words: String },
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum PlayValue {
    Int(i32),
    Text(String),
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Quantity {
    Global { number: i32 },
    Map { number: i32 },
    Local { script: String, number: i32 },
    Variable { script: String, name: String },
    Item { pid: i32 },
    Stat { number: usize },
    Skill { number: usize },
    Perk { number: i32 },
    Trait { number: i32 },
    Money,
    Experience,
    Level,
    Party,
}

//! The objects of `refs --format json`, and of the daemon's answers. Their shapes are a contract.

use super::{Answer, Reference, Unused, UnusedKind};
use crate::event::EventPlace;
use serde::Serialize;
use std::collections::BTreeSet;
use vaultbake_facts::{FactRole, FactSite};
use vaultbake_source::Tree;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum RefsEvent<'a> {
    Reference(ReferenceJson<'a>),
    /// This ends the references of a thing.
    References {
        thing: &'a str,
        count: usize,
        unresolved: usize,
        unread: usize,
        uses: &'a BTreeSet<String>,
    },
    Unused {
        kind: UnusedKind,
        thing: &'a str,
        #[serde(flatten)]
        place: EventPlace,
        /// Says what may use the thing unseen. Nothing can if this is null.
        doubt: Option<&'a str>,
    },
}

#[derive(Serialize)]
pub struct ReferenceJson<'a> {
    role: FactRole,
    key: Option<&'a str>,
    #[serde(flatten)]
    place: EventPlace,
    #[serde(flatten)]
    within: Option<WithinFile<'a>>,
    #[serde(flatten)]
    action: Option<ActionJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dead: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WithinFile<'a> {
    Hex { elevation: u8, hex: i32, times: u32 },
    Field { field: &'a str },
    Procedure { procedure: &'a str },
}

#[derive(Serialize)]
struct ActionJson {
    action: &'static str,
    value: i32,
}

#[derive(Serialize)]
pub struct AnswerJson<'a> {
    references: Vec<ReferenceJson<'a>>,
    unresolved: usize,
    unread: usize,
    uses: &'a BTreeSet<String>,
}

impl<'a> AnswerJson<'a> {
    pub fn new(answer: &'a Answer<'a>, tree: &Tree) -> Self {
        let references = answer.references.iter().map(|reference| ReferenceJson::new(reference, tree)).collect();
        AnswerJson { references, unresolved: answer.unresolved, unread: answer.unread, uses: &answer.uses }
    }

    pub fn into_events(self, thing: &'a str) -> impl Iterator<Item = RefsEvent<'a>> {
        let AnswerJson { references, unresolved, unread, uses } = self;
        let total = RefsEvent::References { thing, count: references.len(), unresolved, unread, uses };
        references.into_iter().map(RefsEvent::Reference).chain([total])
    }
}

impl<'a> ReferenceJson<'a> {
    fn new(reference: &'a Reference<'a>, tree: &Tree) -> Self {
        ReferenceJson {
            role: reference.role,
            key: reference.asset.map(|asset| &**asset.key),
            place: EventPlace::in_layer(&reference.location, Some(tree)),
            within: match reference.site {
                FactSite::Hex { elevation, hex, times } => Some(WithinFile::Hex { elevation, hex, times }),
                FactSite::Field(field) => Some(WithinFile::Field { field }),
                FactSite::Procedure(procedure) => Some(WithinFile::Procedure { procedure }),
                FactSite::WholeFile | FactSite::Text { .. } => None,
            },
            action: reference.action().map(|(action, value)| ActionJson { action, value }),
            text: reference.text(),
            dead: !reference.is_live,
        }
    }
}

impl<'a> RefsEvent<'a> {
    pub fn unused(unused: &'a Unused, tree: &Tree) -> Self {
        let place = EventPlace::in_layer(&unused.location, Some(tree));
        RefsEvent::Unused { kind: unused.kind, thing: &unused.thing, place, doubt: unused.doubt }
    }
}

//! Takes each request to its feature, and makes sure that it gets an answer.

use super::capabilities::Client;
use super::features::{self, Question};
use super::workspace::Workspace;
use lsp_server::{ErrorCode, Message, Request, RequestId, Response};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};

pub struct Refusal(ErrorCode, String);

impl Refusal {
    pub fn because(reason: impl Into<String>) -> Refusal {
        Refusal(ErrorCode::RequestFailed, reason.into())
    }

    pub fn cancelled() -> Refusal {
        Refusal(ErrorCode::RequestCanceled, "the request was cancelled".into())
    }

    pub fn malformed(error: impl ToString) -> Refusal {
        Refusal(ErrorCode::InvalidParams, error.to_string())
    }
}

pub type Answer = Result<Value, Refusal>;

/// Holds the requests that have no answer yet, and whether each was cancelled.
#[derive(Default)]
pub struct Pending(Mutex<FxHashMap<RequestId, bool>>);

impl Pending {
    fn requests(&self) -> MutexGuard<'_, FxHashMap<RequestId, bool>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn note(&self, message: &Message) {
        match message {
            Message::Request(request) => drop(self.requests().insert(request.id.clone(), false)),
            Message::Notification(note) if note.method == "$/cancelRequest" => {
                if let Ok(id) = serde_json::from_value(note.params["id"].clone()) {
                    self.requests().entry(id).and_modify(|is_cancelled| *is_cancelled = true);
                }
            }
            _ => {}
        }
    }

    pub fn is_cancelled(&self, id: &RequestId) -> bool {
        self.requests().get(id) == Some(&true)
    }

    /// A panic in `answer` ends only this request.
    pub fn respond(&self, id: RequestId, answer: impl FnOnce() -> Answer) -> Response {
        let bug = |_| {
            Err(Refusal(
                ErrorCode::InternalError,
                "vaultbake has a bug that this request shows; please report it".into(),
            ))
        };
        let outcome = if self.is_cancelled(&id) {
            Err(Refusal::cancelled())
        } else {
            catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(bug)
        };
        self.requests().remove(&id);
        match outcome {
            Ok(result) => Response { id, result: Some(result), error: None },
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        }
    }
}

/// How new the index has to be for a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    /// The answer must not wait, so any index will do.
    Any,
    /// The index has been made once.
    Complete,
    /// It has every change that the editor has told of.
    Edits,
    /// The disk has been looked at again as well.
    Disk,
}

pub struct Route {
    pub freshness: Freshness,
    feature: fn(&Question) -> Answer,
}

impl Route {
    pub fn of(method: &str) -> Result<Route, Refusal> {
        use Freshness::*;
        use features::*;
        let (freshness, feature): (_, fn(&Question) -> Answer) =
            match method.strip_prefix("textDocument/").unwrap_or(method) {
                "hover" => (Complete, hover::hover),
                "completion" => (Any, completion::complete),
                "signatureHelp" => (Any, signature::help),
                "definition" | "declaration" => (Edits, definition::find),
                "references" => (Edits, references::find),
                "documentHighlight" => (Any, references::highlight),
                "prepareRename" => (Complete, rename::prepare),
                "rename" => (Disk, rename::rename),
                "documentSymbol" => (Complete, symbols::outline),
                "workspace/symbol" => (Edits, symbols::search),
                "foldingRange" => (Any, symbols::folds),
                "prepareCallHierarchy" => (Complete, hierarchy::prepare),
                "callHierarchy/incomingCalls" => (Edits, hierarchy::incoming),
                "callHierarchy/outgoingCalls" => (Complete, hierarchy::outgoing),
                "semanticTokens/full" => (Any, highlighting::tokens),
                "inlayHint" => (Complete, hints::hints),
                "codeAction" => (Complete, fixes::actions),
                "formatting" | "rangeFormatting" => (Complete, formatting::format),
                "vaultbake/expandMacro" => (Complete, expansion::expand),
                "vaultbake/describeFile" => (Complete, files::describe),
                _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("there is no request `{method}`"))),
            };
        Ok(Route { freshness, feature })
    }

    pub fn answer(&self, request: &Request, workspace: &Workspace, client: &Client, pending: &Pending) -> Answer {
        let is_cancelled = || pending.is_cancelled(&request.id);
        (self.feature)(&Question { workspace, client, parameters: &request.params, is_cancelled: &is_cancelled })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_one_error_and_the_next_request_is_answered() {
        let pending = Pending::default();
        let failed = pending.respond(1.into(), || panic!("a bug"));
        assert_eq!(failed.error.unwrap().code, ErrorCode::InternalError as i32);
        assert_eq!(pending.respond(2.into(), || Ok(5.into())).result, Some(5.into()));
    }
}

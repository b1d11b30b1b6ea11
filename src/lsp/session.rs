//! The loop that takes the editor's messages in order, and reports on the open files whenever it has caught up.

use super::capabilities::Client;
use super::documents::{Document, TextChange, path_for};
use super::features::diagnostics::Publisher;
use super::indexer::{FIRST_REVISION, Indexer};
use super::requests::{Answer, Freshness, Pending, Refusal, Route};
use super::settings::Whereabouts;
use super::snapshot::name_of;
use super::workspace::Workspace;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use vaultbake_diagnostics::{Diagnostic, Position};
use vaultbake_ssl::editor::{forget_spellings, spelling_count};

/// The index takes in an edit once the typing has stopped for this long.
const TYPING_PAUSE: Duration = Duration::from_millis(400);
/// A wait for the index is broken off this often, to see whether the request was cancelled.
const WAITING_STEP: Duration = Duration::from_millis(10);
/// The compiler's spellings are freed when edits have added this many.
const MOST_TYPED_SPELLINGS: usize = 10_000;

pub enum Event {
    Message(Message),
    Indexed,
    Problem(Diagnostic),
    Exit,
}

pub struct Session {
    client: Client,
    send: Box<dyn Fn(Message)>,
    pending: Arc<Pending>,
    whereabouts: Whereabouts,
    events: Sender<Event>,
    /// It starts when there is a folder or a file to start from.
    indexer: Option<Indexer>,
    workspace: Workspace,
    publisher: Publisher,
    /// A revision counts the editor's changes. This is the newest, and `indexed` is that of the workspace's snapshot.
    revision: u64,
    indexed: u64,
    /// The index has yet to be told of an edit, and will be at this time.
    order_at: Option<Instant>,
    typed_spellings: usize,
    requests_sent: i32,
    is_shut_down: bool,
}

impl Session {
    pub fn new(
        client: Client,
        given_config: Option<PathBuf>,
        send: Box<dyn Fn(Message)>,
        events: Sender<Event>,
        pending: Arc<Pending>,
    ) -> Session {
        Session {
            whereabouts: Whereabouts { given_config, folder: client.folder.clone(), first_file: None },
            workspace: Workspace::new(client.folder.clone()),
            client,
            send,
            pending,
            events,
            indexer: None,
            publisher: Publisher::default(),
            revision: FIRST_REVISION,
            indexed: 0,
            order_at: None,
            typed_spellings: 0,
            requests_sent: 0,
            is_shut_down: false,
        }
    }

    /// Returns whether the editor asked to shut down before it left.
    pub fn run(mut self, inbox: Receiver<Event>) -> bool {
        if self.whereabouts.folder.is_some() || self.whereabouts.given_config.is_some() {
            self.start_indexer();
        }
        loop {
            let event = inbox.try_recv().or_else(|_| {
                drop(catch_unwind(AssertUnwindSafe(|| self.publish())));
                inbox.recv_timeout(
                    self.order_at.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now())),
                )
            });
            match event {
                Ok(Event::Message(Message::Request(request))) => {
                    let response = self.pending.clone().respond(request.id.clone(), || self.answer(&request));
                    (self.send)(response.into());
                }
                Ok(Event::Message(Message::Notification(note))) => {
                    drop(catch_unwind(AssertUnwindSafe(|| self.hear(note))))
                }
                Ok(Event::Message(Message::Response(_))) => {}
                Ok(Event::Indexed) => self.catch_up(0, Duration::ZERO),
                Ok(Event::Problem(problem)) => self.show(&problem),
                Err(RecvTimeoutError::Timeout) => self.order_index(true),
                Ok(Event::Exit) | Err(RecvTimeoutError::Disconnected) => return self.is_shut_down,
            }
        }
    }

    fn notify(&self, method: &str, params: Value) {
        (self.send)(Notification { method: method.into(), params }.into());
    }

    fn show(&self, problem: &Diagnostic) {
        let place = problem.location.as_ref().map(|place| match place.position {
            Position::Text { line, .. } => format!("{}:{line}: ", place.file),
            _ => format!("{}: ", place.file),
        });
        let message = format!("vaultbake: {}{}", place.unwrap_or_default(), problem.message);
        self.notify("window/showMessage", json!({ "type": 1, "message": message }));
    }

    fn publish(&mut self) {
        for report in self.publisher.news(&self.workspace, self.indexed) {
            self.notify("textDocument/publishDiagnostics", report);
        }
    }

    /// This waits until the files are listed, since no include can be found before that.
    fn start_indexer(&mut self) {
        if self.indexer.is_none() {
            self.indexer = Indexer::start(self.whereabouts.clone(), self.events.clone()).ok();
            self.catch_up(0, Duration::MAX);
        }
    }

    fn order_index(&mut self, looks_at_disk: bool) {
        let open = self.workspace.documents.iter();
        let open =
            open.map(|document| (document.path.clone(), document.is_unsaved.then(|| document.text.as_str().into())));
        if let Some(indexer) = &self.indexer {
            indexer.order(self.revision, open.collect(), looks_at_disk || self.order_at.is_some());
        }
        self.order_at = None;
    }

    fn catch_up(&mut self, revision: u64, most: Duration) {
        let Some((indexed, snapshot)) = self.indexer.as_ref().and_then(|indexer| indexer.newest(revision, most)) else {
            return;
        };
        self.indexed = indexed;
        if !Arc::ptr_eq(&snapshot, &self.workspace.snapshot) {
            self.workspace.adopt(snapshot);
            for method in self.client.refreshes.iter().filter(|_| !self.workspace.documents.is_empty()) {
                self.requests_sent = self.requests_sent.wrapping_add(1);
                (self.send)(Request::new(self.requests_sent.into(), method.clone(), Value::Null).into());
            }
        }
    }

    fn answer(&mut self, request: &Request) -> Answer {
        if request.method == "shutdown" {
            self.is_shut_down = true;
            return Ok(Value::Null);
        }
        let route = Route::of(&request.method)?;
        self.revision += u64::from(route.freshness == Freshness::Disk);
        let wanted = match route.freshness {
            Freshness::Any => 0,
            Freshness::Complete => FIRST_REVISION,
            Freshness::Edits | Freshness::Disk => self.revision,
        };
        if wanted == self.revision && self.indexed < wanted {
            self.order_index(route.freshness == Freshness::Disk);
        }
        while self.indexer.is_some() && self.indexed < wanted {
            if self.pending.is_cancelled(&request.id) {
                return Err(Refusal::cancelled());
            }
            self.catch_up(wanted, WAITING_STEP);
        }
        route.answer(request, &self.workspace, &self.client, &self.pending)
    }

    fn hear(&mut self, Notification { method, mut params }: Notification) -> Option<()> {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default().to_owned();
        let known = self.workspace.documents.iter().position(|document| document.uri == uri);
        let version = params["textDocument"]["version"].as_i64().unwrap_or(0);
        match &*method {
            "textDocument/didOpen" => {
                known.map(|position| self.workspace.documents.remove(position));
                self.open(uri, version, &params["textDocument"])?;
            }
            "textDocument/didChange" => {
                let changes = serde_json::from_value(params.get_mut("contentChanges")?.take()).ok()?;
                self.change(known?, version, changes);
                return Some(());
            }
            "textDocument/didSave" => self.workspace.documents[known?].is_unsaved = false,
            "textDocument/didClose" => drop(self.workspace.documents.remove(known?)),
            "workspace/didChangeWatchedFiles" => {}
            _ => return None,
        }
        self.revision += 1;
        self.workspace.forget_analyses(|_| true);
        // An editor opens its files as it starts the server, when the disk has only just been looked at.
        self.order_index(method != "textDocument/didOpen" || self.indexed > 0);
        Some(())
    }

    fn open(&mut self, uri: String, version: i64, item: &Value) -> Option<()> {
        let path = path_for(&uri, item["languageId"].as_str().unwrap_or_default());
        self.whereabouts.first_file.get_or_insert_with(|| path.clone());
        self.start_indexer();
        let (name, stored) = (name_of(self.workspace.index().tree, &path), vaultbake_source::read_file(&path));
        let document = Document::new(uri, path, name, item["text"].as_str()?.into(), &stored.unwrap_or_default());
        let revision = self.revision + 1;
        self.workspace.documents.push(Document { version, revision, ..document });
        Some(())
    }

    fn change(&mut self, position: usize, version: i64, changes: Vec<TextChange>) {
        self.revision += 1;
        self.order_at = Some(Instant::now() + TYPING_PAUSE);
        let document = &mut self.workspace.documents[position];
        (document.version, document.revision) = (version, self.revision);
        changes.into_iter().for_each(|change| document.change(change));
        let name = document.name.clone();
        self.workspace.forget_analyses(|analysis| analysis.unit(&name).is_some());
        if super::documents::is_script_text(&name) {
            let known = spelling_count();
            self.workspace.unit_of(&name);
            // The call of a macro may paste a new name, which is not counted here, so each edit counts for one.
            self.typed_spellings += 1 + spelling_count().saturating_sub(known);
            self.free_spellings_if_due();
        }
    }

    fn free_spellings_if_due(&mut self) {
        if let Some(indexer) = self.indexer.as_ref().filter(|_| self.typed_spellings > MOST_TYPED_SPELLINGS) {
            self.workspace.forget_units();
            // SAFETY: the indexer stands still, no request is being answered, and a snapshot holds no spelling.
            indexer.while_empty_handed(|| unsafe { forget_spellings() });
            self.typed_spellings = 0;
        }
    }
}

//! The `/@edit` routes: the only ones that change a source, and only for the viewer's own page.

mod file;

use super::access::header_text;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use file::{Precondition, SaveOutcome};
use percent_encoding::percent_decode_str;
use serde_json::json;
use std::sync::{Arc, Mutex};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::normalize;
use vaultbake_source::{Tree, check_portable};

/// This is several times the JSON of the largest map that is known.
const MAX_BODY: usize = 64 << 20;

/// The project as it is on disk now, and what the daemon does not know of its formats.
pub trait Editor {
    fn tree(&self) -> &Tree;
    /// The layer that a file from a lower one is saved in.
    fn home_layer(&self) -> Option<usize>;
    /// The key of the file that the asset `key` is made from, or would be.
    fn source_of(&self, key: &str) -> String;
    /// The key of the file that belongs to the asset `key` by its name, and that a copy of it needs too.
    fn companion_of(&self, key: &str) -> Option<String>;
    /// The editable form of `key`, from its source's bytes.
    fn decode(&self, key: &str, source: &[u8]) -> Result<String, Diagnostic>;
    /// The bytes that the source of `key` is to hold, from its editable form.
    fn encode(&self, key: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic>;
    fn rename(&self, key: &str, from: &str, to: &str) -> Result<(), Diagnostic>;
    /// Answers one of the other requests with JSON, or with None if it has no such action. `key` may be empty.
    fn act(&self, action: &str, key: &str, body: &[u8]) -> Option<Result<String, Diagnostic>>;
    /// Whether an action writes nothing, so that a save need not wait for it.
    fn only_reads(&self, action: &str) -> bool;
}

/// It is called for each request, so that none acts on an old view of the layers.
pub type OpenEditor = Box<dyn Fn() -> Result<Box<dyn Editor>, Diagnostic> + Send>;

/// The lock is held from a request's first look at a file until it is saved. With editing off, this is `None`.
type Editing = Option<Arc<Mutex<OpenEditor>>>;

struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, json_response(json!({ "message": self.1 }).to_string())).into_response()
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Refusal(StatusCode::UNPROCESSABLE_ENTITY, diagnostic.message)
    }
}

pub fn routes<S: Clone + Send + Sync + 'static>(editor: Option<OpenEditor>) -> Router<S> {
    let (is_on, editing) = (editor.is_some(), editor.map(|open| Arc::new(Mutex::new(open))));
    Router::new()
        .route("/@edit/file/{*key}", get(open).put(save))
        .route("/@edit/rename", post(rename))
        .route("/@edit/{action}", post(act))
        .route_layer(from_fn_with_state(is_on, guard))
        .route("/@edit", get(async move || json_response(json!({ "editing": is_on }).to_string())))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .with_state(editing)
}

fn json_response(body: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")], body).into_response()
}

/// This is stricter than the check for reading: another port of this machine, or an origin of the config, is not enough.
fn is_own_page(headers: &HeaderMap) -> bool {
    let is_own = |origin: &str| {
        let authority =
            origin.parse::<Uri>().ok().filter(|uri| uri.scheme().is_some()).and_then(|uri| uri.into_parts().authority);
        authority.is_some_and(|authority| Some(authority.as_str()) == header_text(headers, "host"))
    };
    let signs = [
        header_text(headers, "origin").map(is_own),
        header_text(headers, "sec-fetch-site").map(|site| site == "same-origin"),
    ];
    signs.contains(&Some(true)) && !signs.contains(&Some(false))
}

async fn guard(State(is_on): State<bool>, request: Request, next: Next) -> Response {
    let why = if !is_on {
        "editing is off; start `vaultbake watch` with --edit"
    } else if !is_own_page(request.headers()) {
        "only the viewer's own page may edit"
    } else if header_text(request.headers(), "x-vaultbake-edit") != Some("1") {
        "the request lacks the header `X-Vaultbake-Edit: 1`"
    } else {
        return next.run(request).await;
    };
    Refusal(StatusCode::FORBIDDEN, why.into()).into_response()
}

/// Runs `work` off the server's thread, one request at a time. An `action` that only reads may run beside others.
async fn with_editor(
    editing: Editing,
    action: Option<String>,
    work: impl FnOnce(&dyn Editor) -> Result<Response, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let open = editing.expect("the guard lets nothing through while editing is off");
    let done = tokio::task::spawn_blocking(move || {
        let open = open.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let editor = open()?;
        let _turn = (!action.is_some_and(|action| editor.only_reads(&action))).then_some(open);
        work(&*editor)
    });
    let bug = |_| Refusal(StatusCode::INTERNAL_SERVER_ERROR, "vaultbake has a bug; please report it".into());
    done.await.map_err(bug)?
}

/// A key stays inside a layer, and in no part of it that the scan skips.
fn checked_key(typed: &str) -> Result<String, Refusal> {
    let refuse = |why| Refusal(StatusCode::BAD_REQUEST, format!("`{typed}` is not a key: {why}"));
    check_portable(typed).map_err(refuse)?;
    if typed.split('/').any(|part| part.starts_with('.')) {
        return Err(refuse("it is hidden".into()));
    }
    Ok(normalize("", typed))
}

async fn open(State(editing): State<Editing>, Path(key): Path<String>) -> Result<Response, Refusal> {
    let key = checked_key(&key)?;
    with_editor(editing, None, move |editor| {
        let (json, tag) = file::open(editor, &key)?;
        Ok(([(header::ETAG, tag)], json_response(json)).into_response())
    })
    .await
}

async fn save(
    State(editing): State<Editing>,
    Path(key): Path<String>,
    headers: HeaderMap,
    json: Bytes,
) -> Result<Response, Refusal> {
    let key = checked_key(&key)?;
    let precondition = match (header_text(&headers, "if-match"), header_text(&headers, "if-none-match")) {
        // A proxy that compresses marks the tag as weak.
        (Some(tag), None) if tag != "*" => Precondition::Unchanged(tag.trim_start_matches("W/").to_owned()),
        (None, Some("*")) => {
            let original = header_text(&headers, "x-vaultbake-copy-of").map(percent_decode_str);
            Precondition::Absent { copy_of: original.map(|key| checked_key(&key.decode_utf8_lossy())).transpose()? }
        }
        _ => {
            let why = "a save needs `If-Match` with the file's ETag, or `If-None-Match: *` for a new file";
            return Err(Refusal(StatusCode::PRECONDITION_REQUIRED, why.into()));
        }
    };
    with_editor(editing, None, move |editor| {
        Ok(match file::save(editor, &key, &json, &precondition)? {
            SaveOutcome::Saved(tag) => ([(header::ETAG, tag)], json_response("{}".into())).into_response(),
            SaveOutcome::AlreadySo { tag, refusal } => ([(header::ETAG, tag)], refusal).into_response(),
        })
    })
    .await
}

async fn rename(State(editing): State<Editing>, body: Bytes) -> Result<Response, Refusal> {
    #[derive(serde::Deserialize)]
    struct Rename {
        key: String,
        from: String,
        to: String,
    }
    let Rename { key, from, to } =
        serde_json::from_slice(&body).map_err(|error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.to_string()))?;
    let key = checked_key(&key)?;
    with_editor(editing, None, move |editor| {
        editor.rename(&key, &from, &to)?;
        Ok(json_response("{}".into()))
    })
    .await
}

async fn act(
    State(editing): State<Editing>,
    Path(action): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Refusal> {
    let key = header_text(&headers, "x-vaultbake-key").map(percent_decode_str);
    let key = key.map(|key| checked_key(&key.decode_utf8_lossy())).transpose()?.unwrap_or_default();
    with_editor(editing, Some(action.clone()), move |editor| {
        let unknown = || Refusal(StatusCode::NOT_FOUND, format!("there is no action `{action}`"));
        Ok(json_response(editor.act(&action, &key, &body).ok_or_else(unknown)??))
    })
    .await
}

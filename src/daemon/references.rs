//! The routes that ask the index about one thing, such as `/@refs`.

use super::site::Site;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;
use std::sync::{Arc, Mutex, PoisonError};
use vaultbake_diagnostics::{Code, Diagnostic};

/// Takes a thing and the number of builds so far, and gives JSON. What it learns holds until that number changes.
pub type FindReferences = Box<dyn FnMut(&str, u64) -> Result<String, Diagnostic> + Send>;

/// `name` is the first part of the route's path.
pub fn route((name, finder): (&str, FindReferences)) -> Router<Arc<Site>> {
    let finder = Arc::new(Mutex::new(finder));
    Router::new().route(&format!("/{name}/{{*thing}}"), get(move |site, thing| answer(site, thing, finder)))
}

async fn answer(
    State(site): State<Arc<Site>>,
    Path(thing): Path<String>,
    finder: Arc<Mutex<FindReferences>>,
) -> Response {
    let find = move || {
        let mut find = finder.lock().unwrap_or_else(PoisonError::into_inner);
        let builds = site.content().builds;
        find(&thing, builds)
    };
    let refusal = |status, message: String| (status, json!({ "message": message }).to_string());
    let (status, body) = match tokio::task::spawn_blocking(find).await {
        Ok(Ok(json)) => (StatusCode::OK, json),
        Ok(Err(error)) if error.code == Code::UnknownThing => refusal(StatusCode::NOT_FOUND, error.message),
        Ok(Err(error)) => refusal(StatusCode::UNPROCESSABLE_ENTITY, error.message),
        Err(error) => refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
    };
    (status, [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")], body).into_response()
}

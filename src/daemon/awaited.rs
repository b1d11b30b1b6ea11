//! `/@open`, by which the viewer says what it shows, so that a long rebuild starts with that.

use super::site::Site;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::post;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

/// Nobody says when a tab is closed, so only the newest keys are kept.
const MOST_KEPT: usize = 16;

#[derive(Default)]
pub struct Awaited(Mutex<VecDeque<Arc<str>>>);

impl Awaited {
    fn locked(&self) -> MutexGuard<'_, VecDeque<Arc<str>>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn keys(&self) -> Vec<Arc<str>> {
        self.locked().iter().cloned().collect()
    }
}

pub fn route() -> Router<Arc<Site>> {
    Router::new().route("/@open/{*key}", post(note))
}

async fn note(State(site): State<Arc<Site>>, Path(key): Path<String>) -> StatusCode {
    let mut keys = site.awaited.locked();
    keys.retain(|known| **known != key);
    keys.push_front(key.into());
    keys.truncate(MOST_KEPT);
    StatusCode::NO_CONTENT
}

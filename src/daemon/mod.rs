//! Runs the ordinary build in a loop for `watch`, and serves the results. This module knows no format.

mod access;
mod awaited;
mod connections;
mod edit;
mod feed;
mod inbox;
mod outside;
mod references;
mod server;
mod session;
mod site;
mod watcher;

pub use access::Access;
pub use edit::{Editor, OpenEditor};
pub use references::FindReferences;
pub use server::bind;
pub use session::{Frontend, Review, SessionSettings, Watch, watch};
pub use site::SiteSettings;

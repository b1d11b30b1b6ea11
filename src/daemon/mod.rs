//! `watch`: the ordinary build in a loop, and the server. Knows no format.

mod access;
mod feed;
mod outside;
mod server;
mod session;
mod site;
mod watcher;

pub use access::Access;
pub use server::bind;
pub use session::{Frontend, Settings, Watch, watch};

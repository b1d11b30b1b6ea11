//! Which findings are shown, and how: their order and folding, allow comments, and the baseline.

#[path = "../common/mod.rs"]
mod common;

mod baseline;
mod comments;
mod noise;
mod overview;
mod watching;

/// A script whose statements start on line 2.
fn script(statements: &str) -> String {
    format!("procedure start begin\n{statements}\nend\n")
}

/// So many lines, each with a `no-effect` warning of its own.
fn idle_statements(count: usize) -> String {
    Vec::from_iter((0..count).map(|number| format!("{number};"))).join("\n")
}

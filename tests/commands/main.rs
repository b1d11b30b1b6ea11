//! What all commands share: how they write a user's file, and what they let reach the terminal.

#[path = "../common/mod.rs"]
mod common;

mod first_release;
mod inspecting;
mod printing;
mod writing;

fn script(message: &str) -> String {
    format!("procedure start begin display_msg(\"{message}\"); end\n")
}

//! Tests that Ctrl-C and Ctrl-Break stop the program cleanly.

use crate::common::Project;
use crate::{eventually, script};
use std::os::windows::process::CommandExt;
use std::process::Command;

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// Gives a program a console of its own, without a window.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const CTRL_C: u32 = 0;
const CTRL_BREAK: u32 = 1;
const HAS_OWN_CONSOLE: &str = "VAULTBAKE_HAS_OWN_CONSOLE";

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32) -> i32;
    safe fn GenerateConsoleCtrlEvent(key: u32, group: u32) -> i32;
}

/// A key reaches every process in the console, so the test runs itself again in one that nothing else uses.
fn in_own_console(test: fn()) {
    extern "system" fn survive(_key: u32) -> i32 {
        1
    }
    if std::env::var_os(HAS_OWN_CONSOLE).is_some() {
        // A new group starts out ignoring Ctrl-C, and its children would inherit that.
        assert!(SetConsoleCtrlHandler(None, 0) != 0 && SetConsoleCtrlHandler(Some(survive), 1) != 0);
        return test();
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", std::thread::current().name().unwrap()]).env(HAS_OWN_CONSOLE, "1");
    let output = again.creation_flags(CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains(" 1 passed"), "{report}");
}

fn assert_stops_a_watcher_cleanly(key: u32) {
    let project = Project::with(&[("a.ssl", &script("1"))]);
    let mut watching = project.watch(&[]);
    assert!(project.build(&[]).expect(2).stdout.contains("another vaultbake process"));
    assert_ne!(GenerateConsoleCtrlEvent(key, 0), 0);
    eventually("the exit", || watching.child.try_wait().unwrap().is_some());
    assert_eq!(watching.child.wait().unwrap().code(), Some(0));
    assert_eq!(project.build(&[]).expect(0).built()["built"], 0);
}

#[test]
fn ctrl_c_stops_a_watcher_cleanly() {
    in_own_console(|| assert_stops_a_watcher_cleanly(CTRL_C));
}

#[test]
fn ctrl_break_stops_a_watcher_cleanly() {
    in_own_console(|| assert_stops_a_watcher_cleanly(CTRL_BREAK));
}

//! A running `vaultbake watch`.

use super::Project;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Only a failing test ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Watching {
    pub child: Child,
    events: Receiver<Value>,
    /// The events that came before `ready`.
    pub opening: Vec<Value>,
    /// The server's URL, which is empty without `--listen`.
    pub url: String,
}

impl Project {
    /// Returns once the first build is done.
    pub fn watch(&self, arguments: &[&str]) -> Watching {
        let mut command = self.command(&[&["watch", "--format", "json"], arguments].concat());
        // `tools/test-windows.sh` names the tests that need events which Wine does not send.
        let (polled, test) = (std::env::var("VAULTBAKE_POLLED_TESTS").unwrap_or_default(), std::thread::current());
        if polled.split(' ').any(|name| Some(name) == test.name()) && !arguments.contains(&"--poll") {
            command.arg("--poll");
        }
        Watching::start(command)
    }
}

impl Watching {
    pub fn start(mut command: Command) -> Watching {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (sender, events) = channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines.map(|line| serde_json::from_str(&line).unwrap()).try_for_each(|event| sender.send(event))
        });
        let mut watching = Watching { child, events, opening: Vec::new(), url: String::new() };
        watching.opening = watching.until(|event| event["type"] == "ready");
        watching.url = watching.opening.pop().unwrap()["url"].as_str().unwrap_or_default().to_owned();
        watching
    }

    /// Waits for a wanted event, and returns all events up to and including it.
    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let (mut seen, deadline) = (Vec::new(), Instant::now() + PATIENCE);
        while !seen.last().is_some_and(&wanted) {
            match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(event) => seen.push(event),
                Err(error) => panic!("{error}, after {seen:#?}"),
            }
        }
        seen
    }

    /// Waits for the next `built` that changes or removes `key`.
    #[track_caller]
    pub fn until_changed(&self, key: &str) -> Value {
        let names = |list: &Value| list.as_array().is_some_and(|keys| keys.iter().any(|named| named == key));
        self.until(|event| event["type"] == "built" && (names(&event["changed"]) || names(&event["removed"])))
            .pop()
            .unwrap()
    }

    /// The events that come until there has been none for `quiet`.
    pub fn drain(&self, quiet: Duration) -> Vec<Value> {
        std::iter::from_fn(|| self.events.recv_timeout(quiet).ok()).collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Waits for something that a watcher should bring about.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

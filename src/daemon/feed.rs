//! The recent events. Each client reads at its own pace, so a slow one holds up nobody.

use crate::event::Event;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

/// Older events than fit in here are forgotten; a client that needed them is told to reset.
const BYTES_KEPT: usize = 1 << 20;

pub struct Feed {
    /// Tells this process's ids from those of an earlier one.
    run: String,
    events: VecDeque<Arc<str>>,
    /// The number of the first of `events`.
    first: u64,
    bytes: usize,
    /// What a new client is told first: the present diagnostics, and `ready`.
    greeting: Vec<Arc<str>>,
}

/// An event's JSON, and the id to resume after it.
pub type FeedMessage = (Arc<str>, String);

impl Feed {
    pub fn new() -> Feed {
        let run = format!("{:x}", SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros());
        Feed { run, events: VecDeque::new(), first: 0, bytes: 0, greeting: Vec::new() }
    }

    fn end(&self) -> u64 {
        self.first + self.events.len() as u64
    }

    /// The newest batch is kept whatever its size.
    pub fn append(&mut self, batch: &[Arc<str>]) {
        self.bytes += batch.iter().map(|event| event.len()).sum::<usize>();
        while self.bytes > BYTES_KEPT
            && let Some(oldest) = self.events.pop_front()
        {
            self.bytes -= oldest.len();
            self.first += 1;
        }
        self.events.extend(batch.iter().cloned());
    }

    pub fn set_greeting(&mut self, greeting: Vec<Arc<str>>) {
        self.greeting = greeting;
    }

    /// Returns the events that follow the one with id `last`, or the greeting if there is no id.
    pub fn after(&self, last: Option<&str>) -> Vec<FeedMessage> {
        let id = |next: u64| format!("{}-{next}", self.run);
        let next = last.and_then(|last| last.strip_prefix(&self.run)?.strip_prefix('-')?.parse::<u64>().ok());
        match next.filter(|next| (self.first..=self.end()).contains(next)) {
            Some(next) => {
                self.events.range((next - self.first) as usize..).cloned().zip((next + 1..).map(id)).collect()
            }
            None => {
                let reset = last.map(|_| Event::Reset.to_json().into());
                reset.into_iter().chain(self.greeting.iter().cloned()).map(|event| (event, id(self.end()))).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_falls_too_far_behind_is_told_to_reset() {
        let mut feed = Feed::new();
        feed.set_greeting(vec!["hello".into()]);
        let (_, start) = feed.after(None).remove(0);
        feed.append(&["one".into()]);
        let (event, after_one) = feed.after(Some(&start)).remove(0);
        assert_eq!(&*event, "one");

        feed.append(&["x".repeat(BYTES_KEPT).into()]);
        assert_eq!(feed.after(Some(&after_one))[0].0.len(), BYTES_KEPT);
        let events: Vec<_> = feed.after(Some(&start)).into_iter().map(|(event, _)| event.to_string()).collect();
        assert_eq!(events, [r#"{"type":"reset"}"#, "hello"]);
    }
}

//! Collects file-system events until the session takes them. An event only says where to look again.

use notify::event::ModifyKind;
use notify::{Event, EventKind};
use rustc_hash::FxHashSet;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use vaultbake_engine::Touched;
use vaultbake_source::TEMPORARY_EXTENSION;

/// Past this many places, one scan of everything is cheaper, and bounds the memory.
const MOST_PLACES: usize = 4096;

/// What has happened since it was last taken.
#[derive(Default)]
pub struct News {
    /// These may be inputs.
    pub places: FxHashSet<PathBuf>,
    /// Events were lost, or there were too many.
    pub everything: bool,
    /// No system's events say who wrote a file, so most of these are the echo of our own writes.
    pub outputs: Touched,
    pub stop: bool,
    count: u64,
}

impl News {
    pub fn of_places(places: FxHashSet<PathBuf>) -> Self {
        News { places, ..News::default() }
    }

    pub fn is_about_inputs(&self) -> bool {
        !self.places.is_empty() || self.everything
    }

    fn is_empty(&self) -> bool {
        !self.is_about_inputs() && !self.stop && matches!(&self.outputs, Touched::These(places) if places.is_empty())
    }
}

#[derive(Default)]
pub struct Inbox {
    news: Mutex<News>,
    arrived: Condvar,
    /// What happens at or below these paths is about outputs.
    output_places: Mutex<Vec<PathBuf>>,
}

impl Inbox {
    pub fn peek(&self) -> MutexGuard<'_, News> {
        self.news.lock().expect("nothing panics under this lock")
    }

    pub fn post(&self, update: impl FnOnce(&mut News)) {
        let mut news = self.peek();
        update(&mut news);
        news.count += 1;
        if news.places.len() > MOST_PLACES {
            (news.everything, news.places) = (true, FxHashSet::default());
        }
        if matches!(&news.outputs, Touched::These(places) if places.len() > MOST_PLACES) {
            news.outputs = Touched::Any;
        }
        self.arrived.notify_all();
    }

    /// Waits for any news, and returns whether there is some about the inputs.
    pub fn wait(&self, until: Instant) -> bool {
        let timeout = until.saturating_duration_since(Instant::now());
        let waited = self.arrived.wait_timeout_while(self.peek(), timeout, |news| news.is_empty());
        waited.expect("nothing panics under this lock").0.is_about_inputs()
    }

    /// Returns whether anything further comes before `until`.
    pub fn wait_for_more(&self, until: Instant) -> bool {
        let (news, timeout) = (self.peek(), until.saturating_duration_since(Instant::now()));
        let seen = news.count;
        let waited = self.arrived.wait_timeout_while(news, timeout, |news| news.count == seen && !news.stop);
        let (news, _) = waited.expect("nothing panics under this lock");
        news.count != seen && !news.stop
    }

    /// Waits until nothing has come for `quiet`, though not past `until`.
    pub fn settle(&self, quiet: Duration, until: Instant) {
        while self.wait_for_more(until.min(Instant::now() + quiet)) {}
    }

    /// A request to stop is never taken away.
    pub fn take(&self) -> News {
        let mut news = self.peek();
        let stop = news.stop;
        std::mem::replace(&mut news, News { stop, ..News::default() })
    }

    /// Gives back news that was taken, for the next turn.
    pub fn put_off(&self, outputs: Touched) {
        self.post(|news| match outputs {
            Touched::These(places) => news.outputs.extend(places.into_iter().collect()),
            Touched::Any => news.outputs = Touched::Any,
        });
    }

    pub fn set_output_places(&self, places: Vec<PathBuf>) {
        *self.output_places.lock().expect("nothing panics under this lock") = places;
    }

    pub fn hear(&self, event: notify::Result<Event>) {
        let Some(Event { kind, paths, .. }) = event.ok().filter(|event| !event.need_rescan()) else {
            return self.post(|news| (news.everything, news.outputs) = (true, Touched::Any));
        };
        let (mut outputs, inputs): (Vec<_>, Vec<_>) = {
            let places = self.output_places.lock().expect("nothing panics under this lock");
            paths.into_iter().partition(|path| places.iter().any(|place| path.starts_with(place)))
        };
        // Windows says that a folder is modified whenever a file in it is, and that file has its own event.
        let is_echo = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == TEMPORARY_EXTENSION)
                || kind == EventKind::Modify(ModifyKind::Any) && path.is_dir()
        };
        outputs.retain(|path| !is_echo(path));
        if !outputs.is_empty() || !inputs.is_empty() {
            self.post(|news| {
                news.places.extend(inputs);
                news.outputs.extend(outputs);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_as_windows_reports_it_is_news_about_the_outputs_and_not_the_inputs() {
        let (inbox, out) = (Inbox::default(), PathBuf::from("out"));
        inbox.set_output_places(vec![out.clone()]);
        inbox.hear(Ok(Event::new(EventKind::Modify(ModifyKind::Any)).add_path(out.join("a.json"))));
        let news = inbox.take();
        assert!(!news.is_about_inputs());
        assert_eq!(news.outputs.below(&out).unwrap(), ["a.json"]);
    }
}

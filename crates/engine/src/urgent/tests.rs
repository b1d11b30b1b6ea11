//! Builds that are called off at moments that only a test's own observer can choose.

use crate::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use vaultbake_source::{Change, resolve_folder};

const PAGES: usize = 100;

/// Each page is published with the header before it.
struct Pages;

impl Recipes for Pages {
    fn identity(&self) -> &str {
        "test"
    }

    fn plan(&self, tree: &Tree, _: &mut Context) -> Vec<Job> {
        let job = |key: &Arc<str>| Job {
            kind: "page",
            keys: vec![format!("made/{key}").into()],
            sources: vec![key.clone()],
            ..Job::default()
        };
        tree.keys().filter(|(key, _)| key.starts_with("page")).map(|(key, _)| job(key)).collect()
    }

    fn bake(&self, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
        let text = [context.read("header")?, context.read(&job.sources[0])?].concat();
        let file = context.emit(job.name(), "txt", text);
        context.publish(job.name(), ManifestEntry::new("page", file));
        Ok(())
    }

    fn digest(&self, _: &str, _: Aspect, _: &[u32], _: &mut Context) -> Option<Digest> {
        None
    }

    fn is_source(&self, _: &str) -> bool {
        true
    }

    fn plan_depends_on(&self, _: &Change) -> bool {
        false
    }
}

#[derive(Default)]
struct Listener {
    awaited: Vec<Arc<str>>,
    stops_after_a_notice: bool,
    jobs_run: AtomicUsize,
    /// Each noticed key is here with what its file held at that moment.
    notices: Mutex<Vec<String>>,
}

impl Observer for Listener {
    fn advance(&self) {
        self.jobs_run.fetch_add(1, Ordering::Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.stops_after_a_notice && !self.notices.lock().unwrap().is_empty()
    }

    fn awaited_keys(&self) -> Vec<Arc<str>> {
        self.awaited.clone()
    }

    fn updated(&self, entries: &BTreeMap<Arc<str>, Listed>, tree: &Tree) {
        let text = |listed: &Listed| std::fs::read_to_string(tree.roots.out.join(&listed.entry.file)).unwrap();
        self.notices.lock().unwrap().extend(entries.iter().map(|(key, listed)| format!("{key} {}", text(listed))));
    }
}

struct Book {
    engine: Engine,
    folder: tempfile::TempDir,
}

impl Book {
    fn built() -> Book {
        let folder = tempfile::Builder::new().prefix("engine").tempdir().unwrap();
        let root = resolve_folder(folder.path());
        std::fs::write(root.join("header"), "old").unwrap();
        (0..PAGES).for_each(|page| std::fs::write(root.join(format!("page{page}")), "").unwrap());
        let options = Options { mode: Mode::Watch, only: Vec::new(), policy: Policy::default() };
        let roots = Roots { out: root.join("out"), layers: vec![root], ..Roots::default() };
        let mut engine = Engine::open(roots, Box::new(Pages), options).unwrap();
        let first = Listener { awaited: vec!["made/page1".into()], ..Listener::default() };
        engine.build(&first).unwrap().unwrap();
        assert!(first.notices.into_inner().unwrap().is_empty());
        Book { engine, folder }
    }

    fn save(&mut self, name: &str, text: Option<&str>) {
        let path = resolve_folder(self.folder.path()).join(name);
        text.map_or_else(|| std::fs::remove_file(&path), |text| std::fs::write(&path, text)).unwrap();
        self.engine.rescan(Some(&FxHashSet::from_iter([path])));
    }

    /// Returns the notices, and the number of jobs that were run before the build was called off.
    fn build_until_a_notice(&mut self, awaited: &[&str]) -> (Vec<String>, usize) {
        let awaited = awaited.iter().map(|key| Arc::from(*key)).collect();
        let listener = Listener { awaited, stops_after_a_notice: true, ..Listener::default() };
        assert!(self.engine.build(&listener).unwrap().is_none());
        (listener.notices.into_inner().unwrap(), listener.jobs_run.into_inner())
    }
}

#[test]
fn what_is_open_and_what_is_saved_meanwhile_go_before_the_rest_of_a_long_rebuild() {
    let mut book = Book::built();
    book.save("header", Some("newer"));
    assert_eq!(book.build_until_a_notice(&["made/page7", "no/such/key"]), (vec!["made/page7 newer".into()], 1));
    book.save("page42", Some("!"));
    assert_eq!(book.build_until_a_notice(&["made/page7"]), (vec!["made/page42 newer!".into()], 1));

    let last = Listener::default();
    assert_eq!(book.engine.build(&last).unwrap().unwrap().changed.len(), PAGES);
    assert_eq!(last.jobs_run.into_inner(), PAGES - 2);
}

#[test]
fn outdated_work_is_dropped_and_each_noticed_key_is_put_right() {
    let mut book = Book::built();
    let original = book.engine.manifest().to_bytes();
    book.save("header", Some("newer"));
    book.save("page_new", Some("!"));
    assert_eq!(book.build_until_a_notice(&["made/page7"]).0, ["made/page7 newer", "made/page_new newer!"]);
    book.save("header", Some("old"));
    book.save("page_new", None);

    let last = Listener::default();
    let report = book.engine.build(&last).unwrap().unwrap();
    assert_eq!(last.jobs_run.into_inner(), 1);
    assert_eq!(book.engine.manifest().to_bytes(), original);
    assert_eq!(Vec::from_iter(report.changed.keys().map(|key| &**key)), ["made/page7"]);
    assert_eq!(report.removed, ["made/page_new".into()]);
}

#[test]
fn a_cache_that_was_called_off_is_saved_later() {
    let mut book = Book::built();
    let file = book.engine.tree().roots.out.join(cache::FILE);
    assert!(!book.engine.start_saving_cache(&|| true).unwrap());
    assert!(!file.exists());
    book.engine.save_cache().unwrap();
    assert_eq!(Cache::load::<()>(&book.engine.tree().roots.out, "test").0.records.len(), PAGES);
}

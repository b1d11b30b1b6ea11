//! Keeps the index of the mod up to date on a thread of its own, with the editor's unsaved texts in it.

use super::documents::is_script_text;
use super::session::Event;
use super::settings::{Settings, Whereabouts};
use super::snapshot::{Snapshot, name_of, path_of};
use crate::bake::{Bakers, Kind};
use crate::check;
use crate::config::Config;
use crate::index::{FALLBACK_LANGUAGE, has_facts};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use rustc_hash::{FxHashMap, FxHashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_engine::{DryRun, Job, Observer};
use vaultbake_source::resolve_folder;
use vaultbake_ssl::limits::STACK_BYTES;

/// Not every editor tells of changes on disk. The pause between looks is at least this long, and so many times as
/// long as the last one took.
const PATROLLING: (Duration, u32) = (Duration::from_secs(1), 100);

/// This is the mod as it is on disk when the server starts.
pub const FIRST_REVISION: u64 = 1;

/// Each path comes with its text, if that is unsaved.
pub type OpenFiles = Vec<(PathBuf, Option<Arc<str>>)>;

fn language_of(key: &str) -> Option<&str> {
    Some(key.strip_prefix("text/")?.split_once('/')?.0)
}

#[derive(Default)]
struct Exchange {
    /// A revision counts the editor's changes. This is the newest that was asked for.
    ordered: u64,
    indexed: u64,
    open: OpenFiles,
    /// An order has asked for a look at the disk, and none has begun since.
    is_look_due: bool,
    snapshot: Option<Arc<Snapshot>>,
}

#[derive(Default)]
struct Shared {
    exchange: Mutex<Exchange>,
    changed: Condvar,
    /// The thread holds this whenever it works.
    project: Mutex<Option<Project>>,
}

impl Shared {
    fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().expect("nothing panics under this lock")
    }

    fn wait_while(&self, most: Duration, waits: impl FnMut(&mut Exchange) -> bool) -> MutexGuard<'_, Exchange> {
        self.changed.wait_timeout_while(self.exchange(), most, waits).expect("nothing panics under this lock").0
    }

    fn post(&self, update: impl FnOnce(&mut Exchange)) {
        update(&mut self.exchange());
        self.changed.notify_all();
    }

    fn project(&self) -> MutexGuard<'_, Option<Project>> {
        self.project.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Indexer(Arc<Shared>);

impl Indexer {
    pub fn start(whereabouts: Whereabouts, events: Sender<Event>) -> Result<Indexer, ThreadPoolBuildError> {
        let shared = Arc::new(Shared::default());
        shared.exchange().ordered = FIRST_REVISION;
        let worker = Worker { shared: shared.clone(), whereabouts, events };
        // With workers of its own, the index holds up no request, and leaves a core for the answers.
        let workers = rayon::current_num_threads().saturating_sub(1).max(1);
        ThreadPoolBuilder::new().num_threads(workers).stack_size(STACK_BYTES).build()?.spawn(move || worker.run());
        Ok(Indexer(shared))
    }

    /// `revision` must grow from one order to the next.
    pub fn order(&self, revision: u64, open: OpenFiles, looks_at_disk: bool) {
        self.0.post(|exchange| {
            (exchange.ordered, exchange.open) = (revision, open);
            exchange.is_look_due |= looks_at_disk;
        });
    }

    /// Waits for `most` at most until this revision is indexed. Gives the newest revision, and its snapshot. That of
    /// revision 0 knows the files, but no facts.
    pub fn newest(&self, revision: u64, most: Duration) -> Option<(u64, Arc<Snapshot>)> {
        let exchange = self.0.wait_while(most, |exchange| exchange.snapshot.is_none() || exchange.indexed < revision);
        Some((exchange.indexed, exchange.snapshot.clone()?))
    }

    /// Runs `work` while the thread stands still, and holds nothing that the compiler made.
    pub fn while_empty_handed<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut project = self.0.project();
        project.iter_mut().for_each(|project| project.run.free_memory());
        work()
    }
}

struct Project {
    config: Config,
    /// The settings are loaded again when the config's path or bytes change.
    config_file: Option<(PathBuf, Vec<u8>)>,
    run: DryRun,
    held: FxHashMap<Arc<str>, Arc<str>>,
    /// Most of a large mod is translations, so one is indexed only after a file of it has been opened.
    languages: FxHashSet<String>,
    /// The last snapshot lacks something that the run knows of.
    is_ahead: bool,
}

impl Project {
    fn snapshot(&self) -> Arc<Snapshot> {
        let config_path = self.config_file.as_ref().and_then(|(path, _)| std::path::absolute(path).ok());
        Arc::new(Snapshot::new(self.config.clone(), config_path, self.run.keep_results()))
    }

    fn rescan(&mut self) {
        let engine = &mut self.run.engine;
        self.is_ahead |= !engine.rescan(None).is_empty() | engine.rescan_outside();
    }

    /// Returns false if the observer called it off.
    fn update(&mut self, observer: &dyn Observer) -> bool {
        let is_wanted = |job: &Job| {
            has_facts(Kind::of(job)) && language_of(job.name()).is_none_or(|it| self.languages.contains(it))
        };
        self.run.update(is_wanted, observer)
    }

    fn note_languages(&mut self, open: &OpenFiles) {
        for (path, _) in open {
            let name = name_of(self.run.engine.tree(), path);
            if language_of(&name).is_some_and(|language| self.languages.insert(language.into())) {
                self.run.reconsider();
                self.is_ahead = true;
            }
        }
    }

    fn hold(&mut self, open: OpenFiles) {
        let (engine, mut held) = (&mut self.run.engine, FxHashMap::default());
        for (path, text) in open.into_iter().filter_map(|(path, text)| Some((path, text?))) {
            let real = Some(resolve_folder(&path));
            let aliases =
                engine.outside_names().filter(|name| is_script_text(name) && path_of(engine.tree(), name) == real);
            held.extend(aliases.cloned().chain([name_of(engine.tree(), &path)]).map(|name| (name, text.clone())));
        }
        for name in self.held.keys().chain(held.keys()).filter(|name| self.held.get(*name) != held.get(*name)) {
            // Scripts are compiled here only for their facts, whose columns must fit the editor's text.
            let encoding = if is_script_text(name) { encoding_rs::UTF_8 } else { self.config.encodings.of(name) };
            engine.hold_in_memory(name, held.get(name).map(|text| Arc::from(&*encoding.encode(text).0)));
            self.is_ahead = true;
        }
        self.held = held;
    }
}

struct Worker {
    shared: Arc<Shared>,
    whereabouts: Whereabouts,
    events: Sender<Event>,
}

/// Calls a run off when the editor has newer text.
struct UntilNewer<'a>(&'a Shared, u64);

impl Observer for UntilNewer<'_> {
    fn should_stop(&self) -> bool {
        self.0.exchange().ordered > self.1
    }
}

impl Worker {
    fn run(self) {
        let mut pause = Duration::ZERO;
        loop {
            let mut exchange = self.shared.wait_while(pause, |exchange| exchange.ordered == exchange.indexed);
            let (revision, open) = (exchange.ordered, exchange.open.clone());
            let looks_at_disk = std::mem::take(&mut exchange.is_look_due) || revision == exchange.indexed;
            drop(exchange);
            let (started, mut project) = (Instant::now(), self.shared.project());
            let turn = catch_unwind(AssertUnwindSafe(|| self.turn(&mut project, revision, open, looks_at_disk)));
            pause = match turn {
                Ok(true) => PATROLLING.0,
                Ok(false) => PATROLLING.0.max(started.elapsed() * PATROLLING.1),
                Err(_) => {
                    *project = None;
                    self.give_up_on(revision);
                    Duration::from_secs(3600)
                }
            };
        }
    }

    /// Requests go on with the last snapshot, and the next order starts afresh.
    fn give_up_on(&self, revision: u64) {
        let lone = Snapshot::of_lone_files();
        self.shared.post(|exchange| {
            exchange.indexed = revision;
            exchange.snapshot.get_or_insert(lone);
        });
        let message = "vaultbake has a bug that indexing this mod shows; please report it";
        drop(self.events.send(Event::Problem(Diagnostic::new(Code::Internal, message))));
    }

    /// Returns whether anything had changed.
    fn turn(&self, project: &mut Option<Project>, revision: u64, open: OpenFiles, looks_at_disk: bool) -> bool {
        let project = self.look(project, looks_at_disk);
        project.note_languages(&open);
        project.hold(open);
        if !project.is_ahead {
            self.shared.post(|exchange| exchange.indexed = revision);
            drop(self.events.send(Event::Indexed));
            return false;
        } else if !project.update(&UntilNewer(&self.shared, revision)) {
            return true;
        }
        project.is_ahead = false;
        let snapshot = project.snapshot();
        // The headers are read before two threads can ask for them at once, and wait for each other's workers.
        _ = snapshot.index().macros();
        self.shared.post(|exchange| (exchange.indexed, exchange.snapshot) = (revision, Some(snapshot.clone())));
        drop(self.events.send(Event::Indexed));
        snapshot.of_whole_mod.get_or_init(|| check::check_whole(snapshot.index(), &|_| true).into());
        drop(self.events.send(Event::Indexed));
        true
    }

    fn look<'p>(&self, project: &'p mut Option<Project>, looks_at_disk: bool) -> &'p mut Project {
        let path = self.whereabouts.config_path();
        let config_file = path.clone().map(|path| (path.clone(), std::fs::read(path).unwrap_or_default()));
        let is_current = |known: &Project| known.config_file == config_file && !known.config.roots.is_outdated(None);
        match project.take() {
            Some(mut known) if is_current(&known) => {
                if looks_at_disk {
                    known.rescan();
                }
                project.insert(known)
            }
            earlier => {
                let earlier = earlier.map(|earlier| earlier.config).filter(|config| !config.roots.is_outdated(None));
                let Settings { config, problem } = self.whereabouts.settings(path.as_deref(), earlier.as_ref());
                problem.into_iter().for_each(|problem| drop(self.events.send(Event::Problem(problem))));
                let bakers = Bakers::new(&Config { skips_script_warnings: true, ..config.clone() });
                let run = DryRun::open(config.roots.clone(), bakers);
                let languages = FxHashSet::from_iter([config.language.clone(), FALLBACK_LANGUAGE.into()]);
                let opened =
                    Project { languages, config, config_file, run, held: FxHashMap::default(), is_ahead: true };
                if self.shared.exchange().snapshot.is_none() {
                    let files_only = opened.snapshot();
                    self.shared.post(|exchange| exchange.snapshot = Some(files_only));
                }
                project.insert(opened)
            }
        }
    }
}

//! The loop: wait for events, let them settle, look again, build, announce, tidy up.

mod building;
mod coverage;
mod looking;
mod settings;
mod tidying;

use super::inbox::{Inbox, News};
use super::outside::Outside;
use super::site::{Site, SiteSettings};
use super::watcher::Watcher;
use super::{FindReferences, OpenEditor, server};
use crate::signals;
use rustc_hash::FxHashSet;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use vaultbake_diagnostics::{Code, Diagnostic, Policy};
use vaultbake_engine::{self as engine, Engine, Mode, Observer, Recipes, Report};
use vaultbake_source::{Roots, Tree};

/// A chore waits at least so long, and so many times as long as it last took, before it is due again.
type Pace = (Duration, u32);
const POLLING: Pace = (Duration::from_millis(250), 4);
const PATROLLING: Pace = (Duration::from_secs(1), 100);
const RETRYING: Pace = (Duration::from_secs(2), 10);

fn next_time((least, factor): Pace, started: Instant) -> Instant {
    Instant::now() + least.max(started.elapsed() * factor)
}

pub struct SessionSettings {
    pub roots: Roots,
    pub recipes: Box<dyn Recipes>,
    pub policy: Policy,
    pub review: Box<dyn Review>,
    pub site: SiteSettings,
}

/// Has the last word on the diagnostics of each build.
pub trait Review {
    fn review(&mut self, engine: &Engine, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic>;
    /// Reads again the files of its own, and returns whether its word may have changed.
    fn refresh(&mut self) -> bool;
    fn save(&mut self);
}

/// Takes the config's bytes, if there is a config. It does not read them again, as they may have changed.
pub type LoadSettings<'a> = &'a dyn Fn(Option<&[u8]>) -> Result<SessionSettings, Diagnostic>;

pub struct Watch<'a> {
    pub config_path: PathBuf,
    pub load_settings: LoadSettings<'a>,
    pub only: Vec<String>,
    pub poll: bool,
    pub listener: Option<TcpListener>,
    /// `None` with editing off.
    pub editor: Option<OpenEditor>,
    /// Each answers the route of its name. The server takes them when it starts.
    pub finders: Vec<(&'static str, FindReferences)>,
    /// How long an output outlives its entry, for clients that still hold the older manifest.
    pub grace: Duration,
}

impl Watch<'_> {
    fn open_engine(&self, roots: Roots, recipes: Box<dyn Recipes>, policy: Policy) -> Result<Engine, Diagnostic> {
        Engine::open(roots, recipes, engine::Options { mode: Mode::Watch, only: self.only.clone(), policy })
    }
}

/// Whoever shows the session to the user.
pub trait Frontend: Observer {
    fn built(&self, report: &Report, elapsed: Duration, tree: &Tree);
    /// Something that is not the outcome of a build.
    fn notice(&self, diagnostic: &Diagnostic);
    fn ready(&self, url: Option<&str>);
}

struct Session<'a> {
    watch: Watch<'a>,
    frontend: &'a dyn Frontend,
    engine: Engine,
    review: Box<dyn Review>,
    inbox: Arc<Inbox>,
    /// `None` while polling.
    watcher: Option<Watcher>,
    outside: Outside,
    /// These are the output folder and the mirrors.
    output_places: Vec<PathBuf>,
    /// These are all the folders in them.
    output_folders: FxHashSet<PathBuf>,
    /// One of those has been without a watch since the outputs were last checked.
    has_unseen_outputs: bool,
    site: Option<Arc<Site>>,
    /// These are the last that could be read, or `None` if there has never been a config.
    config_bytes: Option<Vec<u8>>,
    config_error: Option<Diagnostic>,
    /// The diagnostics and the count of failed assets that were last announced, if any were.
    announced: Option<(Vec<Diagnostic>, usize)>,
    /// When the work that is not yet published began.
    dirty_since: Option<Instant>,
    /// This counts the builds that were called off with no fewer jobs left than one before them.
    restarts: u32,
    fewest_jobs_left: usize,
    /// What keeps builds from finishing at all, such as a full disk.
    failure: Option<Diagnostic>,
    tidy_at: Option<Instant>,
    last_tidy_took: Duration,
    sweeps_behind_since: Option<Instant>,
    /// This is when to poll, or with a watcher, to look for the changes that send no event.
    patrol_at: Instant,
    /// This is set while some fault may pass by itself.
    retry_at: Option<Instant>,
    /// Nothing has changed since the last build, so this one is worth a word only if its outcome differs.
    is_retrying: bool,
}

/// Runs until Ctrl-C or SIGTERM. Only what keeps it from starting is an error.
pub fn watch(mut watch: Watch, frontend: &dyn Frontend) -> Result<(), Diagnostic> {
    let cannot_start = |error: std::io::Error| Diagnostic::new(Code::Config, format!("cannot start: {error}"));
    let inbox = Arc::new(Inbox::default());
    let for_signals = inbox.clone();
    signals::on_stop(move |_| for_signals.post(|news| news.stop = true)).map_err(cannot_start)?;

    let config_bytes = std::fs::read(&watch.config_path).ok();
    let SessionSettings { roots, recipes, policy, review, site } = (watch.load_settings)(config_bytes.as_deref())?;
    let listener = watch.listener.take();
    let url = listener.as_ref().map(server::url).transpose().map_err(cannot_start)?;
    let mut session = Session {
        engine: watch.open_engine(roots, recipes, policy)?,
        site: url.clone().map(|url| Arc::new(Site::new(url, site))),
        review,
        watch,
        frontend,
        inbox,
        watcher: None,
        outside: Outside::default(),
        output_places: Vec::new(),
        output_folders: FxHashSet::default(),
        has_unseen_outputs: false,
        config_bytes,
        config_error: None,
        announced: None,
        dirty_since: Some(Instant::now()),
        restarts: 0,
        fewest_jobs_left: usize::MAX,
        failure: None,
        tidy_at: None,
        last_tidy_took: Duration::ZERO,
        sweeps_behind_since: None,
        patrol_at: next_time(POLLING, Instant::now()),
        retry_at: None,
        is_retrying: false,
    };
    if let Some((listener, site)) = listener.zip(session.site.clone()) {
        server::spawn(listener, site, session.watch.editor.take(), std::mem::take(&mut session.watch.finders))
            .map_err(cannot_start)?;
    }
    session.start_watcher();
    session.look(News::default());
    session.build(Instant::now());
    while session.announced.is_none() && session.turn() {}
    if session.announced.is_some() {
        if let Some(site) = &session.site {
            site.is_open.send_replace(true);
        }
        frontend.ready(url.as_deref());
        while session.turn() {}
    }
    session.tidy_for_good();
    Ok(())
}

impl Session<'_> {
    /// Returns false when it is time to stop.
    fn turn(&mut self) -> bool {
        let build_at = self.dirty_since.filter(|_| self.failure.is_none());
        let recheck_at = self.engine.has_outputs_to_recheck().then(Instant::now);
        let chores = [build_at, recheck_at, self.retry_at, self.tidy_at].into_iter().flatten();
        let is_settled = self.inbox.wait(chores.fold(self.patrol_at, Instant::min)) && self.let_events_settle();
        let (mut news, started) = (self.inbox.take(), Instant::now());
        let is_patrol_due = self.patrol_at <= started;
        let mut is_changed = is_patrol_due && self.patrol(&mut news) | self.review.refresh();
        if build_at.is_some() && self.fewest_jobs_left != usize::MAX {
            // A build that gave way to a save has left a flood of echoes, and the save should not wait for a look at those.
            self.inbox.put_off(std::mem::take(&mut news.outputs));
        }
        let looked = self.look_at_news(news);
        if is_patrol_due {
            self.patrol_at = next_time(if self.watcher.is_some() { PATROLLING } else { POLLING }, started);
        }
        self.wait_for_deletions_to_end(looked, is_settled);
        is_changed |= looked.is_changed;
        if self.inbox.peek().stop {
            return false;
        }
        let (started, retry_is_due) = (Instant::now(), self.retry_at.is_some_and(|due| due <= started));
        self.is_retrying = retry_is_due && !is_changed && build_at.is_none();
        if retry_is_due {
            self.look(News::of_places(self.engine.troubled_places().collect()));
        }
        if is_changed || retry_is_due || self.dirty_since.is_some() && self.failure.is_none() {
            self.build(started);
        }
        if self.tidy_at.is_some_and(|tidy_at| tidy_at <= Instant::now()) {
            self.tidy_for_now();
        }
        true
    }
}

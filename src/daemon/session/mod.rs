//! The loop: wait for events, let them settle, look again, build, announce, tidy up.

mod building;
mod coverage;
mod settings;

use super::outside::Outside;
use super::site::{Site, SiteSettings};
use super::watcher::{Inbox, News, Watcher};
use super::{OpenEditor, server};
use crate::diagnostic::{Code, Diagnostic, Policy};
use crate::engine::{self, Engine, MANIFEST, Mode, Observer, Recipes, Report};
use crate::signals;
use crate::source::{OUTPUT_MARKER, Roots, Tree};
use rustc_hash::FxHashSet;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A save is over when no event has come for this long.
const QUIET: Duration = Duration::from_millis(8);
/// A file that is gone or empty is probably in the middle of a save, so it gets longer.
const QUIET_MID_SAVE: Duration = Duration::from_millis(120);
/// Constant writes delay a build by no more than this.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub struct Settings {
    pub roots: Roots,
    pub recipes: Box<dyn Recipes>,
    pub policy: Policy,
    pub site: SiteSettings,
}

pub struct Watch<'a> {
    pub config_path: PathBuf,
    pub load_settings: &'a dyn Fn() -> Result<Settings, Diagnostic>,
    pub only: Vec<String>,
    pub poll: bool,
    pub listener: Option<TcpListener>,
    /// `None` with editing off.
    pub editor: Option<OpenEditor>,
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
    inbox: Arc<Inbox>,
    /// `None` while polling.
    watcher: Option<Watcher>,
    outside: Outside,
    output_folders: FxHashSet<PathBuf>,
    site: Option<Arc<Site>>,
    config_bytes: Option<Vec<u8>>,
    config_error: Option<Diagnostic>,
    /// The diagnostics and the count of failed assets that were last announced, if any were.
    announced: Option<(Vec<Diagnostic>, usize)>,
    /// When the work that is not yet published began.
    dirty_since: Option<Instant>,
    restarts: u32,
    /// What keeps builds from finishing at all, such as a full disk.
    failure: Option<Diagnostic>,
    tidy_at: Option<Instant>,
    last_tidy_took: Duration,
    poll_at: Instant,
}

/// Runs until Ctrl-C or SIGTERM. Only what keeps it from starting is an error.
pub fn watch(mut watch: Watch, frontend: &dyn Frontend) -> Result<(), Diagnostic> {
    let cannot_start = |error: std::io::Error| Diagnostic::new(Code::Config, format!("cannot start: {error}"));
    let inbox = Arc::new(Inbox::default());
    let for_signals = inbox.clone();
    signals::on_stop(move |_| for_signals.post(|news| news.stop = true)).map_err(cannot_start)?;

    let config_bytes = std::fs::read(&watch.config_path).ok();
    let Settings { roots, recipes, policy, site } = (watch.load_settings)()?;
    let listener = watch.listener.take();
    let url = listener.as_ref().map(server::url).transpose().map_err(cannot_start)?;
    let mut session = Session {
        engine: watch.open_engine(roots, recipes, policy)?,
        site: url.clone().map(|url| Arc::new(Site::new(url, site))),
        watch,
        frontend,
        inbox,
        watcher: None,
        outside: Outside::default(),
        output_folders: FxHashSet::default(),
        config_bytes,
        config_error: None,
        announced: None,
        dirty_since: Some(Instant::now()),
        restarts: 0,
        failure: None,
        tidy_at: None,
        last_tidy_took: Duration::ZERO,
        poll_at: Instant::now(),
    };
    session.start_watcher();
    session.look(News::default());
    session.build();
    while session.announced.is_none() && session.turn() {}
    if session.announced.is_some() {
        if let Some((listener, site)) = listener.zip(session.site.clone()) {
            server::spawn(listener, site, session.watch.editor.take()).map_err(cannot_start)?;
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
        let retry_at = self
            .dirty_since
            .map(|_| Instant::now() + if self.failure.is_some() { RETRY_INTERVAL } else { Duration::ZERO });
        let poll_at = self.watcher.is_none().then_some(self.poll_at);
        let woken = self.inbox.wait([retry_at, poll_at, self.tidy_at].into_iter().flatten().min());
        if woken {
            self.let_events_settle();
        }
        let mut news = self.inbox.take();
        if news.stop {
            return false;
        }
        let started = Instant::now();
        news.everything |= poll_at.is_some_and(|poll_at| poll_at <= started);
        if !news.is_empty() {
            self.look(news);
            // Polling a huge tree should not take more than a fifth of a core.
            self.poll_at = Instant::now() + POLL_INTERVAL.max(started.elapsed() * 4);
        }
        self.build();
        if self.tidy_at.is_some_and(|tidy_at| tidy_at <= Instant::now()) {
            self.tidy_for_now();
        }
        true
    }

    fn let_events_settle(&self) {
        let until = Instant::now() + LONGEST_WAIT;
        self.inbox.settle(QUIET, until);
        let is_mid_save = |place: &PathBuf| match std::fs::metadata(place) {
            Ok(metadata) => metadata.is_file() && metadata.len() == 0 && self.is_input(place),
            Err(_) => self.is_input(place) || self.engine.needs_output(place),
        };
        loop {
            let places = self.inbox.peek().places.clone();
            let patience = until.min(Instant::now() + QUIET_MID_SAVE);
            if !places.iter().any(is_mid_save) || !self.inbox.wait_for_more(patience) {
                return;
            }
            self.inbox.settle(QUIET, until);
        }
    }

    fn is_input(&self, place: &Path) -> bool {
        self.engine.tree().holds(place)
            || self.outside.is_near(place)
            || self.watch.config_path.file_name() == place.file_name()
    }

    /// Finds out what the news means for the settings, the inputs and the outputs.
    fn look(&mut self, mut news: News) {
        let mut dirty = self.reload_config();
        if let Some(watcher) = &mut self.watcher {
            watcher.forget(&news);
        }
        let out = &self.engine.tree().roots.out;
        let outputs_lost = match self.watcher {
            Some(_) => news.everything || news.places.iter().any(|place| self.engine.needs_output(place)),
            None => [MANIFEST, OUTPUT_MARKER].iter().any(|file| !out.join(file).exists()),
        };
        if outputs_lost && self.announced.is_some() {
            self.engine.distrust_outputs().unwrap_or_else(|error| self.frontend.notice(&error));
            dirty = true;
        }
        // A folder is covered only once it is known, so look again until no new one turns up.
        loop {
            if self.engine.tree().roots.is_outdated((!news.everything).then_some(&news.places)) {
                // The install's load order is a part of the settings.
                self.config_bytes = None;
                dirty |= self.reload_config();
            }
            dirty |= !self.engine.rescan((!news.everything).then_some(&news.places)).is_empty();
            if news.everything
                || news.places.iter().any(|place| self.outside.is_near(place))
                || self.outside.has_new_names(&self.engine)
            {
                dirty |= self.outside.check(&mut self.engine);
            }
            news = News::default();
            news.places.extend(self.cover());
            if news.is_empty() {
                break;
            }
        }
        if dirty {
            self.dirty_since.get_or_insert_with(Instant::now);
        }
    }
}

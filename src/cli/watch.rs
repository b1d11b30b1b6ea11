//! `vaultbake watch`

use super::print::{PrintFormat, Printer, to_stdout};
use super::progress::Progress;
use super::{Outcome, SUCCESS, build, start_workers, usage_error};
use crate::bake::{Bakers, named_sources};
use crate::config::Config;
use crate::daemon::{self, Access, Frontend, SessionSettings, SiteSettings, Watch};
use crate::event::Event;
use rustc_hash::FxHashSet;
use std::sync::Mutex;
use std::time::Duration;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::{Observer, Report};
use vaultbake_source::Tree;

/// Convert the layers, and keep the output current as they change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake watch --listen 7013
  vaultbake watch --listen 7013 --edit
  vaultbake watch --poll --format json")]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    pub build: build::Arguments,
    /// Serve the output and events here; a bare port is on loopback, and port 0 picks one
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Let the viewer save maps and names into the project
    #[arg(long, requires = "listen")]
    edit: bool,
    /// Look for changes by polling, as network and container mounts need
    #[arg(long)]
    poll: bool,
    /// How long a replaced output stays, for clients that hold an older manifest
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    grace: u32,
}

struct Terminal<'a> {
    printer: &'a Printer,
    progress: Progress,
    shown: Mutex<FxHashSet<Diagnostic>>,
}

impl Observer for Terminal<'_> {
    fn start(&self, jobs: usize) {
        self.progress.start(jobs);
    }

    fn advance(&self) {
        self.progress.advance();
    }
}

impl Frontend for Terminal<'_> {
    /// Programs get the whole set each time. People see an error until it is mended, and a warning once.
    fn built(&self, report: &Report, elapsed: Duration, tree: &Tree) {
        self.progress.clear();
        let mut shown = self.shown.lock().expect("only one thread prints");
        let repeats = |diagnostic: &Diagnostic| diagnostic.is_error() || self.printer.format == PrintFormat::Json;
        self.printer.diagnostics(
            report.diagnostics.iter().filter(|diagnostic| repeats(diagnostic) || !shown.contains(diagnostic)),
            Some(tree),
        );
        self.printer.summary(report, elapsed);
        *shown = report.diagnostics.iter().filter(|diagnostic| !repeats(diagnostic)).cloned().collect();
    }

    fn notice(&self, diagnostic: &Diagnostic) {
        self.progress.clear();
        self.printer.diagnostics([diagnostic], None);
    }

    fn ready(&self, url: Option<&str>) {
        to_stdout(&match (self.printer.format, url) {
            (PrintFormat::Json, _) => Event::Ready { url }.to_json() + "\n",
            (_, Some(url)) => format!("watching, and serving at {url}; Ctrl-C stops\n"),
            (_, None) => "watching; Ctrl-C stops\n".into(),
        });
    }
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(arguments.build.jobs)?;
    let overrides = arguments.build.project.overrides(arguments.build.deny);
    let load_settings = |bytes: Option<&[u8]>| {
        let config = bytes.map_or_else(|| Config::load(&overrides), |bytes| Config::load_from(bytes, &overrides))?;
        let recipes = Bakers::new(&config);
        let (game, ddraw) = config.runtime_options();
        Ok(SessionSettings {
            roots: config.roots,
            recipes,
            policy: config.policy,
            site: SiteSettings {
                access: Access { origins: config.origins, hosts: config.hosts },
                named_sources: Some(named_sources),
                source_charset: config.script_encoding.name(),
                runtime_options: serde_json::json!({ "game": game, "ddraw": ddraw }).to_string(),
            },
        })
    };
    let bind = |address: &str| {
        daemon::bind(address).map_err(|error| usage_error(format!("cannot listen on {address}: {error}")))
    };
    let watch = Watch {
        config_path: std::path::absolute(overrides.config_path())
            .map_err(|error| usage_error(format!("cannot find the config: {error}")))?,
        load_settings: &load_settings,
        only: arguments.build.only.clone(),
        poll: arguments.poll,
        listener: arguments.listen.as_deref().map(bind).transpose()?,
        editor: arguments.edit.then(|| super::editor::opener(overrides.clone())),
        grace: Duration::from_secs(arguments.grace.into()),
    };
    daemon::watch(watch, &Terminal { printer, progress: Progress::new(), shown: Mutex::default() })?;
    Ok(SUCCESS)
}

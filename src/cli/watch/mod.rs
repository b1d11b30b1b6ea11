//! `vaultbake watch`

mod explorer;
mod finder;
mod review;
mod terminal;
mod unseen;

use super::print::Printer;
use super::{Outcome, SUCCESS, build, start_workers, usage_error};
use crate::bake::{Bakers, named_sources};
use crate::config::Config;
use crate::daemon::{self, Access, SessionSettings, SiteSettings, Watch};
use crate::findings::Sieve;
use review::BuildReview;
use std::time::Duration;
use terminal::Terminal;

/// Convert the layers, and keep the output current as they change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  vaultbake watch --listen 7013
  vaultbake watch --listen 7013 --edit --check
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
    /// Run `check` after each build, and report its findings with the build's
    #[arg(long, conflicts_with = "only")]
    check: bool,
    /// Look for changes by polling, as network and container mounts need
    #[arg(long)]
    poll: bool,
    /// How long a replaced output stays, for clients that hold an older manifest
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    grace: u32,
}

pub fn run(arguments: &Arguments, printer: &Printer) -> Outcome {
    start_workers(arguments.build.jobs)?;
    if arguments.build.findings.write_baseline.is_some() {
        return Err(usage_error("only `build` and `check` write the baseline; `watch` follows it"));
    }
    let overrides = arguments.build.overrides();
    let load_settings = |bytes: Option<&[u8]>| {
        let config = bytes.map_or_else(|| Config::load(&overrides), |bytes| Config::load_from(bytes, &overrides))?;
        let recipes = Bakers::new(&config);
        let (game, ddraw) = config.runtime_options();
        let (sieve, checked) = (Sieve::open(&config)?, arguments.check.then(|| config.clone()));
        Ok(SessionSettings {
            review: Box::new(BuildReview { sieve, only: arguments.build.only.clone(), checked }),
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
        finders: vec![
            ("@refs", finder::finder(overrides.clone())),
            ("@explore", explorer::explorer(overrides.clone())),
        ],
        grace: Duration::from_secs(arguments.grace.into()),
    };
    daemon::watch(watch, &Terminal::new(printer, arguments.build.findings.overview()))?;
    Ok(SUCCESS)
}

//! Follows the config while it is edited.

use super::{Session, SessionSettings};
use crate::daemon::outside::Outside;
use std::time::{Duration, Instant};
use vaultbake_diagnostics::{Code, Diagnostic};

const LONGEST_SAVE: Duration = Duration::from_secs(1);

impl Session<'_> {
    /// Loads the config if it has changed, or if the same one `is_outdated` because its paths lead
    /// elsewhere now. A broken config keeps the old settings. Returns whether anything changed.
    pub(super) fn reload_config(&mut self, is_outdated: bool) -> bool {
        let path = &self.watch.config_path;
        let loaded = match (self.read_config(), &self.config_bytes) {
            (Err(error), Some(_)) => {
                Err(Diagnostic::new(Code::Config, format!("cannot read the config {}: {error}", path.display())))
            }
            (bytes, known) if bytes.as_ref().ok() == known.as_ref() && !is_outdated && self.config_error.is_none() => {
                return false;
            }
            (bytes, _) => {
                self.config_bytes = bytes.ok();
                (self.watch.load_settings)(self.config_bytes.as_deref())
            }
        };
        let error = loaded
            .and_then(|settings| self.apply(settings))
            .err()
            .map(|error| error.note("the old settings stay in force", None));
        let is_old_news = error.is_some() && error == self.config_error;
        self.config_error = error;
        !is_old_news
    }

    /// Many editors empty a file and then write it. An empty config is valid, and would replace the user's settings.
    fn read_config(&self) -> std::io::Result<Vec<u8>> {
        let had_text = self.config_bytes.as_ref().is_some_and(|known| !known.is_empty());
        let give_up_at = Instant::now() + LONGEST_SAVE;
        loop {
            let bytes = std::fs::read(&self.watch.config_path)?;
            if !bytes.is_empty() || !had_text || Instant::now() >= give_up_at {
                return Ok(bytes);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn apply(
        &mut self,
        SessionSettings { roots, recipes, policy, review, site }: SessionSettings,
    ) -> Result<(), Diagnostic> {
        if roots.out == self.engine.tree().roots.out {
            self.engine.reconfigure(roots, recipes, policy);
        } else {
            let moved = self.watch.open_engine(roots, recipes, policy)?;
            self.tidy_for_good();
            self.engine = moved;
            self.start_watcher();
        }
        self.review = review;
        self.forget_output_folders();
        self.outside = Outside::default();
        if let Some(served) = &self.site {
            served.configure(site);
        }
        Ok(())
    }
}

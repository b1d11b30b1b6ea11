//! Follows the config while it is edited.

use super::{Session, Settings};
use crate::daemon::outside::Outside;
use crate::diagnostic::{Code, Diagnostic};

impl Session<'_> {
    /// A broken config keeps the old settings. Returns whether anything changed.
    pub(super) fn reload_config(&mut self) -> bool {
        let bytes = std::fs::read(&self.watch.config_path).ok();
        if bytes == self.config_bytes && self.config_error.is_none() {
            return false;
        }
        let loaded = match bytes {
            Some(_) => (self.watch.load_settings)(),
            None => Err(Diagnostic::new(
                Code::Config,
                format!("cannot read the config {}", self.watch.config_path.display()),
            )),
        };
        self.config_bytes = bytes;
        let error = loaded
            .and_then(|settings| self.apply(settings))
            .err()
            .map(|error| error.note("the old settings stay in force", None));
        let is_old_news = error.is_some() && error == self.config_error;
        self.config_error = error;
        !is_old_news
    }

    fn apply(&mut self, Settings { roots, recipes, policy, site }: Settings) -> Result<(), Diagnostic> {
        if roots.out == self.engine.tree().roots.out {
            self.engine.reconfigure(roots, recipes, policy);
        } else {
            let moved = self.watch.open_engine(roots, recipes, policy)?;
            self.tidy_for_good();
            self.engine = moved;
            self.output_folders.clear();
            self.start_watcher();
        }
        self.outside = Outside::default();
        if let Some(served) = &self.site {
            served.configure(site);
        }
        Ok(())
    }
}

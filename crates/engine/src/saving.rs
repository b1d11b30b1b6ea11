//! Saves the cache, while the engine goes on if need be.

use super::Engine;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_source::cannot_write;

impl Engine {
    pub fn save_cache(&mut self) -> Result<(), Diagnostic> {
        // If an earlier write failed, this one takes its place.
        drop(self.finish_saving_cache());
        self.start_saving_cache(&|| false)?;
        self.finish_saving_cache()
    }

    /// Leaves the writing to another thread, and reports a failure of the write before. Returns false if it was
    /// called off.
    pub fn start_saving_cache(&mut self, is_called_off: &dyn Fn() -> bool) -> Result<bool, Diagnostic> {
        if self.cache_writer.is_busy() {
            return Ok(false);
        }
        let earlier = self.finish_saving_cache();
        if self.cache_dirty {
            let manifest = self.manifest_stamp.filter(|_| self.lists_exactly_the_records());
            if let Some(encoded) = self.store.with_stamps(|stamps| self.cache.encode((stamps, manifest), is_called_off))
            {
                self.cache_writer.start(&self.store.folder, self.recipes.identity(), encoded);
                self.cache_dirty = false;
            }
        }
        earlier.map(|()| !self.cache_dirty)
    }

    fn lists_exactly_the_records(&self) -> bool {
        let is_published = !self.recheck_jobs && self.unpublished.is_empty() && self.options.only.is_empty();
        is_published && !self.manifest.has_stale_entries()
    }

    fn finish_saving_cache(&mut self) -> Result<(), Diagnostic> {
        let written = self.cache_writer.finish();
        self.cache_dirty |= written.is_err();
        written.map_err(|error| cannot_write(&self.store.folder, error))
    }
}

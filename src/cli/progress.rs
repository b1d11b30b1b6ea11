//! A progress bar that appears only on a terminal, and only once work has gone on for a while.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(300);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
        Progress(ProgressBar::hidden().with_style(style))
    }

    pub fn start(&self, jobs: usize) {
        self.clear();
        self.0.reset();
        self.0.set_length(jobs as u64);
    }

    pub fn advance(&self) {
        self.0.inc(1);
        if self.0.is_hidden() && self.0.elapsed() > DELAY && std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
        self.0.set_draw_target(ProgressDrawTarget::hidden());
    }
}

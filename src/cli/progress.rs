//! A progress bar that appears only on a terminal, and only once work has gone on for a while.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(300);

pub struct Progress {
    bar: ProgressBar,
    is_terminal: bool,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
        Progress { bar: ProgressBar::hidden().with_style(style), is_terminal: std::io::stderr().is_terminal() }
    }

    pub fn start(&self, jobs: usize) {
        self.clear();
        self.bar.reset();
        self.bar.set_length(jobs as u64);
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        if self.is_terminal && self.bar.is_hidden() && self.bar.elapsed() > DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

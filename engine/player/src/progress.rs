//! How far a headless run has come.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A bar that appears on a terminal once a run has proved long, and leaves nothing behind.
pub(super) struct Progress {
    bar: ProgressBar,
    is_shown: bool,
}

impl Progress {
    pub fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(ticks), ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style), is_shown: false }
    }

    pub fn advance(&mut self) {
        self.bar.inc(1);
        if !self.is_shown && self.bar.elapsed().as_millis() >= 500 {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.is_shown = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

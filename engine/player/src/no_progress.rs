//! Progress where there is neither a terminal nor a clock.

pub(super) struct Progress;

impl Progress {
    pub fn new(_ticks: u64) -> Self {
        Self
    }

    pub fn advance(&mut self) {}
}

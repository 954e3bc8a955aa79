//! What a game asks of its input.

use super::Game;
use crate::input::MeasuresFrames;

impl Game {
    /// Has the window report how long each frame took, as
    /// [`Input::frame_time`](crate::input::Input::frame_time). A recording grows by a line a frame.
    pub fn measure_frames(self) -> Self {
        self.resource(MeasuresFrames)
    }
}

//! From frames of any length to ticks of one length.

use crate::sim::DT;

#[derive(Default)]
pub struct Clock {
    /// Ticks that have passed and not yet been run.
    pending_ticks: f32,
}

impl Clock {
    /// Adds a frame of `seconds`, and returns how many whole ticks to run. The fraction left over
    /// is carried to the next frame.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        /// The most seconds that one frame can add. After a longer stall the game loses the extra
        /// time, rather than jumping ahead.
        const LONGEST_FRAME: f32 = 0.2;

        self.pending_ticks += seconds.min(LONGEST_FRAME) / DT;
        let whole_ticks = self.pending_ticks.floor();
        self.pending_ticks -= whole_ticks;
        whole_ticks as u32
    }

    /// The fraction of a tick left over after the last frame, from 0 to 1. Drawing uses it to
    /// interpolate between the last two ticks.
    pub fn blend(&self) -> f32 {
        self.pending_ticks
    }
}

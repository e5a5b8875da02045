//! From frames of any length to ticks of one length.

use crate::sim::DT;

#[derive(Default)]
pub struct Clock {
    /// Ticks that have passed and not yet been run.
    owed: f32,
}

impl Clock {
    /// The longest frame that is made up for, in seconds. After a worse stall the game slows
    /// rather than leaps.
    const LONGEST_FRAME: f32 = 0.2;

    /// Lets `seconds` pass, and returns the number of ticks to run.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.owed += seconds.min(Self::LONGEST_FRAME) / DT;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far the present lies from the tick before last to the last, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed
    }
}

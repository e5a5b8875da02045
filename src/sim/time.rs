//! Time in the simulation, which is counted in ticks.

use std::collections::VecDeque;

/// A count of steps of the simulation.
pub type Tick = u32;

/// Ticks in a second.
pub const TICK_RATE: u32 = 120;
/// Seconds in a tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// Converts seconds to the nearest whole number of ticks. A negative time gives 0.
pub fn ticks(seconds: f32) -> Tick {
    (seconds * TICK_RATE as f32 + 0.5) as Tick
}

pub fn seconds(ticks: Tick) -> f32 {
    ticks as f32 / TICK_RATE as f32
}

/// Things that fall due at a later tick.
pub struct Schedule<T> {
    /// The soonest first, and equals in the order in which they were added.
    waiting: VecDeque<(Tick, T)>,
}

impl<T> Default for Schedule<T> {
    fn default() -> Schedule<T> {
        Schedule {
            waiting: VecDeque::new(),
        }
    }
}

impl<T> Schedule<T> {
    /// Schedules `item` for the tick `due`, after any others that are due on the same tick.
    pub fn add(&mut self, due: Tick, item: T) {
        let place = self.waiting.partition_point(|(other, _)| *other <= due);
        self.waiting.insert(place, (due, item));
    }

    /// Removes and returns the earliest item that is due at or before `now`.
    pub fn take_due(&mut self, now: Tick) -> Option<T> {
        let (_, item) = self.waiting.pop_front_if(|(due, _)| *due <= now)?;
        Some(item)
    }
}

//! Noticing that plans lead nowhere, even though the ball may be rolling about.

use std::collections::BTreeSet;

use crate::grid::Cell;
use crate::sim::{Ball, Tick, World, seconds};

/// The time since the paint reached a new high, or the ball came to new ground.
#[derive(Default)]
pub struct Rut {
    since: Tick,
    most_painted: usize,
    /// The cells that the ball has been on since the last high.
    ground: BTreeSet<Cell>,
}

impl Rut {
    /// Call it every tick.
    pub fn observe(&mut self, ball: &Ball, world: &World) {
        let painted = world.board().painted();
        if painted > self.most_painted {
            self.most_painted = painted;
            self.ground.clear();
        }
        if self.ground.insert(ball.cell()) {
            self.since = world.now();
        }
    }

    pub fn seconds(&self, now: Tick) -> f32 {
        seconds(now - self.since)
    }

    /// Whether it is time to try something else. In a deep rut it is so now and then, which leaves
    /// plans the time to make the most of any change.
    pub fn calls_for_change(&self, now: Tick) -> bool {
        /// Seconds that outlast a struggle with enemies that unpaint, or a few tries at a detour.
        const DEEP: f32 = 60.0;
        /// Seconds: how long a change lasts, and how often one comes.
        const BOUT: f32 = 2.0;
        const INTERVAL: f32 = 12.0;
        let overdue = self.seconds(now) - DEEP;
        overdue >= 0.0 && overdue % INTERVAL < BOUT
    }
}

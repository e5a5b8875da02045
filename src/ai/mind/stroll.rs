//! Rolling from one nearby spot to another, for a ball with nowhere to be.

use std::f32::consts::TAU;
use std::ops::Range;

use rand::RngExt;

use super::Mind;
use crate::ai::blackboard::Blackboard;
use crate::ai::brinks::is_belt;
use crate::ai::routes::Way;
use crate::grid::{Cell, heading};
use crate::sim::{Ball, World, ticks};
use crate::tuning::Action;

impl Mind {
    /// Keeps an idle ball moving: once its current stroll has arrived or timed out, picks another
    /// nearby spot to roll to. With `Action::Wander`, it pauses between strolls.
    pub(super) fn stroll(&mut self, ball: &Ball, world: &World, blackboard: &mut Blackboard) {
        /// Seconds after which a stroll is given up.
        const STROLL_SECONDS: Range<f32> = 1.5..3.5;
        /// Seconds for which a wandering ball pauses between strolls.
        const PAUSE_SECONDS: Range<f32> = 0.4..1.2;
        /// The square of the tiles within which a stroll has arrived.
        const ARRIVED_SQUARED: f32 = 0.4;
        let now = world.now();
        let was_rolling = self.way == Way::Straight;
        let arrived = was_rolling && (self.goal - ball.pos).norm_squared() < ARRIVED_SQUARED;
        if !arrived && self.stroll_ends.is_some_and(|end| now < end) {
            return;
        }

        // Drawn even for a pause: seeded games depend on the number of draws.
        let stroll_seconds = blackboard.rng.random_range(STROLL_SECONDS);
        if self.action == Action::Wander && was_rolling {
            // With no way to go, the ball stays where it is.
            self.way = Way::Lost;
            self.stroll_ends = Some(now + ticks(blackboard.rng.random_range(PAUSE_SECONDS)));
        } else if let Some(spot) = pick_spot(ball, world, blackboard) {
            self.goal = spot.centre();
            self.way = Way::Straight;
            self.stroll_ends = Some(now + ticks(stroll_seconds));
        } else {
            self.way = Way::Lost;
            self.stroll_ends = None;
        }
    }
}

/// A random nearby cell that the ball can roll straight to, and that is not a conveyor belt. `None`
/// if a few tries find no such cell.
fn pick_spot(ball: &Ball, world: &World, blackboard: &mut Blackboard) -> Option<Cell> {
    /// Tiles to the end of a stroll.
    const STROLL_LENGTH: Range<f32> = 1.0..4.5;
    const TRIES: usize = 4;
    let terrain = blackboard.routes.terrain();
    for _ in 0..TRIES {
        let direction = heading(blackboard.rng.random_range(0.0..TAU));
        let length = blackboard.rng.random_range(STROLL_LENGTH);
        let spot = Cell::at(ball.pos + direction * length);
        if spot != ball.cell()
            && !is_belt(world.board().tile(spot))
            && terrain.is_clear(ball.pos, spot.centre(), ball.stats.radius)
        {
            return Some(spot);
        }
    }
    None
}

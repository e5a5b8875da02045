//! Noticing that the ball is getting nowhere, and giving way to a teammate.

use std::ops::Range;

use rand::RngExt;

use crate::ai::GameRng;
use crate::grid::{Cell, Vec2, unit};
use crate::sim::{Ball, Event, Tick, World, seconds, ticks};

/// Where and when the ball last got anywhere.
#[derive(Default)]
pub struct Stall {
    place: Vec2,
    since: Tick,
}

impl Stall {
    /// Starts again if the ball has rolled a tile, or changed some paint. Call it every tick.
    pub fn observe(&mut self, ball: &Ball, world: &World) {
        let has_painted = world.events().iter().any(|event| {
            matches!(*event, Event::Painted { ball: by, .. } | Event::Unpainted { ball: by, .. }
                if by == ball.id)
        });
        if has_painted || ball.distance_to(self.place) > 1.0 {
            self.restart(ball, world.now());
        }
    }

    pub fn restart(&mut self, ball: &Ball, now: Tick) {
        self.place = ball.pos;
        self.since = now;
    }

    /// Whether the ball has been held up for so long that its way must be blocked, as by a gap
    /// that is too narrow for it.
    pub fn is_blocked(&self, ball: &Ball, world: &World) -> bool {
        /// Seconds, which outlasts a scuffle, or the wait for a bridge to grow back.
        const LEAST_WAIT: f32 = 10.0;
        /// Tiles that the ball could have rolled through tar in the time.
        const LEAST_LOSS: f32 = 3.0;
        let waited = seconds(world.now() - self.since);
        // Top speed is thrust over damping, which may be 0.
        let damping = ball.stats.damping * world.rules().tar_drag;
        waited > LEAST_WAIT && waited * ball.stats.thrust > LEAST_LOSS * damping
    }

    /// If the ball is jammed against a teammate, draws lots for whether it is the one to give way.
    /// The teammate draws too, again and again, until just one of them does.
    pub fn give_way(&mut self, ball: &Ball, world: &World, rng: &mut GameRng) -> Option<Retreat> {
        /// Seconds of getting nowhere that make a jam.
        const JAM: f32 = 1.0;
        /// Tiles between two balls' surfaces within which they are in each other's way.
        const CROWDING: f32 = 0.3;
        /// Seconds for which it keeps out of the way.
        const RETREAT: Range<f32> = 1.0..3.0;
        if world.now() - self.since < ticks(JAM) {
            return None;
        }
        let teammate = world.painters_on_board().find(|other| {
            let gap = ball.distance_to(other.pos) - ball.radius() - other.radius();
            other.id != ball.id && other.side == ball.side && gap < CROWDING
        })?;
        self.restart(ball, world.now());
        if rng.random() {
            return None;
        }
        Some(Retreat {
            from: Cell::at(ball.pos + unit(teammate.pos - ball.pos)),
            until: world.now() + ticks(rng.random_range(RETREAT)),
        })
    }
}

/// Keeping out of a teammate's way.
pub struct Retreat {
    /// The cell a tile away in the teammate's direction. The two may have been on the same one.
    pub from: Cell,
    pub until: Tick,
}

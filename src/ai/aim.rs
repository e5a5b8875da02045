//! The heart of the game:
//!
//! ```text
//! target = position + velocity × velocity_intensity + stick × intent_intensity
//! ```

use super::forecast::ForecastPoint;
use crate::grid::{Vec2, ZERO};
use crate::sim::Ball;
use crate::tuning::Aiming;

/// Where an enemy aims: the player's position (`origin`), plus an offset for the player's
/// `velocity`, plus an offset for the player's stick (`intent`).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub origin: Vec2,
    pub velocity: Vec2,
    pub intent: Vec2,
}

impl Aim {
    /// Aims straight at the player, with no prediction.
    pub fn direct(player: &Ball) -> Aim {
        Aim {
            origin: player.pos,
            velocity: ZERO,
            intent: ZERO,
        }
    }

    /// Aims ahead of the player by its velocity and by its `stick`, each times a tuned multiplier
    /// (an intensity). `stick` is the delayed reading that the enemy knows.
    pub fn lead(player: &Ball, stick: Vec2, aiming: &Aiming) -> Aim {
        Aim {
            origin: player.pos,
            velocity: player.vel * aiming.lead.velocity_intensity,
            intent: stick * aiming.lead.intent_intensity,
        }
    }

    /// Aims at `point` of the player's forecast, split into two offsets: how far momentum alone
    /// carries the player (`velocity`), and how much the stick adds (`intent`).
    pub(super) fn intercept(player: &Ball, point: ForecastPoint) -> Aim {
        Aim {
            origin: player.pos,
            velocity: point.coasting - player.pos,
            intent: point.steered - point.coasting,
        }
    }

    /// This intercept aim with its velocity offset and its stick (`intent`) offset multiplied by
    /// their tuned scales. A scale of 1 trusts the forecast fully.
    pub(super) fn scaled(self, aiming: &Aiming) -> Aim {
        Aim {
            origin: self.origin,
            velocity: self.velocity * aiming.intercept.velocity_scale,
            intent: self.intent * aiming.intercept.intent_scale,
        }
    }

    /// The point aimed at: the player's position plus the offsets for its velocity and its stick.
    pub fn target(&self) -> Vec2 {
        self.origin + self.velocity + self.intent
    }
}

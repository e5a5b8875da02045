//! The heart of the game:
//!
//! ```text
//! target = position + velocity × velocity_intensity + stick × intent_intensity
//! ```

use super::forecast::ForecastPoint;
use crate::grid::{Vec2, ZERO};
use crate::sim::Ball;
use crate::tuning::Aiming;

/// The two vectors, each already multiplied by its intensity, and the player's position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub origin: Vec2,
    pub velocity: Vec2,
    pub intent: Vec2,
}

impl Aim {
    pub fn direct(player: &Ball) -> Aim {
        Aim {
            origin: player.pos,
            velocity: ZERO,
            intent: ZERO,
        }
    }

    /// `stick` is the player's, as late as the enemy knows it.
    pub fn lead(player: &Ball, stick: Vec2, aiming: &Aiming) -> Aim {
        Aim {
            origin: player.pos,
            velocity: player.vel * aiming.lead.velocity_intensity,
            intent: stick * aiming.lead.intent_intensity,
        }
    }

    /// The aim at a moment of the player's forecast: what momentum does by then, and what the
    /// stick adds.
    pub(super) fn intercept(player: &Ball, point: ForecastPoint) -> Aim {
        Aim {
            origin: player.pos,
            velocity: point.coasting - player.pos,
            intent: point.steered - point.coasting,
        }
    }

    /// An intercept, with each vector trusted as far as `aiming` says.
    pub(super) fn scaled(self, aiming: &Aiming) -> Aim {
        Aim {
            origin: self.origin,
            velocity: self.velocity * aiming.intercept.velocity_scale,
            intent: self.intent * aiming.intercept.intent_scale,
        }
    }

    pub fn target(&self) -> Vec2 {
        self.origin + self.velocity + self.intent
    }
}

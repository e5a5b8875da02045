//! The one way to move a ball.

use serde::{Deserialize, Serialize};

use super::needs::Need;
use crate::grid::Vec2;
use crate::tuning::PerSlot;

/// What a person, a brain or a replay asks of a ball for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Control {
    /// Of length at most 1.
    pub stick: Vec2,
    /// From 0 to 1.
    pub brake: f32,
    /// Starts a dash, which for an enemy is its attack, if one is ready.
    pub dash: bool,
    /// Uses an ability, for as long as it is held.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: PerSlot<bool>,
    /// The right stick, which turns the ball. At rest, the ball faces the way that it rolls.
    #[serde(skip_serializing_if = "is_default")]
    pub aim: Vec2,
    /// The need that the ball is seeing to, if it has any.
    #[serde(skip)]
    pub tend: Option<Need>,
}

impl Control {
    /// The stick alone.
    pub fn push(stick: Vec2) -> Control {
        Control {
            stick,
            ..Control::default()
        }
    }

    /// The full brake alone.
    pub fn stop() -> Control {
        Control {
            brake: 1.0,
            ..Control::default()
        }
    }

    /// To three decimals, which no thumb can tell apart and a replay stores in a third of the room.
    pub fn rounded(self) -> Control {
        Control {
            stick: self.stick.map(to_three_decimals),
            brake: to_three_decimals(self.brake),
            aim: self.aim.map(to_three_decimals),
            ..self
        }
    }

    /// With the stick and the brake brought into their ranges.
    pub(super) fn clamped(mut self) -> Control {
        self.brake = self.brake.clamp(0.0, 1.0);
        if self.stick.norm_squared() > 1.0 {
            self.stick.normalize_mut();
        }
        self
    }
}

fn to_three_decimals(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

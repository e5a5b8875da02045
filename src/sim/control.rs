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
    /// The need that the ball is trying to satisfy, if any.
    #[serde(skip)]
    pub tend: Option<Need>,
}

impl Control {
    /// A control that moves the stick and does nothing else.
    pub fn push(stick: Vec2) -> Control {
        Control {
            stick,
            ..Control::default()
        }
    }

    /// A control that brakes fully and does nothing else.
    pub fn stop() -> Control {
        Control {
            brake: 1.0,
            ..Control::default()
        }
    }

    /// This control with its stick, brake and aim rounded to three decimals. A player cannot feel
    /// the difference, and a replay stores it in a third of the space.
    pub fn rounded(self) -> Control {
        Control {
            stick: self.stick.map(to_three_decimals),
            brake: to_three_decimals(self.brake),
            aim: self.aim.map(to_three_decimals),
            ..self
        }
    }

    /// This control with the stick limited to length 1, and the brake to between 0 and 1.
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

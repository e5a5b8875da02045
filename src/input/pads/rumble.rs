//! Shaking a pad.

use std::time::{Duration, Instant};

use super::system::Motors;

/// How long the weakest rumble lasts.
const SHORTEST: Duration = Duration::from_millis(100);
/// How much longer the strongest lasts.
const EXTRA_LENGTH: Duration = Duration::from_millis(250);

pub struct Rumbler {
    motors: Motors,
    /// Of the latest rumble.
    strength: f32,
    ends: Instant,
}

impl Rumbler {
    pub fn new(motors: Motors) -> Rumbler {
        Rumbler {
            motors,
            strength: 0.0,
            ends: Instant::now(),
        }
    }

    /// Starts a rumble, unless a stronger one is still going. `strength` runs from 0 to 1; a
    /// stronger rumble also lasts longer, and uses more of the heavy motor.
    pub fn shake(&mut self, strength: f32) {
        let now = Instant::now();
        let is_drowned_out = now < self.ends && strength < self.strength;
        if strength <= 0.0 || is_drowned_out {
            return;
        }
        self.strength = strength.min(1.0);
        let length = SHORTEST + EXTRA_LENGTH.mul_f32(self.strength);
        self.ends = now + length;
        let heavy = self.strength * self.strength;
        self.motors.run(heavy, self.strength, length);
    }
}

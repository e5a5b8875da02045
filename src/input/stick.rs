//! From where a stick physically is to what the player means.

use crate::grid::{Vec2, unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StickResponse {
    /// The share of its travel that a stick can drift without moving the ball.
    pub dead_zone: f32,
    /// 1 is linear; more gives finer control near the centre.
    pub curve: f32,
}

impl Default for StickResponse {
    fn default() -> StickResponse {
        // A worn stick drifts by 0.12 on each axis, which is 0.17 on a diagonal.
        StickResponse {
            dead_zone: 0.18,
            curve: 1.0,
        }
    }
}

impl StickResponse {
    /// Many sticks stop just short of 1.
    const FULL_TRAVEL: f32 = 0.98;

    /// Turns a raw stick position into a push of length 0 to 1 in the same direction. The push is
    /// zero within the dead zone, and grows from there along the response curve.
    pub fn shape(self, raw: Vec2) -> Vec2 {
        let live_travel = Self::FULL_TRAVEL - self.dead_zone;
        let push = ((raw.norm() - self.dead_zone) / live_travel).clamp(0.0, 1.0);
        unit(raw) * push.powf(self.curve)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{ZERO, heading, vec2};

    #[test]
    fn drift_does_not_pass_in_any_direction() {
        /// How far off centre a worn stick rests, on each axis.
        const DRIFT: f32 = 0.12;
        assert_eq!(StickResponse::default().shape(vec2(DRIFT, -DRIFT)), ZERO);
        assert_eq!(StickResponse::default().shape(vec2(-DRIFT, 0.0)), ZERO);
    }

    #[test]
    fn a_nudge_is_a_small_push_the_same_way() {
        let any_direction = heading(0.3);
        // 0.26 is a tenth of the way from the dead zone (0.18) to full travel (0.98).
        let push = StickResponse::default().shape(any_direction * 0.26);
        assert!((push - any_direction * 0.1).norm() < 1e-5);
    }

    #[test]
    fn a_corner_is_no_more_than_a_full_push() {
        let push = StickResponse::default().shape(vec2(1.0, 1.0));
        assert!((push.norm() - 1.0).abs() < 1e-6);
    }
}

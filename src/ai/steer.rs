//! From where a ball wants to be to what it does with its stick.

use crate::grid::{Vec2, ZERO, unit};
use crate::sim::{Ball, Control, Surface};

/// Full stick towards `point`, aimed from where the ball's own velocity will carry it in `drift`
/// seconds.
pub fn at(ball: &Ball, point: Vec2, drift: f32) -> Control {
    Control::push(unit(point - ball.pos - ball.vel * drift))
}

/// Full stick towards `point`, angled to cancel any velocity across the line to it.
pub fn along(ball: &Ball, point: Vec2) -> Control {
    /// How far to push the stick against each tile a second of sideways speed (slide).
    const GAIN: f32 = 0.45;
    let direction = unit(point - ball.pos);
    let slide = ball.vel - direction * ball.vel.dot(&direction);
    Control::push(unit(direction - slide * GAIN))
}

/// Rolls to `point` and stops there, like a damped spring.
pub fn onto(ball: &Ball, point: Vec2) -> Control {
    /// How far to push the stick, where 1 is full, for each tile still to go.
    const PULL: f32 = 2.0;
    /// How far to push it back for each tile a second of speed, so as not to overshoot.
    const DAMPING: f32 = 0.7;
    let stick = (point - ball.pos) * PULL - ball.vel * DAMPING;
    Control::push(stick.cap_magnitude(1.0))
}

/// The stick and the brake that bring a ball on `ground` to the velocity `wanted` soonest. `wanted`
/// is first capped at the top speed on that ground.
pub fn at_velocity(ball: &Ball, ground: Surface, wanted: Vec2) -> Control {
    /// The rate at which an error in velocity is closed, per second.
    const GAIN: f32 = 14.0;
    /// A floor on the damping, per second, which keeps the top speed finite on slippery ground.
    const MIN_DAMPING: f32 = 0.5;
    /// The share of the thrust that is counted on for slowing. The rest is left for steering.
    const SLOWING_SHARE: f32 = 0.7;
    /// Keeps a ball with no thrust, no brake or no speed from dividing by zero.
    const TINY: f32 = 1e-3;
    let stats = &ball.stats;
    let thrust = stats.thrust * ground.grip;
    let damping = ground.damping(stats, 0.0);
    // At top speed, damping cancels the thrust.
    let top_speed = thrust / damping.max(MIN_DAMPING) + ground.belt.norm();
    let error = wanted.cap_magnitude(top_speed) - ball.vel;
    // Close the error, and also make up for the speed that damping takes away.
    let acceleration = error * GAIN + (ball.vel - ground.belt) * damping;

    let thrust = thrust.max(TINY);
    let mut control = Control::push((acceleration / thrust).cap_magnitude(1.0));
    if brake_helps(ground) {
        // The brake does whatever slowing the stick cannot.
        let slowing = -acceleration.dot(&unit(ball.vel));
        let full_brake = (stats.brake * ground.grip * ball.vel.norm()).max(TINY);
        control.brake = ((slowing - thrust * SLOWING_SHARE) / full_brake).clamp(0.0, 1.0);
    }
    control
}

/// Whether braking would help a ball to stop. The brake slows it relative to the ground, so on a
/// conveyor belt it only matches the belt's speed.
pub(super) fn brake_helps(ground: Surface) -> bool {
    ground.belt == ZERO
}

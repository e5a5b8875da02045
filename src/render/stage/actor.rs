//! What the picture remembers of a ball from frame to frame.

use nalgebra::UnitQuaternion;

use crate::grid::{unit, vec2};
use crate::render::{Camera, Sphere};
use crate::round::BallView;

/// The rate at which a flash fades and an arriving ball swells, per second.
const SETTLE_RATE: f32 = 4.0;
/// Seconds between the blinks of a ball that has just returned.
const BLINK_SECONDS: f32 = 0.18;
/// In points, so that a ball never shrinks to nothing.
const MIN_RADIUS: f32 = 0.5;

const FALL_SECONDS: f32 = 0.8;

pub struct Actor {
    pub ball: BallView,
    spin: UnitQuaternion<f32>,
    /// From 1 down to 0: the flash of a hit.
    flash: f32,
    /// From 1 down to 0, while a new ball swells to its size.
    arriving: f32,
}

impl Actor {
    /// An actor (the animation state) for a ball that appears at its full size straight away.
    pub fn new(ball: &BallView) -> Actor {
        Actor {
            ball: ball.clone(),
            spin: Sphere::at_rest(),
            flash: 0.0,
            arriving: 0.0,
        }
    }

    /// An actor for a ball that has just spawned, and grows from nothing to its full size.
    pub fn arriving(ball: &BallView) -> Actor {
        Actor {
            arriving: 1.0,
            ..Actor::new(ball)
        }
    }

    /// Makes the ball flash white, as it does when it is cracked.
    pub fn start_flash(&mut self) {
        self.flash = 1.0;
    }

    /// Updates the actor to the latest state of `ball`, and turns it by the distance that it has
    /// rolled.
    pub fn roll_to(&mut self, ball: &BallView) {
        self.spin = Sphere::rolled(self.spin, (ball.pos - self.ball.pos) / ball.radius);
        self.ball.clone_from(ball);
    }

    /// Runs down the hit flash and a new ball's growing animation by `dt` seconds.
    pub fn advance(&mut self, dt: f32) {
        self.flash = (self.flash - dt * SETTLE_RATE).max(0.0);
        self.arriving = (self.arriving - dt * SETTLE_RATE).max(0.0);
    }

    /// The sphere to draw for this ball. It grows as it arrives, flashes when hit, and blinks while
    /// it is shielded after a respawn. `flash_strength` is the player's setting for flashing, from
    /// 0 to 1.
    pub fn sphere(&self, camera: &Camera, flash_strength: f32) -> Sphere<'_> {
        let ball = &self.ball;
        let centre = camera.to_screen(ball.pos);
        let grown_share = 1.0 - self.arriving * self.arriving;
        let radius = ball.radius * camera.zoom * grown_share;
        // `shield` counts down in seconds, and the ball dims in every other stretch of it.
        let blinked_out = (ball.shield / BLINK_SECONDS) as u32 % 2 == 1;
        let opacity = if blinked_out {
            // With flashing turned down, the blink is shallower but still shows.
            0.6 - 0.45 * flash_strength
        } else {
            1.0
        };
        Sphere {
            spin: self.spin,
            cracks: ball.cracks,
            flash: self.flash * flash_strength,
            opacity,
            ..Sphere::new(&ball.look, centre, radius.max(MIN_RADIUS))
        }
    }
}

/// A ball that has left the game, on its way down.
pub struct FallingBall {
    actor: Actor,
    seconds: f32,
}

impl FallingBall {
    pub fn new(actor: Actor) -> FallingBall {
        FallingBall {
            actor,
            seconds: 0.0,
        }
    }

    /// Moves the fall on by `dt` seconds: the ball tumbles, loses its speed and sinks down the
    /// screen.
    pub fn advance(&mut self, dt: f32) {
        /// The share of its velocity that a ball keeps as it goes over the edge.
        const FALL_CARRY: f32 = 0.5;
        /// The rate at which a falling ball loses that, per second.
        const FALL_DRAG: f32 = 5.0;
        /// Down the screen, in tiles a second squared.
        const FALL_GRAVITY: f32 = 1.2;
        /// In radians a second.
        const FALL_TUMBLE: f32 = 9.0;

        let ball = &mut self.actor.ball;
        let drift = ball.vel * FALL_CARRY * (-FALL_DRAG * self.seconds).exp();
        let sinking = vec2(0.0, self.seconds * FALL_GRAVITY);
        ball.pos += (drift + sinking) * dt;
        self.actor.spin = Sphere::rolled(self.actor.spin, unit(ball.vel) * FALL_TUMBLE * dt);
        self.seconds += dt;
    }

    pub fn is_gone(&self) -> bool {
        self.seconds >= FALL_SECONDS
    }

    /// The sphere to draw for the falling ball. It shrinks throughout the fall, to 15% of its size,
    /// and fades out in the second half.
    pub fn sphere(&self, camera: &Camera, flash_strength: f32) -> Sphere<'_> {
        let remaining = 1.0 - self.seconds / FALL_SECONDS;
        let sphere = self.actor.sphere(camera, flash_strength);
        Sphere {
            radius: sphere.radius * (0.15 + 0.85 * remaining * remaining),
            opacity: remaining.min(0.5) * 2.0,
            ..sphere
        }
    }
}

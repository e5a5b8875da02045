//! From controls to impulses, and from the physics back to the balls.

use super::World;
use crate::grid::{Vec2, ZERO};
use crate::sim::physics::TOP_SPEED;
use crate::sim::{Ball, BallId, Control, DT, Strike, Surface};
use crate::tuning::PerSlot;

impl World {
    /// Carries out a ball's control for this tick: turns the ball, uses its abilities, advances its
    /// dash or attack, and applies the resulting impulse. Also ends a respawn shield that has run
    /// out.
    pub(super) fn apply_control(&mut self, id: BallId, control: Control) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let control = control.clamped();
        ball.stick = control.stick;
        if ball.shielded_until == self.tick {
            self.physics.make_solid(body);
        }

        // Facing is for aiming and seeing. Most computer balls do neither, so skip it for them.
        let uses_ability = control.abilities != PerSlot::default();
        let aims = ball.paints() && (ball.spec.is_armed() || ball.spec.is_player());
        if aims || ball.wits.sight.is_some() || control.aim != ZERO || uses_ability {
            ball.face(control.aim);
            self.use_abilities(id, control.abilities);
        }
        let mut burst = ZERO;
        if control.dash || self.ball(id).strike != Strike::Ready {
            burst = self.advance_strike(id, control.dash);
        }

        let pushed = self.velocity_change(id, &control, burst);
        let ball = self.ball_mut(id);
        ball.last_push = pushed;
        ball.vel_before_collision = ball.vel + pushed;
        self.physics.push(body, pushed);
    }

    /// The change that a ball's control, the ground under it and a dash's `burst` make to its
    /// velocity in this tick. For an anchored ball, it is the change that stops the ball.
    fn velocity_change(&self, id: BallId, control: &Control, burst: Vec2) -> Vec2 {
        /// More damping than this would turn a ball round within one tick.
        const MAX_DAMPING: f32 = 1.0 / DT;

        let ball = self.ball(id);
        if self.tick < ball.anchored_until {
            return -ball.vel;
        }
        let surface = Surface::of(self.board.tile(ball.cell()), &self.rules);
        // Rapier applies the ball's own damping; this is whatever the ground and the brake add.
        let damping = surface.damping(&ball.stats, control.brake) - ball.stats.damping;
        let acceleration =
            surface.drive(&ball.stats, control) - ball.vel * damping.min(MAX_DAMPING);
        acceleration * DT + burst
    }

    /// Copies a ball's new position and velocity from the physics, and keeps its old position as
    /// `last_pos`.
    pub(super) fn read_from_physics(&mut self, id: BallId) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let (pos, vel) = self.physics.position_and_velocity(body);
        ball.roll_to(pos);
        ball.vel = vel;
        // Rapier limits the speed only as a step begins, and a collision can add to it after that.
        if vel.norm_squared() > TOP_SPEED * TOP_SPEED {
            self.knock(id, ZERO);
        }
    }

    /// Lists in `maybe_collided` the balls whose contacts are worth looking up, which is slow.
    pub(super) fn find_possible_collisions(&mut self) {
        /// Tiles a second, just above rounding error.
        const FAINTEST_JOLT: f32 = 2e-5;

        self.maybe_collided.clear();
        if !self
            .balls_on_board()
            .any(|ball| ball.was_jolted_by(FAINTEST_JOLT))
        {
            return;
        }
        for ball in &self.balls {
            if ball.on_board() && self.may_have_collided(ball) {
                self.maybe_collided.push(ball.id);
            }
        }
    }

    /// Whether `ball` may have had a collision that matters, in a step in which something touched.
    /// A team's ball or one that can breed always may: pinned to a wall, it feels no jolt.
    fn may_have_collided(&self, ball: &Ball) -> bool {
        /// Tiles a second. A bumper kicks however gently it is touched.
        const BUMPER_JOLT: f32 = 0.01;
        /// Tiles a second. A smaller jolt to an enemy is too slight to need a sound.
        const AUDIBLE_JOLT: f32 = 2.0;

        let min_jolt = if self.has_bumpers {
            BUMPER_JOLT
        } else {
            AUDIBLE_JOLT
        };
        ball.paints() || ball.needs.is_some() || ball.was_jolted_by(min_jolt)
    }

    /// Moves a ball straight to `pos`, and stops it.
    pub fn place(&mut self, id: BallId, pos: Vec2) {
        let ball = self.ball_mut(id);
        let Some(body) = ball.body else { return };
        ball.jump_to(pos);
        let vel = ball.vel;
        self.physics.place(body, pos);
        self.knock(id, -vel);
    }

    /// Adds `change` to a ball's velocity at once, up to the top speed that the physics allows.
    pub(super) fn knock(&mut self, id: BallId, change: Vec2) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let vel = (ball.vel + change).cap_magnitude(TOP_SPEED);
        self.physics.push(body, vel - ball.vel);
        ball.vel = vel;
    }
}

//! From controls to impulses, and from the physics back to the balls.

use super::World;
use crate::grid::{Vec2, ZERO};
use crate::sim::physics::TOP_SPEED;
use crate::sim::{BallId, Control, DT, Strike, Surface};
use crate::tuning::PerSlot;

impl World {
    /// Carries out a ball's control: its abilities, its strike, and this tick's impulse.
    pub(super) fn drive(&mut self, id: BallId, control: Control) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let control = control.clamped();
        ball.stick = control.stick;
        if ball.shielded_until == self.tick {
            self.physics.make_solid(body);
        }

        // Most of a crowd neither looks nor shoots, and so is spared the work of facing.
        let uses_ability = control.abilities != PerSlot::default();
        if ball.paints() || ball.wits.sight.is_some() || control.aim != ZERO || uses_ability {
            ball.face(control.aim);
            self.use_abilities(id, control.abilities);
        }
        let mut burst = ZERO;
        if control.dash || self.ball(id).strike != Strike::Ready {
            burst = self.advance_strike(id, control.dash);
        }

        let pushed = self.push_on(id, &control, burst);
        let ball = self.ball_mut(id);
        ball.pushed = pushed;
        ball.vel_before_collision = ball.vel + pushed;
        self.physics.push(body, pushed);
    }

    /// The change that a ball's control, the ground under it and any `burst` make to its velocity
    /// in this tick.
    fn push_on(&self, id: BallId, control: &Control, burst: Vec2) -> Vec2 {
        /// More damping than this would turn a ball round within one tick.
        const MOST_DAMPING: f32 = 1.0 / DT;

        let ball = self.ball(id);
        if self.tick < ball.anchored_until {
            return -ball.vel;
        }
        let surface = Surface::of(self.board.tile(ball.cell()), &self.rules);
        // Rapier applies the ball's own damping; this is whatever the ground and the brake add.
        let damping = surface.damping(&ball.stats, control.brake) - ball.stats.damping;
        let acceleration =
            surface.drive(&ball.stats, control) - ball.vel * damping.min(MOST_DAMPING);
        acceleration * DT + burst
    }

    /// Takes a ball's new position and velocity from the physics.
    pub(super) fn read_back(&mut self, id: BallId) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let (pos, vel) = self.physics.position_and_velocity(body);
        ball.last_pos = ball.pos;
        ball.pos = pos;
        ball.vel = vel;
    }

    /// Whether a ball's contacts are worth a look. Most of a crowd's are not, and looking is slow.
    pub(super) fn may_have_collided(&self, id: BallId) -> bool {
        /// Tiles a second. Between enemies, a smaller jolt than this is not worth a sound.
        const AUDIBLE_JOLT: f32 = 2.0;
        /// Tiles a second, squared. A bumper kicks however gently it is touched.
        const LEAST_SQUARED_JOLT: f32 = 1e-4;

        let ball = self.ball(id);
        if !ball.on_board() {
            return false;
        }
        if ball.paints() || ball.needs.is_some() {
            return true;
        }
        let before_damping = ball.vel * (1.0 + ball.stats.damping * DT);
        let squared_jolt = (before_damping - ball.vel_before_collision).norm_squared();
        if self.has_bumpers {
            squared_jolt > LEAST_SQUARED_JOLT
        } else {
            squared_jolt > AUDIBLE_JOLT * AUDIBLE_JOLT
        }
    }

    /// Moves a ball in no time, and stops it.
    pub fn place(&mut self, id: BallId, pos: Vec2) {
        let ball = self.ball_mut(id);
        let Some(body) = ball.body else { return };
        ball.pos = pos;
        ball.last_pos = pos;
        let vel = ball.vel;
        self.physics.place(body, pos);
        self.knock(id, -vel);
    }

    /// Changes a ball's velocity at once, by an impulse.
    pub(super) fn knock(&mut self, id: BallId, change: Vec2) {
        let ball = &mut self.balls[id.index()];
        let Some(body) = ball.body else { return };
        let vel = (ball.vel + change).cap_magnitude(TOP_SPEED);
        self.physics.push(body, vel - ball.vel);
        ball.vel = vel;
    }
}

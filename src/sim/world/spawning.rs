//! Putting balls on the board, changing what they are, and taking them off it.

use std::sync::Arc;

use super::World;
use crate::grid::{Cell, Vec2, heading};
use crate::level::Side;
use crate::sim::{Ball, BallId, Event, Needs, Tick, ticks};
use crate::tuning::BallSpec;

impl World {
    /// Puts a new ball on the board at rest. The tile under it acts as if the ball had rolled onto
    /// it, so a team's ball paints it. The difficulty scales the numbers of a ball on
    /// no player's side.
    pub fn spawn(&mut self, spec: Arc<BallSpec>, side: Side, pos: Vec2) -> BallId {
        let id = BallId(self.balls.len());
        let mut ball = Ball::new(id, spec, side, pos, self.tick);
        if !ball.spec.is_player() && !self.has_player_on(side) {
            self.difficulty.apply(&mut ball.stats, &mut ball.wits);
        }
        if ball.paints() {
            self.painters.push(id);
        } else {
            self.apply_wild_vision(&mut ball.wits);
        }
        if ball.stats.needs {
            ball.needs = Some(Needs::at_birth(&self.need_rules));
        }
        ball.body = Some(self.physics.add(id, pos, &ball.stats));
        self.balls.push(ball);
        self.enter_cell(id, Cell::at(pos));
        id
    }

    /// Whether a person plays for `side`.
    fn has_player_on(&self, side: Side) -> bool {
        self.painters()
            .any(|ball| ball.side == side && ball.spec.is_player())
    }

    /// Brings a new ball into a game in progress, and reports its birth.
    pub fn give_birth(&mut self, spec: Arc<BallSpec>, side: Side, near: Vec2) {
        /// Tiles off centre, since two balls on the very same point have no way to part.
        const OFFSET: f32 = 0.05;

        // Using the count of balls as an angle gives each birth a new direction, with no random
        // draw.
        let pos = near + heading(self.balls.len() as f32) * OFFSET;
        let ball = self.spawn(spec, side, pos);
        self.events.push(Event::Born { ball, pos });
    }

    /// Puts a lost ball back on the board, at full health and its original size. For a short while
    /// it is shielded, and passes through other balls.
    pub fn respawn(&mut self, lost_id: BallId, at: Cell) {
        /// A shield must outlast this tick, or the ball would never be made solid again.
        const SHORTEST_SHIELD: Tick = 2;

        let lost = self.ball(lost_id);
        let mut ball = Ball::new(
            lost_id,
            lost.spec.clone(),
            lost.side,
            at.centre(),
            self.tick,
        );
        // Keep its numbers as the difficulty and the mode have changed them.
        ball.stats = lost.stats;
        ball.wits = lost.wits;
        ball.home = lost.home;
        // Respawning must not count as entering the tile: under some paint rules, that would undo
        // its finished paint.
        ball.appear_on(at);

        let body = self.physics.add(lost_id, ball.pos, &ball.stats);
        self.physics.make_ghostly(body);
        ball.body = Some(body);
        ball.shielded_until = self.tick + ticks(self.rules.shield).max(SHORTEST_SHIELD);
        self.events.push(Event::Returned {
            ball: lost_id,
            pos: ball.pos,
        });
        *self.ball_mut(lost_id) = ball;
    }

    /// Takes a ball off the board unharmed, with all that it carries.
    pub fn withdraw(&mut self, id: BallId) {
        let pos = self.ball(id).pos;
        self.remove(id, Event::Left { ball: id, pos });
    }

    /// Takes a ball off the board, if it is on it, and reports the event `why`. A ball that was
    /// destroyed drops its cargo.
    pub(super) fn remove(&mut self, id: BallId, why: Event) {
        let Some(body) = self.ball_mut(id).body.take() else {
            return;
        };
        self.physics.remove(body);
        if why.lost_ball().is_some() {
            self.drop_cargo(id);
        }
        self.events.push(why);
    }

    /// The team balls that broke, fell, died or were swallowed in the last tick.
    pub fn painters_just_lost(&self) -> Vec<BallId> {
        self.events
            .iter()
            .filter_map(Event::lost_ball)
            .filter(|&id| self.ball(id).paints())
            .collect()
    }

    /// Sets a ball's size, where 1 is its original. Its radius goes with the square root of the
    /// size, and its mass with the square. It grows only against other balls: against walls it
    /// keeps its original radius, so it can always leave by the gap that it came in by.
    pub fn resize(&mut self, id: BallId, size: f32) {
        let ball = &mut self.balls[id.index()];
        ball.size = size;
        let radius = ball.radius();
        if let Some(body) = &mut ball.body {
            self.physics
                .grow(body, radius, ball.stats.mass * size * size);
        }
    }

    /// Gives a ball the thrust that takes it to `speed` tiles a second on firm ground.
    pub fn set_top_speed(&mut self, id: BallId, speed: f32) {
        /// Top speed is thrust over damping. Without this floor, an undamped ball would get no
        /// thrust.
        const MIN_DAMPING: f32 = 0.5;

        let stats = &mut self.ball_mut(id).stats;
        stats.thrust = speed * stats.damping.max(MIN_DAMPING);
    }

    /// Sets the share of a ball's health that is left, from 0 to 1. Even at 0, the ball breaks only
    /// when it is next hurt.
    pub fn set_health(&mut self, id: BallId, health: f32) {
        let ball = self.ball_mut(id);
        ball.damage = ball.stats.toughness * (1.0 - health);
    }
}

//! Things that lie on the board until a ball rolls over them, and balls that grow and swallow.

use serde::{Deserialize, Serialize};

use super::{BallId, Event, World};
use crate::grid::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Gem,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loot {
    pub sort: Sort,
    pub pos: Vec2,
    pub value: f32,
}

impl World {
    /// Hands each piece of loot to the first ball of a side that touches it.
    pub(super) fn pick_up(&mut self) {
        /// Tiles.
        const RADIUS: f32 = 0.3;
        let (balls, events) = (&self.balls, &mut self.events);
        self.loot.retain(|&Loot { sort, pos, value }| {
            let mut takers = self.painters.iter().map(|&id| &balls[id]).filter(|ball| ball.on_board());
            let taker =
                takers.find(|ball| (ball.pos - pos).norm_squared() < (ball.radius() + RADIUS).powi(2));
            events.extend(taker.map(|ball| Event::Took { ball: ball.id, sort, pos, value }));
            taker.is_none()
        });
    }

    /// Sets a ball's size. It grows only against other balls: to a wall it stays as it was made, so
    /// that no gap that it came in by can trap it.
    pub fn resize(&mut self, id: BallId, size: f32) {
        let ball = &mut self.balls[id];
        ball.size = size;
        if let Some(body) = &mut ball.body {
            self.physics.grow(body, ball.stats.radius * size.sqrt(), ball.stats.mass * size * size);
        }
    }

    /// Whether `eater` is big enough to swallow `victim`, where that is allowed at all.
    pub fn could_swallow(&self, eater: BallId, victim: BallId) -> bool {
        let (eater, victim) = (&self.balls[eater], &self.balls[victim]);
        eater.paints()
            && victim.paints()
            && self.swallow_ratio.is_some_and(|ratio| eater.size >= ratio * victim.size)
    }
}

//! Things that lie on the board until a ball rolls over them, and balls that grow and swallow.

use serde::{Deserialize, Serialize};

use super::{Ball, BallId, Event, World};
use crate::grid::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LootKind {
    /// Counted at once.
    Gem,
    /// These two are carried.
    Haul,
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loot {
    pub sort: LootKind,
    pub pos: Vec2,
    pub value: f32,
}

impl World {
    /// Hands each piece of loot to the first ball of a side that touches it.
    pub(super) fn pick_up(&mut self) {
        /// Tiles.
        const RADIUS: f32 = 0.3;
        let (balls, events) = (&mut self.balls, &mut self.events);
        self.loot.retain(|&Loot { sort, pos, value }| {
            let touches = |ball: &Ball| {
                ball.on_board()
                    && (ball.pos - pos).norm_squared() < (ball.radius() + RADIUS).powi(2)
            };
            let Some(&id) = self.painters.iter().find(|&&id| touches(&balls[id])) else {
                return true;
            };
            balls[id].haul += if sort == LootKind::Haul { value } else { 0.0 };
            balls[id].has_key |= sort == LootKind::Key;
            events.push(Event::Took {
                ball: id,
                sort,
                pos,
                value,
            });
            false
        });
    }

    /// Leaves what a lost ball carried where it can be picked up.
    pub(super) fn drop_carried(&mut self, id: BallId) {
        let ball = &mut self.balls[id];
        let pos = if self.board.is_haven(ball.cell()) {
            ball.cell()
        } else {
            ball.haven
        }
        .centre();
        let haul = (ball.haul > 0.0).then(|| Loot {
            sort: LootKind::Haul,
            pos,
            value: std::mem::take(&mut ball.haul),
        });
        let key = std::mem::take(&mut ball.has_key).then_some(Loot {
            sort: LootKind::Key,
            pos: pos.add_scalar(0.3),
            value: 2.0,
        });
        self.loot.extend(haul.into_iter().chain(key));
    }

    /// Sets a ball's size. It grows only against other balls: to a wall it stays as it was made, so
    /// that no gap that it came in by can trap it.
    pub fn resize(&mut self, id: BallId, size: f32) {
        let ball = &mut self.balls[id];
        ball.size = size;
        if let Some(body) = &mut ball.body {
            self.physics.grow(
                body,
                ball.stats.radius * size.sqrt(),
                ball.stats.mass * size * size,
            );
        }
    }

    /// Whether `eater` is big enough to swallow `victim`, where that is allowed at all.
    pub fn could_swallow(&self, eater: BallId, victim: BallId) -> bool {
        let (eater, victim) = (&self.balls[eater], &self.balls[victim]);
        eater.paints()
            && victim.paints()
            && self
                .swallow_ratio
                .is_some_and(|ratio| eater.size >= ratio * victim.size)
    }
}

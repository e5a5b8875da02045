//! Loot on the board, and in the balls that carry it.

use super::World;
use crate::sim::{Ball, BallId, Cargo, Event, Loot, LootKind};

impl World {
    pub fn loot(&self) -> &[Loot] {
        &self.loot
    }

    pub fn add_loot(&mut self, loot: Loot) {
        self.loot.push(loot);
    }

    pub fn set_cargo(&mut self, id: BallId, cargo: Cargo) {
        self.ball_mut(id).cargo = cargo;
    }

    /// Gives each piece of loot that a team's ball is touching to that ball. If several touch it,
    /// the lowest id takes it.
    pub(super) fn pick_up_loot(&mut self) {
        for index in 0..self.painters.len() {
            let ball = self.painters[index];
            while let Some(place) = self.loot_touched_by(self.ball(ball)) {
                let loot = self.loot.remove(place);
                self.ball_mut(ball).cargo.add(loot);
                let Loot { kind, pos, value } = loot;
                self.events.push(Event::Took {
                    ball,
                    kind,
                    pos,
                    value,
                });
            }
        }
    }

    /// The index of the first piece of loot that `ball` is touching.
    fn loot_touched_by(&self, ball: &Ball) -> Option<usize> {
        /// Tiles.
        const LOOT_RADIUS: f32 = 0.3;

        if !ball.on_board() {
            return None;
        }
        self.loot
            .iter()
            .position(|loot| ball.touches(loot.pos, LOOT_RADIUS))
    }

    /// Drops a lost ball's haul (Raid's treasure) and vault key as loot: on its own cell if that is
    /// safe, and otherwise on the last safe cell that it entered.
    pub(super) fn drop_cargo(&mut self, carrier: BallId) {
        /// Tiles right and down from any haul, so that both can be seen.
        const KEY_OFFSET: f32 = 0.3;
        /// The haul that a computer ball takes the key to be worth.
        const KEY_VALUE: f32 = 2.0;

        let ball = &mut self.balls[carrier.index()];
        let cargo = std::mem::take(&mut ball.cargo);
        let cell = if self.board.is_safe(ball.cell()) {
            ball.cell()
        } else {
            ball.last_safe_cell
        };
        if cargo.haul > 0.0 {
            self.add_loot(Loot {
                kind: LootKind::Haul,
                pos: cell.centre(),
                value: cargo.haul,
            });
        }
        if cargo.has_key {
            let pos = cell.centre().add_scalar(KEY_OFFSET);
            self.add_loot(Loot {
                kind: LootKind::Key,
                pos,
                value: KEY_VALUE,
            });
        }
    }
}

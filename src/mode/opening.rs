//! The start of a game, as a mode puts its balls on the board.

use std::collections::VecDeque;
use std::sync::Arc;

use super::setup::Setup;
use crate::ai::GameRng;
use crate::grid::Cell;
use crate::level::{Level, Side};
use crate::sim::{BallId, World};
use crate::text::Problems;
use crate::tuning::{BallSpec, Tuning};

/// What a mode starts from.
pub struct Opening<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    pub setup: &'a Setup,
    pub world: &'a mut World,
    pub rng: &'a mut GameRng,
}

impl<'a> Opening<'a> {
    /// `count` cells for players to start on: the level's own player starts, and then the free
    /// floor nearest to the first of those, found breadth first.
    pub(super) fn starting_cells(&self, count: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self
            .level
            .player_starts()
            .take(count)
            .map(|start| start.cell)
            .collect();
        let mut reached = self.level.tiles.map(|_| false);
        let mut frontier: VecDeque<Cell> = cells.iter().take(1).copied().collect();
        while cells.len() < count
            && let Some(at) = frontier.pop_front()
        {
            if self.is_free_floor(at) && !cells.contains(&at) {
                cells.push(at);
            }
            for next in at.neighbours() {
                if self.world.board().tile(next).is_ground() && !reached[next] {
                    reached[next] = true;
                    frontier.push_back(next);
                }
            }
        }
        // If the board has too few cells, repeat them, so that players share.
        cells.iter().copied().cycle().take(count).collect()
    }

    /// Whether `at` is ordinary floor on which the level starts no ball.
    fn is_free_floor(&self, at: Cell) -> bool {
        self.level.tiles[at].is_ordinary_floor()
            && self.level.starts.iter().all(|start| start.cell != at)
    }

    /// The ball spec that the level gives the player in `seat` (the player's number, from 0). A
    /// seat beyond the level's last player start uses that last start's spec, and a level with no
    /// start gives the default player.
    pub(super) fn level_player(&self, seat: usize) -> &'a Arc<BallSpec> {
        match self.level.player_starts().take(seat + 1).last() {
            Some(start) => &start.ball,
            None => self.tuning.player(),
        }
    }

    /// The level's ball spec for the player in `seat` (the player's number, from 0), given that
    /// seat's colours and name and then edited by `change`.
    pub(super) fn seated_player(
        &self,
        seat: usize,
        change: impl FnOnce(&mut BallSpec),
    ) -> Arc<BallSpec> {
        self.derive(self.level_player(seat), |spec| {
            if let Some(look) = self.tuning.seats.get(seat) {
                *spec.look_mut() = look.clone();
            }
            change(spec);
        })
    }

    /// A copy of the ball spec `kind`, edited by `change`.
    pub(super) fn derive(
        &self,
        kind: &BallSpec,
        change: impl FnOnce(&mut BallSpec),
    ) -> Arc<BallSpec> {
        // Problems are ignored on purpose. Rivals and classes were checked as the data was loaded,
        // and if a randomly drawn setting makes the brain invalid, the copy keeps the brain of
        // `kind`.
        let mut ignored = Problems::default();
        kind.derive(&self.tuning.library, &mut ignored, change)
    }

    pub(super) fn spawn(&mut self, spec: Arc<BallSpec>, side: Side, at: Cell) -> BallId {
        self.world.spawn(spec, side, at.centre())
    }

    /// Spawns, as a wild enemy, every ball in the level that is not a player's.
    pub(super) fn release_enemies(&mut self) {
        for start in &self.level.starts {
            if !start.ball.is_player() {
                self.spawn(start.ball.clone(), Side::Wild, start.cell);
            }
        }
    }
}

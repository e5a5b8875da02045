//! The cells that the autopilot means to roll through.

use std::collections::VecDeque;

use super::search::{Pose, Scope, Search};
use super::tolls::TILE_COST;
use crate::grid::Cell;
use crate::sim::{Ball, Board};

/// How many of its next cells a ball may pick a route up at.
const REJOINING_CELLS: usize = 6;

#[derive(Default)]
pub struct Route {
    /// The cells to roll into, the next first.
    cells: VecDeque<Cell>,
    /// The cell that they lead on from.
    from: Cell,
    /// Whether it took so long a search that it is followed to its end, not planned afresh on
    /// each tile.
    is_kept: bool,
}

impl Route {
    /// A route that is to be replaced once the ball moves on.
    pub fn brief(from: Cell, cells: Vec<Cell>) -> Route {
        Route {
            cells: cells.into(),
            from,
            is_kept: false,
        }
    }

    /// A route that is to be followed to its end.
    pub fn kept(from: Cell, cells: Vec<Cell>) -> Route {
        Route {
            is_kept: true,
            ..Route::brief(from, cells)
        }
    }

    /// The cells to roll into, the next first.
    pub fn path(&mut self) -> &[Cell] {
        self.cells.make_contiguous()
    }

    /// Makes a kept route lead on from where `ball` is now. Returns false if it is not kept, has
    /// come to its end or is out of easy reach, and so a new one is needed.
    pub fn resume(&mut self, ball: &Ball, search: &mut Search, board: &Board) -> bool {
        if !self.is_kept {
            return false;
        }
        let here = ball.cell();
        if here == self.from {
            return true;
        }
        let last = std::mem::replace(&mut self.from, here);
        if let Some(index) = self.index_of(here, board) {
            self.cells.drain(..=index);
            return !self.cells.is_empty();
        }
        if self.rejoin(Pose::of(ball), search, board).is_some() {
            return true;
        }
        // A nearby search will not step onto hard ground, which may just have thrown the ball back.
        self.cells.push_front(last);
        here.steps_to(last) == 1
    }

    /// Replaces the start of the route with a way from `pose` to one of its next few cells.
    fn rejoin(&mut self, pose: Pose, search: &mut Search, board: &Board) -> Option<()> {
        let cost_of_the_rest = |at| {
            let cells_short = REJOINING_CELLS - self.index_of(at, board)?;
            Some(cells_short as u32 * TILE_COST)
        };
        let leg = search.best_leg(pose, Scope::Nearby, board, |_| 0, cost_of_the_rest)?;
        let index = self.index_of(leg.end.cell, board)?;
        self.cells.drain(..=index);
        for &cell in leg.cells.iter().rev() {
            self.cells.push_front(cell);
        }
        Some(())
    }

    /// Which of the next few cells leaves a ball standing on `at`, if any does.
    fn index_of(&self, at: Cell, board: &Board) -> Option<usize> {
        let mut next_cells = self.cells.iter().take(REJOINING_CELLS);
        next_cells.position(|&cell| board.teleport_destination(cell) == at)
    }
}

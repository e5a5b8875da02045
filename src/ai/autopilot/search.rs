//! The cheapest way across the board for a ball with momentum, to which turning is a cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Cell, Grid, cell};
use crate::sim::{Board, Footing};
use crate::tuning::Tile;

/// The cost of one tile of open floor. Costs are roughly times.
pub const TILE: u32 = 10;

/// A cell, and the index into [`Cell::SIDES`] of the way that the ball is rolling.
pub type Pose = (Cell, usize);

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    cost: u32,
    /// The way that the ball was rolling one step earlier.
    before: u8,
}

pub struct Search {
    visits: Grid<[Visit; 4]>,
    /// What each tile costs for what it is and what lies beside it; `None` if it cannot be rolled on.
    tolls: Grid<Option<u8>>,
    searches: u32,
    open: BinaryHeap<Reverse<(u32, i16, i16, u8)>>,
}

impl Search {
    pub fn new(board: &Board) -> Search {
        let toll = |at: Cell| {
            let beside =
                |tile: Tile| u8::from(at.neighbours().iter().any(|&next| board.tile(next) == tile));
            let own = match board.tile(at) {
                Tile::Tar => 30,
                Tile::Crumble => 22,
                Tile::Ice | Tile::Teleporter(_) => 14,
                tile => tile.is_ground().then_some(TILE as u8)?,
            };
            Some(own + 2 * beside(Tile::Void) + 3 * beside(Tile::Bumper))
        };
        let tolls = Grid::from_fn(board.tiles().size(), toll);
        Search {
            visits: tolls.map(|_| Default::default()),
            tolls,
            searches: 0,
            open: BinaryHeap::new(),
        }
    }

    /// Appends to `path` the cells to roll into from `start` to the best end, and returns the pose there.
    /// `extra` adds to the cost of entering a cell; `ending` is the cost of stopping on one, if it will do.
    pub fn run(
        &mut self,
        board: &Board,
        start: Pose,
        extra: impl Fn(Cell) -> u32,
        ending: impl Fn(Cell) -> Option<u32>,
        path: &mut Vec<Cell>,
    ) -> Option<Pose> {
        /// Marks the visits that come straight from the start, which may itself be visited again.
        const FIRST: u8 = 4;
        self.searches += 1;
        self.open.clear();
        let mut best: Option<(u32, Pose)> = None;
        let mut next = Some((0, start, true));
        while let Some((cost, (at, way), is_start)) =
            next.filter(|(cost, ..)| best.is_none_or(|best| *cost < best.0))
        {
            if let Some(more) = (!is_start).then(|| ending(at)).flatten() {
                best = best
                    .filter(|best| best.0 <= cost + more)
                    .or(Some((cost + more, (at, way))));
            }
            for turn in 0..4 {
                let onward = (way + turn) % 4;
                let Some((lands, toll)) = self.step(board, at, onward, turn) else {
                    continue;
                };
                let (visit, cost) = (&mut self.visits[lands][onward], cost + toll + extra(lands));
                if visit.search != self.searches || cost < visit.cost {
                    *visit = Visit {
                        search: self.searches,
                        cost,
                        before: if is_start { FIRST } else { way as u8 },
                    };
                    self.open.push(Reverse((
                        cost,
                        lands.x as i16,
                        lands.y as i16,
                        onward as u8,
                    )));
                }
            }
            let popped = std::iter::from_fn(|| self.open.pop());
            let mut poses = popped.map(|Reverse((cost, x, y, way))| {
                (cost, (cell(x.into(), y.into()), way.into()), false)
            });
            next = poses.find(|&(cost, (at, way), _): &(u32, Pose, bool)| {
                self.visits[at][way].cost == cost
            });
        }

        let (end, from) = (best?.1, path.len());
        let (mut at, mut way) = end;
        while way != usize::from(FIRST) {
            let entered = board.landing(at);
            path.push(entered);
            (at, way) = (
                entered - Cell::SIDES[way],
                self.visits[at][way].before.into(),
            );
        }
        path[from..].reverse();
        Some(end)
    }

    /// Where a step from `at` lands and what it costs, after `turn` quarter turns.
    fn step(&self, board: &Board, at: Cell, way: usize, turn: usize) -> Option<(Cell, u32)> {
        let next = at + Cell::SIDES[way];
        let mut cost = u32::from((*self.tolls.get(next)?)?);
        let turning = [0, 11, 24, 11][turn];
        cost += turning
            * if matches!(board.tile(at), Tile::Ice | Tile::Crumble) {
                3
            } else {
                1
            };
        match board.tile(next) {
            Tile::Conveyor(belt) if belt as usize == way => cost -= 3,
            Tile::Conveyor(_) => cost += 12,
            Tile::Crumble if board.spot(next).footing != Footing::Firm => cost += 8 * TILE,
            _ => {}
        }
        Some((board.landing(next), cost))
    }
}

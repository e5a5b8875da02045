//! The board as a cautious ball sees it: where it may roll, and how near the danger is.

use std::collections::BTreeMap;

use super::brinks::BrinkDistances;
use crate::grid::{Cell, Grid, Vec2, cell, crossings, perpendicular, unit};
use crate::sim::{Ball, Board};
use crate::tuning::{Tile, TileForm};

/// What a cell is to a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Free,
    Teleporter,
    /// A wall, a bumper, a pit, or floor that would crumble.
    Blocked,
}

impl Passage {
    fn of(tile: Tile) -> Passage {
        match tile.form() {
            TileForm::Ground => Passage::Free,
            TileForm::Teleporter => Passage::Teleporter,
            TileForm::Crumbling | TileForm::Pit | TileForm::Block | TileForm::Bumper => {
                Passage::Blocked
            }
        }
    }
}

/// A roll from one cell to the next.
#[derive(Clone, Copy)]
pub struct Step {
    pub into: Cell,
    /// Where the ball then stands: `into`, unless that is a teleporter.
    pub lands: Cell,
}

pub struct Terrain {
    /// How many of the board's opened gates and doors it knows of.
    openings: usize,
    passages: Grid<Passage>,
    /// Where each teleporter leads.
    teleporter_exits: BTreeMap<Cell, Cell>,
    /// How many cells above and to the left of each corner are not free, so that a whole
    /// rectangle can be cleared with four lookups. An opened gate still counts, which only
    /// means that a line near it is traced in full.
    obstacle_sums: Grid<u32>,
    /// Steps from each cell to the brink of a pit, or to a belt that might lead to one.
    brink_distances: BrinkDistances,
}

impl Terrain {
    /// Precomputes what routes need to know of the board: which cells can be rolled on, where
    /// teleporters lead, and how far each cell is from a drop.
    pub fn new(board: &Board) -> Terrain {
        let passages = board.tiles().map(|&tile| Passage::of(tile));
        let teleporter_exits = passages
            .find(|&passage| passage == Passage::Teleporter)
            .map(|at| (at, board.teleport_destination(at)))
            .collect();
        Terrain {
            openings: board.opened().len(),
            obstacle_sums: obstacle_sums(&passages),
            brink_distances: BrinkDistances::new(board),
            passages,
            teleporter_exits,
        }
    }

    /// Whether the board's layout has changed since this was worked out, as when a gate opens.
    pub fn is_stale(&self, board: &Board) -> bool {
        self.openings != board.opened().len()
    }

    /// Takes in the gates and doors that have opened since it was last up to date.
    pub fn catch_up(&mut self, board: &Board) {
        let opened = &board.opened()[self.openings..];
        for &at in opened {
            self.passages[at] = Passage::of(board.tile(at));
        }
        self.brink_distances.open(opened, board);
        self.openings = board.opened().len();
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.passages.size()
    }

    pub fn has_teleporters(&self) -> bool {
        !self.teleporter_exits.is_empty()
    }

    /// Whether a route may cross `at`. A cell off the board is blocked.
    pub fn passage(&self, at: Cell) -> Passage {
        self.passages.get(at).copied().unwrap_or(Passage::Blocked)
    }

    /// Where a ball that rolls into `at` ends up: `at` itself, or a teleporter's exit. `None` if
    /// `at` is blocked.
    pub fn landing(&self, at: Cell) -> Option<Cell> {
        match self.passage(at) {
            Passage::Free => Some(at),
            Passage::Teleporter => self.teleporter_exits.get(&at).copied(),
            Passage::Blocked => None,
        }
    }

    /// Whether a route may enter `at`: it is not a wall, a pit or another blocked cell.
    pub fn is_open(&self, at: Cell) -> bool {
        self.landing(at).is_some()
    }

    /// The steps that a ball may take from `at`.
    pub fn steps_from(&self, at: Cell) -> impl Iterator<Item = Step> {
        at.neighbours().into_iter().filter_map(|into| {
            let lands = self.landing(into)?;
            Some(Step { into, lands })
        })
    }

    /// Steps from `at` to the nearest cell from which a ball could fall; at most 255, and 0 off the
    /// board.
    pub fn brink_distance(&self, at: Cell) -> u8 {
        self.brink_distances.at(at)
    }

    /// Whether the ball might fall: the nearest brink (a cell from which it could fall) is no
    /// farther off than it needs to stop at its current speed.
    pub fn is_risky(&self, ball: &Ball) -> bool {
        /// Tiles that a stop takes on ice, for each tile a second.
        const STOPPING_SECONDS: f32 = 0.5;
        // A tile less, since the ball may already be at the edge of its own cell.
        let room = f32::from(self.brink_distance(ball.cell())) - 1.0;
        // `room <= speed * STOPPING_SECONDS`, squared to save a square root.
        room <= 0.0
            || room * room <= ball.vel.norm_squared() * (STOPPING_SECONDS * STOPPING_SECONDS)
    }

    /// Whether a ball of `radius` can roll straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        /// The share of the radius that counts. A little slack lets a ball that leans on a wall
        /// see along it.
        const RADIUS_SHARE: f32 = 0.9;
        /// Tiles. Any ball is taken to fit a corridor one tile wide.
        const MAX_RADIUS: f32 = 0.45;
        let radius = (radius * RADIUS_SHARE).min(MAX_RADIUS);
        let top_left = Cell::at(from.inf(&to).add_scalar(-radius));
        let bottom_right = Cell::at(from.sup(&to).add_scalar(radius));
        if self.is_rectangle_free(top_left, bottom_right) {
            return true;
        }

        // Something is in the bounding box, so trace the centre line and both edges of the ball.
        let start = Cell::at(from);
        let end = Cell::at(to);
        let passes = |(at, _): (Cell, f32)| match self.passage(at) {
            Passage::Free => true,
            // One on the way would carry the ball off the line.
            Passage::Teleporter => at == start || at == end,
            Passage::Blocked => false,
        };
        let side = perpendicular(unit(to - from)) * radius;
        crossings(from + side, to + side).all(passes)
            && crossings(from - side, to - side).all(passes)
            && crossings(from, to).all(passes)
    }

    /// Whether every cell of the rectangle, both corners included, is on the board and free.
    fn is_rectangle_free(&self, top_left: Cell, bottom_right: Cell) -> bool {
        if !self.passages.contains(top_left) || !self.passages.contains(bottom_right) {
            return false;
        }
        // In a summed-area table, the obstacles in a rectangle are the sums at one pair of opposite
        // corners less those at the other pair. Equal pairs mean none.
        let sums = &self.obstacle_sums;
        let past = bottom_right + cell(1, 1);
        sums[past] + sums[top_left]
            == sums[cell(top_left.x, past.y)] + sums[cell(past.x, top_left.y)]
    }

    /// Shortens the straight line from `from` to `to` so that it ends just before the first wall,
    /// pit or other blocked cell, and returns its end.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Vec2 {
        /// Tiles short of the edge, so that a ball fits.
        const MARGIN: f32 = 0.4;
        let obstacle = crossings(from, to).find(|&(at, _)| self.passage(at) == Passage::Blocked);
        let Some((_, share)) = obstacle else {
            return to;
        };
        let length = ((to - from).norm() * share - MARGIN).max(0.0);
        from + unit(to - from) * length
    }
}

/// Builds a summed-area table, one larger than the board each way: each entry counts the cells
/// above and to the left of it that are not free.
fn obstacle_sums(passages: &Grid<Passage>) -> Grid<u32> {
    let mut sums = Grid::filled(passages.size() + cell(1, 1), 0);
    for (at, &passage) in passages.iter() {
        // The entries above and to the left overlap in `sums[at]`, which must count only once.
        let mut obstacles = sums[at + cell(1, 0)] + sums[at + cell(0, 1)] - sums[at];
        if passage != Passage::Free {
            obstacles += 1;
        }
        sums[at + cell(1, 1)] = obstacles;
    }
    sums
}

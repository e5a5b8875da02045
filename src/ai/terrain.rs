//! The board as a cautious ball sees it: where it may roll, and how near the danger is.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid, Vec2, across, cell, crossings, unit};
use crate::sim::{Ball, Board};
use crate::tuning::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Free,
    /// A teleporter, with the cell that it leads to.
    Jump(u16, u16),
    /// A wall, a bumper, a pit, or floor that would crumble.
    Blocked,
}

pub struct Terrain {
    going: Grid<Passage>,
    /// How many cells above and to the left of each corner are not free, so that a whole
    /// rectangle can be cleared with four lookups.
    obstacles: Grid<u32>,
    /// Steps from each cell to the brink of a pit, or to a belt that might lead to one.
    risk: Grid<u8>,
    pub has_teleporters: bool,
}

impl Terrain {
    pub fn new(board: &Board) -> Terrain {
        let going = Grid::from_fn(board.tiles().size(), |at| match board.tile(at) {
            Tile::Teleporter(_) => {
                Passage::Jump(board.landing(at).x as u16, board.landing(at).y as u16)
            }
            tile if tile.is_ground() && tile != Tile::Crumble => Passage::Free,
            _ => Passage::Blocked,
        });
        let mut obstacles = Grid::filled(going.size() + cell(1, 1), 0);
        for (at, &here) in going.iter() {
            let before = obstacles[at + cell(1, 0)] + obstacles[at + cell(0, 1)] - obstacles[at];
            obstacles[at + cell(1, 1)] = before + u32::from(here != Passage::Free);
        }
        let has_teleporters = going
            .values()
            .iter()
            .any(|going| matches!(going, Passage::Jump(..)));
        Terrain {
            going,
            obstacles,
            risk: risk(board),
            has_teleporters,
        }
    }

    pub fn size(&self) -> Cell {
        self.going.size()
    }

    pub fn going(&self, at: Cell) -> Passage {
        self.going.get(at).copied().unwrap_or(Passage::Blocked)
    }

    /// The cell on which a ball that rolls into `at` stands, if it may roll there.
    pub fn enter(&self, at: Cell) -> Option<Cell> {
        match self.going(at) {
            Passage::Free => Some(at),
            Passage::Jump(x, y) => Some(cell(x.into(), y.into())),
            Passage::Blocked => None,
        }
    }

    /// Steps to the nearest brink; at most 255.
    pub fn risk(&self, at: Cell) -> u8 {
        self.risk.get(at).copied().unwrap_or(0)
    }

    /// Whether a ball is near enough to a brink, for its speed, that it must take care.
    pub fn is_risky(&self, ball: &Ball) -> bool {
        // On ice, a stop takes about half a tile for each tile a second.
        let room = f32::from(self.risk(ball.cell())) - 1.0;
        room <= 0.0 || room * room <= ball.vel.norm_squared() * 0.25
    }

    /// Whether a ball of `radius` can roll straight from one point to the other.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        // A little slack lets a ball that leans on a wall see along it.
        let radius = (radius * 0.9).min(0.45);
        if self.is_open(
            Cell::at(from.inf(&to).add_scalar(-radius)),
            Cell::at(from.sup(&to).add_scalar(radius)),
        ) {
            return true;
        }
        let (start, end, side) = (
            Cell::at(from),
            Cell::at(to),
            across(unit(to - from)) * radius,
        );
        let passes = |(at, _): (Cell, f32)| match self.going(at) {
            Passage::Free => true,
            Passage::Jump(..) => at == start || at == end,
            Passage::Blocked => false,
        };
        [side, -side]
            .iter()
            .all(|side| crossings(from + side, to + side).all(passes))
            && crossings(from, to).all(passes)
    }

    /// Whether the whole rectangle between two cells is free.
    fn is_open(&self, low: Cell, high: Cell) -> bool {
        let (sum, past) = (&self.obstacles, high + cell(1, 1));
        self.going.contains(low)
            && self.going.contains(high)
            && sum[past] + sum[low] == sum[cell(low.x, past.y)] + sum[cell(past.x, low.y)]
    }

    /// `to`, or the last point on the way there before a wall or a pit.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Vec2 {
        /// Tiles short of the edge, so that a ball fits.
        const MARGIN: f32 = 0.4;
        match crossings(from, to).find(|(at, _)| self.going(*at) == Passage::Blocked) {
            Some((_, share)) => {
                from + unit(to - from) * ((to - from).norm() * share - MARGIN).max(0.0)
            }
            None => to,
        }
    }
}

fn risk(board: &Board) -> Grid<u8> {
    let tiles = board.tiles();
    let mut risk = tiles.map(|_| u8::MAX);
    let mut open = VecDeque::new();
    let mut mark = |at: Cell| {
        if board.tile(at).is_ground() && std::mem::replace(&mut risk[at], 0) != 0 {
            open.push_back(at);
        }
    };
    let last = tiles.size() - cell(1, 1);
    for (at, tile) in tiles.iter() {
        match tile {
            Tile::Void | Tile::Crumble => at.within(1).for_each(&mut mark),
            Tile::Conveyor(_) => mark(at),
            _ if at.x == 0 || at.y == 0 || at.x == last.x || at.y == last.y => mark(at),
            _ => {}
        }
    }
    while let Some(at) = open.pop_front() {
        let further = risk[at].saturating_add(1);
        // A ball comes out of a teleporter as fast as it went in.
        for next in at.neighbours().into_iter().chain([board.landing(at)]) {
            if board.tile(next).is_ground() && risk[next] > further {
                risk[next] = further;
                open.push_back(next);
            }
        }
    }
    risk
}

//! How far each cell is from a fall.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid, cell};
use crate::sim::Board;
use crate::tuning::{Tile, TileForm};

/// Steps over ground from each cell to the nearest brink, which is a cell from which a ball could
/// fall. Cells that are farther off than 255 steps, or cut off, have 255.
pub struct BrinkDistances {
    steps: Grid<u8>,
}

impl BrinkDistances {
    pub fn new(board: &Board) -> BrinkDistances {
        let mut distances = BrinkDistances {
            steps: board.tiles().map(|_| u8::MAX),
        };
        let cells = board.tiles().iter().map(|(at, _)| at);
        let frontier = distances.mark(brinks_among(cells, board));
        distances.spread(frontier, u8::MAX, board);
        distances
    }

    /// Steps from `at` to the nearest brink, or 0 off the board.
    pub fn at(&self, at: Cell) -> u8 {
        self.steps.get(at).copied().unwrap_or(0)
    }

    /// Brings nearer the brinks that can be rolled to through the gates at `opened`.
    pub fn open(&mut self, opened: &[Cell], board: &Board) {
        /// Steps within which distances are corrected, which bounds the work. The fastest ball
        /// stops in half of this.
        const CORRECTED_STEPS: u8 = 64;

        let around = opened.iter().flat_map(|gate| gate.within(1));
        let around: Vec<Cell> = around.filter(|&at| self.steps.contains(at)).collect();
        let mut frontier = self.mark(brinks_among(around.iter().copied(), board));
        frontier.extend(around);
        self.spread(frontier, CORRECTED_STEPS, board);
    }

    /// Sets the distance of each of `brinks` to 0, and returns those at which that is news.
    fn mark(&mut self, brinks: Vec<Cell>) -> VecDeque<Cell> {
        let mut marked = VecDeque::new();
        for brink in brinks {
            if self.steps[brink] > 0 {
                self.steps[brink] = 0;
                marked.push_back(brink);
            }
        }
        marked
    }

    /// Lowers the distances outwards from the cells of `frontier`, as far as `max_steps`.
    fn spread(&mut self, mut frontier: VecDeque<Cell>, max_steps: u8, board: &Board) {
        while let Some(at) = frontier.pop_front() {
            if self.steps[at] >= max_steps {
                continue;
            }
            let steps = self.steps[at] + 1;
            // A ball keeps its speed through a teleporter, so the danger spreads to the other end.
            let far_end = board.teleport_destination(at);
            for next in at.neighbours().into_iter().chain([far_end]) {
                if board.tile(next).is_ground() && self.steps[next] > steps {
                    self.steps[next] = steps;
                    frontier.push_back(next);
                }
            }
        }
    }
}

/// The cells from which a ball could fall: ground beside a pit or on the edge of the map, crumbling
/// floor and its neighbours, and conveyor belts, which might carry it to a pit. It finds those
/// that `cells` give rise to, and may list one twice.
fn brinks_among(cells: impl Iterator<Item = Cell>, board: &Board) -> Vec<Cell> {
    let last = board.tiles().size() - cell(1, 1);
    let mut brinks = Vec::new();
    for at in cells {
        let tile = board.tile(at);
        match tile.form() {
            TileForm::Pit | TileForm::Crumbling => {
                brinks.extend(at.within(1).filter(|&near| board.tile(near).is_ground()));
            }
            TileForm::Ground | TileForm::Teleporter => {
                let on_edge = at.x == 0 || at.y == 0 || at.x == last.x || at.y == last.y;
                if on_edge || is_belt(tile) {
                    brinks.push(at);
                }
            }
            TileForm::Block | TileForm::Bumper => {}
        }
    }
    brinks
}

/// Whether the tile is a conveyor belt.
pub fn is_belt(tile: Tile) -> bool {
    match tile {
        Tile::Conveyor(_) => true,
        Tile::Void
        | Tile::Wall
        | Tile::Floor
        | Tile::Plain
        | Tile::Ice
        | Tile::Tar
        | Tile::Bumper
        | Tile::Crumble
        | Tile::Teleporter(_)
        | Tile::Gate(_)
        | Tile::Nest
        | Tile::Portal
        | Tile::Door
        | Tile::Well => false,
    }
}

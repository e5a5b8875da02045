//! The order in which to finish the tiles of a puzzle, where crossing a finished tile spoils it.

use std::collections::BTreeSet;

use crate::grid::{Cell, Grid};
use crate::sim::{Board, Event};
use crate::tuning::Tile;

/// The rank of a cell that cannot be reached.
const UNREACHED: u32 = u32::MAX;

/// Orders the ground so that what is left stays joined as each cell is finished: the leaves of a
/// depth-first tree come before their branches. Any one tile can be put right by rocking between
/// it and its parent.
pub struct FinishingOrder {
    /// Each cell's place in the order. Cells that cannot be reached come last.
    ranks: Grid<u32>,
    /// The cells that can be reached, in that order.
    cells: Vec<Cell>,
    /// The ranks of those that need paint.
    unfinished: BTreeSet<u32>,
}

impl FinishingOrder {
    /// Orders the ground that can be reached from `start`, so that finishing a puzzle's tiles in
    /// that order never cuts off those that are left.
    pub fn new(board: &Board, start: Cell) -> FinishingOrder {
        let mut order = leaves_first(board, start);
        // If some ground takes no paint, end the order there: the last tile is finished by rolling
        // back and forth between it and the root, which would spoil a painted root.
        if let Some(&root) = order.iter().find(|&&at| board.tile(at) == Tile::Plain) {
            order = leaves_first(board, root);
        }
        let mut ranks = board.tiles().map(|_| UNREACHED);
        for (rank, &at) in order.iter().enumerate() {
            ranks[at] = rank as u32;
        }
        let unfinished = board.unpainted().map(|at| ranks[at]);
        FinishingOrder {
            unfinished: unfinished.filter(|&rank| rank != UNREACHED).collect(),
            ranks,
            cells: order,
        }
    }

    /// Keeps up with the changes of paint among `events`, which have been made to `board`.
    pub fn observe(&mut self, events: &[Event], board: &Board) {
        for at in events.iter().filter_map(Event::cell) {
            if board.needs_paint(at) && self.includes(at) {
                self.unfinished.insert(self.ranks[at]);
            } else {
                self.unfinished.remove(&self.ranks[at]);
            }
        }
    }

    /// Whether `at` can be reached from where the order was worked out.
    pub fn includes(&self, at: Cell) -> bool {
        self.ranks.get(at).is_some_and(|&rank| rank != UNREACHED)
    }

    /// The first cell in the order that `is_unfinished`. That test may differ from the board only
    /// for the cells of `path`.
    pub fn first(&self, path: &[Cell], is_unfinished: impl Fn(Cell) -> bool) -> Option<Cell> {
        let mut unfinished_now = self
            .unfinished
            .iter()
            .map(|&rank| self.cells[rank as usize]);
        let first_left = unfinished_now.find(|&at| is_unfinished(at));
        let on_path = path.iter().copied();
        on_path
            .filter(|&at| self.includes(at) && is_unfinished(at))
            .chain(first_left)
            .min_by_key(|&at| self.ranks[at])
    }

    /// The floor beside `at` that is to be finished last, if that is long after `at`.
    pub fn far_later_neighbour(&self, at: Cell, board: &Board) -> Option<Cell> {
        /// Places in the order. Only a big board has tiles side by side that are so far apart.
        const LONG_AFTER: u32 = 100;
        at.neighbours()
            .into_iter()
            .filter(|&next| self.includes(next) && board.tile(next).takes_paint())
            .max_by_key(|&next| self.ranks[next])
            .filter(|&next| self.ranks[next] >= self.ranks[at] + LONG_AFTER)
    }

    /// Whether `at` is to be finished before `other`.
    pub fn is_before(&self, at: Cell, other: Cell) -> bool {
        self.ranks[at] < self.ranks[other]
    }
}

/// The ground that is connected to `root`, in depth-first post-order: each cell comes after all the
/// cells that were reached through it, and `root` comes last.
fn leaves_first(board: &Board, root: Cell) -> Vec<Cell> {
    let mut seen = board.tiles().map(|_| false);
    let mut order = Vec::new();
    let mut trail = vec![root];
    while let Some(&at) = trail.last() {
        seen[at] = true;
        // Prefer paintable floor, and then the cell with the fewest ways on. That makes long
        // branches, and so few journeys between them.
        let next = unseen_beside(at, board, &seen).min_by_key(|&next| {
            let ways_on = unseen_beside(next, board, &seen).count();
            (!board.tile(next).takes_paint(), ways_on)
        });
        match next {
            Some(next) => trail.push(next),
            None => {
                trail.pop();
                order.push(at);
            }
        }
    }
    order
}

/// The ground one step from `at` that the walk has not come to yet.
fn unseen_beside(at: Cell, board: &Board, seen: &Grid<bool>) -> impl Iterator<Item = Cell> {
    at.neighbours()
        .into_iter()
        .map(|next| board.teleport_destination(next))
        .filter(|&next| board.tile(next).is_ground() && !seen[next])
}

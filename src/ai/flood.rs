//! A breadth-first walk over the board. The caller says which cells lead to which.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid};

/// A cell that a flood has come to, and the steps that it took.
#[derive(Clone, Copy)]
pub struct Reached {
    pub cell: Cell,
    pub steps: u32,
}

pub struct Flood {
    /// The number of the walk that last came to each cell, so that a new walk clears nothing.
    last_walk: Grid<u32>,
    walk: u32,
    frontier: VecDeque<Reached>,
}

impl Flood {
    pub fn new(size: Cell) -> Flood {
        Flood {
            last_walk: Grid::filled(size, 0),
            walk: 0,
            frontier: VecDeque::new(),
        }
    }

    /// Begins a new breadth-first walk from all of `sources` at once, forgetting the last walk.
    pub fn start(&mut self, sources: impl IntoIterator<Item = Cell>) {
        self.walk += 1;
        self.frontier.clear();
        for cell in sources {
            self.add(Reached { cell, steps: 0 });
        }
    }

    /// Removes and returns the queued cell that is the fewest steps from the sources.
    pub fn take_nearest(&mut self) -> Option<Reached> {
        self.frontier.pop_front()
    }

    /// Queues those of `cells` that this walk has not visited, as one step farther than `from`.
    pub fn spread(&mut self, from: Reached, cells: impl IntoIterator<Item = Cell>) {
        let steps = from.steps + 1;
        for cell in cells {
            self.add(Reached { cell, steps });
        }
    }

    /// Queues a cell and marks it visited, unless this walk has visited it already.
    fn add(&mut self, reached: Reached) {
        // A cell off the map is queued unmarked: a walk may begin at a falling ball.
        if let Some(last_walk) = self.last_walk.get_mut(reached.cell) {
            if *last_walk == self.walk {
                return;
            }
            *last_walk = self.walk;
        }
        self.frontier.push_back(reached);
    }
}

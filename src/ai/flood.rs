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

    /// Forgets the last walk, and begins one from all of `sources` at once.
    pub fn start(&mut self, sources: impl IntoIterator<Item = Cell>) {
        self.walk += 1;
        self.frontier.clear();
        for cell in sources {
            self.add(Reached { cell, steps: 0 });
        }
    }

    /// The nearest cell that has not been taken yet.
    pub fn take_nearest(&mut self) -> Option<Reached> {
        self.frontier.pop_front()
    }

    /// Goes one step on from `from`, to those of `cells` that are new to this walk.
    pub fn spread(&mut self, from: Reached, cells: impl IntoIterator<Item = Cell>) {
        let steps = from.steps + 1;
        for cell in cells {
            self.add(Reached { cell, steps });
        }
    }

    fn add(&mut self, reached: Reached) {
        // A walk may begin off the map, where a falling ball is.
        if let Some(last_walk) = self.last_walk.get_mut(reached.cell) {
            if *last_walk == self.walk {
                return;
            }
            *last_walk = self.walk;
        }
        self.frontier.push_back(reached);
    }
}

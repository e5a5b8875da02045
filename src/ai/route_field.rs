//! Route fields: the number of steps from every cell to one goal, which any number of balls can follow.

use std::collections::VecDeque;

use super::terrain::{Passage, Terrain};
use crate::grid::{Cell, Grid, Vec2, cell};

/// A breadth-first search from a goal that can be run a little at a time, and begun again for a
/// new goal without being cleared. A cell that the new search has not reached still leads to an
/// older goal, which is a fair guess, and from there to the new one.
pub struct RouteField {
    goal: Cell,
    /// The board's cell at the top left of `costs`.
    origin: Cell,
    /// Lower is nearer. Each search starts below everything that the last one wrote.
    costs: Grid<u32>,
    floor: u32,
    open: VecDeque<Cell>,
}

impl RouteField {
    /// More steps than any board has cells.
    const SPAN: u32 = 1 << 19;

    pub fn new(origin: Cell, size: Cell) -> RouteField {
        RouteField {
            goal: cell(-1, -1),
            origin,
            costs: Grid::filled(size, u32::MAX),
            floor: u32::MAX,
            open: VecDeque::new(),
        }
    }

    pub fn goal(&self) -> Cell {
        self.goal
    }

    pub fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    pub fn restart(&mut self, goal: Cell) {
        if self.floor < Self::SPAN {
            *self = RouteField::new(self.origin, self.costs.size());
        }
        self.floor -= Self::SPAN;
        self.goal = goal;
        self.open.clear();
        if let Some(cost) = self.costs.get_mut(goal - self.origin) {
            *cost = self.floor;
            self.open.push_back(goal);
        }
    }

    /// Carries the search on over at most `budget` cells.
    pub fn spread(&mut self, terrain: &Terrain, budget: usize) {
        for _ in 0..budget {
            let Some(at) = self.open.pop_front() else {
                return;
            };
            let cost = self.costs[at - self.origin] + 1;
            // A ball comes to stand on one end of a teleporter from beside the other.
            for before in terrain.enter(at).unwrap_or(at).neighbours() {
                if let Some(known) = self.costs.get_mut(before - self.origin)
                    && *known > cost
                    && terrain.going(before) != Passage::Blocked
                {
                    *known = cost;
                    self.open.push_back(before);
                }
            }
        }
    }

    fn cost(&self, at: Cell) -> u32 {
        self.costs
            .get(at - self.origin)
            .copied()
            .unwrap_or(u32::MAX)
    }

    /// Steps from `at` to the goal, if the latest search has reached it.
    pub fn steps(&self, at: Cell) -> Option<u32> {
        Some(self.cost(at) - self.floor).filter(|&steps| steps < Self::SPAN)
    }

    /// The cells to roll into, one after another, from `from` to the goal.
    pub fn path<'a>(&'a self, terrain: &'a Terrain, from: Vec2) -> impl Iterator<Item = Cell> + 'a {
        let mut at = Cell::at(from);
        std::iter::from_fn(move || {
            // Of equal steps, the one along the longer leg keeps the path near a straight line.
            let rate = |next: Cell| {
                let (lands, left) = (terrain.enter(next)?, self.goal - next);
                Some((
                    self.cost(lands),
                    left.x * left.x + left.y * left.y,
                    next,
                    lands,
                ))
            };
            let (cost, _, next, lands) = at.neighbours().into_iter().filter_map(rate).min()?;
            (cost < self.cost(at)).then(|| at = lands)?;
            Some(next)
        })
    }
}

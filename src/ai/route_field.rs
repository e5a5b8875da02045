//! Route fields: the number of steps from every cell to one goal, which any number of balls can
//! follow.

use std::collections::VecDeque;

use super::terrain::{Passage, Step, Terrain};
use crate::grid::{Cell, Grid};

/// The cost of a cell that no search has reached, which is above every other.
const UNREACHED: u32 = u32::MAX;
/// The range of costs that one search may use: more steps than any board has cells.
const COSTS_PER_SEARCH: u32 = 1 << 19;

/// A breadth-first search from a goal that can be run a little at a time, and begun again for a
/// new goal without being cleared. A cell that the new search has not reached still leads to an
/// older goal, which is a fair guess, and from there to the new one.
pub struct RouteField {
    /// `None` until the first search.
    goal: Option<Cell>,
    /// The board's cell at the top left of `costs`.
    origin: Cell,
    /// Lower is nearer.
    costs: Grid<u32>,
    /// The cost at the goal. Each search starts below everything that the last one wrote.
    goal_cost: u32,
    frontier: VecDeque<Cell>,
}

impl RouteField {
    /// A field over a rectangle of the board, which leads nowhere yet.
    pub fn new(origin: Cell, size: Cell) -> RouteField {
        RouteField {
            goal: None,
            origin,
            costs: Grid::filled(size, UNREACHED),
            goal_cost: UNREACHED,
            frontier: VecDeque::new(),
        }
    }

    /// A field over a rectangle of the board, searched to the end.
    pub fn searched(origin: Cell, size: Cell, goal: Cell, terrain: &Terrain) -> RouteField {
        let mut field = RouteField::new(origin, size);
        field.restart(goal);
        field.spread(terrain, usize::MAX);
        field
    }

    pub fn leads_to(&self, goal: Cell) -> bool {
        self.goal == Some(goal)
    }

    pub fn is_done(&self) -> bool {
        self.frontier.is_empty()
    }

    pub fn restart(&mut self, goal: Cell) {
        if self.goal_cost < COSTS_PER_SEARCH {
            *self = RouteField::new(self.origin, self.costs.size());
        }
        self.goal_cost -= COSTS_PER_SEARCH;
        self.goal = Some(goal);
        self.frontier.clear();
        if let Some(cost) = self.costs.get_mut(goal - self.origin) {
            *cost = self.goal_cost;
            self.frontier.push_back(goal);
        }
    }

    /// Carries the search on over at most `budget` cells.
    pub fn spread(&mut self, terrain: &Terrain, budget: usize) {
        for _ in 0..budget {
            let Some(at) = self.frontier.pop_front() else {
                return;
            };
            let cost = self.costs[at - self.origin] + 1;
            // A ball comes to stand on one end of a teleporter from beside the other.
            let entrance = terrain.landing(at).unwrap_or(at);
            for before in entrance.neighbours() {
                if let Some(known) = self.costs.get_mut(before - self.origin)
                    && *known > cost
                    && terrain.passage(before) != Passage::Blocked
                {
                    *known = cost;
                    self.frontier.push_back(before);
                }
            }
        }
    }

    fn cost(&self, at: Cell) -> u32 {
        let cost = self.costs.get(at - self.origin);
        cost.copied().unwrap_or(UNREACHED)
    }

    /// Steps from `at` to the goal, if the latest search has reached it.
    pub fn steps(&self, at: Cell) -> Option<u32> {
        let steps = self.cost(at) - self.goal_cost;
        (steps < COSTS_PER_SEARCH).then_some(steps)
    }

    /// The steps to take, one after another, from `from` to the goal.
    pub fn path(&self, terrain: &Terrain, from: Cell) -> impl Iterator<Item = Step> {
        let mut at = from;
        std::iter::from_fn(move || {
            let step = self.step_downhill(terrain, at)?;
            at = step.lands;
            Some(step)
        })
    }

    /// The best step from `at`, if any brings a ball nearer to the goal.
    fn step_downhill(&self, terrain: &Terrain, at: Cell) -> Option<Step> {
        let goal = self.goal?;
        let best = terrain.steps_from(at).min_by_key(|step| {
            // Of equal steps, the one along the longer leg keeps the path near a straight line.
            let left = goal - step.into;
            let distance_squared = left.x * left.x + left.y * left.y;
            (self.cost(step.lands), distance_squared, step.into)
        })?;
        (self.cost(best.lands) < self.cost(at)).then_some(best)
    }
}

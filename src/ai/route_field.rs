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
    /// An empty grid of step counts, covering `size` cells of the board from `origin` at its top
    /// left. It has no goal until it is restarted.
    pub fn new(origin: Cell, size: Cell) -> RouteField {
        RouteField {
            goal: None,
            origin,
            costs: Grid::filled(size, UNREACHED),
            // Each search starts lower than the last, so begin at the top.
            goal_cost: UNREACHED,
            frontier: VecDeque::new(),
        }
    }

    /// Like [`RouteField::new`], with a search from `goal` begun but not yet spread.
    pub fn towards(goal: Cell, origin: Cell, size: Cell) -> RouteField {
        let mut field = RouteField::new(origin, size);
        field.restart(goal);
        field
    }

    pub fn leads_to(&self, goal: Cell) -> bool {
        self.goal == Some(goal)
    }

    /// Whether the current search has no more cells to visit.
    pub fn is_done(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Begins a search from a new `goal` without clearing the grid. The new costs start a whole
    /// `COSTS_PER_SEARCH` below the old, so they overwrite them as the search spreads, and the old
    /// ones still guide balls in the meantime.
    pub fn restart(&mut self, goal: Cell) {
        // The costs cannot go any lower: clear the grid and start from the top again.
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

    /// Continues the breadth-first search outwards from the goal, visiting at most `budget` cells.
    /// Returns how many it visited.
    pub fn spread(&mut self, terrain: &Terrain, budget: usize) -> usize {
        for visited in 0..budget {
            let Some(at) = self.frontier.pop_front() else {
                return visited;
            };
            let cost = self.costs[at - self.origin] + 1;
            // The search runs backwards: a ball that stands on a teleporter rolled into its other
            // end, so it came from a neighbour of that end.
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
        budget
    }

    /// Searches just far enough to return the steps from `at` to the goal. By then every cell that
    /// is nearer has its count too, so the way from `at` can be followed.
    pub fn search_as_far_as(&mut self, at: Cell, terrain: &Terrain) -> Option<u32> {
        /// Cells to visit between looks at `at`.
        const BATCH: usize = 8;
        while self.steps(at).is_none() && !self.is_done() {
            self.spread(terrain, BATCH);
        }
        self.steps(at)
    }

    /// The cost at the board cell `at`; lower is nearer the goal. `UNREACHED` outside the field.
    fn cost(&self, at: Cell) -> u32 {
        let cost = self.costs.get(at - self.origin);
        cost.copied().unwrap_or(UNREACHED)
    }

    /// Steps from `at` to the goal, if the latest search has reached it.
    pub fn steps(&self, at: Cell) -> Option<u32> {
        // Each search counts up from its own `goal_cost`, below all the costs of earlier ones.
        let steps = self.cost(at) - self.goal_cost;
        // A larger difference means a cell left from an earlier search, or never reached.
        if steps < COSTS_PER_SEARCH {
            Some(steps)
        } else {
            None
        }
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

    /// The step from `at` to its lowest-cost neighbour, or `None` if no step leads nearer the goal.
    fn step_downhill(&self, terrain: &Terrain, at: Cell) -> Option<Step> {
        let goal = self.goal?;
        let best = terrain.steps_from(at).min_by_key(|step| {
            // Break ties by straight-line distance to the goal, which keeps the path direct.
            // The cell itself settles any tie that is left.
            let to_goal = goal - step.into;
            let distance_squared = to_goal.x * to_goal.x + to_goal.y * to_goal.y;
            (self.cost(step.lands), distance_squared, step.into)
        })?;
        if self.cost(best.lands) < self.cost(at) {
            Some(best)
        } else {
            None
        }
    }
}

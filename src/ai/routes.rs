//! Ways round walls and pits, shared by every ball.

use super::flood::{Flood, Reached};
use super::route_cache::{NEAR_REACH, RouteCache, fits_near_field};
use super::terrain::{Passage, Terrain};
use crate::grid::{Cell, Vec2};
use crate::sim::{Ball, BallId, Board, World};

pub struct Routes {
    terrain: Terrain,
    cache: RouteCache,
    /// Scratch space for [`Routes::nearest_cell`].
    flood: Flood,
}

/// How to make for a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Straight,
    Via(Vec2),
    /// No route is known.
    Lost,
}

impl Routes {
    pub fn new(board: &Board) -> Routes {
        Routes {
            terrain: Terrain::new(board),
            cache: RouteCache::new(),
            flood: Flood::new(board.tiles().size()),
        }
    }

    /// Follows the board and the players. Call it once a tick.
    pub(super) fn update(&mut self, world: &World) {
        if self.terrain.is_stale(world.board()) {
            *self = Routes::new(world.board());
        }
        self.cache.follow_players(world, &self.terrain);
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// `to`, or the last point on the way there before a wall or a pit.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.terrain.clip(from, to)
    }

    /// Steps from `from` to `goal`, or on a board too large to know, a guess. `None` if there is no
    /// way.
    pub(super) fn distance(&mut self, from: Cell, goal: Cell) -> Option<f32> {
        /// How much longer a way round walls is guessed to be than one over an empty board.
        const DETOUR: f32 = 1.5;
        if let Some(steps) = self.near_steps(from, goal) {
            return Some(steps as f32);
        }
        let surely_no_way = fits_near_field(&self.terrain) && self.terrain.landing(from).is_some();
        if surely_no_way {
            return None;
        }
        Some(DETOUR * from.steps_to(goal) as f32)
    }

    /// The way for `ball` to `goal`, which lies near `hunted` if the ball is hunting.
    pub fn way(&mut self, ball: &Ball, goal: Vec2, hunted: Option<BallId>) -> Way {
        /// Cells of the path that a ball looks along for the farthest that it can roll straight to.
        const LOOK_AHEAD: usize = 6;
        let from = ball.cell();
        let to = Cell::at(goal);
        let radius = ball.stats.radius;
        if !self.has_shortcut(from, to) && self.terrain.is_clear(ball.pos, goal, radius) {
            return Way::Straight;
        }
        if let Some(player) = hunted
            && self.near_steps(from, to).is_none()
        {
            self.cache.request_pursuit(player, &self.terrain);
        }
        let terrain = &self.terrain;
        let Some(field) = self.cache.field(from, to, hunted, terrain) else {
            return Way::Lost;
        };

        let mut way = if from == to { Way::Straight } else { Way::Lost };
        for step in field.path(terrain, from).take(LOOK_AHEAD) {
            let waypoint = step.into.centre();
            if way != Way::Lost && !terrain.is_clear(ball.pos, waypoint, radius) {
                break;
            }
            way = Way::Via(waypoint);
            if terrain.passage(step.into) != Passage::Free {
                break;
            }
        }
        way
    }

    /// Whether a teleporter beats even a straight roll.
    fn has_shortcut(&mut self, from: Cell, to: Cell) -> bool {
        /// Steps that a teleporter must save to be worth its while.
        const SAVING: i32 = 4;
        self.terrain.has_teleporters()
            && self
                .near_steps(from, to)
                .is_some_and(|steps| steps as i32 + SAVING < from.steps_to(to))
    }

    fn near_steps(&mut self, from: Cell, goal: Cell) -> Option<u32> {
        self.cache.near_steps(from, goal, &self.terrain)
    }

    /// The corners of the whole way, ending at `goal`, for the overlay.
    pub(super) fn corners(&mut self, ball: &Ball, goal: Vec2, hunted: Option<BallId>) -> Vec<Vec2> {
        const MOST_CELLS: usize = 120;
        let from = ball.cell();
        let to = Cell::at(goal);
        // A distant place has no corners to show: looking for them could change which
        // fields are kept.
        if hunted.is_none() && self.near_steps(from, to).is_none() {
            return vec![goal];
        }
        let terrain = &self.terrain;
        let Some(field) = self.cache.field(from, to, hunted, terrain) else {
            return vec![goal];
        };

        let mut corners = Vec::new();
        let mut leg_start = ball.pos;
        let mut leg_end = ball.pos;
        for step in field.path(terrain, from).take(MOST_CELLS) {
            if !terrain.is_clear(leg_start, step.into.centre(), ball.stats.radius) {
                corners.push(leg_end);
                leg_start = leg_end;
            }
            leg_end = step.lands.centre();
            if step.lands != step.into {
                corners.extend([step.into.centre(), leg_end]);
                leg_start = leg_end;
            }
        }
        if !terrain.is_clear(leg_start, goal, ball.stats.radius) {
            corners.push(leg_end);
        }
        corners.push(goal);
        corners
    }

    /// The nearest cell that is `wanted` and can be rolled to.
    pub(super) fn nearest_cell(
        &mut self,
        from: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Reached> {
        /// Steps after which the search gives up.
        const MOST_STEPS: u32 = 2 * NEAR_REACH as u32;
        self.flood.start([from]);
        while let Some(reached) = self.flood.take_nearest()
            && reached.steps <= MOST_STEPS
        {
            if wanted(reached.cell) {
                return Some(reached);
            }
            let onward = self.terrain.steps_from(reached.cell);
            self.flood.spread(reached, onward.map(|step| step.lands));
        }
        None
    }
}

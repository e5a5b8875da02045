//! Ways round walls and pits, shared by every ball.

use super::flood::{Flood, Reached};
use super::route_cache::{NEAR_FIELD_REACH, RouteCache, fits_near_field};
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

    /// Forgets every route if a gate has opened, and advances the searches of the whole board.
    /// Call it once a tick.
    pub(super) fn update(&mut self, world: &World) {
        if self.terrain.is_stale(world.board()) {
            self.terrain.catch_up(world.board());
            self.cache = RouteCache::new();
        }
        self.cache.follow_players(world, &self.terrain);
        self.cache.continue_distant_search(&self.terrain);
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Shortens the straight line from `from` to `to` so that it ends just before the first wall,
    /// pit or other blocked cell, and returns its end.
    pub fn clip(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.terrain.clip(from, to)
    }

    /// Steps along the shortest route from `from` to `goal`, or `None` if there is certainly no
    /// route. Only routes near the goal are searched, so on a large board a distant goal gets an
    /// estimate. It takes `&mut self` to cache the search.
    pub(super) fn distance(&mut self, from: Cell, goal: Cell) -> Option<f32> {
        /// How much longer a way round walls is guessed to be than one over an empty board.
        const DETOUR: f32 = 1.5;
        if let Some(steps) = self.near_steps(from, goal) {
            return Some(steps as f32);
        }
        // The search covered the whole board, and the ball is on a cell that it could have reached.
        let surely_no_way = fits_near_field(&self.terrain) && self.terrain.is_open(from);
        if surely_no_way {
            return None;
        }
        Some(DETOUR * from.steps_to(goal) as f32)
    }

    /// How `ball` should head for `goal`: straight if the line is clear, or else via the farthest
    /// of the route's next few cells that it can roll straight to. `hunted` is the player that the
    /// ball is chasing, if any; a distant hunter follows the shared route to that player.
    pub fn way(&mut self, ball: &Ball, goal: Vec2, hunted: Option<BallId>) -> Way {
        const LOOK_AHEAD_CELLS: usize = 6;
        let from = ball.cell();
        let to = Cell::at(goal);
        let radius = ball.stats.radius;
        if !self.has_shortcut(from, to) && self.terrain.is_clear(ball.pos, goal, radius) {
            return Way::Straight;
        }
        // The goal's own search does not reach this far, so ask for a whole-board one.
        if let Some(player) = hunted
            && self.near_steps(from, to).is_none()
        {
            self.cache.request_pursuit(from, player, &self.terrain);
        }
        let terrain = &self.terrain;
        // A field holds the steps from each cell to the goal, or to the hunted player.
        let Some(field) = self.cache.field(from, to, hunted, terrain) else {
            return Way::Lost;
        };

        let mut way = if from == to { Way::Straight } else { Way::Lost };
        for step in field.path(terrain, from).take(LOOK_AHEAD_CELLS) {
            let waypoint = step.into.centre();
            // The first step is taken even without a clear line, so that there is a waypoint.
            if way != Way::Lost && !terrain.is_clear(ball.pos, waypoint, radius) {
                break;
            }
            way = Way::Via(waypoint);
            // Stop at a teleporter: the ball must roll into it, not cut past it.
            if terrain.passage(step.into) != Passage::Free {
                break;
            }
        }
        way
    }

    /// Whether a route through a teleporter is clearly shorter than crossing an empty board.
    fn has_shortcut(&mut self, from: Cell, to: Cell) -> bool {
        /// Steps that a teleporter must save to be worth its while.
        const MIN_SAVING: i32 = 4;
        self.terrain.has_teleporters()
            && self
                .near_steps(from, to)
                .is_some_and(|steps| steps as i32 + MIN_SAVING < from.steps_to(to))
    }

    /// Steps along the shortest route from `from` to `goal`, if one lies within the area searched
    /// round the goal. It takes `&mut self` to cache that search.
    fn near_steps(&mut self, from: Cell, goal: Cell) -> Option<u32> {
        self.cache.near_steps(from, goal, &self.terrain)
    }

    /// The ball's whole route as the corners of a line, ending at `goal`, for the overlay to draw.
    /// Steps that can be rolled in one straight line are merged, and a teleport adds both of its
    /// ends.
    pub(super) fn corners(&mut self, ball: &Ball, goal: Vec2, hunted: Option<BallId>) -> Vec<Vec2> {
        const MAX_CELLS: usize = 120;
        let from = ball.cell();
        let to = Cell::at(goal);
        // Show no route to a distant goal: searching for one could evict a cached field, and then
        // drawing the overlay would change play.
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
        for step in field.path(terrain, from).take(MAX_CELLS) {
            if !terrain.is_clear(leg_start, step.into.centre(), ball.stats.radius) {
                corners.push(leg_end);
                leg_start = leg_end;
            }
            leg_end = step.lands.centre();
            let teleports = step.lands != step.into;
            if teleports {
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

    /// The `wanted` cell that is the fewest steps from `from` by route, within `MAX_STEPS`.
    pub(super) fn nearest_cell(
        &mut self,
        from: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Reached> {
        /// Steps after which the search gives up: twice as far as a cached route reaches.
        const MAX_STEPS: u32 = 2 * NEAR_FIELD_REACH as u32;
        self.flood.start([from]);
        while let Some(reached) = self.flood.take_nearest()
            && reached.steps <= MAX_STEPS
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

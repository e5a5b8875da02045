//! The route fields that are kept: small ones round any goal, and a few over the whole board.

use std::collections::VecDeque;

use super::route_field::RouteField;
use super::terrain::Terrain;
use crate::grid::{Cell, Grid, cell};
use crate::sim::{BallId, World};

/// Tiles that a near field reaches each way from its goal.
pub const NEAR_REACH: i32 = 20;
/// The columns and rows of a near field. A smaller board fits in one whole.
const NEAR_WIDTH: i32 = 2 * NEAR_REACH + 1;
/// Where a field over the whole board begins.
const TOP_LEFT: Cell = cell(0, 0);

pub struct RouteCache {
    /// Each goal has one fixed slot. The table is as wide as a near field, so on a board that fits
    /// in one, none is ever searched twice.
    near_fields: Grid<Option<RouteField>>,
    /// For hunters beyond a near field: one for each hunted player.
    pursuit_fields: Vec<PursuitField>,
    /// For the last few distant places that any ball has made for, the newest first.
    distant_fields: VecDeque<RouteField>,
}

/// A field over the whole board that follows one player about.
struct PursuitField {
    player: BallId,
    field: RouteField,
    /// Whether any ball has followed it since its search began.
    wanted: bool,
}

/// Whether every near field covers the whole board.
pub fn fits_near_field(terrain: &Terrain) -> bool {
    let size = terrain.size();
    size.x.max(size.y) <= NEAR_WIDTH
}

/// How far a near field is sure to reach along a side of the board of this many tiles.
fn near_reach_along(side: i32) -> i32 {
    if side > NEAR_WIDTH { NEAR_REACH } else { side }
}

/// Searches the window round `goal`, which is slid back onto the board where it would overhang.
fn search_near(goal: Cell, terrain: &Terrain) -> RouteField {
    let board = terrain.size();
    let size = cell(board.x.min(NEAR_WIDTH), board.y.min(NEAR_WIDTH));
    let origin = cell(
        (goal.x - NEAR_REACH).clamp(0, board.x - size.x),
        (goal.y - NEAR_REACH).clamp(0, board.y - size.y),
    );
    RouteField::searched(origin, size, goal, terrain)
}

impl RouteCache {
    pub fn new() -> RouteCache {
        RouteCache {
            near_fields: Grid::from_fn(cell(NEAR_WIDTH, NEAR_WIDTH), |_| None),
            pursuit_fields: Vec::new(),
            distant_fields: VecDeque::new(),
        }
    }

    /// Searches a little more of each pursuit field, so that no tick is much longer than another.
    pub fn follow_players(&mut self, world: &World, terrain: &Terrain) {
        /// Ticks that a search of the whole board may take.
        const SEARCH_TICKS: usize = 90;
        let budget = world.board().tiles().values().len().div_ceil(SEARCH_TICKS);
        for pursuit in &mut self.pursuit_fields {
            let player_cell = world.ball(pursuit.player).cell();
            if pursuit.wanted && pursuit.field.is_done() && !pursuit.field.leads_to(player_cell) {
                pursuit.wanted = false;
                pursuit.field.restart(player_cell);
            }
            pursuit.field.spread(terrain, budget);
        }
    }

    /// Asks for a field that leads to `player` to be kept up. A new one takes some ticks to fill.
    pub fn request_pursuit(&mut self, player: BallId, terrain: &Terrain) {
        let mut pursuits = self.pursuit_fields.iter_mut();
        match pursuits.find(|pursuit| pursuit.player == player) {
            Some(pursuit) => pursuit.wanted = true,
            None => self.pursuit_fields.push(PursuitField {
                player,
                field: RouteField::new(TOP_LEFT, terrain.size()),
                wanted: true,
            }),
        }
    }

    /// Steps from `from` to `goal`, if a near field joins them.
    pub fn near_steps(&mut self, from: Cell, goal: Cell, terrain: &Terrain) -> Option<u32> {
        let apart = from - goal;
        let board = terrain.size();
        if apart.x.abs() > near_reach_along(board.x) || apart.y.abs() > near_reach_along(board.y) {
            return None;
        }
        self.near_field(goal, terrain).steps(from)
    }

    /// The field to follow from `from` to `goal`, which lies near `hunted` if there is one.
    pub fn field(
        &mut self,
        from: Cell,
        goal: Cell,
        hunted: Option<BallId>,
        terrain: &Terrain,
    ) -> Option<&RouteField> {
        if self.near_field_serves(from, goal, terrain) {
            return Some(self.near_field(goal, terrain));
        }
        match hunted {
            Some(player) => self.pursuit_field(player),
            None if fits_near_field(terrain) => None,
            None => Some(self.distant_field(goal, terrain)),
        }
    }

    fn near_field_serves(&mut self, from: Cell, goal: Cell, terrain: &Terrain) -> bool {
        if self.near_steps(from, goal, terrain).is_some() {
            return true;
        }
        // A ball that was shoved onto crumbling floor is beside a field, though not in it.
        terrain.landing(from).is_none()
            && from
                .neighbours()
                .into_iter()
                .any(|neighbour| self.near_steps(neighbour, goal, terrain).is_some())
    }

    fn near_field(&mut self, goal: Cell, terrain: &Terrain) -> &RouteField {
        let place = cell(goal.x.rem_euclid(NEAR_WIDTH), goal.y.rem_euclid(NEAR_WIDTH));
        let slot = &mut self.near_fields[place];
        if slot.as_ref().is_some_and(|field| !field.leads_to(goal)) {
            *slot = None;
        }
        slot.get_or_insert_with(|| search_near(goal, terrain))
    }

    fn pursuit_field(&self, player: BallId) -> Option<&RouteField> {
        let mut pursuits = self.pursuit_fields.iter();
        let pursuit = pursuits.find(|pursuit| pursuit.player == player)?;
        Some(&pursuit.field)
    }

    /// A field over the whole board that leads to `goal`, or close to it.
    fn distant_field(&mut self, goal: Cell, terrain: &Terrain) -> &RouteField {
        const MOST_KEPT: usize = 8;
        /// Steps from the goal within which a near field is sure to take over.
        const CLOSE_ENOUGH: u32 = NEAR_REACH as u32 / 2;
        let known = self
            .distant_fields
            .iter()
            .position(|field| field.steps(goal).is_some_and(|steps| steps < CLOSE_ENOUGH));
        if let Some(index) = known {
            return &self.distant_fields[index];
        }
        let field = RouteField::searched(TOP_LEFT, terrain.size(), goal, terrain);
        self.distant_fields.truncate(MOST_KEPT - 1);
        self.distant_fields.push_front(field);
        &self.distant_fields[0]
    }
}

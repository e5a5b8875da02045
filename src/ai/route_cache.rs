//! The cache of route fields, each a grid of step counts to one goal. A "near field" covers a
//! square window round its goal; a few other fields cover the whole board.

use std::collections::VecDeque;

use super::route_field::RouteField;
use super::terrain::Terrain;
use crate::grid::{Cell, Grid, cell};
use crate::sim::{BallId, Tick, World};

/// Tiles that a near field reaches each way from its goal.
pub const NEAR_FIELD_REACH: i32 = 20;
/// The columns and rows of a near field: the goal's, and its reach on both sides.
const NEAR_FIELD_WIDTH: i32 = 2 * NEAR_FIELD_REACH + 1;
/// The most cells that searches for distant places visit in one tick: about a quarter of a
/// millisecond of work.
const DISTANT_CELLS_A_TICK: usize = 20_000;
/// Where a field over the whole board begins.
const TOP_LEFT: Cell = cell(0, 0);

pub struct RouteCache {
    /// A goal's slot is its cell modulo the table's size. The table is as wide as a near field, so
    /// on a board that fits in one, no goal is ever searched twice.
    near_fields: Grid<Option<RouteField>>,
    /// For hunters beyond a near field: one for each hunted player.
    pursuit_fields: Vec<PursuitField>,
    /// For the last few distant places that any ball has made for, the newest first. Only that one
    /// can be unfinished.
    distant_fields: VecDeque<RouteField>,
    /// How many more cells the search for a distant place may visit in this tick.
    distant_budget: usize,
}

/// A field over the whole board that follows one player about.
struct PursuitField {
    player: BallId,
    field: RouteField,
    /// Where balls have asked for it from. They are judged once the search is done.
    requests: Vec<Cell>,
    /// Whether any ball that has followed it since its search began needs a newer one.
    wanted: bool,
    /// Ticks since its search began.
    age: Tick,
}

impl PursuitField {
    /// Begins a search from `player_cell`, if the last one is done and will no longer do.
    fn restart_if_due(&mut self, player_cell: Cell) {
        if !self.field.is_done() {
            return;
        }
        while let Some(from) = self.requests.pop() {
            self.wanted |= !self.is_fresh_enough_for(from);
        }
        if self.wanted && !self.field.leads_to(player_cell) {
            self.wanted = false;
            self.age = 0;
            self.field.restart(player_cell);
        }
    }

    /// Whether a ball at `from` is so far off that a newer search would hardly change its way. So
    /// the longer the ways across a board, the less often it is searched.
    fn is_fresh_enough_for(&self, from: Cell) -> bool {
        /// Steps within which a ball always wants the newest search. Each further step makes do
        /// with one that is a tick older, in which a player rolls under a tenth of a step.
        const FAR_STEPS: u32 = 256;
        let steps = self.field.steps(from);
        steps.is_some_and(|steps| steps.saturating_sub(FAR_STEPS) > self.age)
    }
}

/// Whether the board is so small that the window searched round any goal (its near field) covers
/// all of it.
pub fn fits_near_field(terrain: &Terrain) -> bool {
    let size = terrain.size();
    size.x.max(size.y) <= NEAR_FIELD_WIDTH
}

/// How many tiles from its goal a near field (the window searched round a goal) is sure to cover,
/// along an axis on which the board is `board_tiles` long.
fn near_reach_along(board_tiles: i32) -> i32 {
    if board_tiles > NEAR_FIELD_WIDTH {
        NEAR_FIELD_REACH
    } else {
        board_tiles
    }
}

/// Begins a search from `goal` over a square window round it.
/// The window extends `NEAR_FIELD_REACH` tiles each way from the goal, so it is `NEAR_FIELD_WIDTH`
/// across. It is shifted to stay on the board, and shrunk if the board is smaller.
fn begin_near_field(goal: Cell, terrain: &Terrain) -> RouteField {
    let board_size = terrain.size();
    let window_size = cell(
        board_size.x.min(NEAR_FIELD_WIDTH),
        board_size.y.min(NEAR_FIELD_WIDTH),
    );
    let window_top_left = cell(
        (goal.x - NEAR_FIELD_REACH).clamp(0, board_size.x - window_size.x),
        (goal.y - NEAR_FIELD_REACH).clamp(0, board_size.y - window_size.y),
    );
    RouteField::towards(goal, window_top_left, window_size)
}

impl RouteCache {
    pub fn new() -> RouteCache {
        RouteCache {
            near_fields: Grid::from_fn(cell(NEAR_FIELD_WIDTH, NEAR_FIELD_WIDTH), |_| None),
            pursuit_fields: Vec::new(),
            distant_fields: VecDeque::new(),
            distant_budget: DISTANT_CELLS_A_TICK,
        }
    }

    /// Advances the whole-board route search to each hunted player by one tick's share, so that no
    /// tick bears a whole search. A finished search restarts if its player has moved and a hunter
    /// needs a newer one.
    pub fn follow_players(&mut self, world: &World, terrain: &Terrain) {
        /// Ticks that a search of the whole board may take.
        const SEARCH_TICKS: usize = 90;
        let budget = world.board().tiles().values().len().div_ceil(SEARCH_TICKS);
        for pursuit in &mut self.pursuit_fields {
            pursuit.restart_if_due(world.ball(pursuit.player).cell());
            pursuit.field.spread(terrain, budget);
            pursuit.age += 1;
        }
    }

    /// Begins a tick's share of searching for distant places, with any search that is under way.
    pub fn continue_distant_search(&mut self, terrain: &Terrain) {
        self.distant_budget = DISTANT_CELLS_A_TICK;
        self.spread_newest_distant_field(terrain);
    }

    fn spread_newest_distant_field(&mut self, terrain: &Terrain) {
        if let Some(field) = self.distant_fields.front_mut() {
            self.distant_budget -= field.spread(terrain, self.distant_budget);
        }
    }

    /// Asks for a whole-board route field to `player` to be kept up to date for a ball at `from`.
    /// A new one is empty, and fills over the following ticks.
    pub fn request_pursuit(&mut self, from: Cell, player: BallId, terrain: &Terrain) {
        let mut pursuits = self.pursuit_fields.iter_mut();
        match pursuits.find(|pursuit| pursuit.player == player) {
            Some(pursuit) => pursuit.requests.push(from),
            None => self.pursuit_fields.push(PursuitField {
                player,
                field: RouteField::new(TOP_LEFT, terrain.size()),
                requests: Vec::new(),
                wanted: true,
                age: 0,
            }),
        }
    }

    /// Steps along the shortest route from `from` to `goal`, if one lies within the window searched
    /// round the goal (its near field). Skips the search if `from` is too far away.
    pub fn near_steps(&mut self, from: Cell, goal: Cell, terrain: &Terrain) -> Option<u32> {
        let apart = from - goal;
        let board = terrain.size();
        if apart.x.abs() > near_reach_along(board.x) || apart.y.abs() > near_reach_along(board.y) {
            return None;
        }
        self.near_field(goal, terrain)
            .search_as_far_as(from, terrain)
    }

    /// The route field (a grid of step counts) to follow from `from` to `goal`. That is the small
    /// field round the goal if it reaches `from`; otherwise a whole-board field, to the `hunted`
    /// player if there is one, or else to the goal. `None` if no field can help.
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
            // The near field covered the whole board, so there is no route.
            None if fits_near_field(terrain) => None,
            None => self.distant_field(goal, terrain),
        }
    }

    /// Whether a ball at `from` can follow the small route field round `goal`: the field reaches
    /// its cell or, if that cell is blocked, a neighbour.
    fn near_field_serves(&mut self, from: Cell, goal: Cell, terrain: &Terrain) -> bool {
        if self.near_steps(from, goal, terrain).is_some() {
            return true;
        }
        // A ball that was shoved onto crumbling floor is beside a field, though not in it.
        !terrain.is_open(from)
            && from
                .neighbours()
                .into_iter()
                .any(|neighbour| self.near_steps(neighbour, goal, terrain).is_some())
    }

    /// The route field for the window round `goal`, which is searched only as far as it has been
    /// needed. Cache slots wrap round, so this may evict the field of another goal.
    fn near_field(&mut self, goal: Cell, terrain: &Terrain) -> &mut RouteField {
        let slot_index = cell(
            goal.x.rem_euclid(NEAR_FIELD_WIDTH),
            goal.y.rem_euclid(NEAR_FIELD_WIDTH),
        );
        let slot = &mut self.near_fields[slot_index];
        if slot.as_ref().is_some_and(|field| !field.leads_to(goal)) {
            *slot = None;
        }
        slot.get_or_insert_with(|| begin_near_field(goal, terrain))
    }

    /// The whole-board route field that leads to `player`, if one has been requested.
    fn pursuit_field(&self, player: BallId) -> Option<&RouteField> {
        let mut pursuits = self.pursuit_fields.iter();
        let pursuit = pursuits.find(|pursuit| pursuit.player == player)?;
        Some(&pursuit.field)
    }

    /// A whole-board route field (a grid of step counts) that leads to `goal` or close to it.
    /// Reuses a cached field if one ends close enough; otherwise begins a new one, evicting the
    /// oldest if the cache is full. On a large board that takes a few ticks to fill, and until it
    /// has, any other goal gets `None`.
    fn distant_field(&mut self, goal: Cell, terrain: &Terrain) -> Option<&RouteField> {
        const MAX_KEPT: usize = 8;
        /// Steps from the goal within which the small field round the goal is sure to take over.
        const CLOSE_ENOUGH: u32 = NEAR_FIELD_REACH as u32 / 2;
        let known = self
            .distant_fields
            .iter()
            .position(|field| field.steps(goal).is_some_and(|steps| steps < CLOSE_ENOUGH));
        if let Some(index) = known {
            return self.distant_fields.get(index);
        }
        if self
            .distant_fields
            .front()
            .is_some_and(|field| !field.is_done())
        {
            return None;
        }
        let field = RouteField::towards(goal, TOP_LEFT, terrain.size());
        self.distant_fields.truncate(MAX_KEPT - 1);
        self.distant_fields.push_front(field);
        self.spread_newest_distant_field(terrain);
        self.distant_fields.front()
    }
}

//! Which tiles to paint next.

use std::collections::BTreeSet;

use super::finishing_order::FinishingOrder;
use super::hard_steps::HardSteps;
use super::route::Route;
use super::search::{Leg, Pose, Scope, Search};
use super::tolls::{LAST_RESORT, TILE_COST, Tolls};
use crate::grid::Cell;
use crate::level::PaintRule;
use crate::sim::{Ball, Event, Tick, World};

/// Somewhere to go before painting any more.
pub enum Goal {
    /// Roll into one of these cells.
    Enter(BTreeSet<Cell>),
    /// Get to one of these cells, and wait there.
    StayOn(BTreeSet<Cell>),
}

pub struct Planner {
    /// How many gates and doors had opened when the search was set up.
    openings: usize,
    search: Search,
    /// For puzzles. It is worked out at the first plan, from where the ball is then.
    order: Option<FinishingOrder>,
    route: Route,
    /// The poses that were looked at to find the route's first leg.
    route_effort: u32,
    goal_searches: Backoff,
    paint_searches: Backoff,
    detours: Backoff,
    /// How many cells it has been asked to avoid since any paint was laid.
    cells_avoided: u32,
}

/// A pause after a search that came to nothing. It is as long as the search was costly, so that
/// trying again and again costs no more a tick on a big board.
#[derive(Default)]
struct Backoff {
    until: Tick,
}

impl Backoff {
    /// Begins a pause after a search of `effort` poses, unless one is under way.
    fn begin(&mut self, effort: u32, now: Tick) {
        /// The poses that vain searches may look at in a tick, on average.
        const POSES_PER_TICK: u32 = 50;
        if now >= self.until {
            self.until = now + effort / POSES_PER_TICK;
        }
    }

    /// How far a search may go at the tick `now`.
    fn scope(&self, now: Tick) -> Scope {
        if now < self.until {
            Scope::Nearby
        } else {
            Scope::WholeBoard
        }
    }
}

/// The board's paint as it will be once a ball has rolled the path so far.
struct PlannedPaint<'a> {
    ball: &'a Ball,
    world: &'a World,
    path: &'a [Cell],
}

impl PlannedPaint<'_> {
    /// Whether `at` is floor that will still need painting after the ball has rolled the planned
    /// path.
    fn is_unfinished(&self, at: Cell) -> bool {
        let board = self.world.board();
        let paint_rule = self.world.paint_rule();
        if !board.tile(at).takes_paint() {
            return false;
        }
        // Each time that the path enters the tile, its paint moves on by the level's rule.
        let mut paint = board.spot(at).paint;
        for &entered in self.path {
            if entered == at {
                paint = paint_rule.next(paint, self.ball.side);
            }
        }
        paint_rule.entries_left(paint, self.ball.side) > 0
    }

    fn unfinished_neighbours(&self, at: Cell) -> u32 {
        let neighbours = at.neighbours().into_iter();
        neighbours.filter(|&next| self.is_unfinished(next)).count() as u32
    }
}

impl Planner {
    pub fn new(ball: &Ball, world: &World) -> Planner {
        let board = world.board();
        let tolls = Tolls::new(board, HardSteps::new(&ball.stats, world.rules()));
        Planner {
            openings: board.opened().len(),
            search: Search::new(board, tolls),
            order: None,
            route: Route::default(),
            route_effort: 0,
            goal_searches: Backoff::default(),
            paint_searches: Backoff::default(),
            detours: Backoff::default(),
            cells_avoided: 0,
        }
    }

    /// Keeps up with the paint. Call it every tick.
    pub fn observe(&mut self, world: &World) {
        let mut events = world.events().iter();
        if events.any(|event| matches!(event, Event::Painted { .. })) {
            self.cells_avoided = 0;
        }
        if let Some(order) = &mut self.order {
            order.observe(world.events(), world.board());
        }
    }

    /// The next cells to roll into, in order, as of the last plan.
    pub fn path(&mut self) -> &[Cell] {
        self.route.path()
    }

    /// Drops the route, so that the next plan starts afresh.
    pub fn forget_route(&mut self) {
        self.route = Route::default();
    }

    /// Has the next plan look for a way round the cell `at`, which the ball cannot get onto.
    pub fn avoid(&mut self, at: Cell, now: Tick) {
        /// The ways that it tries, from the best, before it takes all the rest to be as bad.
        const MOST_DETOURS: u32 = 12;
        if self.cells_avoided == MOST_DETOURS {
            return;
        }
        self.cells_avoided += 1;
        self.search.tolls.avoid(at);
        if self.detours.scope(now) == Scope::WholeBoard {
            self.detours.begin(self.route_effort, now);
            self.forget_route();
        }
    }

    /// Carries on with a long route, if the ball is on one. Returns false if a plan is needed.
    pub fn resume_route(&mut self, ball: &Ball, world: &World) -> bool {
        // A gate or a door has opened, so the stored costs are out of date.
        if self.openings != world.board().opened().len() {
            *self = Planner::new(ball, world);
        }
        self.route.resume(ball, &mut self.search, world.board())
    }

    /// Plans a route to `goal`. Returns false if there is none.
    pub fn plan_to(&mut self, goal: &Goal, ball: &Ball, world: &World) -> bool {
        let cells = match goal {
            Goal::StayOn(cells) if cells.contains(&ball.cell()) => {
                self.forget_route();
                return true;
            }
            Goal::Enter(cells) | Goal::StayOn(cells) => cells,
        };
        let scope = self.goal_searches.scope(world.now());
        let ending_cost = |at| cells.contains(&at).then_some(0);
        let found = self
            .search
            .best_leg(Pose::of(ball), scope, world.board(), |_| 0, ending_cost);
        let Some(leg) = found else {
            self.goal_searches.begin(self.search.effort(), world.now());
            return false;
        };
        self.route_effort = self.search.effort();
        self.route = if self.search.went_far() {
            Route::kept(ball.cell(), leg.cells)
        } else {
            Route::brief(ball.cell(), leg.cells)
        };
        true
    }

    /// Plans a route out of the way of a teammate that is at `jam`, as far as there is room.
    pub fn plan_away_from(&mut self, jam: Cell, ball: &Ball, world: &World) {
        /// Steps from the jam that leave room enough.
        const CLEAR_STEPS: i32 = 4;
        /// For each step short of that: more than the step would cost.
        const CROWDING_COST: u32 = 5 * TILE_COST;
        let steps_short = |at: Cell| (CLEAR_STEPS - at.steps_to(jam)).max(0) as u32;
        self.forget_route();
        if steps_short(ball.cell()) == 0 {
            return;
        }
        let found = self.search.best_leg(
            Pose::of(ball),
            Scope::Nearby,
            world.board(),
            |at| if at == jam { LAST_RESORT } else { 0 },
            |at| Some(steps_short(at) * CROWDING_COST),
        );
        if let Some(leg) = found {
            self.route = Route::brief(ball.cell(), leg.cells);
        }
    }

    /// Plans a route that joins up paths to unfinished tiles, until it is long enough. Returns
    /// false if no such tile can be reached.
    pub fn plan_to_paint(&mut self, ball: &Ball, world: &World) -> bool {
        /// Cells to plan ahead, which is enough to brake for any turn.
        const LOOK_AHEAD_CELLS: usize = 7;
        let scope = self.paint_searches.scope(world.now());
        let Some(first) = self.next_leg(Pose::of(ball), scope, &[], ball, world) else {
            self.paint_searches.begin(self.search.effort(), world.now());
            self.forget_route();
            return false;
        };
        self.route_effort = self.search.effort();
        if self.search.went_far() {
            self.route = Route::kept(ball.cell(), first.cells);
            return true;
        }
        let mut path = first.cells;
        let mut pose = first.end;
        while path.len() < LOOK_AHEAD_CELLS
            && let Some(leg) = self.next_leg(pose, Scope::Nearby, &path, ball, world)
        {
            path.extend(leg.cells);
            pose = leg.end;
        }
        self.route = Route::brief(ball.cell(), path);
        true
    }

    /// The way on from `from`, where `path` ends, to the next tile to paint.
    fn next_leg(
        &mut self,
        from: Pose,
        scope: Scope,
        path: &[Cell],
        ball: &Ball,
        world: &World,
    ) -> Option<Leg> {
        let paint = PlannedPaint { ball, world, path };
        if world.paint_rule().is_puzzle() {
            self.leg_to_next_in_order(from, scope, &paint)
        } else {
            self.leg_to_any_unfinished(from, scope, &paint)
        }
    }

    /// The cheapest path from `from` to a tile that still needs paint. It favours tiles with few
    /// unfinished neighbours, which would otherwise be left behind as islands.
    fn leg_to_any_unfinished(
        &mut self,
        from: Pose,
        scope: Scope,
        paint: &PlannedPaint,
    ) -> Option<Leg> {
        /// Just under the cost of one more tile of the way.
        const COST_PER_UNFINISHED_NEIGHBOUR: u32 = TILE_COST - 1;
        let ending_cost = |at| {
            if !paint.is_unfinished(at) {
                return None;
            }
            Some(paint.unfinished_neighbours(at) * COST_PER_UNFINISHED_NEIGHBOUR)
        };
        self.search
            .best_leg(from, scope, paint.world.board(), |_| 0, ending_cost)
    }

    /// The cheapest path to the next unfinished tile of a puzzle, whose tiles are finished in a
    /// fixed order. Crossing a finished tile spoils it, so that costs extra.
    fn leg_to_next_in_order(
        &mut self,
        from: Pose,
        scope: Scope,
        paint: &PlannedPaint,
    ) -> Option<Leg> {
        /// The cost of spoiling a tile that the order has not yet left behind.
        const SPOILING_EARLY: u32 = 2 * TILE_COST;
        /// The cost of spoiling a tile that comes before both the goal and the ball's cell in the
        /// order. Putting that right can spoil more, so it is worth a long way round, but not one
        /// that spoils hundreds of later tiles.
        const SPOILING_LATE: u32 = 200 * TILE_COST;
        let board = paint.world.board();
        let here = paint.ball.cell();
        // Ground beyond a corner has an order of its own.
        self.order.take_if(|order| !order.includes(here));
        let order = self
            .order
            .get_or_insert_with(|| FinishingOrder::new(board, here));
        let Some(goal) = order.first(paint.path, |at| paint.is_unfinished(at)) else {
            return self.leg_to_any_unfinished(from, scope, paint);
        };
        // Rocking onto the next tile in the order would pass the fault on to that one, and so on
        // along them all. On a tile that is far later, it can wait.
        if paint.world.paint_rule() == PaintRule::Toggle
            && goal == from.cell
            && let Some(aside) = order.far_later_neighbour(goal, board)
        {
            return Some(Leg::there_and_back(goal, aside));
        }
        let spoiling_cost = |at| {
            if !board.tile(at).takes_paint() || paint.is_unfinished(at) {
                0
            } else if order.is_before(at, goal) && order.is_before(at, from.cell) {
                SPOILING_LATE
            } else {
                SPOILING_EARLY
            }
        };
        let ending_cost = |at| (at == goal).then_some(0);
        self.search
            .best_leg(from, scope, board, spoiling_cost, ending_cost)
    }
}

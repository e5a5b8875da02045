//! Which tiles to paint next.

use super::finishing_order::FinishingOrder;
use super::search::{Leg, Pose, Search};
use super::tolls::TILE_COST;
use crate::grid::Cell;
use crate::sim::{Ball, Board, World};

pub struct Planner {
    /// The board's layout number when the search was set up.
    layout: u32,
    search: Search,
    /// For puzzles. It is worked out at the first plan, from where the ball is then.
    order: Option<FinishingOrder>,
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
    pub fn new(board: &Board) -> Planner {
        Planner {
            layout: board.layout_version(),
            search: Search::new(board),
            order: None,
        }
    }

    /// The next cells to roll into, in order. They lead to `prey`, the cell of an enemy to chase,
    /// if it can be reached. Otherwise they join up paths to unfinished tiles, until the plan is
    /// long enough.
    pub fn plan(&mut self, ball: &Ball, world: &World, prey: Option<Cell>) -> Vec<Cell> {
        /// Cells to plan ahead, which is enough to brake for any turn.
        const LOOK_AHEAD_CELLS: usize = 7;
        let board = world.board();
        // A gate or a door has opened, so the stored costs are out of date.
        if self.layout != board.layout_version() {
            *self = Planner::new(board);
        }
        let mut pose = Pose::of(ball);
        if let Some(prey) = prey
            && prey != pose.cell
            && let Some(leg) = self.search.leg_to(prey, pose, board, |_| 0)
        {
            return leg.cells;
        }

        let mut path = Vec::new();
        while path.len() < LOOK_AHEAD_CELLS {
            let paint = PlannedPaint {
                ball,
                world,
                path: &path,
            };
            let leg = if world.paint_rule().is_puzzle() {
                self.leg_to_next_in_order(pose, &paint)
            } else {
                self.leg_to_any_unfinished(pose, &paint)
            };
            let Some(leg) = leg else {
                break;
            };
            path.extend(leg.cells);
            pose = leg.end;
        }
        path
    }

    /// The cheapest path from `from` to a tile that still needs paint. It favours tiles with few
    /// unfinished neighbours, which would otherwise be left behind as islands.
    fn leg_to_any_unfinished(&mut self, from: Pose, paint: &PlannedPaint) -> Option<Leg> {
        /// Just under the cost of one more tile of the way.
        const COST_PER_UNFINISHED_NEIGHBOUR: u32 = TILE_COST - 1;
        let ending_cost = |at| {
            if !paint.is_unfinished(at) {
                return None;
            }
            Some(paint.unfinished_neighbours(at) * COST_PER_UNFINISHED_NEIGHBOUR)
        };
        self.search
            .best_leg(from, paint.world.board(), |_| 0, ending_cost)
    }

    /// The cheapest path to the next unfinished tile of a puzzle, whose tiles are finished in a
    /// fixed order. Crossing a finished tile spoils it, so that costs extra.
    fn leg_to_next_in_order(&mut self, from: Pose, paint: &PlannedPaint) -> Option<Leg> {
        /// The cost of spoiling a tile that the order has not yet left behind.
        const SPOILING_EARLY: u32 = 2 * TILE_COST;
        /// The cost of spoiling a tile that comes before both the goal and the ball's cell in the
        /// order: a last resort.
        const SPOILING_FOR_GOOD: u32 = 200 * TILE_COST;
        let board = paint.world.board();
        let order = self
            .order
            .get_or_insert_with(|| FinishingOrder::new(board, paint.ball.cell()));
        let goal = *order.floor().iter().find(|&&at| paint.is_unfinished(at))?;
        self.search.leg_to(goal, from, board, |at| {
            if !board.tile(at).takes_paint() || paint.is_unfinished(at) {
                0
            } else if order.is_before(at, goal) && order.is_before(at, from.cell) {
                SPOILING_FOR_GOOD
            } else {
                SPOILING_EARLY
            }
        })
    }
}

//! The cheapest way across the board for a ball with momentum, to which turning is a cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use strum::IntoEnumIterator;

use super::tolls::Tolls;
use crate::grid::{Cell, Grid};
use crate::sim::{Ball, Board};
use crate::tuning::{Direction, TileForm};

/// The most poses that a nearby search looks at. A board of up to 375 tiles has no more.
const NEARBY_POSES: u32 = 1500;

/// How far a search may go.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// So far only as costs the same on a board of any size.
    Nearby,
    WholeBoard,
}

/// Where a ball is, and the way that it is rolling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pose {
    pub cell: Cell,
    heading: Direction,
}

impl Pose {
    /// A ball's cell, and the heading along which it has the most speed.
    pub fn of(ball: &Ball) -> Pose {
        let speed_along = |direction: Direction| ball.vel.dot(&direction.step().corner());
        let mut heading = Direction::Right;
        for other in Direction::iter() {
            if speed_along(other) > speed_along(heading) {
                heading = other;
            }
        }
        Pose {
            cell: ball.cell(),
            heading,
        }
    }
}

/// One stretch of a plan.
pub struct Leg {
    /// The cells to roll into, the next first.
    pub cells: Vec<Cell>,
    pub end: Pose,
}

impl Leg {
    /// From `home` to the cell `aside` next to it, and back.
    pub fn there_and_back(home: Cell, aside: Cell) -> Leg {
        let homeward = Direction::iter().find(|heading| aside + heading.step() == home);
        Leg {
            cells: vec![aside, home],
            end: Pose {
                cell: home,
                heading: homeward.unwrap_or_default(),
            },
        }
    }
}

/// A pose, and the cost of getting to it. The order is by cost, with ties settled by the pose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    pose: Pose,
}

/// The cheapest way found to one pose.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of the search that found it, so that a new search clears nothing.
    search: u32,
    cost: u32,
    /// The heading one step earlier. `None` straight from the start, which may itself be visited
    /// again.
    previous: Option<Direction>,
    /// Whether the step was over a corner, half a quarter turn clockwise from the heading.
    over_corner: bool,
}

/// The offset of one step along `heading`, or over the corner that is clockwise from it.
fn step_along(heading: Direction, over_corner: bool) -> Cell {
    if over_corner {
        heading.step() + heading.clockwise().step()
    } else {
        heading.step()
    }
}

/// Whether there are pits on both sides of the corner that is clockwise from `heading`, so that a
/// ball at `at` could roll over it and meet no wall.
fn is_open_corner(at: Cell, heading: Direction, board: &Board) -> bool {
    let is_pit = |side: Direction| board.tile(at + side.step()).form() == TileForm::Pit;
    is_pit(heading) && is_pit(heading.clockwise())
}

/// Dijkstra's search over poses, with storage that is kept from one search to the next.
pub struct Search {
    pub tolls: Tolls,
    /// By cell, and then by heading.
    visits: Grid<[Visit; Cell::SIDES.len()]>,
    searches: u32,
    /// How many poses the last search looked at.
    effort: u32,
    frontier: BinaryHeap<Reverse<Candidate>>,
}

impl Search {
    pub fn new(board: &Board, tolls: Tolls) -> Search {
        Search {
            tolls,
            visits: board.tiles().map(|_| Default::default()),
            searches: 0,
            effort: 0,
            frontier: BinaryHeap::new(),
        }
    }

    /// How many poses the last search looked at.
    pub fn effort(&self) -> u32 {
        self.effort
    }

    /// Whether the last search went as far as a nearby one may.
    pub fn went_far(&self) -> bool {
        self.effort >= NEARBY_POSES
    }

    /// The cheapest path of at least one step from `start` to any acceptable cell, by Dijkstra's
    /// search over cells and headings. `extra_cost` adds to the cost of entering a cell.
    /// `ending_cost` is the cost of stopping on a cell, or `None` if the path may not end there.
    pub fn best_leg(
        &mut self,
        start: Pose,
        scope: Scope,
        board: &Board,
        extra_cost: impl Fn(Cell) -> u32,
        ending_cost: impl Fn(Cell) -> Option<u32>,
    ) -> Option<Leg> {
        // A new search number makes every earlier visit stale, with no need to clear them.
        self.searches += 1;
        self.effort = 0;
        self.frontier.clear();
        let start = Candidate {
            cost: 0,
            pose: start,
        };
        self.expand(start, None, board, &extra_cost);

        let mut best: Option<Candidate> = None;
        while let Some(next) = self.take_cheapest()
            && best.is_none_or(|best| next.cost < best.cost)
            && (scope == Scope::WholeBoard || !self.went_far())
        {
            self.effort += 1;
            if let Some(ending) = ending_cost(next.pose.cell) {
                let cost = next.cost.saturating_add(ending);
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Candidate { cost, ..next });
                }
            }
            self.expand(next, Some(next.pose.heading), board, &extra_cost);
        }
        Some(self.trace_back(best?.pose, board))
    }

    /// Tries the four steps from `from`, and records and queues each that is the cheapest way yet
    /// to its cell and heading. `previous` is stored for tracing the path back: it is the heading
    /// of `from`, or `None` at the start.
    fn expand(
        &mut self,
        from: Candidate,
        previous: Option<Direction>,
        board: &Board,
        extra_cost: impl Fn(Cell) -> u32,
    ) {
        let here = from.pose.cell;
        let ahead = from.pose.heading;
        let behind = ahead.clockwise().clockwise();
        let clockwise_from_ahead = [ahead, ahead.clockwise(), behind, ahead.anticlockwise()];
        for (quarter_turns, heading) in (0..).zip(clockwise_from_ahead) {
            let over_corner = is_open_corner(here, heading, board);
            let entered = here + step_along(heading, over_corner);
            let Some(toll) = self.tolls.step(here, entered, quarter_turns, board) else {
                continue;
            };
            let cell = board.teleport_destination(entered);
            let cost = from.cost.saturating_add(toll + extra_cost(cell));
            let visit = &mut self.visits[cell][heading as usize];
            if visit.search != self.searches || cost < visit.cost {
                *visit = Visit {
                    search: self.searches,
                    cost,
                    previous,
                    over_corner,
                };
                let pose = Pose { cell, heading };
                self.frontier.push(Reverse(Candidate { cost, pose }));
            }
        }
    }

    /// Pops the cheapest queued candidate, skipping any whose pose has since been reached more
    /// cheaply.
    fn take_cheapest(&mut self) -> Option<Candidate> {
        while let Some(Reverse(candidate)) = self.frontier.pop() {
            if self.visit(candidate.pose).cost == candidate.cost {
                return Some(candidate);
            }
        }
        None
    }

    /// The record of the cheapest way found to `pose`.
    fn visit(&self, pose: Pose) -> Visit {
        self.visits[pose.cell][pose.heading as usize]
    }

    /// Rebuilds the path that the search found to `end`, by following the recorded headings back to
    /// the start.
    fn trace_back(&self, end: Pose, board: &Board) -> Leg {
        let mut cells = Vec::new();
        let mut pose = end;
        loop {
            // A ball that stands on one end of a teleporter rolled into the other.
            let entered = board.teleport_destination(pose.cell);
            cells.push(entered);
            let visit = self.visit(pose);
            let Some(previous) = visit.previous else {
                break;
            };
            pose = Pose {
                cell: entered - step_along(pose.heading, visit.over_corner),
                heading: previous,
            };
        }
        cells.reverse();
        Leg { cells, end }
    }
}

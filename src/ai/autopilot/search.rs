//! The cheapest way across the board for a ball with momentum, to which turning is a cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use strum::IntoEnumIterator;

use super::tolls::Tolls;
use crate::grid::{Cell, Grid};
use crate::sim::{Ball, Board};
use crate::tuning::Direction;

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
}

/// Dijkstra's search over poses, with storage that is kept from one search to the next.
pub struct Search {
    tolls: Tolls,
    /// By cell, and then by heading.
    visits: Grid<[Visit; Cell::SIDES.len()]>,
    searches: u32,
    frontier: BinaryHeap<Reverse<Candidate>>,
}

impl Search {
    pub fn new(board: &Board) -> Search {
        Search {
            tolls: Tolls::new(board),
            visits: board.tiles().map(|_| Default::default()),
            searches: 0,
            frontier: BinaryHeap::new(),
        }
    }

    /// The cheapest path from `start` to `goal`, if there is one. `extra_cost` adds to the cost of
    /// entering a cell.
    pub fn leg_to(
        &mut self,
        goal: Cell,
        start: Pose,
        board: &Board,
        extra_cost: impl Fn(Cell) -> u32,
    ) -> Option<Leg> {
        let ending_cost = |at| if at == goal { Some(0) } else { None };
        self.best_leg(start, board, extra_cost, ending_cost)
    }

    /// The cheapest path of at least one step from `start` to any acceptable cell, by Dijkstra's
    /// search over cells and headings. `extra_cost` adds to the cost of entering a cell.
    /// `ending_cost` is the cost of stopping on a cell, or `None` if the path may not end there.
    pub fn best_leg(
        &mut self,
        start: Pose,
        board: &Board,
        extra_cost: impl Fn(Cell) -> u32,
        ending_cost: impl Fn(Cell) -> Option<u32>,
    ) -> Option<Leg> {
        // A new search number makes every earlier visit stale, with no need to clear them.
        self.searches += 1;
        self.frontier.clear();
        let start = Candidate {
            cost: 0,
            pose: start,
        };
        self.expand(start, None, board, &extra_cost);

        let mut best: Option<Candidate> = None;
        while let Some(next) = self.take_cheapest()
            && best.is_none_or(|best| next.cost < best.cost)
        {
            if let Some(ending) = ending_cost(next.pose.cell) {
                let cost = next.cost + ending;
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
            let entered = here + heading.step();
            let Some(toll) = self.tolls.step(here, entered, quarter_turns, board) else {
                continue;
            };
            let cell = board.teleport_destination(entered);
            let cost = from.cost + toll + extra_cost(cell);
            let visit = &mut self.visits[cell][heading as usize];
            if visit.search != self.searches || cost < visit.cost {
                *visit = Visit {
                    search: self.searches,
                    cost,
                    previous,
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
            let Some(previous) = self.visit(pose).previous else {
                break;
            };
            pose = Pose {
                cell: entered - pose.heading.step(),
                heading: previous,
            };
        }
        cells.reverse();
        Leg { cells, end }
    }
}

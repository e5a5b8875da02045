//! The steps from one cell to the next that steady rolling cannot be trusted with.

use crate::ai::brinks::is_belt;
use crate::ai::drops::is_crumbling;
use crate::grid::Cell;
use crate::sim::Board;
use crate::tuning::{Rules, Stats, Tile};

/// What makes a step hard for one ball.
#[derive(Clone, Copy)]
pub struct HardSteps {
    /// The ball's thrust alone cannot climb a belt.
    belts_overpower: bool,
    /// At its top speed, crumbling floor may go from under it.
    crumbling_outpaces: bool,
}

impl HardSteps {
    pub fn new(stats: &Stats, rules: &Rules) -> HardSteps {
        /// How many times a belt's speed a ball must reach, to climb it with some left to steer.
        const BELT_MARGIN: f32 = 1.15;
        /// Tiles that a ball must be able to roll while one tile crumbles.
        const CRUMBLING_MARGIN: f32 = 2.0;
        // Top speed is thrust over damping, which may be 0.
        HardSteps {
            belts_overpower: !stats.outruns(BELT_MARGIN * rules.conveyor_speed),
            crumbling_outpaces: stats.thrust * rules.crumble < CRUMBLING_MARGIN * stats.damping,
        }
    }

    /// Whether the step from `from` into `to` takes a stunt.
    pub fn includes(self, from: Cell, to: Cell, board: &Board) -> bool {
        is_corner(from, to) || self.overwhelms(to, board) || crosses_belt_to_drop(from, to, board)
    }

    /// Whether the tile at `at` is more than the ball's thrust can cope with, so that it may not
    /// get across, or back again.
    pub fn overwhelms(self, at: Cell, board: &Board) -> bool {
        (self.belts_overpower && is_belt(board.tile(at)))
            || (self.crumbling_outpaces && is_crumbling(at, board))
    }
}

/// Whether the two cells meet only at a corner.
pub fn is_corner(from: Cell, to: Cell) -> bool {
    let step = to - from;
    step.x.abs() == 1 && step.y.abs() == 1
}

/// Whether a ball can come to rest at `at`, and stay there.
pub fn is_restful(at: Cell, board: &Board) -> bool {
    let tile = board.tile(at);
    tile.is_ground() && !is_belt(tile) && !is_crumbling(at, board)
}

/// Whether `to` is a belt that runs across the step, and soon ends in a hole.
fn crosses_belt_to_drop(from: Cell, to: Cell, board: &Board) -> bool {
    /// Tiles of belt over which a ball is not swept before it has found its line again.
    const SAFE_LENGTH: usize = 3;
    let Tile::Conveyor(direction) = board.tile(to) else {
        return false;
    };
    let downstream = direction.step();
    if to - from == downstream || from - to == downstream {
        return false;
    }
    let mut at = to;
    for _ in 0..SAFE_LENGTH {
        if board.tile(at) == board.tile(to) {
            at = at + downstream;
        }
    }
    board.is_hole(at)
}

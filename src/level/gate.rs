//! Gates that have yet to open.

use crate::grid::{Cell, Grid};
use crate::tuning::{PaintShare, Tile};

/// One tile of a gate that has yet to open. The easiest to open sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClosedGate {
    /// How much of the floor must be painted to open it.
    pub share: PaintShare,
    pub cell: Cell,
}

impl ClosedGate {
    /// Every gate on a board, ordered so that the first to open is last, ready to be popped.
    pub fn all_in(tiles: &Grid<Tile>) -> Vec<ClosedGate> {
        let mut gates = Vec::new();
        for (cell, &tile) in tiles.iter() {
            if let Tile::Gate(share) = tile {
                gates.push(ClosedGate { share, cell });
            }
        }
        gates.sort_unstable();
        gates.reverse();
        gates
    }
}

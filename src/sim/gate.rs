//! Gates, which open as the floor is painted.

use crate::grid::{Cell, Grid};
use crate::tuning::{PaintShare, Tile};

/// One tile of a gate that has yet to open.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    pub opens_at: PaintShare,
    pub cell: Cell,
}

impl Gate {
    /// Every gate on a board, ordered so that the first to open is last, ready to be popped.
    pub fn all_in(tiles: &Grid<Tile>) -> Vec<Gate> {
        let mut gates = Vec::new();
        for (cell, &tile) in tiles.iter() {
            if let Tile::Gate(opens_at) = tile {
                gates.push(Gate { opens_at, cell });
            }
        }
        gates.sort_unstable();
        gates.reverse();
        gates
    }
}

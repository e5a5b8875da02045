//! Which tiles a ball can get to.

use std::collections::BTreeSet;

use super::{Level, teleport_destination};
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

/// A flood fill from the player's start, which waits at each gate until it is told to go on.
pub struct Reach<'a> {
    level: &'a Level,
    reached: Grid<bool>,
    floor_reached: usize,
    gates: BTreeSet<ClosedGate>,
}

impl<'a> Reach<'a> {
    /// Flood-fills every tile that a ball can reach from `start` without passing a gate.
    pub fn new(level: &'a Level, start: Cell) -> Reach<'a> {
        let mut reach = Reach {
            level,
            reached: Grid::filled(level.tiles.size(), false),
            floor_reached: 0,
            gates: BTreeSet::new(),
        };
        reach.spread_from(start);
        reach
    }

    /// Whether the flood fill has touched `at`. That includes walls, pits and closed gates that it
    /// has stopped at.
    pub fn has_reached(&self, at: Cell) -> bool {
        self.reached[at]
    }

    /// How many paintable tiles have been reached so far.
    pub fn floor_reached(&self) -> usize {
        self.floor_reached
    }

    /// Of the closed gates that the flood fill has met, removes and returns the one that needs the
    /// least paint to open.
    pub fn take_easiest_gate(&mut self) -> Option<ClosedGate> {
        self.gates.pop_first()
    }

    /// Of the closed gates that the flood fill has met, removes those that open when exactly
    /// `share` of the floor is painted, and returns their cells.
    pub fn take_gates_needing(&mut self, share: PaintShare) -> Vec<Cell> {
        let taken = self.gates.extract_if(.., |gate| gate.share == share);
        taken.map(|gate| gate.cell).collect()
    }

    /// Continues the flood fill from `from`, which is the start or a gate that has opened. It
    /// follows teleporters, and stops at each gate, which it adds to `gates`.
    pub fn spread_from(&mut self, from: Cell) {
        let tiles = &self.level.tiles;
        self.reached[from] = true;
        let mut frontier = vec![from];
        while let Some(at) = frontier.pop() {
            if tiles[at].takes_paint() {
                self.floor_reached += 1;
            }
            for neighbour in at.neighbours() {
                let next = teleport_destination(tiles, &self.level.teleporters, neighbour);
                if !tiles.contains(next) || self.reached[next] {
                    continue;
                }
                self.reached[next] = true;
                match access(tiles[next]) {
                    Access::Open => frontier.push(next),
                    Access::Gated { share } => {
                        self.gates.insert(ClosedGate { share, cell: next });
                    }
                    Access::Blocked => {}
                }
            }
        }
    }
}

/// Whether a ball can get across a tile at some time in a round.
enum Access {
    Open,
    Gated { share: PaintShare },
    Blocked,
}

/// Whether a ball can cross `tile` at some time in a round. A door counts as open, since a key can
/// open it.
fn access(tile: Tile) -> Access {
    if let Tile::Gate(share) = tile {
        Access::Gated { share }
    } else if tile.is_ground() || tile == Tile::Door {
        Access::Open
    } else {
        Access::Blocked
    }
}

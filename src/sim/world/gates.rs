//! Opening gates and doors.

use std::cmp::Reverse;

use super::World;
use crate::grid::{Cell, Grid};
use crate::sim::Event;
use crate::sim::sections::Sections;
use crate::tuning::{PaintShare, Tile};

/// One tile of a gate or a door that is waiting to open. The next to open sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WaitingGate {
    /// How much of the floor must be painted first.
    share: PaintShare,
    /// The top-left cell of its section of the walls.
    section: Cell,
    cell: Cell,
}

impl WaitingGate {
    /// Every gate on a board, ordered so that the first to open is last, ready to be popped.
    pub(super) fn all_in(tiles: &Grid<Tile>, sections: Sections) -> Vec<WaitingGate> {
        let mut gates = Vec::new();
        for (cell, &tile) in tiles.iter() {
            if let Tile::Gate(share) = tile {
                let section = sections.holding(cell);
                gates.push(WaitingGate {
                    share,
                    section,
                    cell,
                });
            }
        }
        gates.sort_unstable_by_key(|&gate| Reverse(gate));
        gates
    }
}

impl World {
    /// Turns the gates whose share of the floor is now painted into plain floor. It opens those of
    /// only one section of the walls, so that a great many open in a quick wave and stall no tick.
    pub(super) fn open_earned_gates(&mut self) {
        let Some(next) = self.waiting_gates.last().copied() else {
            return;
        };
        let painted = self.board.painted();
        let paintable = self.board.paintable();
        let mut opened = Vec::new();
        while let Some(gate) = self.waiting_gates.pop_if(|gate| {
            gate.section == next.section && gate.share.is_reached(painted, paintable)
        }) {
            self.emit(Event::Opened { cell: gate.cell });
            opened.push(gate.cell);
        }
        if !opened.is_empty() {
            self.physics.open_walls(&opened, self.board.tiles());
        }
    }

    /// Opens every door on the board, as if each were a gate that needs no paint.
    pub(super) fn open_doors(&mut self) {
        let sections = self.physics.sections;
        let mut doors: Vec<Cell> = self
            .board
            .tiles()
            .find(|&tile| tile == Tile::Door)
            .collect();
        doors.sort_by_key(|&cell| sections.holding(cell));
        for cell in doors.into_iter().rev() {
            self.waiting_gates.push(WaitingGate {
                share: PaintShare::from_fraction(0.0),
                section: sections.holding(cell),
                cell,
            });
        }
        self.open_earned_gates();
    }
}

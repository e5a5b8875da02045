//! The unfinished tiles, once few enough remain to point out.

use crate::grid::Cell;
use crate::mode::{Outcome, TopBar};
use crate::round::View;
use crate::sim::Board;

/// The rate at which their glow comes and goes, per second.
const GLOW_RATE: f32 = 3.0;

#[derive(Default)]
pub struct LastTiles {
    pub cells: Vec<Cell>,
    /// From 0 to 1: how brightly they glow.
    pub glow: f32,
    /// Finding them means searching the board, so it is done only after a tile has changed.
    up_to_date: bool,
}

impl LastTiles {
    /// Marks the list of unpainted tiles as out of date.
    pub fn note_tile_change(&mut self) {
        self.up_to_date = false;
    }

    /// Lists the unpainted tiles and fades their glow in while few are left. Otherwise it empties
    /// the list and fades the glow out.
    pub fn advance(&mut self, board: &Board, view: &View, dt: f32) {
        if should_point_out(board, view) {
            if !self.up_to_date {
                self.cells = board.unpainted().collect();
            }
            self.glow = (self.glow + dt * GLOW_RATE).clamp(0.0, 1.0);
        } else {
            self.cells.clear();
            self.glow = (self.glow - dt * GLOW_RATE).clamp(0.0, 1.0);
        }
        self.up_to_date = true;
    }
}

/// Whether to highlight the unpainted tiles: the game is running, its goal is to paint them, and
/// only a few are left.
fn should_point_out(board: &Board, view: &View) -> bool {
    /// Tiles are pointed out once one in this many is left, within the limits below.
    const ONE_IN: usize = 8;
    const MIN_POINTED_OUT: usize = 2;
    const MAX_POINTED_OUT: usize = 12;

    let is_running = view.status.outcome == Outcome::Running;
    // Only a mode that is won by painting the floor shows a bar of how much is painted.
    let counts_tiles = view.hud.top_bar == TopBar::Progress;
    let unpainted = board.paintable() - board.painted();
    let few = (board.paintable() / ONE_IN).clamp(MIN_POINTED_OUT, MAX_POINTED_OUT);
    is_running && counts_tiles && unpainted <= few
}

//! How a board's walls are divided, so that opening a gate rebuilds only those near it.

use super::outline::Section;
use crate::grid::{Cell, Grid, cell};
use crate::tuning::{Tile, TileForm};

/// The most tiles of a board whose walls can all be rebuilt in a small part of a tick.
const MAX_UNDIVIDED_TILES: usize = 42 * 42;
/// The columns and rows of a section of a larger board.
const SECTION_SIZE: Cell = cell(16, 16);

/// A board's sections, each of which is known by its top-left cell.
#[derive(Clone, Copy)]
pub struct Sections {
    size: Cell,
}

impl Sections {
    /// One section for the whole board, unless it is large and has walls that can open.
    pub fn of(tiles: &Grid<Tile>) -> Sections {
        let can_open = |&tile: &Tile| tile.form() == TileForm::Block && tile != Tile::Wall;
        let is_large = tiles.values().len() > MAX_UNDIVIDED_TILES;
        let size = if is_large && tiles.values().iter().any(can_open) {
            SECTION_SIZE
        } else {
            tiles.size()
        };
        Sections { size }
    }

    /// The top-left cell of the section that holds `at`, which must be on the board.
    pub fn holding(self, at: Cell) -> Cell {
        at - cell(at.x % self.size.x, at.y % self.size.y)
    }

    /// The top-left cell of every section of `tiles`.
    pub fn all(self, tiles: &Grid<Tile>) -> Vec<Cell> {
        let mut corners = Vec::new();
        for y in (0..tiles.size().y).step_by(self.size.y as usize) {
            for x in (0..tiles.size().x).step_by(self.size.x as usize) {
                corners.push(cell(x, y));
            }
        }
        corners
    }

    pub fn section_at(self, top_left: Cell, tiles: &Grid<Tile>) -> Section<'_> {
        Section {
            tiles,
            top_left,
            size: self.size,
        }
    }
}

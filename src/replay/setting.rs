//! What a replay shows from start to finish.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Grid};
use crate::level::{Level, MAX_SIDE, PaintRule};
use crate::mode::Hud;
use crate::sim::Board;
use crate::tuning::{Theme, Tile};

/// The place where a recorded game is set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// The level's name.
    pub name: String,
    pub rule: PaintRule,
    pub theme: Theme,
    pub hud: Hud,
    /// The board's columns and rows.
    pub(super) size: Cell,
    /// Its tiles in reading order, as runs of a count and a tile.
    pub(super) tiles: Vec<(u32, Tile)>,
}

impl Setting {
    pub(super) fn of(level: &Level) -> Setting {
        let runs = level.tiles.values().chunk_by(|a, b| a == b);
        Setting {
            name: level.name.clone(),
            rule: level.paint,
            theme: level.theme.clone(),
            hud: level.mode.info().hud,
            size: level.tiles.size(),
            tiles: runs.map(|run| (run.len() as u32, run[0])).collect(),
        }
    }

    /// The board as it was when the game began. Any tiles that a damaged file lacks are void.
    pub(super) fn starting_board(&self) -> Board {
        let mut tiles = self
            .tiles
            .iter()
            .flat_map(|&(count, tile)| std::iter::repeat_n(tile, count as usize));
        let grid = Grid::from_fn(self.size, |_| tiles.next().unwrap_or_default());
        // Playback takes the balls' positions from the film, so teleporters need not be linked.
        let teleporter_pairs = Vec::new();
        Board::new(grid, teleporter_pairs)
    }

    pub(super) fn has_legal_size(&self) -> bool {
        let legal_lengths = 1..=MAX_SIDE;
        legal_lengths.contains(&self.size.x) && legal_lengths.contains(&self.size.y)
    }

    pub(super) fn has_cell(&self, cell: Cell) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }
}

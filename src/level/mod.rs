//! Levels: reading them from text, and editing them.

#![warn(clippy::wildcard_enum_match_arm)]

mod draft;
mod map;
mod modes;
mod paint;
mod read;
mod resize;
mod rewrite;
mod splice;
mod summary;
mod tools;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use draft::{Draft, LevelParser};
pub use map::{VISIBLE_VOID, VOID, WALL};
pub use modes::ModeKind;
pub use paint::{Paint, PaintRule, Side};
pub use read::{Judgement, MAX_TEXT_CHARS, ParsedLevel};
pub use resize::{EdgeMoves, Piece, resized};
pub use rewrite::KeyOwner;
pub use tools::{Mirror, Tool};

use crate::grid::{Cell, Grid};
use crate::text::Source;
use crate::tuning::{BallSpec, Brood, Theme, Tile};

/// The newest version of the level file.
pub const NEWEST_FORMAT: u32 = 1;
/// The most columns, and the most rows.
pub const MAX_SIDE: i32 = 512;
/// The most balls, counting those in nests.
pub const MAX_BALLS: usize = 5_000;

/// A ball that is on the board from the outset.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub cell: Cell,
    pub ball: Arc<BallSpec>,
}

/// A tile that releases balls, one at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Nest {
    pub cell: Cell,
    pub ball: Arc<BallSpec>,
    pub brood: Brood,
}

/// Joined tiles of floor that hold haul.
#[derive(Clone, Debug, PartialEq)]
pub struct CacheSpec {
    pub tiles: Vec<Cell>,
    pub haul: f32,
}

/// All that a level file says about how a round starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    /// One line shown as the level starts.
    pub hint: String,
    pub mode: ModeKind,
    pub paint: PaintRule,
    pub seed: u32,
    pub theme: Theme,
    /// Seconds that earn a gold medal.
    pub gold: Option<f32>,
    /// More than 1 if it cannot be won without the players who start elsewhere than the first.
    pub fewest_players: usize,
    pub tiles: Grid<Tile>,
    /// In reading order.
    pub starts: Vec<Start>,
    pub nests: Vec<Nest>,
    pub caches: Vec<CacheSpec>,
    /// The two ends of each [`Tile::Teleporter`], by its number.
    pub teleporters: Vec<[Cell; 2]>,
    /// The brain files beside the level that it uses, by file name.
    pub brains: BTreeMap<String, Source>,
}

impl Level {
    /// Whether it cannot be won by so few `players`. A match between computers needs none.
    pub fn needs_more_than(&self, players: usize) -> bool {
        self.fewest_players > players.max(1)
    }

    pub fn player_starts(&self) -> impl Iterator<Item = &Start> {
        self.starts.iter().filter(|start| start.ball.is_player())
    }

    /// The spec of each ball on the board, and then of each nest's.
    pub fn ball_specs(&self) -> impl Iterator<Item = &Arc<BallSpec>> {
        let on_board = self.starts.iter().map(|start| &start.ball);
        on_board.chain(self.nests.iter().map(|nest| &nest.ball))
    }

    /// The tiles that sides paint to claim the well at `well`, in Conquest: the paintable ones in
    /// the 3 × 3 square centred on it.
    pub fn well_ring(&self, well: Cell) -> impl Iterator<Item = Cell> {
        well.within(1)
            .filter(|&at| self.tiles.get(at).is_some_and(|tile| tile.takes_paint()))
    }

    /// How many tiles can be painted.
    pub fn paintable(&self) -> usize {
        let tiles = self.tiles.values();
        tiles.iter().filter(|tile| tile.takes_paint()).count()
    }

    /// How many balls the level has: those that start on the board, and all that its nests release.
    fn ball_count(&self) -> usize {
        let in_nests: usize = self
            .nests
            .iter()
            .map(|nest| nest.brood.count as usize)
            .sum();
        self.starts.len() + in_nests
    }
}

/// The cell where a ball that enters `at` ends up: the other end if `at` is a teleporter, and
/// otherwise `at` itself.
pub fn teleport_destination(tiles: &Grid<Tile>, teleporters: &[[Cell; 2]], at: Cell) -> Cell {
    let Some(&Tile::Teleporter(pair)) = tiles.get(at) else {
        return at;
    };
    let [first_end, second_end] = teleporters[usize::from(pair)];
    if at == first_end {
        second_end
    } else {
        first_end
    }
}

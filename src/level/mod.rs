//! Levels: reading them from text, checking that they can be won, and editing them.

mod check;
mod draft;
mod map;
mod modes;
mod paint;
mod read;
mod rewrite;
mod tools;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use draft::{Draft, Reader};
pub use modes::ModeKind;
pub use paint::{Paint, PaintRule, Side};
pub use read::{MAX_TEXT, ParsedLevel};
pub use tools::{Mirror, Tool, resized};

use crate::grid::{Cell, Grid};
use crate::text::{Problems, Source};
use crate::tuning::{BallSpec, SiblingFiles, Theme, Tile, Tuning};

/// The newest version of the level file.
pub const FORMAT: u32 = 1;
/// The most columns, and the most rows.
pub const MAX_SIDE: i32 = 512;
/// The most balls, counting those in nests.
pub const MAX_BALLS: usize = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub cell: Cell,
    pub ball: Arc<BallSpec>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nest {
    pub cell: Cell,
    pub ball: Arc<BallSpec>,
    pub count: u32,
    /// Seconds between balls.
    pub every: f32,
}

/// Joined tiles of floor that hold haul.
#[derive(Clone, Debug, PartialEq)]
pub struct Cache {
    pub tiles: Vec<Cell>,
    pub haul: f32,
}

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
    pub tiles: Grid<Tile>,
    /// In reading order.
    pub starts: Vec<Start>,
    pub nests: Vec<Nest>,
    pub caches: Vec<Cache>,
    /// The two ends of each [`Tile::Teleporter`], by its number.
    pub teleporters: Vec<[Cell; 2]>,
    /// The brain files beside the level that it uses, by file name.
    pub brains: BTreeMap<String, Source>,
}

impl Level {
    /// Reads a level that has nothing wrong with it.
    pub fn parse(
        source: &Source,
        tuning: &Tuning,
        beside: SiblingFiles,
    ) -> Result<Level, Problems> {
        let reading = ParsedLevel::new(source, tuning, beside)?;
        reading.problems.or(reading.level)
    }

    pub fn player_starts(&self) -> impl Iterator<Item = &Start> {
        self.starts.iter().filter(|start| start.ball.is_player())
    }

    /// All of the level that affects how it plays, and nothing else, in a form that later releases keep.
    pub fn gameplay_summary(&self, source: &Source) -> String {
        let legend = source
            .text
            .parse::<toml::Table>()
            .ok()
            .and_then(|mut file| file.remove("legend"));
        let tiles = self
            .tiles
            .values()
            .chunk_by(|a, b| a == b)
            .map(|run| (run.len(), run[0]));
        let starts = self.starts.iter().map(|start| (start.cell, &start.ball));
        // Which legend entry a ball comes from is told by the first ball that shares it.
        let balls: Vec<_> = starts
            .chain(self.nests.iter().map(|nest| (nest.cell, &nest.ball)))
            .collect();
        let first = |ball| balls.iter().position(|(_, other)| Arc::ptr_eq(ball, other));
        let balls: Vec<_> = balls
            .iter()
            .map(|(at, ball)| (at, &ball.look.kind, ball.aim, first(ball)))
            .collect();
        let tiles: Vec<_> = tiles.collect();
        let brains: Vec<_> = self.brains.values().map(|brain| &brain.text).collect();
        let rules = (self.mode.to_string(), self.paint, self.seed);
        serde_json::json!([rules, self.tiles.size(), tiles, balls, legend, brains]).to_string()
    }

    /// The floor round a well.
    pub fn ring(&self, well: Cell) -> impl Iterator<Item = Cell> {
        well.within(1)
            .filter(|&at| self.tiles.get(at) == Some(&Tile::Floor))
    }

    pub fn paintable(&self) -> usize {
        self.tiles
            .values()
            .iter()
            .filter(|&&tile| tile == Tile::Floor)
            .count()
    }
}

/// Where a ball that enters `at` ends up: there, unless it is one end of a teleporter.
pub fn landing(tiles: &Grid<Tile>, teleporters: &[[Cell; 2]], at: Cell) -> Cell {
    match tiles.get(at) {
        Some(&Tile::Teleporter(pair)) => teleporters[usize::from(pair)]
            .into_iter()
            .find(|&end| end != at),
        _ => None,
    }
    .unwrap_or(at)
}

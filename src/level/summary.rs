//! What makes two levels the same to play.
//!
//! Players' records are stored under a hash of the summary, so any change to its bytes loses them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Level;
use crate::text::Source;
use crate::tuning::Tile;

impl Level {
    /// All of the level that affects how it plays, and nothing else, in a form that later releases
    /// keep.
    pub fn gameplay_summary(&self, source: &Source) -> String {
        let rules = json!([self.mode.to_string(), self.paint, self.seed]);
        let brains: Vec<&String> = self.brains.values().map(|brain| &brain.text).collect();
        let summary = json!([
            rules,
            self.tiles.size(),
            tile_runs(self),
            balls(self),
            legend_as_written(source),
            brains,
        ]);
        summary.to_string()
    }
}

/// The tiles in reading order, as the length and the tile of each run of equal ones.
fn tile_runs(level: &Level) -> Vec<(usize, Tile)> {
    let runs = level.tiles.values().chunk_by(|a, b| a == b);
    runs.map(|run| (run.len(), run[0])).collect()
}

/// The cell, kind, aim and legend entry of each start, and then of each nest.
fn balls(level: &Level) -> Vec<Value> {
    let starts = level.starts.iter().map(|start| (start.cell, &start.ball));
    let nests = level.nests.iter().map(|nest| (nest.cell, &nest.ball));
    let balls: Vec<_> = starts.chain(nests).collect();

    let mut summaries = Vec::new();
    for (cell, ball) in &balls {
        // Which legend entry a ball comes from is told by the first ball that shares it.
        let first_alike = balls.iter().position(|(_, other)| Arc::ptr_eq(ball, other));
        summaries.push(json!([cell, ball.look.kind, ball.aim, first_alike]));
    }
    summaries
}

/// The file's own `[legend]`, without its comments and layout.
fn legend_as_written(source: &Source) -> Option<toml::Value> {
    let mut file: toml::Table = source.text.parse().ok()?;
    file.remove("legend")
}

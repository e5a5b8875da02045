//! What makes two levels the same to play.
//!
//! Players' records are stored under a hash of the summary, so any change to its bytes loses them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Level;
use crate::text::Source;
use crate::tuning::Tile;

impl Level {
    /// A JSON text of everything in the level that affects play, and nothing else. Players' records
    /// are stored under its hash, so its format must never change.
    pub fn gameplay_summary(&self, source: &Source) -> String {
        let rules = json!([self.mode.to_string(), self.paint, self.seed]);
        let brains: Vec<&String> = self.brains.values().map(|brain| &brain.text).collect();
        let summary = json!([
            rules,
            self.tiles.size(),
            tile_runs(self),
            ball_summaries(self),
            legend_as_written(source),
            brains,
        ]);
        summary.to_string()
    }
}

/// The tiles, run-length encoded in reading order as pairs of count and tile.
fn tile_runs(level: &Level) -> Vec<(usize, Tile)> {
    let runs = level.tiles.values().chunk_by(|a, b| a == b);
    runs.map(|run| (run.len(), run[0])).collect()
}

/// A JSON array for each starting ball and then each nest: its cell, its kind of ball, its way of
/// aiming, and a number that identifies its legend entry.
fn ball_summaries(level: &Level) -> Vec<Value> {
    let starts = level.starts.iter().map(|start| (start.cell, &start.ball));
    let nests = level.nests.iter().map(|nest| (nest.cell, &nest.ball));
    let balls: Vec<_> = starts.chain(nests).collect();

    let mut summaries = Vec::new();
    for (cell, ball) in &balls {
        // Balls from one legend entry share an `Arc`, so the index of the first identifies it.
        let entry_id = balls.iter().position(|(_, other)| Arc::ptr_eq(ball, other));
        summaries.push(json!([cell, ball.look.kind, ball.aim, entry_id]));
    }
    summaries
}

/// The level file's own `[legend]` table, which says what its map characters stand for, as plain
/// data with no comments or layout. `None` if it has none, or is not TOML.
fn legend_as_written(source: &Source) -> Option<toml::Value> {
    let mut file: toml::Table = source.text.parse().ok()?;
    file.remove("legend")
}

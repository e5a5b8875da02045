//! The wording that every failed proof shares.

use crate::grid::Cell;
use crate::level::ParsedLevel;
use crate::text::Problem;

/// The problem that a proof failed for `cause`, which points at `tiles` and lists any.
pub fn failure(parsed: &ParsedLevel, tiles: Vec<Cell>, mut cause: String) -> Problem {
    if !tiles.is_empty() {
        cause += &format!(", at (column, row) {}", list_tiles(&tiles));
    }
    parsed
        .problem_at(tiles, cause)
        .with_fix("this is not proof of impossibility: a person may still finish the level")
}

/// The first few tiles, with columns and rows counted from 1.
fn list_tiles(tiles: &[Cell]) -> String {
    /// The most tiles that a failed proof lists.
    const MAX_LISTED_TILES: usize = 12;
    let mut listed: Vec<String> = tiles
        .iter()
        .take(MAX_LISTED_TILES)
        .map(|tile| format!("({}, {})", tile.x + 1, tile.y + 1))
        .collect();
    if tiles.len() > MAX_LISTED_TILES {
        listed.push("…".into());
    }
    listed.join(" ")
}

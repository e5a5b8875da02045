//! The outlines of a board's walls. One long edge has no seams for a sliding ball to catch on.

use crate::grid::{Cell, Grid, Vec2, cell};
use crate::tuning::Tile;

/// Closed loops of corners, each running clockwise on screen round solid tiles.
pub fn outlines(tiles: &Grid<Tile>) -> Vec<Vec<Vec2>> {
    /// The corner at which a tile's edge ends, for the edge that runs along each of [`Cell::SIDES`].
    const ENDS: [Cell; 4] = [cell(1, 0), cell(1, 1), cell(0, 1), cell(0, 0)];
    let solid = |at: Cell| tiles.get(at).is_some_and(|tile| tile.is_solid());
    let outward = |way: usize| Cell::SIDES[(way + 3) % 4];
    // Every loop has at least one top edge, so marking those is enough to walk each once.
    let mut walked = tiles.map(|_| false);
    let mut loops = Vec::new();
    for first in tiles.find(|tile| tile.is_solid()) {
        if walked[first] || solid(first + outward(0)) {
            continue;
        }
        let (mut at, mut way, mut corners) = (first, 0, Vec::new());
        while way != 0 || !std::mem::replace(&mut walked[at], true) {
            let ahead = at + Cell::SIDES[way];
            let (next, turn) = match (solid(ahead), solid(ahead + outward(way))) {
                (false, _) => (at, 1),
                (true, true) => (ahead + outward(way), 3),
                (true, false) => (ahead, 0),
            };
            if turn != 0 {
                corners.push((at + ENDS[way]).corner());
            }
            (at, way) = (next, (way + turn) % 4);
        }
        loops.push(corners);
    }
    loops
}

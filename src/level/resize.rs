//! Making a map larger or smaller, one edge at a time.

use super::MAX_SIDE;
use super::map::{VOID, WALL, is_void};
use crate::grid::{Cell, Grid, cell};

/// Which way an edge moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resize {
    Grow,
    Shrink,
}

/// A copy of `map` with one row or column added or removed on `side`, one of [`Cell::SIDES`]. The
/// map is unchanged if it would become empty or too large.
///
/// If that edge is a wall, the wall moves and the line just inside it is added or removed, so that
/// the room stretches. `filler` then chooses each new glyph from its inner neighbour. Any other
/// edge gains a line of void, or is cut off.
pub fn resized(
    map: &Grid<char>,
    side: Cell,
    resize: Resize,
    filler: impl Fn(char) -> char,
) -> Grid<char> {
    let one_line = cell(side.x.abs(), side.y.abs());
    let new_size = match resize {
        Resize::Grow => map.size() + one_line,
        Resize::Shrink => map.size() - one_line,
    };
    if new_size.x.min(new_size.y) < 1 || new_size.x.max(new_size.y) > MAX_SIDE {
        return map.clone();
    }

    let old_edge = Edge::of(map.size(), side);
    let new_edge = Edge::of(new_size, side);
    let is_wall = old_edge.is_wall_of(map);
    let grows = resize == Resize::Grow;
    Grid::from_fn(new_size, |at| {
        // Depth counts tiles inwards from the edge that moves; the edge itself is at depth 0.
        let old_glyph = |depth: i32| {
            let old_cell = old_edge.at_depth(at, depth);
            map.get(old_cell).copied().unwrap_or(VOID)
        };
        match new_edge.depth_of(at) {
            // A wall stays on the edge, and the new line goes in just inside it.
            0 if is_wall => old_glyph(0),
            1 if is_wall && grows => filler(old_glyph(1)),
            // Everything else stays put, so is one tile further from the edge, or one nearer.
            depth if grows => old_glyph(depth - 1),
            depth => old_glyph(depth + 1),
        }
    })
}

/// One edge of a map, from which depth is measured: 0 on the edge itself, and rising inwards.
struct Edge {
    /// The step that leads off the map across this edge.
    outward: Cell,
    /// How many tiles the map has from this edge to the opposite one, both included.
    extent: i32,
}

impl Edge {
    /// The edge of a map of `size` that faces `outward`, which is one of [`Cell::SIDES`].
    fn of(size: Cell, outward: Cell) -> Edge {
        let extent = if outward.x != 0 { size.x } else { size.y };
        Edge { outward, extent }
    }

    fn is_left_or_right(&self) -> bool {
        self.outward.x != 0
    }

    /// Converts a column or row number to a depth (tiles inwards from this edge), or a depth back
    /// to a column or row number. The formula is the same both ways.
    fn convert_depth(&self, line_or_depth: i32) -> i32 {
        let is_right_or_bottom = self.outward.x > 0 || self.outward.y > 0;
        if is_right_or_bottom {
            self.extent - 1 - line_or_depth
        } else {
            line_or_depth
        }
    }

    /// How many tiles `at` lies inwards from this edge.
    fn depth_of(&self, at: Cell) -> i32 {
        if self.is_left_or_right() {
            self.convert_depth(at.x)
        } else {
            self.convert_depth(at.y)
        }
    }

    /// The cell `depth` tiles inwards from this edge, in the same row as `at` for a left or right
    /// edge, or else in the same column.
    fn at_depth(&self, at: Cell, depth: i32) -> Cell {
        if self.is_left_or_right() {
            cell(self.convert_depth(depth), at.y)
        } else {
            cell(at.x, self.convert_depth(depth))
        }
    }

    /// Whether this edge of `map` is the wall of a room: it has at least one wall tile, its other
    /// tiles are void, and there are tiles between it and the opposite edge.
    fn is_wall_of(&self, map: &Grid<char>) -> bool {
        let glyphs: Vec<char> = map
            .iter()
            .filter(|&(at, _)| self.depth_of(at) == 0)
            .map(|(_, &glyph)| glyph)
            .collect();
        let has_inside = self.extent > 2;
        has_inside
            && glyphs.contains(&WALL)
            && glyphs.iter().all(|&glyph| glyph == WALL || is_void(glyph))
    }
}

//! Making a map larger or smaller, one edge at a time.

use super::MAX_SIDE;
use super::map::{VOID, is_void};
use crate::grid::{Cell, Grid, cell};

const WALL: char = '#';

/// Which way an edge moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resize {
    Grow,
    Shrink,
}

/// `map` with the edge on `side`, one of [`Cell::SIDES`], moved out by one tile, or in. An edge of
/// wall moves as a whole, so that a room stretches; `filler` gives what to put beside each glyph
/// that was just inside it.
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
        let old_glyph = |depth: i32| {
            let old_cell = old_edge.at_depth(at, depth);
            map.get(old_cell).copied().unwrap_or(VOID)
        };
        match new_edge.depth_of(at) {
            0 if is_wall => old_glyph(0),
            1 if is_wall && grows => filler(old_glyph(1)),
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
    fn of(size: Cell, outward: Cell) -> Edge {
        let extent = if outward.x != 0 { size.x } else { size.y };
        Edge { outward, extent }
    }

    fn is_left_or_right(&self) -> bool {
        self.outward.x != 0
    }

    /// Turns a column or row into a depth, or a depth back into a column or row.
    fn measure(&self, distance: i32) -> i32 {
        let is_right_or_bottom = self.outward.x > 0 || self.outward.y > 0;
        if is_right_or_bottom {
            self.extent - 1 - distance
        } else {
            distance
        }
    }

    fn depth_of(&self, at: Cell) -> i32 {
        if self.is_left_or_right() {
            self.measure(at.x)
        } else {
            self.measure(at.y)
        }
    }

    /// The cell at `depth` that is as far along the edge as `at`.
    fn at_depth(&self, at: Cell, depth: i32) -> Cell {
        if self.is_left_or_right() {
            cell(self.measure(depth), at.y)
        } else {
            cell(at.x, self.measure(depth))
        }
    }

    /// Whether it is the wall of a room: some wall, nothing else but void, and space behind it.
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

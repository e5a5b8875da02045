//! The editor's ways of drawing on a map.

use std::collections::{BTreeMap, BTreeSet};

use strum::{Display, EnumIter};

use super::ParsedLevel;
use super::map::{VISIBLE_VOID, VOID, is_void};
use crate::grid::{Cell, Grid};
use crate::tuning::{Direction, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    /// The outline of a rectangle.
    Frame,
    /// A solid rectangle.
    Box,
    Fill,
    /// Takes up the glyph under the cursor, and draws nothing.
    Pick,
}

impl Tool {
    /// The cells that this tool draws on when the cursor is dragged through the cells of `path`.
    /// Fill spreads over equal characters of `map`: see [`ParsedLevel::glyphs_spelt_alike`].
    pub fn cells(self, map: &Grid<char>, path: &[Cell]) -> Vec<Cell> {
        let Some(&from) = path.first() else {
            return Vec::new();
        };
        let to = path[path.len() - 1];
        match self {
            Tool::Brush => {
                let segments = path.array_windows();
                let lines = segments.flat_map(|&[start, end]| line(start, end));
                // Add the first cell, since a path of one cell has no segments.
                lines.chain([from]).collect()
            }
            Tool::Line => line(from, to).collect(),
            Tool::Frame => outline(from, to).collect(),
            Tool::Box => from.rect_to(to).collect(),
            // `take_region` flood-fills a copy of the map, and returns the cells that it reached.
            Tool::Fill => map.clone().take_region(from),
            Tool::Pick => Vec::new(),
        }
    }
}

/// The cells of a straight line, both ends included.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let offset = to - from;
    // One step for each tile of the longer axis, and at least one, so as not to divide by zero.
    let steps = offset.x.abs().max(offset.y.abs()).max(1);
    (0..=steps).map(move |step| {
        let progress = step as f32 / steps as f32;
        Cell::at(from.centre().lerp(&to.centre(), progress))
    })
}

/// The cells on the edge of the rectangle with these opposite corners.
fn outline(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    from.rect_to(to)
        .filter(move |at| at.x == from.x || at.x == to.x || at.y == from.y || at.y == to.y)
}

impl ParsedLevel {
    /// The legend key of each character on the map, leaving out void and unknown characters.
    pub fn keys_in_use(&self) -> BTreeMap<char, char> {
        let mut in_use = BTreeSet::new();
        for &typed in self.glyphs().values() {
            in_use.insert(typed);
        }
        let keys = in_use
            .into_iter()
            .filter_map(|typed| Some((typed, self.key_of(typed)?)));
        keys.collect()
    }

    /// The map with one spelling for each thing on it: a letter in the case of its legend key, and
    /// both ways of writing void (a space and `_`) as a space.
    pub fn glyphs_spelt_alike(&self) -> Grid<char> {
        let keys = self.keys_in_use();
        self.glyphs().map(|&typed| match keys.get(&typed) {
            Some(&key) => key,
            None if is_void(typed) => VOID,
            None => typed,
        })
    }
}

/// Which reflections of a stroke are drawn along with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum Mirror {
    #[default]
    Off,
    #[strum(to_string = "↔")]
    LeftRight,
    #[strum(to_string = "↕")]
    TopBottom,
    #[strum(to_string = "↔ ↕")]
    Both,
}

/// Whether x and y are flipped.
#[derive(Clone, Copy)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

const NO_FLIP: Flip = Flip { x: false, y: false };
const FLIP_X: Flip = Flip { x: true, y: false };
const FLIP_Y: Flip = Flip { x: false, y: true };
const FLIP_BOTH: Flip = Flip { x: true, y: true };

impl Mirror {
    /// One flip for each copy of a stroke that this mirror setting draws. The unflipped stroke
    /// comes last, so that it is drawn on top of its reflections.
    pub fn flips(self) -> &'static [Flip] {
        match self {
            Mirror::Off => &[NO_FLIP],
            Mirror::LeftRight => &[FLIP_X, NO_FLIP],
            Mirror::TopBottom => &[FLIP_Y, NO_FLIP],
            Mirror::Both => &[FLIP_BOTH, FLIP_X, FLIP_Y, NO_FLIP],
        }
    }

    /// The cells that this mirror setting draws on for `at`, on a map of `size`: its reflections,
    /// and then `at` itself. Each comes with the axes that were flipped to reach it.
    pub fn images(self, at: Cell, size: Cell) -> impl Iterator<Item = (Cell, Flip)> {
        self.flips()
            .iter()
            .map(move |&flip| (flipped_cell(at, size, flip), flip))
    }

    /// A copy of `map` with `glyph` drawn on `cells` and on their reflections. Cells off the map
    /// are skipped. `parsed` is the level whose legend says what `glyph` is.
    pub fn draw(
        self,
        map: &Grid<char>,
        cells: &[Cell],
        glyph: char,
        parsed: &ParsedLevel,
    ) -> Grid<char> {
        let mut drawn = map.clone();
        for &flip in self.flips() {
            let new = flipped_glyph(glyph, flip, parsed);
            for &cell in cells {
                let Some(old) = drawn.get_mut(flipped_cell(cell, map.size(), flip)) else {
                    continue;
                };
                // A space and `_` both mean void, so erasing leaves an author's `_` as it is.
                if *old == VISIBLE_VOID && new == VOID {
                    continue;
                }
                *old = new;
            }
        }
        drawn
    }
}

/// `at` reflected about the middle of a map of `size`, along each axis that `flip` sets.
fn flipped_cell(mut at: Cell, size: Cell, flip: Flip) -> Cell {
    if flip.x {
        at.x = size.x - 1 - at.x;
    }
    if flip.y {
        at.y = size.y - 1 - at.y;
    }
    at
}

/// The glyph to draw in a reflection: for a conveyor that runs along a flipped axis, the legend's
/// conveyor that runs the other way. Any other glyph is unchanged.
fn flipped_glyph(glyph: char, flip: Flip, parsed: &ParsedLevel) -> char {
    let meaning_of = |typed| parsed.legend.get(&parsed.key_of(typed)?);
    let Some(original) = meaning_of(glyph) else {
        return glyph;
    };
    let Tile::Conveyor(direction) = original.tile else {
        return glyph;
    };
    let is_reversed = match direction {
        Direction::Left | Direction::Right => flip.x,
        Direction::Up | Direction::Down => flip.y,
    };
    if !is_reversed {
        return glyph;
    }
    let reversed = Tile::Conveyor(direction.clockwise().clockwise());
    let reflection = parsed.legend.keys().copied().find(|&key| {
        meaning_of(key).is_some_and(|other| other.tile == reversed && other.ball == original.ball)
    });
    reflection.unwrap_or(glyph)
}

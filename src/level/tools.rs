//! The editor's ways of drawing on a map.

use strum::{Display, EnumIter};

use super::map::{VISIBLE_VOID, VOID, is_void};
use crate::grid::{Cell, Grid};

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
            Tool::Fill => map.map(|&glyph| canonical_glyph(glyph)).take_region(from),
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

/// The form in which the fill tool compares map characters, so that two spellings of one tile
/// match: letters in upper case, and both ways of writing void (a space and `_`) as a space.
fn canonical_glyph(glyph: char) -> char {
    if is_void(glyph) {
        VOID
    } else {
        glyph.to_ascii_uppercase()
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
    /// are skipped.
    pub fn draw(self, map: &Grid<char>, cells: &[Cell], glyph: char) -> Grid<char> {
        let mut drawn = map.clone();
        for &cell in cells {
            for (at, flip) in self.images(cell, map.size()) {
                let Some(old) = drawn.get_mut(at) else {
                    continue;
                };
                let new = flipped_glyph(glyph, flip);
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

/// The glyph to draw in a reflection: a conveyor's arrow is reversed if it points along a flipped
/// axis, and any other glyph is unchanged.
fn flipped_glyph(glyph: char, flip: Flip) -> char {
    match glyph {
        '<' if flip.x => '>',
        '>' if flip.x => '<',
        '^' if flip.y => 'V',
        'V' if flip.y => '^',
        _ => glyph,
    }
}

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
    /// The cells covered by a stroke that went through the cells of `path`.
    pub fn cells(self, map: &Grid<char>, path: &[Cell]) -> Vec<Cell> {
        let Some(&from) = path.first() else {
            return Vec::new();
        };
        let to = path[path.len() - 1];
        match self {
            Tool::Brush => {
                let legs = path.array_windows();
                let lines = legs.flat_map(|&[start, end]| line(start, end));
                // A path of one cell has no legs.
                lines.chain([from]).collect()
            }
            Tool::Line => line(from, to).collect(),
            Tool::Frame => outline(from, to).collect(),
            Tool::Box => from.rect_to(to).collect(),
            Tool::Fill => map.map(|&glyph| usual_spelling(glyph)).take_region(from),
            Tool::Pick => Vec::new(),
        }
    }
}

/// The cells of a straight line, both ends included.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let offset = to - from;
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

/// One spelling for glyphs that a fill takes to be the same.
fn usual_spelling(glyph: char) -> char {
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
    /// The flip for each image of a stroke, and last for the stroke itself, so that it is drawn on
    /// top.
    pub fn flips(self) -> &'static [Flip] {
        match self {
            Mirror::Off => &[NO_FLIP],
            Mirror::LeftRight => &[FLIP_X, NO_FLIP],
            Mirror::TopBottom => &[FLIP_Y, NO_FLIP],
            Mirror::Both => &[FLIP_BOTH, FLIP_X, FLIP_Y, NO_FLIP],
        }
    }

    /// `at` and its images on a map of `size`, each with the flip that made it.
    pub fn images(self, at: Cell, size: Cell) -> impl Iterator<Item = (Cell, Flip)> {
        self.flips()
            .iter()
            .map(move |&flip| (flipped_cell(at, size, flip), flip))
    }

    /// `map` with `glyph` on `cells` and their images.
    pub fn draw(self, map: &Grid<char>, cells: &[Cell], glyph: char) -> Grid<char> {
        let mut drawn = map.clone();
        for &cell in cells {
            for (at, flip) in self.images(cell, map.size()) {
                let Some(old) = drawn.get_mut(at) else {
                    continue;
                };
                let new = flipped_glyph(glyph, flip);
                // Void over void is no change, whichever way the author writes it.
                if *old == VISIBLE_VOID && new == VOID {
                    continue;
                }
                *old = new;
            }
        }
        drawn
    }
}

fn flipped_cell(mut at: Cell, size: Cell, flip: Flip) -> Cell {
    if flip.x {
        at.x = size.x - 1 - at.x;
    }
    if flip.y {
        at.y = size.y - 1 - at.y;
    }
    at
}

/// A conveyor's image runs the mirrored way.
fn flipped_glyph(glyph: char, flip: Flip) -> char {
    match glyph {
        '<' if flip.x => '>',
        '>' if flip.x => '<',
        '^' if flip.y => 'V',
        'V' if flip.y => '^',
        _ => glyph,
    }
}

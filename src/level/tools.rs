//! The editor's ways of changing a map.

use strum::{Display, EnumIter};

use super::MAX_SIDE;
use crate::grid::{Cell, Grid, cell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    /// The outline of a rectangle.
    Frame,
    Box,
    Fill,
    Pick,
}

impl Tool {
    /// The cells covered by a stroke that went through the cells of `path`.
    pub fn cells(self, map: &Grid<char>, path: &[Cell]) -> Vec<Cell> {
        let (Some(&from), Some(&to)) = (path.first(), path.last()) else {
            return Vec::new();
        };
        let on_edge = |at: &Cell| [from.x, to.x].contains(&at.x) || [from.y, to.y].contains(&at.y);
        match self {
            Tool::Brush => path
                .windows(2)
                .flat_map(|leg| line(leg[0], leg[1]))
                .chain([from])
                .collect(),
            Tool::Line => line(from, to).collect(),
            Tool::Frame => from.span(to).filter(on_edge).collect(),
            Tool::Box => from.span(to).collect(),
            Tool::Fill => map
                .map(|&glyph| {
                    if glyph == '_' {
                        ' '
                    } else {
                        glyph.to_ascii_uppercase()
                    }
                })
                .take_region(from),
            Tool::Pick => Vec::new(),
        }
    }
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to - from).corner().amax().max(1.0);
    (0..=steps as i32)
        .map(move |step| Cell::at(from.centre().lerp(&to.centre(), step as f32 / steps)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
pub enum Mirror {
    #[default]
    Off,
    #[strum(to_string = "↔")]
    Across,
    #[strum(to_string = "↕")]
    Down,
    #[strum(to_string = "↔ ↕")]
    Both,
}

impl Mirror {
    /// Whether x and y are flipped, for the stroke itself and each of its images.
    pub fn flips(self) -> &'static [[bool; 2]] {
        match self {
            Mirror::Off => &[[false, false]],
            Mirror::Across => &[[true, false], [false, false]],
            Mirror::Down => &[[false, true], [false, false]],
            Mirror::Both => &[[true, true], [true, false], [false, true], [false, false]],
        }
    }

    /// `at` and its images on a map of `size`, each with the flips that made it.
    pub fn images(self, at: Cell, size: Cell) -> impl Iterator<Item = (Cell, [bool; 2])> {
        let flip = |flipped, v: i32, side: i32| if flipped { side - 1 - v } else { v };
        self.flips()
            .iter()
            .map(move |&[x, y]| (cell(flip(x, at.x, size.x), flip(y, at.y, size.y)), [x, y]))
    }

    /// `map` with `glyph` on `cells` and their images. A conveyor's image runs the mirrored way.
    pub fn draw(self, map: &Grid<char>, cells: &[Cell], glyph: char) -> Grid<char> {
        let mut drawn = map.clone();
        for (at, [x, y]) in cells.iter().flat_map(|&at| self.images(at, map.size())) {
            let image = match glyph {
                '<' if x => '>',
                '>' if x => '<',
                '^' if y => 'V',
                'V' if y => '^',
                _ => glyph,
            };
            // Void over void is no change, whichever way the author writes it.
            drawn
                .get_mut(at)
                .filter(|old| (**old, image) != ('_', ' '))
                .into_iter()
                .for_each(|old| *old = image);
        }
        drawn
    }
}

/// `map` with the edge on `side` moved out by one tile, or in. An edge of wall moves as a whole, so
/// that a room stretches; `filler` gives what to put beside each glyph that was just inside it.
pub fn resized(
    map: &Grid<char>,
    side: Cell,
    grows: bool,
    filler: impl Fn(char) -> char,
) -> Grid<char> {
    let (size, step) = (map.size(), cell(side.x.abs(), side.y.abs()));
    let new_size = if grows { size + step } else { size - step };
    if new_size.x.min(new_size.y) < 1 || new_size.x.max(new_size.y) > MAX_SIDE {
        return map.clone();
    }
    // Works in depth from that edge, which is 0 on the edge itself.
    let (along, far) = (|at: Cell| at.x * step.x + at.y * step.y, side == step);
    let depth = |at: Cell, size: Cell| {
        if far {
            along(size) - 1 - along(at)
        } else {
            along(at)
        }
    };
    let old = |at: Cell, depth: i32| {
        let place = if far { along(size) - 1 - depth } else { depth };
        map.get(if step.x == 1 {
            cell(place, at.y)
        } else {
            cell(at.x, place)
        })
        .copied()
        .unwrap_or(' ')
    };
    let edge = || {
        map.iter()
            .filter(|(at, _)| depth(*at, size) == 0)
            .map(|(_, glyph)| *glyph)
    };
    let walled = along(size) > 2
        && edge().all(|glyph| "# _".contains(glyph))
        && edge().any(|glyph| glyph == '#');
    Grid::from_fn(new_size, |at| match (depth(at, new_size), grows, walled) {
        (0, _, true) => old(at, 0),
        (1, true, true) => filler(old(at, 1)),
        (depth, true, _) => old(at, depth - 1),
        (depth, false, _) => old(at, depth + 1),
    })
}

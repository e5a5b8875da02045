//! The coordinates of tiles, and which tiles a moving point passes through.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::vectors::{Vec2, vec2};

/// A tile's column and row, or a step between tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "[i32; 2]", from = "[i32; 2]")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

pub const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

impl Cell {
    /// Right, down, left, up: each is the one before turned clockwise.
    pub const SIDES: [Cell; 4] = [cell(1, 0), cell(0, 1), cell(-1, 0), cell(0, -1)];
    /// The four sides, then the corner that follows each of them clockwise.
    pub const AROUND: [Cell; 8] = [
        cell(1, 0),
        cell(0, 1),
        cell(-1, 0),
        cell(0, -1),
        cell(1, 1),
        cell(-1, 1),
        cell(-1, -1),
        cell(1, -1),
    ];

    /// The cell that holds `point`.
    pub fn at(point: Vec2) -> Cell {
        cell(fast_floor(point.x), fast_floor(point.y))
    }

    /// The position of this cell's top-left corner. For a step between cells, that is the step as a
    /// vector.
    pub fn corner(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }

    pub fn centre(self) -> Vec2 {
        self.corner().add_scalar(0.5)
    }

    /// The cells beside this one, in the order of [`Cell::SIDES`].
    pub fn neighbours(self) -> [Cell; 4] {
        Cell::SIDES.map(|side| self + side)
    }

    /// The Manhattan distance to `other`: columns apart plus rows apart.
    pub fn steps_to(self, other: Cell) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Every cell of the rectangle with these opposite corners, in reading order.
    pub fn rect_to(self, other: Cell) -> impl Iterator<Item = Cell> {
        let columns = self.x.min(other.x)..=self.x.max(other.x);
        let rows = self.y.min(other.y)..=self.y.max(other.y);
        rows.flat_map(move |y| columns.clone().map(move |x| cell(x, y)))
    }

    /// The square of cells within `reach` columns and rows of this one.
    pub fn within(self, reach: i32) -> impl Iterator<Item = Cell> {
        let diagonal = cell(reach, reach);
        (self - diagonal).rect_to(self + diagonal)
    }
}

/// Rounds down. It avoids `f32::floor`, which is a slow library call on baseline x86-64, because
/// this runs several times for each ball in each tick.
#[inline]
fn fast_floor(value: f32) -> i32 {
    let truncated = value as i32;
    if value < truncated as f32 {
        // The cast rounded a negative value up, towards zero.
        truncated.saturating_sub(1)
    } else {
        truncated
    }
}

impl Add for Cell {
    type Output = Cell;

    fn add(self, step: Cell) -> Cell {
        cell(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Cell {
    type Output = Cell;

    fn sub(self, step: Cell) -> Cell {
        cell(self.x - step.x, self.y - step.y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        cell(x, y)
    }
}

/// The cells that the line from `from` to `to` enters, in order, each with the fraction of the line
/// (0 to 1) at which it is entered. Each cell shares a side with the one before. The cell that
/// holds `from` is left out.
pub fn crossings(from: Vec2, to: Vec2) -> impl Iterator<Item = (Cell, f32)> {
    let mut current = Cell::at(from);
    let end = Cell::at(to);
    let travel = to - from;
    let step = cell((end.x - current.x).signum(), (end.y - current.y).signum());
    std::iter::from_fn(move || {
        if current == end {
            return None;
        }
        let column_exit_fraction = (exit_edge(current.x, step.x) - from.x) / travel.x;
        let row_exit_fraction = (exit_edge(current.y, step.y) - from.y) / travel.y;
        // Cross whichever edge the line meets first, but never step past the last column or row.
        let in_last_column = current.x == end.x;
        let in_last_row = current.y == end.y;
        if in_last_row || (!in_last_column && column_exit_fraction <= row_exit_fraction) {
            current.x += step.x;
            Some((current, column_exit_fraction))
        } else {
            current.y += step.y;
            Some((current, row_exit_fraction))
        }
    })
}

/// The coordinate of the edge by which a point leaves the column or row `index`: `index + 1` if
/// `step` is 1, and otherwise `index`.
#[inline]
fn exit_edge(index: i32, step: i32) -> f32 {
    (index + step.max(0)) as f32
}

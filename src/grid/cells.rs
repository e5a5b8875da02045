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

    /// The top-left corner, or a step as a vector.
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

    /// The number of side steps to `other` on an empty board.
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

/// `f32::floor` is a library call on baseline x86-64, and this runs several times a ball a tick.
#[inline]
fn fast_floor(value: f32) -> i32 {
    let truncated = value as i32;
    if value < truncated as f32 {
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

/// The cells that a point enters on its way from `from` to `to`, each beside the last, with the
/// share of the way at which it enters them. The cell of `from` is not among them.
pub fn crossings(from: Vec2, to: Vec2) -> impl Iterator<Item = (Cell, f32)> {
    let mut current = Cell::at(from);
    let end = Cell::at(to);
    let travel = to - from;
    let step = cell((end.x - current.x).signum(), (end.y - current.y).signum());
    std::iter::from_fn(move || {
        if current == end {
            return None;
        }
        let leaves_column = (exit_edge(current.x, step.x) - from.x) / travel.x;
        let leaves_row = (exit_edge(current.y, step.y) - from.y) / travel.y;
        let in_last_column = current.x == end.x;
        let in_last_row = current.y == end.y;
        if in_last_row || (!in_last_column && leaves_column <= leaves_row) {
            current.x += step.x;
            Some((current, leaves_column))
        } else {
            current.y += step.y;
            Some((current, leaves_row))
        }
    })
}

/// The coordinate at which a point leaves the column or row `index`, going the way of `step`.
#[inline]
fn exit_edge(index: i32, step: i32) -> f32 {
    (index + step.max(0)) as f32
}

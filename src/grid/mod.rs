//! Positions, cells and rectangular grids. One unit is one tile; x runs right and y down.

mod cells;
mod vectors;

use std::ops::{Index, IndexMut};

pub use cells::{Cell, cell, crossings};
pub use vectors::{HALF_TILE, Vec2, ZERO, heading, perpendicular, rotated, unit, vec2};

/// A value for each cell of a rectangle whose top-left cell is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Cell,
    /// In reading order.
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Cell, value: T) -> Self
    where
        T: Clone,
    {
        Grid {
            size,
            values: vec![value; (size.x * size.y) as usize],
        }
    }

    /// Builds a grid by calling `value_at` for each cell, in reading order.
    pub fn from_fn(size: Cell, mut value_at: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity((size.x * size.y) as usize);
        for y in 0..size.y {
            values.extend((0..size.x).map(|x| value_at(cell(x, y))));
        }
        Grid { size, values }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            values: self.values.iter().map(convert).collect(),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.size
    }

    pub fn contains(&self, at: Cell) -> bool {
        // A negative coordinate wraps to a huge one, so one comparison tests both ends.
        (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32
    }

    pub fn get(&self, at: Cell) -> Option<&T> {
        if self.contains(at) {
            Some(&self[at])
        } else {
            None
        }
    }

    pub fn get_mut(&mut self, at: Cell) -> Option<&mut T> {
        if self.contains(at) {
            Some(&mut self[at])
        } else {
            None
        }
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        // `chunks` panics on a length of 0, which an empty grid would give it.
        self.values.chunks(self.size.x.max(1) as usize)
    }

    /// Every cell and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter()
                .zip(0..)
                .map(move |(value, x)| (cell(x, y), value))
        })
    }

    /// The cells whose value passes `test`, in reading order.
    pub fn find(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = Cell> {
        self.iter()
            .filter(move |(_, value)| test(value))
            .map(|(at, _)| at)
    }

    /// A flood fill: resets to the default the value at `from`, and every equal value connected to
    /// it through the sides of cells. Returns the cells that were reset, nearest first. The list is
    /// empty if `from` is off the grid or already holds the default.
    pub fn take_region(&mut self, from: Cell) -> Vec<Cell>
    where
        T: Default + PartialEq,
    {
        let Some(first) = self.get_mut(from) else {
            return Vec::new();
        };
        let value = std::mem::take(first);
        if value == T::default() {
            return Vec::new();
        }

        // A breadth-first search, in which `region` is also the queue.
        let mut region = vec![from];
        let mut visited = 0;
        while let Some(&at) = region.get(visited) {
            for neighbour in at.neighbours() {
                if self.get(neighbour) == Some(&value) {
                    self[neighbour] = T::default();
                    region.push(neighbour);
                }
            }
            visited += 1;
        }
        region
    }

    /// The index in `values` of the cell `at`.
    fn offset(&self, at: Cell) -> usize {
        debug_assert!(self.contains(at));
        (at.y * self.size.x + at.x) as usize
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, at: Cell) -> &T {
        &self.values[self.offset(at)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, at: Cell) -> &mut T {
        let offset = self.offset(at);
        &mut self.values[offset]
    }
}

//! Positions, cells and rectangular grids. One unit is one tile; x runs right and y down.

use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

pub type Vec2 = nalgebra::Vector2<f32>;

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub const ZERO: Vec2 = vec2(0.0, 0.0);

/// The direction of `v`, or zero when it has none.
pub fn unit(v: Vec2) -> Vec2 {
    v.try_normalize(1e-6).unwrap_or(ZERO)
}

/// `v` turned a quarter, clockwise on screen.
pub fn across(v: Vec2) -> Vec2 {
    vec2(-v.y, v.x)
}

/// The unit vector at `angle` radians, bit for bit the same on every platform.
pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(cos, sin)
}

/// `v` turned by the angle of the unit vector `by`.
pub fn turned(v: Vec2, by: Vec2) -> Vec2 {
    v * by.x + across(v) * by.y
}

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
        // `floor` is a library call on baseline x86-64, and this runs several times a ball a tick.
        let floor = |v: f32| (v as i32).saturating_sub(i32::from(v < (v as i32) as f32));
        cell(floor(point.x), floor(point.y))
    }

    /// The top-left corner, or a step as a vector.
    pub fn corner(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }

    pub fn centre(self) -> Vec2 {
        self.corner().add_scalar(0.5)
    }

    pub fn neighbours(self) -> [Cell; 4] {
        Cell::SIDES.map(|side| self + side)
    }

    /// The number of side steps to `other` on an empty board.
    pub fn steps_to(self, other: Cell) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Every cell of the rectangle with these opposite corners, in reading order.
    pub fn span(self, other: Cell) -> impl Iterator<Item = Cell> {
        let columns = self.x.min(other.x)..=self.x.max(other.x);
        (self.y.min(other.y)..=self.y.max(other.y))
            .flat_map(move |y| columns.clone().map(move |x| cell(x, y)))
    }

    /// The square of cells within `reach` columns and rows of this one.
    pub fn within(self, reach: i32) -> impl Iterator<Item = Cell> {
        (self - cell(reach, reach)).span(self + cell(reach, reach))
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
    let (mut at, end, way) = (Cell::at(from), Cell::at(to), to - from);
    let step = cell((end.x - at.x).signum(), (end.y - at.y).signum());
    let seam =
        move |at: i32, step: i32, from: f32, way: f32| ((at + step.max(0)) as f32 - from) / way;
    std::iter::from_fn(move || {
        if at == end {
            return None;
        }
        let (x, y) = (
            seam(at.x, step.x, from.x, way.x),
            seam(at.y, step.y, from.y, way.y),
        );
        if at.y == end.y || (at.x != end.x && x <= y) {
            at.x += step.x;
            Some((at, x))
        } else {
            at.y += step.y;
            Some((at, y))
        }
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Cell,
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

    pub fn from_fn(size: Cell, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity((size.x * size.y) as usize);
        for y in 0..size.y {
            values.extend((0..size.x).map(|x| value(cell(x, y))));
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
        (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32
    }

    pub fn get(&self, at: Cell) -> Option<&T> {
        self.contains(at).then(|| &self[at])
    }

    pub fn get_mut(&mut self, at: Cell) -> Option<&mut T> {
        self.contains(at).then(|| &mut self[at])
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.x.max(1) as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter()
                .zip(0..)
                .map(move |(value, x)| (cell(x, y), value))
        })
    }

    /// Takes the value at `from`, and every equal one that joins it side to side. Returns their cells.
    pub fn take_region(&mut self, from: Cell) -> Vec<Cell>
    where
        T: Default + PartialEq,
    {
        let Some(value) = self
            .get_mut(from)
            .map(std::mem::take)
            .filter(|it| *it != T::default())
        else {
            return Vec::new();
        };
        let (mut cells, mut done) = (vec![from], 0);
        while let Some(at) = cells.get(done) {
            let joins = |next: &Cell| {
                self.get_mut(*next)
                    .filter(|it| **it == value)
                    .map(std::mem::take)
                    .is_some()
            };
            cells.extend(at.neighbours().into_iter().filter(joins));
            done += 1;
        }
        cells
    }

    /// The cells whose value passes `test`, in reading order.
    pub fn find(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = Cell> {
        self.iter()
            .filter(move |(_, value)| test(value))
            .map(|(at, _)| at)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    fn index(&self, at: Cell) -> &T {
        debug_assert!(self.contains(at));
        &self.values[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, at: Cell) -> &mut T {
        debug_assert!(self.contains(at));
        &mut self.values[(at.y * self.size.x + at.x) as usize]
    }
}

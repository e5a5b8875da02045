//! Making a map larger or smaller by moving its edges.

use std::cmp::Reverse;

use strum::IntoEnumIterator;

use super::MAX_SIDE;
use super::map::{VOID, WALL, is_void};
use crate::grid::{Cell, Grid, cell};
use crate::tuning::Direction;

/// How many tiles each edge of a map is moved outwards. Inwards is negative.
#[derive(Clone, Copy, Default)]
pub struct EdgeMoves([i32; 4]);

impl EdgeMoves {
    /// These moves, with the edge on `side` a further `tiles` outwards.
    pub fn and(mut self, side: Direction, tiles: i32) -> EdgeMoves {
        self.0[side as usize] += tiles;
        self
    }

    fn of(self, side: Direction) -> i32 {
        self.0[side as usize]
    }

    /// The size that these moves give to a map of `size`.
    fn size_from(self, size: Cell) -> Cell {
        let wider = self.of(Direction::Left) + self.of(Direction::Right);
        let higher = self.of(Direction::Up) + self.of(Direction::Down);
        size + cell(wider, higher)
    }
}

/// One cell of a resized map.
#[derive(Clone, Copy)]
pub struct Piece {
    pub glyph: char,
    /// Where it lay before the edges moved. `None` if it is new.
    pub origin: Option<Cell>,
}

impl Piece {
    fn added(glyph: char) -> Piece {
        Piece {
            glyph,
            origin: None,
        }
    }
}

/// `map` with its edges moved, or `None` if it would be empty or too large.
///
/// An edge that is a wall moves, and lines are added or removed just inside it, so that the room
/// stretches. `filler` then chooses each new glyph from its inner neighbour. Any other edge gains
/// lines of void, or is cut off.
pub fn resized(
    map: &Grid<char>,
    moves: EdgeMoves,
    filler: impl Fn(char) -> char,
) -> Option<Grid<Piece>> {
    let size = moves.size_from(map.size());
    if size.x.min(size.y) < 1 || size.x.max(size.y) > MAX_SIDE {
        return None;
    }
    let mut pieces = Grid::from_fn(map.size(), |at| Piece {
        glyph: map[at],
        origin: Some(at),
    });
    // Outward moves come first, so that the map is never empty on the way.
    let mut sides: Vec<Direction> = Direction::iter().collect();
    sides.sort_by_key(|&side| Reverse(moves.of(side).signum()));
    for side in sides {
        let tiles = moves.of(side);
        if tiles == 0 {
            continue;
        }
        let mut lines = Lines::towards(side, &pieces);
        for _ in 0..tiles.abs() {
            if tiles > 0 {
                lines.grow(&filler);
            } else {
                lines.shrink();
            }
        }
        pieces = lines.joined();
    }
    Some(pieces)
}

/// A map as its columns or its rows, in such an order that the last is the edge on `side`.
struct Lines {
    side: Direction,
    lines: Vec<Vec<Piece>>,
}

impl Lines {
    fn towards(side: Direction, map: &Grid<Piece>) -> Lines {
        let size = map.size();
        let column = |x| (0..size.y).map(|y| map[cell(x, y)]).collect();
        let row = |y| (0..size.x).map(|x| map[cell(x, y)]).collect();
        let lines = match side {
            Direction::Right => (0..size.x).map(column).collect(),
            Direction::Left => (0..size.x).rev().map(column).collect(),
            Direction::Down => (0..size.y).map(row).collect(),
            Direction::Up => (0..size.y).rev().map(row).collect(),
        };
        Lines { side, lines }
    }

    fn joined(self) -> Grid<Piece> {
        let count = self.lines.len() as i32;
        let length = self.lines[0].len() as i32;
        let last = count - 1;
        let piece = |line: i32, along: i32| self.lines[line as usize][along as usize];
        match self.side {
            Direction::Right => Grid::from_fn(cell(count, length), |at| piece(at.x, at.y)),
            Direction::Left => Grid::from_fn(cell(count, length), |at| piece(last - at.x, at.y)),
            Direction::Down => Grid::from_fn(cell(length, count), |at| piece(at.y, at.x)),
            Direction::Up => Grid::from_fn(cell(length, count), |at| piece(last - at.y, at.x)),
        }
    }

    fn grow(&mut self, filler: impl Fn(char) -> char) {
        let edge = self.lines.len() - 1;
        if self.edge_is_wall() {
            let inner = self.lines[edge - 1].iter();
            let added = inner.map(|piece| Piece::added(filler(piece.glyph)));
            self.lines.insert(edge, added.collect());
        } else {
            let length = self.lines[edge].len();
            self.lines.push(vec![Piece::added(VOID); length]);
        }
    }

    fn shrink(&mut self) {
        let edge = self.lines.len() - 1;
        if self.edge_is_wall() {
            self.lines.remove(edge - 1);
        } else {
            self.lines.remove(edge);
        }
    }

    /// Whether the edge is the wall of a room: it has at least one wall tile, its other tiles are
    /// void, and there are tiles between it and the opposite edge.
    fn edge_is_wall(&self) -> bool {
        let [_opposite, _inside, .., edge] = &self.lines[..] else {
            return false;
        };
        let mut glyphs = edge.iter().map(|piece| piece.glyph);
        edge.iter().any(|piece| piece.glyph == WALL)
            && glyphs.all(|glyph| glyph == WALL || is_void(glyph))
    }
}

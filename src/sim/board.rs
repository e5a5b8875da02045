//! The tiles, and their paint.

use std::hash::Hasher;

use super::Event;
use crate::grid::{Cell, Grid};
use crate::level::{Paint, Side, landing};
use crate::tuning::Tile;

/// How far a crumbling tile has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Firm,
    Shaking,
    Gone,
}

/// What can change about a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub paint: Paint,
    pub flickers: bool,
    pub footing: Footing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    tiles: Grid<Tile>,
    spots: Grid<Spot>,
    teleporters: Vec<[Cell; 2]>,
    painted: usize,
    /// The same, by side.
    held: [usize; 4],
    paintable: usize,
    /// A digest of all the paint, kept up as it changes.
    digest: u64,
    /// Goes up whenever the layout changes, so that routes know to start afresh.
    layout: u32,
}

impl Board {
    pub fn new(tiles: Grid<Tile>, teleporters: Vec<[Cell; 2]>) -> Board {
        let paintable = tiles
            .values()
            .iter()
            .filter(|&&tile| tile == Tile::Floor)
            .count();
        Board {
            spots: tiles.map(|_| Spot::default()),
            tiles,
            teleporters,
            painted: 0,
            held: [0; 4],
            paintable,
            digest: 0,
            layout: 0,
        }
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// Everything outside the map is void.
    pub fn tile(&self, at: Cell) -> Tile {
        self.tiles.get(at).copied().unwrap_or_default()
    }

    pub fn spot(&self, at: Cell) -> Spot {
        self.spots.get(at).copied().unwrap_or_default()
    }

    /// Whether a ball falls here.
    pub fn is_open(&self, at: Cell) -> bool {
        match self.tile(at) {
            Tile::Void => true,
            Tile::Crumble => self.spots[at].footing == Footing::Gone,
            _ => false,
        }
    }

    /// Where a ball that enters `at` ends up.
    pub fn landing(&self, at: Cell) -> Cell {
        landing(&self.tiles, &self.teleporters, at)
    }

    /// Tiles that show a goal colour.
    pub fn painted(&self) -> usize {
        self.painted
    }

    pub fn held(&self, side: Side) -> usize {
        self.held
            .get(usize::from(u8::from(side)))
            .copied()
            .unwrap_or(0)
    }

    /// Whether a ball could be put down here without danger.
    pub fn is_haven(&self, at: Cell) -> bool {
        let firm = |at: Cell| !matches!(self.tile(at), Tile::Void | Tile::Crumble | Tile::Bumper);
        matches!(self.tile(at), Tile::Floor | Tile::Plain) && at.within(1).all(firm)
    }

    /// The havens that can be rolled to from `from`.
    pub fn havens(&self, from: Cell) -> Vec<Cell> {
        let (mut open, mut seen) = (vec![from], self.tiles.map(|_| false));
        while let Some(at) = open.pop() {
            let lands = at.neighbours().map(|next| self.landing(next)).into_iter();
            open.extend(lands.filter(|&next| {
                self.tile(next).is_ground() && !std::mem::replace(&mut seen[next], true)
            }));
        }
        seen.find(|&seen| seen)
            .filter(|&at| self.is_haven(at))
            .collect()
    }

    pub fn paintable(&self) -> usize {
        self.paintable
    }

    /// The share of the floor that is painted, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.painted as f32 / self.paintable.max(1) as f32
    }

    pub fn needs_paint(&self, at: Cell) -> bool {
        self.tile(at) == Tile::Floor && !self.spots[at].paint.is_goal()
    }

    /// The floor that is not finished, in reading order.
    pub fn unpainted(&self) -> impl Iterator<Item = Cell> {
        self.tiles
            .find(|&tile| tile == Tile::Floor)
            .filter(|&at| self.needs_paint(at))
    }

    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    pub fn layout(&self) -> u32 {
        self.layout
    }

    /// Makes the change that `event` reports, if it reports one, and says where.
    pub fn apply(&mut self, event: &Event) -> Option<Cell> {
        let (cell, spot) = match *event {
            Event::Painted { cell, paint, .. } | Event::Unpainted { cell, paint, .. } => (
                cell,
                Spot {
                    paint,
                    ..Spot::default()
                },
            ),
            Event::Flickered { cell } => (
                cell,
                Spot {
                    flickers: true,
                    ..self.spot(cell)
                },
            ),
            Event::Crumbling { cell } => (
                cell,
                Spot {
                    footing: Footing::Shaking,
                    ..Spot::default()
                },
            ),
            Event::Crumbled { cell } => (
                cell,
                Spot {
                    footing: Footing::Gone,
                    ..Spot::default()
                },
            ),
            Event::Regrew { cell } => (cell, Spot::default()),
            Event::Opened { cell } => {
                *self.tiles.get_mut(cell)? = Tile::Plain;
                self.layout += 1;
                (cell, Spot::default())
            }
            _ => return None,
        };
        let before = std::mem::replace(self.spots.get_mut(cell)?, spot);
        self.painted =
            self.painted + usize::from(spot.paint.is_goal()) - usize::from(before.paint.is_goal());
        for (paint, change) in [(before.paint, -1), (spot.paint, 1)] {
            if let Paint::Goal(side) = paint {
                self.held
                    .get_mut(usize::from(u8::from(side)))
                    .into_iter()
                    .for_each(|held| *held = held.saturating_add_signed(change));
            }
        }
        self.digest ^= coat_digest(cell, before.paint) ^ coat_digest(cell, spot.paint);
        Some(cell)
    }
}

fn coat_digest(at: Cell, paint: Paint) -> u64 {
    let coat = match paint {
        Paint::Bare => return 0,
        Paint::Primed => -1,
        Paint::Goal(side) => u8::from(side).into(),
    };
    let mut hasher = fnv::FnvHasher::default();
    [at.x, at.y, coat]
        .into_iter()
        .for_each(|word| hasher.write(&word.to_le_bytes()));
    hasher.finish()
}

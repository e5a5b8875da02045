//! The tiles, and their paint.

use std::hash::Hasher;

use super::event::Event;
use crate::grid::{Cell, Grid, Vec2, cell, crossings};
use crate::level::{Paint, Side, teleport_destination};
use crate::tuning::{MAX_PLAYERS, Tile, TileForm};

/// The state of a crumbling tile.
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
    /// Whether it is about to lose its paint.
    pub flickers: bool,
    pub footing: Footing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    tiles: Grid<Tile>,
    spots: Grid<Spot>,
    teleporters: Vec<[Cell; 2]>,
    has_hazards: bool,
    paintable: usize,
    painted: usize,
    /// The painted tiles of each team.
    held: [usize; MAX_PLAYERS],
    /// A digest of all the paint, kept up as it changes.
    digest: u64,
    /// The gates and doors that have opened, in order.
    opened: Vec<Cell>,
}

impl Board {
    /// An unpainted board. Each pair in `teleporters` is the two ends of one teleporter.
    pub fn new(tiles: Grid<Tile>, teleporters: Vec<[Cell; 2]>) -> Board {
        let paintable = tiles
            .values()
            .iter()
            .filter(|tile| tile.takes_paint())
            .count();
        Board {
            has_hazards: has_hazards(&tiles),
            spots: tiles.map(|_| Spot::default()),
            tiles,
            teleporters,
            paintable,
            painted: 0,
            held: [0; MAX_PLAYERS],
            digest: 0,
            opened: Vec::new(),
        }
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// The tile at a cell. Everything outside the map is void.
    pub fn tile(&self, at: Cell) -> Tile {
        self.tiles.get(at).copied().unwrap_or(Tile::Void)
    }

    /// The changeable state of the tile at a cell, such as its paint. Outside the map it is bare.
    pub fn spot(&self, at: Cell) -> Spot {
        self.spots.get(at).copied().unwrap_or_default()
    }

    /// The gates and doors that have opened, in order.
    pub fn opened(&self) -> &[Cell] {
        &self.opened
    }

    /// Whether there is any pit, crumbling floor or bumper, or any gap in the outer wall.
    pub fn has_hazards(&self) -> bool {
        self.has_hazards
    }

    /// Whether a ball falls here.
    pub fn is_hole(&self, at: Cell) -> bool {
        match self.tile(at).form() {
            TileForm::Pit => true,
            TileForm::Crumbling => self.spots[at].footing == Footing::Gone,
            TileForm::Ground | TileForm::Teleporter | TileForm::Block | TileForm::Bumper => false,
        }
    }

    /// The other end of the teleporter at `at`, or `at` itself if it is not a teleporter.
    pub fn teleport_destination(&self, at: Cell) -> Cell {
        teleport_destination(&self.tiles, &self.teleporters, at)
    }

    /// Whether no wall stands between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        !crossings(from, to).any(|(cell, _)| self.tile(cell).is_solid())
    }

    /// Whether a ball could be put down here without danger: on ordinary floor, with no pit,
    /// crumbling tile or bumper in the eight cells round it.
    pub fn is_safe(&self, at: Cell) -> bool {
        self.tile(at).is_ordinary_floor() && !at.within(1).any(|near| self.tile(near).is_hazard())
    }

    /// The safe cells that can be rolled to from `from`, in reading order.
    pub fn safe_cells_from(&self, from: Cell) -> Vec<Cell> {
        let mut reached = self.tiles.map(|_| false);
        let mut frontier = vec![from];
        while let Some(at) = frontier.pop() {
            for neighbour in at.neighbours() {
                // A teleporter leads to its other end, and any other cell to itself.
                let next = self.teleport_destination(neighbour);
                if self.tile(next).is_ground() && !reached[next] {
                    reached[next] = true;
                    frontier.push(next);
                }
            }
        }
        reached
            .find(|&is_reached| is_reached)
            .filter(|&at| self.is_safe(at))
            .collect()
    }

    /// How many tiles take paint.
    pub fn paintable(&self) -> usize {
        self.paintable
    }

    /// How many tiles are fully painted, by any side. The first of two coats does not count.
    pub fn painted(&self) -> usize {
        self.painted
    }

    /// How many tiles are fully painted in this side's colour.
    pub fn held(&self, side: Side) -> usize {
        match side {
            Side::Team(team) => self.held.get(usize::from(team)).copied().unwrap_or(0),
            Side::Wild => 0,
        }
    }

    /// The share of the floor that is painted, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.painted as f32 / self.paintable.max(1) as f32
    }

    /// Whether the tile at `at` is fully painted in this side's colour.
    pub fn is_held_by(&self, at: Cell, side: Side) -> bool {
        self.spot(at).paint == Paint::Finished(side)
    }

    /// Whether `at` is paintable floor that no side has fully painted yet.
    pub fn needs_paint(&self, at: Cell) -> bool {
        self.tile(at).takes_paint() && !self.spots[at].paint.is_finished()
    }

    /// The paintable cells that no side has fully painted yet, in reading order.
    pub fn unpainted(&self) -> impl Iterator<Item = Cell> {
        self.tiles
            .find(|tile| tile.takes_paint())
            .filter(|&at| self.needs_paint(at))
    }

    /// A hash of every tile's paint.
    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    /// Makes the change to a tile that `event` reports, if it reports one, and updates the paint
    /// counts and the digest (a hash of all the paint) to match.
    pub fn apply(&mut self, event: &Event) {
        let Some(cell) = event.cell() else { return };
        let Some(after) = self.spot_after(cell, event) else {
            return;
        };
        // An opened gate or door becomes plain floor, which makes cached routes stale.
        if let Event::Opened { .. } = event
            && self.tiles[cell].is_solid()
        {
            self.tiles[cell] = Tile::Plain;
            self.opened.push(cell);
        }
        let before = self.spots[cell];
        self.spots[cell] = after;
        self.recount(before.paint, after.paint);
        // The digest is the XOR of every tile's hash, so this swaps the old paint for the new.
        self.digest ^= paint_digest(cell, before.paint) ^ paint_digest(cell, after.paint);
    }

    /// The state of the tile at `cell` after `event`. `None` if the event changes no tile, or the
    /// cell is outside the map.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "most events are about balls"
    )]
    fn spot_after(&self, cell: Cell, event: &Event) -> Option<Spot> {
        let before = *self.spots.get(cell)?;
        // Bare, firm and not flickering. So new paint ends a flicker.
        let fresh = Spot::default();
        match *event {
            // Ignore paint on a tile that takes none: it would spoil the counts. Only a damaged
            // replay holds such an event.
            Event::Painted { paint, .. } | Event::Unpainted { paint, .. }
                if self.tiles[cell].takes_paint() =>
            {
                Some(Spot { paint, ..fresh })
            }
            Event::Flickered { .. } => Some(Spot {
                flickers: true,
                ..before
            }),
            Event::Crumbling { .. } => Some(Spot {
                footing: Footing::Shaking,
                ..fresh
            }),
            Event::Crumbled { .. } => Some(Spot {
                footing: Footing::Gone,
                ..fresh
            }),
            Event::Regrew { .. } | Event::Opened { .. } => Some(fresh),
            _ => None,
        }
    }

    /// Updates the counts of painted tiles as one tile's paint changes from `before` to `after`.
    fn recount(&mut self, before: Paint, after: Paint) {
        if let Paint::Finished(side) = before {
            self.painted -= 1;
            if let Some(held) = self.held_mut(side) {
                *held -= 1;
            }
        }
        if let Paint::Finished(side) = after {
            self.painted += 1;
            if let Some(held) = self.held_mut(side) {
                *held += 1;
            }
        }
    }

    /// The count of tiles that `side` holds. `None` for a side that cannot hold tiles, which only a
    /// damaged replay would name.
    fn held_mut(&mut self, side: Side) -> Option<&mut usize> {
        match side {
            Side::Team(team) => self.held.get_mut(usize::from(team)),
            Side::Wild => None,
        }
    }
}

/// Whether any tile is a hazard, or any on the border is not a wall.
fn has_hazards(tiles: &Grid<Tile>) -> bool {
    let last = tiles.size() - cell(1, 1);
    tiles.iter().any(|(at, &tile)| {
        let is_on_border = at.x == 0 || at.y == 0 || at.x == last.x || at.y == last.y;
        tile.is_hazard() || (is_on_border && tile != Tile::Wall)
    })
}

/// A hash of one tile's position and paint, to XOR into the board's digest. A bare tile gives 0, so
/// a new board's digest is 0.
fn paint_digest(at: Cell, paint: Paint) -> u64 {
    let paint_code: i32 = match paint {
        Paint::Bare => return 0,
        // The first of two coats. Negative, to differ from every side's number.
        Paint::Primed => -1,
        Paint::Finished(side) => u8::from(side).into(),
    };
    let mut hasher = fnv::FnvHasher::default();
    for word in [at.x, at.y, paint_code] {
        hasher.write(&word.to_le_bytes());
    }
    hasher.finish()
}

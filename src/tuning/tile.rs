//! Kinds of tile.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use crate::grid::Cell;

/// Replays store these by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Tile {
    #[default]
    Void,
    Wall,
    /// Floor to paint.
    Floor,
    /// Floor that takes no paint.
    Plain,
    Ice,
    Tar,
    Conveyor(Direction),
    Bumper,
    Crumble,
    /// Leads to the other teleporter with this number.
    Teleporter(u8),
    /// A wall until this share of the floor is painted.
    Gate(PaintShare),
    /// Plain floor from which enemies hatch.
    Nest,
    /// The way out of a raid.
    Portal,
    /// A wall until the key opens it.
    Door,
    /// The middle of a ring of floor that is fought over.
    Well,
}

impl Tile {
    /// How the tile behaves physically when a ball reaches it.
    pub fn form(self) -> TileForm {
        match self {
            Tile::Void => TileForm::Pit,
            Tile::Wall | Tile::Gate(_) | Tile::Door => TileForm::Block,
            Tile::Bumper => TileForm::Bumper,
            Tile::Crumble => TileForm::Crumbling,
            Tile::Teleporter(_) => TileForm::Teleporter,
            Tile::Floor
            | Tile::Plain
            | Tile::Ice
            | Tile::Tar
            | Tile::Conveyor(_)
            | Tile::Nest
            | Tile::Portal
            | Tile::Well => TileForm::Ground,
        }
    }

    /// Whether a ball can roll over it.
    pub fn is_ground(self) -> bool {
        match self.form() {
            TileForm::Ground | TileForm::Crumbling | TileForm::Teleporter => true,
            TileForm::Pit | TileForm::Block | TileForm::Bumper => false,
        }
    }

    /// Whether it takes paint, and so must be painted to finish a level.
    pub fn takes_paint(self) -> bool {
        match self {
            Tile::Floor => true,
            Tile::Void
            | Tile::Wall
            | Tile::Plain
            | Tile::Ice
            | Tile::Tar
            | Tile::Conveyor(_)
            | Tile::Bumper
            | Tile::Crumble
            | Tile::Teleporter(_)
            | Tile::Gate(_)
            | Tile::Nest
            | Tile::Portal
            | Tile::Door
            | Tile::Well => false,
        }
    }

    /// Whether the tile is floor with no effect on a ball, and so a safe place to put one.
    pub fn is_ordinary_floor(self) -> bool {
        match self {
            Tile::Floor | Tile::Plain => true,
            Tile::Void
            | Tile::Wall
            | Tile::Ice
            | Tile::Tar
            | Tile::Conveyor(_)
            | Tile::Bumper
            | Tile::Crumble
            | Tile::Teleporter(_)
            | Tile::Gate(_)
            | Tile::Nest
            | Tile::Portal
            | Tile::Door
            | Tile::Well => false,
        }
    }

    /// Whether a ball that strays onto it can fall or be thrown.
    pub fn is_hazard(self) -> bool {
        match self.form() {
            TileForm::Pit | TileForm::Crumbling | TileForm::Bumper => true,
            TileForm::Ground | TileForm::Teleporter | TileForm::Block => false,
        }
    }

    /// Whether the tile blocks its whole square, as a wall does.
    pub fn is_solid(self) -> bool {
        self.form() == TileForm::Block
    }
}

/// How a tile behaves physically. Routes, forecasts and the physics go by this, so a new tile of a
/// known form needs no change to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileForm {
    /// Supports a ball permanently, whatever its surface.
    Ground,
    /// Supports a ball briefly, then gives way.
    Crumbling,
    /// Ground that moves a ball somewhere else.
    Teleporter,
    /// A ball falls in.
    Pit,
    /// A square that nothing passes.
    Block,
    /// A round post that kicks a ball away.
    Bumper,
}

/// In the order of [`Cell::SIDES`].
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumIter,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    /// The offset to the neighbouring cell in this direction.
    pub fn step(self) -> Cell {
        // The variants are declared in the order of `SIDES`.
        Cell::SIDES[self as usize]
    }

    /// The direction a quarter turn clockwise, as seen on screen.
    pub fn clockwise(self) -> Direction {
        match self {
            Direction::Right => Direction::Down,
            Direction::Down => Direction::Left,
            Direction::Left => Direction::Up,
            Direction::Up => Direction::Right,
        }
    }

    pub fn anticlockwise(self) -> Direction {
        self.clockwise().clockwise().clockwise()
    }
}

/// A share of a board's floor, in hundredths of a percent. It is an integer so that rounding cannot
/// change how many painted tiles open a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PaintShare(u16);

impl PaintShare {
    /// All of the floor, in hundredths of a percent.
    const WHOLE: u16 = 10_000;
    pub const NONE: PaintShare = PaintShare(0);
    pub const ALL: PaintShare = PaintShare(Self::WHOLE);
    pub const HALF: PaintShare = PaintShare(Self::WHOLE / 2);

    /// The share nearest to `fraction`, which runs from 0 to 1.
    pub fn from_fraction(fraction: f32) -> PaintShare {
        PaintShare((fraction * f32::from(Self::WHOLE)).round() as u16)
    }

    /// The share from 0 to 1.
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / f32::from(Self::WHOLE)
    }

    /// The share from 0 to 100.
    pub fn percent(self) -> f32 {
        f32::from(self.0) / f32::from(Self::WHOLE / 100)
    }

    /// Whether `painted` tiles out of `paintable` make at least this share.
    pub fn is_reached(self, painted: usize, paintable: usize) -> bool {
        // `painted / paintable >= self.0 / WHOLE`, cross-multiplied to stay in whole numbers.
        painted * usize::from(Self::WHOLE) >= paintable * usize::from(self.0)
    }
}

//! Kinds of tile, and the legend that gives them and the balls their glyphs.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{BallSpec, Brains, Kinds};
use crate::grid::Cell;
use crate::text::{Entry, Problem, Table, excerpt, variants};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Tile {
    #[default]
    Void,
    Wall,
    /// The only tile that takes paint.
    Floor,
    Plain,
    Ice,
    Tar,
    Conveyor(Direction),
    Bumper,
    Crumble,
    /// Leads to the other teleporter with this number.
    Teleporter(u8),
    /// A wall until this many hundredths of a percent of the floor are painted.
    Gate(u16),
    Nest,
    /// The way out of a raid.
    Portal,
    /// A wall until the key opens it.
    Door,
    /// The middle of a ring of floor that is fought over.
    Well,
}

impl Tile {
    /// [`Tile::Gate`]'s number for all of the floor.
    pub const ALL: u16 = 10_000;

    /// What it is to a ball that rolls up to it.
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

    /// Whether it is a square that nothing passes.
    pub fn is_solid(self) -> bool {
        self.form() == TileForm::Block
    }

    /// Whether this is a gate that `painted` tiles of `paintable` open.
    pub fn opens(self, painted: usize, paintable: usize) -> bool {
        matches!(self, Tile::Gate(share) if painted * usize::from(Tile::ALL) >= paintable * usize::from(share))
    }
}

/// What a tile is to a ball that rolls up to it. Routes, forecasts and the physics go by this, so a
/// new tile of a known form needs no change to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileForm {
    /// It bears a ball for good, whatever its surface.
    Ground,
    /// It bears a ball for a moment.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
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
    pub fn step(self) -> Cell {
        Cell::SIDES[self as usize]
    }
}

/// What a glyph stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glyph {
    pub tile: Tile,
    /// The ball that starts here or, on a nest, that hatches here.
    pub ball: Option<Arc<BallSpec>>,
    /// How many balls a nest releases, and the seconds between them.
    pub count: u32,
    pub every: f32,
    /// The haul in a patch of such floor.
    pub cache: f32,
}

pub type Legend = BTreeMap<char, Glyph>;

impl Glyph {
    /// What the editor's palette calls it.
    pub fn name(&self) -> String {
        match (&self.ball, self.tile) {
            (Some(ball), Tile::Nest) => format!("{} nest", ball.look.kind),
            (Some(ball), _) => ball.look.kind.clone(),
            (None, Tile::Conveyor(direction)) => format!("conveyor {direction}"),
            (None, Tile::Gate(share)) => format!("gate at {}%", f32::from(share) / 100.0),
            (None, _) if self.cache > 0.0 => format!("cache of {}", self.cache),
            (None, tile) => tile.to_string(),
        }
    }

    /// The character that a legend entry's key names.
    pub fn key(entry: &Entry) -> Option<char> {
        let mut chars = entry.key.chars();
        let problem = |cause: &str, fix: &str| {
            let cause = format!("`{}` {cause}", excerpt(entry.key));
            Err(Problem::new(entry.key_span.clone(), cause).fix(fix))
        };
        entry.accept(match (chars.next(), chars.next()) {
            (Some(c), None) if c.is_whitespace() || c.is_control() || "_'\"\\".contains(c) => {
                problem(
                    "cannot be redefined",
                    "space and `_` are always void, and quotes would end the map",
                )
            }
            (Some(c), None) => Ok(c),
            _ => problem(
                "is not a glyph",
                "a glyph is one character, as in [legend.H] or [legend.\"$\"]",
            ),
        })
    }

    /// Reads a legend entry, which changes `base` or, without one, defines a new glyph.
    pub fn read(
        entry: &Entry,
        base: Option<&Glyph>,
        kinds: &Kinds,
        brains: &mut Brains,
    ) -> Option<Glyph> {
        let mut table = entry.table()?;
        let glyph = Glyph::read_table(&mut table, entry, base, kinds, brains);
        if glyph.is_none() {
            table.abandon();
        }
        glyph
    }

    fn read_table(
        table: &mut Table,
        entry: &Entry,
        base: Option<&Glyph>,
        kinds: &Kinds,
        brains: &mut Brains,
    ) -> Option<Glyph> {
        let incomplete = |cause: &str, fix: &str| {
            entry.accept(Err(Problem::new(
                entry.key_span.clone(),
                format!("`{}` {cause}", entry.key),
            )
            .fix(fix)))
        };
        let (tile, ball) = (table.get("tile"), table.get("ball"));
        let mut glyph = match (&tile, &ball, base) {
            (Some(tile), ..) => match (tile.pick(variants::<Tile>())?, base) {
                (tile, Some(base))
                    if base.tile.to_string() == tile.to_string() && tile != Tile::Floor =>
                {
                    base.clone()
                }
                (Tile::Gate(_), _) => Glyph::of(Tile::Gate(Tile::ALL / 2)),
                (tile, _) => Glyph::of(tile),
            },
            (None, Some(_), Some(base)) if base.tile == Tile::Nest => base.clone(),
            (None, Some(_), _) => Glyph::of(Tile::Floor),
            (None, None, Some(base)) => base.clone(),
            (None, None, None) => {
                let fix = "add a line such as `ball = \"hunter\"` or `tile = \"ice\"`";
                return incomplete("is a new glyph, so it needs `ball` or `tile`", fix);
            }
        };
        if let Some(ball) = &ball {
            if !matches!(glyph.tile, Tile::Floor | Tile::Nest) {
                return ball.reject(
                    format!("a ball cannot start on {}", glyph.tile),
                    "remove `tile`",
                );
            }
            glyph.ball = Some(ball.pick(kinds)?.clone());
        }
        if let Some(spec) = &mut glyph.ball {
            Arc::make_mut(spec).read(table, brains);
        }
        match &mut glyph.tile {
            Tile::Floor if glyph.ball.is_none() => {
                glyph.cache = table
                    .get("cache")
                    .and_then(|entry| entry.number(0.0..=1000.0))
                    .unwrap_or(glyph.cache);
            }
            Tile::Conveyor(direction) => {
                *direction = table
                    .get("direction")
                    .and_then(|entry| entry.variant())
                    .unwrap_or(*direction);
            }
            Tile::Gate(share) => {
                let opens_at = table
                    .get("opens_at")
                    .and_then(|entry| entry.number(0.0..=1.0));
                *share = opens_at.map_or(*share, |at| (at * f32::from(Tile::ALL)).round() as u16);
            }
            Tile::Nest if glyph.ball.as_ref().is_none_or(|ball| ball.is_player()) => {
                return incomplete(
                    "is a nest, so it needs an enemy to release",
                    "add `ball = \"drifter\"`",
                );
            }
            Tile::Nest => {
                glyph.count = table
                    .get("count")
                    .and_then(|entry| entry.whole(1..=100))
                    .unwrap_or(glyph.count);
                glyph.every = table
                    .get("every")
                    .and_then(|entry| entry.number(0.1..=600.0))
                    .unwrap_or(glyph.every);
            }
            _ => {}
        }
        Some(glyph)
    }

    pub fn of(tile: Tile) -> Glyph {
        Glyph {
            tile,
            ball: None,
            count: 3,
            every: 6.0,
            cache: 0.0,
        }
    }
}

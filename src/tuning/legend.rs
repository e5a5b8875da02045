//! The legend, which says what each character of a map stands for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::library::{BrainFinder, Library};
use super::spec::BallSpec;
use super::tile::{PaintShare, Tile};
use crate::text::{Entry, Problem, Table, excerpt, variants};

pub type Legend = BTreeMap<char, Glyph>;

/// Kinds of ball by name.
pub type Kinds = BTreeMap<String, Arc<BallSpec>>;

/// What a character of a map stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    pub tile: Tile,
    /// The ball that starts here or, on a nest, that hatches here.
    pub ball: Option<Arc<BallSpec>>,
    /// How many balls hatch here and how often, if the tile is a nest.
    pub brood: Brood,
    /// If the tile is part of a treasure cache, the haul in the whole cache.
    pub cache: Option<f32>,
}

/// The balls that a nest releases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brood {
    pub count: u32,
    /// Seconds between them.
    pub every: f32,
}

impl Brood {
    const DEFAULT: Brood = Brood {
        count: 3,
        every: 6.0,
    };
    pub const COUNT_RANGE: RangeInclusive<u32> = 1..=100;
    pub const EVERY_RANGE: RangeInclusive<f32> = 0.1..=600.0;

    /// Sets `count`, the balls that a nest releases, and `every`, the seconds between them, from
    /// the nest's table. A missing key changes nothing; a bad one is reported through `table`.
    fn read(&mut self, table: &mut Table) {
        if let Some(entry) = table.get("count")
            && let Some(count) = entry.whole_number(Brood::COUNT_RANGE)
        {
            self.count = count;
        }
        if let Some(entry) = table.get("every")
            && let Some(every) = entry.number(Brood::EVERY_RANGE)
        {
            self.every = every;
        }
    }
}

impl Glyph {
    /// The most haul in one cache.
    pub const MAX_CACHE: f32 = 1000.0;

    /// A tile with nothing on it.
    pub fn of(tile: Tile) -> Glyph {
        Glyph {
            tile,
            ball: None,
            brood: Brood::DEFAULT,
            cache: None,
        }
    }

    /// What the editor's palette calls this glyph (the meaning of a map character): the ball on it,
    /// or else the treasure in its cache, or else its tile.
    pub fn name(&self) -> String {
        if let Some(ball) = &self.ball {
            let kind = &ball.look.kind;
            return if self.tile == Tile::Nest {
                format!("{kind} nest")
            } else {
                kind.clone()
            };
        }
        if let Some(haul) = self.cache {
            format!("cache of {haul}")
        } else if let Tile::Conveyor(direction) = self.tile {
            format!("conveyor {direction}")
        } else if let Tile::Gate(share) = self.tile {
            format!("gate at {}%", share.percent())
        } else {
            self.tile.to_string()
        }
    }

    /// The map character that a legend entry defines: `H` for `[legend.H]`. Reports a key that is
    /// not one character, or is reserved, and returns `None`.
    pub fn read_character(entry: &Entry) -> Option<char> {
        let Ok(character) = entry.key.parse::<char>() else {
            let fix = "a glyph is one character, as in [legend.H] or [legend.\"$\"]";
            report_key(entry, "is not a glyph", fix);
            return None;
        };
        if character.is_whitespace() || character.is_control() || "_'\"\\".contains(character) {
            let fix = "space and `_` are always void, and quotes would end the map";
            report_key(entry, "cannot be redefined", fix);
            return None;
        }
        Some(character)
    }

    /// Whether `key` can stand in the table of some glyph of `legend`.
    pub fn has_key(key: &str, legend: &Legend, library: &Library) -> bool {
        // Reading an empty table looks up every key that there is.
        let empty = toml_edit::Table::new();
        let problems = RefCell::default();
        let mut table = Table::new(&empty, &problems);
        for glyph in legend.values() {
            glyph.clone().read_tile_keys(&mut table);
        }
        if let Some(ball) = legend.values().find_map(|glyph| glyph.ball.as_ref()) {
            ball.derive_from_table(&mut table, &mut BrainFinder::new(library, &|_| None));
        }
        table.knows(key) || key == "tile" || key == "ball"
    }

    /// Reads what a map character stands for from its `entry` in a legend. The entry's keys change
    /// `base`, the character's meaning so far, if it has one. Problems are reported through
    /// `entry`, or through `brains` for a brain file. `None` if they leave no usable glyph.
    pub fn read(
        entry: &Entry,
        base: Option<&Glyph>,
        kinds: &Kinds,
        brains: &mut BrainFinder,
    ) -> Option<Glyph> {
        let mut table = entry.table()?;
        let glyph = Glyph::read_table(&mut table, entry, base, kinds, brains);
        if glyph.is_none() {
            // Reading stopped early, so do not report the unread keys as unknown.
            table.ignore_remaining_keys();
        }
        glyph
    }

    /// Builds a glyph from `table`, the contents of the legend entry `entry`: first the tile, then
    /// the ball, then the tile's own settings. `base` is the glyph being changed, if any. Returns
    /// `None` after reporting a problem that leaves no usable glyph.
    fn read_table(
        table: &mut Table,
        entry: &Entry,
        base: Option<&Glyph>,
        kinds: &Kinds,
        brains: &mut BrainFinder,
    ) -> Option<Glyph> {
        let tile_entry = table.get("tile");
        let ball_entry = table.get("ball");
        let mut glyph = if let Some(tile_entry) = &tile_entry {
            Glyph::starting_from_tile(tile_entry.pick(variants())?, base)
        } else if ball_entry.is_some() {
            // Naming only a ball makes the tile floor, except that a nest stays a nest.
            let nest = base.filter(|base| base.tile == Tile::Nest);
            nest.cloned().unwrap_or(Glyph::of(Tile::Floor))
        } else if let Some(base) = base {
            base.clone()
        } else {
            let fix = "add a line such as `ball = \"hunter\"` or `tile = \"ice\"`";
            report_key(entry, "is a new glyph, so it needs `ball` or `tile`", fix);
            return None;
        };

        if let Some(ball_entry) = &ball_entry {
            if glyph.tile != Tile::Floor && glyph.tile != Tile::Nest {
                let cause = format!("a ball cannot start on {}", glyph.tile);
                return ball_entry.reject(cause, "remove `tile`");
            }
            glyph.ball = Some(ball_entry.pick(kinds)?.clone());
        }
        if let Some(ball) = &mut glyph.ball {
            *ball = ball.derive_from_table(table, brains);
        }
        if glyph.tile == Tile::Nest && glyph.ball.as_ref().is_none_or(|ball| ball.is_player()) {
            report_key(
                entry,
                "is a nest, so it needs an enemy to release",
                "add `ball = \"drifter\"`",
            );
            return None;
        }
        glyph.read_tile_keys(table);
        Some(glyph)
    }

    /// The glyph that an entry with `tile = …` starts from, before its other keys are read. If
    /// `base` is the same kind of tile, its settings are kept. Floor is the exception: it always
    /// starts empty, which clears any ball or cache.
    fn starting_from_tile(tile: Tile, base: Option<&Glyph>) -> Glyph {
        if let Some(base) = base
            && discriminant(&base.tile) == discriminant(&tile)
            && tile != Tile::Floor
        {
            return base.clone();
        }
        // A gate picked by name has a share of 0, so give it the default for `opens_at`.
        if let Tile::Gate(_) = tile {
            return Glyph::of(Tile::Gate(PaintShare::HALF));
        }
        Glyph::of(tile)
    }

    /// Reads the settings that only this glyph's kind of tile has, such as a conveyor's direction.
    /// A missing key changes nothing; a bad one is reported through `table`.
    fn read_tile_keys(&mut self, table: &mut Table) {
        match &mut self.tile {
            Tile::Floor => {
                // `cache` is the treasure hidden in a patch of this floor, and 0 removes it. Where
                // a ball starts the key is not looked up, so it is reported as unknown.
                if self.ball.is_none()
                    && let Some(entry) = table.get("cache")
                    && let Some(haul) = entry.number(0.0..=Glyph::MAX_CACHE)
                {
                    self.cache = if haul > 0.0 { Some(haul) } else { None };
                }
            }
            Tile::Conveyor(direction) => {
                if let Some(entry) = table.get("direction")
                    && let Some(chosen) = entry.variant()
                {
                    *direction = chosen;
                }
            }
            Tile::Gate(share) => {
                if let Some(entry) = table.get("opens_at")
                    && let Some(fraction) = entry.number(0.0..=1.0)
                {
                    *share = PaintShare::from_fraction(fraction);
                }
            }
            Tile::Nest => self.brood.read(table),
            Tile::Void
            | Tile::Wall
            | Tile::Plain
            | Tile::Ice
            | Tile::Tar
            | Tile::Bumper
            | Tile::Crumble
            | Tile::Teleporter(_)
            | Tile::Portal
            | Tile::Door
            | Tile::Well => {}
        }
    }
}

/// Reports a problem that points at the entry's key. The message is the key, followed by `cause`.
fn report_key(entry: &Entry, cause: &str, fix: &str) {
    let cause = format!("`{}` {cause}", excerpt(entry.key));
    entry.report(Problem::new(entry.key_span.clone(), cause).with_fix(fix));
}

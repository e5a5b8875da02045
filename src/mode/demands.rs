//! What a mode asks of a level.

use crate::grid::Cell;
use crate::level::{Level, ParsedLevel};
use crate::text::Problem;
use crate::tuning::Tile;

/// A map must have fewer than this of each fixture, since every computer ball looks at them all
/// several times a second.
pub const FIXTURE_LIMIT: usize = 200;

pub(super) struct Demands {
    /// A level must have each of these.
    pub required: &'static [Fixture],
    /// It may have these too. Any other fixture would do nothing.
    pub optional: &'static [Fixture],
    pub any_paint_rule: bool,
    /// Whatever else is wrong with a level for this mode.
    pub further_problems: fn(&ParsedLevel) -> Vec<Problem>,
}

impl Demands {
    /// The demands of a mode that uses no fixtures, and is played with one coat of paint.
    pub const PLAIN: Demands = Demands {
        required: &[],
        optional: &[],
        any_paint_rule: false,
        further_problems: |_| Vec::new(),
    };

    /// Whether the mode requires or allows `fixture` (a portal, cache, door or well) on a map.
    pub fn uses(&self, fixture: Fixture) -> bool {
        self.required.contains(&fixture) || self.optional.contains(&fixture)
    }
}

/// A thing on a map that only some modes have a use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Fixture {
    Portal,
    Cache,
    Door,
    Well,
}

impl Fixture {
    /// The character that stands for it on a map, unless a designer has redefined that character.
    pub fn glyph(self) -> char {
        match self {
            Fixture::Portal => '*',
            Fixture::Cache => '+',
            Fixture::Door => '|',
            Fixture::Well => 'W',
        }
    }

    /// One cell for each instance of this fixture in a level. A cache covers several tiles, and is
    /// given by its first.
    pub fn cells_in(self, level: &Level) -> Vec<Cell> {
        let tile = match self {
            Fixture::Cache => return level.caches.iter().map(|cache| cache.tiles[0]).collect(),
            Fixture::Portal => Tile::Portal,
            Fixture::Door => Tile::Door,
            Fixture::Well => Tile::Well,
        };
        level.tiles.find(|&found| found == tile).collect()
    }
}

//! What the players must get to, for a level to be won.

use super::flood::FloodFill;
use crate::grid::Cell;
use crate::level::{Level, ModeKind};
use crate::mode::demands::Fixture;

/// Whether the level is won only by painting all of it. A match or a raid is not.
pub fn needs_every_tile(level: &Level) -> bool {
    match level.mode {
        ModeKind::Campaign => true,
        ModeKind::Turf | ModeKind::Raid | ModeKind::Conquest => false,
    }
}

/// Whether `flood` has covered all that the level's mode cannot do without.
pub fn is_met(level: &Level, flood: &FloodFill) -> bool {
    if needs_every_tile(level) && !flood.has_painted_all() {
        return false;
    }
    let required = level.mode.info().demands.required;
    required
        .iter()
        .all(|&fixture| !is_each_missed(level, fixture, flood))
}

/// Whether the level has some of `fixture`, and `flood` has got to none of them.
pub fn is_each_missed(level: &Level, fixture: Fixture, flood: &FloodFill) -> bool {
    let places = places_of(level, fixture);
    !places.is_empty() && !places.iter().any(|place| place.is_reached_by(flood))
}

/// One portal, cache or well.
pub enum Place {
    Portal(Cell),
    /// The floor that must all be painted to claim it.
    Patch(Vec<Cell>),
}

impl Place {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Place::Portal(at) => std::slice::from_ref(at),
            Place::Patch(tiles) => tiles,
        }
    }

    pub fn is_reached_by(&self, flood: &FloodFill) -> bool {
        match self {
            // A portal takes a ball from any of the tiles round it.
            Place::Portal(at) => at.within(1).any(|near| flood.has_rolled_on(near)),
            Place::Patch(tiles) => tiles.iter().all(|&tile| flood.has_painted(tile)),
        }
    }
}

/// Each of the level's `fixture` that players go to. A door is only on the way to others.
pub fn places_of(level: &Level, fixture: Fixture) -> Vec<Place> {
    match fixture {
        Fixture::Portal => fixture
            .cells_in(level)
            .into_iter()
            .map(Place::Portal)
            .collect(),
        Fixture::Cache => level
            .caches
            .iter()
            .map(|cache| Place::Patch(cache.tiles.clone()))
            .collect(),
        Fixture::Well => fixture
            .cells_in(level)
            .into_iter()
            .map(|well| Place::Patch(level.well_ring(well).collect()))
            .collect(),
        Fixture::Door => Vec::new(),
    }
}

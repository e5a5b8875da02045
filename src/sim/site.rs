//! Sites: places that a ball claims by painting them, or triggers by staying in them.

use super::ids::SiteId;
use super::time::Tick;
use crate::grid::{Cell, HALF_TILE, Vec2};
use crate::level::Side;

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub pos: Vec2,
    /// Tiles from `pos` within which a ball is inside it.
    pub radius: f32,
    pub kind: SiteKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    Cache(Cache),
    Well(Well),
    /// A way out of a raid, for a ball that stays in it for some `seconds`.
    Portal {
        seconds: f32,
    },
    /// Opens a raid's vault, for a ball that stays in it with the key for some `seconds`.
    VaultLock {
        seconds: f32,
        is_open: bool,
    },
}

/// Gives its haul to the ball that finishes painting its tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Cache {
    pub tiles: Vec<Cell>,
    pub haul: f32,
    pub is_empty: bool,
}

/// Belongs to the last side to paint all of its ring, and shelters that side's balls.
#[derive(Clone, Debug, PartialEq)]
pub struct Well {
    pub ring: Vec<Cell>,
    pub owner: Option<Side>,
    pub population: f32,
    /// Health a second for a ball that it shelters.
    pub mending: f32,
}

/// How long a ball has stayed in a portal or at a lock. Each works only after a set time.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    pub site: SiteId,
    /// How many of the stay's ticks have counted.
    pub ticks: Tick,
}

impl Site {
    /// A full cache, centred on `tiles`, that gives `haul` (Raid's treasure) to the ball that
    /// finishes painting them.
    pub fn cache(tiles: Vec<Cell>, haul: f32) -> Site {
        let sum: Vec2 = tiles.iter().map(|tile| tile.centre()).sum();
        let pos = sum / tiles.len().max(1) as f32;
        // The larger of its half width and its half height.
        let radius = half_size_of(&tiles, pos).max();
        let kind = SiteKind::Cache(Cache {
            tiles,
            haul,
            is_empty: false,
        });
        Site { pos, radius, kind }
    }

    /// An unowned well (a base in Conquest), claimed by painting all of `ring`, the floor round it.
    /// It restores `mending` health a second to its owner's balls.
    pub fn well(middle: Cell, ring: Vec<Cell>, mending: f32) -> Site {
        /// Tiles, which reaches the far edge of the ring.
        const WELL_RADIUS: f32 = 1.5;

        let well = Well {
            ring,
            owner: None,
            population: 0.0,
            mending,
        };
        Site {
            pos: middle.centre(),
            radius: WELL_RADIUS,
            kind: SiteKind::Well(well),
        }
    }

    /// A way out of a raid, for a ball that stays in it for `seconds`.
    pub fn portal(at: Cell, seconds: f32) -> Site {
        /// Tiles.
        const PORTAL_RADIUS: f32 = 1.5;

        Site {
            pos: at.centre(),
            radius: PORTAL_RADIUS,
            kind: SiteKind::Portal { seconds },
        }
    }

    /// A closed lock, which opens once a ball with the key has stayed in it for `seconds`.
    pub fn vault_lock(at: Cell, seconds: f32) -> Site {
        /// Tiles.
        const LOCK_RADIUS: f32 = 1.3;

        let kind = SiteKind::VaultLock {
            seconds,
            is_open: false,
        };
        Site {
            pos: at.centre(),
            radius: LOCK_RADIUS,
            kind,
        }
    }

    /// Whether the site can be used now. An emptied cache and an opened lock cannot.
    pub fn is_active(&self) -> bool {
        match &self.kind {
            SiteKind::Cache(cache) => !cache.is_empty,
            SiteKind::VaultLock { is_open, .. } => !is_open,
            SiteKind::Well(_) | SiteKind::Portal { .. } => true,
        }
    }

    /// The tiles that must all be painted to claim it. A site that is not claimed by paint has
    /// none.
    pub fn tiles(&self) -> &[Cell] {
        match &self.kind {
            SiteKind::Cache(cache) => &cache.tiles,
            SiteKind::Well(well) => &well.ring,
            SiteKind::Portal { .. } | SiteKind::VaultLock { .. } => &[],
        }
    }

    /// Whether `side` could claim this site by painting its tiles: it is a cache that still holds
    /// its treasure, or a well (a base in Conquest) that `side` does not own.
    pub fn is_claimable_by(&self, side: Side) -> bool {
        match &self.kind {
            SiteKind::Cache(cache) => !cache.is_empty,
            SiteKind::Well(well) => well.owner != Some(side),
            SiteKind::Portal { .. } | SiteKind::VaultLock { .. } => false,
        }
    }

    /// How long a ball must stay in this portal or lock to trigger it. `None` for other sites.
    pub fn stay_seconds_needed(&self) -> Option<f32> {
        match self.kind {
            SiteKind::Portal { seconds } | SiteKind::VaultLock { seconds, .. } => Some(seconds),
            SiteKind::Cache(_) | SiteKind::Well(_) => None,
        }
    }

    pub fn is_portal(&self) -> bool {
        matches!(self.kind, SiteKind::Portal { .. })
    }

    pub fn is_vault_lock(&self) -> bool {
        matches!(self.kind, SiteKind::VaultLock { .. })
    }

    pub fn as_well(&self) -> Option<&Well> {
        if let SiteKind::Well(well) = &self.kind {
            Some(well)
        } else {
            None
        }
    }

    /// This site's well, if it is a well and `side` owns it.
    pub fn well_held_by(&self, side: Side) -> Option<&Well> {
        self.as_well().filter(|well| well.owner == Some(side))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        (point - self.pos).norm_squared() < self.radius * self.radius
    }

    /// The cell that a route to this site aims for: its first tile to paint, or else its centre.
    pub fn entrance(&self) -> Cell {
        self.tiles().first().copied().unwrap_or(Cell::at(self.pos))
    }

    /// Half of its width and of its height, in tiles.
    pub fn half_size(&self) -> Vec2 {
        match self.tiles() {
            [] => Vec2::repeat(self.radius),
            tiles => half_size_of(tiles, self.pos),
        }
    }
}

/// Half the size of the smallest box about `centre` that holds all of `tiles`.
fn half_size_of(tiles: &[Cell], centre: Vec2) -> Vec2 {
    let mut half_size = Vec2::repeat(HALF_TILE);
    for tile in tiles {
        let far_corner = (tile.centre() - centre).abs().add_scalar(HALF_TILE);
        // `sup` takes the larger value on each axis.
        half_size = half_size.sup(&far_corner);
    }
    half_size
}

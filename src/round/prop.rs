//! What a picture shows on the board besides balls and tiles.

use serde::{Deserialize, Serialize};

use crate::grid::Vec2;
use crate::level::Side;
use crate::sim::{LootKind, Site, SiteId, SiteKind, World, seconds};

/// Replays store these, so the name that serde gives a variant or a field must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    Loot {
        #[serde(rename = "sort")]
        kind: LootKind,
        pos: Vec2,
        value: f32,
    },
    Shot {
        pos: Vec2,
        vel: Vec2,
        side: Side,
    },
    #[serde(rename = "zone")]
    Site {
        #[serde(rename = "role")]
        look: SiteLook,
        pos: Vec2,
        /// Half of its width and of its height, in tiles.
        #[serde(rename = "half")]
        half_size: Vec2,
        owner: Option<Side>,
        /// The number written on it: a cache's haul, or a well's whole people.
        #[serde(rename = "value")]
        figure: f32,
        /// How far the longest stay in it has got, from 0 to 1.
        #[serde(rename = "share")]
        progress: f32,
    },
}

/// How a site is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteLook {
    /// A frame round the tiles to paint, for a cache or a well.
    #[serde(rename = "patch")]
    Frame,
    #[serde(rename = "exit")]
    Portal,
    #[serde(rename = "lock")]
    VaultLock,
}

impl Prop {
    /// Everything to draw on the board besides balls and tiles, in the order that it is drawn: the
    /// sites still in use (caches, wells, portals and locks), then loot, then shots.
    pub(super) fn all_in(world: &World) -> Vec<Prop> {
        let most = world.sites().count() + world.loot().len() + world.shots().len();
        let mut props = Vec::with_capacity(most);
        for (id, site) in world.sites() {
            if site.is_active() {
                props.push(Prop::of_site(site, stay_progress(id, world)));
            }
        }
        for loot in world.loot() {
            props.push(Prop::Loot {
                kind: loot.kind,
                pos: loot.pos,
                value: loot.value,
            });
        }
        for shot in world.shots() {
            props.push(Prop::Shot {
                pos: shot.pos,
                vel: shot.vel,
                side: shot.side,
            });
        }
        props
    }

    /// The prop that draws a cache, a well, a portal or a vault's lock. `progress`, from 0 to 1, is
    /// how much of the required time a ball has stayed in the site.
    pub fn of_site(site: &Site, progress: f32) -> Prop {
        // `figure` is the number written on the site. Portals and locks have none.
        let (look, figure) = match &site.kind {
            SiteKind::Cache(cache) => (SiteLook::Frame, cache.haul),
            SiteKind::Well(well) => (SiteLook::Frame, well.population.floor()),
            SiteKind::Portal { .. } => (SiteLook::Portal, 0.0),
            SiteKind::VaultLock { .. } => (SiteLook::VaultLock, 0.0),
        };
        let owner = site.as_well().and_then(|well| well.owner);
        Prop::Site {
            look,
            pos: site.pos,
            half_size: site.half_size(),
            owner,
            figure,
            progress,
        }
    }
}

/// How near any ball is to using a portal or a lock by staying in it: the longest
/// present stay, as a share of the time required. 0 for any other site.
fn stay_progress(site: SiteId, world: &World) -> f32 {
    let Some(seconds_needed) = world.site(site).stay_seconds_needed() else {
        return 0.0;
    };
    world
        .painters_on_board()
        .filter_map(|ball| ball.stay)
        .filter(|stay| stay.site == site)
        .map(|stay| seconds(stay.ticks) / seconds_needed)
        .fold(0.0, f32::max)
}

//! Picking among the world's sites: portals, locks, and the caches and wells to claim or shelter
//! in.

use super::routes::Routes;
use crate::grid::{Cell, Vec2};
use crate::sim::{Ball, Site, SiteId, SiteKind, World};

/// A site that a ball can roll to.
pub struct SiteInReach<'a> {
    site: &'a Site,
    pub steps: f32,
    /// The steps, plus whatever else counts against going there.
    cost: f32,
}

impl SiteInReach<'_> {
    pub fn pos(&self) -> Vec2 {
        self.site.pos
    }
}

pub fn nearest_portal<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, Site::is_portal)
}

/// The nearest lock of a vault that is still shut.
pub fn nearest_lock<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, Site::is_vault_lock)
}

/// The nearest well that the ball's side owns. In Conquest, a ball that stays in one is mended.
pub fn nearest_shelter<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, |site| {
        site.well_held_by(ball.side).is_some()
    })
}

/// The cache or well that is best to claim by painting its tiles. The cost of each is the steps to
/// it plus its unpainted tiles, less its worth. `preference_seed` adds a small bias of the ball's
/// own, so that the balls spread out.
pub fn best_to_claim<'a>(
    ball: &Ball,
    preference_seed: f32,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    cheapest(ball, world, routes, |id, site| {
        let tiles_left = unclaimed_tiles(site, ball, world).count();
        if tiles_left == 0 || !site.is_claimable_by(ball.side) {
            return None;
        }
        Some(tiles_left as f32 + personal_dislike(preference_seed, id) - worth(site))
    })
}

/// The centre of the next tile of `target` to paint: the unclaimed one nearest to where the ball is
/// heading or, from far off, the site's entrance.
pub fn tile_to_claim(target: &SiteInReach, ball: &Ball, world: &World) -> Option<Vec2> {
    /// The ball is far off beyond this many times the site's radius.
    const FAR_RADII: f32 = 4.0;
    if target.steps > FAR_RADII * target.site.radius {
        // The route to the entrance was already found when the site was chosen.
        return Some(target.site.entrance().centre());
    }
    let tile = unclaimed_tiles(target.site, ball, world).min_by_key(|&at| tile_cost(ball, at))?;
    Some(tile.centre())
}

/// How many tiles within `reach` the ball's side has still to paint, counting only those of the
/// sites that are claimed by painting: caches of treasure, and wells.
pub fn unclaimed_tiles_within(reach: f32, ball: &Ball, world: &World) -> usize {
    world
        .sites()
        .filter(|(_, site)| site.is_active())
        .flat_map(|(_, site)| unclaimed_tiles(site, ball, world))
        .filter(|at| ball.distance_to(at.centre()) < reach)
        .count()
}

/// How many extra steps a site is worth travelling. A cache is worth more for the treasure (haul)
/// in it. A well is worth a step less for each of its population, which its owner spends on
/// repainting it.
fn worth(site: &Site) -> f32 {
    const STEPS_PER_HAUL: f32 = 8.0;
    match &site.kind {
        SiteKind::Cache(cache) => STEPS_PER_HAUL * cache.haul,
        SiteKind::Well(well) => -well.population,
        SiteKind::Portal { .. } | SiteKind::VaultLock { .. } => 0.0,
    }
}

/// A pseudo-random penalty, in steps, that the ball with `preference_seed` gives the site `id`. It
/// never changes, so different balls steadily favour different sites.
fn personal_dislike(preference_seed: f32, id: SiteId) -> f32 {
    /// Large enough that the fractions for neighbouring sites have nothing to do with each other.
    const SCRAMBLE: f32 = 977.0;
    const MAX_STEPS: f32 = 6.0;
    (preference_seed * SCRAMBLE * (id.index() + 1) as f32).fract() * MAX_STEPS
}

/// Ranks `tile` as the next to paint, lowest first: its distance from where the ball is about to
/// be, in whole hundredths of a tile so that it can be a sort key.
fn tile_cost(ball: &Ball, tile: Cell) -> u32 {
    const LOOK_AHEAD_SECONDS: f32 = 0.2;
    /// The tile underfoot counts as ten tiles further away, since the ball must leave it before it
    /// can paint it.
    const UNDERFOOT_PENALTY: u32 = 1000;
    let offset_now = tile.centre() - ball.pos;
    let offset_soon = offset_now - ball.vel * LOOK_AHEAD_SECONDS;
    let hundredths = (offset_soon.norm() * 100.0) as u32;
    if tile == ball.cell() {
        hundredths + UNDERFOOT_PENALTY
    } else {
        hundredths
    }
}

/// The tiles of `site` that the ball's side has still to paint.
fn unclaimed_tiles(site: &Site, ball: &Ball, world: &World) -> impl Iterator<Item = Cell> {
    let tiles = site.tiles().iter().copied();
    tiles.filter(|&at| !world.board().is_held_by(at, ball.side))
}

/// The active site that is `wanted` and the fewest steps away by route.
fn nearest<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
    wanted: impl Fn(&Site) -> bool,
) -> Option<SiteInReach<'a>> {
    cheapest(ball, world, routes, |_, site| {
        if wanted(site) { Some(0.0) } else { None }
    })
}

/// The reachable, active site with the lowest cost: the steps to it plus its `extra_cost`.
/// `extra_cost` returns `None` to rule a site out.
fn cheapest<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
    extra_cost: impl Fn(SiteId, &Site) -> Option<f32>,
) -> Option<SiteInReach<'a>> {
    let mut best: Option<SiteInReach> = None;
    for (id, site) in world.sites() {
        if site.is_active()
            && let Some(extra) = extra_cost(id, site)
            && let Some(steps) = routes.distance(ball.cell(), site.entrance())
        {
            let cost = steps + extra;
            if best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(SiteInReach { site, steps, cost });
            }
        }
    }
    best
}

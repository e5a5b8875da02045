//! Picking among the world's zones: ways out, locks, shelters and patches to claim.

use super::nearest::least_by;
use super::routes::Routes;
use crate::grid::{Cell, Vec2};
use crate::level::Paint;
use crate::sim::{Ball, Role, World, Zone};

/// A zone that a ball can roll to.
pub struct SiteInReach<'a> {
    zone: &'a Zone,
    pub steps: f32,
    /// The steps, plus whatever else counts against going there.
    cost: f32,
}

impl SiteInReach<'_> {
    pub fn pos(&self) -> Vec2 {
        self.zone.pos
    }
}

pub fn nearest_exit<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, |zone| zone.role == Role::Exit)
}

pub fn nearest_lock<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, |zone| zone.role == Role::Lock)
}

/// The nearest well that the ball's side owns.
pub fn nearest_shelter<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    nearest(ball, world, routes, |zone| {
        is_well(zone) && zone.owner == Some(ball.side)
    })
}

/// The patch most worth claiming. Each ball's `preference_seed` gives it slight favourites, so that
/// the balls spread out.
pub fn best_patch<'a>(
    ball: &Ball,
    preference_seed: f32,
    world: &'a World,
    routes: &mut Routes,
) -> Option<SiteInReach<'a>> {
    cheapest(ball, world, routes, |index, zone| {
        let tiles_left = unclaimed_tiles(zone, ball, world).count();
        if tiles_left == 0 || zone.owner == Some(ball.side) {
            return None;
        }
        Some(tiles_left as f32 + personal_dislike(preference_seed, index) - worth(zone))
    })
}

/// The next tile of `patch` to paint: the nearest to where the ball is heading.
pub fn tile_to_claim(patch: &SiteInReach, ball: &Ball, world: &World) -> Option<Vec2> {
    /// Radii of the patch beyond which any tile will do.
    const AFAR: f32 = 4.0;
    if patch.steps > AFAR * patch.zone.radius {
        // The way to this one is already known.
        return Some(patch.zone.entrance().centre());
    }
    let tile = unclaimed_tiles(patch.zone, ball, world).min_by_key(|&at| effort(ball, at))?;
    Some(tile.centre())
}

/// How many tiles of patches within `reach` the ball's side has still to paint.
pub fn unclaimed_tiles_within(reach: f32, ball: &Ball, world: &World) -> usize {
    world
        .zones
        .iter()
        .filter(|zone| zone.role == Role::Patch && !zone.spent)
        .flat_map(|zone| unclaimed_tiles(zone, ball, world))
        .filter(|at| (at.centre() - ball.pos).norm() < reach)
        .count()
}

fn is_well(zone: &Zone) -> bool {
    zone.mending > 0.0
}

/// The steps that a patch is worth going out of the way for. Haul draws a ball on; a crowd in a
/// well puts it off.
fn worth(zone: &Zone) -> f32 {
    const STEPS_PER_HAUL: f32 = 8.0;
    if is_well(zone) {
        -zone.value
    } else {
        STEPS_PER_HAUL * zone.value
    }
}

/// Steps that one ball adds to one zone: random to look at, but the same all its life.
fn personal_dislike(preference_seed: f32, zone_index: usize) -> f32 {
    /// Large enough that the fractions for neighbouring zones have nothing to do with each other.
    const SCRAMBLE: f32 = 977.0;
    const MOST_STEPS: f32 = 6.0;
    (preference_seed * SCRAMBLE * (zone_index + 1) as f32).fract() * MOST_STEPS
}

/// Hundredths of a tile from where the ball is about to be to the tile `at`.
fn effort(ball: &Ball, at: Cell) -> u32 {
    /// Seconds of its own velocity that the ball allows for.
    const LOOK_AHEAD: f32 = 0.2;
    /// The tile underfoot comes last, since it must be left before it can be painted.
    const UNDERFOOT_PENALTY: u32 = 1000;
    let effort = ((at.centre() - ball.pos - ball.vel * LOOK_AHEAD).norm() * 100.0) as u32;
    if at == ball.cell() {
        effort + UNDERFOOT_PENALTY
    } else {
        effort
    }
}

fn unclaimed_tiles(zone: &Zone, ball: &Ball, world: &World) -> impl Iterator<Item = Cell> {
    let own_paint = Paint::Goal(ball.side);
    let tiles = zone.tiles.iter().copied();
    tiles.filter(move |&at| world.board.spot(at).paint != own_paint)
}

fn nearest<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
    wanted: impl Fn(&Zone) -> bool,
) -> Option<SiteInReach<'a>> {
    cheapest(ball, world, routes, |_, zone| wanted(zone).then_some(0.0))
}

/// The zone for which the steps to it, plus its `extra_cost`, are least. That is given the zone's
/// index too, and answers `None` for a zone that will not do.
fn cheapest<'a>(
    ball: &Ball,
    world: &'a World,
    routes: &mut Routes,
    extra_cost: impl Fn(usize, &Zone) -> Option<f32>,
) -> Option<SiteInReach<'a>> {
    let zones = world.zones.iter().enumerate();
    let candidates = zones
        .filter(|(_, zone)| !zone.spent)
        .filter_map(|(index, zone)| {
            let extra = extra_cost(index, zone)?;
            let steps = routes.distance(ball.cell(), zone.entrance())?;
            Some(SiteInReach {
                zone,
                steps,
                cost: steps + extra,
            })
        });
    least_by(candidates, |site| site.cost)
}

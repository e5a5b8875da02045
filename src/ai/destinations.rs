//! Where to go for safety, fresh floor, loot, food or a mate.

use super::flood::Reached;
use super::nearest::{least_by, nearest_painter};
use super::routes::Routes;
use super::terrain::Terrain;
use crate::grid::{Cell, Vec2, ZERO, crossings, perpendicular, unit};
use crate::sim::{Ball, World};
use crate::tuning::{Tile, Wits};

/// A place, and how good it would be to go there.
#[derive(Clone, Copy)]
pub struct RatedSpot {
    pub pos: Vec2,
    pub score: f32,
}

/// The best end of a roll of `length` in one of eight directions, stopping at walls and pits.
fn best_roll(ball: &Ball, length: f32, terrain: &Terrain, rate: impl Fn(Vec2) -> f32) -> RatedSpot {
    let mut best = RatedSpot {
        pos: ball.pos,
        score: f32::MIN,
    };
    for direction in Cell::AROUND {
        let pos = terrain.clip(ball.pos, ball.pos + unit(direction.corner()) * length);
        let score = rate(pos);
        if score > best.score {
            best = RatedSpot { pos, score };
        }
    }
    best
}

/// The spot within a short roll that is farthest from `threat`. A cornered ball makes a run for it.
pub fn refuge(ball: &Ball, threat: Vec2, terrain: &Terrain) -> Vec2 {
    /// Tiles.
    const ROLL: f32 = 4.0;
    best_roll(ball, ROLL, terrain, |spot| safety(spot, ball, threat)).pos
}

/// The tiles from `threat` to `spot`, and a little more for a roll that leads away and
/// needs no turn.
fn safety(spot: Vec2, ball: &Ball, threat: Vec2) -> f32 {
    /// Tiles that each tile a second of speed in that direction is worth.
    const MOMENTUM_BONUS: f32 = 0.1;
    /// A roll of fewer tiles than this is a dead end, and worse than passing the threat.
    const DEAD_END: f32 = 1.5;
    const DEAD_END_PENALTY: f32 = 9.0;
    let roll = spot - ball.pos;
    let direction = unit(roll);
    let safety = (spot - threat).norm()
        + direction.dot(&unit(ball.pos - threat))
        + MOMENTUM_BONUS * direction.dot(&ball.vel);
    if roll.norm() < DEAD_END {
        safety - DEAD_END_PENALTY
    } else {
        safety
    }
}

/// The end of the short roll that would take the most floor, or else the nearest floor to take.
/// `noise` runs from 0 to 1, and breaks ties.
pub fn fresh_floor(ball: &Ball, noise: f32, world: &World, routes: &mut Routes) -> Option<Vec2> {
    /// Tiles.
    const ROLL: f32 = 5.0;
    /// Tiles within which another ball is in the way.
    const CROWDING: f32 = 2.5;
    /// The cosine of the widest angle at which a roll would run into that ball.
    const COLLISION_COURSE: f32 = 0.6;
    /// Tiles of paint that make a roll worth taking.
    const WORTHWHILE: f32 = 2.5;
    let towards_neighbour = match nearest_painter(ball, CROWDING, world) {
        Some(other) => unit(other.pos - ball.pos),
        None => ZERO,
    };
    let best = best_roll(ball, ROLL, routes.terrain(), |spot| {
        if unit(spot - ball.pos).dot(&towards_neighbour) > COLLISION_COURSE {
            0.0
        } else {
            paint_gain(spot, ball, noise, world)
        }
    });
    if best.score >= WORTHWHILE {
        return Some(best.pos);
    }
    let here = ball.cell();
    let nearest = routes.nearest_cell(here, |at| at != here && is_fresh(at, ball, world))?;
    Some(nearest.cell.centre())
}

/// The tiles that the two edges of the brush would take on a roll to `spot`, weighted for time.
fn paint_gain(spot: Vec2, ball: &Ball, noise: f32, world: &World) -> f32 {
    /// The share gained for each tile a second of speed in that direction, since turning
    /// costs time.
    const MOMENTUM_BONUS: f32 = 0.05;
    /// How far noise tips the balance between the diagonals.
    const NOISE_WEIGHT: f32 = 0.1;
    /// A roll of fewer tiles than this ends at a wall, which costs about a tile's worth of time.
    const CUT_SHORT: f32 = 2.0;
    let direction = unit(spot - ball.pos);
    let mut tiles = 0;
    for side in [-ball.brush(), ball.brush()] {
        let edge = perpendicular(direction) * side;
        tiles += crossings(ball.pos + edge, spot + edge)
            .filter(|&(at, _)| is_fresh(at, ball, world))
            .count();
    }
    let weight = 1.0
        + MOMENTUM_BONUS * direction.dot(&ball.vel)
        + NOISE_WEIGHT * noise * direction.x * direction.y;
    let gain = tiles as f32 * weight;
    if (spot - ball.pos).norm() < CUT_SHORT {
        gain - 1.0
    } else {
        gain
    }
}

/// Whether `at` is floor that the ball's side does not hold.
fn is_fresh(at: Cell, ball: &Ball, world: &World) -> bool {
    world.board().tile(at) == Tile::Floor && !world.board().is_held_by(at, ball.side)
}

/// The most appealing loot that no other ball will reach first.
pub fn best_loot(ball: &Ball, wits: &Wits, world: &World) -> Option<RatedSpot> {
    /// Value given up for each tile of the way.
    const COST_PER_TILE: f32 = 2.5;
    world
        .loot()
        .iter()
        .filter(|loot| !is_beaten_to(loot.pos, ball, world))
        .map(|loot| RatedSpot {
            pos: loot.pos,
            score: loot.value * wits.value_bias - COST_PER_TILE * (loot.pos - ball.pos).norm(),
        })
        .max_by(|a, b| a.score.total_cmp(&b.score))
}

/// Whether another ball is heading for `spot`, and will be there before this one.
fn is_beaten_to(spot: Vec2, ball: &Ball, world: &World) -> bool {
    world
        .painters_on_board()
        .filter(|rival| rival.id != ball.id)
        .any(|rival| {
            is_heading_for(spot, rival) && distance_soon(spot, rival) < distance_soon(spot, ball)
        })
}

fn is_heading_for(spot: Vec2, ball: &Ball) -> bool {
    /// The cosine of the widest angle by which it may be off course.
    const ON_COURSE: f32 = 0.7;
    ball.vel.dot(&unit(spot - ball.pos)) > ON_COURSE * ball.vel.norm()
}

/// Tiles to `spot` from where the ball is about to be.
fn distance_soon(spot: Vec2, ball: &Ball) -> f32 {
    /// Seconds.
    const LOOK_AHEAD: f32 = 0.3;
    (spot - ball.pos - ball.vel * LOOK_AHEAD).norm()
}

/// The nearest paint that no other ball is already lifting.
pub fn nearest_paint(ball: &Ball, world: &World, routes: &mut Routes) -> Option<Reached> {
    if world.board().painted() == 0 {
        return None;
    }
    let here = ball.cell();
    routes.nearest_cell(here, |at| {
        let spot = world.board().spot(at);
        spot.paint.is_goal() && (at == here || !spot.flickers)
    })
}

/// The nearest ball of the same kind, while the population has room for a birth.
pub fn nearest_mate<'a>(ball: &Ball, world: &'a World) -> Option<&'a Ball> {
    if !world.has_room_to_breed() {
        return None;
    }
    let mates = world
        .on_board()
        .filter(|other| other.id != ball.id && ball.could_mate_with(other));
    // There may be a whole population to compare, so this spares the square roots.
    least_by(mates, |mate| (mate.pos - ball.pos).norm_squared())
}

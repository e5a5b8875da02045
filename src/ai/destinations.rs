//! Where to go for safety, fresh floor, loot, food or a mate.

use super::flood::Reached;
use super::nearest::{least_by, nearest_painter};
use super::routes::Routes;
use super::terrain::Terrain;
use crate::grid::{Cell, Vec2, ZERO, crossings, perpendicular, unit};
use crate::sim::{Ball, World};
use crate::tuning::Wits;

/// A place, and how good it would be to go there.
#[derive(Clone, Copy)]
pub struct RatedSpot {
    pub pos: Vec2,
    pub score: f32,
}

/// Tries a straight roll of `length` tiles in each of eight directions, cut short at any wall or
/// pit, and returns the end point that `rate` scores highest.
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

/// Where to flee to: the end of the short, straight roll that is safest from `threat`. A cornered
/// ball may roll past the threat rather than into a dead end.
pub fn refuge(ball: &Ball, threat: Vec2, terrain: &Terrain) -> Vec2 {
    const ROLL_TILES: f32 = 4.0;
    best_roll(ball, ROLL_TILES, terrain, |spot| safety(spot, ball, threat)).pos
}

/// Scores `spot` as a place to flee to; higher is safer. The score is its distance in tiles from
/// `threat`, with bonuses for rolling away from the threat and along the ball's current velocity,
/// and a penalty for a dead end.
fn safety(spot: Vec2, ball: &Ball, threat: Vec2) -> f32 {
    /// Tiles that each tile a second of speed in that direction is worth.
    const MOMENTUM_BONUS: f32 = 0.1;
    /// A roll of fewer tiles than this is a dead end, and worse than passing the threat.
    const DEAD_END: f32 = 1.5;
    /// Tiles taken off the score of a dead end.
    const DEAD_END_PENALTY: f32 = 9.0;
    let roll = spot - ball.pos;
    let direction = unit(roll);
    // From 1 for a roll straight away from the threat, to -1 for one straight at it.
    let away_bonus = direction.dot(&unit(ball.pos - threat));
    let safety = (spot - threat).norm() + away_bonus + MOMENTUM_BONUS * direction.dot(&ball.vel);
    if roll.norm() < DEAD_END {
        safety - DEAD_END_PENALTY
    } else {
        safety
    }
}

/// Where to roll to paint more floor: the end of the short, straight roll that paints the most
/// without running into another ball. If no roll paints enough, the nearest floor that the ball's
/// side does not hold. `noise` runs from 0 to 1, and breaks ties.
pub fn fresh_floor(ball: &Ball, noise: f32, world: &World, routes: &mut Routes) -> Option<Vec2> {
    const ROLL_TILES: f32 = 5.0;
    /// Tiles within which another ball is in the way.
    const CROWDING: f32 = 2.5;
    /// The cosine of the widest angle at which a roll would run into that ball.
    const COLLISION_COURSE: f32 = 0.6;
    /// The least `paint_gain`, which is about 2 for each fresh tile, of a roll worth taking.
    const WORTHWHILE: f32 = 2.5;
    let towards_neighbour = match nearest_painter(ball, CROWDING, world) {
        Some(other) => unit(other.pos - ball.pos),
        None => ZERO,
    };
    let best = best_roll(ball, ROLL_TILES, routes.terrain(), |spot| {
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

/// Scores a straight roll to `spot` by the floor that it would paint: the fresh tiles under the
/// left and right edges of the strip that the ball paints (its brush). A tile under both edges
/// counts twice. A roll along the current velocity scores more, and one that is cut short scores
/// less. `noise` is a random number from 0 to 1.
fn paint_gain(spot: Vec2, ball: &Ball, noise: f32, world: &World) -> f32 {
    /// The share gained for each tile a second of speed in that direction, since turning
    /// costs time.
    const MOMENTUM_BONUS: f32 = 0.05;
    /// How much `noise` favours one diagonal over the other, to break ties.
    const NOISE_WEIGHT: f32 = 0.1;
    /// A roll of fewer tiles than this ends at a wall, which costs time.
    const CUT_SHORT: f32 = 2.0;
    const CUT_SHORT_PENALTY: f32 = 1.0;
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
    if ball.distance_to(spot) < CUT_SHORT {
        gain - CUT_SHORT_PENALTY
    } else {
        gain
    }
}

/// Whether `at` is floor that the ball's side does not hold.
fn is_fresh(at: Cell, ball: &Ball, world: &World) -> bool {
    world.board().tile(at).takes_paint() && !world.board().is_held_by(at, ball.side)
}

/// The loot with the best score (its value, less a cost for distance) that no other ball will reach
/// first. `wits.value_bias` is how much this ball cares for value.
pub fn best_loot(ball: &Ball, wits: &Wits, world: &World) -> Option<RatedSpot> {
    /// Value given up for each tile of the way.
    const COST_PER_TILE: f32 = 2.5;
    world
        .loot()
        .iter()
        .filter(|loot| !is_beaten_to(loot.pos, ball, world))
        .map(|loot| RatedSpot {
            pos: loot.pos,
            score: loot.value * wits.value_bias - COST_PER_TILE * ball.distance_to(loot.pos),
        })
        .max_by(|a, b| a.score.total_cmp(&b.score))
}

/// Whether another ball of any team is heading for `spot`, and is about to be nearer than this one.
fn is_beaten_to(spot: Vec2, ball: &Ball, world: &World) -> bool {
    world
        .painters_on_board()
        .filter(|rival| rival.id != ball.id)
        .any(|rival| {
            is_heading_for(spot, rival) && distance_soon(spot, rival) < distance_soon(spot, ball)
        })
}

/// Whether the ball is rolling roughly towards `spot`.
fn is_heading_for(spot: Vec2, ball: &Ball) -> bool {
    /// The cosine of the widest angle by which it may be off course.
    const ON_COURSE: f32 = 0.7;
    ball.vel.dot(&unit(spot - ball.pos)) > ON_COURSE * ball.vel.norm()
}

/// Tiles to `spot` from where the ball is about to be.
fn distance_soon(spot: Vec2, ball: &Ball) -> f32 {
    const LOOK_AHEAD_SECONDS: f32 = 0.3;
    (spot - ball.pos - ball.vel * LOOK_AHEAD_SECONDS).norm()
}

/// The nearest painted tile that a foraging ball can roll to and eat the paint from. A flickering
/// tile is about to lose its paint, so it is skipped unless this ball is the one on it.
pub fn nearest_paint(ball: &Ball, world: &World, routes: &mut Routes) -> Option<Reached> {
    if world.board().painted() == 0 {
        return None;
    }
    let here = ball.cell();
    routes.nearest_cell(here, |at| {
        let spot = world.board().spot(at);
        spot.paint.is_finished() && (at == here || !spot.flickers)
    })
}

/// The nearest ball of the same kind, while the population has room for a birth.
pub fn nearest_mate<'a>(ball: &Ball, world: &'a World) -> Option<&'a Ball> {
    if !world.has_room_to_breed() {
        return None;
    }
    let mates = world
        .balls_on_board()
        .filter(|other| other.id != ball.id && ball.could_mate_with(other));
    // Squared distances save a square root for each of what may be many balls.
    least_by(mates, |mate| (mate.pos - ball.pos).norm_squared())
}

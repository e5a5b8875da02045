//! Rolling along a path of cells, as fast as its turns allow.

use crate::ai::steer;
use crate::ai::terrain::Terrain;
use crate::grid::{Cell, Vec2, ZERO, unit};
use crate::sim::{Ball, Control, Footing, Surface, World};
use crate::tuning::Tile;

/// `pace` is the share of the safe speed to go at.
pub fn follow(path: &[Cell], ball: &Ball, world: &World, terrain: &Terrain, pace: f32) -> Control {
    let (board, here) = (&world.board, ball.cell());
    let Some(&next) = path.first() else {
        return steer::onto(ball, here.centre());
    };
    let on_crumble = board.tile(here) == Tile::Crumble;
    let mut bridge = path
        .iter()
        .take_while(|&&at| board.tile(at) == Tile::Crumble);
    let must_wait = !on_crumble && bridge.any(|&at| board.spot(at).footing != Footing::Firm);
    // A tile that the ball has barely left would not count as entered.
    let counts = matches!(board.tile(next), Tile::Teleporter(_))
        || board.needs_paint(next)
        || world.paint.is_puzzle();
    if must_wait || (counts && ball.holds(next)) {
        return at_velocity(ball, world, (here.centre() - ball.pos) * 6.0);
    }

    // Over finished ground, corners can be cut.
    let idle = path
        .iter()
        .take_while(|&&at| !board.needs_paint(at) && board.landing(at) == at)
        .count();
    let skips = if world.paint.is_puzzle() {
        0
    } else {
        idle.min(path.len() - 1).min(4)
    };
    let onward = |skip: usize| path[skip].steps_to(here) == skip as i32 + 1;
    let clear =
        |skip: &usize| onward(*skip) && terrain.is_clear(ball.pos, path[*skip].centre(), 0.5);
    let skip = (1..=skips).rev().find(clear).unwrap_or(0);
    let way = unit(path[skip].centre() - ball.pos);
    // Crumbling floor will not wait for the timid.
    let pace = if on_crumble { pace.max(0.8) } else { pace };
    at_velocity(
        ball,
        world,
        way * safe_speed(&path[skip..], ball, world, skip > 0) * pace,
    )
}

/// The speed from which the ball can still slow for the next turn.
fn safe_speed(path: &[Cell], ball: &Ball, world: &World, cutting: bool) -> f32 {
    /// Tiles in which a turn must be made, where a wide one does no harm and where it spoils a tile.
    const WIDE: f32 = 0.62;
    const TIGHT: f32 = 0.36;
    let (board, stats) = (&world.board, &ball.stats);
    let force = |at: Cell| stats.thrust * Surface::of(board.tile(at), &world.rules).grip;
    let mut way = if cutting {
        unit(path[0].centre() - ball.pos)
    } else {
        (path[0] - ball.cell()).corner()
    };
    // Speed squared is worked back from the turn, since each tile of braking adds a fixed amount to it.
    let mut braking =
        2.0 * force(ball.cell()) * ((path[0].centre() - ball.pos).norm() - 0.5).max(0.0);
    for (index, &at) in path.iter().enumerate() {
        let onward = path
            .get(index + 1)
            .map(|&next| (next - board.landing(at)).corner());
        let bend = onward.map_or(0.0, |onward| onward.dot(&way));
        if bend < 0.75 || index + 1 == path.len() {
            let room = if world.paint.is_puzzle() || board.is_open(Cell::at(at.centre() + way)) {
                TIGHT
            } else {
                WIDE
            };
            return (2.0 * force(at) * room * (1.0 + 0.4 * bend) + braking).sqrt();
        }
        (way, braking) = (onward.unwrap_or(way), braking + 2.0 * force(at));
    }
    0.0
}

/// The stick and the brake that bring the ball to a velocity soonest.
fn at_velocity(ball: &Ball, world: &World, wanted: Vec2) -> Control {
    /// The rate at which an error in velocity is closed, per second.
    const GAIN: f32 = 14.0;
    let (stats, ground) = (
        &ball.stats,
        Surface::of(world.board.tile(ball.cell()), &world.rules),
    );
    let wanted = wanted.cap_magnitude(
        (stats.thrust * ground.grip / ground.damping(stats, 0.0).max(0.5)) + ground.belt.norm(),
    );
    let push = (wanted - ball.vel) * GAIN + (ball.vel - ground.belt) * ground.damping(stats, 0.0);
    let force = (stats.thrust * ground.grip).max(1e-3);
    // The brake does whatever slowing the stick cannot.
    let (speed, slowing) = (ball.vel.norm(), -push.dot(&unit(ball.vel)));
    let brake = if ground.belt == ZERO {
        (slowing - force * 0.7) / (stats.brake * ground.grip * speed).max(1e-3)
    } else {
        0.0
    };
    Control {
        brake: brake.clamp(0.0, 1.0),
        ..Control::push((push / force).cap_magnitude(1.0))
    }
}

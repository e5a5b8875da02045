//! Rolling along a path of cells, as fast as its turns allow.

use crate::ai::drops::is_crumbling;
use crate::ai::motion::surface_at;
use crate::ai::steer;
use crate::ai::terrain::{Passage, Terrain};
use crate::grid::{Cell, HALF_TILE, Vec2, unit};
use crate::sim::{Ball, Board, Control, Footing, World};

/// The control that rolls the ball along `path`, the cells to enter in order. It cuts corners where
/// it can, slows for turns, and waits on its tile if it cannot go on yet. `pace` is the share of
/// the safe speed to go at.
pub fn follow(path: &[Cell], ball: &Ball, world: &World, terrain: &Terrain, pace: f32) -> Control {
    /// Tiles a second towards the middle of its tile for each tile away, while it waits.
    const CENTRING: f32 = 6.0;
    /// The least pace on crumbling floor, which gives way under a slow ball.
    const CRUMBLING_PACE: f32 = 0.8;
    /// The most pace near a drop for a ball that is wider than its path, and so may glance off a
    /// wall beside it.
    const WIDE_BALL_PACE: f32 = 0.5;
    let here = ball.cell();
    let Some(&next) = path.first() else {
        return steer::onto(ball, here.centre());
    };
    let ground = surface_at(here, world);
    if is_bridge_out(path, here, world.board()) || must_back_off(next, ball, world, terrain) {
        return steer::at_velocity(ball, ground, (here.centre() - ball.pos) * CENTRING);
    }

    let skipped = cells_to_skip(path, ball, world, terrain);
    let direction = unit(path[skipped].centre() - ball.pos);
    // The direction in which it sets out: that of the cut, or else along the row or column.
    let first_leg = if skipped > 0 {
        direction
    } else {
        (next - here).corner()
    };
    let speed = safe_speed(&path[skipped..], first_leg, ball, world);
    let pace = if is_crumbling(here, world.board()) {
        pace.max(CRUMBLING_PACE)
    } else if ball.radius() > HALF_TILE && terrain.is_risky(ball) {
        pace.min(WIDE_BALL_PACE)
    } else {
        pace
    };
    steer::at_velocity(ball, ground, direction * speed * pace)
}

/// Whether the ball should wait on solid ground, because the path starts over crumbling floor of
/// which some is shaking or gone.
fn is_bridge_out(path: &[Cell], here: Cell, board: &Board) -> bool {
    let mut bridge = path.iter().take_while(|&&at| is_crumbling(at, board));
    !is_crumbling(here, board) && bridge.any(|&at| board.spot(at).footing != Footing::Firm)
}

/// Whether the ball must first move clear of the cell `next`. A cell that it has barely left does
/// not count as entered again, which matters if entering would teleport the ball or change paint.
fn must_back_off(next: Cell, ball: &Ball, world: &World, terrain: &Terrain) -> bool {
    let entry_matters = terrain.passage(next) == Passage::Teleporter
        || world.board().needs_paint(next)
        || world.paint_rule().is_puzzle();
    entry_matters && ball.is_still_on(next)
}

/// How many cells at the start of `path` the ball can skip by rolling straight to a later one. It
/// never skips a teleporter or a tile that needs paint, or anything in a puzzle.
fn cells_to_skip(path: &[Cell], ball: &Ball, world: &World, terrain: &Terrain) -> usize {
    const MAX_SKIPPED: usize = 4;
    /// Tiles to keep clear on either side of a cut.
    const CLEARANCE: f32 = 0.5;
    if world.paint_rule().is_puzzle() {
        return 0;
    }
    let board = world.board();
    let skippable = path
        .iter()
        .take(MAX_SKIPPED)
        .take_while(|&&at| !board.needs_paint(at) && board.teleport_destination(at) == at)
        .count();
    // The last cell is never skipped, since it must be left to aim at.
    let most = skippable.min(path.len() - 1);
    for skipped in (1..=most).rev() {
        let end = path[skipped];
        // The path takes `skipped + 1` steps to `end`. If that is the fewest, it has no detour.
        let never_doubles_back = end.steps_to(ball.cell()) == skipped as i32 + 1;
        if never_doubles_back && terrain.is_clear(ball.pos, end.centre(), CLEARANCE) {
            return skipped;
        }
    }
    0
}

/// The highest speed, in tiles a second, from which the ball can still slow down for the first turn
/// of `path`, or for its end. `first_leg` is the direction in which it sets out.
///
/// By v² = u² + 2as, the squared speed now may be the squared speed allowed in the turn, plus what
/// braking takes off over each tile before it.
fn safe_speed(path: &[Cell], first_leg: Vec2, ball: &Ball, world: &World) -> f32 {
    /// The cosine of the sharpest bend that needs no slowing.
    const STRAIGHT: f32 = 0.75;
    /// The cosine of the bend that the end of the path counts as.
    const RIGHT_ANGLE: f32 = 0.0;
    /// The share of the squared speed that a gentle bend adds, and a U-turn takes away.
    const BEND_ALLOWANCE: f32 = 0.4;
    // To the edge of the tile, which is half a tile short of its centre.
    let to_first_tile = (ball.distance_to(path[0].centre()) - 0.5).max(0.0);
    let mut braking = braking_per_tile(ball.cell(), ball, world) * to_first_tile;
    let mut direction = first_leg;
    let mut turn_at = path[path.len() - 1];
    let mut turn_cosine = RIGHT_ANGLE;
    for (&at, &next) in path.iter().zip(&path[1..]) {
        let onward = (next - world.board().teleport_destination(at)).corner();
        let cosine = onward.dot(&direction);
        if cosine < STRAIGHT {
            turn_at = at;
            turn_cosine = cosine;
            break;
        }
        direction = onward;
        braking += braking_per_tile(at, ball, world);
    }
    let turning = braking_per_tile(turn_at, ball, world) * turning_room(turn_at, direction, world);
    (turning * (1.0 + BEND_ALLOWANCE * turn_cosine) + braking).sqrt()
}

/// The squared speed that full thrust takes off over one tile of the ground at `at`. By
/// v² = u² + 2as with a distance s of 1, that is twice the deceleration.
fn braking_per_tile(at: Cell, ball: &Ball, world: &World) -> f32 {
    2.0 * (ball.stats.thrust * surface_at(at, world).grip)
}

/// How many tiles the ball may overshoot as it turns at `at`, coming in along `direction`.
fn turning_room(at: Cell, direction: Vec2, world: &World) -> f32 {
    /// Where a wide turn does no harm.
    const WIDE: f32 = 0.62;
    /// Where a wide turn would spoil a puzzle tile, or end in a fall.
    const TIGHT: f32 = 0.36;
    let beyond = Cell::at(at.centre() + direction);
    if world.paint_rule().is_puzzle() || world.board().is_hole(beyond) {
        TIGHT
    } else {
        WIDE
    }
}

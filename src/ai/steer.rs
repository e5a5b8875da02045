//! From where a ball wants to be to what it does with its stick.

use crate::grid::{Cell, Vec2, ZERO, crossings, unit};
use crate::sim::{Ball, Control, Glide, Surface, World};
use crate::tuning::Tile;

/// Full stick at a point, allowing for `drift` seconds of the ball's own velocity.
pub fn at(ball: &Ball, point: Vec2, drift: f32) -> Control {
    Control::push(unit(point - ball.pos - ball.vel * drift))
}

/// Full stick along the line to a point, fighting any sideways slide.
pub fn along(ball: &Ball, point: Vec2) -> Control {
    /// Stick for each tile a second of slide.
    const GAIN: f32 = 0.45;
    let way = unit(point - ball.pos);
    Control::push(unit(way - (ball.vel - way * ball.vel.dot(&way)) * GAIN))
}

/// Rolls to a point and stops there.
pub fn onto(ball: &Ball, point: Vec2) -> Control {
    Control::push(((point - ball.pos) * 2.0 - ball.vel * 0.7).cap_magnitude(1.0))
}

/// `control`, unless the ball could no longer stop short of a `drop` after it. Then, the hardest stop.
pub fn short_of(
    drop: impl Fn(Cell) -> bool,
    ball: &Ball,
    control: Control,
    world: &World,
) -> Control {
    /// Seconds in a step of the trial run, and the most steps.
    const STEP: f32 = 0.05;
    const STEPS: usize = 80;
    /// Tiles to spare at the brink.
    const MARGIN: f32 = 0.22;
    let ground = |pos: Vec2| Surface::of(world.board.tile(Cell::at(pos)), &world.rules);
    let stop = |pos: Vec2, vel: Vec2| Control {
        stick: ((Cell::at(pos).centre() - pos) * 3.0 - vel * 1.5).cap_magnitude(1.0),
        // The brake ties a ball to the ground, which on a belt is the wrong thing to be tied to.
        brake: f32::from(ground(pos).belt == ZERO),
        dash: false,
        ..control
    };

    let (mut pos, mut vel) = (ball.pos, ball.vel);
    if control.dash && ball.can_dash() {
        vel += unit(control.stick) * ball.stats.burst;
    }
    for step in 0..STEPS {
        let (surface, trial) = (
            ground(pos),
            if step == 0 { control } else { stop(pos, vel) },
        );
        let glide = Glide::new(surface.damping(&ball.stats, trial.brake), STEP);
        let (mut next, mut after) = glide.carry(pos, vel, surface.drive(&ball.stats, &trial));
        let mut from = Cell::at(pos);
        for (at, _) in crossings(pos, next + unit(after) * MARGIN) {
            match world.board.tile(at) {
                tile if tile.is_solid() => {
                    let axis = usize::from(at.x == from.x);
                    (next[axis], after[axis]) = (pos[axis], -after[axis] * ball.stats.bounce);
                    break;
                }
                Tile::Teleporter(_) if at == Cell::at(next) => {
                    next = world.board.landing(at).centre();
                    break;
                }
                _ if drop(at) => return stop(ball.pos, ball.vel),
                _ => from = at,
            }
        }
        (pos, vel) = (next, after);
        if step > 0 && vel.norm_squared() < 0.1 {
            break;
        }
    }
    control
}

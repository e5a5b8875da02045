//! Where a player will be, worked out from the ball's own physics.

use super::quarry::Thumb;
use crate::grid::{Cell, Vec2, ZERO, heading, turned, unit};
use crate::sim::{BUMPER_RADIUS, Ball, Control, Glide, Surface, Tick, World, seconds};
use crate::tuning::{Rules, Stats, Tile};

/// Seconds between the points of a forecast.
pub const STEP: f32 = 1.0 / 30.0;

/// One moment of the future.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Where the player will be if the stick is let go now.
    pub coasting: Vec2,
    /// Where the player will be if the stick goes on as it is going.
    pub steered: Vec2,
}

/// A player's two futures, extended only as far as anyone asks.
pub struct Forecast {
    pub made: Option<Tick>,
    stats: Stats,
    /// One step's glide on firm ground, ice and tar.
    glides: [Glide; 3],
    points: Vec<Point>,
    /// Velocities at the last point: coasting, then steered.
    velocities: [Vec2; 2],
    stick: Vec2,
    /// The stick's turn in one step, shorter than 1 if the stick is to fade.
    turn: Vec2,
}

impl Forecast {
    pub fn new(player: &Ball, rules: &Rules) -> Forecast {
        let glide = |tile| Glide::new(Surface::of(tile, rules).damping(&player.stats, 0.0), STEP);
        let glides = [Tile::Floor, Tile::Ice, Tile::Tar].map(glide);
        let (stats, points) = (player.stats, Vec::new());
        Forecast {
            made: None,
            stats,
            glides,
            points,
            velocities: [ZERO; 2],
            stick: ZERO,
            turn: ZERO,
        }
    }

    /// Starts again from the present, knowing a `thumb` that is `delay` ticks old.
    pub fn restart(&mut self, player: &Ball, now: Tick, thumb: Thumb, delay: Tick) {
        (self.made, self.stats) = (Some(now), player.stats);
        self.points.clear();
        self.points.push(Point {
            coasting: player.pos,
            steered: player.pos,
        });
        self.velocities = [player.vel; 2];
        self.stick = turned(
            thumb.stick,
            heading(thumb.turn * (seconds(delay) + STEP / 2.0)),
        );
        // The more the player has surprised it, the sooner it stops counting on the stick and its turn.
        self.turn = heading(thumb.turn * STEP / (1.0 + thumb.doubt)) / (1.0 + thumb.doubt * STEP);
    }

    /// The moment `step` steps from now.
    pub fn at(&mut self, step: usize, world: &World) -> Point {
        while self.points.len() <= step {
            let last = self.points[self.points.len() - 1];
            let (coasting, drift) = self.roll(last.coasting, self.velocities[0], ZERO, world);
            let (steered, vel) = self.roll(last.steered, self.velocities[1], self.stick, world);
            self.points.push(Point { coasting, steered });
            (self.velocities, self.stick) = ([drift, vel], turned(self.stick, self.turn));
        }
        self.points[step]
    }

    /// One step over whatever the ground is, off any wall or bumper in the way.
    fn roll(&self, from: Vec2, vel: Vec2, stick: Vec2, world: &World) -> (Vec2, Vec2) {
        let (board, radius) = (&world.board, self.stats.radius);
        let tile = board.tile(Cell::at(from));
        let glide =
            self.glides[usize::from(tile == Tile::Ice) + 2 * usize::from(tile == Tile::Tar)];
        let drive = Surface::of(tile, &world.rules).drive(&self.stats, &Control::push(stick));
        let (to, mut vel) = glide.carry(from, vel, drive);

        let mut pos = from;
        for axis in 0..2 {
            let way = (to[axis] - from[axis]).signum();
            pos[axis] = to[axis];
            let mut nose = pos;
            nose[axis] += way * radius;
            let ahead = Cell::at(nose);
            match board.tile(ahead) {
                tile if tile.is_solid() => {
                    let touching = ahead.centre()[axis] - way * (0.5 + radius);
                    pos[axis] = touching - (to[axis] - touching) * self.stats.bounce;
                    vel[axis] = -way * vel[axis].abs() * self.stats.bounce;
                }
                Tile::Bumper if (pos - ahead.centre()).norm() < radius + BUMPER_RADIUS => {
                    let away = unit(pos - ahead.centre());
                    vel += away * (world.rules.bumper_speed - vel.dot(&away)).max(0.0);
                }
                _ => {}
            }
        }
        (pos, vel)
    }
}

//! Where a player will be, worked out from the ball's own physics.

use super::motion::{Motion, surface_at};
use super::stick_history::StickReading;
use crate::grid::{Cell, HALF_TILE, Vec2, ZERO, heading, rotated, unit};
use crate::sim::{BUMPER_RADIUS, Ball, Control, Glide, Tick, World, seconds};
use crate::tuning::{Stats, TileForm};

/// Seconds between the points of a forecast.
pub const STEP_SECONDS: f32 = 1.0 / 30.0;

/// One moment of the future.
#[derive(Clone, Copy, Debug)]
pub struct ForecastPoint {
    /// Where the player will be if the stick is let go now.
    pub coasting: Vec2,
    /// Where the player will be if the stick goes on as it is going.
    pub steered: Vec2,
}

/// A player's two futures, extended only as far as anyone asks.
pub struct Forecast {
    /// Ticks by which its knowledge of the stick is late.
    delay: Tick,
    start: Option<Tick>,
    stats: Stats,
    glides: GlideCache,
    points: Vec<ForecastPoint>,
    /// The two motions at the last point.
    coasting: Motion,
    steered: Motion,
    /// The stick for the step after the last point.
    stick: Vec2,
    /// What happens to the stick each step: it turns by the angle of this vector, and is scaled by
    /// its length.
    stick_turn: Vec2,
}

impl Forecast {
    /// An empty forecast for a hunter that sees the stick `delay` ticks late. Call
    /// [`Forecast::restart`] before reading it.
    pub fn new(player: &Ball, delay: Tick) -> Forecast {
        Forecast {
            delay,
            start: None,
            stats: player.stats,
            glides: GlideCache::default(),
            points: Vec::new(),
            coasting: Motion::default(),
            steered: Motion::default(),
            stick: ZERO,
            stick_turn: ZERO,
        }
    }

    /// Ticks by which this forecast's knowledge of the player's stick is out of date.
    pub fn delay(&self) -> Tick {
        self.delay
    }

    pub fn starts_at(&self, tick: Tick) -> bool {
        self.start == Some(tick)
    }

    /// Begins the forecast again from the player's present position and velocity. `reading` is the
    /// player's stick as it was `delay` ticks ago, which is the latest that the hunter knows.
    pub fn restart(&mut self, player: &Ball, now: Tick, reading: StickReading) {
        self.start = Some(now);
        self.stats = player.stats;
        self.coasting = Motion::of(player);
        self.steered = Motion::of(player);
        self.points.clear();
        self.push_point();

        // Assume that the stick has kept turning since the reading, up to the middle of step one.
        let unseen_turn = reading.turn_rate * (seconds(self.delay) + STEP_SECONDS / 2.0);
        self.stick = rotated(reading.stick, heading(unseen_turn));
        // `doubt` is how unpredictable the player has been. The higher it is, the less the stick
        // turns each step, and the faster it fades towards the centre.
        let turn = heading(reading.turn_rate * STEP_SECONDS / (1.0 + reading.doubt));
        // Each step rotates the stick by this vector's angle, and scales it by its length.
        self.stick_turn = turn / (1.0 + reading.doubt * STEP_SECONDS);
    }

    /// Where the player will be `step` steps from now, both with the stick released (coasting) and
    /// with it still in use (steered). Simulates any steps that are not yet cached.
    pub fn at(&mut self, step: usize, world: &World) -> ForecastPoint {
        while self.points.len() <= step {
            self.coasting = self.roll(self.coasting, ZERO, world);
            self.steered = self.roll(self.steered, self.stick, world);
            self.stick = rotated(self.stick, self.stick_turn);
            self.push_point();
        }
        self.points[step]
    }

    /// Appends the current coasting and steered positions as the next point of the forecast.
    fn push_point(&mut self) {
        self.points.push(ForecastPoint {
            coasting: self.coasting.pos,
            steered: self.steered.pos,
        });
    }

    /// Simulates one step of the player's ball under `stick`, on the surface beneath it, bouncing
    /// off any wall or bumper.
    fn roll(&mut self, from: Motion, stick: Vec2, world: &World) -> Motion {
        let ground = surface_at(Cell::at(from.pos), world);
        let glide = self.glides.one_step(ground.damping(&self.stats, 0.0));
        let unhindered = from.after(glide, ground.drive(&self.stats, &Control::push(stick)));

        // One axis at a time, so that the ball slides along a wall.
        let mut motion = Motion {
            pos: from.pos,
            vel: unhindered.vel,
        };
        for axis in 0..2 {
            self.move_along(axis, unhindered.pos[axis], &mut motion, world);
        }
        motion
    }

    /// Moves `motion` to the coordinate `to` on one axis (0 is x, 1 is y), and bounces it off any
    /// wall or bumper there.
    fn move_along(&self, axis: usize, to: f32, motion: &mut Motion, world: &World) {
        let Stats { radius, bounce, .. } = self.stats;
        let sign = (to - motion.pos[axis]).signum();
        motion.pos[axis] = to;
        let mut leading_edge = motion.pos;
        leading_edge[axis] += sign * radius;
        let ahead = Cell::at(leading_edge);
        match world.board().tile(ahead).form() {
            TileForm::Block => {
                // Where the ball's centre is as it touches the wall. Any overshoot is reflected.
                let touching = ahead.centre()[axis] - sign * (HALF_TILE + radius);
                motion.pos[axis] = touching - (to - touching) * bounce;
                motion.vel[axis] = -sign * motion.vel[axis].abs() * bounce;
            }
            TileForm::Bumper => {
                let offset = motion.pos - ahead.centre();
                if offset.norm() < radius + BUMPER_RADIUS {
                    let away = unit(offset);
                    // A bumper raises the outward speed to at least `bumper_speed`.
                    let kick = (world.rules().bumper_speed - motion.vel.dot(&away)).max(0.0);
                    motion.vel += away * kick;
                }
            }
            // The forecast does not predict falls or teleports: it rolls straight over these.
            TileForm::Ground | TileForm::Crumbling | TileForm::Teleporter | TileForm::Pit => {}
        }
    }
}

/// One step's glide for each damping met so far. A glide costs an exponential, and a board has
/// only a few surfaces.
#[derive(Default)]
struct GlideCache {
    known: Vec<KnownGlide>,
}

struct KnownGlide {
    damping: f32,
    glide: Glide,
}

impl GlideCache {
    /// The motion coefficients (`Glide`) for one forecast step at `damping`, computed once and
    /// cached.
    fn one_step(&mut self, damping: f32) -> Glide {
        if let Some(known) = self.known.iter().find(|known| known.damping == damping) {
            return known.glide;
        }
        let glide = Glide::new(damping, STEP_SECONDS);
        self.known.push(KnownGlide { damping, glide });
        glide
    }
}

//! Sparks, splashes and ripples. They have their own generator, so they cannot touch the game.

use std::f32::consts::TAU;
use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::{Camera, Ink, Painter};
use crate::ai::GameRng;
use crate::grid::{Vec2, heading};

/// Past these many, new ones would be lost in the crowd anyway.
const MAX_PARTICLES: usize = 900;
const MAX_RIPPLES: usize = 90;
const RIPPLE_SECONDS: f32 = 0.4;
/// The share of a burst's speed, size and lifetime that a particle may get.
const VARIATION: Range<f32> = 0.45..1.0;
/// Tiles from the middle of a burst at which its particles start.
const BURST_RADIUS: f32 = 0.15;

#[derive(Clone, Copy)]
enum ParticleKind {
    Drop,
    Spark,
    Shard,
}

/// A handful of particles thrown from one point. Speed, size and lifetime are the most that any
/// of them gets.
#[derive(Clone, Copy)]
pub struct Burst {
    kind: ParticleKind,
    count: usize,
    /// In tiles a second.
    speed: f32,
    /// In tiles.
    size: f32,
    /// In seconds.
    lifetime: f32,
}

impl Burst {
    pub const CONFETTI: Burst = Burst {
        kind: ParticleKind::Shard,
        count: 26,
        speed: 13.0,
        size: 0.16,
        lifetime: 1.5,
    };

    /// A splash of `count` round drops, at up to `speed` tiles a second.
    pub fn drops(count: usize, speed: f32) -> Burst {
        Burst {
            kind: ParticleKind::Drop,
            count,
            speed,
            size: 0.085,
            lifetime: 0.5,
        }
    }

    /// A burst of `count` short streaks, at up to `speed` tiles a second.
    pub fn sparks(count: usize, speed: f32) -> Burst {
        Burst {
            kind: ParticleKind::Spark,
            count,
            speed,
            size: 0.07,
            lifetime: 0.35,
        }
    }

    /// A burst of `count` tumbling triangles, at up to `speed` tiles a second.
    pub fn shards(count: usize, speed: f32) -> Burst {
        Burst {
            kind: ParticleKind::Shard,
            count,
            speed,
            size: 0.15,
            lifetime: 0.8,
        }
    }
}

struct Particle {
    kind: ParticleKind,
    pos: Vec2,
    vel: Vec2,
    size: f32,
    ink: Ink,
    /// From 0 to 1: the share of its lifetime that has passed.
    age: f32,
    lifetime: f32,
}

impl Particle {
    /// Moves, slows and ages the particle by `dt` seconds. Its age is a share of its lifetime.
    fn advance(&mut self, dt: f32) {
        /// The rate at which a particle loses its speed, per second.
        const DRAG: f32 = 4.5;
        self.pos += self.vel * dt;
        self.vel *= (-DRAG * dt).exp();
        self.age += dt / self.lifetime;
    }

    /// Draws the particle, which shrinks to nothing as it ages.
    fn draw(&self, painter: &mut Painter, camera: &Camera) {
        /// Tiles above the floor at the top of a drop's arc.
        const DROP_HEIGHT: f32 = 0.4;
        /// Seconds of travel that a spark's tail covers.
        const TAIL_SECONDS: f32 = 0.05;
        /// A shard's lifetime is random, so multiplying it by this gives a random starting angle.
        const ANGLE_FROM_LIFETIME: f32 = 90.0;
        /// Radians that a shard turns in its life.
        const TUMBLE: f32 = 9.0;

        let centre = camera.to_screen(self.pos);
        let remaining = 1.0 - self.age;
        let size = self.size * camera.zoom * remaining.sqrt();
        match self.kind {
            ParticleKind::Drop => {
                // A drop arcs up off the floor and lands again. `age * remaining` peaks at 1/4.
                let lift = Vec2::y() * self.age * remaining * (4.0 * DROP_HEIGHT) * camera.zoom;
                painter.disc(centre - lift, size, self.ink);
            }
            ParticleKind::Spark => {
                let tail = centre - self.vel * TAIL_SECONDS * camera.zoom;
                painter.line(centre, tail, size, self.ink);
            }
            ParticleKind::Shard => {
                let angle = self.lifetime * ANGLE_FROM_LIFETIME + self.age * TUMBLE;
                painter.arrow(centre, heading(angle), 2.0 * size, self.ink);
            }
        }
    }
}

/// A ring that grows or shrinks from one radius to another as it fades.
struct Ripple {
    pos: Vec2,
    start_radius: f32,
    end_radius: f32,
    ink: Ink,
    /// From 0 to 1: the share of its lifetime that has passed.
    age: f32,
}

impl Ripple {
    /// Draws the ripple as a ring with a faint fill. It eases out towards its end radius, thinning
    /// and fading as it ages.
    fn draw(&self, painter: &mut Painter, camera: &Camera) {
        let centre = camera.to_screen(self.pos);
        let remaining = 1.0 - self.age;
        let still_to_go = (self.start_radius - self.end_radius) * remaining.powi(3);
        let radius = (self.end_radius + still_to_go) * camera.zoom;
        let width_in_tiles = 0.02 + 0.14 * remaining;
        let width = camera.zoom * width_in_tiles;
        painter.disc(
            centre,
            radius,
            self.ink.with_opacity(0.12 * remaining * remaining),
        );
        painter.ring(centre, radius, width, self.ink.with_opacity(remaining));
    }
}

pub struct Effects {
    particles: Vec<Particle>,
    ripples: Vec<Ripple>,
    rng: GameRng,
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            particles: Vec::new(),
            ripples: Vec::new(),
            rng: GameRng::seed_from_u64(0),
        }
    }

    /// Throws particles in random directions from the board position `pos`. Any beyond
    /// `MAX_PARTICLES` are left out.
    pub fn burst(&mut self, pos: Vec2, ink: Ink, burst: Burst) {
        let room = MAX_PARTICLES - self.particles.len();
        for _ in 0..burst.count.min(room) {
            let direction = self.random_direction();
            let speed = burst.speed * self.rng.random_range(VARIATION);
            let size = burst.size * self.rng.random_range(VARIATION);
            let lifetime = burst.lifetime * self.rng.random_range(VARIATION);
            self.particles.push(Particle {
                kind: burst.kind,
                pos: pos + direction * BURST_RADIUS,
                vel: direction * speed,
                size,
                ink,
                age: 0.0,
                lifetime,
            });
        }
    }

    /// Starts a fading ring at `pos` that grows or shrinks from `start_radius` to `end_radius`
    /// tiles. Does nothing if there are too many already.
    pub fn ripple(&mut self, pos: Vec2, start_radius: f32, end_radius: f32, ink: Ink) {
        if self.ripples.len() < MAX_RIPPLES {
            self.ripples.push(Ripple {
                pos,
                start_radius,
                end_radius,
                ink,
                age: 0.0,
            });
        }
    }

    pub fn random_direction(&mut self) -> Vec2 {
        heading(self.rng.random_range(0.0..TAU))
    }

    /// Ages every particle and ripple by `dt` seconds, and removes those that have expired.
    pub fn advance(&mut self, dt: f32) {
        for particle in &mut self.particles {
            particle.advance(dt);
        }
        self.particles.retain(|particle| particle.age < 1.0);

        for ripple in &mut self.ripples {
            ripple.age += dt / RIPPLE_SECONDS;
        }
        self.ripples.retain(|ripple| ripple.age < 1.0);
    }

    pub fn draw(&self, painter: &mut Painter, camera: &Camera) {
        for ripple in &self.ripples {
            ripple.draw(painter, camera);
        }
        for particle in &self.particles {
            particle.draw(painter, camera);
        }
    }
}

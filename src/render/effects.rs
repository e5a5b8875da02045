//! Sparks, splashes and ripples. They have their own dice, so they cannot touch the game.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};

use super::{Camera, Ink, Painter};
use crate::ai::GameRng;
use crate::grid::{Vec2, heading};

#[derive(Clone, Copy, PartialEq)]
pub enum Bit {
    Drop,
    Spark,
    Shard,
}

/// A handful of bits thrown from one point.
#[derive(Clone, Copy)]
pub struct Burst {
    pub bit: Bit,
    pub count: usize,
    /// Tiles a second, tiles, and seconds: each the most that any bit gets.
    pub speed: f32,
    pub size: f32,
    pub life: f32,
}

struct Particle {
    bit: Bit,
    pos: Vec2,
    vel: Vec2,
    size: f32,
    ink: Ink,
    age: f32,
    life: f32,
}

/// A ring that grows or shrinks from one radius to another as it fades.
struct Ripple {
    pos: Vec2,
    radii: [f32; 2],
    ink: Ink,
    age: f32,
}

pub struct Effects {
    particles: Vec<Particle>,
    ripples: Vec<Ripple>,
    dice: GameRng,
}

impl Effects {
    /// Past this many, new ones would be lost in the crowd anyway.
    const MOST: usize = 900;
    const RIPPLE_SECONDS: f32 = 0.4;

    pub fn new() -> Effects {
        Effects {
            particles: Vec::new(),
            ripples: Vec::new(),
            dice: GameRng::seed_from_u64(0),
        }
    }

    pub fn burst(
        &mut self,
        pos: Vec2,
        ink: Ink,
        Burst {
            bit,
            count,
            speed,
            size,
            life,
        }: Burst,
    ) {
        for _ in 0..count.min(Self::MOST - self.particles.len()) {
            let way = heading(self.dice.random_range(0.0..TAU));
            let [speed, size, life] =
                [speed, size, life].map(|most| most * self.dice.random_range(0.45..1.0));
            self.particles.push(Particle {
                bit,
                pos: pos + way * 0.15,
                vel: way * speed,
                size,
                ink,
                age: 0.0,
                life,
            });
        }
    }

    pub fn ripple(&mut self, pos: Vec2, radii: [f32; 2], ink: Ink) {
        if self.ripples.len() < Self::MOST / 10 {
            self.ripples.push(Ripple {
                pos,
                radii,
                ink,
                age: 0.0,
            });
        }
    }

    /// A direction picked by chance.
    pub fn any_way(&mut self) -> Vec2 {
        heading(self.dice.random_range(0.0..TAU))
    }

    pub fn advance(&mut self, dt: f32) {
        const DRAG: f32 = 4.5;
        self.particles.retain_mut(|particle| {
            particle.pos += particle.vel * dt;
            particle.vel *= (-DRAG * dt).exp();
            particle.age += dt / particle.life;
            particle.age < 1.0
        });
        self.ripples.retain_mut(|ripple| {
            ripple.age += dt / Self::RIPPLE_SECONDS;
            ripple.age < 1.0
        });
    }

    pub fn draw(&self, painter: &mut Painter, camera: &Camera) {
        for Ripple {
            pos,
            radii: [from, to],
            ink,
            age,
        } in &self.ripples
        {
            let (centre, left) = (camera.to_screen(*pos), 1.0 - age);
            let radius = (to + (from - to) * left.powi(3)) * camera.zoom;
            painter.disc(centre, radius, ink.faded(0.12 * left * left));
            painter.ring(
                centre,
                radius,
                camera.zoom * (0.02 + 0.14 * left),
                ink.faded(left),
            );
        }
        for particle in &self.particles {
            let (centre, left) = (camera.to_screen(particle.pos), 1.0 - particle.age);
            let size = particle.size * camera.zoom * left.sqrt();
            match particle.bit {
                // A drop arcs up off the floor and lands again.
                Bit::Drop => {
                    let lift = Vec2::y() * particle.age * left * 1.6 * camera.zoom;
                    painter.disc(centre - lift, size, particle.ink);
                }
                Bit::Spark => painter.line(
                    centre,
                    centre - particle.vel * 0.05 * camera.zoom,
                    size,
                    particle.ink,
                ),
                Bit::Shard => painter.arrow(
                    centre,
                    heading(particle.life * 90.0 + particle.age * 9.0),
                    2.0 * size,
                    particle.ink,
                ),
            }
        }
    }
}

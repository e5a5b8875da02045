//! The heart of the game:
//!
//! ```text
//! target = position + velocity × velocity_intensity + stick × intent_intensity
//! ```

use super::Routes;
use super::forecast::{Forecast, Point, STEP};
use crate::grid::{Vec2, ZERO};
use crate::sim::{Ball, Control, Glide, Surface, World};
use crate::tuning::{Aiming, Effect};

/// The two vectors, each already multiplied by its intensity, and the player's position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub origin: Vec2,
    pub velocity: Vec2,
    pub intent: Vec2,
}

impl Aim {
    pub fn direct(player: &Ball) -> Aim {
        Aim {
            origin: player.pos,
            velocity: ZERO,
            intent: ZERO,
        }
    }

    /// `stick` is the player's, as late as the enemy knows it.
    pub fn lead(player: &Ball, stick: Vec2, aiming: &Aiming) -> Aim {
        Aim {
            origin: player.pos,
            velocity: player.vel * aiming.velocity_intensity,
            intent: stick * aiming.intent_intensity,
        }
    }

    pub fn target(&self) -> Vec2 {
        self.origin + self.velocity + self.intent
    }
}

/// How a pursuer means to get there.
#[derive(Clone, Copy)]
pub enum Approach {
    Roll,
    /// It winds up now, and then lunges.
    Strike,
    Shot(Effect),
}

/// The earliest meeting that a pursuer can force, or else the nearest that it can come to one.
pub struct Intercept {
    pub aim: Aim,
    /// Tiles that the pursuer drifts by then, for each tile a second that it has now.
    pub drift: f32,
}

impl Intercept {
    /// Seconds beyond which a forecast says more about the stick than about the player.
    const HORIZON: f32 = 2.5;
    /// The same with a wall in between, where a long guess keeps changing which way round is shorter.
    const BLIND_HORIZON: f32 = 0.8;

    pub fn solve(
        ball: &Ball,
        player: &Ball,
        approach: Approach,
        aiming: &Aiming,
        forecast: &mut Forecast,
        world: &World,
        routes: &Routes,
    ) -> Intercept {
        let stats = &ball.stats;
        let ground = Surface::of(world.board.tile(ball.cell()), &world.rules);
        let in_view = || routes.terrain.is_clear(ball.pos, player.pos, stats.radius);
        let (wait, burst, lasts) = match approach {
            Approach::Roll => (
                0.0,
                0.0,
                if in_view() {
                    Self::HORIZON
                } else {
                    Self::BLIND_HORIZON
                },
            ),
            Approach::Strike => (stats.windup, stats.burst, stats.commit),
            Approach::Shot(shot) => (0.0, shot.speed, shot.reach / shot.speed.max(1.0)),
        };
        // A shot is a pursuer that starts from rest, with no thrust and no drag.
        let rolls = f32::from(!matches!(approach, Approach::Shot(_)));
        let one_step = Glide::new(ground.damping(stats, 0.0) * rolls, STEP);
        let (thrust, carried) = (
            stats.thrust * ground.grip * rolls,
            ground.drive(stats, &Control::default()) * rolls,
        );
        let (pos, vel) =
            Glide::new(ground.damping(stats, 1.0), wait).carry(ball.pos, ball.vel * rolls, ZERO);
        let (first, touching) = (
            (wait / STEP) as usize,
            (ball.radius() + player.radius()) * rolls,
        );

        let mut glide = Glide::NONE;
        let mut best: Option<(f32, Point, f32)> = None;
        let mut last = None;
        for step in first..=first + (lasts / STEP) as usize {
            let point = forecast.at(step, world);
            let reach = thrust * glide.m + burst * glide.k + touching;
            let gap = (point.steered - glide.carry(pos, vel, carried).0).norm() - reach;
            if gap <= 0.0 {
                let (was, before, k) = last.unwrap_or((1.0, point, glide.k));
                let share = was / (was - gap);
                let coasting = before.coasting.lerp(&point.coasting, share);
                let steered = before.steered.lerp(&point.steered, share);
                best = Some((0.0, Point { coasting, steered }, k + (glide.k - k) * share));
                break;
            }
            last = Some((gap, point, glide.k));
            best = best.filter(|(least, ..)| *least <= gap).or(last);
            glide = glide.then(one_step);
        }

        let (_, point, drift) = best.unwrap_or((0.0, forecast.at(0, world), 0.0));
        let velocity = (point.coasting - player.pos) * aiming.velocity_scale;
        let intent = (point.steered - point.coasting) * aiming.intent_scale;
        Intercept {
            aim: Aim {
                origin: player.pos,
                velocity,
                intent,
            },
            drift,
        }
    }
}

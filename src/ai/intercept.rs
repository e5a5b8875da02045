//! When and where a pursuer can meet a player. The places that it can reach form a growing circle,
//! and the meeting is where the player's forecast first enters that circle.

use super::forecast::{Forecast, ForecastPoint, STEP};
use super::motion::{Motion, surface_at};
use super::terrain::Terrain;
use crate::grid::{Vec2, ZERO};
use crate::sim::{Ball, Control, Glide, Shot, World};
use crate::tuning::Effect;

/// Seconds beyond which a forecast says more about the stick than about the player.
const HORIZON: f32 = 2.5;
/// The same with a wall in between, where a long guess keeps changing which way round is shorter.
const BLIND_HORIZON: f32 = 0.8;

/// A ball or a shot, as far as catching a player goes.
pub struct Pursuer {
    /// Seconds before it sets off, and its motion then.
    wait: f32,
    start: Motion,
    /// Seconds for which it pursues.
    duration: f32,
    /// Tiles a second that it gains at once, in any direction.
    burst: f32,
    /// Tiles a second squared, in any direction.
    thrust: f32,
    /// The drive that the ground gives it, like it or not.
    ground_drive: Vec2,
    /// The glide of one step of a forecast.
    step_glide: Glide,
    /// Tiles from the player's centre at which it touches.
    contact: f32,
}

/// The earliest meeting that a pursuer can force, or else the nearest that it can come to one.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub point: ForecastPoint,
    /// Tiles that the pursuer drifts by then, for each tile a second that it has now.
    pub drift: f32,
    /// Tiles by which the player is out of reach then.
    gap: f32,
}

impl Pursuer {
    /// A ball that rolls after `player`.
    pub fn rolling(ball: &Ball, player: &Ball, world: &World, terrain: &Terrain) -> Pursuer {
        let in_view = terrain.is_clear(ball.pos, player.pos, ball.stats.radius);
        let horizon = if in_view { HORIZON } else { BLIND_HORIZON };
        Pursuer::from_ball(ball, player, 0.0, horizon, world)
    }

    /// A ball that winds up now, and then lunges.
    pub fn striking(ball: &Ball, player: &Ball, world: &World) -> Pursuer {
        Pursuer {
            burst: ball.stats.burst,
            ..Pursuer::from_ball(ball, player, ball.stats.windup, ball.stats.commit, world)
        }
    }

    /// A shot, which starts from rest, with no thrust and no drag.
    pub fn shot(from: Vec2, shot: &Effect) -> Pursuer {
        Pursuer {
            wait: 0.0,
            start: Motion {
                pos: from,
                vel: ZERO,
            },
            duration: shot.reach / shot.speed.max(Shot::LEAST_SPEED),
            burst: shot.speed,
            thrust: 0.0,
            ground_drive: ZERO,
            step_glide: Glide::new(0.0, STEP),
            contact: 0.0,
        }
    }

    /// A ball that brakes for `wait` seconds, and then pushes for `duration`.
    fn from_ball(ball: &Ball, player: &Ball, wait: f32, duration: f32, world: &World) -> Pursuer {
        let stats = &ball.stats;
        let ground = surface_at(ball.cell(), world);
        let braking = Glide::new(ground.damping(stats, 1.0), wait);
        Pursuer {
            wait,
            start: Motion::of(ball).after(braking, ZERO),
            duration,
            burst: 0.0,
            thrust: stats.thrust * ground.grip,
            ground_drive: ground.drive(stats, &Control::default()),
            step_glide: Glide::new(ground.damping(stats, 0.0), STEP),
            contact: ball.radius() + player.radius(),
        }
    }

    pub fn meet(&self, forecast: &mut Forecast, world: &World) -> Meeting {
        let first_step = (self.wait / STEP) as usize;
        let last_step = first_step + (self.duration / STEP) as usize;
        let mut glide = Glide::NONE;
        let mut previous = self.attempt(forecast.at(first_step, world), glide);
        if previous.gap <= 0.0 {
            // Already within reach, so there is no earlier moment: any gap will do for one.
            let missed = Meeting {
                gap: 1.0,
                ..previous
            };
            return Meeting::between(missed, previous);
        }

        let mut closest = previous;
        for step in first_step + 1..=last_step {
            glide = glide.then(self.step_glide);
            let attempt = self.attempt(forecast.at(step, world), glide);
            if attempt.gap <= 0.0 {
                return Meeting::between(previous, attempt);
            }
            if attempt.gap < closest.gap {
                closest = attempt;
            }
            previous = attempt;
        }
        closest
    }

    /// How near it can come to the player at `point`, in the time that `glide` takes.
    fn attempt(&self, point: ForecastPoint, glide: Glide) -> Meeting {
        let centre = self.start.after(glide, self.ground_drive).pos;
        let reach = self.thrust * glide.distance_per_drive
            + self.burst * glide.distance_per_velocity
            + self.contact;
        Meeting {
            point,
            drift: glide.distance_per_velocity,
            gap: (point.steered - centre).norm() - reach,
        }
    }
}

impl Meeting {
    /// The moment at which the gap closes, between one step that misses and the next that does not.
    fn between(missed: Meeting, caught: Meeting) -> Meeting {
        let share = missed.gap / (missed.gap - caught.gap);
        Meeting {
            point: ForecastPoint {
                coasting: missed.point.coasting.lerp(&caught.point.coasting, share),
                steered: missed.point.steered.lerp(&caught.point.steered, share),
            },
            drift: missed.drift + (caught.drift - missed.drift) * share,
            gap: 0.0,
        }
    }
}

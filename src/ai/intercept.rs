//! When and where a pursuer can meet a player. The places that it can reach form a growing circle,
//! and the meeting is where the player's forecast first enters that circle.

use super::forecast::{Forecast, ForecastPoint, STEP_SECONDS};
use super::motion::{Motion, surface_at};
use super::terrain::Terrain;
use crate::grid::{Vec2, ZERO};
use crate::sim::{Ball, Control, Glide, Shot, World};
use crate::tuning::Effect;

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
    /// The acceleration that a conveyor belt gives it.
    ground_drive: Vec2,
    /// How damping and acceleration move it over one step of a forecast.
    step_glide: Glide,
    /// Tiles from the player's centre at which it touches.
    contact_distance: f32,
}

/// The earliest meeting that a pursuer can force, or else the nearest that it can come to one.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub point: ForecastPoint,
    /// Tiles that the pursuer coasts by then, for each tile a second of its starting velocity.
    pub drift: f32,
    /// Tiles by which the player is out of reach then.
    gap: f32,
}

impl Pursuer {
    /// A ball that starts rolling after `player` at once. It looks less far ahead if an obstacle is
    /// in between.
    pub fn rolling(ball: &Ball, player: &Ball, world: &World, terrain: &Terrain) -> Pursuer {
        /// How far ahead to look for a meeting. The forecast is too unreliable beyond this.
        const HORIZON_SECONDS: f32 = 2.5;
        /// The same with an obstacle in between. It is shorter, because a distant target keeps
        /// changing which way round the obstacle is best.
        const BLIND_HORIZON_SECONDS: f32 = 0.8;
        let in_view = terrain.is_clear(ball.pos, player.pos, ball.stats.radius);
        let horizon = if in_view {
            HORIZON_SECONDS
        } else {
            BLIND_HORIZON_SECONDS
        };
        Pursuer::from_ball(ball, player, 0.0, horizon, world)
    }

    /// A ball that brakes through its attack's wind-up, and then lunges for `commit` seconds,
    /// starting with a sudden gain in speed (its `burst`).
    pub fn striking(ball: &Ball, player: &Ball, world: &World) -> Pursuer {
        Pursuer {
            burst: ball.stats.burst,
            ..Pursuer::from_ball(ball, player, ball.stats.windup, ball.stats.commit, world)
        }
    }

    /// A shot fired from `from`. It flies at a constant speed to the end of its range, and takes
    /// none of the shooter's velocity.
    pub fn shot(from: Vec2, shot: &Effect) -> Pursuer {
        Pursuer {
            wait: 0.0,
            start: Motion {
                pos: from,
                vel: ZERO,
            },
            // The least speed keeps this finite for a shot that is tuned to stand still.
            duration: shot.reach / shot.speed.max(Shot::MIN_SPEED),
            // All of its speed comes at once, and no damping takes any away.
            burst: shot.speed,
            thrust: 0.0,
            ground_drive: ZERO,
            step_glide: Glide::new(0.0, STEP_SECONDS),
            contact_distance: 0.0,
        }
    }

    /// A ball that brakes fully for `wait` seconds, and then chases at full thrust for `duration`
    /// seconds. The ground is assumed to stay like the tile that it is on now.
    fn from_ball(ball: &Ball, player: &Ball, wait: f32, duration: f32, world: &World) -> Pursuer {
        const FULL_BRAKE: f32 = 1.0;
        const NO_BRAKE: f32 = 0.0;
        let stats = &ball.stats;
        let ground = surface_at(ball.cell(), world);
        let braking = Glide::new(ground.damping(stats, FULL_BRAKE), wait);
        Pursuer {
            wait,
            start: Motion::of(ball).after(braking, ZERO),
            duration,
            burst: 0.0,
            thrust: stats.thrust * ground.grip,
            // With no stick, what is left is a conveyor belt's pull.
            ground_drive: ground.drive(stats, &Control::default()),
            step_glide: Glide::new(ground.damping(stats, NO_BRAKE), STEP_SECONDS),
            contact_distance: ball.radius() + player.radius(),
        }
    }

    /// Steps through the player's `forecast` to find the earliest moment at which this pursuer can
    /// reach the player. If there is none within `duration`, returns the nearest miss.
    pub fn meet(&self, forecast: &mut Forecast, world: &World) -> Meeting {
        let first_step = (self.wait / STEP_SECONDS) as usize;
        let last_step = first_step + (self.duration / STEP_SECONDS) as usize;
        // How the pursuer moves over all the steps since it set off.
        let mut glide = Glide::NONE;
        let mut previous = self.try_to_reach(forecast.at(first_step, world), glide);
        if previous.gap <= 0.0 {
            // The player is within reach from the start. Both ends are the same point, so the
            // made-up gap only keeps the interpolation from dividing by zero. Returning `previous`
            // instead could differ in the last bit, and stored replays would no longer verify.
            let missed = Meeting {
                gap: 1.0,
                ..previous
            };
            return Meeting::between(missed, previous);
        }

        let mut closest = previous;
        for step in first_step + 1..=last_step {
            glide = glide.then(self.step_glide);
            let attempt = self.try_to_reach(forecast.at(step, world), glide);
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

    /// By how much the pursuer misses the player at `point`, after the time that `glide` covers.
    ///
    /// The places that it can reach by then form a circle. The centre is where it would coast to,
    /// and the radius is how far thrust and burst can move it from there, plus the contact
    /// distance. The `gap` is how far the player is outside that circle: zero or less is a catch.
    fn try_to_reach(&self, point: ForecastPoint, glide: Glide) -> Meeting {
        let centre = self.start.after(glide, self.ground_drive).pos;
        let reach = self.thrust * glide.distance_per_drive
            + self.burst * glide.distance_per_velocity
            + self.contact_distance;
        Meeting {
            point,
            drift: glide.distance_per_velocity,
            gap: (point.steered - centre).norm() - reach,
        }
    }
}

impl Meeting {
    /// Interpolates between a forecast step that misses and the next, which catches the player, to
    /// the moment at which the gap is zero.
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

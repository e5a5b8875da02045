//! The scripted players that pursuers are measured against.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rolly::ai::{GameRng, Routes, Way};
use rolly::grid::{Cell, Vec2, ZERO, heading, perpendicular, unit, vec2};
use rolly::sim::{Ball, BallId, World, seconds, ticks};

/// The two balls of a chase, in the order in which they are spawned.
pub const PLAYER: BallId = BallId(0);
pub const PURSUER: BallId = BallId(1);

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// Rolls to one random point after another.
    Waypoints,
    /// Turns the stick steadily.
    Circles,
    /// Throws the stick a new way every so often.
    Jinks,
    /// Watches the pursuer, a little late, and runs for open floor.
    Dodger,
    /// Swings the stick from side to side as it crosses the board. Nothing was tuned on this one.
    Weaves,
    /// Mows the board row by row, as a painter would. Nothing was tuned on this one either.
    Mows,
}

/// Seconds by which the dodger sees the pursuer late.
const DODGER_REACTION: f32 = 0.2;

#[derive(Clone, Copy)]
struct Sighting {
    pos: Vec2,
    vel: Vec2,
}

pub struct Player {
    style: Style,
    rng: GameRng,
    routes: Routes,
    goal: Vec2,
    /// In radians: the way that the stick points, or where a circle or a weave begins.
    angle: f32,
    /// In radians a second.
    turn_rate: f32,
    /// Seconds into the chase at which it next picks an angle.
    decides_at: f32,
    /// Of the pursuer, oldest first.
    sightings: VecDeque<Sighting>,
}

impl Player {
    /// A scripted player of `style`. `seed` decides its first angle, its rate and direction of
    /// turning, and all its later random choices.
    pub fn new(style: Style, seed: u64, world: &World) -> Player {
        /// Radians a second at which a circling stick turns, either way.
        const TURN_RATES: Range<f32> = 1.0..2.5;
        let mut rng = GameRng::seed_from_u64(seed);
        let angle = rng.random_range(0.0..TAU);
        let turn_speed = rng.random_range(TURN_RATES);
        let is_clockwise: bool = rng.random();
        Player {
            style,
            rng,
            routes: Routes::new(world.board()),
            goal: world.ball(PLAYER).pos,
            angle,
            turn_rate: if is_clockwise {
                turn_speed
            } else {
                -turn_speed
            },
            decides_at: 0.0,
            sightings: VecDeque::new(),
        }
    }

    /// The stick that this scripted player holds for the current tick.
    pub fn stick(&mut self, world: &World) -> Vec2 {
        /// The share of full stick that mowing takes.
        const MOWING_STICK: f32 = 0.67;
        let now = seconds(world.now());
        match self.style {
            Style::Waypoints => self.travel(world, Self::random_goal),
            Style::Circles => heading(self.angle + self.turn_rate * now),
            Style::Jinks => self.jink(now),
            Style::Dodger => self.dodge(world, now),
            Style::Weaves => self.weave(world, now),
            Style::Mows => self.travel(world, Self::end_of_next_row) * MOWING_STICK,
        }
    }

    /// The stick of a player that holds one random direction for a short random time, then picks
    /// another.
    fn jink(&mut self, now: f32) -> Vec2 {
        /// Seconds from one jink to the next.
        const JINK_GAPS: Range<f32> = 0.4..1.2;
        if now >= self.decides_at {
            self.angle = self.rng.random_range(0.0..TAU);
            self.decides_at = now + self.rng.random_range(JINK_GAPS);
        }
        heading(self.angle)
    }

    /// The stick of a player that heads for random goals while swinging from side to side.
    fn weave(&mut self, world: &World, now: f32) -> Vec2 {
        /// The largest sideways part of the stick, relative to its forward part.
        const SWING_AMPLITUDE: f32 = 1.2;
        /// The swing's angular frequency, as a multiple of `turn_rate`.
        const SWING_RATE: f32 = 2.5;
        let forward = self.travel(world, Self::random_goal);
        let phase = self.angle + SWING_RATE * self.turn_rate * now;
        unit(forward + perpendicular(forward) * SWING_AMPLITUDE * phase.sin())
    }

    /// The stick of a player that flees: at short random intervals it predicts where the pursuer
    /// will be, from a delayed sighting, and picks the safest direction.
    fn dodge(&mut self, world: &World, now: f32) -> Vec2 {
        /// Seconds from one of the dodger's decisions to the next.
        const DODGE_GAPS: Range<f32> = 0.15..0.35;
        /// How far ahead the pursuer's position is predicted.
        const LOOK_AHEAD_SECONDS: f32 = 0.4;
        let pursuer = self.late_sighting(world.ball(PURSUER));
        if now >= self.decides_at {
            let threat = pursuer.pos + pursuer.vel * LOOK_AHEAD_SECONDS;
            self.angle = self.safest_angle(world.ball(PLAYER), threat);
            self.decides_at = now + self.rng.random_range(DODGE_GAPS);
        }
        heading(self.angle)
    }

    /// Records the pursuer's position and velocity, and returns those of [`DODGER_REACTION`]
    /// seconds ago, or the earliest recorded if the chase is younger than that. Call it once a
    /// tick.
    fn late_sighting(&mut self, pursuer: &Ball) -> Sighting {
        self.sightings.push_back(Sighting {
            pos: pursuer.pos,
            vel: pursuer.vel,
        });
        let oldest = self.sightings[0];
        if self.sightings.len() > ticks(DODGER_REACTION) as usize {
            self.sightings.pop_front();
        }
        oldest
    }

    /// The best direction, in radians, in which to flee from `threat`. It tries evenly spaced
    /// angles, starting from a random one.
    fn safest_angle(&mut self, ball: &Ball, threat: Vec2) -> f32 {
        const ANGLES: u32 = 12;
        let first = self.rng.random_range(0.0..TAU);
        let safety = |angle: f32| self.safety(ball, angle, threat);
        (0..ANGLES)
            .map(|step| first + step as f32 * TAU / ANGLES as f32)
            .max_by(|&one, &other| safety(one).total_cmp(&safety(other)))
            .unwrap()
    }

    /// Scores a short run by `ball` in the direction `angle`. The score is higher if the run ends
    /// far from `threat` and leads away from it, and lower if a wall cuts the run short.
    fn safety(&self, ball: &Ball, angle: f32, threat: Vec2) -> f32 {
        // The ball is assumed to coast at its present velocity, and then to run along `angle`.
        const COAST_SECONDS: f32 = 0.25;
        const RUN_TILES: f32 = 3.0;
        /// Tiles from the threat beyond which the ball is no safer.
        const FAR_ENOUGH: f32 = 7.0;
        /// The cost of each tile of the run that a wall takes away.
        const WALL_COST: f32 = 0.8;
        let wished_end = ball.pos + ball.vel * COAST_SECONDS + heading(angle) * RUN_TILES;
        // Where the run stops, if a wall is in the way.
        let end = self.routes.clip(ball.pos, wished_end);
        let distance = (end - threat).norm().min(FAR_ENOUGH);
        let cut_short = (wished_end - end).norm();
        // From 1 for straight away from the threat to −1 for straight at it.
        let leads_away = unit(end - ball.pos).dot(&unit(ball.pos - threat));
        distance - cut_short * WALL_COST + leads_away
    }

    /// The unit direction in which to roll to reach the current goal, going round walls, or zero if
    /// there is no route. Calls `next_goal` for a new goal whenever the current one is reached or
    /// is not on the ground.
    fn travel(&mut self, world: &World, next_goal: fn(&mut Player, &Ball) -> Vec2) -> Vec2 {
        /// Tiles from a goal at which it counts as reached.
        const ARRIVAL: f32 = 1.0;
        let ball = world.ball(PLAYER);
        while (self.goal - ball.pos).norm() < ARRIVAL
            || !world.board().tile(Cell::at(self.goal)).is_ground()
        {
            self.goal = next_goal(self, ball);
        }
        match self.routes.way(ball, self.goal, None) {
            Way::Straight => unit(self.goal - ball.pos),
            Way::Via(point) => unit(point - ball.pos),
            Way::Lost => ZERO,
        }
    }

    /// A random point in the arena, at least a tile from its outer wall. The unused ball lets this
    /// be passed to [`Player::travel`].
    fn random_goal(&mut self, _: &Ball) -> Vec2 {
        // In tiles. The arena's floor runs from 1 to 25 across, and from 1 to 17 down.
        const INNER_X: Range<f32> = 2.0..24.0;
        const INNER_Y: Range<f32> = 2.0..16.0;
        let x = self.rng.random_range(INNER_X);
        let y = self.rng.random_range(INNER_Y);
        vec2(x, y)
    }

    /// The next goal for a player that sweeps the arena row by row: the side further from `ball`,
    /// one row below the last goal. After the bottom row it wraps round to the top.
    fn end_of_next_row(&mut self, ball: &Ball) -> Vec2 {
        // In tiles. The arena's floor runs from 1 to 25 across, and from 1 to 17 down.
        const LEFT_END: f32 = 2.5;
        const MIDDLE: f32 = 13.0;
        const RIGHT_END: f32 = 23.5;
        /// The rows that are swept: all but the last of the 16.
        const ROWS: f32 = 15.0;
        let x = if ball.pos.x < MIDDLE {
            RIGHT_END
        } else {
            LEFT_END
        };
        vec2(x, self.goal.y % ROWS + 1.0)
    }
}

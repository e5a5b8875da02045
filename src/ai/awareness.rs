//! What one ball has noticed of its foes, and still remembers.

use super::foe_tracker::FoeTracker;
use super::nearest::{least_by, nearest_ball};
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Tick, World, ticks};
use crate::tuning::{Vision, Wits};

/// A ball, the world that it looks at, and its wits: the settings for its senses and timing.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub ball: &'a Ball,
    pub wits: &'a Wits,
    pub world: &'a World,
}

impl<'a> Observer<'a> {
    fn sees(self, other: &Ball) -> bool {
        self.world.sees(self.ball, self.wits.vision(), other)
    }

    /// Whether the tick `when` is recent enough to be within the ball's memory span.
    fn still_remembers(self, when: Tick) -> bool {
        self.world.now() < when + ticks(self.wits.memory)
    }

    /// Whether `other` is worth hunting. Where balls swallow each other, it must be small enough to
    /// swallow and unshielded; elsewhere any foe will do.
    fn would_hunt(self, other: &Ball) -> bool {
        if !self.world.plays_by_size(self.ball) {
            return true;
        }
        self.world.could_swallow(self.ball, other) && self.world.now() >= other.shielded_until
    }

    /// The balls of other teams that are on the board. `trackers` has one entry for each ball that
    /// is on a team.
    fn foes(self, trackers: &[FoeTracker]) -> impl Iterator<Item = Foe> {
        let everyone = trackers.iter().enumerate().map(|(index, tracker)| Foe {
            ball: tracker.ball,
            tracker: index,
        });
        everyone.filter(move |foe| {
            let other = self.world.ball(foe.ball);
            other.on_board() && other.side != self.ball.side
        })
    }

    /// The wild balls (those on no team) that are near, in sight and able to attack. Empty unless
    /// this ball is on a team and has limited sight.
    fn threatening_wildlife(self) -> Vec<&'a Ball> {
        /// Tiles within which wildlife is a worry.
        const WORRYING_DISTANCE: f32 = 4.5;
        if !self.ball.paints() || self.wits.vision() == Vision::Everything {
            return Vec::new();
        }
        self.world
            .balls_on_board()
            .filter(|other| !other.paints() && other.stats.has_strike())
            .filter(|other| {
                self.ball.distance_to(other.pos) < WORRYING_DISTANCE && self.sees(other)
            })
            .collect()
    }
}

#[derive(Default)]
pub struct Awareness {
    /// The ball that this one would hunt.
    pub foe: Option<Foe>,
    /// Whether `foe` was in sight at the last look.
    pub sees_foe: bool,
    /// When a foe was last in sight.
    foe_seen_at: Tick,
    pub bigger_ball: Option<BiggerBall>,
    pub wildlife: Option<Wildlife>,
    /// The position to flee from. It stays after the danger has gone out of sight.
    pub threat: Option<Vec2>,
    /// When there was last something to flee from.
    pub threat_seen_at: Tick,
}

/// A ball of another side, and where to find what is known of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Foe {
    pub ball: BallId,
    /// An index into the blackboard's trackers.
    pub tracker: usize,
}

/// The nearest ball that is dangerously bigger.
#[derive(Clone, Copy)]
pub struct BiggerBall {
    pos: Vec2,
    /// The closest, in tiles, that a bigger ball has come within the memory span.
    pub closest_recent_distance: f32,
    /// When it came that close.
    closest_tick: Tick,
}

/// A summary of the wild balls that are near, in sight and able to attack.
#[derive(Clone, Copy)]
pub struct Wildlife {
    /// Tiles to the nearest.
    pub distance: f32,
    /// Whether any of them can see this ball.
    pub alert: bool,
}

impl Awareness {
    /// Updates what the ball knows: which foe to hunt, any bigger ball, the wild balls nearby, and
    /// the position to flee from.
    pub fn look(&mut self, observer: Observer, trackers: &[FoeTracker]) {
        let Observer { ball, world, .. } = observer;
        self.pick_foe(observer, trackers);
        self.bigger_ball = self.find_bigger_ball(observer, trackers);

        let wildlife = observer.threatening_wildlife();
        let nearest_wild = nearest_ball(ball.pos, wildlife.iter().copied());
        self.wildlife = nearest_wild.map(|nearest| Wildlife {
            distance: ball.distance_to(nearest.pos),
            alert: wildlife
                .iter()
                .any(|wild| world.sees(wild, wild.wits.vision(), ball)),
        });

        if let Some(threat) = self.position_to_flee(observer, nearest_wild) {
            self.threat = Some(threat);
            self.threat_seen_at = world.now();
        }
    }

    /// The foe, if it was in sight at the last look.
    pub fn visible_foe(&self) -> Option<Foe> {
        if self.sees_foe { self.foe } else { None }
    }

    /// Picks the foe to hunt: the nearest in sight that is worth hunting. With none in sight, keeps
    /// the current foe for as long as the ball remembers it.
    fn pick_foe(&mut self, observer: Observer, trackers: &[FoeTracker]) {
        let in_sight = observer.foes(trackers).filter(|foe| {
            let other = observer.world.ball(foe.ball);
            observer.would_hunt(other) && observer.sees(other)
        });
        let seen = least_by(in_sight, |&foe| self.biased_distance_squared(observer, foe));
        self.sees_foe = seen.is_some();
        if self.sees_foe {
            self.foe = seen;
            self.foe_seen_at = observer.world.now();
        } else if !self.remembers_foe(observer) {
            self.foe = None;
        }
    }

    /// The squared distance to `foe`, reduced if it is the current foe, so that the ball does not
    /// dither between two foes that are about as near.
    fn biased_distance_squared(&self, observer: Observer, foe: Foe) -> f32 {
        /// Another foe must come within about three quarters (√0.6) of the current one's distance.
        const CURRENT_FOE_FACTOR: f32 = 0.6;
        let distance_squared =
            (observer.world.ball(foe.ball).pos - observer.ball.pos).norm_squared();
        if self.foe == Some(foe) {
            distance_squared * CURRENT_FOE_FACTOR
        } else {
            distance_squared
        }
    }

    /// Whether to keep a foe that the last look did not pick: it must be on the board and recently
    /// seen. A ball that sees everything never keeps one, since it can only have lost the foe
    /// because that is no longer worth hunting.
    fn remembers_foe(&self, observer: Observer) -> bool {
        observer.wits.vision() != Vision::Everything
            && self
                .foe
                .is_some_and(|foe| observer.world.ball(foe.ball).on_board())
            && observer.still_remembers(self.foe_seen_at)
    }

    /// The nearest foe, in sight or not, that is at least `danger_threshold` times this ball's
    /// size, and how close any such foe has recently come. `None` where balls do not swallow each
    /// other.
    fn find_bigger_ball(&self, observer: Observer, trackers: &[FoeTracker]) -> Option<BiggerBall> {
        if !observer.world.plays_by_size(observer.ball) {
            return None;
        }
        let Observer { ball, wits, world } = observer;
        let dangerous = observer
            .foes(trackers)
            .map(|foe| world.ball(foe.ball))
            .filter(|other| other.size >= ball.size * wits.danger_threshold);
        let nearest = nearest_ball(ball.pos, dangerous)?;
        let mut bigger = BiggerBall {
            pos: nearest.pos,
            closest_recent_distance: ball.distance_to(nearest.pos),
            closest_tick: world.now(),
        };
        // Keep a recent closer approach, so that the ball stays wary as the gap opens.
        if let Some(before) = self.bigger_ball
            && before.closest_recent_distance < bigger.closest_recent_distance
            && observer.still_remembers(before.closest_tick)
        {
            bigger.closest_recent_distance = before.closest_recent_distance;
            bigger.closest_tick = before.closest_tick;
        }
        Some(bigger)
    }

    /// The position to run away from: that of a dangerously bigger ball, however far off; otherwise
    /// the nearer of the visible foe and `nearest_wild`, the nearest wild ball that could attack.
    fn position_to_flee(&self, observer: Observer, nearest_wild: Option<&Ball>) -> Option<Vec2> {
        if let Some(bigger) = self.bigger_ball {
            return Some(bigger.pos);
        }
        let foe = self.visible_foe().map(|foe| observer.world.ball(foe.ball));
        let nearest = nearest_ball(observer.ball.pos, [nearest_wild, foe].into_iter().flatten())?;
        Some(nearest.pos)
    }
}

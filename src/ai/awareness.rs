//! What one ball has noticed of its foes, and still remembers.

use super::foe_tracker::FoeTracker;
use super::nearest::{distance, least_by, nearest_ball};
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Tick, World, ticks};

#[derive(Default)]
pub struct Awareness {
    /// The ball that it would hunt.
    pub foe: Option<Foe>,
    /// Whether it could see that foe when it last looked, and when it last could.
    pub sees_foe: bool,
    foe_seen_at: Tick,
    pub bigger: Option<BiggerBall>,
    pub wildlife: Option<Wildlife>,
    /// Where the thing most worth running from is, or last was.
    pub threat: Option<Vec2>,
    /// When there last was such a thing in sight.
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
    /// The fewest tiles away that such a ball has lately been, and when.
    pub closest: f32,
    closest_at: Tick,
}

/// The wildlife that is near, in sight and able to attack.
#[derive(Clone, Copy)]
pub struct Wildlife {
    /// Tiles to the nearest.
    pub distance: f32,
    /// Whether any of it has seen this ball in turn.
    pub alert: bool,
}

/// Whether a ball has to see its foes, rather than simply knowing where they are.
fn has_limited_sight(ball: &Ball) -> bool {
    ball.stats.sight > 0.0
}

/// Whether this ball can swallow a smaller one, and be swallowed by a bigger.
fn sizes_matter(ball: &Ball, world: &World) -> bool {
    world.swallow_ratio.is_some() && ball.paints()
}

fn still_remembers(ball: &Ball, when: Tick, now: Tick) -> bool {
    now < when + ticks(ball.stats.memory)
}

/// The balls of other sides that are on the board.
fn foes_of(ball: &Ball, world: &World, trackers: &[FoeTracker]) -> impl Iterator<Item = Foe> {
    let everyone = trackers.iter().enumerate().map(|(index, tracker)| Foe {
        ball: tracker.ball,
        tracker: index,
    });
    everyone.filter(|foe| {
        let other = &world.balls[foe.ball];
        other.on_board() && other.side != ball.side
    })
}

fn is_worth_hunting(ball: &Ball, other: &Ball, world: &World) -> bool {
    if !sizes_matter(ball, world) {
        return true;
    }
    world.could_swallow(ball.id, other.id) && world.tick >= other.shielded_until
}

/// The wildlife that could attack `ball` and that it can see. Only a ball of a side that has to
/// look about takes any notice.
fn wildlife_near<'a>(ball: &Ball, world: &'a World) -> Vec<&'a Ball> {
    /// Tiles within which wildlife is a worry.
    const WORRYING_DISTANCE: f32 = 4.5;
    if !ball.paints() || !has_limited_sight(ball) {
        return Vec::new();
    }
    world
        .on_board()
        .filter(|other| !other.paints() && other.stats.commit > 0.0)
        .filter(|other| distance(ball, other) < WORRYING_DISTANCE && world.sees(ball, other))
        .collect()
}

impl Awareness {
    pub fn look(&mut self, ball: &Ball, world: &World, trackers: &[FoeTracker]) {
        self.pick_foe(ball, world, trackers);
        self.bigger = self.find_bigger(ball, world, trackers);

        let wildlife = wildlife_near(ball, world);
        let nearest_wild = nearest_ball(ball.pos, wildlife.iter().copied());
        self.wildlife = nearest_wild.map(|nearest| Wildlife {
            distance: distance(ball, nearest),
            alert: wildlife.iter().any(|wild| world.sees(wild, ball)),
        });

        if let Some(threat) = self.worst_threat(ball, nearest_wild, world) {
            self.threat = Some(threat);
            self.threat_seen_at = world.tick;
        }
    }

    /// The foe, if it was in sight at the last look.
    pub fn visible_foe(&self) -> Option<Foe> {
        if self.sees_foe { self.foe } else { None }
    }

    /// Takes the nearest foe in sight, or else keeps to the one that it remembers.
    fn pick_foe(&mut self, ball: &Ball, world: &World, trackers: &[FoeTracker]) {
        let in_sight = foes_of(ball, world, trackers).filter(|foe| {
            let other = &world.balls[foe.ball];
            is_worth_hunting(ball, other, world) && world.sees(ball, other)
        });
        let seen = least_by(in_sight, |&foe| self.reluctance(ball, foe, world));
        self.sees_foe = seen.is_some();
        if self.sees_foe {
            self.foe = seen;
            self.foe_seen_at = world.tick;
        } else if !self.remembers_foe(ball, world) {
            self.foe = None;
        }
    }

    /// How far away `foe` seems, squared.
    fn reluctance(&self, ball: &Ball, foe: Foe, world: &World) -> f32 {
        /// The present foe seems this much nearer, so that a ball does not dither between two.
        const LOYALTY: f32 = 0.6;
        let distance_squared = (world.balls[foe.ball].pos - ball.pos).norm_squared();
        if self.foe == Some(foe) {
            distance_squared * LOYALTY
        } else {
            distance_squared
        }
    }

    fn remembers_foe(&self, ball: &Ball, world: &World) -> bool {
        has_limited_sight(ball)
            && self.foe.is_some_and(|foe| world.balls[foe.ball].on_board())
            && still_remembers(ball, self.foe_seen_at, world.tick)
    }

    fn find_bigger(
        &self,
        ball: &Ball,
        world: &World,
        trackers: &[FoeTracker],
    ) -> Option<BiggerBall> {
        if !sizes_matter(ball, world) {
            return None;
        }
        let dangerous = foes_of(ball, world, trackers)
            .map(|foe| &world.balls[foe.ball])
            .filter(|other| other.size >= ball.size * ball.stats.danger_threshold);
        let nearest = nearest_ball(ball.pos, dangerous)?;
        let mut bigger = BiggerBall {
            pos: nearest.pos,
            closest: distance(ball, nearest),
            closest_at: world.tick,
        };
        if let Some(before) = self.bigger
            && before.closest < bigger.closest
            && still_remembers(ball, before.closest_at, world.tick)
        {
            bigger.closest = before.closest;
            bigger.closest_at = before.closest_at;
        }
        Some(bigger)
    }

    /// Where a bigger ball is, or else the nearer of the wildlife and the foe in sight.
    fn worst_threat(
        &self,
        ball: &Ball,
        nearest_wild: Option<&Ball>,
        world: &World,
    ) -> Option<Vec2> {
        if let Some(bigger) = self.bigger {
            return Some(bigger.pos);
        }
        let foe = self.visible_foe().map(|foe| &world.balls[foe.ball]);
        let nearest = nearest_ball(ball.pos, [nearest_wild, foe].into_iter().flatten())?;
        Some(nearest.pos)
    }
}

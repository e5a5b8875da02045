//! What one ball has noticed of its foes, and still remembers.

use super::foe_tracker::FoeTracker;
use super::nearest::{least_by, nearest_ball};
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Contact, Tick, World, ticks};
use crate::tuning::{Vision, Wits};

/// A ball, looking at the world with the wits of the mind that drives it.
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

    fn still_remembers(self, when: Tick) -> bool {
        self.world.tick() < when + ticks(self.wits.memory)
    }

    /// Whether it can swallow a smaller ball, and be swallowed by a bigger.
    fn minds_size(self) -> bool {
        match self.world.contact() {
            Contact::Crack => false,
            Contact::Swallow { .. } => self.ball.paints(),
        }
    }

    fn would_hunt(self, other: &Ball) -> bool {
        if !self.minds_size() {
            return true;
        }
        self.world.could_swallow(self.ball, other) && self.world.tick() >= other.shielded_until
    }

    /// The balls of other teams that are on the board.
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

    /// The wildlife that could attack it and that it can see. Only a team's ball that has to look
    /// about takes any notice.
    fn wildlife_near(self) -> Vec<&'a Ball> {
        /// Tiles within which wildlife is a worry.
        const WORRYING_DISTANCE: f32 = 4.5;
        if !self.ball.paints() || self.wits.vision() == Vision::Everything {
            return Vec::new();
        }
        self.world
            .on_board()
            .filter(|other| !other.paints() && other.stats.has_strike())
            .filter(|other| {
                self.ball.distance_to(other.pos) < WORRYING_DISTANCE && self.sees(other)
            })
            .collect()
    }
}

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

impl Awareness {
    /// Brings all that it knows up to date.
    pub fn look(&mut self, observer: Observer, trackers: &[FoeTracker]) {
        let Observer { ball, world, .. } = observer;
        self.pick_foe(observer, trackers);
        self.bigger = self.find_bigger(observer, trackers);

        let wildlife = observer.wildlife_near();
        let nearest_wild = nearest_ball(ball.pos, wildlife.iter().copied());
        self.wildlife = nearest_wild.map(|nearest| Wildlife {
            distance: ball.distance_to(nearest.pos),
            alert: wildlife
                .iter()
                .any(|wild| world.sees(wild, wild.wits.vision(), ball)),
        });

        if let Some(threat) = self.worst_threat(observer, nearest_wild) {
            self.threat = Some(threat);
            self.threat_seen_at = world.tick();
        }
    }

    /// The foe, if it was in sight at the last look.
    pub fn visible_foe(&self) -> Option<Foe> {
        if self.sees_foe { self.foe } else { None }
    }

    /// Takes the nearest foe in sight, or else keeps to the one that it remembers.
    fn pick_foe(&mut self, observer: Observer, trackers: &[FoeTracker]) {
        let in_sight = observer.foes(trackers).filter(|foe| {
            let other = observer.world.ball(foe.ball);
            observer.would_hunt(other) && observer.sees(other)
        });
        let seen = least_by(in_sight, |&foe| {
            self.seeming_distance_squared(observer, foe)
        });
        self.sees_foe = seen.is_some();
        if self.sees_foe {
            self.foe = seen;
            self.foe_seen_at = observer.world.tick();
        } else if !self.remembers_foe(observer) {
            self.foe = None;
        }
    }

    /// The present foe seems nearer than it is, so that a ball does not dither between two.
    fn seeming_distance_squared(&self, observer: Observer, foe: Foe) -> f32 {
        const LOYALTY: f32 = 0.6;
        let distance_squared =
            (observer.world.ball(foe.ball).pos - observer.ball.pos).norm_squared();
        if self.foe == Some(foe) {
            distance_squared * LOYALTY
        } else {
            distance_squared
        }
    }

    /// A ball that sees everything has no need to remember: a foe that it cannot see is no prey.
    fn remembers_foe(&self, observer: Observer) -> bool {
        observer.wits.vision() != Vision::Everything
            && self
                .foe
                .is_some_and(|foe| observer.world.ball(foe.ball).on_board())
            && observer.still_remembers(self.foe_seen_at)
    }

    fn find_bigger(&self, observer: Observer, trackers: &[FoeTracker]) -> Option<BiggerBall> {
        if !observer.minds_size() {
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
            closest: ball.distance_to(nearest.pos),
            closest_at: world.tick(),
        };
        if let Some(before) = self.bigger
            && before.closest < bigger.closest
            && observer.still_remembers(before.closest_at)
        {
            bigger.closest = before.closest;
            bigger.closest_at = before.closest_at;
        }
        Some(bigger)
    }

    /// Where a bigger ball is, or else the nearer of the wildlife and the foe in sight.
    fn worst_threat(&self, observer: Observer, nearest_wild: Option<&Ball>) -> Option<Vec2> {
        if let Some(bigger) = self.bigger {
            return Some(bigger.pos);
        }
        let foe = self.visible_foe().map(|foe| observer.world.ball(foe.ball));
        let nearest = nearest_ball(observer.ball.pos, [nearest_wild, foe].into_iter().flatten())?;
        Some(nearest.pos)
    }
}

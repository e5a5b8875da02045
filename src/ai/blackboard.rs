//! The knowledge that minds share, so that it is worked out once for all of them.

use super::GameRng;
use super::foe_tracker::FoeTracker;
use super::routes::Routes;
use crate::sim::{BallId, World};
use crate::tuning::AimOffset;

pub struct Blackboard {
    pub routes: Routes,
    /// One for each ball that can be hunted, in the order of the world's painters.
    pub trackers: Vec<FoeTracker>,
    /// The overlay's adjustment to how far every ball leads a player's velocity and stick.
    pub aim_offset: AimOffset,
    pub rng: GameRng,
}

impl Blackboard {
    pub fn new(world: &World, rng: GameRng) -> Blackboard {
        Blackboard {
            routes: Routes::new(world.board()),
            trackers: Vec::new(),
            aim_offset: AimOffset::default(),
            rng,
        }
    }

    /// Updates the routes and the trackers, adding a tracker for each new team ball. Call it once a
    /// tick. `prey_of` returns the ball that a given ball is hunting.
    pub fn observe(&mut self, world: &World, prey_of: impl Fn(BallId) -> Option<BallId>) {
        self.routes.update(world);
        for newcomer in world.painters().skip(self.trackers.len()) {
            self.trackers.push(FoeTracker::new(newcomer.id));
        }
        for tracker in &mut self.trackers {
            tracker.observe(world, &prey_of);
        }
    }
}

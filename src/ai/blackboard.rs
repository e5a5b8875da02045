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
    /// What the overlay adds to every ball's two intensities.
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

    /// Catches up with the world, once a tick. `hunted_by` says whom a ball is after.
    pub fn observe(&mut self, world: &World, hunted_by: impl Fn(BallId) -> Option<BallId>) {
        self.routes.update(world);
        for newcomer in world.painters().skip(self.trackers.len()) {
            self.trackers.push(FoeTracker::new(newcomer.id));
        }
        for tracker in &mut self.trackers {
            tracker.observe(world, &hunted_by);
        }
    }
}

//! What a round asks of its mode.

use super::status::{Outcome, Status, Wording};
use crate::ai::GameRng;
use crate::sim::World;
use crate::tuning::BallSpec;

/// The rules of one game in progress.
pub trait Mode: Send {
    /// Applies the rules to the tick that the world has just run.
    fn apply(&mut self, world: &mut World, rng: &mut GameRng) -> Outcome;

    /// How the game stands. The `outcome` is left for the caller to fill in.
    fn status(&self, world: &World, wording: Wording) -> Status;

    /// The kind of ball whose brain and senses the autopilot uses when it plays for a person. With
    /// `None`, the autopilot simply paints.
    fn stand_in(&self) -> Option<&BallSpec>;
}

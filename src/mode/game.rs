//! What a round asks of its mode.

use super::status::{Outcome, Status};
use crate::ai::GameRng;
use crate::sim::World;
use crate::tuning::BallSpec;

/// The rules of one game in progress.
pub trait Mode: Send {
    /// Applies the rules to the tick that the world has just run.
    fn apply(&mut self, world: &mut World, rng: &mut GameRng) -> Outcome;

    /// How the game stands, but for its outcome.
    fn status(&self, world: &World) -> Status;

    /// The kind of ball whose brain and wits play for a person under the autopilot. With none, the
    /// autopilot simply paints.
    fn stand_in(&self) -> Option<&BallSpec>;
}

//! The rules that make a game of the world: who starts where, what a loss costs, and who has won.

mod campaign;

use serde::{Deserialize, Serialize};

use crate::level::{Level, ModeKind};
use crate::sim::{BallId, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

/// How the game stands, for the HUD and the command line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub outcome: Outcome,
    /// Lives left, and lives at the start.
    pub lives: u32,
    pub full_lives: u32,
}

pub trait Mode: Send {
    /// Applies the rules to the tick that the world has just run.
    fn apply(&mut self, world: &mut World);

    fn status(&self) -> &Status;
}

/// Puts the level's balls on the board. Returns the rules, and the ball of each of the `players`.
pub fn start(level: &Level, world: &mut World, players: usize) -> (Box<dyn Mode>, Vec<BallId>) {
    match level.mode {
        ModeKind::Campaign => campaign::start(level, world, players),
    }
}

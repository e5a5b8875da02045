//! The rules that make a game of the world: who starts where, what a loss costs, and who has won.
//! Each mode is one file, over mechanisms that the world offers to all.

mod campaign;
mod conquest;
mod raid;
mod seating;
mod status;
mod turf;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use status::{Gauge, Outcome, Standing, Status};

use crate::ai::GameRng;
use crate::level::{Level, ModeKind};
use crate::sim::{BallId, World};
use crate::tuning::{BallSpec, Difficulty, Personality, Tuning};

pub const MAX_PLAYERS: usize = 4;

/// The choices that, with a level and the inputs, decide a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// With none, a mode with sides is played by the computer alone.
    pub players: usize,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// Each seat's choice from [`choices`].
    pub picks: Vec<usize>,
    /// What the player's banked haul has earned.
    pub power: f32,
    /// Whether to teach the mode as it goes.
    pub first_time: bool,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            players: 1,
            seed: 1,
            difficulty: Difficulty::Normal,
            picks: Vec::new(),
            power: 1.0,
            first_time: false,
        }
    }
}

impl Setup {
    fn pick(&self, seat: usize) -> usize {
        self.picks.get(seat).copied().unwrap_or(0)
    }
}

/// What each player chooses among before a game of this mode: a name, and a few words on it.
pub fn choices(mode: ModeKind, tuning: &Tuning) -> Vec<(String, String)> {
    let library = &tuning.library;
    match mode {
        ModeKind::Campaign | ModeKind::Turf => Vec::new(),
        ModeKind::Raid => library
            .guns()
            .map(|gun| (gun.name.clone(), gun.blurb.clone()))
            .collect(),
        ModeKind::Conquest => {
            let abilities = |class: &Personality| {
                class
                    .abilities
                    .iter()
                    .map(|(_, it)| it.name.as_str())
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            library
                .personalities
                .of("classes")
                .map(|class| (class.name.clone(), abilities(class)))
                .collect()
        }
    }
}

pub trait Mode: Send {
    /// Applies the rules to the tick that the world has just run.
    fn apply(&mut self, world: &mut World, dice: &mut GameRng) -> Outcome;

    /// How the game stands, but for its outcome.
    fn status(&self, world: &World) -> Status;

    /// The kind of ball whose brain plays for a person under the autopilot, where painting is not enough.
    fn stand_in(&self) -> Option<Arc<BallSpec>> {
        None
    }
}

/// What a mode starts from.
pub struct Opening<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    pub setup: &'a Setup,
    pub world: &'a mut World,
    pub dice: &'a mut GameRng,
}

/// Puts the level's balls on the board, the players' first. Returns the rules, and each player's ball.
pub fn start(mut opening: Opening) -> (Box<dyn Mode>, Vec<BallId>) {
    let mode = match opening.level.mode {
        ModeKind::Campaign => campaign::start(&mut opening),
        ModeKind::Turf => turf::start(&mut opening),
        ModeKind::Raid => raid::start(&mut opening),
        ModeKind::Conquest => conquest::start(&mut opening),
    };
    opening.release_wildlife();
    (
        mode,
        opening
            .world
            .balls
            .iter()
            .filter(|ball| ball.spec.is_player())
            .map(|ball| ball.id)
            .collect(),
    )
}

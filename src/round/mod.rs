//! One game from start to finish. The window, the editor, the command line and the tests all play
//! through [`Round::tick`].

mod clock;
mod script;
mod survey;
mod trace;
mod view;

pub use clock::Clock;
use rand::SeedableRng;
pub use script::Script;
use serde::{Deserialize, Serialize};
pub use survey::{Heat, Survey, Trial};
pub use trace::Trace;
pub use view::{AimView, BallView, View};

use crate::ai::{Dice, Minds, Pilot};
use crate::level::Level;
use crate::mode::{self, Mode, Outcome, Status};
use crate::sim::{BallId, Control, World, seconds};
use crate::tuning::{Aiming, Difficulty, Skill, Tuning};

pub const MAX_PLAYERS: usize = 4;

/// The choices that, with a level and the inputs, decide a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub players: usize,
    pub seed: u64,
    pub difficulty: Difficulty,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { players: 1, seed: 1, difficulty: Difficulty::Normal }
    }
}

pub struct Round {
    pub setup: Setup,
    pub world: World,
    pub minds: Minds,
    /// Each player's ball.
    pub seats: Vec<BallId>,
    /// The shared intensities that it began with.
    pub aiming: Aiming,
    mode: Box<dyn Mode>,
    /// What every ball will do in the next tick.
    controls: Vec<Control>,
}

impl Round {
    pub fn new(level: &Level, tuning: &Tuning, players: usize, seed: u64) -> Round {
        Round::with(level, tuning, Setup { players, seed, ..Setup::default() })
    }

    pub fn with(level: &Level, tuning: &Tuning, setup: Setup) -> Round {
        let mut world = World::new(level, tuning);
        world.temper = tuning.tempers[setup.difficulty as usize];
        let (mode, seats) = mode::start(level, &mut world, setup.players);
        let mut minds = Minds::new(&world, Dice::seed_from_u64(setup.seed));
        let mut controls = Vec::new();
        minds.think(&world, &mut controls);
        Round { setup, world, minds, seats, aiming: tuning.aiming, mode, controls }
    }

    /// Runs one tick with a control for each seat. Minds think last, so that the aims on show and in
    /// a trace belong to the very positions beside them.
    pub fn tick(&mut self, players: &[Control]) {
        for (&ball, &control) in self.seats.iter().zip(players) {
            self.controls[ball] = control;
        }
        self.world.step(&self.controls);
        self.mode.apply(&mut self.world);
        self.world.close_tick();
        self.minds.think(&self.world, &mut self.controls);
    }

    /// An autopilot for each seat. `luck` seeds their slips.
    pub fn pilots(&self, skill: Skill, luck: u64) -> Vec<Pilot> {
        self.seats.iter().map(|&ball| Pilot::new(&self.world, ball, skill, luck)).collect()
    }

    /// The pilots' controls for the next tick.
    pub fn ask(&self, pilots: &mut [Pilot]) -> Vec<Control> {
        pilots.iter_mut().map(|pilot| pilot.control(&self.world, &self.minds)).collect()
    }

    pub fn status(&self) -> &Status {
        self.mode.status()
    }

    pub fn is_over(&self) -> bool {
        self.status().outcome != Outcome::Running
    }

    pub fn seconds(&self) -> f32 {
        seconds(self.world.tick)
    }
}

//! One game from start to finish. The window, the editor, the command line and the tests all play
//! through [`Round::tick`].

mod clock;
mod script;
mod survey;
mod trace;
mod view;

pub use clock::Clock;
use rand::SeedableRng;
pub use script::StickScript;
pub use survey::{AutopilotRun, Heat, Survey};
pub use trace::Trace;
pub use view::{AimView, BallView, Prop, View};

use crate::ai::{Autopilot, GameRng, Minds};
use crate::level::Level;
use crate::mode::{self, Mode, Opening, Outcome, Status};
pub use crate::mode::{MAX_PLAYERS, Setup};
use crate::sim::{BallId, Control, World, seconds};
use crate::tuning::{Aiming, Skill, Tuning};

pub struct Round {
    pub setup: Setup,
    pub world: World,
    pub minds: Minds,
    /// Each player's ball.
    pub seats: Vec<BallId>,
    /// The shared intensities that it began with.
    pub aiming: Aiming,
    pub outcome: Outcome,
    mode: Box<dyn Mode>,
    /// What every ball will do in the next tick.
    controls: Vec<Control>,
}

impl Round {
    pub fn new(level: &Level, tuning: &Tuning, players: usize, seed: u64) -> Round {
        Round::with(
            level,
            tuning,
            Setup {
                players,
                seed,
                ..Setup::default()
            },
        )
    }

    pub fn with(level: &Level, tuning: &Tuning, setup: Setup) -> Round {
        let mut world = World::new(level, tuning);
        world.temper = tuning.tempers[setup.difficulty as usize];
        let mut dice = GameRng::seed_from_u64(setup.seed);
        let (mode, seats) = mode::start(Opening {
            level,
            tuning,
            setup: &setup,
            world: &mut world,
            dice: &mut dice,
        });
        let mut minds = Minds::new(&world, dice);
        let mut controls = Vec::new();
        minds.think(&world, &mut controls);
        Round {
            setup,
            world,
            minds,
            seats,
            aiming: tuning.aiming,
            outcome: Outcome::Running,
            mode,
            controls,
        }
    }

    /// Runs one tick with a control for each seat. Minds think last, so that the aims on show and in
    /// a trace belong to the very positions beside them.
    pub fn tick(&mut self, players: &[Control]) {
        for (&ball, &control) in self.seats.iter().zip(players) {
            self.controls[ball] = control;
        }
        self.world.step(&self.controls);
        if !self.is_over() {
            self.outcome = self.mode.apply(&mut self.world, self.minds.dice());
        }
        self.world.close_tick();
        self.minds.think(&self.world, &mut self.controls);
    }

    /// An autopilot for each seat. `luck` seeds their slips.
    pub fn pilots(&self, skill: Skill, luck: u64) -> Vec<Autopilot> {
        self.seats
            .iter()
            .map(|&ball| {
                Autopilot::new(
                    &self.world,
                    ball,
                    self.mode.stand_in().as_deref(),
                    skill,
                    luck,
                )
            })
            .collect()
    }

    /// The pilots' controls for the next tick.
    pub fn ask(&self, pilots: &mut [Autopilot]) -> Vec<Control> {
        pilots
            .iter_mut()
            .map(|pilot| pilot.control(&self.world, &self.minds))
            .collect()
    }

    pub fn status(&self) -> Status {
        Status {
            outcome: self.outcome,
            ..self.mode.status(&self.world)
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }

    pub fn seconds(&self) -> f32 {
        seconds(self.world.tick)
    }
}

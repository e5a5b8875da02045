//! One game from start to finish. The window, the editor, the command line and the tests all play
//! through [`Round::tick`].

mod autopilot_run;
mod clock;
mod prop;
mod retuning;
mod script;
mod survey;
mod timeline;
mod trace;
mod view;

pub use autopilot_run::AutopilotRun;
pub use clock::Clock;
pub use prop::{Prop, SiteLook};
use rand::SeedableRng;
pub use retuning::Retuning;
pub use script::StickScript;
pub use survey::{Heat, HeatMaps, Survey, SurveyPlan};
pub(crate) use timeline::value_at;
pub use trace::Trace;
pub use view::{AimView, BallView, View};

use crate::ai::{Autopilot, GameRng, Minds};
use crate::level::Level;
use crate::mode::{self, GameData, Hud, Mode, Opening, Outcome, Setup, Status, Wording};
use crate::sim::{BallId, Control, World, seconds};
use crate::tuning::{Aiming, Skill};

pub struct Round {
    pub setup: Setup,
    pub world: World,
    pub minds: Minds,
    /// Each player's ball.
    pub seats: Vec<BallId>,
    /// The aim settings from `aim.toml`, as they were when the round began.
    pub aiming: Aiming,
    pub outcome: Outcome,
    hud: Hud,
    mode: Box<dyn Mode>,
    /// What every ball will do in the next tick.
    controls: Vec<Control>,
    retunings: Vec<Retuning>,
}

impl Round {
    /// Starts a round with the default setup: normal difficulty, and no choices from the lobby.
    pub fn new(level: &Level, data: &GameData, players: usize, seed: u64) -> Round {
        Round::with_setup(
            level,
            data,
            Setup {
                players,
                seed,
                ..Setup::default()
            },
        )
    }

    /// Starts a round of `level` with the given `setup`: builds the world, lets the level's mode
    /// put the balls on it, and has the computer balls decide their controls for the first tick.
    pub fn with_setup(level: &Level, data: &GameData, setup: Setup) -> Round {
        let tuning = &data.tuning;
        let mut world = World::new(level, tuning, setup.difficulty);
        let mut rng = GameRng::seed_from_u64(setup.seed);
        let opening = Opening {
            level,
            tuning,
            setup: &setup,
            world: &mut world,
            rng: &mut rng,
        };
        let mode = mode::start(opening, data);
        let seats = world
            .painters()
            .filter(|ball| ball.spec.is_player())
            .map(|ball| ball.id)
            .collect();

        let mut minds = Minds::new(&world, rng);
        let mut controls = Vec::new();
        minds.think(&world, &mut controls);
        Round {
            setup,
            world,
            minds,
            seats,
            aiming: tuning.aiming,
            outcome: Outcome::Running,
            hud: level.mode.info().hud,
            mode,
            controls,
            retunings: Vec::new(),
        }
    }

    /// Runs one tick, given each player's control in seat order. The computer balls decide their
    /// next controls last, so that the aims that are drawn or traced match the balls' new
    /// positions.
    pub fn tick(&mut self, players: &[Control]) {
        for (ball, &control) in self.seats.iter().zip(players) {
            self.controls[ball.index()] = control;
        }
        self.world.step(&self.controls);
        if !self.is_over() {
            self.outcome = self.mode.apply(&mut self.world, self.minds.rng());
        }
        // Count the events that the mode has just added as part of this tick.
        self.world.close_tick();
        self.minds.think(&self.world, &mut self.controls);
    }

    /// An autopilot (a computer that plays in a person's place) for each player's ball. `seed`
    /// seeds their random mistakes.
    pub fn autopilots(&self, skill: Skill, seed: u64) -> Vec<Autopilot> {
        self.seats
            .iter()
            .map(|&ball| Autopilot::new(&self.world, ball, self.mode.stand_in(), skill, seed))
            .collect()
    }

    /// Has each autopilot decide its control for the next tick. This advances their state, so call
    /// it once before each tick.
    pub fn controls_from(&self, autopilots: &mut [Autopilot]) -> Vec<Control> {
        autopilots
            .iter_mut()
            .map(|autopilot| autopilot.control(&self.world, &self.minds))
            .collect()
    }

    /// How the game stands, with the words for its results were it to end now.
    pub fn status(&self) -> Status {
        self.status_worded(Wording::ForResults)
    }

    fn status_worded(&self, wording: Wording) -> Status {
        Status {
            outcome: self.outcome,
            ..self.mode.status(&self.world, wording)
        }
    }

    /// Whether the round has a time limit.
    pub fn has_deadline(&self) -> bool {
        self.status_worded(Wording::ForHud).deadline.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Running
    }

    /// The game time since the round began.
    pub fn seconds(&self) -> f32 {
        seconds(self.world.now())
    }
}

//! One game with the autopilot in every seat.

mod patience;

use super::Round;
use crate::ai::{Autopilot, Errand};
use crate::level::Level;
use crate::mode::{GameData, Outcome};
use crate::tuning::Skill;
use patience::Patience;

pub struct AutopilotRun {
    pub round: Round,
    autopilots: Vec<Autopilot>,
    /// `None` in a game with a time limit, which is never given up.
    patience: Option<Patience>,
}

impl AutopilotRun {
    /// Puts an autopilot of `skill` in every seat of `round`. `seed` seeds their random mistakes.
    pub fn new(round: Round, skill: Skill, seed: u64) -> AutopilotRun {
        let patience = if round.has_deadline() {
            None
        } else {
            Some(Patience::new(&round.world, &round.seats))
        };
        AutopilotRun {
            autopilots: round.autopilots(skill, seed),
            patience,
            round,
        }
    }

    /// Has every autopilot see to `errand`, in place of playing as it would.
    pub fn send_on(&mut self, errand: &Errand) {
        for autopilot in &mut self.autopilots {
            autopilot.send_on(errand.clone(), &self.round.world);
        }
    }

    /// Plays one tick with the autopilots' controls, and notes any progress.
    pub fn tick(&mut self) {
        let controls = self.round.controls_from(&mut self.autopilots);
        self.round.tick(&controls);
        if let Some(patience) = &mut self.patience {
            patience.observe(&self.round.world);
        }
    }

    /// Whether the game has ended, or the autopilot is stuck in a game with no time limit.
    pub fn is_over(&self) -> bool {
        self.round.is_over() || self.patience.as_ref().is_some_and(Patience::has_run_out)
    }

    /// Whether no autopilot could find any way to what it was last after.
    pub fn is_cut_off(&self) -> bool {
        self.autopilots.iter().all(Autopilot::is_cut_off)
    }

    /// Plays on until [`AutopilotRun::is_over`].
    pub fn finish(mut self) -> Round {
        self.play_out();
        self.round
    }

    fn play_out(&mut self) {
        while !self.is_over() {
            self.tick();
        }
    }

    /// The round of [`AutopilotRun::best_attempt`].
    pub fn prove(level: &Level, data: &GameData, players: usize) -> Round {
        AutopilotRun::best_attempt(level, data, players).round
    }

    /// Tries to show that `level` can be won, by letting the expert autopilot play it a few times.
    /// Returns the first win, or else the run that ended with the most tiles painted.
    pub fn best_attempt(level: &Level, data: &GameData, players: usize) -> AutopilotRun {
        const ATTEMPTS: u64 = 5;

        let mut best = AutopilotRun::attempt(level, data, players, 0);
        for retry in 1..ATTEMPTS {
            // Luck cannot open a way that is not there.
            let is_hopeless = best.is_cut_off() && !best.round.is_over();
            if best.round.outcome == Outcome::Won || is_hopeless {
                break;
            }
            let run = AutopilotRun::attempt(level, data, players, retry);
            if run.round.outcome == Outcome::Won || run.painted() > best.painted() {
                best = run;
            }
        }
        best
    }

    fn painted(&self) -> usize {
        self.round.world.board().painted()
    }

    /// Plays `level` to the end with the expert autopilot. `retry` is 0 for the first attempt.
    fn attempt(level: &Level, data: &GameData, players: usize, retry: u64) -> AutopilotRun {
        /// Stick wobble added for each retry. With none, a retry would repeat the same game.
        const SHAKE_PER_RETRY: f32 = 0.04;

        let mut skill = AutopilotRun::proving_skill(data);
        skill.shake = skill.shake.max(SHAKE_PER_RETRY * retry as f32);
        let round = Round::new(level, data, players, level.seed.into());
        // The game's seed is the same each time. `retry` seeds only the autopilot's mistakes.
        let mut run = AutopilotRun::new(round, skill, retry);
        run.play_out();
        run
    }

    /// The skill with which levels are proved.
    pub fn proving_skill(data: &GameData) -> Skill {
        data.tuning.skill("expert").unwrap_or_default()
    }
}

//! One game with the autopilot in every seat.

mod attempts;
mod patience;

use super::Round;
use crate::ai::{Autopilot, Errand};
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
        const MOST_WASTED_SECONDS: f32 = 120.0;
        self.round.is_over() || self.has_wasted(MOST_WASTED_SECONDS)
    }

    /// Whether a game with no time limit has gone more than `seconds` without progress.
    fn has_wasted(&self, seconds: f32) -> bool {
        let patience = self.patience.as_ref();
        patience.is_some_and(|patience| patience.has_wasted(seconds))
    }

    /// Whether any autopilot has fallen back on trial and error, so that the game's time says
    /// nothing about the level.
    pub fn has_improvised(&self) -> bool {
        self.autopilots.iter().any(Autopilot::has_improvised)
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
}

//! One game with the autopilot in every seat.

use super::Round;
use crate::ai::Autopilot;
use crate::level::Level;
use crate::mode::{GameData, Outcome};
use crate::sim::{Tick, ticks};
use crate::tuning::Skill;

pub struct AutopilotRun {
    pub round: Round,
    autopilots: Vec<Autopilot>,
    has_deadline: bool,
    /// The most tiles that have been painted at once, and when that was first reached.
    most_painted: usize,
    most_painted_at: Tick,
}

impl AutopilotRun {
    /// Puts an autopilot of `skill` in every seat of `round`. `seed` seeds their random mistakes.
    pub fn new(round: Round, skill: Skill, seed: u64) -> AutopilotRun {
        AutopilotRun {
            autopilots: round.autopilots(skill, seed),
            has_deadline: round.has_deadline(),
            most_painted: 0,
            most_painted_at: round.world.now(),
            round,
        }
    }

    /// Plays one tick with the autopilots' controls, and notes any progress in painting.
    pub fn tick(&mut self) {
        let controls = self.round.controls_from(&mut self.autopilots);
        self.round.tick(&controls);
        let painted = self.round.world.board().painted();
        if painted > self.most_painted {
            self.most_painted = painted;
            self.most_painted_at = self.round.world.now();
        }
    }

    /// Whether the game has ended, or the autopilot is stuck in a game with no time limit.
    pub fn is_over(&self) -> bool {
        /// The autopilot is stuck after this long with no new high in the count of painted tiles.
        const STUCK_AFTER_SECONDS: f32 = 120.0;

        let is_stuck = self.round.world.now() - self.most_painted_at > ticks(STUCK_AFTER_SECONDS);
        self.round.is_over() || (is_stuck && !self.has_deadline)
    }

    /// Plays on until [`AutopilotRun::is_over`].
    pub fn finish(mut self) -> Round {
        while !self.is_over() {
            self.tick();
        }
        self.round
    }

    /// Tries to show that `level` can be won, by letting the expert autopilot play it a few times.
    /// Returns the first win, or else the round that ended with the most tiles painted. A game with
    /// a time limit is played only once.
    pub fn prove(level: &Level, data: &GameData, players: usize) -> Round {
        const ATTEMPTS: u64 = 5;

        let mut best = AutopilotRun::attempt(level, data, players, 0);
        for retry in 1..ATTEMPTS {
            if best.outcome == Outcome::Won || best.has_deadline() {
                break;
            }
            let round = AutopilotRun::attempt(level, data, players, retry);
            let got_further = round.world.board().painted() > best.world.board().painted();
            if round.outcome == Outcome::Won || got_further {
                best = round;
            }
        }
        best
    }

    /// Plays `level` to the end with the expert autopilot. `retry` is 0 for the first attempt.
    fn attempt(level: &Level, data: &GameData, players: usize, retry: u64) -> Round {
        /// Stick wobble added for each retry. With none, a retry would repeat the same game.
        const SHAKE_PER_RETRY: f32 = 0.04;

        let mut skill = data.tuning.skill("expert").unwrap_or_default();
        skill.shake = skill.shake.max(SHAKE_PER_RETRY * retry as f32);
        let round = Round::new(level, data, players, level.seed.into());
        // The game's seed is the same each time. `retry` seeds only the autopilot's mistakes.
        AutopilotRun::new(round, skill, retry).finish()
    }
}

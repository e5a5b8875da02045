//! One game with the autopilot in every seat.

use super::Round;
use crate::ai::Autopilot;
use crate::level::Level;
use crate::mode::{GameData, Outcome};
use crate::sim::{Tick, ticks};
use crate::tuning::Skill;

/// Seconds without a new most of painted tiles, after which the autopilot is taken to be stuck.
const PATIENCE: f32 = 120.0;

pub struct AutopilotRun {
    pub round: Round,
    autopilots: Vec<Autopilot>,
    has_deadline: bool,
    /// The most tiles that have been painted at once, and when that was first reached.
    most_painted: usize,
    most_painted_at: Tick,
}

impl AutopilotRun {
    /// `seed` decides the autopilot's own slips.
    pub fn new(round: Round, skill: Skill, seed: u64) -> AutopilotRun {
        AutopilotRun {
            autopilots: round.autopilots(skill, seed),
            has_deadline: round.has_deadline(),
            most_painted: 0,
            most_painted_at: round.world.tick(),
            round,
        }
    }

    pub fn tick(&mut self) {
        let controls = self.round.controls_from(&mut self.autopilots);
        self.round.tick(&controls);
        let painted = self.round.world.board().painted();
        if painted > self.most_painted {
            self.most_painted = painted;
            self.most_painted_at = self.round.world.tick();
        }
    }

    /// Whether the game has ended, or the autopilot has got stuck in one that no clock will end.
    pub fn is_over(&self) -> bool {
        let is_stuck = self.round.world.tick() - self.most_painted_at > ticks(PATIENCE);
        self.round.is_over() || (is_stuck && !self.has_deadline)
    }

    /// Plays on until [`AutopilotRun::is_over`].
    pub fn finish(mut self) -> Round {
        while !self.is_over() {
            self.tick();
        }
        self.round
    }

    /// The expert's win, or else the best of its few attempts. A game with a deadline is played
    /// once, to its end.
    pub fn prove(level: &Level, data: &GameData, players: usize) -> Round {
        const ATTEMPTS: u64 = 5;

        let mut best = AutopilotRun::attempt(level, data, players, 0);
        for number in 1..ATTEMPTS {
            if best.outcome == Outcome::Won || best.has_deadline() {
                break;
            }
            let round = AutopilotRun::attempt(level, data, players, number);
            let got_further = round.world.board().painted() > best.world.board().painted();
            if round.outcome == Outcome::Won || got_further {
                best = round;
            }
        }
        best
    }

    fn attempt(level: &Level, data: &GameData, players: usize, number: u64) -> Round {
        /// Each attempt's thumb is this much shakier than the last's. A steady one would only play
        /// the same game again.
        const MORE_SHAKE: f32 = 0.04;

        let mut skill = data.tuning.skill("expert").unwrap_or_default();
        skill.shake = skill.shake.max(MORE_SHAKE * number as f32);
        let round = Round::new(level, data, players, level.seed.into());
        AutopilotRun::new(round, skill, number).finish()
    }
}

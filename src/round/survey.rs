//! Letting the autopilot play a level, once or many times, to learn how hard it is.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Round, Setup};
use crate::ai::Autopilot;
use crate::grid::{Cell, Grid, Vec2};
use crate::level::Level;
use crate::mode::Outcome;
use crate::sim::{Ball, Event, Tick, ticks};
use crate::tuning::{Skill, Tuning};

/// A round with the autopilot in every seat.
pub struct AutopilotRun {
    pub round: Round,
    pilots: Vec<Autopilot>,
    /// Whether the clock will end it anyway.
    timed: bool,
    /// The most tiles that have been painted at once, and when.
    best: (usize, Tick),
}

impl AutopilotRun {
    /// Seconds without a new best after which the autopilot is taken to be stuck.
    const PATIENCE: f32 = 120.0;

    /// `luck` seeds the autopilot's own slips.
    pub fn new(round: Round, skill: Skill, luck: u64) -> AutopilotRun {
        AutopilotRun {
            pilots: round.pilots(skill, luck),
            timed: round.status().deadline.is_some(),
            best: (0, round.world.tick),
            round,
        }
    }

    pub fn tick(&mut self) {
        let controls = self.round.ask(&mut self.pilots);
        self.round.tick(&controls);
        let world = &self.round.world;
        if world.board.painted() > self.best.0 {
            self.best = (world.board.painted(), world.tick);
        }
    }

    pub fn is_over(&self) -> bool {
        self.round.is_over()
            || (!self.timed && self.round.world.tick - self.best.1 > ticks(Self::PATIENCE))
    }

    /// The expert's win, or else the best of its few attempts. With sides, any match played to its end.
    pub fn prove(level: &Level, tuning: &Tuning, players: usize) -> Round {
        const ATTEMPTS: u64 = 5;
        let expert = tuning.skill("expert").unwrap_or_default();
        let mut best: Option<Round> = None;
        for luck in 0..ATTEMPTS {
            // A steady hand would only play the same game again.
            let skill = Skill {
                shake: expert.shake.max(0.04 * luck as f32),
                ..expert
            };
            let mut trial = AutopilotRun::new(
                Round::new(level, tuning, players, level.seed.into()),
                skill,
                luck,
            );
            while !trial.is_over() {
                trial.tick();
            }
            if trial.round.outcome == Outcome::Won || trial.timed {
                return trial.round;
            }
            best = best
                .filter(|best| best.world.board.painted() >= trial.round.world.board.painted())
                .or(Some(trial.round));
        }
        best.expect("there was an attempt")
    }
}

/// Where the balls of one sort go, and where they are lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// How often one was seen on each tile.
    pub visits: Grid<u32>,
    pub deaths: Vec<Vec2>,
}

impl Heat {
    /// Each tile's visits from 0 to 1, on a scale that keeps the rarely visited visible.
    pub fn shares(&self) -> Grid<f32> {
        let most = self
            .visits
            .values()
            .iter()
            .copied()
            .max()
            .unwrap_or(0)
            .max(1);
        self.visits
            .map(|&visits| (visits as f32 / most as f32).sqrt())
    }

    pub fn absorb(&mut self, other: &Heat) {
        other
            .visits
            .iter()
            .for_each(|(at, visits)| self.visits[at] += visits);
        self.deaths.extend(&other.deaths);
    }
}

/// What came of many trials at one skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub runs: usize,
    /// The seconds that each win took, from the quickest.
    pub wins: Vec<f32>,
    /// In a mode with sides, how often each name came first.
    pub winners: BTreeMap<String, usize>,
    /// The players', then the enemies'.
    pub heat: [Heat; 2],
}

impl Survey {
    /// Plays each seed for at most `seconds`, on all cores. `proceed` is called before each, and may call the rest off.
    pub fn take(
        level: &Level,
        tuning: &Tuning,
        setup: &Setup,
        skill: Skill,
        seeds: &[u64],
        seconds: f32,
        proceed: impl Fn() -> bool + Sync,
    ) -> Survey {
        let heat = Heat {
            visits: level.tiles.map(|_| 0),
            deaths: Vec::new(),
        };
        let empty = || Survey {
            runs: 0,
            wins: Vec::new(),
            winners: BTreeMap::new(),
            heat: [heat.clone(), heat.clone()],
        };
        let play = |mut survey: Survey, &seed: &u64| {
            survey.watch(
                AutopilotRun::new(
                    Round::with(
                        level,
                        tuning,
                        Setup {
                            seed,
                            ..setup.clone()
                        },
                    ),
                    skill,
                    seed,
                ),
                ticks(seconds),
            );
            survey
        };
        let mut survey = seeds
            .par_iter()
            .filter(|_| proceed())
            .fold(empty, play)
            .reduce(empty, Survey::joined);
        survey.wins.sort_by(f32::total_cmp);
        survey
    }

    fn watch(&mut self, mut trial: AutopilotRun, limit: Tick) {
        /// Ticks between looks at where everyone is.
        const SAMPLE: Tick = 6;
        let sort = |ball: &Ball| usize::from(!ball.spec.is_player());
        while !trial.is_over() && trial.round.world.tick < limit {
            trial.tick();
            let world = &trial.round.world;
            for ball in world
                .on_board()
                .take_while(|_| world.tick.is_multiple_of(SAMPLE))
            {
                self.heat[sort(ball)]
                    .visits
                    .get_mut(Cell::at(ball.pos))
                    .into_iter()
                    .for_each(|it| *it += 1);
            }
            for ball in world
                .events
                .iter()
                .filter_map(Event::loses)
                .map(|id| &world.balls[id])
            {
                self.heat[sort(ball)].deaths.push(ball.pos);
            }
        }
        self.runs += 1;
        if let Some(first) = trial.round.status().standings.into_iter().next() {
            *self.winners.entry(first.name).or_default() += 1;
        }
        self.wins
            .extend((trial.round.outcome == Outcome::Won).then(|| trial.round.seconds()));
    }

    pub fn joined(mut self, other: Survey) -> Survey {
        self.runs += other.runs;
        self.wins.extend(other.wins);
        other
            .winners
            .into_iter()
            .for_each(|(name, wins)| *self.winners.entry(name).or_default() += wins);
        self.heat
            .iter_mut()
            .zip(&other.heat)
            .for_each(|(heat, more)| heat.absorb(more));
        self
    }

    pub fn win_rate(&self) -> f32 {
        self.wins.len() as f32 / self.runs.max(1) as f32
    }

    pub fn lives_lost(&self) -> f32 {
        self.heat[0].deaths.len() as f32 / self.runs.max(1) as f32
    }

    /// The time that `share` of the wins beat.
    pub fn time(&self, share: f32) -> Option<f32> {
        Some(self.wins[((self.wins.len().checked_sub(1)?) as f32 * share).round() as usize])
    }
}

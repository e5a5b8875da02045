//! Letting the autopilot play a level many times, to learn how hard it is.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Round;
use super::autopilot_run::AutopilotRun;
use crate::grid::{Grid, Vec2};
use crate::level::Level;
use crate::mode::{GameData, Outcome, Setup};
use crate::sim::{Ball, Event, Tick, World, ticks};
use crate::tuning::Skill;

/// A heat map of one group of balls: where they went, and where they were lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// How often one of the balls was seen on each tile.
    pub visits: Grid<u32>,
    pub deaths: Vec<Vec2>,
}

impl Heat {
    fn new(level: &Level) -> Heat {
        Heat {
            visits: level.tiles.map(|_| 0),
            deaths: Vec::new(),
        }
    }

    /// Each tile's heat from 0 to 1: the square root of its visits over the busiest tile's. The
    /// root keeps rarely visited tiles visible.
    pub fn relative_heat(&self) -> Grid<f32> {
        // At least 1, so that a map with no visits does not divide by zero.
        let most = self.visits.values().iter().copied().fold(1, u32::max);
        self.visits
            .map(|&visits| (visits as f32 / most as f32).sqrt())
    }

    /// Adds `other`'s visits and deaths to this heat map.
    pub fn absorb(&mut self, other: &Heat) {
        for (cell, visits) in other.visits.iter() {
            self.visits[cell] += visits;
        }
        self.deaths.extend(&other.deaths);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeatMaps {
    pub players: Heat,
    /// Every ball that no person drives.
    pub enemies: Heat,
}

impl HeatMaps {
    /// The heat map that records `ball`. Every computer ball counts as an enemy, even an ally.
    fn heat_for(&mut self, ball: &Ball) -> &mut Heat {
        if ball.spec.is_player() {
            &mut self.players
        } else {
            &mut self.enemies
        }
    }

    /// Records the balls lost in the tick that `world` has just run and, every few ticks, the tile
    /// that each ball is on.
    fn observe(&mut self, world: &World) {
        /// Ticks between looks at where everyone is.
        const SAMPLE_INTERVAL: Tick = 6;

        if world.now().is_multiple_of(SAMPLE_INTERVAL) {
            for ball in world.balls_on_board() {
                if let Some(visits) = self.heat_for(ball).visits.get_mut(ball.cell()) {
                    *visits += 1;
                }
            }
        }
        for id in world.events().iter().filter_map(Event::lost_ball) {
            let ball = world.ball(id);
            self.heat_for(ball).deaths.push(ball.pos);
        }
    }
}

/// What is to be played in a survey.
pub struct SurveyPlan<'a> {
    pub level: &'a Level,
    pub data: &'a GameData,
    /// Its seed is replaced by each of `seeds` in turn.
    pub setup: &'a Setup,
    pub skill: Skill,
    pub seeds: &'a [u64],
    /// A run is cut off after this long.
    pub seconds: f32,
}

/// What came of many runs at one skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub runs: usize,
    /// The seconds that each win took, from the quickest.
    pub wins: Vec<f32>,
    /// How many matches ended with the top score shared.
    pub draws: usize,
    /// How many games were still going after the plan's `seconds`.
    pub cut_off: usize,
    /// How many games the autopilot gave up, for want of progress.
    pub given_up: usize,
    /// In a mode with standings, how often each name came first alone in a game that ended.
    pub winners: BTreeMap<String, usize>,
    pub heat: HeatMaps,
}

impl Survey {
    /// Has the autopilot play one run for each of the plan's seeds, on all cores, and gathers the
    /// results. A run is skipped if `may_start` returns false just before it.
    pub fn take(plan: &SurveyPlan, may_start: impl Fn() -> bool + Sync) -> Survey {
        let mut survey = plan
            .seeds
            .par_iter()
            .fold(
                || Survey::empty(plan.level),
                |mut survey, &seed| {
                    if may_start() {
                        survey.add_run(plan, seed);
                    }
                    survey
                },
            )
            .reduce(|| Survey::empty(plan.level), Survey::joined);
        survey.wins.sort_by(f32::total_cmp);
        survey
    }

    fn empty(level: &Level) -> Survey {
        let heat = HeatMaps {
            players: Heat::new(level),
            enemies: Heat::new(level),
        };
        Survey {
            runs: 0,
            wins: Vec::new(),
            draws: 0,
            cut_off: 0,
            given_up: 0,
            winners: BTreeMap::new(),
            heat,
        }
    }

    /// Has the autopilot play one run with `seed`, and adds the results to this survey.
    fn add_run(&mut self, plan: &SurveyPlan, seed: u64) {
        let round = Round::with_setup(
            plan.level,
            plan.data,
            Setup {
                seed,
                ..plan.setup.clone()
            },
        );
        let mut run = AutopilotRun::new(round, plan.skill, seed);
        while !run.is_over() && run.round.world.now() < ticks(plan.seconds) {
            run.tick();
            self.heat.observe(&run.round.world);
        }
        self.runs += 1;
        match run.round.outcome {
            Outcome::Running if run.is_over() => self.given_up += 1,
            Outcome::Running => self.cut_off += 1,
            Outcome::Won => self.wins.push(run.round.seconds()),
            Outcome::Draw => self.draws += 1,
            Outcome::Lost => {}
        }
        // Whoever leads a game that has not ended has not won it.
        if run.round.is_over()
            && let Some(leader) = run.round.status().leader()
        {
            *self.winners.entry(leader.name.to_string()).or_default() += 1;
        }
    }

    /// The results of both surveys together. `wins` is not sorted again.
    pub fn joined(mut self, other: Survey) -> Survey {
        self.runs += other.runs;
        self.wins.extend(other.wins);
        self.draws += other.draws;
        self.cut_off += other.cut_off;
        self.given_up += other.given_up;
        for (name, wins) in other.winners {
            *self.winners.entry(name).or_default() += wins;
        }
        self.heat.players.absorb(&other.heat.players);
        self.heat.enemies.absorb(&other.heat.enemies);
        self
    }

    pub fn win_rate(&self) -> f32 {
        self.wins.len() as f32 / self.runs.max(1) as f32
    }

    /// The mean number of lives that the players lost in a run.
    pub fn mean_lives_lost(&self) -> f32 {
        self.heat.players.deaths.len() as f32 / self.runs.max(1) as f32
    }

    /// The winning time in seconds at the percentile `share`: 0 is the quickest win, 0.5 the median
    /// and 1 the slowest. `None` if no run was won.
    pub fn win_seconds_at_percentile(&self, share: f32) -> Option<f32> {
        let last_index = self.wins.len().checked_sub(1)?;
        let index = (last_index as f32 * share).round() as usize;
        Some(self.wins[index])
    }
}

//! Playing one level again and again, to show that it can be won.

use super::AutopilotRun;
use crate::level::Level;
use crate::mode::{GameData, Outcome};
use crate::round::Round;
use crate::tuning::Skill;

impl AutopilotRun {
    /// Tries to show that `level` can be won, by letting the expert autopilot play it a few times.
    /// Returns the first win, or else the run that ended with the most tiles painted.
    pub fn best_attempt(level: &Level, data: &GameData, players: usize) -> AutopilotRun {
        const ATTEMPTS: u64 = 5;

        let mut best = AutopilotRun::attempt(level, data, players, 0);
        for retry in 1..ATTEMPTS {
            if best.is_won() {
                break;
            }
            let run = AutopilotRun::attempt(level, data, players, retry);
            // One dead end may be a slip into a trap, but the same one twice is no bad luck.
            if run.is_at_dead_end() && best.is_at_dead_end() && run.painted() == best.painted() {
                break;
            }
            if run.is_won() || run.painted() > best.painted() {
                best = run;
            }
        }
        best
    }

    /// The last resort on a small board: games at all sorts of pace, with more or less random play
    /// mixed in. Returns the first win. The work is bounded, whatever the level.
    pub fn win_by_trial_and_error(level: &Level, data: &GameData, players: usize) -> Option<Round> {
        /// Luck will not paint a bigger board.
        const MOST_CELLS: usize = 32 * 32;
        /// Ticks, counted once for each ball: an hour and a half of play for a ball alone.
        const MOST_BALL_TICKS: usize = 650_000;
        /// Seconds without progress after which a fresh game is the better bet.
        const PATIENCE: f32 = 30.0;
        if level.tiles.values().len() > MOST_CELLS {
            return None;
        }
        let mut ball_ticks = 0;
        let mut retry = 0;
        while ball_ticks < MOST_BALL_TICKS {
            let mut run = AutopilotRun::experiment(level, data, players, retry);
            while !run.is_over() && !run.has_wasted(PATIENCE) && ball_ticks < MOST_BALL_TICKS {
                run.tick();
                ball_ticks += run.round.world.balls_on_board().count().max(1);
            }
            if run.is_won() {
                return Some(run.round);
            }
            retry += 1;
        }
        None
    }

    /// The skill with which levels are proved.
    pub fn proving_skill(data: &GameData) -> Skill {
        data.tuning.skill("expert").unwrap_or_default()
    }

    pub fn is_won(&self) -> bool {
        self.round.outcome == Outcome::Won
    }

    fn is_at_dead_end(&self) -> bool {
        self.is_cut_off() && !self.is_won()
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

    /// The start of the game of trial and error numbered `retry`.
    fn experiment(level: &Level, data: &GameData, players: usize, retry: usize) -> AutopilotRun {
        // The lengths share no factor, so that every combination comes round.
        const SHAKES: [f32; 2] = [0.1, 0.35];
        const PACES: [f32; 3] = [0.5, 1.0, 0.25];
        const RESTLESSNESS: [f64; 5] = [0.0, 0.2, 1.0, 0.05, 0.5];

        let skill = Skill {
            shake: SHAKES[retry % SHAKES.len()],
            pace: PACES[retry % PACES.len()],
            ..AutopilotRun::proving_skill(data)
        };
        let round = Round::new(level, data, players, level.seed.into());
        let mut run = AutopilotRun::new(round, skill, retry as u64);
        for autopilot in &mut run.autopilots {
            autopilot.make_restless(RESTLESSNESS[retry % RESTLESSNESS.len()]);
        }
        run
    }
}

//! Proving a campaign level, by painting all of it.

use super::Proof;
use super::failure::failure;
use crate::grid::Cell;
use crate::level::ParsedLevel;
use crate::mode::{GameData, Outcome};
use crate::round::AutopilotRun;
use crate::text::{Problem, counted};
use crate::tuning::MAX_PLAYERS;

/// Tries with `players` and, if they find no way on, with a player on each start. The map alone
/// may suggest that fewer will do, by luck with a broken enemy's paint.
pub fn prove(parsed: &ParsedLevel, data: &GameData, players: usize) -> Result<Proof, Problem> {
    let mut run = AutopilotRun::best_attempt(&parsed.level, data, players);
    let mut company = String::new();
    if run.round.outcome != Outcome::Won {
        let failure = explain_failure(parsed, &run);
        let everyone = parsed.level.player_starts().take(MAX_PLAYERS).count();
        if everyone <= players || !run.is_cut_off() {
            return Err(failure);
        }
        run = AutopilotRun::best_attempt(&parsed.level, data, everyone);
        if run.round.outcome != Outcome::Won {
            return Err(failure);
        }
        company = format!(" with {everyone} players");
    }
    let seconds = run.round.seconds();
    Ok(Proof {
        summary: format!("proved in {seconds:.1} s{company}"),
        warnings: unlikely_gold(parsed, seconds).into_iter().collect(),
    })
}

/// Describes why the autopilot did not win `run`, pointing at the tiles left unpainted.
fn explain_failure(parsed: &ParsedLevel, run: &AutopilotRun) -> Problem {
    let unpainted: Vec<Cell> = run.round.world.board().unpainted().collect();
    // A round that has not ended was called off for lack of progress.
    let ending = if run.round.is_over() {
        "ran out of lives"
    } else if run.is_cut_off() {
        "found no way on"
    } else {
        "got stuck"
    };
    let left = counted(unpainted.len(), "tile");
    let cause = format!("the autopilot {ending} with {left} left");
    failure(parsed, unpainted, cause)
}

/// A warning if the level's gold time is far below the `seconds` that its proof took.
fn unlikely_gold(parsed: &ParsedLevel, seconds: f32) -> Option<Problem> {
    /// How many times as fast as the expert autopilot a person might be.
    const BEST_SPEED_UP: f32 = 1.5;
    /// The same on a puzzle, which the autopilot solves by a safe method and not a quick one.
    const BEST_PUZZLE_SPEED_UP: f32 = 3.0;
    let gold = parsed.level.gold?;
    let speed_up = if parsed.level.paint.is_puzzle() {
        BEST_PUZZLE_SPEED_UP
    } else {
        BEST_SPEED_UP
    };
    if gold * speed_up >= seconds {
        return None;
    }
    let cause =
        format!("no proof came near `gold = {gold}`: the expert autopilot took {seconds:.1} s");
    let fix = "raise `gold`, unless you have beaten it; `rolly sim --runs` gives typical times";
    Some(Problem::new(parsed.gold_span.clone(), cause).with_fix(fix))
}

//! Proving a campaign level, by painting all of it.

use super::Proof;
use super::failure::failure;
use crate::grid::Cell;
use crate::level::ParsedLevel;
use crate::mode::GameData;
use crate::round::AutopilotRun;
use crate::text::{Problem, counted};
use crate::tuning::MAX_PLAYERS;

/// Has the expert try with `players` and, if they find no way on, with a player on each start. The
/// map alone may suggest that fewer will do, by luck with a broken enemy's paint. Trial and error
/// is the last resort.
pub fn prove(parsed: &ParsedLevel, data: &GameData, players: usize) -> Result<Proof, Problem> {
    let level = &parsed.level;
    let run = AutopilotRun::best_attempt(level, data, players);
    if run.is_won() {
        return Ok(proof_from(&run, parsed));
    }
    let everyone = level.player_starts().take(MAX_PLAYERS).count();
    if everyone > players && run.is_cut_off() {
        let run = AutopilotRun::best_attempt(level, data, everyone);
        if run.is_won() {
            let mut proof = proof_from(&run, parsed);
            proof.summary += &format!(" with {everyone} players");
            return Ok(proof);
        }
    }
    match AutopilotRun::win_by_trial_and_error(level, data, players) {
        Some(round) => Ok(proof_by_trial_and_error(parsed, round.seconds())),
        None => Err(explain_failure(parsed, &run)),
    }
}

/// What the expert showed by winning `run`.
fn proof_from(run: &AutopilotRun, parsed: &ParsedLevel) -> Proof {
    let seconds = run.round.seconds();
    if run.has_improvised() {
        return proof_by_trial_and_error(parsed, seconds);
    }
    proof_in(parsed, seconds)
}

/// A win that took `seconds`.
fn proof_in(parsed: &ParsedLevel, seconds: f32) -> Proof {
    Proof {
        summary: format!("proved in {seconds:.1} s"),
        warnings: unlikely_gold(parsed, seconds).into_iter().collect(),
    }
}

/// A win that took luck.
fn proof_by_trial_and_error(parsed: &ParsedLevel, seconds: f32) -> Proof {
    let mut proof = proof_in(parsed, seconds);
    proof.summary += " by trial and error";
    proof
}

/// Describes why the autopilot did not win `run`, pointing at the tiles left unpainted.
fn explain_failure(parsed: &ParsedLevel, run: &AutopilotRun) -> Problem {
    let unpainted: Vec<Cell> = run.round.world.board().unpainted().collect();
    // With no way on, it may have lost its lives in looking for one.
    let ending = if run.is_cut_off() {
        "found no way on"
    } else if run.round.is_over() {
        "ran out of lives"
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
    let cause = format!("no proof came near `gold = {gold}`: the autopilot took {seconds:.1} s");
    let fix = "raise `gold`, unless you have beaten it; `rolly sim --runs` gives typical times";
    Some(Problem::new(parsed.gold_span.clone(), cause).with_fix(fix))
}

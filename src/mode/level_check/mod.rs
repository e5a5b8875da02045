//! Judging a level without playing it: whether it suits its mode, and whether it can be won.
//!
//! Nothing that could be won is called an error, except a puzzle that has no solution by whole
//! moves. Where the map alone cannot tell, there is a warning.

mod brains;
mod fixtures;
mod flood;
mod goal;
mod mobility;
mod parity;
mod reachability;
mod shortfalls;

pub use brains::brain_warnings;

use super::info::Saves;
use super::raid::RaidTuning;
use crate::level::{Judgement, ParsedLevel};
use crate::text::{Problem, Severity};
use crate::tuning::Tuning;
use reachability::ReachCheck;

pub fn judge(parsed: &ParsedLevel, tuning: &Tuning, raid: &RaidTuning) -> Judgement {
    let mut judgement = Judgement {
        findings: fixtures::unmet_demands(parsed),
        fewest_players: 1,
    };
    judgement.findings.extend(unused_gold(parsed));
    if parsed.level.player_starts().next().is_none() {
        judgement.findings.extend(explain_no_player(parsed));
        return judgement;
    }
    let check = ReachCheck::new(&parsed.level, tuning, raid);
    if check.is_all_in_plain_reach() {
        judgement.findings.extend(parity::problem(parsed));
    } else {
        let reach = check.reachability();
        judgement.fewest_players = reach.fewest_players;
        judgement
            .findings
            .extend(shortfalls::explain(parsed, &reach));
    }
    judgement
}

/// A warning if the level has a gold time, and its mode gives no medals.
fn unused_gold(parsed: &ParsedLevel) -> Option<Problem> {
    let mode = parsed.level.mode;
    if parsed.level.gold.is_none() || mode.info().saves == Saves::BestTime {
        return None;
    }
    let cause = format!("`gold` has no effect in {mode} mode, which gives no medals");
    let problem = Problem::new(parsed.gold_span.clone(), cause).with_fix("remove it");
    Some(problem.with_severity(Severity::Warning))
}

/// What is missing from a map that has no player. One that has a player has floor under it.
fn explain_no_player(parsed: &ParsedLevel) -> Vec<Problem> {
    let mut problems = Vec::new();
    if parsed.level.paintable() == 0 {
        let problem = parsed.problem_at(Vec::new(), "the map has no paintable tile".into());
        problems.push(problem.with_fix("add some floor with `.`"));
    }
    let problem = parsed.problem_at(Vec::new(), "the map has no player".into());
    let problem = problem.with_fix("put a `P` where the ball starts");
    problems.push(problem.with_severity(Severity::StopsTest));
    problems
}

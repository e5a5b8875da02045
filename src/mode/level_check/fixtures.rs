//! Holding a level to its mode's demands.

use strum::IntoEnumIterator;

use crate::level::{ModeKind, PaintRule, ParsedLevel};
use crate::mode::demands::{FIXTURE_LIMIT, Fixture};
use crate::text::{Problem, Severity};

/// The problems that make a level unfit for its mode: what the mode needs and the level lacks, and
/// what the level has that only another mode can use.
pub(super) fn unmet_demands(parsed: &ParsedLevel) -> Vec<Problem> {
    let mode = parsed.level.mode;
    let demands = &mode.info().demands;
    let mut problems: Vec<Problem> = Fixture::iter()
        .filter_map(|fixture| check_fixture(parsed, fixture))
        .collect();
    problems.extend((demands.further_problems)(parsed));
    if !demands.any_paint_rule && parsed.level.paint != PaintRule::Once {
        let cause = format!("{mode} is played with one coat of paint");
        problems.push(
            parsed
                .problem_at(Vec::new(), cause)
                .with_fix("remove `paint`"),
        );
    }
    problems
}

/// The problem, if any, with one kind of fixture (portal, cache, door or well) in a level: the mode
/// needs it and it is missing, the mode has no use for it, or there are too many.
fn check_fixture(parsed: &ParsedLevel, fixture: Fixture) -> Option<Problem> {
    let mode = parsed.level.mode;
    let demands = &mode.info().demands;
    let cells = fixture.cells_in(&parsed.level);
    if cells.len() >= FIXTURE_LIMIT && demands.uses(fixture) {
        let problem = parsed.problem_at(cells, format!("the map has too many of the {fixture}"));
        let problem = problem.with_severity(Severity::StopsTest);
        Some(problem.with_fix(format!("keep them under {FIXTURE_LIMIT}")))
    } else if cells.is_empty() && demands.required.contains(&fixture) {
        let problem = parsed.problem_at(cells, format!("a {mode} level needs a {fixture}"));
        Some(problem.with_fix(format!("add one with `{}`", fixture.glyph())))
    } else if !cells.is_empty() && !demands.uses(fixture) {
        let suitable_mode = ModeKind::iter().find(|other| other.info().demands.uses(fixture))?;
        let problem = parsed.problem_at(cells, format!("a {fixture} does nothing in this mode"));
        Some(problem.with_fix(format!("remove it, or set mode = \"{suitable_mode}\"")))
    } else {
        None
    }
}

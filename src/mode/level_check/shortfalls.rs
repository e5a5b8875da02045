//! Saying what the players of a level cannot get to, or may not, and why.

use std::collections::BTreeMap;

use super::flood::{FloodFill, StuckGates};
use super::goal::{self, Place};
use super::reachability::Reachability;
use crate::grid::{Cell, Grid, HALF_TILE};
use crate::level::ParsedLevel;
use crate::mode::demands::{FIXTURE_LIMIT, Fixture};
use crate::text::{Problem, Severity};

/// What keeps the players from somewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    /// No ground leads there from side to side.
    Layout,
    PlayerCannotMove,
    /// It is a start that needs entering again, and the ball cannot leave it.
    SecondCoat,
    PlayerTooWide,
    Door,
    Conveyor,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    obstacle: Obstacle,
    /// Whether nothing at all can overcome the obstacle.
    is_certain: bool,
}

impl Shortfall {
    /// Why the players may miss the place that `is_reached` asks about. `None` if they surely get
    /// there. `at` is one of its tiles.
    fn find(
        reach: &Reachability,
        at: Cell,
        is_reached: impl Fn(&FloodFill) -> bool,
    ) -> Option<Shortfall> {
        if is_reached(&reach.sure) {
            return None;
        }
        let obstacle = if !is_reached(&reach.layout) {
            Obstacle::Layout
        } else if !reach.mobility.can_move {
            Obstacle::PlayerCannotMove
        } else if reach.mobility.radius > HALF_TILE {
            Obstacle::PlayerTooWide
        } else if reach.sure.has_rolled_on(at) && !reach.mobility.finishes_start {
            Obstacle::SecondCoat
        } else if !reach.mobility.opens_doors {
            Obstacle::Door
        } else {
            Obstacle::Conveyor
        };
        Some(Shortfall {
            obstacle,
            is_certain: !is_reached(&reach.possible),
        })
    }

    /// The problem with `subject`, which lies at `cells`. It is a warning, unless it is certain and
    /// is the reason for a `failure`.
    fn problem(
        self,
        parsed: &ParsedLevel,
        subject: &str,
        cells: Vec<Cell>,
        failure: Option<Severity>,
    ) -> Problem {
        let severity = match failure {
            Some(severity) if self.is_certain => severity,
            Some(_) | None => Severity::Warning,
        };
        let verb = if self.is_certain { "cannot" } else { "may not" };
        let (outcome, fix) = match self.obstacle {
            Obstacle::Layout if self.is_certain => (
                "be reached",
                "open a way to it, or make it plain floor with `=`",
            ),
            Obstacle::Layout => (
                "be reached: that would take rolling over a corner, or throwing paint",
                "open a way to it, unless that is meant",
            ),
            Obstacle::PlayerCannotMove => (
                "be reached: the player has no thrust and no dash",
                "give the player some `thrust`",
            ),
            Obstacle::SecondCoat => (
                "be finished: it needs two coats, and the ball has nowhere to roll off it and back",
                "put another tile beside it, or change `paint`",
            ),
            Obstacle::PlayerTooWide => (
                "be reached: the player is too wide",
                "widen the way, or lower the player's `radius`; 0.5 fits a gap of one tile",
            ),
            Obstacle::Conveyor => (
                "be reached: a conveyor on the way is faster than the player",
                "turn the conveyor round, or raise the player's `thrust`",
            ),
            Obstacle::Door => (
                "be reached: it is behind a door that never opens",
                "open another way to it, or let the door open",
            ),
        };
        let mut cause = format!("{subject} {verb} {outcome}");
        if severity == Severity::FailsCheck {
            cause.insert_str(0, "the level is unwinnable: ");
        }
        let problem = parsed.problem_at(cells, cause);
        problem.with_fix(fix).with_severity(severity)
    }
}

/// Every finding about what the players cannot get to, or may not.
pub fn explain(parsed: &ParsedLevel, reach: &Reachability) -> Vec<Problem> {
    let level = &parsed.level;
    let mut findings = gate_findings(parsed, reach);
    if !reach.mobility.opens_doors {
        findings.push(door_warning(parsed));
    }

    for &start in &reach.stranded_starts {
        let cause = "the player who starts here cannot reach any well".into();
        let problem = parsed.problem_at(vec![start], cause);
        let problem = problem.with_fix("open a way to one, or add one on this side");
        findings.push(problem.with_severity(Severity::Warning));
    }

    let mut missed_floor = Grid::filled(level.tiles.size(), None);
    for at in level.tiles.find(|tile| tile.takes_paint()) {
        missed_floor[at] = Shortfall::find(reach, at, |flood| flood.has_painted(at));
    }
    for &fixture in level.mode.info().demands.required {
        let places = goal::places_of(level, fixture);
        findings.extend(fixture_findings(parsed, reach, fixture, &places));
        // These tiles have been named for what they are.
        for &at in places.iter().flat_map(Place::cells) {
            missed_floor[at] = None;
        }
    }
    let floor_failure = if goal::needs_every_tile(level) {
        reach.failure
    } else {
        None
    };
    findings.extend(floor_findings(parsed, missed_floor, floor_failure));
    findings
}

/// A finding for each share of paint that gates need, and that cannot or may not be laid.
fn gate_findings(parsed: &ParsedLevel, reach: &Reachability) -> Vec<Problem> {
    let mut findings = Vec::new();
    for gates in &reach.gates_never_opened {
        let severity = reach.failure.unwrap_or(Severity::Warning);
        findings.push(gate_problem(parsed, gates, "can never").with_severity(severity));
    }
    if findings.is_empty() {
        for gates in &reach.gates_not_surely_opened {
            let problem = gate_problem(parsed, gates, "may never");
            findings.push(problem.with_severity(Severity::Warning));
        }
    }
    findings
}

fn gate_problem(parsed: &ParsedLevel, gates: &StuckGates, verb: &str) -> Problem {
    let percent_needed = gates.share.percent();
    // Rounded down, so that the `opens_at` suggested below is sure to be low enough.
    let percent_reached = gates.painted * 100 / gates.paintable;
    let cause = format!(
        "this gate {verb} open: it needs {percent_needed}% painted, \
         and only {percent_reached}% lies before it"
    );
    let fix = format!(
        "lower its `opens_at` to {} or less",
        percent_reached as f32 / 100.0
    );
    parsed.problem_at(gates.cells.clone(), cause).with_fix(fix)
}

fn door_warning(parsed: &ParsedLevel) -> Problem {
    let doors = Fixture::Door.cells_in(&parsed.level);
    let fix = "its lock needs floor beside it, before any gate and not next to a pit, a bumper or \
               a crumbling tile; and a raider must carry the key";
    let problem = parsed.problem_at(doors, "this door can never open".into());
    problem.with_fix(fix).with_severity(Severity::Warning)
}

/// A finding for each of the `places` of `fixture` that the players may miss. A mode can do without
/// any one of them, but not without all.
fn fixture_findings(
    parsed: &ParsedLevel,
    reach: &Reachability,
    fixture: Fixture,
    places: &[Place],
) -> Vec<Problem> {
    let failure = if goal::is_each_missed(&parsed.level, fixture, &reach.possible) {
        reach.failure
    } else {
        None
    };
    let subject = format!("this {fixture}");
    let mut findings = Vec::new();
    // A map with more than the limit is refused anyway.
    for place in places.iter().take(FIXTURE_LIMIT) {
        if let Some(&at) = place.cells().first()
            && let Some(shortfall) = Shortfall::find(reach, at, |flood| place.is_reached_by(flood))
        {
            let mut problem = shortfall.problem(parsed, &subject, place.cells().to_vec(), failure);
            // Unlike floor, it cannot simply be done without.
            if shortfall.obstacle == Obstacle::Layout && shortfall.is_certain {
                problem = problem.with_fix("open a way to it, or move it");
            }
            findings.push(problem);
        }
    }
    findings
}

/// A finding for each of the first few patches of `missed` floor that have the same shortfall, and
/// one more for all the rest.
fn floor_findings(
    parsed: &ParsedLevel,
    mut missed: Grid<Option<Shortfall>>,
    failure: Option<Severity>,
) -> Vec<Problem> {
    /// How many patches with one shortfall get a finding of their own.
    const MAX_PATCHES_LISTED: usize = 20;

    let mut patches: BTreeMap<Shortfall, Vec<Vec<Cell>>> = BTreeMap::new();
    let missed_cells: Vec<Cell> = missed.find(Option::is_some).collect();
    for at in missed_cells {
        // `take_region` clears the tiles that it takes, so those of earlier patches are skipped.
        if let Some(shortfall) = missed[at] {
            patches
                .entry(shortfall)
                .or_default()
                .push(missed.take_region(at));
        }
    }

    let mut findings = Vec::new();
    for (shortfall, mut listed) in patches {
        let rest = listed
            .split_off(listed.len().min(MAX_PATCHES_LISTED))
            .concat();
        for patch in listed {
            let subject = tile_and_others(&patch, "beside it");
            findings.push(shortfall.problem(parsed, &subject, patch, failure));
        }
        if !rest.is_empty() {
            let subject = tile_and_others(&rest, "more");
            findings.push(shortfall.problem(parsed, &subject, rest, failure));
        }
    }
    findings
}

/// "this tile", with a count of the other `tiles`, which are `described`.
fn tile_and_others(tiles: &[Cell], described: &str) -> String {
    match tiles.len() {
        1 => "this tile".to_owned(),
        count => format!("this tile and {} {described}", count - 1),
    }
}

//! A brain: the rows of a CSV file that score a computer ball's actions.

mod curve;
mod words;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use curve::Curve;
pub use words::{Action, BrainInput};

use crate::text::{CsvValue, NO_PLACE, Problem, Problems, Row, Sheet, Source, excerpt, variants};

const COLUMNS: [&str; 9] = [
    "action", "rank", "weight", "input", "curve", "a", "b", "c", "commit",
];
/// Seconds for which an action can be held.
const COMMIT_RANGE: RangeInclusive<f32> = 0.0..=600.0;
/// Any number in a brain, or in a knob that one can name.
pub(super) const NUMBER_RANGE: RangeInclusive<f32> = -1e6..=1e6;

/// Numbers by name, which a brain's cells can give in place of a number.
pub type Knobs = BTreeMap<String, f32>;

/// One row's share in an action's score.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub input: BrainInput,
    pub curve: Curve,
    /// The cells `a`, `b` and `c`.
    pub arguments: [f32; 3],
}

/// The rows that share an action and a rank. Their weights and scores multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub rank: f32,
    pub weight: f32,
    /// Seconds for which the action is held once it is chosen.
    pub commit: f32,
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BrainFile {
    /// What a ball's `brain` key calls it.
    pub name: String,
    pub source: Source,
}

/// A brain file, with one ball's knobs filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Brain {
    pub file: Arc<BrainFile>,
    /// Highest rank first.
    pub choices: Vec<Choice>,
}

impl Brain {
    const MAX_ROWS: usize = 200;

    /// Parses a brain file, the CSV that scores a computer ball's actions. `knobs` are the ball's
    /// named numbers: a cell may give one of those names in place of a number.
    pub fn parse(file: Arc<BrainFile>, knobs: &Knobs) -> Result<Brain, Problems> {
        let choices = read_choices(&file.source, knobs)?;
        Ok(Brain { file, choices })
    }
}

/// Parses a brain's CSV rows into choices, highest rank first. Rows with the same action and rank
/// become one choice. Every bad row is reported, not only the first.
fn read_choices(source: &Source, knobs: &Knobs) -> Result<Vec<Choice>, Problems> {
    let sheet = Sheet::open(source, &["action", "rank"])
        .and_then(|sheet| sheet.allow_only(&COLUMNS))
        .map_err(|problem| Problems::one(source, problem))?;
    let mut choices = Vec::new();
    let mut problems = Vec::new();
    for (index, row) in sheet.enumerate() {
        if index == Brain::MAX_ROWS {
            let cause = format!("a brain has at most {} rows", Brain::MAX_ROWS);
            return Err(Problems::of_file(&source.name, cause));
        }
        match row.and_then(|row| read_row(&row, knobs)) {
            Ok(choice) => add_or_merge(&mut choices, choice),
            Err(problem) => problems.push(problem),
        }
    }
    if choices.is_empty() && problems.is_empty() {
        problems.push(
            Problem::new(NO_PLACE, "the brain has no rows").with_fix("add one, such as: hunt,1"),
        );
    }
    choices.sort_by(|a, b| b.rank.total_cmp(&a.rank));
    Problems::new(source, problems).into_result(choices)
}

/// Adds one row's choice to `choices`. If a choice with the same action and rank is there already,
/// merges the two: the weights multiply, the longer commit time wins and all factors are kept.
fn add_or_merge(choices: &mut Vec<Choice>, row: Choice) {
    let is_same = |known: &&mut Choice| known.action == row.action && known.rank == row.rank;
    match choices.iter_mut().find(is_same) {
        Some(known) => {
            known.weight *= row.weight;
            known.commit = known.commit.max(row.commit);
            known.factors.extend(row.factors);
        }
        None => choices.push(row),
    }
}

/// Parses one row of a brain file as a choice with a single factor. `commit`, the seconds for which
/// the action is held, defaults to 0, and `weight` to 1.
fn read_row(row: &Row, knobs: &Knobs) -> Result<Choice, Problem> {
    let action = row.require("action")?.pick("action", variants())?;
    let rank = number_or_knob(row.require("rank")?, knobs)?;
    let factor = read_factor(row, knobs)?;
    let mut commit = 0.0;
    if let Some(cell) = row.get("commit") {
        commit = number_or_knob(cell, knobs)?;
        if !COMMIT_RANGE.contains(&commit) {
            let fix = format!(
                "use seconds from {} to {}",
                COMMIT_RANGE.start(),
                COMMIT_RANGE.end()
            );
            return Err(cell.problem("out of range").with_fix(fix));
        }
    }
    let weight = match row.get("weight") {
        Some(cell) => number_or_knob(cell, knobs)?,
        None => 1.0,
    };
    Ok(Choice {
        action,
        rank,
        weight,
        commit,
        factors: vec![factor],
    })
}

/// Parses the scoring part of a brain's row: an input, the curve that turns it into a score, and
/// the curve's arguments. A row with neither input nor curve gets the constant input `Always`.
fn read_factor(row: &Row, knobs: &Knobs) -> Result<Factor, Problem> {
    let curve = match row.get("curve") {
        Some(cell) => cell.pick("curve", variants())?,
        None => Curve::Value,
    };
    let input = if curve == Curve::Value && row.get("input").is_none() {
        BrainInput::Always
    } else {
        row.require("input")?.pick("input", variants())?
    };
    let arguments = read_arguments(row, curve, knobs)?;
    Ok(Factor {
        input,
        curve,
        arguments,
    })
}

/// Reads a row's cells `a`, `b` and `c` as the arguments of `curve`. Fails if a cell that the curve
/// needs is empty, or if a cell that it does not use is filled.
fn read_arguments(row: &Row, curve: Curve, knobs: &Knobs) -> Result<[f32; 3], Problem> {
    /// The values of empty cells: `b` (an offset) is 0, and `c` (a ramp's power) is 1.
    const DEFAULTS: [f32; 3] = [0.0, 0.0, 1.0];

    let counts = curve.argument_counts();
    let mut arguments = DEFAULTS;
    for (index, column) in ["a", "b", "c"].into_iter().enumerate() {
        let is_required = index < *counts.start();
        if !is_required && row.get(column).is_none() {
            continue;
        }
        let cell = row.require(column)?;
        if index >= *counts.end() {
            let cause = format!(
                "the curve `{curve}` has no use for `{}`",
                excerpt(&cell.text)
            );
            return Err(cell
                .problem(cause)
                .with_fix("empty the cell, or choose another curve"));
        }
        arguments[index] = number_or_knob(cell, knobs)?;
    }
    Ok(arguments)
}

/// The number in a cell or, if it holds a name, the value of that knob (one of the ball's named
/// numbers).
fn number_or_knob(cell: &CsvValue, knobs: &Knobs) -> Result<f32, Problem> {
    // TRUE and FALSE start with a letter but are numbers. A typo such as `1.x` is neither, and is
    // reported as a bad number, not as an unknown knob.
    let is_a_word = cell.as_number().is_none() && cell.text.starts_with(char::is_alphabetic);
    if is_a_word {
        cell.pick("knob", knobs).copied()
    } else {
        cell.number(NUMBER_RANGE)
    }
}

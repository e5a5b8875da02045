//! A brain: the rows of a CSV file that score a computer ball's actions.

mod curve;
mod warnings;
mod words;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use curve::Curve;
pub use words::{Action, BrainInput, Word};

use crate::text::{CsvValue, NO_PLACE, Problem, Problems, Row, Sheet, Source, excerpt, variants};

const COLUMNS: [&str; 9] = [
    "action", "rank", "weight", "input", "curve", "a", "b", "c", "commit",
];
/// The columns that hold a curve's arguments.
const ARGUMENT_COLUMNS: [&str; 3] = ["a", "b", "c"];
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
    /// The columns that mark a CSV file as a brain.
    pub const REQUIRED_COLUMNS: [&str; 2] = ["action", "rank"];
    const MAX_ROWS: usize = 200;

    /// Parses a brain file, the CSV that scores a computer ball's actions. `knobs` are the ball's
    /// named numbers: a cell may give one of those names in place of a number. Rows with the same
    /// action and rank become one choice. Every mistake is reported, not only the first.
    pub fn parse(file: Arc<BrainFile>, knobs: &Knobs) -> Result<Brain, Problems> {
        let mut choices = Vec::new();
        open_sheet(&file.source)?.read_rows(|row| {
            if let Some(choice) = read_row(row, knobs) {
                add_or_merge(&mut choices, choice);
            }
        })?;
        if choices.is_empty() {
            let problem = Problem::new(NO_PLACE, "the brain has no rows");
            let problem = problem.with_fix("add one, such as: hunt,1");
            return Err(Problems::one(&file.source, problem));
        }
        choices.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        Ok(Brain { file, choices })
    }
}

fn open_sheet(source: &Source) -> Result<Sheet<'_>, Problems> {
    let sheet = Sheet::open(source, &Brain::REQUIRED_COLUMNS)?
        .with_columns(&COLUMNS)?
        .with_no_data_above(is_ranked_action)?;
    Ok(sheet.with_at_most(Brain::MAX_ROWS))
}

/// Whether `row` names an action, and gives it a rank.
fn is_ranked_action(row: &Row) -> bool {
    let has_action = row
        .get("action")
        .is_some_and(|cell| read_action(cell).is_ok());
    has_action && row.get("rank").is_some()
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

/// Parses one row of a brain file as a choice with a single factor, and reports each mistake
/// through `row`. `commit`, the seconds for which the action is held, defaults to 0, and `weight`
/// to 1.
fn read_row(row: &Row, knobs: &Knobs) -> Option<Choice> {
    let action = row.required("action", read_action);
    let rank = row.required("rank", |cell| number_or_knob(cell, knobs));
    let weight = row.optional("weight", |cell| number_or_knob(cell, knobs));
    let commit = row.optional("commit", |cell| read_commit(cell, knobs));
    let factor = read_factor(row, knobs);
    Some(Choice {
        action: action?,
        rank: rank?,
        weight: weight.unwrap_or(1.0),
        commit: commit.unwrap_or(0.0),
        factors: vec![factor?],
    })
}

fn read_action(cell: &CsvValue) -> Result<Action, Problem> {
    cell.pick("action", variants())
}

fn read_commit(cell: &CsvValue, knobs: &Knobs) -> Result<f32, Problem> {
    let seconds = number_or_knob(cell, knobs)?;
    if COMMIT_RANGE.contains(&seconds) {
        return Ok(seconds);
    }
    let fix = format!(
        "use seconds from {} to {}",
        COMMIT_RANGE.start(),
        COMMIT_RANGE.end()
    );
    Err(cell.problem("out of range").with_fix(fix))
}

/// Parses the scoring part of a brain's row: an input, the curve that turns it into a score, and
/// the curve's arguments. A row with neither input nor curve gets the constant input `Always`.
fn read_factor(row: &Row, knobs: &Knobs) -> Option<Factor> {
    let curve = match row.get("curve") {
        Some(cell) => row.ok_or_report(cell.pick("curve", variants())),
        None => Some(Curve::Value),
    };
    let needs_input = curve.is_some_and(|curve| curve != Curve::Value);
    let input = if needs_input || row.get("input").is_some() {
        row.required("input", |cell| cell.pick("input", variants()))
    } else {
        Some(BrainInput::Always)
    };
    let arguments = read_arguments(row, knobs);
    check_argument_count(row, curve?);
    Some(Factor {
        input: input?,
        curve: curve?,
        arguments,
    })
}

/// Reads a row's cells `a`, `b` and `c`, which are the arguments of its curve.
fn read_arguments(row: &Row, knobs: &Knobs) -> [f32; 3] {
    /// The values of empty cells: `b` (an offset) is 0, and `c` (a ramp's power) is 1.
    const DEFAULTS: [f32; 3] = [0.0, 0.0, 1.0];

    let mut arguments = DEFAULTS;
    for (argument, column) in arguments.iter_mut().zip(ARGUMENT_COLUMNS) {
        if let Some(number) = row.optional(column, |cell| number_or_knob(cell, knobs)) {
            *argument = number;
        }
    }
    arguments
}

/// Reports each argument that `curve` needs and the row lacks, or has no use for and the row gives.
fn check_argument_count(row: &Row, curve: Curve) {
    let (fewest, most) = curve.argument_counts().into_inner();
    for column in &ARGUMENT_COLUMNS[..fewest] {
        row.required(column, Ok);
    }
    for column in &ARGUMENT_COLUMNS[most..] {
        if let Some(cell) = row.get(column) {
            let text = excerpt(&cell.text);
            let problem = cell.problem(format!("the curve `{curve}` has no use for `{text}`"));
            row.report(problem.with_fix("empty the cell, or choose another curve"));
        }
    }
}

/// The number in a cell or, if it holds a name, the value of that knob (one of the ball's named
/// numbers).
fn number_or_knob(cell: &CsvValue, knobs: &Knobs) -> Result<f32, Problem> {
    // TRUE and FALSE start with a letter but are numbers. A typo such as `1.x` is neither, and is
    // reported as a bad number, not as an unknown knob.
    let is_a_word = cell.as_number().is_none() && cell.text.starts_with(char::is_alphabetic);
    if !is_a_word {
        return cell.number(NUMBER_RANGE);
    }
    cell.pick("knob", knobs).copied().map_err(|mut problem| {
        if let Some(fix) = &mut problem.fix {
            fix.insert_str(0, "write a number, or name a knob; ");
        }
        problem
    })
}

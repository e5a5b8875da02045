//! The rows of a brain file that load, but cannot do what they seem meant to.

use super::{ARGUMENT_COLUMNS, Brain, Choice, Curve, Factor, Knobs, Word, open_sheet, read_row};
use crate::text::{Problem, Problems, Row, Severity, Sheet, Source, excerpt};

impl Brain {
    /// A warning for each row of a brain file that cannot do what it seems meant to: it has a
    /// test that its input never passes, a word for which `why_useless` gives a reason, or a quote
    /// that is not closed.
    pub fn warnings(
        source: &Source,
        knobs: &Knobs,
        why_useless: &dyn Fn(Word) -> Option<String>,
    ) -> Problems {
        let Ok(sheet) = open_sheet(source) else {
            return Problems::default();
        };
        let mut warnings = Vec::new();
        // Mistakes are for `parse` to report.
        let _ = sheet.read_rows(|row| {
            if let Some(choice) = read_row(row, knobs) {
                warnings.extend(useless_words(row, &choice, why_useless));
                warnings.extend(threshold_problems(row, &choice.factors[0]));
            }
        });
        for warning in &mut warnings {
            warning.severity = Severity::Warning;
        }
        let mut all = Sheet::quote_warnings(source, &Brain::REQUIRED_COLUMNS);
        all.append(Problems::new(source, warnings));
        all
    }
}

/// A problem for the action and for the input of `row`, if `why_useless` gives a reason. `choice`
/// is what the row was read as.
fn useless_words(
    row: &Row,
    choice: &Choice,
    why_useless: &dyn Fn(Word) -> Option<String>,
) -> Vec<Problem> {
    let words = [
        ("action", Word::Action(choice.action)),
        ("input", Word::Input(choice.factors[0].input)),
    ];
    let mut problems = Vec::new();
    for (column, word) in words {
        if let Some(cell) = row.get(column)
            && let Some(reason) = why_useless(word)
        {
            let problem = cell.problem(format!("`{}` {reason}", excerpt(&cell.text)));
            problems.push(problem.with_fix("remove the row, or choose another word"));
        }
    }
    problems
}

/// What is wrong with the values that `row` compares its input with. `factor` is what the row was
/// read as.
fn threshold_problems(row: &Row, factor: &Factor) -> Vec<Problem> {
    let mut problems = thresholds_out_of_range(row, factor);
    if problems.is_empty() {
        problems.extend(impossible_test(row, factor));
    }
    problems
}

/// A problem if no value of the input passes the test that `row` makes of it. A knob is let off,
/// since that is how a personality switches a row off.
fn impossible_test(row: &Row, factor: &Factor) -> Option<Problem> {
    let mut cells = ARGUMENT_COLUMNS
        .into_iter()
        .filter_map(|column| row.get(column));
    if cells.any(|cell| cell.as_number().is_none()) {
        return None;
    }
    let input = factor.input;
    let range = input.range();
    let [a, b, _] = factor.arguments;
    let (cause, fix) = if factor.curve == Curve::Between && a > b {
        (
            format!("nothing is from {a} up to {b}"),
            "put the lower bound first",
        )
    } else if factor.curve == Curve::Below && a + b == *range.start() {
        (
            format!("`{input}` is never below {}", a + b),
            "raise the threshold a little",
        )
    } else if factor.curve == Curve::Above && a + b == *range.end() {
        (
            format!("`{input}` is never above {}", a + b),
            "lower the threshold a little",
        )
    } else {
        return None;
    };
    Some(row.get("a")?.problem(cause).with_fix(fix))
}

/// A problem for each value that `row` compares its input with, and that the input never has.
/// `factor` is what the row was read as.
fn thresholds_out_of_range(row: &Row, factor: &Factor) -> Vec<Problem> {
    let input = factor.input;
    let range = input.range();
    let span = if range.end().is_finite() {
        format!("runs from {} to {}", range.start(), range.end())
    } else {
        format!("is never under {}", range.start())
    };
    let thresholds = factor.curve.thresholds(factor.arguments);
    let mut problems = Vec::new();
    for (column, threshold) in ARGUMENT_COLUMNS.into_iter().zip(thresholds) {
        if !range.contains(&threshold)
            && let Some(cell) = row.get(column)
        {
            let problem = cell.problem(format!("{threshold} is out of range: `{input}` {span}"));
            problems.push(problem.with_fix("use a threshold that the input can reach"));
        }
    }
    problems
}

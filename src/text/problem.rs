//! One thing that is wrong with a file.

use std::ops::RangeInclusive;

use super::{NO_PLACE, Span};
use crate::grid::Cell;

/// What a problem stands in the way of. Each kind stops all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something is doubtful. Nothing is stopped.
    Warning,
    /// The level plays, but cannot be won, so `rolly check` fails.
    FailsCheck,
    /// The file is refused. The editor can still try out such a level.
    StopsPlay,
    /// The level cannot run at all.
    StopsTest,
}

impl Severity {
    pub fn is_error(self) -> bool {
        self > Severity::Warning
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub span: Span,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: Option<String>,
    /// The tiles at fault, when the problem lies in a map.
    pub cells: Vec<Cell>,
}

impl Problem {
    /// A problem for which its file is refused.
    pub fn new(span: Span, cause: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::StopsPlay,
            span,
            cause: cause.into(),
            fix: None,
            cells: Vec::new(),
        }
    }

    /// The problem with a file that holds binary data, or UTF-16 with no byte-order mark.
    pub(super) fn not_text() -> Problem {
        Problem::new(NO_PLACE, "this is not a text file").with_fix("save it as plain UTF-8 text")
    }

    pub fn with_severity(self, severity: Severity) -> Problem {
        Problem { severity, ..self }
    }

    /// The same problem, with advice on mending it.
    pub fn with_fix(self, fix: impl Into<String>) -> Problem {
        Problem {
            fix: Some(fix.into()),
            ..self
        }
    }
}

/// `value` as an `f32` if it lies within `range`, and otherwise a problem at `span`. `what` is how
/// the message refers to the value.
pub fn check_range(
    span: Span,
    what: &str,
    value: f64,
    range: &RangeInclusive<f32>,
) -> Result<f32, Problem> {
    let value = value as f32;
    if range.contains(&value) {
        return Ok(value);
    }
    let cause = if value.is_nan() {
        format!("{what} is nan, which is not a number")
    } else {
        format!("{what} is out of range")
    };
    let fix = format!("use a number from {} to {}", range.start(), range.end());
    Err(Problem::new(span, cause).with_fix(fix))
}

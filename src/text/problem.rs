//! One thing that is wrong with a file.

use std::ops::RangeInclusive;

use super::Span;
use crate::grid::Cell;

/// How many characters of a user's text a message quotes, so that it fits one line.
const MAX_EXCERPT_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub span: Span,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: Option<String>,
    /// The tiles at fault, when the problem lies in a map.
    pub cells: Vec<Cell>,
}

impl Problem {
    pub fn new(span: Span, cause: impl Into<String>) -> Problem {
        Problem {
            span,
            cause: cause.into(),
            fix: None,
            cells: Vec::new(),
        }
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

/// A user's text made safe to quote in a one-line message: cut to `MAX_EXCERPT_CHARS`, with each
/// control character replaced by U+FFFD.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == MAX_EXCERPT_CHARS {
            shown.push('…');
            break;
        }
        if character.is_control() {
            shown.push(char::REPLACEMENT_CHARACTER);
        } else {
            shown.push(character);
        }
    }
    shown
}

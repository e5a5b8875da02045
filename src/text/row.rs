//! One row of a CSV file, and the values in its cells.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::problem::check_range;
use super::{Problem, Span, excerpt, pick, same_name};

/// The typographic minus that some spreadsheets write.
pub(super) const MINUS_SIGN: char = '\u{2212}';

/// A row being read. A mistake is reported through it, so that reading can go on to the next.
pub struct Row {
    /// One for each column of the header.
    values: Vec<CsvValue>,
    pub(super) problems: RefCell<Vec<Problem>>,
}

impl Row {
    pub(super) fn new(values: Vec<CsvValue>) -> Row {
        Row {
            values,
            problems: RefCell::default(),
        }
    }

    /// Adds `problem` to the file's list of problems.
    pub fn report(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// Turns `result` into an `Option`, reporting the problem if it is an error.
    pub fn ok_or_report<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// What `read` makes of the cell under `column`. `None` if the cell is empty, or if `read`
    /// fails, which is reported.
    pub fn optional<'a, T>(
        &'a self,
        column: &str,
        read: impl FnOnce(&'a CsvValue) -> Result<T, Problem>,
    ) -> Option<T> {
        self.ok_or_report(read(self.get(column)?))
    }

    /// The same as [`Row::optional`], but an empty cell is reported too.
    pub fn required<'a, T>(
        &'a self,
        column: &str,
        read: impl FnOnce(&'a CsvValue) -> Result<T, Problem>,
    ) -> Option<T> {
        self.ok_or_report(self.require(column).and_then(read))
    }

    /// A problem with the row as a whole, which points to its first cell.
    pub(super) fn problem(&self, cause: impl Display) -> Problem {
        self.values[0].problem(cause)
    }

    /// Whether it has a `name` and a number, as a row of a sheet of named things does, and a title
    /// does not.
    pub fn has_name_and_number(&self) -> bool {
        self.get("name")
            .is_some_and(|name| name.as_number().is_none())
            && self.values.iter().any(|cell| cell.as_number().is_some())
    }

    /// The cell under `column`, unless it is empty.
    pub fn get(&self, column: &str) -> Option<&CsvValue> {
        self.cell(column).filter(|value| !value.text.is_empty())
    }

    /// The cell under `column`. Fails if the cell is empty or the sheet has no such column.
    fn require(&self, column: &str) -> Result<&CsvValue, Problem> {
        if let Some(value) = self.get(column) {
            return Ok(value);
        }
        // If there is no such column, the message points to the row's first cell.
        let blamed = self.cell(column).unwrap_or(&self.values[0]);
        Err(blamed.problem(format!("`{column}` needs a value")))
    }

    /// The cell under `column`, empty or not, if the sheet has that column.
    fn cell(&self, column: &str) -> Option<&CsvValue> {
        self.values
            .iter()
            .find(|value| same_name(&value.column, column))
    }
}

/// One cell, trimmed.
#[derive(Clone, Debug)]
pub struct CsvValue {
    pub text: String,
    pub span: Span,
    /// As a spreadsheet numbers it.
    pub(super) row: u64,
    /// The name of its column, or the number of one that has no name.
    pub(super) column: String,
    /// Whether a comma in it is a decimal point.
    pub(super) decimal_comma: bool,
    /// Whether it opens with a quote that is not closed, and so holds the rest of its line.
    pub(super) has_runaway_quote: bool,
}

impl CsvValue {
    /// A problem that points to this cell, with the row and column named before `cause`.
    pub fn problem(&self, cause: impl Display) -> Problem {
        self.with_row_and_column(Problem::new(self.span.clone(), cause.to_string()))
    }

    /// A problem that points to the cell's opening quote, if that is not closed.
    pub(super) fn runaway_quote(&self) -> Option<Problem> {
        if !self.has_runaway_quote {
            return None;
        }
        let cause = "this quote is never closed, so its cell takes the rest of the line";
        let quote = self.span.start.saturating_sub(1)..self.span.start;
        let problem = Problem::new(quote, cause).with_fix("end the cell with `\"`, or remove it");
        Some(self.with_row_and_column(problem))
    }

    /// The cell as a number, if it is one. Accepts what spreadsheets write: TRUE for 1, FALSE for
    /// 0, a typographic minus, and a decimal comma if the cell is quoted or the file's separator is
    /// not a comma.
    pub fn as_number(&self) -> Option<f64> {
        let text = self.text.to_lowercase().replace(MINUS_SIGN, "-");
        match text.as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            _ if self.decimal_comma => text.replace(',', ".").parse().ok(),
            _ => text.parse().ok(),
        }
    }

    /// The cell as a number within `range`.
    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32, Problem> {
        let quoted = format!("`{}`", excerpt(&self.text));
        let Some(value) = self.as_number() else {
            return Err(self.problem(format!("{quoted} is not a number")));
        };
        check_range(self.span.clone(), &quoted, value, &range)
            .map_err(|problem| self.with_row_and_column(problem))
    }

    /// Looks up the cell's text among `options`, which are pairs of name and value. `what` is the
    /// noun for the error message, as in "unknown column".
    pub fn pick<T>(
        &self,
        what: &str,
        options: impl IntoIterator<Item = (impl Display, T)>,
    ) -> Result<T, Problem> {
        pick(&self.text, self.span.clone(), what, options)
            .map_err(|problem| self.with_row_and_column(problem))
    }

    /// Puts this cell's row and column before the problem's cause, for someone who has the file
    /// open in a spreadsheet.
    fn with_row_and_column(&self, problem: Problem) -> Problem {
        let cause = format!(
            "row {}, column {}: {}",
            self.row, self.column, problem.cause
        );
        Problem { cause, ..problem }
    }
}

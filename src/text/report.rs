//! Problems placed by line and column, and the report that shows them.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level as Severity, Renderer, Snippet};

use super::{NO_PLACE, Problem, Source, Span};

/// The most problems listed for one file. Nobody would read more.
const MAX_LISTED: usize = 200;
/// Longer lines are cut to this many bytes either side of the fault.
const CONTEXT_BYTES: usize = 600;

/// A problem with its place worked out, so that it outlives the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Located {
    pub problem: Problem,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line itself.
    pub text: String,
    /// The bytes of `text` that are at fault.
    marked: Span,
}

impl Located {
    /// Works out the column of `problem`, which starts on `line` of `source`, and copies that line
    /// for the report. A long line is cut to [`CONTEXT_BYTES`] either side of where the fault
    /// starts.
    fn new(source: &Source, problem: Problem, line: usize) -> Located {
        let text = &source.text;
        // Each offset is rounded down to a character's start, so that slicing cannot panic.
        let fault_start = text.floor_char_boundary(problem.span.start);
        let whole_line = line_around(text, fault_start);
        let shown_start = text
            .floor_char_boundary(fault_start.saturating_sub(CONTEXT_BYTES))
            .max(whole_line.start);
        let shown_end = text
            .floor_char_boundary(fault_start + CONTEXT_BYTES)
            .min(whole_line.end);
        let fault_end = text
            .floor_char_boundary(problem.span.end)
            .clamp(fault_start, shown_end);
        Located {
            problem,
            file: source.name.clone(),
            line,
            column: text[whole_line.start..fault_start].chars().count() + 1,
            text: text[shown_start..shown_end].to_owned(),
            marked: fault_start - shown_start..fault_end - shown_start,
        }
    }

    /// The problem in one line, as `file:line:column: cause`.
    pub fn headline(&self) -> String {
        format!(
            "{}:{}:{}: {}",
            self.file, self.line, self.column, self.problem.cause
        )
    }

    /// The headline, the line with the fault underlined, and the fix.
    fn render(&self, severity: Severity) -> String {
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .fold(false)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let mut group = severity.primary_title(self.headline()).element(snippet);
        if let Some(fix) = &self.problem.fix {
            group = group.element(Severity::HELP.message(fix));
        }
        Renderer::plain().render(&[group])
    }
}

/// The line of `text` that holds the byte at `offset`, without its line end.
fn line_around(text: &str, offset: usize) -> Span {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[offset..]
        .find('\n')
        .map_or(text.len(), |length| offset + length);
    start..end
}

/// Everything that is wrong with one or more files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems {
    pub list: Vec<Located>,
    /// How many more there were than anyone would read.
    pub left_out: usize,
}

impl Problems {
    /// Finds the line and column of each of `problems`, sorts them by position and drops repeats.
    /// Only the first `MAX_LISTED` given are kept; the rest are just counted.
    pub fn new(source: &Source, mut problems: Vec<Problem>) -> Problems {
        let left_out = problems.len().saturating_sub(MAX_LISTED);
        problems.truncate(MAX_LISTED);
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup();

        // Lines are counted on from one problem to the next, so the text is scanned only once.
        let mut line = 1;
        let mut counted_to = 0;
        let mut list = Vec::new();
        for problem in problems {
            let start = source.text.floor_char_boundary(problem.span.start);
            line += source.text[counted_to..start].matches('\n').count();
            counted_to = start;
            list.push(Located::new(source, problem, line));
        }
        Problems { list, left_out }
    }

    pub fn one(source: &Source, problem: Problem) -> Problems {
        Problems::new(source, vec![problem])
    }

    /// A problem with a file as a whole, such as one that cannot be read.
    pub fn of_file(name: impl fmt::Display, cause: impl fmt::Display) -> Problems {
        let source = Source::new(name.to_string(), "");
        Problems::one(&source, Problem::new(NO_PLACE, cause.to_string()))
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The first problem, in one line.
    pub fn headline(&self) -> String {
        self.list.first().map(Located::headline).unwrap_or_default()
    }

    /// Adds the problems of `other`, skipping any that are already listed.
    pub fn append(&mut self, mut other: Problems) {
        other.list.retain(|problem| !self.list.contains(problem));
        self.list.extend(other.list);
        self.left_out += other.left_out;
    }

    /// `Ok(value)` if there are no problems, and otherwise the problems as an error.
    pub fn into_result<T>(self, value: T) -> Result<T, Problems> {
        if self.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }

    /// The printed report, with each problem labelled as a warning instead of an error.
    pub fn as_warnings(&self) -> String {
        self.render(Severity::WARNING)
    }

    /// The printed report: a paragraph for each problem, then a count of any that were left out.
    fn render(&self, severity: Severity) -> String {
        let mut paragraphs: Vec<String> = self
            .list
            .iter()
            .map(|problem| problem.render(severity.clone()))
            .collect();
        if self.left_out > 0 {
            paragraphs.push(format!("and {} more problems", self.left_out));
        }
        paragraphs.join("\n\n")
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(Severity::ERROR))
    }
}

impl std::error::Error for Problems {}

//! Problems placed by line and column, and the report that shows them.

use std::cmp::Reverse;
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{NO_PLACE, Problem, Severity, Source, Span, printable};

/// The most problems listed for one file. Nobody would read more.
pub(super) const MAX_LISTED: usize = 200;
/// Longer lines are cut to this many bytes either side of the fault.
const CONTEXT_BYTES: usize = 600;

/// A problem with its place worked out, so that it outlives the text. It is safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Located {
    pub problem: Problem,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line itself, unless the file is not text.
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
        let whole_line = source.line_around(fault_start);
        let shown_start = text
            .floor_char_boundary(fault_start.saturating_sub(CONTEXT_BYTES))
            .max(whole_line.start);
        let shown_end = text
            .floor_char_boundary(fault_start + CONTEXT_BYTES)
            .min(whole_line.end);
        let fault_end = text
            .floor_char_boundary(problem.span.end)
            .clamp(fault_start, shown_end);
        let before = printable_line(&text[shown_start..fault_start]);
        let fault = printable_line(&text[fault_start..fault_end]);
        let after = printable_line(&text[fault_end..shown_end]);
        Located {
            problem: Problem {
                cause: printable(&problem.cause),
                fix: problem.fix.as_deref().map(printable),
                ..problem
            },
            file: printable(&source.name),
            line,
            column: text[whole_line.start..fault_start].chars().count() + 1,
            marked: before.len()..before.len() + fault.len(),
            text: before + &fault + &after,
        }
    }

    fn without_text(self) -> Located {
        Located {
            text: String::new(),
            marked: NO_PLACE,
            ..self
        }
    }

    pub fn severity(&self) -> Severity {
        self.problem.severity
    }

    /// The problem in one line, as `file:line:column: cause`.
    pub fn headline(&self) -> String {
        format!(
            "{}:{}:{}: {}",
            self.file, self.line, self.column, self.problem.cause
        )
    }

    /// The headline, the line with the fault underlined, and the fix.
    fn render(&self) -> String {
        let label = if self.severity().is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .fold(false)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let mut group = label.primary_title(self.headline()).element(snippet);
        if let Some(fix) = &self.problem.fix {
            group = group.element(Level::HELP.message(fix));
        }
        Renderer::plain().render(&[group])
    }
}

/// Part of a line made [`printable`], but for its tabs, which the report lays out.
fn printable_line(text: &str) -> String {
    let parts: Vec<String> = text.split('\t').map(printable).collect();
    parts.join("\t")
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
    /// Only `MAX_LISTED` are kept, the most severe first; the rest are just counted.
    pub fn new(source: &Source, mut problems: Vec<Problem>) -> Problems {
        let left_out = problems.len().saturating_sub(MAX_LISTED);
        problems.sort_by_key(|problem| Reverse(problem.severity));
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
        if !list.is_empty() && source.is_binary() {
            list = list.into_iter().map(Located::without_text).collect();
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
}

impl fmt::Display for Problems {
    /// The printed report: a paragraph for each problem, then a count of any that were left out.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut paragraphs: Vec<String> = self.list.iter().map(Located::render).collect();
        if self.left_out > 0 {
            paragraphs.push(format!("and {} more problems", self.left_out));
        }
        formatter.write_str(&paragraphs.join("\n\n"))
    }
}

impl std::error::Error for Problems {}

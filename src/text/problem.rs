//! What is wrong with a file, and where.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Source;
use crate::grid::Cell;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub span: Span,
    pub cause: String,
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

    pub fn fix(self, fix: impl Into<String>) -> Problem {
        Problem {
            fix: Some(fix.into()),
            ..self
        }
    }

    /// `value`, if it is a number within `range`.
    pub fn bound(
        span: Span,
        what: &str,
        value: f64,
        range: &RangeInclusive<f32>,
    ) -> Result<f32, Problem> {
        if range.contains(&(value as f32)) {
            return Ok(value as f32);
        }
        let cause = match value.is_nan() {
            true => format!("{what} is nan, which is not a number"),
            false => format!("{what} is out of range"),
        };
        Err(Problem::new(span, cause).fix(format!(
            "use a number from {} to {}",
            range.start(),
            range.end()
        )))
    }
}

/// A problem with its place worked out, so that it outlives the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Located {
    pub problem: Problem,
    pub file: String,
    /// Counted from 1, as is `column`, which counts characters.
    pub line: usize,
    pub column: usize,
    /// The line itself, and the bytes of it that are at fault.
    pub text: String,
    marked: Span,
}

impl Located {
    /// `file:line:column: cause`
    pub fn headline(&self) -> String {
        format!(
            "{}:{}:{}: {}",
            self.file, self.line, self.column, self.problem.cause
        )
    }

    fn render(&self, level: Level) -> String {
        let marked = AnnotationKind::Primary.span(self.marked.clone());
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .fold(false)
            .annotation(marked);
        let group = level.primary_title(self.headline()).element(snippet);
        let fix = self
            .problem
            .fix
            .as_ref()
            .map(|fix| Level::HELP.message(fix));
        Renderer::plain().render(&[group.elements(fix)])
    }
}

/// Everything that is wrong with one or more files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems {
    pub list: Vec<Located>,
    /// How many more there were than anyone would read.
    pub left_out: usize,
}

impl Problems {
    const MOST: usize = 200;
    /// Longer lines are cut to this many bytes either side of the fault.
    const CONTEXT: usize = 600;

    pub fn new(source: &Source, mut problems: Vec<Problem>) -> Problems {
        let left_out = problems.len().saturating_sub(Self::MOST);
        problems.truncate(Self::MOST);
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup();
        let text = &source.text;
        let (mut counted, mut line) = (0, 1);
        let locate = |problem: Problem| {
            let at = text.floor_char_boundary(problem.span.start);
            line += text[counted..at].matches('\n').count();
            counted = at;
            let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
            let end = text[at..]
                .find('\n')
                .map_or(text.len(), |length| at + length);
            let from = text
                .floor_char_boundary(at.saturating_sub(Self::CONTEXT))
                .max(start);
            let to = text.floor_char_boundary(at + Self::CONTEXT).min(end);
            Located {
                file: source.name.clone(),
                line,
                column: text[start..at].chars().count() + 1,
                text: text[from..to].to_owned(),
                marked: at - from..text.floor_char_boundary(problem.span.end).clamp(at, to) - from,
                problem,
            }
        };
        Problems {
            list: problems.into_iter().map(locate).collect(),
            left_out,
        }
    }

    pub fn one(source: &Source, problem: Problem) -> Problems {
        Problems::new(source, vec![problem])
    }

    /// A problem with a file as a whole, such as one that cannot be read.
    pub fn of_file(name: impl fmt::Display, cause: impl fmt::Display) -> Problems {
        Problems::one(
            &Source::new(name.to_string(), ""),
            Problem::new(0..0, cause.to_string()),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The first problem, in one line.
    pub fn headline(&self) -> String {
        self.list.first().map(Located::headline).unwrap_or_default()
    }

    pub fn append(&mut self, other: Problems) {
        let new: Vec<_> = other
            .list
            .into_iter()
            .filter(|problem| !self.list.contains(problem))
            .collect();
        self.list.extend(new);
        self.left_out += other.left_out;
    }

    /// `value`, if nothing is wrong.
    pub fn or<T>(self, value: T) -> Result<T, Problems> {
        if self.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }

    /// The report for problems that do not stop a file from being used.
    pub fn as_warnings(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level) -> String {
        let reports = self
            .list
            .iter()
            .map(|problem| problem.render(level.clone()));
        let rest = (self.left_out > 0).then(|| format!("and {} more problems", self.left_out));
        reports.chain(rest).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR))
    }
}

impl std::error::Error for Problems {}

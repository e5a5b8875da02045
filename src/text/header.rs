//! The row of a CSV file that names its columns: finding it, and checking the names.

use super::names::{is_misspelling, is_variation, snake_case};
use super::records::Records;
use super::{CsvValue, NO_PLACE, Problem, Source, excerpt, same_name};

/// What people call a column that they write anything in.
const NOTES_NAMES: [&str; 4] = ["notes", "note", "comment", "comments"];
/// The most lines of a title, besides blank ones, that are passed over in search of the header.
const MAX_TITLE_LINES: usize = 50;

pub struct Header {
    /// Notes and unnamed columns are among them, so that indices match.
    pub cells: Vec<CsvValue>,
}

impl Header {
    /// Finds the first row that names every `required` column, passing over any title above it.
    /// Returns it with the records below it.
    pub fn find<'a>(
        source: &'a Source,
        required: &[&str],
    ) -> Result<(Header, Records<'a>), Problem> {
        let mut attempts = Vec::new();
        for (header, records) in Header::candidates(source) {
            if required.iter().all(|name| header.has(name)) {
                return Ok((header, records));
            }
            attempts.push(header);
        }
        if source.is_binary() {
            return Err(Problem::not_text());
        }
        Err(explain_no_header(&attempts, required))
    }

    /// Each of the file's first rows as a header, with the records below it.
    pub fn candidates(source: &Source) -> impl Iterator<Item = (Header, Records<'_>)> {
        let text = source.text.as_str();
        let lines = filled_lines(text).take(MAX_TITLE_LINES + 1);
        lines.map_while(|(start, line)| {
            let mut records = Records::new(text, start..text.len(), guess_separator(line, text));
            let cells = records.next()?;
            Some((Header { cells }, records))
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.cells.iter().any(|cell| same_name(&cell.text, name))
    }

    /// How many of `names` it has, counting near misses.
    pub fn likeness_to(&self, names: &[&str]) -> usize {
        let is_attempted = |name: &str| self.has(name) || self.near_miss_of(name).is_some();
        names.iter().filter(|name| is_attempted(name)).count()
    }

    fn near_miss_of(&self, name: &str) -> Option<&CsvValue> {
        // A lone cell is a title, or a whole row with a separator that is not known.
        if self.cells.len() == 1 {
            return None;
        }
        self.columns()
            .find(|cell| self.column_meant_by(&cell.text, &[name]).is_some())
    }

    /// The index of the last column that has a name, if it is one of notes.
    pub fn final_notes(&self) -> Option<usize> {
        let index = self.cells.iter().rposition(|cell| !cell.text.is_empty())?;
        is_notes(&self.cells[index].text).then_some(index)
    }

    /// The name of the column at `index`, if it has one.
    pub fn name(&self, index: usize) -> Option<&str> {
        let name = self.cells.get(index)?.text.as_str();
        if name.is_empty() { None } else { Some(name) }
    }

    /// The cells, leaving out unnamed columns and columns of notes.
    pub fn columns(&self) -> impl Iterator<Item = &CsvValue> {
        self.data_columns().map(|index| &self.cells[index])
    }

    /// The indices of the [`Header::columns`].
    pub fn data_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&index| self.name(index).is_some_and(|name| !is_notes(name)))
    }

    /// A problem for each of the `known` columns that is there twice, and for each other column
    /// that seems meant for a known one. The rest are the designer's own.
    pub fn mistakes(&self, known: &[&str]) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut seen: Vec<&str> = Vec::new();
        for cell in self.columns() {
            let name = excerpt(&cell.text);
            if let Some(&column) = known.iter().find(|column| same_name(column, &cell.text)) {
                if seen.contains(&column) {
                    problems.push(cell.problem(format!("`{name}` is there twice")));
                }
                seen.push(column);
            } else if let Some(meant) = self.column_meant_by(&cell.text, known) {
                let fix = format!("did you mean `{meant}`? If not, give it a name less like that");
                let problem = cell.problem(format!("unknown column `{name}`"));
                problems.push(problem.with_fix(fix));
            }
        }
        problems
    }

    /// The one of the `known` columns that the unknown `name` is a near miss of, if any. A column
    /// that the header lacks is suspected on less evidence, since its values would be lost.
    fn column_meant_by<'a>(&self, name: &str, known: &[&'a str]) -> Option<&'a str> {
        if snake_case(name).split('_').any(is_notes) {
            return None;
        }
        let misspelt = known.iter().find(|column| is_misspelling(name, column));
        let mut absent = known.iter().filter(|column| !self.has(column));
        misspelt
            .or_else(|| absent.find(|column| is_variation(name, column)))
            .copied()
    }
}

/// Why none of `candidates`, the file's first rows, is a header with all the `required` columns.
fn explain_no_header(candidates: &[Header], required: &[&str]) -> Problem {
    let advice = format!(
        "put a row above the values that names the columns, such as: {}",
        required.join(",")
    );
    // `max_by_key` returns the last of equals.
    let attempt = candidates
        .iter()
        .rev()
        .max_by_key(|header| header.likeness_to(required));
    if let Some(header) = attempt
        && header.likeness_to(required) > 0
        && let Some(missing) = required.iter().find(|name| !header.has(name))
    {
        let cause = format!("the header has no `{missing}` column");
        if let Some(cell) = header.near_miss_of(missing) {
            let fix = format!("did you mean `{missing}`?");
            return cell.problem(cause).with_fix(fix);
        }
        let fix = format!("it must name at least these: {}", required.join(","));
        return header.cells[0].problem(cause).with_fix(fix);
    }
    match candidates.first() {
        Some(first) => first.cells[0].problem("the file has no header"),
        None => Problem::new(NO_PLACE, "the file is empty"),
    }
    .with_fix(advice)
}

/// The lines of `text` that are not blank, each with the byte at which it starts.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_start = 0;
    let lines = text.split_inclusive('\n').map(move |line| {
        let start = next_start;
        next_start += line.len();
        (start, line)
    });
    lines.filter(|(_, line)| !is_blank_line(line))
}

/// Whether `line` is a row of empty cells: only whitespace, separators and the quotes of `""`.
fn is_blank_line(line: &str) -> bool {
    line.chars()
        .all(|character| character.is_whitespace() || matches!(character, ',' | ';' | '"'))
}

/// The separator that occurs most often in `header`, a line of `file`. One that the file declares
/// wins a tie, then a comma, then a semicolon.
fn guess_separator(header: &str, file: &str) -> u8 {
    // `max_by_key` returns the last of equals, so the order here settles ties.
    [b'\t', b';', b',']
        .into_iter()
        .chain(declared_separator(file))
        .max_by_key(|&separator| header.matches(char::from(separator)).count())
        .unwrap_or(b',')
}

/// The separator that a first line such as `sep=;` gives, which is Excel's convention.
fn declared_separator(file: &str) -> Option<u8> {
    let rest = file.trim_start_matches('"').strip_prefix("sep=")?;
    rest.bytes().next().filter(u8::is_ascii_punctuation)
}

fn is_notes(column: &str) -> bool {
    NOTES_NAMES.iter().any(|name| same_name(name, column))
}

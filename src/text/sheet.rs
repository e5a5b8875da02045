//! Reading CSV as spreadsheets save it: any separator, letter case, padding and column order, with
//! a title above the header and columns of the designer's own.

use super::header::Header;
use super::names::is_very_like;
use super::records::Records;
use super::report::MAX_LISTED;
use super::{CsvValue, Problem, Problems, Row, Severity, Source, excerpt, same_name};

/// A CSV file: a header that names the columns, then rows.
pub struct Sheet<'a> {
    source: &'a Source,
    header: Header,
    records: Records<'a>,
    /// The indices of the columns that are read. The rest are notes, or the designer's own.
    data_columns: Vec<usize>,
    max_rows: Option<usize>,
}

impl<'a> Sheet<'a> {
    /// Starts reading a CSV file below its header. Fails if no row names every `required` column.
    pub fn open(source: &'a Source, required: &[&str]) -> Result<Sheet<'a>, Problems> {
        match Header::find(source, required) {
            Ok((header, records)) => Ok(Sheet {
                source,
                data_columns: header.data_columns().collect(),
                header,
                records,
                max_rows: None,
            }),
            Err(problem) => Err(Problems::one(source, problem)),
        }
    }

    /// Whether a row of `source` names every `required` column, if near misses count.
    pub fn has_header_like(source: &Source, required: &[&str]) -> bool {
        Header::candidates(source).any(|(header, _)| header.likeness_to(required) == required.len())
    }

    /// A warning for each quote that is never closed, in a sheet with the `required` columns.
    pub fn quote_warnings(source: &Source, required: &[&str]) -> Problems {
        let Ok(sheet) = Sheet::open(source, required) else {
            return Problems::default();
        };
        let below = sheet.records.flatten();
        let cells = sheet.header.cells.into_iter().chain(below);
        let warnings = cells
            .filter_map(|cell| cell.runaway_quote())
            .map(|problem| problem.with_severity(Severity::Warning));
        Problems::new(source, warnings.collect())
    }

    /// A warning for each column that is very like one of the `known`, for a sheet in which a
    /// column may have any name.
    pub fn spelling_warnings(&self, known: &[&str]) -> Problems {
        let mut warnings = Vec::new();
        for cell in self.columns() {
            if !known.iter().any(|name| same_name(name, &cell.text))
                && let Some(meant) = known.iter().find(|name| is_very_like(&cell.text, name))
            {
                let cause = format!("`{}` does not set `{meant}`", excerpt(&cell.text));
                let warning = cell.problem(cause).with_severity(Severity::Warning);
                warnings.push(warning.with_fix(format!("did you mean `{meant}`?")));
            }
        }
        Problems::new(self.source, warnings)
    }

    /// Fails if one of the `known` columns is there twice, or another is a near miss of one.
    pub fn with_columns(mut self, known: &[&str]) -> Result<Self, Problems> {
        let cells = &self.header.cells;
        self.data_columns
            .retain(|&index| known.iter().any(|name| same_name(name, &cells[index].text)));
        Problems::new(self.source, self.header.mistakes(known)).into_result(self)
    }

    /// Fails if a line above the header `is_data`, and so would be lost as a title. Sorting a sheet
    /// along with its header does that.
    pub fn with_no_data_above(self, is_data: fn(&Row) -> bool) -> Result<Self, Problems> {
        for cells in self.records.above().filter(|cells| !self.is_comment(cells)) {
            let row = self.row_of(cells);
            if is_data(&row) {
                let problem = row.problem("this row is above the header");
                let problem = problem.with_fix("move the header above all the rows");
                return Err(Problems::one(self.source, problem));
            }
        }
        Ok(self)
    }

    /// Makes [`Sheet::read_rows`] fail if there are more than `max_rows`.
    pub fn with_at_most(self, max_rows: usize) -> Self {
        Sheet {
            max_rows: Some(max_rows),
            ..self
        }
    }

    /// The header's cells, leaving out unnamed columns and columns of notes.
    pub fn columns(&self) -> impl Iterator<Item = &CsvValue> {
        self.header.columns()
    }

    /// Calls `read` on each row that holds data. Fails with all that it reported through the rows,
    /// and with any text that lies under no column name.
    pub fn read_rows(mut self, mut read: impl FnMut(&Row)) -> Result<(), Problems> {
        let mut problems = Vec::new();
        let mut rows_read = 0;
        while problems.len() < MAX_LISTED
            && let Some(cells) = self.records.next()
        {
            if self.is_comment(&cells) {
                continue;
            }
            // The row's other cells may have slid out of their columns too, so it is not read.
            if let Some(problem) = self.stray_text_in(&cells) {
                problems.push(problem);
                continue;
            }
            if !self.holds_data(&cells) {
                continue;
            }
            if self.max_rows == Some(rows_read) {
                let cause = format!("there can be at most {rows_read} rows");
                problems.push(cells[0].problem(cause));
                break;
            }
            rows_read += 1;
            let runaway_quote = cells.iter().find_map(CsvValue::runaway_quote);
            let row = self.row_of(cells);
            read(&row);
            let mistakes = row.problems.take();
            match runaway_quote {
                Some(cause) if !mistakes.is_empty() => problems.push(cause),
                Some(_) | None => problems.extend(mistakes),
            }
        }
        Problems::new(self.source, problems).into_result(())
    }

    /// Whether a row has `#` where its data would start. A sheet of named things can have data such
    /// as `#1 fan` or `#ff0000`, so there a space must follow.
    fn is_comment(&self, cells: &[CsvValue]) -> bool {
        let text = &cells[0].text;
        if !text.starts_with('#') || !self.data_columns.contains(&0) {
            return false;
        }
        let words = text.trim_start_matches('#');
        if is_spreadsheet_error(words) {
            return false;
        }
        words.is_empty() || words.starts_with(' ') || !self.header.has("name")
    }

    fn holds_data(&self, cells: &[CsvValue]) -> bool {
        let is_filled = |index: usize| cells.get(index).is_some_and(|cell| !cell.text.is_empty());
        self.data_columns.iter().copied().any(is_filled)
    }

    /// A problem if one of a row's `cells` has text in a column that the header does not name. The
    /// first column needs no name, as it may only label the rows.
    fn stray_text_in(&self, cells: &[CsvValue]) -> Option<Problem> {
        for (index, cell) in self.without_final_note(cells).iter().enumerate().skip(1) {
            if self.header.name(index).is_none() && !cell.text.is_empty() {
                let cause = format!("`{}` is under no column name", excerpt(&cell.text));
                let fix = "give the column a name, or check for a comma inside a number";
                return Some(cell.problem(cause).with_fix(fix));
            }
        }
        None
    }

    /// A row's `cells`, less a note at its end, which may have separators in it. A note that starts
    /// with a number or with nothing is more likely a cell that a decimal comma has pushed along.
    fn without_final_note<'b>(&self, cells: &'b [CsvValue]) -> &'b [CsvValue] {
        if let Some(index) = self.header.final_notes()
            && let Some(note) = cells.get(index)
            && !note.text.is_empty()
            && note.as_number().is_none()
        {
            return &cells[..index];
        }
        cells
    }

    /// Names `cells` after their columns, and adds empty ones to a short row. Messages about an
    /// added cell point to the end of the row's last real cell.
    fn row_of(&self, mut cells: Vec<CsvValue>) -> Row {
        let last = cells[cells.len() - 1].clone();
        let empty = CsvValue {
            text: String::new(),
            span: last.span.end..last.span.end,
            ..last
        };
        cells.resize(self.header.cells.len(), empty);
        for (index, cell) in cells.iter_mut().enumerate() {
            if let Some(name) = self.header.name(index) {
                cell.column = excerpt(name);
            }
        }
        Row::new(cells)
    }
}

/// Whether `words`, after a `#`, are what a spreadsheet writes for a formula that failed, such as
/// `DIV/0!`, `NAME?` or `N/A`.
fn is_spreadsheet_error(words: &str) -> bool {
    let is_one_word_in_capitals = !words.contains(|c: char| c.is_lowercase() || c == ' ');
    words == "N/A" || (is_one_word_in_capitals && words.ends_with(['!', '?']))
}

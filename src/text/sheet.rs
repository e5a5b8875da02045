//! Reading CSV as spreadsheets save it: any separator, letter case, padding and column order, with
//! a title above the header and columns of the designer's own.

use super::header::Header;
use super::records::Records;
use super::report::MAX_LISTED;
use super::{CsvValue, Problem, Problems, Row, Source, excerpt};

/// A CSV file: a header that names the columns, then rows.
pub struct Sheet<'a> {
    source: &'a Source,
    header: Header,
    records: Records<'a>,
    max_rows: Option<usize>,
}

impl<'a> Sheet<'a> {
    /// Starts reading a CSV file below its header. Fails if no row names every `required` column.
    pub fn open(source: &'a Source, required: &[&str]) -> Result<Sheet<'a>, Problems> {
        match Header::find(source, required) {
            Ok((header, records)) => Ok(Sheet {
                source,
                header,
                records,
                max_rows: None,
            }),
            Err(problem) => Err(Problems::one(source, problem)),
        }
    }

    /// Fails if one of the `known` columns is there twice, or another is a near miss of one.
    pub fn with_columns(self, known: &[&str]) -> Result<Self, Problems> {
        Problems::new(self.source, self.header.mistakes(known)).into_result(self)
    }

    /// Fails if a line above the header `is_data`, and so would be lost as a title. Sorting a sheet
    /// along with its header does that.
    pub fn with_no_data_above(self, is_data: fn(&Row) -> bool) -> Result<Self, Problems> {
        for cells in self.records.above() {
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

    /// Calls `read` on each row that is not blank. Fails with all that it reported through the
    /// rows, and with any text that lies under no column name.
    pub fn read_rows(mut self, mut read: impl FnMut(&Row)) -> Result<(), Problems> {
        let mut problems = Vec::new();
        let mut rows_read = 0;
        while problems.len() < MAX_LISTED
            && let Some(cells) = self.records.next()
        {
            if self.max_rows == Some(rows_read) {
                let cause = format!("there can be at most {rows_read} rows");
                problems.push(cells[0].problem(cause));
                break;
            }
            rows_read += 1;
            // The row's other cells may have slid out of their columns too, so it is not read.
            if let Some(problem) = self.stray_text_in(&cells) {
                problems.push(problem);
                continue;
            }
            let row = self.row_of(cells);
            read(&row);
            problems.extend(row.problems.take());
        }
        Problems::new(self.source, problems).into_result(())
    }

    /// A problem if one of a row's `cells` has text in a column that the header does not name.
    fn stray_text_in(&self, cells: &[CsvValue]) -> Option<Problem> {
        for (index, cell) in cells.iter().enumerate() {
            if self.header.name(index).is_none() && !cell.text.is_empty() {
                let cause = format!("`{}` is under no column name", excerpt(&cell.text));
                let fix = "give the column a name, or check for a comma inside a number";
                return Some(cell.problem(cause).with_fix(fix));
            }
        }
        None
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

//! Reading CSV as spreadsheets save it: any separator, letter case, padding and column order.

use csv::StringRecord;

use super::{CsvValue, NO_PLACE, Problem, Row, Source, excerpt, same_name};

/// The name of the column that people may write anything in.
const NOTES: &str = "notes";
/// Every name that such a column may go by.
const NOTES_NAMES: [&str; 4] = [NOTES, "note", "comment", "comments"];
/// No real sheet is this wide, and cells past it would only cost memory.
const MAX_COLUMNS: usize = 256;

/// A CSV file: a header that names the columns, then rows.
pub struct Sheet<'a> {
    source: &'a Source,
    separator: u8,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
    /// The header's cells. Notes and unnamed columns are among them, so that indices match.
    header: Vec<CsvValue>,
}

impl<'a> Sheet<'a> {
    /// Starts reading a CSV file: guesses its separator and reads its header. Fails if the header
    /// lacks a `required` column or repeats a column.
    pub fn open(source: &'a Source, required: &[&str]) -> Result<Sheet<'a>, Problem> {
        let separator = guess_separator(&source.text);
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(source.text.as_bytes())
            .into_records();
        let mut sheet = Sheet {
            source,
            separator,
            records,
            header: Vec::new(),
        };
        sheet.header = sheet.read_header(required)?;
        sheet.check_no_column_repeats()?;
        Ok(sheet)
    }

    /// The header's cells, leaving out unnamed columns and columns of notes.
    pub fn columns(&self) -> impl Iterator<Item = &CsvValue> {
        self.header
            .iter()
            .filter(|name| !name.text.is_empty() && !is_notes_column(&name.text))
    }

    /// Fails if the sheet has a named column that is neither in `known` nor a column of notes.
    pub fn allow_only(self, known: &[&str]) -> Result<Self, Problem> {
        for column in self.columns() {
            let allowed = known.iter().chain(&[NOTES]);
            // `pick` is called only for its error, which suggests the nearest allowed name.
            column.pick("column", allowed.map(|name| (name, ())))?;
        }
        Ok(self)
    }

    /// Reads the first row that is not blank, and checks that it names every `required` column.
    fn read_header(&mut self, required: &[&str]) -> Result<Vec<CsvValue>, Problem> {
        let advice = format!(
            "the first row must name the columns, such as: {}",
            required.join(",")
        );
        let Some(header) = self.next_values() else {
            return Err(Problem::new(NO_PLACE, "the file is empty").with_fix(advice));
        };
        let first_cell = &header[0];
        // A row with none of the required names is probably a title, not a faulty header.
        if !required.iter().any(|name| has_column(&header, name)) {
            let cause = format!("`{}` is not a column name", excerpt(&first_cell.text));
            let fix = format!("remove any title above the header: {advice}");
            return Err(first_cell.problem(cause).with_fix(fix));
        }
        if let Some(missing) = required.iter().find(|name| !has_column(&header, name)) {
            let cause = format!("the header has no `{missing}` column");
            return Err(first_cell.problem(cause).with_fix(advice));
        }
        Ok(header)
    }

    fn check_no_column_repeats(&self) -> Result<(), Problem> {
        let mut earlier: Vec<&str> = Vec::new();
        for column in self.columns() {
            if earlier.iter().any(|name| same_name(name, &column.text)) {
                return Err(column.problem(format!("`{}` is there twice", excerpt(&column.text))));
            }
            earlier.push(&column.text);
        }
        Ok(())
    }

    /// The name of the column at `index`, if it has one.
    fn column_name(&self, index: usize) -> Option<&str> {
        let name = self.header.get(index)?.text.as_str();
        if name.is_empty() { None } else { Some(name) }
    }

    /// What messages call the column at `index`: its name, or else its number counted from 1.
    fn column_label(&self, index: usize) -> String {
        match self.column_name(index) {
            Some(name) => excerpt(name),
            None => (index + 1).to_string(),
        }
    }

    /// Reads the next row that is not blank, and returns its cells, each with its place in the file
    /// for error messages. Records that the CSV reader cannot read are skipped.
    fn next_values(&mut self) -> Option<Vec<CsvValue>> {
        let mut readable = self.records.by_ref().flatten();
        let record = readable.find(|record| !is_blank_record(record))?;
        let position = record.position()?;
        let file = &self.source.text;

        // The CSV reader counts the empty lines before a row as part of that row. Skip them.
        let record_start = file.floor_char_boundary(position.byte() as usize);
        let empty_lines = file[record_start..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();
        let row = position.line() + empty_lines as u64;

        // The reader gives no position for a field, so add up the lengths of the fields before it.
        let mut field_start = record_start + empty_lines;
        let mut values = Vec::new();
        for (index, field) in record.iter().take(MAX_COLUMNS).enumerate() {
            let is_quoted = file[file.floor_char_boundary(field_start)..].starts_with('"');
            let padding = field.len() - field.trim_start().len();
            let mut text_start = field_start + padding;
            let mut length_in_file = field.len();
            if is_quoted {
                text_start += 1;
                // In the file a quote stands at each end, and each one inside is doubled.
                length_in_file += 2 + field.matches('"').count();
            }
            // The reader leaves the quotes on a field that has padding before them.
            let text = field.trim().trim_matches('"').trim();
            values.push(CsvValue {
                text: text.to_owned(),
                span: text_start..text_start + text.len(),
                row,
                column: self.column_label(index),
                // A comma can be part of a number only where it would not have ended the cell.
                decimal_comma: is_quoted || self.separator != b',',
            });
            // One more for the separator.
            field_start += length_in_file + 1;
        }
        Some(values)
    }

    /// Fails if a row has text in a column that the header does not name.
    fn check_no_stray_values(&self, values: &[CsvValue]) -> Result<(), Problem> {
        for (index, value) in values.iter().enumerate() {
            if self.column_name(index).is_none() && !value.text.is_empty() {
                let cause = format!("`{}` is under no column name", excerpt(&value.text));
                let fix = "name the column `notes`, or check for a comma inside a number";
                return Err(value.problem(cause).with_fix(fix));
            }
        }
        Ok(())
    }

    /// Adds empty cells to a short row until it has one for each column of the header. Messages
    /// about an added cell point to the end of the row's last real cell.
    fn pad_to_header(&self, values: &mut Vec<CsvValue>) {
        let Some(last) = values.last().cloned() else {
            return;
        };
        for name in self.header.iter().skip(values.len()) {
            values.push(CsvValue {
                text: String::new(),
                span: last.span.end..last.span.end,
                column: excerpt(&name.text),
                ..last
            });
        }
    }
}

impl Iterator for Sheet<'_> {
    type Item = Result<Row, Problem>;

    /// The next row that is not blank, with a cell for every column. A row with text under no
    /// column name is an error, and reading can go on after it.
    fn next(&mut self) -> Option<Self::Item> {
        let mut values = self.next_values()?;
        if let Err(problem) = self.check_no_stray_values(&values) {
            return Some(Err(problem));
        }
        self.pad_to_header(&mut values);
        Some(Ok(Row { values }))
    }
}

/// The separator (tab, semicolon or comma) that occurs most often in the header line. A comma wins
/// a tie, and then a semicolon.
fn guess_separator(text: &str) -> u8 {
    let header = text
        .lines()
        .find(|line| !is_blank_line(line))
        .unwrap_or_default();
    // `max_by_key` returns the last of equals, so the order here settles ties.
    [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|&separator| header.matches(char::from(separator)).count())
        .unwrap_or(b',')
}

/// Whether `line` is a row of empty cells: only whitespace, separators and the quotes of `""`.
fn is_blank_line(line: &str) -> bool {
    line.chars()
        .all(|character| character.is_whitespace() || matches!(character, ',' | ';' | '"'))
}

fn is_blank_record(record: &StringRecord) -> bool {
    record.iter().all(|field| field.trim().is_empty())
}

/// Whether `column` is headed "notes" or the like. People may write anything under such a column.
fn is_notes_column(column: &str) -> bool {
    NOTES_NAMES.iter().any(|name| same_name(name, column))
}

fn has_column(header: &[CsvValue], name: &str) -> bool {
    header.iter().any(|column| same_name(&column.text, name))
}

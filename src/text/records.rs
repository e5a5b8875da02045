//! The records of a CSV file, as cells that know where they lie.

use csv::StringRecord;

use super::{CsvValue, Span};

/// No real sheet is this wide, and cells past it would only cost memory.
const MAX_COLUMNS: usize = 256;

/// Reads the records in a part of a file, leaving out those that are blank or unreadable. Each
/// cell's column is given by its number.
pub struct Records<'a> {
    file: &'a str,
    /// The byte of `file` at which the part starts.
    start: usize,
    lines_before: u64,
    separator: u8,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
}

impl<'a> Records<'a> {
    /// `part` must start at the start of a line of `file`.
    pub fn new(file: &'a str, part: Span, separator: u8) -> Records<'a> {
        Records {
            file,
            start: part.start,
            lines_before: file[..part.start].matches('\n').count() as u64,
            separator,
            records: csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .from_reader(file[part].as_bytes())
                .into_records(),
        }
    }

    /// Starts reading the part of the file that lies above this one.
    pub fn above(&self) -> Records<'a> {
        Records::new(self.file, 0..self.start, self.separator)
    }

    /// The cells of `record`, which is the file's `row` and starts at its byte `record_start`.
    fn cells(&self, record: &StringRecord, row: u64, record_start: usize) -> Vec<CsvValue> {
        let file = self.file;
        // The reader gives no position for a field, so add up the lengths of the fields before it.
        let mut field_start = record_start;
        let mut cells = Vec::new();
        for (index, field) in record.iter().take(MAX_COLUMNS).enumerate() {
            let written = &file[file.floor_char_boundary(field_start)..];
            let is_quoted = written.starts_with('"');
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
            cells.push(CsvValue {
                text: text.to_owned(),
                span: text_start..text_start + text.len(),
                row,
                column: (index + 1).to_string(),
                // A comma can be part of a number only where it would not have ended the cell.
                decimal_comma: is_quoted || self.separator != b',',
                has_runaway_quote: is_quoted && is_runaway(field, written),
            });
            // One more for the separator.
            field_start += length_in_file + 1;
        }
        cells
    }
}

impl Iterator for Records<'_> {
    /// Never empty.
    type Item = Vec<CsvValue>;

    fn next(&mut self) -> Option<Vec<CsvValue>> {
        let mut readable = self.records.by_ref().flatten();
        let record = readable.find(|record| !is_blank(record))?;
        let position = record.position()?;

        // The CSV reader counts the empty lines before a row as part of that row. Skip them.
        let start = self
            .file
            .floor_char_boundary(self.start + position.byte() as usize);
        let empty_lines = self.file[start..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();
        let row = self.lines_before + position.line() + empty_lines as u64;
        Some(self.cells(&record, row, start + empty_lines))
    }
}

fn is_blank(record: &StringRecord) -> bool {
    record.iter().all(|field| field.trim().is_empty())
}

/// Whether the quoted `field`, with which `written` starts, has taken in further lines for want of
/// a closing quote. The reader ends such a field at the next quote, or with the file.
fn is_runaway(field: &str, written: &str) -> bool {
    field.trim_end().contains('\n')
        && !written.starts_with(&format!("\"{}\"", field.replace('"', "\"\"")))
}

//! The records of a CSV file, as cells that know where they lie.

use csv::StringRecord;

use super::{CsvValue, Span};

/// No real sheet is this wide, and cells past it would only cost memory.
const MAX_COLUMNS: usize = 256;

/// Reads the records in a part of a file, leaving out those that are blank or unreadable. Each
/// cell's column is given by its number.
pub struct Records<'a> {
    file: &'a str,
    /// Where the part starts in `file`.
    first_byte: usize,
    /// The bytes of `file` that `records` is reading, and the lines above those.
    part: Span,
    lines_before: u64,
    separator: u8,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
}

impl<'a> Records<'a> {
    /// `part` must start at the start of a line of `file`.
    pub fn new(file: &'a str, part: Span, separator: u8) -> Records<'a> {
        Records {
            file,
            first_byte: part.start,
            lines_before: count_lines(&file[..part.start]),
            separator,
            records: reader_of(&file[part.clone()], separator),
            part,
        }
    }

    /// Starts reading the part of the file that lies above this one.
    pub fn above(&self) -> Records<'a> {
        Records::new(self.file, 0..self.first_byte, self.separator)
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

    /// If one of a record's `cells` opens with a quote that is never closed, ends it with its line,
    /// and goes on reading from the next, so that the rows below are not lost.
    fn close_runaway_quote(&mut self, cells: &mut Vec<CsvValue>, record_start: usize) {
        let Some(index) = cells.iter().position(|cell| cell.has_runaway_quote) else {
            return;
        };
        cells.truncate(index + 1);
        let cell = &mut cells[index];
        let start = self
            .file
            .floor_char_boundary(cell.span.start)
            .min(self.part.end);
        let line = self.file[start..self.part.end]
            .lines()
            .next()
            .unwrap_or_default();
        cell.text = line.trim().to_owned();
        cell.span = start..start + line.len();

        self.part.start = cell.span.end;
        self.lines_before = cell.row - 1 + count_lines(&self.file[record_start..start]);
        self.records = reader_of(&self.file[self.part.clone()], self.separator);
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
            .floor_char_boundary(self.part.start + position.byte() as usize);
        let empty_lines = self.file[start..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();
        let row = self.lines_before + position.line() + empty_lines as u64;
        let record_start = start + empty_lines;
        let mut cells = self.cells(&record, row, record_start);
        self.close_runaway_quote(&mut cells, record_start);
        Some(cells)
    }
}

fn reader_of(text: &str, separator: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
        .into_records()
}

fn count_lines(text: &str) -> u64 {
    text.matches('\n').count() as u64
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

//! Reading CSV as spreadsheets save it: any separator, letter case, padding and column order.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Problem, Source, Span, excerpt, pick, same_name};

/// The name of the column that people may write anything in.
const NOTES: [&str; 4] = ["notes", "note", "comment", "comments"];

/// A CSV file: a header that names the columns, then rows.
pub struct Sheet<'a> {
    source: &'a Source,
    separator: u8,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
    /// The header's cells. Notes and unnamed columns are among them, so that indices match.
    pub header: Vec<Value>,
}

/// One cell, trimmed.
#[derive(Clone, Debug)]
pub struct Value {
    pub text: String,
    pub span: Span,
    /// Its row as a spreadsheet numbers it, and the name of its column.
    row: u64,
    column: String,
    decimal_comma: bool,
}

pub struct Row {
    values: Vec<Value>,
}

impl<'a> Sheet<'a> {
    /// Reads the header, which must hold every `required` column.
    pub fn open(source: &'a Source, required: &[&str]) -> Result<Sheet<'a>, Problem> {
        let blank = |line: &&str| {
            line.chars()
                .all(|c| c.is_whitespace() || ",;\"".contains(c))
        };
        let first = source
            .text
            .lines()
            .find(|line| !blank(line))
            .unwrap_or_default();
        let separator = [b'\t', b';', b',']
            .into_iter()
            .max_by_key(|&sign| first.matches(sign as char).count());
        let separator = separator.unwrap_or(b',');
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(separator);
        let records = builder.from_reader(source.text.as_bytes()).into_records();
        let mut sheet = Sheet {
            source,
            separator,
            records,
            header: Vec::new(),
        };

        let wanted = format!(
            "the first row must name the columns, such as: {}",
            required.join(",")
        );
        let Some(header) = sheet.next_values() else {
            return Err(Problem::new(0..0, "the file is empty").fix(wanted));
        };
        let has = |name: &&str| header.iter().any(|value| same_name(&value.text, name));
        if !required.iter().any(has) {
            let problem = header[0].problem(format!(
                "`{}` is not a column name",
                excerpt(&header[0].text)
            ));
            return Err(problem.fix(format!("remove any title above the header: {wanted}")));
        }
        if let Some(missing) = required.iter().find(|name| !has(name)) {
            return Err(header[0]
                .problem(format!("the header has no `{missing}` column"))
                .fix(wanted));
        }
        sheet.header = header;
        let columns: Vec<&Value> = sheet.columns().collect();
        let repeats = |&(i, value): &(usize, &&Value)| {
            columns[..i].iter().any(|v| same_name(&v.text, &value.text))
        };
        match columns.iter().enumerate().find(repeats) {
            Some((_, again)) => {
                Err(again.problem(format!("`{}` is there twice", excerpt(&again.text))))
            }
            None => Ok(sheet),
        }
    }

    /// The header's cells that name data.
    pub fn columns(&self) -> impl Iterator<Item = &Value> {
        let is_notes = |name: &str| NOTES.iter().any(|notes| same_name(notes, name));
        self.header
            .iter()
            .filter(move |value| !value.text.is_empty() && !is_notes(&value.text))
    }

    /// Refuses any column but these and notes.
    pub fn only(self, known: &[&str]) -> Result<Self, Problem> {
        for column in self.columns() {
            column.pick(
                "column",
                known.iter().chain(&NOTES[..1]).map(|name| (name, ())),
            )?;
        }
        Ok(self)
    }

    /// The cells of the next row that is not blank.
    fn next_values(&mut self) -> Option<Vec<Value>> {
        /// No real sheet is this wide, and cells past it would only cost memory.
        const MOST_COLUMNS: usize = 256;
        let blank = |record: &csv::StringRecord| record.iter().all(|text| text.trim().is_empty());
        let record = self
            .records
            .by_ref()
            .flatten()
            .find(|record| !blank(record))?;
        let (position, whole) = (record.position()?, &self.source.text);
        let start = whole.floor_char_boundary(position.byte() as usize);
        // The reader counts the empty lines before a row as part of it.
        let skipped = whole[start..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();
        let mut at = start + skipped;
        let values = record
            .iter()
            .take(MOST_COLUMNS)
            .enumerate()
            .map(|(index, raw)| {
                let rest = &whole[whole.floor_char_boundary(at)..];
                let quoted = if rest.starts_with('"') {
                    2 + raw.matches('"').count()
                } else {
                    0
                };
                let from = at + raw.len() - raw.trim_start().len() + quoted.min(1);
                at += raw.len() + quoted + 1;
                let text = raw.trim().trim_matches('"').trim().to_owned();
                let named = self.header.get(index).filter(|name| !name.text.is_empty());
                Value {
                    span: from..from + text.len(),
                    text,
                    row: position.line() + skipped as u64,
                    column: named
                        .map_or_else(|| (index + 1).to_string(), |name| excerpt(&name.text)),
                    decimal_comma: self.separator != b',' || quoted > 0,
                }
            });
        Some(values.collect())
    }
}

impl Iterator for Sheet<'_> {
    type Item = Result<Row, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut values = self.next_values()?;
        let unnamed = |index: usize| {
            self.header
                .get(index)
                .is_none_or(|name| name.text.is_empty())
        };
        if let Some((_, stray)) = values
            .iter()
            .enumerate()
            .find(|(i, v)| unnamed(*i) && !v.text.is_empty())
        {
            let problem = stray.problem(format!(
                "`{}` is under no column name",
                excerpt(&stray.text)
            ));
            return Some(Err(problem.fix(
                "name the column `notes`, or check for a comma inside a number",
            )));
        }
        // A row may stop short; its missing cells are empty.
        let last = values.last()?.clone();
        let missing = self.header.iter().skip(values.len()).map(|name| Value {
            text: String::new(),
            span: last.span.end..last.span.end,
            column: excerpt(&name.text),
            ..last.clone()
        });
        values.extend(missing.collect::<Vec<_>>());
        Some(Ok(Row { values }))
    }
}

impl Row {
    /// The cell under `column`, empty or not, if the sheet has that column.
    fn cell(&self, column: &str) -> Option<&Value> {
        self.values
            .iter()
            .find(|value| same_name(&value.column, column))
    }

    /// The cell under `column`, unless it is empty.
    pub fn get(&self, column: &str) -> Option<&Value> {
        self.cell(column).filter(|value| !value.text.is_empty())
    }

    pub fn need(&self, column: &str) -> Result<&Value, Problem> {
        let place = self.cell(column).unwrap_or(&self.values[0]);
        self.get(column)
            .ok_or_else(|| place.problem(format!("`{column}` needs a value")))
    }
}

impl Value {
    pub fn problem(&self, cause: impl Display) -> Problem {
        self.placed(Problem::new(self.span.clone(), cause.to_string()))
    }

    fn placed(&self, problem: Problem) -> Problem {
        Problem {
            cause: format!(
                "row {}, column {}: {}",
                self.row, self.column, problem.cause
            ),
            ..problem
        }
    }

    /// The cell as a number, if it is one. Spreadsheets write switches as TRUE and FALSE.
    pub fn as_number(&self) -> Option<f64> {
        let text = self.text.to_lowercase().replace('−', "-");
        match text.as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            _ if self.decimal_comma => text.replace(',', ".").parse().ok(),
            _ => text.parse().ok(),
        }
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32, Problem> {
        let what = format!("`{}`", excerpt(&self.text));
        let value = self
            .as_number()
            .ok_or_else(|| self.problem(format!("{what} is not a number")))?;
        Problem::bound(self.span.clone(), &what, value, &range)
            .map_err(|problem| self.placed(problem))
    }

    pub fn pick<T>(
        &self,
        what: &str,
        options: impl IntoIterator<Item = (impl Display, T)>,
    ) -> Result<T, Problem> {
        pick(&self.text, self.span.clone(), what, options).map_err(|problem| self.placed(problem))
    }
}

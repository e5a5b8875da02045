//! The `map` of a level file as a grid of characters, and the way back from a cell to the text.

use super::MAX_SIDE;
use crate::grid::{Cell, Grid, cell};
use crate::text::{Problem, Span};

#[derive(Clone, Debug)]
pub struct Map {
    /// As typed, with short rows filled out by spaces.
    pub glyphs: Grid<char>,
    /// The whole value in the file, quotes included.
    pub span: Span,
    /// What every row starts with.
    pub indent: String,
    /// Where each row's first glyph lies in the file. Empty if escapes make that unknowable.
    row_starts: Vec<usize>,
}

impl Map {
    /// `value` is the string that TOML read from `span` of the file's `text`.
    pub fn read(value: &str, span: Span, text: &str) -> Result<Map, Problem> {
        let mut offset = 0;
        let mut rows: Vec<(usize, &str)> = Vec::new();
        let mut blanks = 0;
        let too_large = |what: &str| {
            let problem = Problem::new(
                span.clone(),
                format!("the map has more than {MAX_SIDE} {what}"),
            );
            problem.fix(format!("the limit is {MAX_SIDE} × {MAX_SIDE} tiles"))
        };
        for line in value.split('\n') {
            let row = line.trim_end_matches([' ', '\t']);
            if row.is_empty() {
                // Blank lines count only once a row follows them.
                blanks += usize::from(!rows.is_empty());
            } else if rows.len() + blanks >= MAX_SIDE as usize {
                return Err(too_large("rows"));
            } else {
                rows.extend(std::iter::repeat_n(
                    (offset, ""),
                    std::mem::take(&mut blanks),
                ));
                rows.push((offset, row));
            }
            offset += line.len() + 1;
        }

        let leads = rows.iter().filter(|(_, row)| !row.is_empty());
        let leads =
            leads.map(|(_, row)| &row[..row.len() - row.trim_start_matches([' ', '\t']).len()]);
        let indent =
            leads.reduce(|a, b| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()]);
        let indent = indent.unwrap_or_default();
        let bodies = || {
            rows.iter()
                .map(|(_, row)| row.get(indent.len()..).unwrap_or_default())
        };
        let width = bodies().map(|row| row.chars().count()).max().unwrap_or(0);
        if width > MAX_SIDE as usize {
            return Err(too_large("columns"));
        }

        let mut glyphs = Grid::filled(cell(width.max(1) as i32, rows.len().max(1) as i32), ' ');
        for (row, y) in bodies().zip(0..) {
            row.chars()
                .zip(0..)
                .for_each(|(glyph, x)| glyphs[cell(x, y)] = glyph);
        }
        let raw = &text[span.clone()];
        let quotes = if raw.starts_with("'''") || raw.starts_with("\"\"\"") {
            3
        } else {
            1
        };
        let verbatim = raw[..raw.len() - quotes].ends_with(value);
        let start = (span.end - quotes).saturating_sub(value.len()) + indent.len();
        let row_starts = rows
            .iter()
            .filter(|_| verbatim)
            .map(|(offset, _)| start + offset)
            .collect();
        Ok(Map {
            glyphs,
            span,
            indent: indent.to_owned(),
            row_starts,
        })
    }

    /// A problem with these tiles, placed at the first of them.
    pub fn problem(&self, cells: Vec<Cell>, cause: impl Into<String>) -> Problem {
        let place = |at: &Cell| {
            let before: usize = (0..at.x)
                .map(|x| self.glyphs[cell(x, at.y)].len_utf8())
                .sum();
            let start = self.row_starts.get(at.y as usize)? + before;
            Some(start..start + self.glyphs[*at].len_utf8())
        };
        let span = cells.first().and_then(place).unwrap_or(self.span.clone());
        Problem {
            cells,
            ..Problem::new(span, cause)
        }
    }
}

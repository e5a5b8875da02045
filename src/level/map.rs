//! The `map` of a level file as a grid of characters, and the way back from a cell to the text.

use super::MAX_SIDE;
use super::splice::common_prefix_length;
use crate::grid::{Cell, Grid, cell};
use crate::text::{Problem, Span};

/// The glyph of a tile that is not there.
pub const VOID: char = ' ';
/// Void too, but it holds its place at the edge of a map, where spaces are dropped.
pub const VISIBLE_VOID: char = '_';
/// The default legend's wall.
pub const WALL: char = '#';
/// What may indent a row, or trail after it unseen.
pub const PADDING: [char; 2] = [' ', '\t'];
/// What encloses a TOML string of several lines that has no escapes.
pub const LITERAL_QUOTES: &str = "'''";
/// What encloses a TOML string of several lines that may have escapes.
pub const BASIC_QUOTES: &str = "\"\"\"";

pub fn is_void(glyph: char) -> bool {
    glyph == VOID || glyph == VISIBLE_VOID
}

#[derive(Clone, Debug)]
pub struct Map {
    /// As typed, with short rows filled out by spaces.
    pub glyphs: Grid<char>,
    /// The whole value in the file, quotes included.
    pub span: Span,
    /// What every row starts with.
    pub indent: String,
    /// Where each row's first glyph lies in the file, unless escapes make that unknowable.
    row_starts: Option<Vec<usize>>,
}

impl Map {
    /// Turns a level's `map` string into a grid of characters, without the indent that its rows
    /// share. `value` is the string, as TOML read it from `span` of the file's `text`. Fails if the
    /// map is too large.
    pub fn read(value: &str, span: Span, text: &str) -> Result<Map, Problem> {
        let Some(rows) = split_rows(value) else {
            return Err(too_large(span, "rows"));
        };
        let indent = common_indent(&rows);
        let width = rows
            .iter()
            .map(|row| row.glyphs(indent).count())
            .max()
            .unwrap_or(0);
        if width > MAX_SIDE as usize {
            return Err(too_large(span, "columns"));
        }

        // An empty map becomes a single void tile.
        let size = cell(width.max(1) as i32, rows.len().max(1) as i32);
        let mut glyphs = Grid::filled(size, VOID);
        for (row, y) in rows.iter().zip(0..) {
            for (glyph, x) in row.glyphs(indent).zip(0..) {
                glyphs[cell(x, y)] = glyph;
            }
        }

        // Where each row's first glyph lies in the file, so that a problem can point to a tile.
        let row_starts = verbatim_start(value, &span, text).map(|value_start| {
            rows.iter()
                .map(|row| value_start + row.offset + indent.len())
                .collect()
        });
        Ok(Map {
            glyphs,
            span,
            indent: indent.to_owned(),
            row_starts,
        })
    }

    /// A problem with the tiles at `cells`. It points to the first tile's character in the file, or
    /// to the whole map if that position is unknown.
    pub fn problem(&self, cells: Vec<Cell>, cause: impl Into<String>) -> Problem {
        let first_glyph = cells.first().and_then(|&at| self.span_of(at));
        let span = first_glyph.unwrap_or(self.span.clone());
        Problem {
            cells,
            ..Problem::new(span, cause)
        }
    }

    /// A problem with the map as a whole.
    pub fn general_problem(&self, cause: impl Into<String>) -> Problem {
        Problem::new(self.span.clone(), cause)
    }

    /// The bytes of the file that hold the character for the tile `at`. `None` if the map is
    /// written with escapes, which hide the position.
    fn span_of(&self, at: Cell) -> Option<Span> {
        let row_start = self.row_starts.as_ref()?.get(at.y as usize)?;
        let bytes_before: usize = (0..at.x)
            .map(|x| self.glyphs[cell(x, at.y)].len_utf8())
            .sum();
        let start = row_start + bytes_before;
        Some(start..start + self.glyphs[at].len_utf8())
    }
}

/// One line of the map's string.
struct MapRow<'a> {
    /// The byte of the string at which it starts.
    offset: usize,
    /// With its indent, and without any padding at its end.
    text: &'a str,
}

impl<'a> MapRow<'a> {
    /// The spaces and tabs at the start of the row.
    fn indent(&self) -> &'a str {
        let length = self.text.len() - self.text.trim_start_matches(PADDING).len();
        &self.text[..length]
    }

    /// The row's characters after `indent`, which is the indent that all the map's rows share.
    fn glyphs(&self, indent: &str) -> std::str::Chars<'a> {
        // A blank row is shorter than the indent, and has no characters.
        self.text.get(indent.len()..).unwrap_or_default().chars()
    }
}

/// Splits a map's string into rows, dropping blank lines at the start and the end. Returns `None`
/// if there are more than [`MAX_SIDE`] rows.
fn split_rows(value: &str) -> Option<Vec<MapRow<'_>>> {
    let mut rows = Vec::new();
    let mut offset = 0;
    // Blank lines count only once a row follows them.
    let mut pending_blanks = 0;
    for line in value.split('\n') {
        let text = line.trim_end_matches(PADDING);
        if !text.is_empty() {
            if rows.len() + pending_blanks >= MAX_SIDE as usize {
                return None;
            }
            for _ in 0..pending_blanks {
                rows.push(MapRow { offset, text: "" });
            }
            pending_blanks = 0;
            rows.push(MapRow { offset, text });
        } else if !rows.is_empty() {
            pending_blanks += 1;
        }
        offset += line.len() + '\n'.len_utf8();
    }
    Some(rows)
}

/// The longest indent that every row starts with, ignoring blank rows.
fn common_indent<'a>(rows: &[MapRow<'a>]) -> &'a str {
    rows.iter()
        .filter(|row| !row.text.is_empty())
        .map(MapRow::indent)
        .reduce(|common, indent| &common[..common_prefix_length(common.bytes(), indent.bytes())])
        .unwrap_or_default()
}

/// The byte of the file's `text` at which the contents of a TOML string start. `span` covers the
/// string with its quotes, and `value` is the string as parsed. Returns `None` if the file spells
/// `value` with escapes.
fn verbatim_start(value: &str, span: &Span, text: &str) -> Option<usize> {
    let written = &text[span.clone()];
    let is_multiline = written.starts_with(LITERAL_QUOTES) || written.starts_with(BASIC_QUOTES);
    let quote_length = if is_multiline {
        LITERAL_QUOTES.len()
    } else {
        1
    };
    // Count back from the end, since TOML drops a line break after the opening quotes.
    let value_end = span.end - quote_length;
    if text[span.start..value_end].ends_with(value) {
        Some(value_end - value.len())
    } else {
        None
    }
}

/// The problem for a map with too many of `dimension`, which is "rows" or "columns".
fn too_large(span: Span, dimension: &str) -> Problem {
    let cause = format!("the map has more than {MAX_SIDE} {dimension}");
    Problem::new(span, cause).with_fix(format!("the limit is {MAX_SIDE} × {MAX_SIDE} tiles"))
}

//! Changing one thing in a level's text, and leaving the rest as its author wrote it.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::map::{BASIC_QUOTES, LITERAL_QUOTES, Map, PADDING, VISIBLE_VOID, VOID};
use crate::grid::{Grid, cell};
use crate::text::set_value;

/// The part of a level's file that a key belongs to.
#[derive(Clone, Copy)]
pub enum KeyOwner {
    Level,
    /// The legend's entry for this character.
    Glyph(char),
}

/// The level file `text` with its map replaced by `glyphs`, keeping the author's indent and, where
/// no escapes are needed, style of quotes. `map` is the old map, as read from `text`.
pub fn with_map(text: &str, map: &Map, glyphs: &Grid<char>) -> String {
    let rows = rows_as_text(&with_blank_edges_marked(glyphs), &map.indent);
    // With awkward characters, let the TOML library choose the quotes and escapes.
    let value = if rows.contains(needs_escape) {
        Value::from(rows).to_string()
    } else {
        quoted_like(&text[map.span.clone()], &rows)
    };
    [&text[..map.span.start], &value, &text[map.span.end..]].concat()
}

/// A copy of `glyphs` with a `_` (visible void) in a corner of each edge that is all spaces.
/// Reading a map drops blank edges, so the map would otherwise shrink.
fn with_blank_edges_marked(glyphs: &Grid<char>) -> Grid<char> {
    let top_left = cell(0, 0);
    let bottom_right = glyphs.size() - cell(1, 1);
    let top_right = cell(bottom_right.x, 0);
    let bottom_left = cell(0, bottom_right.y);
    // Each edge as the corner to mark and its other end. One `_` serves both edges that meet there.
    let edges = [
        (top_left, top_right),
        (top_left, bottom_left),
        (bottom_right, bottom_left),
        (bottom_right, top_right),
    ];

    let mut pinned = glyphs.clone();
    for (corner, far_end) in edges {
        if corner.rect_to(far_end).all(|at| pinned[at] == VOID) {
            pinned[corner] = VISIBLE_VOID;
        }
    }
    pinned
}

/// `glyphs` as text: a line for each row, starting with `indent` and with no trailing whitespace.
fn rows_as_text(glyphs: &Grid<char>, indent: &str) -> String {
    let mut text = String::new();
    for row in glyphs.rows() {
        text.push_str(indent);
        text.extend(row);
        text.truncate(text.trim_end_matches(PADDING).len());
        text.push('\n');
    }
    text
}

/// Whether TOML might misread `character` if it were written unescaped between triple quotes.
fn needs_escape(character: char) -> bool {
    match character {
        '\'' | '"' | '\\' => true,
        // The only control characters that a multi-line string may hold as they are.
        '\n' | '\t' => false,
        other => other.is_control(),
    }
}

/// `rows` as a multi-line TOML string in the style of `old_value`: with the same kind of triple
/// quotes, and the same indent before the closing ones.
fn quoted_like(old_value: &str, rows: &str) -> String {
    let quotes = if old_value.starts_with(BASIC_QUOTES) {
        BASIC_QUOTES
    } else {
        LITERAL_QUOTES
    };
    let closing = match old_value.rsplit('\n').next() {
        Some(last_line) if last_line.trim_start() == quotes => last_line,
        _ => quotes,
    };
    format!("{quotes}\n{rows}{closing}")
}

/// The level file `text` with one of `owner`'s keys set to `value`, or removed if `value` is
/// `None`. Returns `None` if `text` is not TOML, or if the legend or the glyph's entry is not a
/// table.
pub fn with_key(text: &str, owner: KeyOwner, key: &str, value: Option<Value>) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let root = document.as_item_mut();
    match owner {
        KeyOwner::Glyph(glyph) => {
            let legend = child_table(root, "legend")?;
            let entry = child_table(legend, &glyph.to_string())?;
            set_or_remove(entry, key, value)?;
        }
        KeyOwner::Level => {
            let is_new = root.get(key).is_none();
            set_or_remove(root, key, value)?;
            if is_new {
                lift_above_map(&mut document, key);
            }
        }
    }
    Some(document.to_string())
}

/// The item called `name` in the table `parent`. If it is missing, an empty table is added, which
/// is inline if `parent` is. Returns `None` if `parent` is not a table.
fn child_table<'a>(parent: &'a mut Item, name: &str) -> Option<&'a mut Item> {
    let mut table = Table::new();
    // An implicit table is written with no `[header]` line until it holds a value.
    table.set_implicit(true);
    let empty = if parent.is_inline_table() {
        Item::Value(table.into_inline_table().into())
    } else {
        Item::Table(table)
    };
    Some(parent.as_table_like_mut()?.entry(name).or_insert(empty))
}

/// Sets `key` in `table`, or removes the key if `value` is `None`. Returns `None` if `table` is not
/// a TOML table.
fn set_or_remove(table: &mut Item, key: &str, value: Option<Value>) -> Option<()> {
    let table = table.as_table_like_mut()?;
    if let Some(value) = value {
        // A new key needs some value for `set_value` to replace.
        let placeholder = Item::Value(0.into());
        set_value(table.entry(key).or_insert(placeholder), value);
    } else {
        table.remove(key);
    }
    Some(())
}

/// Moves `new_key`, which has just been added at the end, above the `map` key, where it is easier
/// to see. Does nothing if the author began the file with the map, or put other keys below it.
fn lift_above_map(document: &mut DocumentMut, new_key: &str) {
    let keys: Vec<&str> = document
        .iter()
        .filter(|(_, item)| item.is_value())
        .map(|(key, _)| key)
        .collect();
    // At least one key, then the map, then only the new key.
    if let [_, .., "map", last_key] = keys[..]
        && last_key == new_key
    {
        // The sort is stable, so it only moves the map to the end.
        document.sort_values_by(|a, _, b, _| (a == "map").cmp(&(b == "map")));
    }
}

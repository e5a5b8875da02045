//! Changing one thing in a level's text, and leaving the rest as its author wrote it.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::map::Map;
use crate::grid::{Cell, Grid, cell};
use crate::text::set_value;

/// `text`, in which `map` was read, with `glyphs` in the map's place.
pub fn with_map(text: &str, map: &Map, glyphs: &Grid<char>) -> String {
    // Reading drops blank edges, so an edge that is all void keeps its place with one `_`.
    let mut glyphs = glyphs.clone();
    let last = glyphs.size() - cell(1, 1);
    let (first, left, right) = (Cell::default(), cell(0, last.y), cell(last.x, 0));
    for (corner, end) in [(first, right), (first, left), (last, left), (last, right)] {
        if corner.span(end).all(|at| glyphs[at] == ' ') {
            glyphs[corner] = '_';
        }
    }
    let mut rows = String::new();
    for row in glyphs.rows() {
        rows.push_str(&map.indent);
        rows.extend(row);
        rows.truncate(rows.trim_end_matches([' ', '\t']).len());
        rows.push('\n');
    }

    let old = &text[map.span.clone()];
    let quotes = if old.starts_with("\"\"\"") {
        "\"\"\""
    } else {
        "'''"
    };
    let closing = old
        .rsplit('\n')
        .next()
        .filter(|last| last.trim_start() == quotes)
        .unwrap_or(quotes);
    let needs_escapes =
        rows.contains(|c: char| "'\"\\".contains(c) || (c.is_control() && !"\n\t".contains(c)));
    let value = if needs_escapes {
        Value::from(rows).to_string()
    } else {
        format!("{quotes}\n{rows}{closing}")
    };
    [&text[..map.span.start], &value, &text[map.span.end..]].concat()
}

/// `text` with a key set, or removed by `None`. With a `glyph`, the key is one of that legend entry's.
pub fn with_key(
    text: &str,
    glyph: Option<char>,
    key: &str,
    value: Option<Value>,
) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let is_new = document.get(key).is_none();
    let mut item = document.as_item_mut();
    for name in glyph
        .iter()
        .flat_map(|glyph| ["legend".to_owned(), glyph.to_string()])
    {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        let fresh = if item.is_inline_table() {
            Item::Value(fresh.into_inline_table().into())
        } else {
            Item::Table(fresh)
        };
        item = item.as_table_like_mut()?.entry(&name).or_insert(fresh);
    }
    let table = item.as_table_like_mut()?;
    match value {
        Some(value) => set_value(table.entry(key).or_insert(Item::Value(0.into())), value),
        None => drop(table.remove(key)),
    }
    // A new setting goes above the map, where it will be seen, unless the author put others below.
    let keys: Vec<&str> = document
        .iter()
        .filter(|(_, item)| item.is_value())
        .map(|(key, _)| key)
        .collect();
    if glyph.is_none() && is_new && keys.len() > 2 && keys.ends_with(&["map", key]) {
        document.sort_values_by(|a, _, b, _| (a == "map").cmp(&(b == "map")));
    }
    Some(document.to_string())
}

//! The keys of a level file that hold one value each: its format, name, mode and so on.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::grid::{Cell, Grid};
use crate::level::{Level, NEWEST_FORMAT};
use crate::text::{Entry, Problem, Source, Table, document, excerpt, printable};
use crate::tuning::{Glyph, RESOURCES, Theme, Tile, Tuning};

/// The most characters in a name or a hint.
pub const MAX_TEXT_CHARS: usize = 200;

/// Fails if the file's `format` is newer than this release reads. Its other keys are then not
/// reported as unknown, since they could mean anything. A missing `format` is fine, and a malformed
/// one is recorded among the table's problems without stopping the read.
pub fn check_format_version(table: &mut Table) -> Result<(), Problem> {
    if let Some(entry) = table.get("format")
        && let Some(format) = entry.whole_number(1..=u32::MAX)
        && format > NEWEST_FORMAT
    {
        table.ignore_remaining_keys();
        let cause = format!("`format` {format} is newer than this version reads");
        let fix = format!("update Rolly; this one reads format {NEWEST_FORMAT}");
        return Err(Problem::new(entry.span(), cause).with_fix(fix));
    }
    Ok(())
}

/// A level with the file's settings and an empty board. A missing key gives its default. So does a
/// faulty one, which is reported through `table`.
pub fn read_settings(table: &mut Table, source: &Source, tuning: &Tuning) -> Level {
    /// The seed of a level that names none.
    const DEFAULT_SEED: u32 = 1;
    /// What the time for a gold medal may be, in seconds: up to a day.
    const GOLD_SECONDS: RangeInclusive<f32> = 0.1..=86_400.0;

    let name = table.get("name").and_then(read_one_line);
    let hint = table.get("hint").and_then(read_one_line);
    let mode = table.get("mode").and_then(|entry| entry.variant());
    let paint = table.get("paint").and_then(|entry| entry.variant());
    let seed = table
        .get("seed")
        .and_then(|entry| entry.whole_number(0..=u32::MAX));
    let gold = table
        .get("gold")
        .and_then(|entry| entry.number(GOLD_SECONDS));
    let theme = read_theme(table, &tuning.themes);
    Level {
        name: name.unwrap_or_else(|| name_from_file(source)),
        hint: hint.unwrap_or_default(),
        mode: mode.unwrap_or_default(),
        paint: paint.unwrap_or_default(),
        seed: seed.unwrap_or(DEFAULT_SEED),
        theme,
        gold,
        fewest_players: 1,
        tiles: Grid::filled(Cell::default(), Tile::Void),
        starts: Vec::new(),
        nests: Vec::new(),
        caches: Vec::new(),
        teleporters: Vec::new(),
        brains: BTreeMap::new(),
    }
}

/// Reports each key at the top of a level that belongs in its legend or in another file. The
/// level's own keys must have been looked up in `table` already.
pub fn report_misplaced_keys(table: &mut Table, tuning: &Tuning) {
    for entry in table.unknown_entries() {
        if let Some(fix) = advice_on_place(&entry, tuning) {
            let cause = format!("`{}` is not a key of the level itself", entry.key);
            entry.report_key_instead(cause, fix);
        }
    }
}

/// Where to put `entry`, if its key has a meaning elsewhere than at the top of a level.
fn advice_on_place(entry: &Entry, tuning: &Tuning) -> Option<String> {
    let key = entry.key;
    if key.chars().count() == 1 && entry.item.is_table_like() {
        return Some(format!("a glyph's table is [legend.\"{key}\"]"));
    }
    if Glyph::has_key(key, &tuning.legend, &tuning.library) {
        let fix = "put it at the end, under the header of the glyph that it is for, such as \
                   [legend.P] for the player";
        return Some(fix.into());
    }
    let mut files = Vec::new();
    for file in RESOURCES.files() {
        let source = Source::decode(file.path().display().to_string(), file.contents());
        if let Ok(resource) = document(&source)
            && resource.get(key).is_some_and(|item| item.is_value())
        {
            files.push(source.name.clone());
        }
    }
    if files.is_empty() {
        return None;
    }
    let files = files.join(" or ");
    Some(format!(
        "it is set for all levels, in {files} in your resources folder"
    ))
}

/// The colour theme that the `theme` key names, or the first of `themes` if the key is missing or
/// faulty. A fault is reported through `table`.
fn read_theme(table: &mut Table, themes: &[Theme]) -> Theme {
    let options = themes.iter().map(|theme| (&theme.name, theme));
    let named = table.get("theme").and_then(|entry| entry.pick(options));
    named.unwrap_or(&themes[0]).clone()
}

/// The default name for a level: its file's name without the extension.
fn name_from_file(source: &Source) -> String {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default();
    excerpt(&stem.to_string_lossy())
}

/// The entry's text, trimmed and printable, for a level's name or hint. Reports a problem and
/// returns `None` if the value is not text, is too long or is not one plain line.
fn read_one_line(entry: Entry) -> Option<String> {
    let text = entry.text()?.trim();
    if text.chars().count() > MAX_TEXT_CHARS {
        return entry.reject(
            format!("`{}` is too long", entry.key),
            format!("the limit is {MAX_TEXT_CHARS} characters"),
        );
    }
    if text.contains(char::is_control) {
        return entry.reject(
            format!("`{}` holds a line break or a control character", entry.key),
            "keep it to one plain line",
        );
    }
    Some(printable(text).trim().to_owned())
}

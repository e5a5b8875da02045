//! A level's `[legend]`, which changes the default glyphs and adds new ones.

use strum::IntoEnumIterator;

use crate::text::{Entry, NO_PLACE, Problem, Severity, Table};
use crate::tuning::{AimKind, BrainFinder, Glyph, Legend, Tile, Tuning};

/// The most entries in a level's legend.
pub const MAX_GLYPHS: usize = 200;

pub struct LevelLegend {
    /// The default legend with the level's changes.
    pub glyphs: Legend,
    /// The glyphs that the level's own legend names.
    pub glyphs_defined_in_file: Vec<char>,
    /// Keys that are valid but have no effect.
    pub warnings: Vec<Problem>,
}

/// Builds a level's legend, which says what each map character stands for: the default legend, with
/// the entries of the level's own `[legend]` table applied on top. Bad entries are reported through
/// `table`, and faults in brain files go into `brains.problems`. The level's other keys must have
/// been looked up in `table` already.
pub fn read(table: &mut Table, tuning: &Tuning, brains: &mut BrainFinder) -> LevelLegend {
    let mut legend = LevelLegend {
        glyphs: tuning.legend.clone(),
        glyphs_defined_in_file: Vec::new(),
        warnings: Vec::new(),
    };
    let Some(mut legend_table) = table.get("legend").and_then(|entry| entry.table()) else {
        return legend;
    };
    for (index, entry) in legend_table.entries().iter().enumerate() {
        if index == MAX_GLYPHS {
            let fix = format!("the limit is {MAX_GLYPHS} glyphs");
            entry.report_value("the legend is too long", fix);
            break;
        }
        if table.knows(entry.key) {
            report_below_legend(entry);
            continue;
        }
        let Some(key) = Glyph::read_character(entry) else {
            continue;
        };
        let glyph = read_glyph(entry, key, tuning, brains);
        report_level_keys_in(entry, table);
        legend.warnings.extend(unused_aim_keys(entry, &glyph));
        legend.glyphs.insert(key, glyph);
        legend.glyphs_defined_in_file.push(key);
    }
    legend
}

/// Reports each key of a glyph's `entry` that belongs in `level_table`. TOML gives every key to the
/// last header above it, which is easy to forget when adding a line at the end of a file.
fn report_level_keys_in(entry: &Entry, level_table: &Table) {
    if !entry.item.is_table_like() {
        return;
    }
    let Some(mut glyph_table) = entry.table() else {
        return;
    };
    for inner in glyph_table.entries() {
        if level_table.knows(inner.key) {
            report_below_legend(&inner);
        }
    }
}

fn report_below_legend(entry: &Entry) {
    let key = entry.key;
    entry.report_key_instead(
        format!("`{key}` is a key of the level, but is in the legend"),
        format!("move `{key}` above the legend: a key belongs to the last [header] above it"),
    );
}

/// Reads the legend `entry` for the map character `key`. If the default legend has that character,
/// in either letter case, the entry starts from the default's values.
fn read_glyph(entry: &Entry, key: char, tuning: &Tuning, brains: &mut BrainFinder) -> Glyph {
    let defaults = &tuning.legend;
    let base = defaults.get(&key).or(defaults.get(&other_case(key)));
    if let Some(glyph) = Glyph::read(entry, base, &tuning.kinds, brains) {
        return glyph;
    }
    // The entry's fault is reported. Use a fallback, so its character is not also called unknown.
    base.cloned().unwrap_or(Glyph::of(Tile::Floor))
}

/// A warning for each key of `entry` that tunes a way of aiming other than the one that the glyph's
/// ball uses. Only balls that the computer drives are checked.
fn unused_aim_keys(entry: &Entry, glyph: &Glyph) -> Vec<Problem> {
    let Some(ball) = glyph.ball.as_ref().filter(|ball| !ball.is_player()) else {
        return Vec::new();
    };
    let mut warnings = Vec::new();
    for aim in AimKind::iter().filter(|&aim| aim != ball.aim) {
        for key in aim.key_names() {
            if let Some(item) = entry.item.get(key)
                && let Some(span) = item.span()
            {
                let cause = format!("`{key}` has no effect on the aim `{}`", ball.aim);
                let fix = format!("set aim = \"{aim}\", or remove it");
                let warning = Problem::new(span, cause).with_severity(Severity::Warning);
                warnings.push(warning.with_fix(fix));
            }
        }
    }
    warnings
}

/// Gives each map character in `legend` that stands for a teleporter its own number, from 0, and
/// returns how many there are. One character is one pair of teleporters: a map uses it at both
/// ends. Fails if the numbers run out, which takes a very long `legend.toml`.
pub fn assign_teleporter_ids(legend: &mut Legend) -> Result<usize, Problem> {
    let mut count = 0;
    for glyph in legend.values_mut() {
        if let Tile::Teleporter(number) = &mut glyph.tile {
            let Ok(next) = u8::try_from(count) else {
                let cause = "the legend and `legend.toml` have too many teleporters between them";
                let fix = format!("the limit is {count} glyphs of teleporter");
                return Err(Problem::new(NO_PLACE, cause).with_fix(fix));
            };
            *number = next;
            count += 1;
        }
    }
    Ok(count)
}

/// `glyph` in the other letter case, or itself if that is not one character.
pub fn other_case(glyph: char) -> char {
    let other = if glyph.is_lowercase() {
        glyph.to_uppercase().to_string()
    } else {
        glyph.to_lowercase().to_string()
    };
    other.parse().unwrap_or(glyph)
}

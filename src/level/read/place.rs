//! Turning a map's characters into tiles, balls, nests, caches and teleporter pairs.

use std::collections::BTreeMap;

use super::ParsedLevel;
use super::legend::MAX_GLYPHS;
use crate::grid::{Cell, Grid};
use crate::level::map::{Map, is_void};
use crate::level::{CacheSpec, Nest, Start};
use crate::text::Problem;
use crate::tuning::{Glyph, Legend, Tile};

/// The cells that hold each of some characters, in reading order.
type CellsByGlyph = BTreeMap<char, Vec<Cell>>;

/// Fills in the level's tiles, balls, nests, caches and teleporters from its map and legend.
/// Returns the problems found: unknown characters, and teleporters without exactly two ends.
pub fn place_glyphs(parsed: &mut ParsedLevel) -> Vec<Problem> {
    let placement = Placement::of(parsed);
    let level = &mut parsed.level;
    level.tiles = placement.tiles;
    level.starts = placement.starts;
    level.nests = placement.nests;
    level.caches = gather_caches(placement.hauls);

    let mut problems = Vec::new();
    // Report no more unknown characters than a level's legend could define.
    for (typed, cells) in placement.unknown.into_iter().take(MAX_GLYPHS) {
        problems.extend(unknown_glyph_problems(
            typed,
            cells,
            &parsed.map,
            &parsed.legend,
        ));
    }
    for (key, ends) in placement.teleporter_ends {
        // Link the first end to the last even if there are not two, so that a half-built map can be
        // checked and tested. Any between them are plain floor until then.
        if let [_, spare_ends @ .., _] = ends.as_slice() {
            for &at in spare_ends {
                level.tiles[at] = Tile::Plain;
            }
        }
        if let Tile::Teleporter(number) = parsed.legend[&key].tile {
            level.teleporters[usize::from(number)] = [ends[0], ends[ends.len() - 1]];
        }
        if let Err(problem) = check_teleporter(key, ends, &parsed.map) {
            problems.push(problem);
        }
    }
    problems
}

/// What one pass over a map finds.
struct Placement {
    tiles: Grid<Tile>,
    starts: Vec<Start>,
    nests: Vec<Nest>,
    /// For each tile of a cache, the haul of the whole cache.
    hauls: Grid<Option<f32>>,
    /// By the legend's key.
    teleporter_ends: CellsByGlyph,
    /// Characters that the legend lacks.
    unknown: CellsByGlyph,
}

impl Placement {
    /// Looks up each character of the map in the legend, and collects what they put on the board.
    fn of(parsed: &ParsedLevel) -> Placement {
        let size = parsed.glyphs().size();
        let mut placement = Placement {
            tiles: Grid::filled(size, Tile::Void),
            starts: Vec::new(),
            nests: Vec::new(),
            hauls: Grid::filled(size, None),
            teleporter_ends: CellsByGlyph::new(),
            unknown: CellsByGlyph::new(),
        };
        // Cache each character's legend entry, since `key_of` may search the whole map.
        let mut legend_entries = BTreeMap::new();
        for (row, y) in parsed.glyphs().rows().zip(0..) {
            for (&typed, x) in row.iter().zip(0..) {
                if is_void(typed) {
                    continue;
                }
                let legend_entry = legend_entries
                    .entry(typed)
                    .or_insert_with(|| parsed.legend.get_key_value(&parsed.key_of(typed)?));
                match *legend_entry {
                    Some((&key, glyph)) => placement.place(Cell { x, y }, key, glyph),
                    None => placement.place_unknown(Cell { x, y }, typed),
                }
            }
        }
        placement
    }

    /// Records what `glyph`, the legend's entry for `key`, puts on `cell`: its tile, and any
    /// treasure, nest, starting ball or teleporter end.
    fn place(&mut self, cell: Cell, key: char, glyph: &Glyph) {
        self.tiles[cell] = glyph.tile;
        self.hauls[cell] = glyph.cache;
        if let Some(ball) = glyph.ball.clone() {
            if glyph.tile == Tile::Nest {
                self.nests.push(Nest {
                    cell,
                    ball,
                    brood: glyph.brood,
                });
            } else {
                self.starts.push(Start { cell, ball });
            }
        } else if let Tile::Teleporter(_) = glyph.tile {
            self.teleporter_ends.entry(key).or_default().push(cell);
        }
    }

    /// Records a character that the legend lacks. Its cell becomes plain floor, so that the tiles
    /// beyond it are not also reported as unreachable.
    fn place_unknown(&mut self, cell: Cell, typed: char) {
        self.tiles[cell] = Tile::Plain;
        self.unknown.entry(typed).or_default().push(cell);
    }
}

/// Groups tiles into treasure caches: one for each connected patch of tiles that have the same haul
/// (amount of treasure).
fn gather_caches(mut hauls: Grid<Option<f32>>) -> Vec<CacheSpec> {
    let cells_with_haul: Vec<Cell> = hauls.find(Option::is_some).collect();
    let mut caches = Vec::new();
    for at in cells_with_haul {
        // `take_region` clears the tiles that it takes, so those of earlier caches are skipped.
        if let Some(haul) = hauls[at] {
            let tiles = hauls.take_region(at);
            caches.push(CacheSpec { tiles, haul });
        }
    }
    caches
}

/// Fails unless the teleporter with the map character `key` has exactly two ends.
fn check_teleporter(key: char, ends: Vec<Cell>, map: &Map) -> Result<(), Problem> {
    match ends.len() {
        2 => Ok(()),
        1 => {
            let cause = format!("teleporter `{key}` has no partner");
            let fix = format!("put a second `{key}` where it should lead");
            Err(map.problem(ends, cause).with_fix(fix))
        }
        count => {
            let cause = format!("teleporter `{key}` has {count} ends");
            let fix = "a teleporter has two ends; give each further pair a glyph of its own";
            Err(map.problem(ends, cause).with_fix(fix))
        }
    }
}

/// The problems for the character `typed`, which the map has at `cells` but `legend` lacks: one for
/// each of the first few cells, and one more for all the rest.
fn unknown_glyph_problems(
    typed: char,
    mut cells: Vec<Cell>,
    map: &Map,
    legend: &Legend,
) -> Vec<Problem> {
    /// How many cells get a problem of their own.
    const MAX_PLACES_LISTED: usize = 8;

    let Explanation { cause, fix } = explain_unknown(typed, legend);
    let unlisted = cells.split_off(cells.len().min(MAX_PLACES_LISTED));
    let mut problems = Vec::new();
    for cell in cells {
        problems.push(map.problem(vec![cell], &cause).with_fix(&fix));
    }
    if !unlisted.is_empty() {
        let cause = format!("{cause}, here and in {} more places", unlisted.len() - 1);
        problems.push(map.problem(unlisted, cause).with_fix(&fix));
    }
    problems
}

struct Explanation {
    cause: String,
    fix: String,
}

/// The message and the advice for a map character that `legend` lacks.
fn explain_unknown(typed: char, legend: &Legend) -> Explanation {
    if typed == '\t' {
        Explanation {
            cause: "a tab inside a row".to_owned(),
            fix: "use spaces, or start every row with the same tabs".to_owned(),
        }
    } else if is_invisible(typed) {
        Explanation {
            cause: format!("unknown glyph U+{:04X}, which is invisible", typed as u32),
            fix: "use a plain space".to_owned(),
        }
    } else {
        let known: String = legend.keys().flat_map(|&key| [' ', key]).collect();
        Explanation {
            cause: format!("unknown glyph `{typed}`"),
            fix: format!("define it under [legend], or use one of:{known}"),
        }
    }
}

/// Whether `character` is whitespace or unprintable, so that a message cannot usefully quote it.
fn is_invisible(character: char) -> bool {
    // `escape_debug` writes an unprintable character as `\u{…}`, and a printable one in at most two
    // characters, such as `\"`.
    character.is_whitespace() || character.escape_debug().len() > 2
}

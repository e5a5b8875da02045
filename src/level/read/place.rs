//! Turning a map's characters into tiles, balls, nests, caches and teleporter pairs.

use std::collections::BTreeMap;

use super::ParsedLevel;
use super::legend::MAX_GLYPHS;
use crate::grid::{Cell, Grid};
use crate::level::map::{Map, is_void};
use crate::level::{CacheSpec, Nest, Start};
use crate::text::Problem;
use crate::tuning::{Glyph, Legend, Tile};

/// How many places of an unknown glyph are reported one by one. One more problem stands for the
/// rest.
const MAX_PLACES_LISTED: usize = 8;

/// The cells that hold each of some characters, in reading order.
type CellsByGlyph = BTreeMap<char, Vec<Cell>>;

/// Fills in the board of `parsed` from its map and legend, and returns what is wrong with them.
pub fn place_glyphs(parsed: &mut ParsedLevel) -> Vec<Problem> {
    let placement = Placement::of(parsed);
    let level = &mut parsed.level;
    level.tiles = placement.tiles;
    level.starts = placement.starts;
    level.nests = placement.nests;
    level.caches = gather_caches(placement.hauls);

    let mut problems = Vec::new();
    for (typed, cells) in placement.unknown.into_iter().take(MAX_GLYPHS) {
        problems.extend(unknown_glyph(typed, cells, &parsed.map, &parsed.legend));
    }
    for (key, ends) in placement.teleporter_ends {
        // One with too few or too many ends is joined up too, so that the other checks can go on.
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
        // Finding a character's key may search the whole map, so it is done once for each.
        let mut meanings = BTreeMap::new();
        for (row, y) in parsed.glyphs().rows().zip(0..) {
            for (&typed, x) in row.iter().zip(0..) {
                if is_void(typed) {
                    continue;
                }
                let meaning = meanings
                    .entry(typed)
                    .or_insert_with(|| parsed.legend.get_key_value(&parsed.key_of(typed)?));
                match *meaning {
                    Some((&key, glyph)) => placement.place(Cell { x, y }, key, glyph),
                    None => placement.place_unknown(Cell { x, y }, typed),
                }
            }
        }
        placement
    }

    /// Puts `glyph`, which the legend has under `key`, on `cell`.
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

    /// Plain floor stands in for it, so that it cuts off no other tile.
    fn place_unknown(&mut self, cell: Cell, typed: char) {
        self.tiles[cell] = Tile::Plain;
        self.unknown.entry(typed).or_default().push(cell);
    }
}

/// One cache for each patch of joined tiles with the same haul.
fn gather_caches(mut hauls: Grid<Option<f32>>) -> Vec<CacheSpec> {
    let cells_with_haul: Vec<Cell> = hauls.find(Option::is_some).collect();
    let mut caches = Vec::new();
    for at in cells_with_haul {
        // A tile has none left once it has been taken into an earlier cache.
        if let Some(haul) = hauls[at] {
            let tiles = hauls.take_region(at);
            caches.push(CacheSpec { tiles, haul });
        }
    }
    caches
}

/// A teleporter needs exactly two ends.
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

/// The problems for a character that `legend` lacks, which the map has at `cells`.
fn unknown_glyph(typed: char, mut cells: Vec<Cell>, map: &Map, legend: &Legend) -> Vec<Problem> {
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

fn is_invisible(character: char) -> bool {
    // What cannot be printed is escaped as `\u{…}`, which is longer than an escape such as `\"`.
    character.is_whitespace() || character.escape_debug().len() > 2
}

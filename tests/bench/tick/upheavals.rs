//! The worst single tick as gates open and nests hatch.

use rolly::grid::{Cell, Grid, cell};
use rolly::mode::GameData;

use super::timing::Times;
use crate::boards;

/// The scripted player paints ten tiles within a few seconds, and that opens the gates.
const TILES_TO_OPEN: f32 = 10.0;

pub fn print_table(data: &GameData) {
    println!("| What happens | Board | Balls | Whole tick, µs | Worst tick, µs |");
    println!("|---|---|--:|--:|--:|");
    for side in [40, 256, 512] {
        print_row("One gate opens", side, one_gate, data);
        print_row(
            "Half of all pillars are gates",
            side,
            gates_everywhere,
            data,
        );
        print_row("A nest hatches", side, one_nest, data);
    }
    print_row("Nests that hold 2,000 fill a room", 12, packed_nests, data);
}

/// Times a walled board of `side` × `side` tiles, whose inside `glyph_at` draws.
fn print_row(label: &str, side: i32, glyph_at: fn(Cell) -> char, data: &GameData) {
    let map = Grid::from_fn(cell(side, side), |at| {
        let is_edge = at.x.min(at.y) == 0 || at.x.max(at.y) == side - 1;
        if is_edge {
            '#'
        } else if at == cell(1, 1) {
            'P'
        } else {
            glyph_at(at)
        }
    });
    // A share is kept in hundredths of a percent.
    let opens_at = (TILES_TO_OPEN / (side * side) as f32).max(1e-4);
    let legend =
        format!("[legend.G]\nopens_at = {opens_at}\n[legend.'&']\ncount = 100\nevery = 0.1\n");
    let loaded = boards::load(&(boards::text_of(&map) + &legend), data);
    let times = Times::of(&loaded, data);
    assert!(times.had_upheaval, "nothing happened");
    println!(
        "| {label} | {side}² | {} | {:.1} | {:.0} |",
        times.balls,
        times.whole_tick(),
        times.worst_tick(),
    );
}

/// A pillar on every fourth tile, which makes a great deal of wall, round a clear start with a
/// hunter on its way.
fn pillars(at: Cell) -> char {
    const CLEAR_SIDE: i32 = 12;
    if at == cell(31, 31) {
        'H'
    } else if at.x % 2 == 0 && at.y % 2 == 0 && at.x.max(at.y) > CLEAR_SIDE {
        '#'
    } else {
        '.'
    }
}

fn one_gate(at: Cell) -> char {
    if at == cell(16, 15) { 'G' } else { pillars(at) }
}

fn gates_everywhere(at: Cell) -> char {
    let is_gate = pillars(at) == '#' && at.x % 4 == 0;
    if is_gate { 'G' } else { pillars(at) }
}

fn one_nest(at: Cell) -> char {
    if at == cell(9, 9) { '&' } else { pillars(at) }
}

fn packed_nests(at: Cell) -> char {
    let is_nest = (3..8).contains(&at.x) && (3..7).contains(&at.y);
    if is_nest { '&' } else { '.' }
}

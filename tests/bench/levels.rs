//! Loading levels, listing a great many, and the editor's work on a large one.

#[path = "../game/support/headless.rs"]
mod headless;
mod list;

use std::hint::black_box;

use rolly::grid::cell;
use rolly::level::{Draft, Mirror, Tool};
use rolly::mode::GameData;
use rolly::render::BoardPicture;
use rolly::sim::Board;
use rolly::text::Source;

use crate::boards::{self, Square};
use crate::measure::{MICROS_PER_MILLI, MICROS_PER_SECOND, median, time_in_micros};

/// How often each piece of work is timed.
const REPEATS: i32 = 21;
const FRAMES_PER_SECOND: f64 = 60.0;

pub fn run() {
    // First, so that its figures for memory are its own.
    list::print_listing();
    println!();
    let data = GameData::built_in();
    print_loading(&data);
    println!();
    print_editing(data);
}

/// Runs `work` [`REPEATS`] times, passing it the number of the repeat, and returns the median time
/// in microseconds.
fn median_micros(mut work: impl FnMut(i32)) -> f64 {
    let times: Vec<f64> = (0..REPEATS)
        .map(|repeat| time_in_micros(|| work(repeat)))
        .collect();
    median(&times)
}

/// Prints how long it takes to parse and check mazes of several sizes.
fn print_loading(data: &GameData) {
    const TILES_PER_ENEMY: i32 = 64;
    const NANOS_PER_MICRO: f64 = 1e3;
    println!("| Maze | Load and check, ms | ns a tile |");
    println!("|---|--:|--:|");
    for side in [16, 32, 64, 128, 256, 512] {
        let tiles = side * side;
        let text = Square::mixed_maze(side, (tiles / TILES_PER_ENEMY) as usize).text();
        let micros_taken = median_micros(|_| {
            boards::parse(&text, data);
        });
        let millis = micros_taken / MICROS_PER_MILLI;
        let nanos_per_tile = micros_taken * NANOS_PER_MICRO / f64::from(tiles);
        println!("| {side}² | {millis:.3} | {nanos_per_tile:.0} |");
    }
}

/// Prints how long each of the editor's operations takes on a large, crowded maze.
fn print_editing(data: GameData) {
    const SIDE: i32 = 256;
    const ENEMIES: usize = 1000;
    let text = Square::mixed_maze(SIDE, ENEMIES).text();
    // `|_| None`: the level has no files beside it to read.
    let parser = Box::new(move |source: &Source| data.parse_level(source, &|_| None));
    let mut draft = Draft::new(Source::new("bench.toml", &text), parser).unwrap();

    println!(
        "| On a 256² board, with the check and the new picture | ms | Share of a 60 Hz frame |"
    );
    println!("|---|--:|--:|");
    print_edit("A long mirrored stroke", &mut draft, |draft, repeat| {
        draw_stroke(draft, Tool::Brush, repeat);
    });
    print_edit("A fill", &mut draft, |draft, repeat| {
        draw_stroke(draft, Tool::Fill, repeat);
    });
    print_edit("An undo", &mut draft, |draft, _| {
        assert!(draft.undo().unwrap())
    });
    // A different TOML comment each time makes the text count as changed.
    print_edit("A reload", &mut draft, |draft, repeat| {
        draft.replace(format!("{text}# {repeat}")).unwrap();
    });
}

/// Times `edit` together with rebuilding the board's picture, as the editor must after each edit,
/// and prints a row. `edit` is given the number of the repeat.
fn print_edit(name: &str, draft: &mut Draft, edit: impl Fn(&mut Draft, i32)) {
    let micros_taken = median_micros(|repeat| {
        edit(draft, repeat);
        let level = &draft.parsed().level;
        let teleporters = Vec::new();
        let board = Board::new(level.tiles.clone(), teleporters);
        black_box(BoardPicture::new(&board, &level.theme));
    });
    let millis = micros_taken / MICROS_PER_MILLI;
    let percent_of_frame = micros_taken * FRAMES_PER_SECOND / (MICROS_PER_SECOND / 100.0);
    println!("| {name} | {millis:.1} | {percent_of_frame:.0}% |");
}

/// Draws one long stroke with `tool`, mirrored both ways. So that every call changes the map, the
/// tile drawn alternates between plain (`=`) and paintable (`.`) floor, and the end point moves
/// with `repeat`.
fn draw_stroke(draft: &mut Draft, tool: Tool, repeat: i32) {
    let glyph = if repeat % 2 == 0 { '=' } else { '.' };
    // From the top left corner, most of the way across the 256² board. The last repeat's end, on
    // row 220, is still inside it.
    let path = [cell(1, 1), cell(200, 40 + repeat * 9)];
    let map = draft.parsed().glyphs();
    let cells = tool.cells(map, &path);
    let drawn = Mirror::Both.draw(map, &cells, glyph, draft.parsed());
    draft.draw(&drawn).unwrap();
    draft.end_stroke();
}

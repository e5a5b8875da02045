//! Loading levels, and the editor's work on a large one.

use std::hint::black_box;

use rolly::grid::cell;
use rolly::level::{Draft, Mirror, Tool};
use rolly::mode::GameData;
use rolly::render::BoardPicture;
use rolly::sim::Board;
use rolly::text::Source;

use crate::boards::{self, Square};
use crate::measure::{median, micros};

/// How often each piece of work is timed.
const TURNS: i32 = 21;
/// In the mazes that are loaded.
const TILES_AN_ENEMY: i32 = 64;

pub fn run() {
    let data = GameData::built_in();
    print_loading(&data);
    println!();
    print_editing(data);
}

/// `work` is given the number of the turn.
fn median_micros(mut work: impl FnMut(i32)) -> f64 {
    let times: Vec<f64> = (0..TURNS).map(|turn| micros(|| work(turn))).collect();
    median(&times)
}

fn print_loading(data: &GameData) {
    println!("| Maze | Load and check, ms | ns a tile |");
    println!("|---|--:|--:|");
    for side in [16, 32, 64, 128, 256, 512] {
        let tiles = side * side;
        let text = Square::mixed_maze(side, (tiles / TILES_AN_ENEMY) as usize).text();
        let took = median_micros(|_| {
            boards::parse(&text, data);
        });
        let millis = took / 1e3;
        let nanos_a_tile = took * 1e3 / f64::from(tiles);
        println!("| {side}² | {millis:.3} | {nanos_a_tile:.0} |");
    }
}

fn print_editing(data: GameData) {
    let text = Square::mixed_maze(256, 1000).text();
    let reader = Box::new(move |source: &Source| data.parse_level(source, &|_| None));
    let mut draft = Draft::new(Source::new("bench.toml", &text), reader).unwrap();

    println!(
        "| On a 256² board, with the check and the new picture | ms | Share of a 60 Hz frame |"
    );
    println!("|---|--:|--:|");
    print_edit("A long mirrored stroke", &mut draft, |draft, turn| {
        draw_stroke(draft, Tool::Brush, turn);
    });
    print_edit("A fill", &mut draft, |draft, turn| {
        draw_stroke(draft, Tool::Fill, turn);
    });
    print_edit("An undo", &mut draft, |draft, _| assert!(draft.undo()));
    print_edit("A reload", &mut draft, |draft, turn| {
        draft.replace(format!("{text}# {turn}")).unwrap();
    });
}

/// Times an edit together with the making of the board's new picture.
fn print_edit(name: &str, draft: &mut Draft, edit: impl Fn(&mut Draft, i32)) {
    let took = median_micros(|turn| {
        edit(draft, turn);
        let level = &draft.parsed().level;
        let board = Board::new(level.tiles.clone(), Vec::new());
        black_box(BoardPicture::new(&board, &level.theme));
    });
    let millis = took / 1e3;
    let percent_of_frame = took * 60.0 / 1e4;
    println!("| {name} | {millis:.1} | {percent_of_frame:.0}% |");
}

/// Each turn has another end and the other glyph, so that it always changes the map.
fn draw_stroke(draft: &mut Draft, tool: Tool, turn: i32) {
    let glyph = if turn % 2 == 0 { '=' } else { '.' };
    let path = [cell(1, 1), cell(200, 40 + turn * 9)];
    let map = draft.parsed().glyphs();
    let cells = tool.cells(map, &path);
    let drawn = Mirror::Both.draw(map, &cells, glyph);
    draft.draw(&drawn).unwrap();
    draft.end_stroke();
}

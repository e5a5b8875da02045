//! A whole tick beside a bare Rapier step that is given the same impulses on the same walls.

mod bare;
mod timing;
mod upheavals;

use rolly::level::ModeKind;
use rolly::mode::GameData;
use rolly::storage::LevelFile;
use strum::IntoEnumIterator;
use timing::{PLAYERS, Times};

use crate::boards::{self, Layout, MIXED_ENEMIES, Square};
use crate::measure::mean_of;

/// Prints the time of a whole game tick beside that of a bare physics step, on the built-in levels
/// and on generated boards, and then the worst tick as gates open and nests hatch.
pub fn run() {
    let data = GameData::built_in();
    println!(
        "| Mode | Levels | Bare step, µs | Whole tick, µs | Ratio | Worst level | Worst tick, µs |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for mode in ModeKind::iter() {
        print_mode(mode, &data);
    }

    println!(
        "\n| Enemies | Board | Balls | Bare step, µs | Whole tick, µs | Ratio | Worst tick, µs |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    // `D` is the map character of the drifter, one kind of enemy.
    print_generated_boards("drifters", "D", &data);
    print_generated_boards("mixed", MIXED_ENEMIES, &data);

    println!();
    upheavals::print_table(&data);
}

/// Times every built-in level of a mode, and prints one row for them all.
fn print_mode(mode: ModeKind, data: &GameData) {
    let levels: Vec<Times> = LevelFile::built_in(mode)
        .iter()
        .map(|file| Times::of(&file.load(data).unwrap(), data))
        .collect();
    let step = mean_of(&levels, Times::bare_step);
    let tick = mean_of(&levels, Times::whole_tick);
    println!(
        "| {} | {} | {step:.1} | {tick:.1} | {:.2} | {:.2} | {:.0} |",
        mode.info().title,
        levels.len(),
        tick / step,
        levels.iter().map(Times::ratio).fold(0.0, f64::max),
        levels.iter().map(Times::worst_tick).fold(0.0, f64::max),
    );
}

/// Times open and maze boards with more and more balls, and prints a row for each. `enemy_glyphs`
/// are the enemies' map characters, and `enemies_label` names them in the table.
fn print_generated_boards(enemies_label: &str, enemy_glyphs: &'static str, data: &GameData) {
    for layout in [Layout::Open, Layout::Maze] {
        for balls in [6, 100, 1000, 4000] {
            let side = board_side_for(balls);
            let square = Square {
                side,
                layout,
                enemy_glyphs,
                enemies: balls - PLAYERS,
            };
            let times = Times::of(&boards::load(&square.text(), data), data);
            println!(
                "| {enemies_label} | {layout} {side}² | {balls} | {:.1} | {:.1} | {:.2} | {:.0} |",
                times.bare_step(),
                times.whole_tick(),
                times.ratio(),
                times.worst_tick(),
            );
        }
    }
}

/// The side in tiles, outer walls included, of a square board for this many `balls`. All but the
/// smallest boards are equally crowded.
fn board_side_for(balls: usize) -> i32 {
    const TILES_PER_BALL: usize = 16;
    const MIN_FLOOR_SIDE: f32 = 18.0;
    const OUTER_WALLS: i32 = 2;
    let floor_side = ((balls * TILES_PER_BALL) as f32).sqrt().max(MIN_FLOOR_SIDE);
    floor_side as i32 + OUTER_WALLS
}

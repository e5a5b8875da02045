//! How the time to prove a level grows with its width.

use rolly::mode::{GameData, Outcome};
use rolly::round::AutopilotRun;

use crate::boards::{Layout, Square, parse};
use crate::measure::{MICROS_PER_SECOND, time_in_micros};

const SIDES: [i32; 4] = [64, 128, 256, 512];

/// Prints the seconds that a proof takes on each kind of board at each size, and how many times
/// as long that is as at half the width.
pub fn run() {
    let data = GameData::built_in();
    let sizes = SIDES.map(|side| format!("{side}²")).join(" | ");
    println!("Seconds (and the ratio to half the width), then µs a tick.\n");
    println!("| Board | {sizes} |");
    println!("|---|--:|--:|--:|--:|");
    for layout in [Layout::Open, Layout::Maze] {
        let name = format!("{layout}, one far tile");
        print_row(&name, &data, |side| with_far_tile(&full(side, layout)));
    }
    for rule in ["once", "twice", "toggle"] {
        for layout in [Layout::Open, Layout::Maze] {
            let text = |side| format!("paint = '{rule}'\n{}", full(side, layout));
            print_row(&format!("{layout}, all `{rule}`"), &data, text);
        }
    }
}

/// The text of a level with no enemies, and floor wherever there is no wall.
fn full(side: i32, layout: Layout) -> String {
    let square = Square {
        side,
        layout,
        enemy_glyphs: "",
        enemies: 0,
    };
    square.text()
}

/// The level `text` with the player in its first corner, and only its last tile left to paint.
fn with_far_tile(text: &str) -> String {
    let (map, legend) = text.split_once("[legend").unwrap();
    let map = map.replace('P', ".").replacen('.', "P", 1);
    let (before_last, after_last) = map.rsplit_once('.').unwrap();
    let before_last = before_last.replace('.', "=");
    format!("{before_last}.{after_last}[legend{legend}")
}

/// Prints the row for the levels whose text `text_of_side` gives. Panics if one is not proved.
fn print_row(name: &str, data: &GameData, text_of_side: impl Fn(i32) -> String) {
    const PLAYERS: usize = 1;
    let mut cells = Vec::new();
    let mut last_seconds = None;
    for side in SIDES {
        let level = parse(&text_of_side(side), data);
        let mut ticks = 0;
        let micros = time_in_micros(|| {
            let round = AutopilotRun::best_attempt(&level, data, PLAYERS).round;
            assert_eq!(round.outcome, Outcome::Won, "{name} at {side}");
            ticks = round.world.now();
        });
        let seconds = micros / MICROS_PER_SECOND;
        let ratio = match last_seconds {
            Some(last) => format!(" ({:.1}×)", seconds / last),
            None => String::new(),
        };
        let micros_a_tick = micros / f64::from(ticks);
        cells.push(format!("{seconds:.2}{ratio}, {micros_a_tick:.1}"));
        last_seconds = Some(seconds);
    }
    println!("| {name} | {} |", cells.join(" | "));
}

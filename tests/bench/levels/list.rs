//! The campaign's list of levels, with a great many large ones in the player's folder. It is laid
//! out as for the window, but not drawn.

use std::time::Duration;
use std::{fs, process, thread};

use rolly::input::Command;
use rolly::screen::Title;
use rolly::storage::Folders;

use super::headless::HeadlessWindow;
use crate::boards::Square;
use crate::measure::{MICROS_PER_MILLI, median, peak_megabytes, time_in_micros};

const SIDE: i32 = 256;
const ENEMIES: usize = 20;
const LEVELS_PER_PAGE: usize = 6;
const FRAME_TIME: Duration = Duration::from_millis(16);

/// Prints the time and memory that it takes to open the list and turn every page of it.
pub fn print_listing() {
    println!(
        "| Own levels of {SIDE}² | Opening Campaign, ms | Until all are listed, ms \
         | Turning a page, ms | Peak memory after every page, MB |"
    );
    println!("|--:|--:|--:|--:|--:|");
    for count in [10, 100, 1000] {
        print_row(count);
    }
}

fn print_row(count: usize) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(home.path());
    let text = Square::mixed_maze(SIDE, ENEMIES).text();
    fs::create_dir_all(folders.levels()).unwrap();
    for number in 0..count {
        fs::write(folders.levels().join(format!("{number:04}.toml")), &text).unwrap();
    }
    let mut window = HeadlessWindow::new(folders);
    window.open(Title::default());
    window.frame();

    let opening = millis_to_press(&mut window, Command::Confirm);
    let searching = time_in_micros(|| wait_for_search(&mut window)) / MICROS_PER_MILLI;
    let turns: Vec<f64> = (0..count.div_ceil(LEVELS_PER_PAGE))
        .map(|_| millis_to_press(&mut window, Command::PreviousPage))
        .collect();
    let peak = peak_megabytes(process::id());
    let memory = peak.map_or("not known".into(), |peak| format!("{peak:.0}"));
    println!(
        "| {count} | {opening:.0} | {:.0} | {:.0} | {memory} |",
        opening + searching,
        median(&turns)
    );
}

/// Times the frame that takes a press of `command`, and the one after.
fn millis_to_press(window: &mut HeadlessWindow, command: Command) -> f64 {
    time_in_micros(|| window.press(&[command])) / MICROS_PER_MILLI
}

/// Runs frames at a display's pace, which leaves the cores to the search, until the list is full.
fn wait_for_search(window: &mut HeadlessWindow) {
    while window.is_finding_levels() {
        thread::sleep(FRAME_TIME);
        window.frame();
    }
}

//! The campaign's list of levels, with a great many large ones in the player's folder. It is laid
//! out as for the window, but not drawn.

use std::cell::Cell;
use std::fs;
use std::time::Duration;

use rolly::grid::vec2;
use rolly::input::{Command, Input};
use rolly::render::{MeasureText, Painter, TextStyle};
use rolly::screen::{Screen, Shell, Title, Transition};
use rolly::storage::Folders;
use rolly::ui::Ui;

use crate::boards::Square;
use crate::measure::{MICROS_PER_MILLI, median, time_in_micros};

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
    let mut game = Game {
        shell: Shell::open(folders),
        input: Input::open(),
        screen: Box::new(Title::default()),
        font: Font::default(),
    };
    game.frame();

    let opening = game.millis_to_press(Command::Confirm);
    let searching = time_in_micros(|| game.wait_for_search()) / MICROS_PER_MILLI;
    let turns: Vec<f64> = (0..count.div_ceil(LEVELS_PER_PAGE))
        .map(|_| game.millis_to_press(Command::PreviousPage))
        .collect();
    let memory = peak_megabytes().map_or("not known".into(), |peak| peak.to_string());
    println!(
        "| {count} | {opening:.0} | {:.0} | {:.0} | {memory} |",
        opening + searching,
        median(&turns)
    );
}

/// The most memory that this process has held, where the system tells.
fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    let kilobytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1000)
}

struct Game {
    shell: Shell,
    input: Input,
    screen: Box<dyn Screen>,
    font: Font,
}

impl Game {
    fn frame(&mut self) {
        self.font.told_of_search.set(false);
        let mut ui = Ui {
            painter: Painter::with_size(vec2(1280.0, 720.0), &self.font),
            input: &mut self.input,
            dt: FRAME_TIME.as_secs_f32(),
            cues: Vec::new(),
        };
        if let Transition::Push(screen) = self.screen.frame(&mut self.shell, &mut ui) {
            self.screen = screen;
        }
        self.input.finish_frame();
    }

    /// Times the frame that takes a press of `command`, and the one after.
    fn millis_to_press(&mut self, command: Command) -> f64 {
        self.input.press_next_frame(command);
        self.input.finish_frame();
        let micros_taken = time_in_micros(|| {
            self.frame();
            self.frame();
        });
        micros_taken / MICROS_PER_MILLI
    }

    fn wait_for_search(&mut self) {
        while self.font.told_of_search.get() {
            std::thread::sleep(FRAME_TIME);
            self.frame();
        }
    }
}

/// Stands in for the real font, and notes whether the list says that it is still being filled.
#[derive(Default)]
struct Font {
    told_of_search: Cell<bool>,
}

impl MeasureText for Font {
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        if text.starts_with("Finding your levels") {
            self.told_of_search.set(true);
        }
        text.len() as f32 * style.size / 2.0
    }
}

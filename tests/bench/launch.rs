//! From launch to the title screen's second frame, beside an empty ggez window.

use std::process::Command;

use ggez::conf::WindowMode;
use ggez::event::EventHandler;
use ggez::graphics::{Canvas, Color};
use ggez::{Context, ContextBuilder, GameResult};
use rolly::screen::{Screen, Shell, Title, Transition};
use rolly::storage::Folders;
use rolly::ui::Ui;

use crate::measure::{MICROS_PER_MILLI, median, time_in_micros};

/// Set in a child process, to say which window it is to open.
const WINDOW_VARIABLE: &str = "ROLLY_BENCH_WINDOW";
/// Of each window.
const LAUNCHES: usize = 7;

/// Prints the median time to launch to the title screen, beside that of an empty ggez window.
pub fn run() {
    let mut empty_times = Vec::new();
    let mut title_times = Vec::new();
    for _ in 0..LAUNCHES {
        empty_times.push(Window::Empty.launch_millis());
        title_times.push(Window::Title.launch_millis());
    }
    let empty = median(&empty_times);
    let title = median(&title_times);
    println!("| Empty ggez window, ms | Title screen, ms | Ratio |");
    println!("|--:|--:|--:|");
    println!("| {empty:.0} | {title:.0} | {:.2} |", title / empty);
}

#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Window {
    Empty,
    Title,
}

impl Window {
    /// The window that the parent benchmark told this process to open, through an environment
    /// variable. `None` if this process is not such a child.
    pub fn asked_of_this_process() -> Option<Window> {
        std::env::var(WINDOW_VARIABLE).ok()?.parse().ok()
    }

    /// Shows the window for two frames, and ends the process.
    pub fn open(self) {
        match self {
            Window::Empty => open_empty_window(),
            Window::Title => open_title_screen(),
        }
    }

    /// Runs this program again as a child that opens this window and exits, and returns the
    /// milliseconds that it took.
    fn launch_millis(self) -> f64 {
        let micros_taken = time_in_micros(|| {
            let output = Command::new(std::env::current_exe().unwrap())
                .env(WINDOW_VARIABLE, self.to_string())
                .output()
                .unwrap();
            assert!(output.status.success(), "{output:?}");
        });
        micros_taken / MICROS_PER_MILLI
    }
}

/// Shows a blank ggez window for two frames, then ends the process.
fn open_empty_window() {
    // The same size as the game's window.
    let mode = WindowMode::default().dimensions(1280.0, 720.0);
    let (ctx, events) = ContextBuilder::new("empty", "empty")
        .window_mode(mode)
        .build()
        .unwrap();
    ggez::event::run(ctx, events, BriefBlank::default()).unwrap();
}

/// Shows the game's title screen for two frames, then ends the process.
fn open_title_screen() {
    // A folder that does not exist, so the game starts with no saved settings or progress.
    let empty_home = std::env::temp_dir().join("rolly-bench-never-written");
    let shell = Shell::open(Folders::within(&empty_home));
    rolly::app::run(shell, vec![Box::new(BriefTitle::default())]).unwrap();
}

/// Ends the process as its third frame begins, by when the first is surely on screen.
#[derive(Default)]
struct FrameLimit {
    frames_begun: u32,
}

impl FrameLimit {
    const FRAMES: u32 = 2;

    /// Counts a frame, or ends the process if [`Self::FRAMES`] frames have already been shown.
    fn begin_frame(&mut self) {
        if self.frames_begun == Self::FRAMES {
            std::process::exit(0);
        }
        self.frames_begun += 1;
    }
}

#[derive(Default)]
struct BriefTitle {
    title: Title,
    limit: FrameLimit,
}

impl Screen for BriefTitle {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.limit.begin_frame();
        self.title.frame(shell, ui)
    }
}

#[derive(Default)]
struct BriefBlank {
    limit: FrameLimit,
}

impl EventHandler for BriefBlank {
    fn update(&mut self, _: &mut Context) -> GameResult {
        self.limit.begin_frame();
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        Canvas::from_frame(ctx, Color::BLACK).finish(ctx)
    }
}

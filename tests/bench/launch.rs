//! From launch to the title screen's second frame, beside an empty ggez window.

use std::process::Command;

use ggez::graphics::{Canvas, Color};
use rolly::screen::{Screen, Shell, Title, Transition};
use rolly::storage::Folders;
use rolly::ui::Ui;

use crate::{micros, percentile};

/// Set in a child process, to say which window it is to open.
pub const CHILD: &str = "ROLLY_BENCH_WINDOW";

pub fn run() {
    let launch = |which: &str| {
        micros(|| {
            Command::new(std::env::current_exe().unwrap())
                .env(CHILD, which)
                .output()
                .unwrap()
        }) / 1e3
    };
    let (empty, title): (Vec<f64>, Vec<f64>) =
        (0..7).map(|_| (launch("empty"), launch("title"))).unzip();
    let [empty, title] = [empty, title].map(|times| percentile(&times, 0.5));
    println!(
        "| Empty ggez window, ms | Title screen, ms | Ratio |\n|--:|--:|--:|\n| {empty:.0} | {title:.0} | {:.2} |",
        title / empty
    );
}

/// Ends the process as its third frame begins, by when the first is surely on screen.
struct Brief(Title, u32);

impl Brief {
    fn count(&mut self) {
        self.1 += 1;
        if self.1 == 3 {
            std::process::exit(0);
        }
    }
}

impl Screen for Brief {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.count();
        self.0.frame(shell, ui)
    }
}

impl ggez::event::EventHandler for Brief {
    fn update(&mut self, _: &mut ggez::Context) -> ggez::GameResult {
        self.count();
        Ok(())
    }

    fn draw(&mut self, ctx: &mut ggez::Context) -> ggez::GameResult {
        Canvas::from_frame(ctx, Color::BLACK).finish(ctx)
    }
}

pub fn open(which: &str) {
    let brief = Brief(Title::default(), 0);
    if which == "title" {
        let nowhere = std::env::temp_dir().join("rolly-bench-never-written");
        return rolly::app::run(
            Shell::open(Folders::within(&nowhere)),
            vec![Box::new(brief)],
        )
        .unwrap();
    }
    let mode = ggez::conf::WindowMode::default().dimensions(1280.0, 720.0);
    let (ctx, events) = ggez::ContextBuilder::new("empty", "empty")
        .window_mode(mode)
        .build()
        .unwrap();
    ggez::event::run(ctx, events, brief).unwrap();
}

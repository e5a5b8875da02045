//! Frames of the real window, on a small board and a large one.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use rolly::grid::vec2;
use rolly::level::ModeKind;
use rolly::render::Ink;
use rolly::screen::{Editor, Play, PlayOptions, Screen, Shell, Transition};
use rolly::storage::{Folders, LevelFile};
use rolly::ui::Ui;
use strum::IntoEnumIterator;

use crate::boards::Square;
use crate::measure::median;

/// How long each screen is timed for.
const MILLIS_PER_SCREEN: f64 = 5000.0;
const MILLIS_PER_SECOND: f64 = 1e3;

/// Opens the real game window, shows a series of screens, and prints the frame times of each.
pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let shell = Shell::open(Folders::within(home.path()));
    let tour = Tour {
        stops: stops(home.path(), &shell).into(),
        times: FrameTimes::default(),
        baseline: None,
    };
    println!("| Board | Whole frame, ms | ÷ the first | The game's own CPU time, ms |");
    println!("|---|--:|--:|--:|");
    rolly::app::run(shell, vec![Box::new(tour)]).unwrap();
}

/// The screens to time, in order. The first is the baseline for the others. Generated levels are
/// written into `home`.
fn stops(home: &Path, shell: &Shell) -> Vec<Stop> {
    /// The index of level 1-6 in the campaign.
    const LEVEL_1_6: usize = 5;
    let small = write_maze(home, 20);
    let large = write_maze(home, 256);
    let level_1_6 = LevelFile::built_in(ModeKind::Campaign)[LEVEL_1_6].clone();
    let overlay_on = PlayOptions {
        overlay: true,
        ..PlayOptions::default()
    };
    let with_overlay = Play::open(level_1_6.clone(), overlay_on, shell).unwrap();

    let mut stops = vec![
        Stop::new("20²", play_screen(small, shell)),
        Stop::new("256², scrolled", play_screen(large.clone(), shell)),
        Stop::new(
            "256², zoomed right out in the editor",
            editor_screen(large, home),
        ),
        Stop::new("Level 1-6", play_screen(level_1_6, shell)),
        Stop::new("Level 1-6 with the overlay", with_overlay),
    ];
    for mode in ModeKind::iter().filter(|&mode| mode != ModeKind::Campaign) {
        let first_level = LevelFile::built_in(mode)[0].clone();
        stops.push(Stop::new(
            mode.info().title,
            play_screen(first_level, shell),
        ));
    }
    stops
}

/// Writes a maze level of `side` × `side` tiles into `home`, and returns its file.
fn write_maze(home: &Path, side: i32) -> LevelFile {
    const ENEMIES: usize = 5;
    let path = home.join(format!("{side}.toml"));
    fs::write(&path, Square::mixed_maze(side, ENEMIES).text()).unwrap();
    LevelFile::Disk(path)
}

fn play_screen(file: LevelFile, shell: &Shell) -> Play {
    Play::open(file, PlayOptions::default(), shell).unwrap()
}

/// Opens `file` in an editor that redraws on every frame, with the player's folders under `home`.
fn editor_screen(file: LevelFile, home: &Path) -> RestlessEditor {
    let mut shell = Shell::open(Folders::within(home));
    RestlessEditor(Editor::open(file, &mut shell).unwrap())
}

/// A screen to time, and its row's name.
struct Stop {
    name: &'static str,
    screen: Box<dyn Screen>,
}

impl Stop {
    fn new(name: &'static str, screen: impl Screen + 'static) -> Stop {
        Stop {
            name,
            screen: Box::new(screen),
        }
    }
}

/// In milliseconds.
#[derive(Default)]
struct FrameTimes {
    whole: Vec<f64>,
    /// The game's own part of each frame.
    own: Vec<f64>,
}

/// Shows each screen for a while, and prints the times of its frames.
struct Tour {
    stops: VecDeque<Stop>,
    /// Of the screen on show.
    times: FrameTimes,
    /// The first screen's median frame, in milliseconds.
    baseline: Option<f64>,
}

impl Screen for Tour {
    /// Runs and times one frame of the current screen. Once that screen has had its time, prints
    /// its median times and moves on to the next. Quits after the last.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let Some(stop) = self.stops.front_mut() else {
            return Transition::Quit;
        };
        // Any change of screen that it asks for is ignored.
        stop.screen.frame(shell, ui);
        // Both times are the previous frame's: all of it, and the game's own work in it.
        self.times.whole.push(f64::from(ui.dt) * MILLIS_PER_SECOND);
        self.times
            .own
            .push(shell.frame_work_time.as_secs_f64() * MILLIS_PER_SECOND);

        if self.times.whole.iter().sum::<f64>() > MILLIS_PER_SCREEN {
            let whole = median(&self.times.whole);
            let own = median(&self.times.own);
            // The first screen sets the baseline.
            let ratio = whole / *self.baseline.get_or_insert(whole);
            println!("| {} | {whole:.1} | {ratio:.2} | {own:.2} |", stop.name);
            self.times = FrameTimes::default();
            self.stops.pop_front();
        }
        Transition::Stay
    }
}

/// The editor with a moving speck on it, since a still screen is not drawn again.
struct RestlessEditor(Editor);

impl Screen for RestlessEditor {
    /// Runs the editor, and adds a speck whose position varies with the frame time. The game skips
    /// drawing a frame that equals the last, which would spoil the timing.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let RestlessEditor(editor) = self;
        let transition = editor.frame(shell, ui);
        let speck = vec2(ui.dt, 0.0);
        let radius = 1.0;
        ui.disc(speck, radius, Ink::BLACK);
        transition
    }
}

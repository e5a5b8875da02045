//! Frames of the real window, on a small board and a large one.

use std::collections::VecDeque;

use rolly::level::ModeKind;
use rolly::screen::{Editor, Play, PlayOptions, Screen, Shell, Transition};
use rolly::storage::{Folders, LevelFile};
use rolly::ui::Ui;
use strum::IntoEnumIterator;

use crate::{boards, percentile};

/// Shows each screen for a while, and times its frames.
struct Tour {
    stops: VecDeque<(String, Box<dyn Screen>)>,
    /// In milliseconds: whole frames, and the game's own part of them.
    whole: Vec<f64>,
    own: Vec<f64>,
    first: Option<f64>,
}

impl Screen for Tour {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let Some((name, screen)) = self.stops.front_mut() else {
            return Transition::Quit;
        };
        screen.frame(shell, ui);
        self.whole.push(f64::from(ui.dt) * 1e3);
        self.own.push(shell.work.as_secs_f64() * 1e3);
        if self.whole.iter().sum::<f64>() > 5000.0 {
            let [whole, own] =
                [&mut self.whole, &mut self.own].map(|all| percentile(&std::mem::take(all), 0.5));
            println!(
                "| {name} | {whole:.1} | {:.2} | {own:.2} |",
                whole / *self.first.get_or_insert(whole)
            );
            self.stops.pop_front();
        }
        Transition::Stay
    }
}

/// Keeps a still screen drawing, which it would otherwise not bother to.
struct Stirred(Editor);

impl Screen for Stirred {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let (go, speck) = (self.0.frame(shell, ui), rolly::grid::vec2(ui.dt, 0.0));
        ui.disc(speck, 1.0, rolly::render::Ink::BLACK);
        go
    }
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let shell = Shell::open(Folders::within(home.path()));
    let square = |side: i32| {
        let path = home.path().join(format!("{side}.toml"));
        std::fs::write(&path, boards::text(side, true, "HBCD", 5)).unwrap();
        LevelFile::Disk(path)
    };
    let play = |file, overlay| -> Box<dyn Screen> {
        Box::new(
            Play::open(
                file,
                PlayOptions {
                    overlay,
                    ..PlayOptions::default()
                },
                &shell,
            )
            .unwrap(),
        )
    };
    let mut editing = Shell::open(Folders::within(home.path()));
    let mut stops = VecDeque::from([
        ("20²".into(), play(square(20), false)),
        ("256², scrolled".into(), play(square(256), false)),
        (
            "256², zoomed right out in the editor".into(),
            Box::new(Stirred(Editor::open(square(256), &mut editing).unwrap())),
        ),
        (
            "Level 1-6".into(),
            play(LevelFile::built_in(ModeKind::Campaign)[5].clone(), false),
        ),
        (
            "Level 1-6 with the overlay".into(),
            play(LevelFile::built_in(ModeKind::Campaign)[5].clone(), true),
        ),
    ]);
    stops.extend(ModeKind::iter().skip(1).map(|mode| {
        (
            mode.title().into(),
            play(LevelFile::built_in(mode)[0].clone(), false),
        )
    }));
    println!(
        "| Board | Whole frame, ms | ÷ the first | The game's own CPU time, ms |\n|---|--:|--:|--:|"
    );
    let tour = Tour {
        stops,
        whole: Vec::new(),
        own: Vec::new(),
        first: None,
    };
    rolly::app::run(shell, vec![Box::new(tour)]).unwrap();
}

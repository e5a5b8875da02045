//! Recording a game, to compare its replay with what happened.

use rolly::replay::{Recorder, Replay};
use rolly::round::{Round, View};
use rolly::sim::{Board, Tick, ticks};
use rolly::storage::LevelFile;

use crate::scene::{DATA, Scene};

const TICKS_BETWEEN_STILLS: Tick = 30;

/// How a live game looked at one moment.
pub struct Still {
    pub view: View,
    pub board: Board,
}

/// At most `seconds` of a novice autopilot's game: its replay, and stills of how it looked live.
pub fn film(file: &LevelFile, players: usize, seconds: f32) -> (Replay, Vec<Still>) {
    let loaded = file.load(&DATA).unwrap();
    let round = Round::new(&loaded.level, &DATA, players, 1);
    let mut recorder = Recorder::new(&loaded.source, &loaded.level, &DATA, &round);
    let mut autopilots = round.autopilots(DATA.tuning.skill("novice").unwrap(), 1);
    let mut scene = Scene::from_round(round);
    let mut stills = Vec::new();
    while !scene.round.is_over() && scene.now() < ticks(seconds) {
        let controls = scene.round.controls_from(&mut autopilots);
        scene.tick_all(&controls);
        recorder.record(&scene.round, &controls);
        if scene.now().is_multiple_of(TICKS_BETWEEN_STILLS) {
            stills.push(Still {
                view: scene.round.view(1.0),
                board: scene.board().clone(),
            });
        }
    }
    (recorder.finish(&scene.round).unwrap(), stills)
}

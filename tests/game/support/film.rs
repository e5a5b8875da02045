//! Recording a game, to compare its replay with what happened.

use std::sync::Arc;

use rolly::input::Command;
use rolly::replay::{Playback, Recorder, Replay};
use rolly::round::{Round, View};
use rolly::screen::Viewer;
use rolly::sim::{Board, Tick, ticks};
use rolly::storage::LevelFile;

use crate::scene::GAME_DATA;
use crate::support::headless::HeadlessWindow;
use crate::support::skills::novice_skill;

const TICKS_BETWEEN_STILLS: Tick = 30;

/// How a live game looked at one moment.
pub struct Still {
    pub view: View,
    pub board: Board,
}

impl Still {
    /// What `playback` shows at the moment that this still was taken.
    pub fn replayed_view(&self, playback: &mut Playback) -> View {
        /// Seconds added so that rounding cannot select the frame before.
        const NUDGE: f32 = 1e-4;
        playback.view(self.view.seconds + NUDGE)
    }
}

/// Records up to `seconds` of a game played by novice autopilots. Returns the replay, and a still
/// of the live game from every `TICKS_BETWEEN_STILLS` ticks.
pub fn record_game(file: &LevelFile, players: usize, seconds: f32) -> (Replay, Vec<Still>) {
    const SEED: u64 = 1;
    let loaded = file.load(&GAME_DATA).unwrap();
    let mut round = Round::new(&loaded.level, &GAME_DATA, players, SEED);
    let mut recorder = Recorder::new(&loaded.source, &loaded.level, &GAME_DATA, &round);
    let mut autopilots = round.autopilots(novice_skill(), SEED);
    let mut stills = Vec::new();
    while !round.is_over() && round.world.now() < ticks(seconds) {
        let controls = round.controls_from(&mut autopilots);
        round.tick(&controls);
        recorder.record(&round, &controls);
        if round.world.now().is_multiple_of(TICKS_BETWEEN_STILLS) {
            stills.push(Still {
                view: round.view(1.0),
                board: round.world.board().clone(),
            });
        }
    }
    assert!(!stills.is_empty(), "the game ended before the first still");
    (recorder.finish(&round).unwrap(), stills)
}

/// Plays a short replay past its end in the real viewer, overlay and all, then seeks back into it.
/// The viewer takes the place of any screens that were open.
pub fn watch(replay: Replay, window: &mut HeadlessWindow) {
    window.screens.clear();
    window.open(Viewer::new(Arc::new(replay), &window.shell));
    window.press_next_frame(Command::Overlay);
    // Seconds for each frame: the start, two moments in the middle, and a jump past the end.
    for dt in [0.0, 1.01, 1.01, 9.0] {
        window.frame_lasting(dt);
    }
    window.press_next_frame(Command::MenuLeft);
    window.frame_lasting(0.01);
}

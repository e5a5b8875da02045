//! The sight and sound of a game, live or replayed.

use super::Shell;
use crate::audio::{Cue, EventSounds};
use crate::render::{Area, Stage};
use crate::round::View;
use crate::sim::{Board, Event};
use crate::tuning::Theme;
use crate::ui::Ui;

/// Seconds after a game's last tick by which its confetti has fallen, and its board may rest.
const AFTERMATH_SECONDS: f32 = 5.0;
/// Seconds for which any input sets it moving again.
const PATIENCE: f32 = 1.0;

pub struct Presenter {
    pub stage: Stage,
    event_sounds: EventSounds,
    /// The number of the theme's tune.
    tune: usize,
    /// What has happened since the last frame.
    pub events: Vec<Event>,
    /// The game's own time at the last frame, and the seconds of animation since that changed.
    game_seconds: f32,
    standstill: f32,
}

impl Presenter {
    /// A presenter for a game on `board`, with the colours and the music of `theme`.
    pub fn new(board: &Board, theme: &Theme, shell: &Shell) -> Presenter {
        Presenter {
            stage: Stage::new(board, theme),
            event_sounds: EventSounds::default(),
            tune: shell.resources.data.tuning.tune_of(theme),
            events: Vec::new(),
            game_seconds: 0.0,
            standstill: 0.0,
        }
    }

    /// Plays the music, turns the queued events into sounds and effects, advances the animation by
    /// `dt` seconds of game time, and draws the board and the balls in `frame`.
    pub fn present(
        &mut self,
        shell: &Shell,
        ui: &mut Ui,
        board: &Board,
        view: &View,
        frame: Area,
        dt: f32,
    ) {
        ui.cues.push(Cue::Tune(self.tune));
        // `dt` is zero while the game is paused, when only the music should play.
        if dt > 0.0 {
            ui.cues
                .extend(self.event_sounds.cues_for(&self.events, view));
        }

        self.stage.shake_strength = shell.settings.shake;
        self.stage.flash_strength = shell.settings.flashes;
        for event in self.events.drain(..) {
            self.stage.react(&event, board);
        }
        let dt = self.animation_dt(ui, view, dt);
        self.stage.advance(board, view, frame, dt);
        self.stage.draw(ui, board, view);
    }

    /// How much of `dt` to animate by. A game that is long over is only decoration.
    fn animation_dt(&mut self, ui: &Ui, view: &View, dt: f32) -> f32 {
        if view.seconds == self.game_seconds {
            self.standstill += dt;
        } else {
            self.game_seconds = view.seconds;
            self.standstill = 0.0;
        }
        if self.standstill < AFTERMATH_SECONDS {
            dt
        } else {
            dt.min(ui.decoration_dt(PATIENCE))
        }
    }
}

//! The sight and sound of a game, live or replayed.

use super::Shell;
use crate::audio::{Cue, EventSounds};
use crate::render::{Area, Stage};
use crate::round::View;
use crate::sim::{Board, Event};
use crate::tuning::Theme;
use crate::ui::Ui;

pub struct Presenter {
    pub stage: Stage,
    event_sounds: EventSounds,
    /// The number of the theme's tune.
    tune: usize,
    /// What has happened since the last frame.
    pub events: Vec<Event>,
}

impl Presenter {
    pub fn new(board: &Board, theme: &Theme, shell: &Shell) -> Presenter {
        Presenter {
            stage: Stage::new(board, theme),
            event_sounds: EventSounds::default(),
            tune: shell.resources.data.tuning.tune_of(theme),
            events: Vec::new(),
        }
    }

    /// Moves on by `dt` seconds of the game's time, and draws with the board in `frame`.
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
        // A game that stands still makes no sound.
        if dt > 0.0 {
            ui.cues
                .extend(self.event_sounds.cues_for(&self.events, view));
        }

        self.stage.shake_strength = shell.settings.shake;
        self.stage.flash_strength = shell.settings.flashes;
        for event in self.events.drain(..) {
            self.stage.react(&event, board);
        }
        self.stage.advance(board, view, frame, dt);
        self.stage.draw(ui, board, view);
    }
}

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
    /// A presenter for a game on `board`, with the colours and the music of `theme`.
    pub fn new(board: &Board, theme: &Theme, shell: &Shell) -> Presenter {
        Presenter {
            stage: Stage::new(board, theme),
            event_sounds: EventSounds::default(),
            tune: shell.resources.data.tuning.tune_of(theme),
            events: Vec::new(),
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
        self.stage.advance(board, view, frame, dt);
        self.stage.draw(ui, board, view);
    }
}

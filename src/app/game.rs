//! The stack of screens, and the devices that they use.

use super::display::Display;
use crate::audio::{Cue, Speakers};
use crate::input::Input;
use crate::render::Picture;
use crate::screen::{CloseReply, Screen, Shell, Transition};
use crate::storage::Settings;
use crate::ui::Ui;

/// Seconds that a new screen takes to appear.
const FADE_SECONDS: f32 = 0.18;
/// The most seconds that one step counts as, so that play does not leap after a stall.
const MAX_DT: f32 = 0.25;

pub struct Game {
    pub shell: Shell,
    pub input: Input,
    /// Only the last is run and drawn.
    screens: Vec<Box<dyn Screen>>,
    speakers: Speakers,
    /// The settings that the devices were last given.
    applied_settings: Option<Settings>,
    /// The version of the resources that the fonts were loaded from.
    fonts_version: Option<u32>,
    /// From 1 down to 0: the darkness that a new screen comes out of.
    fade: f32,
}

impl Game {
    pub fn new(shell: Shell, screens: Vec<Box<dyn Screen>>, input: Input) -> Game {
        Game {
            shell,
            input,
            screens,
            speakers: Speakers::open(),
            applied_settings: None,
            fonts_version: None,
            fade: 1.0,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.screens.is_empty()
    }

    /// Runs the top screen for `dt` seconds, plays its sounds, and returns its picture with the
    /// notices and any fade-in over it. Returns `None` once the last screen has closed.
    pub fn step(&mut self, display: &mut Display, dt: f32) -> Option<Picture> {
        self.reload_changed_resources(display);
        if self.input.events.toggled_fullscreen {
            let wanted = !self.shell.settings.fullscreen;
            let store = &mut self.shell.settings;
            store.change(|settings| settings.fullscreen = wanted);
        }
        self.apply_changed_settings(display);

        let screen = self.screens.last_mut()?;
        let mut ui = Ui {
            painter: display.painter(),
            input: &mut self.input,
            dt: dt.min(MAX_DT),
            cues: Vec::new(),
        };
        let transition = screen.frame(&mut self.shell, &mut ui);
        self.shell.show_messages(&mut ui);
        self.fade = (self.fade - dt / FADE_SECONDS).max(0.0);
        // Squaring the fade lifts most of the darkness early.
        ui.dim(self.fade * self.fade);
        let picture = ui.painter.finish();
        let cues = ui.cues;

        self.play_cues(&cues);
        self.input.finish_frame();
        self.apply_transition(transition);
        Some(picture)
    }

    /// Handles a request to close the window, by closing screens from the top down. A screen with
    /// unsaved work stops this, and is left on top to ask the player.
    pub fn close_screens(&mut self) {
        while let Some(screen) = self.screens.last_mut() {
            if screen.request_close() == CloseReply::StayOpen {
                break;
            }
            self.screens.pop();
        }
    }

    /// Reloads any resource files that were edited on disk, and then the fonts if anything changed
    /// or this is the first step. A bad font is not returned, but added to `resources.problems`.
    fn reload_changed_resources(&mut self, display: &mut Display) {
        let resources = &mut self.shell.resources;
        resources.refresh();
        if self.fonts_version == Some(resources.version) {
            return;
        }
        self.fonts_version = Some(resources.version);
        let problems = display.load_fonts(resources);
        resources.problems.append(problems);
    }

    /// Passes the settings on to the input, the speakers and the window, if they have changed.
    fn apply_changed_settings(&mut self, display: &Display) {
        let settings: &Settings = &self.shell.settings;
        let applied = self.applied_settings.as_ref();
        if applied == Some(settings) {
            return;
        }
        self.input.bindings = settings.bindings.clone();
        self.input.stick_response = settings.stick_response();
        self.input.rumble = settings.rumble;
        self.speakers.cue(Cue::Volumes {
            sounds: settings.sounds,
            music: settings.music,
        });
        let was_fullscreen = applied.is_some_and(|applied| applied.fullscreen);
        if settings.fullscreen != was_fullscreen {
            display.set_fullscreen(settings.fullscreen);
        }
        self.applied_settings = Some(settings.clone());
    }

    /// Sends a step's sound requests to the speakers.
    fn play_cues(&self, cues: &[Cue]) {
        for &cue in cues {
            self.speakers.cue(cue);
        }
        // The rolling sound is continuous, so silence it unless this step set its level.
        if !cues.iter().any(|cue| matches!(cue, Cue::RollingHum(_))) {
            self.speakers.cue(Cue::RollingHum(0.0));
        }
    }

    /// Changes the stack of screens as asked, and fades in the new top screen.
    fn apply_transition(&mut self, transition: Transition) {
        if !transition.apply_to(&mut self.screens) {
            return;
        }
        self.fade = 1.0;
        // A button that is still held must not auto-repeat into the new screen.
        self.input.stop_repeats(|_| true);
    }
}

//! Playing a level.

mod brain_panel;
mod choice;
mod debug_overlay;
mod draw;
mod options;
mod pause;
mod results;
mod run;
mod seats;

use choice::PlayChoice;
use debug_overlay::DebugOverlay;
pub use options::PlayOptions;
use pause::PauseReason;
use run::Run;
use seats::Seats;

use super::{Screen, Shell, Transition, hud};
use crate::input::{Button, Command, Input};
use crate::mode::ResultsScreen;
use crate::round::Trace;
use crate::sim::DT;
use crate::storage::{FileWatcher, LevelFile, LoadedLevel};
use crate::text::Problems;
use crate::tuning::AimOffset;
use crate::ui::{Menu, Prompt, Ui};

/// Seconds to take in a new board before play starts.
const NEW_BOARD_DELAY: f32 = 1.5;
/// Seconds to get set again on a board that the player knows.
const KNOWN_BOARD_DELAY: f32 = 0.4;

pub struct Play {
    file: LevelFile,
    /// The level that a win leads on to.
    next_file: Option<LevelFile>,
    /// The last good version of the file.
    loaded: LoadedLevel,
    /// What is wrong with the file as it is now.
    problems: Problems,
    watcher: FileWatcher,
    /// The version of the resources that the level was read with.
    resources_version: u32,
    options: PlayOptions,
    trace: Option<Trace>,
    seats: Seats,
    overlay: DebugOverlay,
    run: Run,
    /// Why the game is paused, if it is. A round that is over is never paused.
    paused: Option<PauseReason>,
    /// The menu of the pause screen or of the results, whichever is on show.
    menu: Menu,
}

impl Screen for Play {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        if self.options.is_test() && ui.input.pressed(Command::Test) {
            return Transition::Back;
        }
        self.reload_if_changed(shell);

        let new_pause = self.check_for_pause(ui.input);
        let dt = if self.paused.is_some() || new_pause.is_some() {
            0.0
        } else {
            self.advance(shell, ui)
        };

        self.draw(shell, ui, dt);
        let choice = self.show_menu(ui);
        if !self.problems.is_empty() {
            let heading = "The level file has a problem. The last good version plays on.";
            ui.problem_card(hud::board_frame(ui.screen), heading, &self.problems);
        }

        // The menu opens a frame late, so that the press that pauses does not also resume.
        if new_pause.is_some() {
            self.paused = new_pause;
        }
        match choice {
            Some(choice) => self.act_on(choice, shell),
            None => Transition::Stay,
        }
    }
}

impl Play {
    pub fn open(file: LevelFile, options: PlayOptions, shell: &Shell) -> Result<Play, Problems> {
        // Watching starts before reading, so that no change can fall between the two.
        let watcher = file.watch();
        let loaded = options.load(&file, shell)?;
        let seats = Seats::new(&options.party);
        let start_delay = if options.is_test() {
            KNOWN_BOARD_DELAY
        } else {
            NEW_BOARD_DELAY
        };
        let run = Run::new(&loaded, &options, seats.count(), start_delay, shell);
        let leads_on = loaded.level.mode.info().results == ResultsScreen::Time;
        let next_file = if leads_on && !options.is_test() {
            file.next()
        } else {
            None
        };
        Ok(Play {
            file,
            next_file,
            loaded,
            problems: Problems::default(),
            watcher,
            resources_version: shell.resources.version,
            overlay: DebugOverlay::new(&options),
            options,
            trace: None,
            seats,
            run,
            paused: None,
            menu: Menu::default(),
        })
    }

    pub fn trace_to(&mut self, trace: Trace) {
        self.trace = Some(trace);
    }

    fn restart(&mut self, shell: &Shell) {
        // Intensities saved from the overlay are in the resources now, and no longer a change to
        // them.
        if self.run.round.aiming != shell.resources.data.tuning.aiming {
            self.overlay.aim_offset = AimOffset::default();
            if let Ok(loaded) = self.options.load(&self.file, shell) {
                self.loaded = loaded;
            }
        }
        self.run = Run::new(
            &self.loaded,
            &self.options,
            self.seats.count(),
            KNOWN_BOARD_DELAY,
            shell,
        );
        // A reload can come while the pause menu is open.
        self.menu = Menu::default();
    }

    /// Starts afresh if the level's file or the resources have changed, and the level is still
    /// good.
    fn reload_if_changed(&mut self, shell: &mut Shell) {
        let file_changed = self.watcher.changed();
        let resources_changed = self.resources_version != shell.resources.version;
        if !file_changed && !resources_changed {
            return;
        }
        self.resources_version = shell.resources.version;
        self.watcher = self.file.watch();
        match self.options.load(&self.file, shell) {
            Ok(loaded) => {
                self.problems = Problems::default();
                if resources_changed || loaded.level != self.loaded.level {
                    self.loaded = loaded;
                    self.restart(shell);
                    shell.notices.tell("Reloaded");
                }
            }
            Err(problems) => {
                eprintln!("{problems}");
                self.problems = problems;
            }
        }
    }

    /// Runs the ticks that this frame owes, and returns the seconds by which the picture moves on.
    fn advance(&mut self, shell: &mut Shell, ui: &mut Ui) -> f32 {
        let run = &mut self.run;
        let single_steps = self.overlay.handle_input(ui.input, &mut run.round, shell);
        if run.round.is_over() {
            run.over_for += ui.dt;
            return ui.dt;
        }

        let camera = &run.presenter.stage.camera;
        self.seats.read_devices(ui.input, &run.round, camera);
        if self.seats.are_all_pushing() || single_steps > 0 {
            run.starts_in = 0.0;
        } else {
            run.starts_in -= ui.dt;
        }
        if run.starts_in > 0.0 {
            self.seats.clear_dashes();
            return ui.dt;
        }

        if self.overlay.alters_play() {
            run.disqualify();
        }
        if shell.settings.speed < 1.0 {
            run.slowed = true;
        }
        let dt = ui.dt * self.overlay.speed() * shell.settings.speed;
        let ticks = run.clock.advance(dt) + single_steps;
        self.run_ticks(ticks, shell);
        let events = &self.run.presenter.events;
        self.seats.rumble(ui.input, &self.run.round.seats, events);
        dt + single_steps as f32 * DT
    }

    /// Runs `ticks` ticks, or fewer if the round ends.
    fn run_ticks(&mut self, ticks: u32, shell: &mut Shell) {
        for _ in 0..ticks {
            let controls = self.seats.take_controls();
            self.run.tick(&controls, shell);
            self.write_trace(shell);
            if self.run.round.is_over() {
                break;
            }
        }
        if let Some(trace) = &mut self.trace {
            // A failure here comes up again at a later write.
            let _ = trace.flush();
        }
    }

    fn write_trace(&mut self, shell: &mut Shell) {
        let Some(trace) = &mut self.trace else {
            return;
        };
        if let Err(error) = trace.write(&self.run.round) {
            let warning = format!("The trace has stopped: {error}");
            shell.notices.warn(warning);
            self.trace = None;
        }
    }

    /// Shows the pause menu or the results, if either is due, and returns what the player chose.
    fn show_menu(&mut self, ui: &mut Ui) -> Option<PlayChoice> {
        let chosen = match self.paused {
            Some(reason) => self.show_pause_menu(ui, reason),
            None if self.results_are_due() => self.show_results(ui),
            None => return self.keep_menu_ready(ui.input),
        };
        let select = Prompt(&[Command::Confirm], "Select");
        ui.prompts(&[select, self.retry_or_edit_prompt()]);
        if chosen.is_none() && ui.input.pressed_unless_menu_button(Command::Retry) {
            return Some(PlayChoice::Retry);
        }
        chosen
    }

    /// While no menu is open, sees that the next starts on its first item, and stays there under
    /// a thumb left over from play. Retry is the one choice that needs no menu.
    fn keep_menu_ready(&mut self, input: &mut Input) -> Option<PlayChoice> {
        self.menu = Menu::default();
        // The overlay's buttons must go on repeating while they are held.
        input.stop_repeats(|button| !self.overlay.is_on || matches!(button, Button::Flick(_)));
        if input.pressed(Command::Retry) {
            Some(PlayChoice::Retry)
        } else {
            None
        }
    }
}

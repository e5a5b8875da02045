//! Playing a level.

mod brain_panel;
mod choice;
mod debug_overlay;
mod draw;
mod options;
mod overlay_buttons;
mod pause;
mod results;
mod run;
mod seats;
mod solo;

use choice::PlayChoice;
use debug_overlay::DebugOverlay;
pub use options::PlayOptions;
use pause::PauseReason;
use run::Run;
use seats::Seats;

use super::{Screen, Shell, Transition, hud};
use crate::input::{Button, Command, Input};
use crate::mode::ResultsScreen;
use crate::round::{Round, Trace};
use crate::sim::DT;
use crate::storage::{FileWatcher, LevelFile, LoadedLevel};
use crate::terminal::print_error;
use crate::text::Problems;
use crate::tuning::AimOffset;
use crate::ui::{Menu, Prompt, Ui};

/// Seconds before play starts on a first attempt, for the player to look at the board.
const FIRST_START_DELAY: f32 = 1.5;
/// Seconds before play starts on a retry or an editor's test, when the player knows the board.
const RETRY_START_DELAY: f32 = 0.4;

pub struct Play {
    file: LevelFile,
    /// The level that a win leads on to.
    next_file: Option<LevelFile>,
    /// The last version of the file that loaded without a problem.
    loaded_level: LoadedLevel,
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
    /// Whether the run began under the player's own rules.
    has_own_rules: bool,
    /// Why the game is paused, if it is. A round that is over is never paused.
    paused: Option<PauseReason>,
    /// The menu of the pause screen or of the results, whichever is on show.
    menu: Menu,
}

impl Screen for Play {
    /// Runs one frame of play: reloads changed files, advances the game unless it is paused, draws,
    /// and acts on any menu choice.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let lost_a_pad = self.seats.track_devices(ui.input, ui.dt);
        let returns_to_editor = self.options.is_test() && ui.input.pressed(Command::Test);
        if returns_to_editor {
            return Transition::Back;
        }
        self.reload_if_changed(shell);

        let new_pause = self.check_for_pause(ui.input, lost_a_pad);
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

        // Pause only after `show_menu`, or the menu would take the same press as a resume.
        if new_pause.is_some() {
            self.paused = new_pause;
        }
        match choice {
            Some(choice) => self.act_on(choice, shell, ui.input),
            None => Transition::Stay,
        }
    }
}

impl Play {
    /// Loads the level and sets up the first attempt at it.
    pub fn open(file: LevelFile, options: PlayOptions, shell: &Shell) -> Result<Play, Problems> {
        // Start watching the file before reading it, so that an edit in between is not missed.
        let watcher = file.watch();
        let loaded_level = options.load(&file, shell)?;
        let mut seats = Seats::new(&options);
        let needs_players = seats.make_room_for(&loaded_level.level);
        let start_delay = if options.is_test() {
            RETRY_START_DELAY
        } else {
            FIRST_START_DELAY
        };
        let run = Run::new(&loaded_level, &options, seats.count(), start_delay, shell);
        // Only the results screen of a timed mode offers a next level.
        let mode_has_next_level = loaded_level.level.mode.info().results == ResultsScreen::Time;
        let next_file = if mode_has_next_level && !options.is_test() {
            file.next()
        } else {
            None
        };
        Ok(Play {
            file,
            next_file,
            loaded_level,
            problems: Problems::default(),
            watcher,
            resources_version: shell.resources.version,
            overlay: DebugOverlay::new(&options),
            options,
            trace: None,
            seats,
            run,
            has_own_rules: shell.resources.own_rules.is_some(),
            paused: if needs_players {
                Some(PauseReason::NeedsPlayers)
            } else {
                None
            },
            menu: Menu::default(),
        })
    }

    /// Writes every tick from now on to `trace`.
    pub fn trace_to(&mut self, trace: Trace) {
        self.trace = Some(trace);
    }

    /// Abandons the current attempt at the level, and starts a new one after a short delay.
    fn restart(&mut self, shell: &Shell) {
        let aim_tuning_changed = self.run.round.aiming != shell.resources.data.tuning.aiming;
        if aim_tuning_changed {
            self.adopt_new_aim_tuning(shell);
        }
        if self.seats.make_room_for(&self.loaded_level.level) {
            self.paused = Some(PauseReason::NeedsPlayers);
        }
        self.run = Run::new(
            &self.loaded_level,
            &self.options,
            self.seats.count(),
            RETRY_START_DELAY,
            shell,
        );
        self.has_own_rules = shell.resources.own_rules.is_some();
        // Put the menu back on its first item: a file reload can restart the run while it is open.
        self.menu = Menu::default();
    }

    /// Switches to the enemies' aim settings that the tuning now holds, after they were saved from
    /// the debug overlay or edited on disk.
    fn adopt_new_aim_tuning(&mut self, shell: &Shell) {
        // Saving folds the overlay's offset into the tuning, so it must not be applied again.
        self.overlay.aim_offset = AimOffset::default();
        // The level's balls copy the tuning as it loads, so load it again. If that fails, keep the
        // last good version: `reload_if_changed` is what reports a broken file.
        if let Ok(loaded_level) = self.options.load(&self.file, shell) {
            self.loaded_level = loaded_level;
        }
    }

    /// Reloads the level and restarts the run if the level's file or the resources have changed. If
    /// the level no longer loads, shows its problems and lets the current run go on.
    fn reload_if_changed(&mut self, shell: &mut Shell) {
        let file_changed = self.watcher.poll_changed();
        let resources_changed = self.resources_version != shell.resources.version;
        if !file_changed && !resources_changed {
            return;
        }
        self.resources_version = shell.resources.version;
        self.watcher = self.file.watch();
        match self.options.load(&self.file, shell) {
            Ok(loaded_level) => {
                self.problems = Problems::default();
                let level_changed = loaded_level.level != self.loaded_level.level;
                if resources_changed || level_changed {
                    self.loaded_level = loaded_level;
                    self.restart(shell);
                    shell.notices.tell("Reloaded");
                }
            }
            Err(problems) => {
                print_error(&problems);
                self.problems = problems;
            }
        }
    }

    /// Takes the debug overlay's buttons and the players' controls, counts down to the start, and
    /// then runs the ticks that are due this frame. Marks the run if it is altered or slowed.
    /// Returns the seconds by which to advance the animation.
    fn advance(&mut self, shell: &mut Shell, ui: &mut Ui) -> f32 {
        let run = &mut self.run;
        let single_steps = self.overlay.handle_input(ui.input, &mut run.round, shell);
        if run.round.is_over() {
            run.over_for += ui.dt;
            return ui.dt;
        }

        if self.overlay.is_retuned() {
            run.disqualify();
        }

        let camera = &run.presenter.stage.camera;
        self.seats.read_devices(ui.input, &run.round, camera);
        // Every player pushing a stick, or the overlay's step button, skips the countdown.
        if self.seats.are_all_pushing() || single_steps > 0 {
            run.starts_in = 0.0;
        } else {
            run.starts_in -= ui.dt;
        }
        if run.starts_in > 0.0 {
            // Drop a dash pressed during the countdown, or it would fire on the first tick.
            self.seats.clear_dashes();
            return ui.dt;
        }

        if self.overlay.speed() != 1.0 {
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
            self.update_trace(shell, Trace::write);
            if self.run.round.is_over() {
                break;
            }
        }
        self.update_trace(shell, |trace, _| trace.flush());
    }

    /// Calls `update` on the trace, if there is one. On an error, warns and stops tracing.
    fn update_trace(
        &mut self,
        shell: &mut Shell,
        update: fn(&mut Trace, &Round) -> std::io::Result<()>,
    ) {
        let Some(trace) = &mut self.trace else {
            return;
        };
        if let Err(error) = update(trace, &self.run.round) {
            let warning = format!("The trace has stopped: {error}");
            shell.notices.warn(warning);
            self.trace = None;
        }
    }

    /// Shows the pause menu or the results, if either is due, and returns what the player chose.
    /// The retry button works with or without a menu.
    fn show_menu(&mut self, ui: &mut Ui) -> Option<PlayChoice> {
        let chosen = match self.paused {
            Some(reason) => self.show_pause_menu(ui, reason),
            None if self.results_are_due() => self.show_results(ui),
            None => {
                self.reset_closed_menu(ui.input);
                if self.offers_retry_button() && ui.input.pressed(Command::Retry) {
                    return Some(PlayChoice::Retry);
                }
                return None;
            }
        };
        let select = Prompt(&[Command::Confirm], "Select");
        if !self.offers_retry_button() {
            ui.prompts(&[select]);
            return chosen;
        }
        ui.prompts(&[select, self.retry_or_edit_prompt()]);
        // A button that is bound both to Retry and to the menu works only the menu here.
        if chosen.is_none() && ui.input.pressed_unless_menu_button(Command::Retry) {
            return Some(PlayChoice::Retry);
        }
        chosen
    }

    /// Whether the retry button works. A party has it only during play, where it asks first: later,
    /// one stray press would skip everyone's results, or answer its own question.
    fn offers_retry_button(&self) -> bool {
        let is_asking = matches!(self.paused, Some(PauseReason::RestartAskedBy(_)));
        self.seats.is_solo() || !(self.run.round.is_over() || is_asking)
    }

    /// Puts the menu's focus back on its first item while no menu is open. Also stops held buttons
    /// from auto-repeating, so that a stick still held from play (a `Flick`) does not scroll the
    /// next menu.
    fn reset_closed_menu(&mut self, input: &mut Input) {
        self.menu = Menu::default();
        // The debug overlay's buttons need auto-repeat, so while it is on, stop only the stick's.
        input.stop_repeats(|button| !self.overlay.is_on || matches!(button, Button::Flick(_)));
    }
}

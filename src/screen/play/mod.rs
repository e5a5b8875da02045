//! Playing a level.

mod debug_overlay;
mod menus;
mod run;
mod seats;

use debug_overlay::DebugOverlay;
use run::Run;
use seats::Seats;

use super::hud::{self, Caption};
use super::lobby::PartyMember;
use super::{Screen, Shell, Transition};
use crate::input::{Command, Device};
use crate::round::{Trace, View};
use crate::sim::DT;
use crate::storage::{FileWatcher, LevelFile, LoadedLevel};
use crate::text::{Problems, Source};
use crate::ui::{Menu, Prompt, Ui, clock};

#[derive(Default)]
pub struct PlayOptions {
    /// In place of the level's own.
    pub seed: Option<u64>,
    pub overlay: bool,
    /// With nobody, one player uses any device.
    pub party: Vec<PartyMember>,
    /// The editor's text, to be tried in place of the file.
    pub draft: Option<Source>,
}

impl PlayOptions {
    fn load(&self, file: &LevelFile, shell: &Shell) -> Result<LoadedLevel, Problems> {
        let source = self.draft.clone().map_or_else(|| file.source(), Ok)?;
        file.load_from(source, &shell.resources.tuning)
    }
}

pub struct Play {
    file: LevelFile,
    next: Option<LevelFile>,
    /// The last good version of the file.
    loaded: LoadedLevel,
    /// What is wrong with the file as it is now.
    problems: Problems,
    watch: FileWatcher,
    /// The version of the resources that the level was read with.
    resources: u32,
    options: PlayOptions,
    trace: Option<Trace>,
    seats: Seats,
    lab: DebugOverlay,
    run: Run,
    /// Why the game is paused, if it is.
    paused: Option<&'static str>,
    menu: Menu,
}

impl Play {
    /// Seconds to take in a new board, and to get set again on a known one.
    const FIRST_LOOK: f32 = 1.5;
    const SECOND_LOOK: f32 = 0.4;

    pub fn open(file: LevelFile, options: PlayOptions, shell: &Shell) -> Result<Play, Problems> {
        let (watch, seats) = (file.watch(), Seats::new(&options.party));
        let loaded = options.load(&file, shell)?;
        let look = if options.draft.is_some() {
            Self::SECOND_LOOK
        } else {
            Self::FIRST_LOOK
        };
        Ok(Play {
            run: Run::new(&loaded, &options, seats.count(), look, shell),
            next: file
                .next()
                .filter(|_| options.draft.is_none() && !loaded.level.mode.has_sides()),
            file,
            loaded,
            problems: Problems::default(),
            watch,
            resources: shell.resources.version,
            lab: DebugOverlay::new(options.overlay),
            options,
            trace: None,
            seats,
            paused: None,
            menu: Menu::default(),
        })
    }

    pub fn trace_to(&mut self, trace: Trace) {
        self.trace = Some(trace);
    }

    fn restart(&mut self, shell: &Shell) {
        // Intensities saved from the overlay are in the resources now, and no longer a change to them.
        if self.run.round.aiming != shell.resources.tuning.aiming {
            self.lab.trim = Default::default();
            self.loaded = self
                .options
                .load(&self.file, shell)
                .unwrap_or_else(|_| self.loaded.clone());
        }
        self.run = Run::new(
            &self.loaded,
            &self.options,
            self.seats.count(),
            Self::SECOND_LOOK,
            shell,
        );
        self.menu = Menu::default();
    }

    /// Starts afresh if the level's file or the resources have changed, and the level is still good.
    fn reload(&mut self, shell: &mut Shell) {
        let retuned =
            std::mem::replace(&mut self.resources, shell.resources.version) != self.resources;
        if !self.watch.changed() && !retuned {
            return;
        }
        self.watch = self.file.watch();
        match self.options.load(&self.file, shell) {
            Ok(loaded) => {
                self.problems = Problems::default();
                if retuned || loaded.level != self.loaded.level {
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
        let steps = self.lab.operate(ui.input, &mut run.round, shell);
        if run.round.is_over() {
            run.over_for += ui.dt;
            return ui.dt;
        }
        self.seats
            .read(ui.input, &run.round, &run.show.stage.camera);
        run.waiting = if self.seats.are_eager() || steps > 0 {
            0.0
        } else {
            run.waiting - ui.dt
        };
        if run.waiting > 0.0 {
            self.seats.take();
            return ui.dt;
        }
        if self.lab.tampers() {
            (run.key, run.earnest) = (None, None);
        }
        run.slowed |= shell.settings.speed < 1.0;
        let dt = ui.dt * self.lab.pace() * shell.settings.speed;
        for _ in 0..run.clock.advance(dt) + steps {
            run.tick(&self.seats.take(), shell);
            if let Some(Err(error)) = self.trace.as_mut().map(|trace| trace.write(&run.round)) {
                shell
                    .notices
                    .warn(format!("The trace has stopped: {error}"));
                self.trace = None;
            }
            if run.round.is_over() {
                break;
            }
        }
        // A failure here comes up again at a later write.
        self.trace.iter_mut().for_each(|trace| drop(trace.flush()));
        self.seats
            .rumble(ui.input, &run.round.seats, &run.show.events);
        dt + steps as f32 * DT
    }

    fn draw(&mut self, shell: &Shell, ui: &mut Ui, dt: f32) {
        let Run {
            round,
            show,
            clock: ticker,
            key,
            slowed,
            ghost,
            ..
        } = &mut self.run;
        let (level, view) = (&self.loaded.level, round.view(ticker.blend()));
        let ghost = ghost
            .as_ref()
            .map(|ghost| ghost.view(view.seconds + (ticker.blend() - 1.0) * DT));
        show.stage
            .haunt(ghost.as_ref().and_then(|ghost| ghost.players().next()));
        show.frame(
            shell,
            ui,
            &round.world.board,
            &view,
            self.lab.beside_panel(hud::frame_for(ui.screen, &view)),
            dt,
        );
        self.lab.draw(ui, &show.stage.lens(), &view, round);

        let aside = match (key.is_some(), *slowed, level.gold) {
            _ if level.mode.has_sides() => String::new(),
            (false, ..) => "no record".into(),
            (_, true, _) => "slowed".into(),
            (_, _, gold) => gold.map_or(String::new(), |gold| format!("gold {}", clock(gold))),
        };
        let kicker = if self.options.draft.is_some() {
            "Test".into()
        } else {
            self.file.number()
        };
        hud::draw(
            ui,
            &Caption {
                kicker: &kicker,
                name: &level.name,
                rule: level.paint,
                aside: &aside,
            },
            &view,
            &round.world.board,
            &show.stage,
        );
        let taught =
            Some(view.status.hint.as_str()).filter(|hint| !hint.is_empty() && view.seconds > 4.0);
        let opacity = if taught.is_some() {
            1.0
        } else {
            ((4.0 - view.seconds) * 2.0).min(1.0)
        };
        hud::hint(
            ui,
            taught.unwrap_or(&level.hint),
            opacity * f32::from(!round.is_over()),
        );
        if self.paused.is_none() && !round.is_over() {
            self.prompts(ui, &view);
        }
    }

    fn prompts(&self, ui: &mut Ui, view: &View) {
        let round = &self.run.round;
        let armed = round
            .seats
            .first()
            .is_some_and(|&ball| round.world.balls[ball].spec.is_armed());
        match self.lab.on {
            true => self.lab.prompts(ui, view),
            false => ui.prompts(&[
                Prompt(&[Command::Dash], "Dash"),
                Prompt(&[Command::Brake], "Brake"),
                Prompt(
                    if armed { &[Command::First] } else { &[] },
                    if ui.input.last == Device::Keyboard {
                        "Fire; the mouse aims"
                    } else {
                        "Fire (or RT); the right stick aims"
                    },
                ),
                Prompt(&[Command::Overlay], "Overlay"),
                self.shortcut(),
                Prompt(&[Command::Pause], "Pause"),
            ]),
        }
    }

    /// A test gives the pad's retry button to the editor.
    fn shortcut(&self) -> Prompt<'static> {
        if self.options.draft.is_some() {
            Prompt(&[Command::Test], "Edit")
        } else {
            Prompt(&[Command::Retry], "Retry")
        }
    }

    fn why_pause(&mut self, ui: &mut Ui) -> Option<&'static str> {
        let causes = [
            (self.seats.tend(ui.input), "A controller was unplugged."),
            (ui.input.now.lost_focus, "The window lost the focus."),
            (ui.input.pressed(Command::Pause), ""),
        ];
        causes
            .into_iter()
            .find(|(holds, _)| *holds && !self.run.round.is_over())
            .map(|(_, why)| why)
    }
}

impl Screen for Play {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        if self.options.draft.is_some() && ui.input.pressed(Command::Test) {
            return Transition::Back;
        }
        self.reload(shell);
        let pausing = self.why_pause(ui).filter(|_| self.paused.is_none());
        let dt = if self.paused.or(pausing).is_none() {
            self.advance(shell, ui)
        } else {
            0.0
        };
        self.draw(shell, ui, dt);
        let choice = self.ask(ui);
        if !self.problems.is_empty() {
            let heading = "The level file has a problem. The last good version plays on.";
            ui.problems(hud::board_frame(ui.screen), heading, &self.problems);
        }
        if pausing.is_some() {
            (self.paused, self.menu) = (pausing, Menu::default());
        }

        choice.map_or(Transition::Stay, |choice| self.obey(choice, shell))
    }
}

//! Playing a level.

mod lab;
mod seats;

use lab::Lab;
use seats::Seats;

use super::hud::{self, Caption};
use super::{Editor, Go, Screen, Shell};
use crate::input::Action;
use crate::level::Side;
use crate::mode::Outcome;
use crate::render::{Ink, Stage};
use crate::round::{Clock, Round, Trace};
use crate::sim::DT;
use crate::storage::{LevelFile, Loaded, Watch};
use crate::text::{Problems, Source};
use crate::ui::{Item, Menu, Prompt, Ui, clock};

#[derive(Default)]
pub struct PlayOptions {
    /// In place of the level's own.
    pub seed: Option<u64>,
    pub overlay: bool,
    /// The editor's text, to be tried in place of the file.
    pub draft: Option<Source>,
}

impl PlayOptions {
    fn load(&self, file: &LevelFile, shell: &Shell) -> Result<Loaded, Problems> {
        let source = self.draft.clone().map_or_else(|| file.source(), Ok)?;
        file.load_from(source, &shell.resources.tuning)
    }
}

pub struct Play {
    file: LevelFile,
    /// The last good version of the file.
    loaded: Loaded,
    /// What is wrong with the file as it is now.
    problems: Problems,
    watch: Watch,
    /// The version of the resources that the level was read with.
    resources: u32,
    options: PlayOptions,
    trace: Option<Trace>,
    seats: Seats,
    lab: Lab,
    run: Run,
    /// Why the game is paused, if it is.
    paused: Option<&'static str>,
    menu: Menu,
}

/// One attempt at the level.
struct Run {
    round: Round,
    clock: Clock,
    stage: Stage,
    /// Seconds until it starts by itself. A push of the stick starts it sooner.
    waiting: f32,
    /// Seconds since it ended.
    over_for: f32,
    /// Whether the overlay has changed it.
    tampered: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Retry,
    Next,
    Edit,
    Leave,
    Quit,
}

impl Run {
    fn new(loaded: &Loaded, options: &PlayOptions, players: usize, waiting: f32, shell: &Shell) -> Run {
        let level = &loaded.level;
        let round =
            Round::new(level, &shell.resources.tuning, players, options.seed.unwrap_or(level.seed.into()));
        let stage = Stage::new(&round.world.board, &level.theme);
        Run { round, clock: Clock::default(), stage, waiting, over_for: 0.0, tampered: false }
    }
}

impl Play {
    /// Seconds to take in a new board, and to get set again on a known one.
    const FIRST_LOOK: f32 = 1.5;
    const SECOND_LOOK: f32 = 0.4;
    /// Seconds for which the end plays out before the results cover it.
    const CURTAIN: f32 = 1.1;

    pub fn open(file: LevelFile, options: PlayOptions, shell: &Shell) -> Result<Play, Problems> {
        let (watch, seats) = (file.watch(), Seats::solo());
        let loaded = options.load(&file, shell)?;
        let look = if options.draft.is_some() { Self::SECOND_LOOK } else { Self::FIRST_LOOK };
        Ok(Play {
            run: Run::new(&loaded, &options, seats.count(), look, shell),
            file,
            loaded,
            problems: Problems::default(),
            watch,
            resources: shell.resources.version,
            lab: Lab::new(options.overlay),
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
            self.loaded = self.options.load(&self.file, shell).unwrap_or_else(|_| self.loaded.clone());
        }
        self.run = Run::new(&self.loaded, &self.options, self.seats.count(), Self::SECOND_LOOK, shell);
        self.menu = Menu::default();
    }

    /// Starts afresh if the level's file or the resources have changed, and the level is still good.
    fn reload(&mut self, shell: &mut Shell) {
        let retuned = std::mem::replace(&mut self.resources, shell.resources.version) != self.resources;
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
        self.seats.read(ui.input);
        run.waiting = if self.seats.is_pushing() || steps > 0 { 0.0 } else { run.waiting - ui.dt };
        if run.waiting > 0.0 {
            self.seats.take();
            return ui.dt;
        }
        run.tampered |= self.lab.tampers();
        let dt = ui.dt * self.lab.pace();
        let mut events = Vec::new();
        for _ in 0..run.clock.advance(dt) + steps {
            run.round.tick(&self.seats.take());
            events.extend_from_slice(&run.round.world.events);
            if let Some(Err(error)) = self.trace.as_mut().map(|trace| trace.write(&run.round)) {
                shell.notices.warn(format!("The trace has stopped: {error}"));
                self.trace = None;
            }
            if run.round.is_over() {
                break;
            }
        }
        // A failure here comes up again at a later write.
        self.trace.iter_mut().for_each(|trace| drop(trace.flush()));
        events.iter().for_each(|event| run.stage.react(event, &run.round.world.board));
        self.seats.rumble(ui.input, &run.round.seats, &events);
        dt + steps as f32 * DT
    }

    fn draw(&mut self, ui: &mut Ui, dt: f32) {
        let Run { round, stage, clock, tampered, .. } = &mut self.run;
        let (level, view) = (&self.loaded.level, round.view(clock.blend()));
        stage.advance(&round.world.board, &view, self.lab.beside_panel(hud::board_frame(ui.screen)), dt);
        stage.draw(ui, &round.world.board);
        self.lab.draw(ui, &stage.lens(), &view, round);

        let aside = if *tampered { "no record" } else { "" };
        let caption = Caption { kicker: &self.file.number(), name: &level.name, rule: level.paint, aside };
        let covers = stage.scrolls(&round.world.board);
        hud::draw(ui, &caption, &view, &round.world.board, stage.paint(Side(0)), covers);
        hud::hint(ui, &level.hint, if round.is_over() { 0.0 } else { (6.0 - view.seconds) * 2.0 }.min(1.0));
        if self.paused.is_some() || round.is_over() {
            return;
        }
        match self.lab.on {
            true => self.lab.prompts(ui, &view),
            false => ui.prompts(&[
                Prompt(&[Action::Dash], "Dash"),
                Prompt(&[Action::Brake], "Brake"),
                Prompt(&[Action::Overlay], "Overlay"),
                self.shortcut(),
                Prompt(&[Action::Pause], "Pause"),
            ]),
        }
    }

    /// A test gives the pad's retry button to the editor.
    fn shortcut(&self) -> Prompt<'static> {
        if self.options.draft.is_some() {
            Prompt(&[Action::Test], "Edit")
        } else {
            Prompt(&[Action::Retry], "Retry")
        }
    }

    /// The pause menu or the results, if either is due.
    fn ask(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (round, item) = (&self.run.round, Item::new);
        let testing = self.options.draft.is_some();
        let retry = item(Choice::Retry, "Retry");
        let leave = item(Choice::Leave, if testing { "Back to the editor" } else { "Leave" });
        let board = &round.world.board;
        let chosen = match (self.paused, round.status().outcome) {
            (Some(why), _) => {
                let mut items = vec![item(Choice::Resume, "Resume"), retry, leave];
                if !testing {
                    items.insert(2, item(Choice::Edit, "Edit this level"));
                    items.push(item(Choice::Quit, "Quit"));
                }
                let resumed = ui.input.pressed(Action::Pause) || ui.input.pressed(Action::Back);
                self.menu.dialog(ui, ("Paused", Ink::TEXT), why, &items).or(resumed.then_some(Choice::Resume))
            }
            (None, _) if self.run.over_for < Self::CURTAIN => return None,
            (None, Outcome::Won) => {
                let next = self.file.next().filter(|_| !testing).map(|_| item(Choice::Next, "Next level"));
                let items: Vec<_> = next.into_iter().chain([retry, leave]).collect();
                self.menu.dialog(ui, ("Painted!", Ink::ACCENT), &clock(round.seconds()), &items)
            }
            (None, _) => {
                let words = format!("{} of {} tiles painted", board.painted(), board.paintable());
                self.menu.dialog(ui, ("Out of lives", Ink::BAD), &words, &[retry, leave])
            }
        };
        ui.prompts(&[Prompt(&[Action::Confirm], "Select"), self.shortcut()]);
        chosen.or((round.is_over() && ui.input.pressed(Action::Back)).then_some(Choice::Leave))
    }

    fn why_pause(&self, ui: &Ui) -> Option<&'static str> {
        let causes = [
            (
                self.seats.dropped(ui.input),
                "Your controller is unplugged. Plug it back in, or use the keyboard.",
            ),
            (ui.input.now.lost_focus, "The window lost the focus."),
            (ui.input.pressed(Action::Pause), ""),
        ];
        causes.into_iter().find(|(holds, _)| *holds && !self.run.round.is_over()).map(|(_, why)| why)
    }
}

impl Screen for Play {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Go {
        if self.options.draft.is_some() && ui.input.pressed(Action::Test) {
            return Go::Back;
        }
        self.reload(shell);
        let pausing = self.why_pause(ui).filter(|_| self.paused.is_none());
        let dt = if self.paused.or(pausing).is_none() { self.advance(shell, ui) } else { 0.0 };
        self.draw(ui, dt);
        let choice = self.ask(ui).or(ui.input.pressed(Action::Retry).then_some(Choice::Retry));
        if !self.problems.is_empty() {
            let heading = "The level file has a problem. The last good version plays on.";
            ui.problems(hud::board_frame(ui.screen), heading, &self.problems);
        }
        if pausing.is_some() {
            (self.paused, self.menu) = (pausing, Menu::default());
        }

        let Some(choice) = choice else { return Go::Stay };
        self.paused = None;
        match choice {
            Choice::Resume => {}
            Choice::Retry => self.restart(shell),
            Choice::Edit => match Editor::open(self.file.clone(), shell) {
                Ok(editor) => return Go::Replace(Box::new(editor)),
                Err(problems) => shell.notices.warn(problems.headline()),
            },
            Choice::Leave => return Go::Back,
            Choice::Quit => return Go::Quit,
            Choice::Next => {
                match self.file.next().map(|next| Play::open(next, PlayOptions::default(), shell)) {
                    Some(Ok(mut next)) => {
                        (next.lab.on, next.trace) = (self.lab.on, self.trace.take());
                        return Go::Replace(Box::new(next));
                    }
                    Some(Err(problems)) => shell.notices.warn(problems.headline()),
                    None => {}
                }
            }
        }
        Go::Stay
    }
}

//! The autopilot's games behind the title screen, one campaign level after another.

use crate::audio::Cue;
use crate::grid::Cell;
use crate::level::ModeKind;
use crate::render::{Area, overlay};
use crate::round::{AutopilotRun, Clock, Round};
use crate::screen::Shell;
use crate::screen::presenter::Presenter;
use crate::storage::LevelFile;
use crate::ui::Ui;

/// Seconds for which a finished game stays on screen.
const LINGER: f32 = 2.0;
/// How fast a game fades in and out, in shares of full darkness a second.
const FADE_RATE: f32 = 2.5;
/// Seconds without input for which the demo plays on. A title screen left open then costs nothing.
const PATIENCE: f32 = 30.0;
/// The tune that plays throughout, whatever the level's theme.
const TITLE_TUNE: usize = 0;

#[derive(Default)]
pub struct DemoReel {
    current: Option<Demo>,
    /// How many demos there have been.
    started: usize,
}

impl DemoReel {
    /// The seconds by which to advance this frame: none while nobody is watching, unless stopping
    /// would leave the screen dark.
    pub fn time_step(&self, ui: &Ui) -> f32 {
        match &self.current {
            Some(demo) if demo.darkness() > 0.0 => ui.dt,
            _ => ui.decoration_dt(PATIENCE),
        }
    }

    /// Advances the current demo by `dt` seconds and draws it in `frame`, starting the next once it
    /// has faded out. Returns whether there was a game to show.
    pub fn play(&mut self, shell: &Shell, ui: &mut Ui, frame: Area, dt: f32) -> bool {
        if self.current.as_ref().is_none_or(Demo::has_faded_out) {
            self.current = self.start_next(shell);
        }
        let Some(demo) = &mut self.current else {
            return false;
        };
        demo.advance(dt);
        demo.draw(shell, ui, frame, dt);
        // Replace the demo's sounds and music with the title tune.
        ui.cues = vec![Cue::Tune(TITLE_TUNE)];
        true
    }

    /// Starts the autopilot on the next demo level, wrapping round the campaign. Returns `None` if
    /// the level or the skill cannot be loaded: the title screen works without a demo.
    fn start_next(&mut self, shell: &Shell) -> Option<Demo> {
        /// The index of the campaign level that is shown first: the one that teaches the feint.
        const FIRST_LEVEL: usize = 4;
        /// Levels from one demo to the next: more than the six in a world of the campaign, so that
        /// each looks different.
        const LEVEL_STRIDE: usize = 7;

        let data = &shell.resources.data;
        let files = LevelFile::built_in(ModeKind::Campaign);
        let file = &files[(FIRST_LEVEL + LEVEL_STRIDE * self.started) % files.len()];
        let level = file.load(data).ok()?.level;
        self.started += 1;

        let players = 1;
        let seed = self.started as u64;
        let round = Round::new(&level, data, players, seed);
        let skill = data.tuning.skill("human").ok()?;
        let autopilot_seed = 0;
        Some(Demo {
            presenter: Presenter::new(round.world.board(), &level.theme, shell),
            run: AutopilotRun::new(round, skill, autopilot_seed),
            clock: Clock::default(),
            shown_for: 0.0,
            over_for: 0.0,
        })
    }
}

/// One game of the autopilot's.
struct Demo {
    run: AutopilotRun,
    clock: Clock,
    presenter: Presenter,
    /// Seconds since it began.
    shown_for: f32,
    /// Seconds since it ended.
    over_for: f32,
}

impl Demo {
    fn has_faded_out(&self) -> bool {
        self.over_for >= LINGER
    }

    /// Runs the ticks that are due in `dt` seconds, and counts the time since the game ended.
    fn advance(&mut self, dt: f32) {
        self.shown_for += dt;
        for _ in 0..self.clock.advance(dt) {
            if self.run.is_over() {
                break;
            }
            self.run.tick();
            let events = self.run.round.world.events();
            self.presenter.events.extend_from_slice(events);
        }
        if self.run.is_over() {
            self.over_for += dt;
        }
    }

    /// How dark the game is, as it fades in at its start and out after its end. In between, this is
    /// 0 or less.
    fn darkness(&self) -> f32 {
        let opening = 1.0 - self.shown_for * FADE_RATE;
        let closing = 1.0 - (LINGER - self.over_for) * FADE_RATE;
        opening.max(closing)
    }

    /// Draws the game with the enemies' aims overlaid.
    fn draw(&mut self, shell: &Shell, ui: &mut Ui, frame: Area, dt: f32) {
        let round = &mut self.run.round;
        let frame = cut_to_shape(frame, round.world.board().tiles().size());
        let view = round.view(self.clock.blend());
        self.presenter
            .present(shell, ui, round.world.board(), &view, frame, dt);
        let camera = self.presenter.stage.shaken_camera();
        overlay::draw(ui, &camera, &view, |ball| {
            round.minds.route(&round.world, ball)
        });
        ui.dim(self.darkness());
    }
}

/// The middle of `frame`, no taller than a board of `size` needs at the full width. In a taller
/// frame the camera would close in and scroll.
fn cut_to_shape(frame: Area, size: Cell) -> Area {
    let height = frame.w * size.y as f32 / size.x as f32;
    Area::around(frame.centre(), frame.w, height.min(frame.h))
}

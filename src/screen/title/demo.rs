//! The autopilot's games behind the title screen, one campaign level after another.

use crate::audio::Cue;
use crate::level::ModeKind;
use crate::render::{Area, overlay};
use crate::round::{AutopilotRun, Clock, Round};
use crate::screen::Shell;
use crate::screen::presenter::Presenter;
use crate::storage::LevelFile;
use crate::ui::Ui;

/// Seconds for which a finished game stays on screen.
const LINGER: f32 = 2.0;
/// The tune that plays throughout, whatever the level's theme.
const TITLE_TUNE: usize = 0;

#[derive(Default)]
pub struct DemoReel {
    current: Option<Demo>,
    /// How many demos there have been.
    started: usize,
}

impl DemoReel {
    /// Advances and draws the current demo in `frame`, starting the next once it has faded out.
    /// Returns whether there was a game to show.
    pub fn play(&mut self, shell: &Shell, ui: &mut Ui, frame: Area) -> bool {
        if self.current.as_ref().is_none_or(Demo::has_faded_out) {
            self.current = self.start_next(shell);
        }
        let Some(demo) = &mut self.current else {
            return false;
        };
        demo.advance(ui.dt);
        demo.draw(shell, ui, frame);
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
            over_for: 0.0,
        })
    }
}

/// One game of the autopilot's.
struct Demo {
    run: AutopilotRun,
    clock: Clock,
    presenter: Presenter,
    /// Seconds since it ended.
    over_for: f32,
}

impl Demo {
    fn has_faded_out(&self) -> bool {
        self.over_for >= LINGER
    }

    /// Runs the ticks that are due in `dt` seconds, and counts the time since the game ended.
    fn advance(&mut self, dt: f32) {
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

    /// Draws the game with the enemies' aims overlaid, fading in at its start and out after its
    /// end.
    fn draw(&mut self, shell: &Shell, ui: &mut Ui, frame: Area) {
        /// How fast a game fades in and out, in shares of full darkness a second.
        const FADE_RATE: f32 = 2.5;

        let round = &mut self.run.round;
        let view = round.view(self.clock.blend());
        self.presenter
            .present(shell, ui, round.world.board(), &view, frame, ui.dt);
        let camera = self.presenter.stage.shaken_camera();
        overlay::draw(ui, &camera, &view, |ball| {
            round.minds.route(&round.world, ball)
        });

        let opening_darkness = 1.0 - view.seconds * FADE_RATE;
        let closing_darkness = 1.0 - (LINGER - self.over_for) * FADE_RATE;
        ui.dim(opening_darkness.max(closing_darkness));
    }
}

//! The autopilot's games behind the title screen, one campaign level after another.

use crate::audio::Cue;
use crate::level::ModeKind;
use crate::render::{Area, overlay};
use crate::round::{AutopilotRun, Clock, Round};
use crate::screen::Shell;
use crate::screen::presenter::Presenter;
use crate::storage::LevelFile;
use crate::ui::Ui;

/// The index of the campaign level that is shown first: the one that teaches the feint.
const FIRST_LEVEL: usize = 4;
/// Levels from one demo to the next: more than a world's worth, so that each looks different.
const LEVEL_STRIDE: usize = 7;
/// Seconds for which a finished game stays on screen.
const LINGER: f32 = 2.0;
/// How fast a game fades in and out, in shares of full darkness a second.
const FADE_RATE: f32 = 2.5;
/// The tune that plays throughout, whatever the level's theme.
const TITLE_TUNE: usize = 0;

#[derive(Default)]
pub struct DemoReel {
    current: Option<Demo>,
    /// How many demos there have been.
    started: usize,
}

impl DemoReel {
    /// Plays one frame with the board in `frame`. Returns whether there was a game to show.
    pub fn play(&mut self, shell: &Shell, ui: &mut Ui, frame: Area) -> bool {
        if self.current.as_ref().is_none_or(Demo::has_faded_out) {
            self.current = self.start_next(shell);
        }
        let Some(demo) = &mut self.current else {
            return false;
        };
        demo.advance(ui.dt);
        demo.draw(shell, ui, frame);
        // The game's own sounds are dropped.
        ui.cues = vec![Cue::Tune(TITLE_TUNE)];
        true
    }

    fn start_next(&mut self, shell: &Shell) -> Option<Demo> {
        let data = &shell.resources.data;
        let files = LevelFile::built_in(ModeKind::Campaign);
        let file = &files[(FIRST_LEVEL + LEVEL_STRIDE * self.started) % files.len()];
        let level = file.load(data).ok()?.level;
        self.started += 1;

        let players = 1;
        let seed = self.started as u64;
        let round = Round::new(&level, data, players, seed);
        let skill = data.tuning.skill("human").ok()?;
        let luck = 0;
        Some(Demo {
            presenter: Presenter::new(round.world.board(), &level.theme, shell),
            run: AutopilotRun::new(round, skill, luck),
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

    fn draw(&mut self, shell: &Shell, ui: &mut Ui, frame: Area) {
        let round = &mut self.run.round;
        let view = round.view(self.clock.blend());
        self.presenter
            .present(shell, ui, round.world.board(), &view, frame, ui.dt);
        let camera = self.presenter.stage.shaken_camera();
        overlay::draw(ui, &camera, &view, |ball| {
            round.minds.route(&round.world, ball)
        });

        let fading_in = 1.0 - view.seconds * FADE_RATE;
        let fading_out = 1.0 - (LINGER - self.over_for) * FADE_RATE;
        ui.dim(fading_in.max(fading_out));
    }
}

//! The first screen, with the autopilot playing behind it.

use strum::IntoEnumIterator;

use super::level_select::LevelSelect;
use super::lobby::Lobby;
use super::presenter::Presenter;
use super::settings::SettingsScreen;
use super::{Screen, Shell, Transition};
use crate::audio::Cue;
use crate::grid::{Vec2, vec2};
use crate::input::Command;
use crate::level::ModeKind;
use crate::render::{Area, Ink, Sphere, TextStyle, overlay};
use crate::round::{AutopilotRun, Clock, Round};
use crate::storage::LevelFile;
use crate::ui::{Item, Menu, Prompt, Ui};

#[derive(Default)]
pub struct Title {
    menu: Menu,
    demo: Option<Demo>,
    /// How many demonstrations there have been.
    demos: usize,
    seconds: f32,
}

struct Demo {
    trial: AutopilotRun,
    clock: Clock,
    show: Presenter,
    over_for: f32,
}

#[derive(Clone, Copy)]
enum Choice {
    Campaign,
    Lobby(ModeKind),
    Editor,
    Settings,
    Quit,
}

impl Title {
    /// Points from the left edge that the menu takes.
    const COLUMN: f32 = 380.0;

    fn next_demo(&mut self, shell: &Shell) -> Option<Demo> {
        let (levels, tuning) = (
            LevelFile::built_in(ModeKind::Campaign),
            &shell.resources.tuning,
        );
        // Starts with the feint, and strides through the worlds.
        let level = levels[(4 + 7 * self.demos) % levels.len()]
            .load(tuning)
            .ok()?
            .level;
        self.demos += 1;
        let trial = AutopilotRun::new(
            Round::new(&level, tuning, 1, self.demos as u64),
            tuning.skill("human").ok()?,
            0,
        );
        Some(Demo {
            show: Presenter::new(&trial.round.world.board, &level.theme, shell),
            trial,
            clock: Clock::default(),
            over_for: 0.0,
        })
    }

    fn play_demo(&mut self, shell: &Shell, ui: &mut Ui) {
        self.demo = self
            .demo
            .take()
            .filter(|demo| demo.over_for < 2.0)
            .or_else(|| self.next_demo(shell));
        let Some(Demo {
            trial,
            clock,
            show,
            over_for,
        }) = &mut self.demo
        else {
            return;
        };
        for _ in 0..clock.advance(ui.dt) {
            if !trial.is_over() {
                trial.tick();
                show.events.extend_from_slice(&trial.round.world.events);
            }
        }
        *over_for += if trial.is_over() { ui.dt } else { 0.0 };
        let (round, screen) = (&mut trial.round, ui.screen);
        let (view, frame) = (
            round.view(clock.blend()),
            Area::new(
                Self::COLUMN,
                40.0,
                screen.w - Self::COLUMN - 24.0,
                screen.h - 80.0,
            ),
        );
        show.frame(shell, ui, &round.world.board, &view, frame, ui.dt);
        overlay::draw(ui, &show.stage.lens(), &view, |ball| {
            round.minds.route(&round.world, ball)
        });
        ui.cues = vec![Cue::Tune(0)];
        let curtain = (1.0 - view.seconds * 2.5).max(*over_for * 2.5 - 4.0);
        ui.dim(curtain);
        ui.haze(
            Area::new(-100.0, -100.0, Self::COLUMN + 80.0, screen.h + 200.0),
            0.0,
            30.0,
            Ink::hex(0x0b0920).faded(0.93),
        );
    }

    /// The name, with a rolling ball for its O.
    fn draw_logo(&self, shell: &Shell, ui: &mut Ui, at: Vec2) {
        const SIZE: f32 = 120.0;
        let radius = SIZE * 0.27;
        for (drop, ink) in [(6.0, Ink::ACCENT.mix(Ink::BLACK, 0.55)), (0.0, Ink::ACCENT)] {
            let (at, style) = (at + vec2(0.0, drop), TextStyle::bold(SIZE, ink));
            let width = ui.text("R", at, style);
            ui.text("lly", at + vec2(width + 2.0 * radius + 4.0, 0.0), style);
        }
        let centre = at
            + vec2(
                ui.width("R", TextStyle::bold(SIZE, Ink::TEXT)) + radius + 2.0,
                SIZE * 0.07,
            );
        if let Some(player) = shell.resources.tuning.kinds.get("player") {
            let spin = Sphere::rolled(Sphere::at_rest(), vec2(1.1, 0.35) * self.seconds);
            Sphere {
                spin,
                ..Sphere::new(&player.look, centre, radius)
            }
            .draw_on_floor(ui);
        }
        ui.text(
            "Paint every tile. Lie to the enemy.",
            at + vec2(4.0, 76.0),
            TextStyle::plain(20.0, Ink::DIM),
        );
    }
}

impl Screen for Title {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.seconds += ui.dt;
        self.play_demo(shell, ui);
        let lobbies = ModeKind::iter().map(|mode| {
            (
                Choice::Lobby(mode),
                if mode.has_sides() {
                    mode.title()
                } else {
                    "Campaign together"
                },
            )
        });
        let rest = [
            (Choice::Editor, "Your levels and editor"),
            (Choice::Settings, "Settings"),
            (Choice::Quit, "Quit"),
        ];
        let items = [(Choice::Campaign, "Campaign")]
            .into_iter()
            .chain(lobbies)
            .chain(rest);
        let items: Vec<_> = items.map(|(id, label)| Item::new(id, label)).collect();
        let row = ((ui.screen.h - 224.0) / items.len() as f32).min(Menu::ROW);
        let height = items.len() as f32 * row;
        let top = ((ui.screen.h - height - 224.0) / 2.0).max(0.0);
        self.draw_logo(shell, ui, vec2(44.0, top + 66.0));
        let area = Area::new(46.0, top + 170.0, 286.0, height);
        let picked = self.menu.show_rows(ui, area, &items, row);
        ui.prompts(&[Prompt(&[Command::Confirm], "Select")]);
        match picked.map(|picked| picked.id) {
            Some(Choice::Campaign) => Transition::to(LevelSelect::new(
                Some(ModeKind::Campaign),
                Vec::new(),
                shell,
            )),
            Some(Choice::Lobby(mode)) => Transition::to(Lobby::new(mode, shell)),
            Some(Choice::Editor) => Transition::to(LevelSelect::new(None, Vec::new(), shell)),
            Some(Choice::Settings) => Transition::to(SettingsScreen::new(shell)),
            Some(Choice::Quit) => Transition::Quit,
            None => Transition::Stay,
        }
    }
}

//! The first screen, with the autopilot playing behind it.

mod demo;

use demo::DemoReel;
use strum::IntoEnumIterator;

use super::level_select::LevelSelect;
use super::lobby::Lobby;
use super::settings::SettingsScreen;
use super::{Screen, Shell, Transition, hud};
use crate::grid::{Vec2, vec2};
use crate::input::Command;
use crate::level::ModeKind;
use crate::render::{Area, Ink, Sphere, TextStyle};
use crate::ui::{Item, Menu, Prompt, Ui};

/// Points from the left edge that the logo and the menu take.
const COLUMN_WIDTH: f32 = 380.0;
/// Points of the screen's height that the logo and the prompts need.
const RESERVED_HEIGHT: f32 = 224.0;
/// The height of the logo's letters, in points.
const LOGO_SIZE: f32 = 120.0;

#[derive(Default)]
pub struct Title {
    menu: Menu,
    demos: DemoReel,
    /// Seconds for which the title has been moving, for animating the logo's ball.
    seconds: f32,
}

#[derive(Clone, Copy)]
enum TitleChoice {
    Campaign,
    Lobby(ModeKind),
    Editor,
    Settings,
    Quit,
}

impl Screen for Title {
    /// Draws the demo, and over it the logo and the menu, centred from top to bottom. The rows are
    /// squeezed in a short window. Opens whatever is picked.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let dt = self.demos.time_step(ui);
        self.seconds += dt;
        self.draw_demo(shell, ui, dt);

        let items = menu_items();
        let spare_height = ui.screen.h - RESERVED_HEIGHT;
        let row_height = (spare_height / items.len() as f32).min(Menu::ROW_HEIGHT);
        let menu_height = items.len() as f32 * row_height;
        let top = ((ui.screen.h - menu_height - RESERVED_HEIGHT) / 2.0).max(0.0);
        self.draw_logo(shell, ui, vec2(44.0, top + 66.0));
        let menu_area = Area::new(46.0, top + 170.0, 286.0, menu_height);
        let picked = self.menu.show_rows(ui, menu_area, &items, row_height);
        ui.prompts(&[Prompt(&[Command::Confirm], "Select")]);

        match picked {
            Some(picked) => open(picked.id, shell),
            None => Transition::Stay,
        }
    }
}

impl Title {
    /// Plays the autopilot's demo on the right, and darkens the left so that the menu can be read.
    fn draw_demo(&mut self, shell: &Shell, ui: &mut Ui, dt: f32) {
        let screen = ui.screen;
        let width = screen.w - COLUMN_WIDTH - 24.0;
        let frame = Area::new(COLUMN_WIDTH, 40.0, width, screen.h - 80.0);
        let is_showing = self.demos.play(shell, ui, frame, dt);
        if is_showing {
            // The shade runs off three sides of the screen, so only its right edge shows the blur.
            let column = Area::new(-100.0, -100.0, COLUMN_WIDTH + 80.0, screen.h + 200.0);
            ui.blurred_rect(column, 0.0, 30.0, hud::BACKING.with_opacity(0.93));
        }
    }

    /// Draws the name "Rolly", with a rolling ball for its O, and the motto under it.
    fn draw_logo(&self, shell: &Shell, ui: &mut Ui, at: Vec2) {
        let radius = LOGO_SIZE * 0.27;
        let shadow = Ink::ACCENT.mix(Ink::BLACK, 0.55);
        draw_letters(ui, at + vec2(0.0, 6.0), radius, shadow);
        draw_letters(ui, at, radius, Ink::ACCENT);

        let player = shell.resources.data.tuning.player();
        let r_width = ui.text_width("R", TextStyle::bold(LOGO_SIZE, Ink::ACCENT));
        // Put the ball in the gap after the R, a little below the middle of the letters.
        let centre = at + vec2(r_width + radius + 2.0, LOGO_SIZE * 0.07);
        let mut ball = Sphere::new(&player.look, centre, radius);
        let radians_a_second = vec2(1.1, 0.35);
        ball.spin = Sphere::rolled(Sphere::at_rest(), radians_a_second * self.seconds);
        ball.draw_on_floor(ui);

        let motto = "Paint every tile. Lie to the enemy.";
        let style = TextStyle::plain(20.0, Ink::DIM);
        ui.text(motto, at + vec2(4.0, 76.0), style);
    }
}

/// Draws the letters "R" and "lly", with a gap between them for a ball of `ball_radius`.
fn draw_letters(ui: &mut Ui, at: Vec2, ball_radius: f32, ink: Ink) {
    let style = TextStyle::bold(LOGO_SIZE, ink);
    let r_width = ui.text("R", at, style);
    let past_ball = at + vec2(r_width + 2.0 * ball_radius + 4.0, 0.0);
    ui.text("lly", past_ball, style);
}

/// The title menu. The campaign is on it twice: first for one player, and then, like every other
/// mode, by way of the lobby where several can join.
fn menu_items() -> Vec<Item<TitleChoice>> {
    let mut items = vec![Item::new(TitleChoice::Campaign, "Campaign")];
    for mode in ModeKind::iter() {
        items.push(Item::new(TitleChoice::Lobby(mode), mode.info().menu_label));
    }
    items.push(Item::new(TitleChoice::Editor, "Your levels and editor"));
    items.push(Item::new(TitleChoice::Settings, "Settings"));
    items.push(Item::new(TitleChoice::Quit, "Quit"));
    items
}

fn open(choice: TitleChoice, shell: &Shell) -> Transition {
    match choice {
        TitleChoice::Campaign => {
            let no_party = Vec::new();
            Transition::to(LevelSelect::for_mode(ModeKind::Campaign, no_party, shell))
        }
        TitleChoice::Lobby(mode) => Transition::to(Lobby::new(mode, shell)),
        TitleChoice::Editor => Transition::to(LevelSelect::for_own_levels(shell)),
        TitleChoice::Settings => Transition::to(SettingsScreen::new(shell)),
        TitleChoice::Quit => Transition::Quit,
    }
}

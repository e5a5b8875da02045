//! The settings screen.

use super::controls::{self, ControlsScreen};
use super::{Screen, Shell, Transition, hud};
use crate::input::Command;
use crate::render::BoardPicture;
use crate::storage::{Settings, Slider};
use crate::ui::{Item, Menu, Prompt, Ui, cycled};

pub struct SettingsScreen {
    menu: Menu,
    sky: BoardPicture,
}

#[derive(Clone, Copy)]
enum Row {
    Difficulty,
    Ghost,
    Fullscreen,
    /// By its index in [`Settings::SLIDERS`].
    Slider(usize),
    Buttons,
}

impl SettingsScreen {
    pub fn new(shell: &Shell) -> SettingsScreen {
        SettingsScreen {
            menu: Menu::default(),
            sky: BoardPicture::sky(&shell.resources.tuning.themes[0]),
        }
    }
}

impl Screen for SettingsScreen {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        hud::backdrop(ui, &mut self.sky, "Settings");
        let mut settings = shell.settings.clone();
        let switch = |on: bool| if on { "on" } else { "off" };
        let mut items = vec![
            Item::new(Row::Difficulty, "Difficulty").stepping(settings.difficulty),
            Item::new(Row::Ghost, "Race your best run").stepping(switch(settings.ghost)),
            Item::new(Row::Fullscreen, "Full screen").stepping(switch(settings.fullscreen)),
        ];
        for (index, slider) in Settings::SLIDERS.iter().enumerate() {
            let value = *(slider.of)(&mut settings);
            let shown = if *slider.range.end() > 1.0 {
                format!("{value:.2}")
            } else {
                format!("{:.0}%", value * 100.0)
            };
            items.push(Item::new(Row::Slider(index), slider.label).stepping(shown));
        }
        items.push(Item::new(Row::Buttons, "Change the buttons"));

        let (list, test) = controls::columns(ui.screen);
        let picked = self.menu.show_rows(
            ui,
            list,
            &items,
            (list.h / items.len() as f32).min(Menu::ROW),
        );
        controls::draw_test(ui, test);
        ui.prompts(&[
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Change"),
            Prompt(&[Command::Back], "Back"),
        ]);
        let Some(picked) = picked else {
            return if ui.input.pressed(Command::Back) {
                Transition::Back
            } else {
                Transition::Stay
            };
        };

        match picked.id {
            Row::Difficulty => settings.difficulty = cycled(settings.difficulty, picked.steps),
            Row::Ghost => settings.ghost = !settings.ghost,
            Row::Fullscreen => settings.fullscreen = !settings.fullscreen,
            Row::Slider(index) => {
                let Slider {
                    range, step, of, ..
                } = &Settings::SLIDERS[index];
                let value = of(&mut settings);
                *value = (((*value + step * picked.steps as f32) * 100.0).round() / 100.0)
                    .clamp(*range.start(), *range.end());
            }
            Row::Buttons => return Transition::to(ControlsScreen::new(shell)),
        }
        if settings.rumble != shell.settings.rumble {
            ui.input.rumble = settings.rumble;
            ui.input.rumble(ui.input.last, 0.8);
        }
        shell.settings.change(|it| *it = settings);
        Transition::Stay
    }
}

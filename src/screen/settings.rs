//! The settings screen.

use super::backdrop::Backdrop;
use super::controls::ControlsScreen;
use super::{Screen, Shell, Transition, controller_test};
use crate::input::Command;
use crate::storage::{Settings, Slider};
use crate::ui::{Item, Menu, Picked, Prompt, Ui, cycled};

pub struct SettingsScreen {
    menu: Menu,
    backdrop: Backdrop,
    /// If so, the rules cannot be switched, since that would restart the game.
    is_over_a_game: bool,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Difficulty,
    Ghost,
    Fullscreen,
    /// By its index in [`Settings::SLIDERS`].
    Slider(usize),
    OwnRules,
    Buttons,
}

impl SettingsScreen {
    pub fn new(shell: &Shell) -> SettingsScreen {
        SettingsScreen {
            menu: Menu::default(),
            backdrop: Backdrop::new(shell),
            is_over_a_game: false,
        }
    }

    /// The settings as they are opened from a paused game.
    pub fn over_a_game(shell: &Shell) -> SettingsScreen {
        SettingsScreen {
            is_over_a_game: true,
            ..SettingsScreen::new(shell)
        }
    }
}

impl Screen for SettingsScreen {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.backdrop.draw(ui, "Settings");
        let offers_rules = shell.resources.can_switch_own_rules() && !self.is_over_a_game;
        let own_rules_are_on = if offers_rules {
            Some(!shell.resources.own_rules_are_off)
        } else {
            None
        };
        let items = menu_items(&shell.settings, own_rules_are_on);
        let picked = controller_test::show_beside_menu(ui, &mut self.menu, &items);
        ui.prompts(&[
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Change"),
            Prompt(&[Command::Back], "Back"),
        ]);

        match picked {
            Some(picked) => act_on(picked, shell, ui),
            None if ui.input.pressed(Command::Back) => Transition::Back,
            None => Transition::Stay,
        }
    }
}

/// `own_rules_are_on` is `None` if that switch is not on offer.
fn menu_items(settings: &Settings, own_rules_are_on: Option<bool>) -> Vec<Item<SettingsRow>> {
    let mut items = vec![
        Item::new(SettingsRow::Difficulty, "Difficulty").stepping(settings.difficulty),
        Item::new(SettingsRow::Ghost, "Race your best run").stepping(on_or_off(settings.ghost)),
        Item::new(SettingsRow::Fullscreen, "Full screen").stepping(on_or_off(settings.fullscreen)),
    ];
    for (index, slider) in Settings::SLIDERS.iter().enumerate() {
        let value = (slider.value)(settings);
        let item = Item::new(SettingsRow::Slider(index), slider.label);
        items.push(item.stepping(slider_text(slider, value)));
    }
    if let Some(are_on) = own_rules_are_on {
        let item = Item::new(SettingsRow::OwnRules, "Your own rules");
        items.push(item.stepping(on_or_off(are_on)));
    }
    items.push(Item::new(SettingsRow::Buttons, "Change the buttons"));
    items
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// Formats `value` as a percentage, or as a plain number if the slider's range goes above 1.
fn slider_text(slider: &Slider, value: f32) -> String {
    if *slider.range.end() > 1.0 {
        format!("{value:.2}")
    } else {
        format!("{:.0}%", value * 100.0)
    }
}

/// Changes and saves the setting that was picked, or opens the screen for rebinding buttons. The
/// new value follows from the one on show, and no other setting is written.
fn act_on(picked: Picked<SettingsRow>, shell: &mut Shell, ui: &mut Ui) -> Transition {
    /// The strength of the rumble that lets the player feel a new setting, from 0 to 1.
    const SAMPLE_RUMBLE: f32 = 0.8;

    let store = &mut shell.settings;
    let shown = store.clone();
    match picked.id {
        SettingsRow::Difficulty => {
            store.change(|settings| settings.difficulty = cycled(shown.difficulty, picked.steps));
        }
        SettingsRow::Ghost => store.change(|settings| settings.ghost = !shown.ghost),
        SettingsRow::Fullscreen => store.change(|settings| settings.fullscreen = !shown.fullscreen),
        SettingsRow::Slider(index) => {
            let slider = &Settings::SLIDERS[index];
            let value = moved_value(slider, &shown, picked.steps);
            store.change(|settings| *(slider.field)(settings) = value);
        }
        SettingsRow::OwnRules => {
            let switched = shell.resources.switch_own_rules();
            shell.report(switched);
        }
        SettingsRow::Buttons => return Transition::to(ControlsScreen::new(shell)),
    }
    if shell.settings.rumble != shown.rumble {
        // Apply the new strength at once, and let the player feel a sample.
        ui.input.rumble = shell.settings.rumble;
        ui.input.rumble(ui.input.last_device, SAMPLE_RUMBLE);
    }
    Transition::Stay
}

/// The value that lies `steps` along `slider` from its value in `settings`.
fn moved_value(slider: &Slider, settings: &Settings, steps: i32) -> f32 {
    let moved = (slider.value)(settings) + slider.step * steps as f32;
    // Round to hundredths, so that float errors do not build up over many steps.
    let rounded = (moved * 100.0).round() / 100.0;
    rounded.clamp(*slider.range.start(), *slider.range.end())
}

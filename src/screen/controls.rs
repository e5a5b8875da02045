//! Changing the buttons.

use super::backdrop::Backdrop;
use super::{Screen, Shell, Transition, controller_test};
use crate::input::{Bindings, Button, Command, DeviceKind, Input, KeyMarks};
use crate::render::{Ink, TextStyle};
use crate::ui::{Item, Menu, Prompt, Ui};

/// The commands whose buttons can be changed, each with its label.
const REBINDABLE: [(Command, &str); 11] = [
    (Command::Dash, "Dash"),
    (Command::Brake, "Brake"),
    (Command::FirstAbility, "Fire, or first ability"),
    (Command::SecondAbility, "Second ability"),
    (Command::Retry, "Retry"),
    (Command::Overlay, "Overlay"),
    (Command::Up, "Roll up"),
    (Command::Down, "Roll down"),
    (Command::Left, "Roll left"),
    (Command::Right, "Roll right"),
    (Command::Gentle, "Gentle push"),
];

pub struct ControlsScreen {
    menu: Menu,
    backdrop: Backdrop,
    rebinding: Option<Rebinding>,
}

/// A wait for the player to press a command's new button.
#[derive(Clone, Copy)]
struct Rebinding {
    command: Command,
    seconds_left: f32,
}

#[derive(Clone, Copy)]
enum ControlsRow {
    Rebind(Command),
    ResetAll,
}

impl Screen for ControlsScreen {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.backdrop.draw(ui, "Buttons");
        if let Some(rebinding) = self.rebinding {
            draw_request(ui, rebinding.command);
            self.wait_for_button(rebinding, shell, ui);
            return Transition::Stay;
        }

        let items = menu_items(&shell.settings.bindings, &ui.input.key_marks);
        if let Some(picked) = controller_test::show_beside_menu(ui, &mut self.menu, &items) {
            self.act_on(picked.id, shell);
        }
        ui.prompts(&[
            Prompt(&[Command::Confirm], "Change"),
            Prompt(&[Command::Back], "Back"),
        ]);
        if ui.input.pressed(Command::Back) {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}

impl ControlsScreen {
    pub fn new(shell: &Shell) -> ControlsScreen {
        ControlsScreen {
            menu: Menu::default(),
            backdrop: Backdrop::new(shell),
            rebinding: None,
        }
    }

    /// Starts waiting for a command's new button, or resets every binding.
    fn act_on(&mut self, row: ControlsRow, shell: &mut Shell) {
        /// Seconds that the player has to press the new button.
        const REBIND_TIMEOUT: f32 = 6.0;

        match row {
            ControlsRow::Rebind(command) => {
                self.rebinding = Some(Rebinding {
                    command,
                    seconds_left: REBIND_TIMEOUT,
                });
            }
            ControlsRow::ResetAll => shell
                .settings
                .change(|settings| settings.bindings = Bindings::default()),
        }
    }

    /// Runs one frame of the wait for a new button, and saves the binding if one is pressed. The
    /// wait also ends when the time is up, or the player cancels.
    fn wait_for_button(&mut self, mut rebinding: Rebinding, shell: &mut Shell, ui: &Ui) {
        let pressed = first_to_bind(&shell.settings.bindings, rebinding.command, ui.input);
        if let Some(button) = pressed {
            shell
                .settings
                .change(|settings| settings.bindings.try_bind(rebinding.command, button));
            self.rebinding = None;
        } else if rebinding.seconds_left <= 0.0 || ui.input.pressed(Command::Pause) {
            self.rebinding = None;
        } else {
            rebinding.seconds_left -= ui.dt;
            self.rebinding = Some(rebinding);
        }
    }
}

fn menu_items(bindings: &Bindings, key_marks: &KeyMarks) -> Vec<Item<ControlsRow>> {
    let mut items = Vec::new();
    for (command, label) in REBINDABLE {
        let item = Item::new(ControlsRow::Rebind(command), label);
        items.push(item.showing(button_labels(bindings, command, key_marks)));
    }
    items.push(Item::new(ControlsRow::ResetAll, "Put them all back"));
    items
}

/// A command's pad button and its key, as in "A   /   Space".
fn button_labels(bindings: &Bindings, command: Command, key_marks: &KeyMarks) -> String {
    let pad_button = bindings.prompt_button(command, DeviceKind::Pad);
    let key = bindings.prompt_button(command, DeviceKind::Keyboard);
    let buttons = [pad_button, key].into_iter().flatten();
    let labels: Vec<String> = buttons.map(|button| button.label(key_marks)).collect();
    labels.join("   /   ")
}

/// Whether `command` can be bound to a pad button. Those with none by default cannot, since the
/// stick does their job on a pad.
fn takes_pad_button(command: Command) -> bool {
    Bindings::default()
        .prompt_button(command, DeviceKind::Pad)
        .is_some()
}

/// Asks for the new button, over a darkened screen.
fn draw_request(ui: &mut Ui, command: Command) {
    let request = if takes_pad_button(command) {
        "Press a button or a key"
    } else {
        "Press a key"
    };
    ui.dim(0.85);
    let at = ui.screen.at(0.5, 0.48);
    ui.text(request, at, TextStyle::bold(36.0, Ink::TEXT).centred());
    ui.prompts(&[Prompt(&[Command::Pause], "Cancel")]);
}

/// The first button pressed this frame that `bindings` would accept for `command`, or `None` if
/// there was none. Skips auto-repeats, pad buttons for a command that is on the stick, and buttons
/// that cannot be rebound, such as Pause.
fn first_to_bind(bindings: &Bindings, command: Command, input: &Input) -> Option<Button> {
    let mut bindings = bindings.clone();
    for press in &input.events.presses {
        let is_pad_button = press.button.device_kind() == DeviceKind::Pad;
        if press.repeat || (is_pad_button && !takes_pad_button(command)) {
            continue;
        }
        let accepted = bindings.try_bind(command, press.button);
        if accepted {
            return Some(press.button);
        }
    }
    None
}

//! No choice of buttons, in the game or in its file, can lock a player out of the menus.

use ggez::input::keyboard::KeyCode;
use gilrs::Button as PadButton;
use rolly::input::{Bindings, Button, Command, DeviceKind};

use crate::support::home::{Home, SETTINGS};

const PAD_SOUTH: Button = Button::Pad(PadButton::South);
const PAD_SELECT: Button = Button::Pad(PadButton::Select);

/// The pad button that on-screen prompts show for `command`.
fn pad_prompt(bindings: &Bindings, command: Command) -> Button {
    bindings.prompt_button(command, DeviceKind::Pad).unwrap()
}

#[test]
fn the_buttons_that_pause_cannot_be_bound_to_anything_else() {
    let mut bindings = Bindings::default();
    assert!(!bindings.try_bind(Command::Dash, Button::Pad(PadButton::Start)));
    assert!(!bindings.try_bind(Command::Up, Button::Key(KeyCode::Escape)));
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn binding_a_button_that_is_taken_swaps_the_two_and_leaves_the_menus_alone() {
    // By default, South is both dash and the menus' confirm, and Select is retry.
    let mut bindings = Bindings::default();
    assert!(bindings.try_bind(Command::Retry, PAD_SOUTH));
    assert_eq!(pad_prompt(&bindings, Command::Retry), PAD_SOUTH);
    assert_eq!(pad_prompt(&bindings, Command::Dash), PAD_SELECT);
    assert_eq!(pad_prompt(&bindings, Command::Confirm), PAD_SOUTH);
}

#[test]
fn a_settings_file_cannot_take_away_pause_or_the_menus() {
    let home = Home::new();
    let file = r#"{"format": 1, "bindings": {"Confirm": [], "Pause": []}}"#;
    home.write(SETTINGS, file);

    let settings = home.folders().open_settings();
    assert!(settings.messages.is_empty(), "{:?}", settings.messages);
    // The file gave these commands no buttons, yet each still has several.
    assert!(settings.bindings.buttons(Command::Confirm).count() > 1);
    assert!(settings.bindings.buttons(Command::Pause).count() > 1);
}

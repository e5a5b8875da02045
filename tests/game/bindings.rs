//! No choice of buttons, in the game or in its file, can lock a player out of the menus.

use ggez::input::keyboard::KeyCode;
use gilrs::Button as PadButton;
use rolly::input::{AxisEnd, Bindings, Button, Command, DeviceKind, KeyMarks, PadAxis};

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

#[test]
fn an_axis_can_be_bound_and_is_saved() {
    let axis = Button::Axis(PadAxis::Other(7), AxisEnd::High);
    let home = Home::new();
    let mut store = home.folders().open_settings();
    assert!(store.change(|settings| settings.bindings.try_bind(Command::Brake, axis)));

    let saved = home.folders().open_settings();
    assert_eq!(pad_prompt(&saved.bindings, Command::Brake), axis);
}

#[test]
fn a_key_is_named_as_it_is_marked() {
    let name = |key, marks: &KeyMarks| Button::Key(key).label(marks);
    let mut french = KeyMarks::default();
    french.learn(KeyCode::KeyA, 'q');
    french.learn(KeyCode::Digit1, '&');
    assert_eq!(name(KeyCode::KeyA, &french), "Q");
    assert_eq!(name(KeyCode::KeyQ, &french), "A");
    assert_eq!(name(KeyCode::Digit1, &french), "1");

    let mut russian = KeyMarks::default();
    russian.learn(KeyCode::KeyS, 'ы');
    assert_eq!(name(KeyCode::KeyS, &russian), "S");
}

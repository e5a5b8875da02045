//! No choice of buttons, in the game or in its file, can lock a player out of the menus.

use ggez::input::keyboard::KeyCode;
use gilrs::Button as PadButton;
use rolly::input::{Bindings, Button, Command, DeviceKind};

use crate::support::home::{Home, SETTINGS};

const SOUTH: Button = Button::Pad(PadButton::South);
const SELECT: Button = Button::Pad(PadButton::Select);

fn pad_prompt(bindings: &Bindings, command: Command) -> Button {
    bindings.prompt_button(command, DeviceKind::Pad).unwrap()
}

#[test]
fn the_buttons_that_pause_cannot_be_bound_to_anything_else() {
    let mut bindings = Bindings::default();
    assert!(!bindings.bind(Command::Dash, Button::Pad(PadButton::Start)));
    assert!(!bindings.bind(Command::Up, Button::Key(KeyCode::Escape)));
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn a_clash_swaps_the_two_buttons_and_leaves_the_menus_alone() {
    let mut bindings = Bindings::default();
    assert!(bindings.bind(Command::Retry, SOUTH));
    assert_eq!(pad_prompt(&bindings, Command::Retry), SOUTH);
    assert_eq!(pad_prompt(&bindings, Command::Dash), SELECT);
    assert_eq!(pad_prompt(&bindings, Command::Confirm), SOUTH);
}

#[test]
fn a_settings_file_cannot_take_away_pause_or_the_menus() {
    let home = Home::new();
    let file = r#"{"format": 1, "bindings": {"Confirm": [], "Pause": []}}"#;
    home.write(SETTINGS, file);

    let settings = home.folders().open_settings();
    assert!(settings.messages.is_empty(), "{:?}", settings.messages);
    assert!(settings.bindings.buttons(Command::Confirm).count() > 1);
    assert!(settings.bindings.buttons(Command::Pause).count() > 1);
}

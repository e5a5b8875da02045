//! A button that is bound both to play and to the overlay has one meaning, which the prompts show.

use ggez::input::mouse::MouseButton;
use rolly::input::Command;
use rolly::level::ModeKind;
use rolly::storage::LevelFile;

use crate::support::headless::HeadlessWindow;
use crate::support::home::Home;

/// Plays Conquest alone with the overlay on, and with one button bound to both Freeze and the
/// command that settings call `command`. Then presses that button.
fn press_button_shared_with(command: &str) -> HeadlessWindow {
    let home = Home::new();
    let level = LevelFile::built_in(ModeKind::Conquest).remove(0);
    home.write("match.toml", level.bytes().unwrap());
    let mut game = HeadlessWindow::playing(&home, "match.toml");
    let button = r#"[{"Mouse": "Middle"}]"#;
    let bindings = format!(r#"{{"Freeze": {button}, "{command}": {button}}}"#);
    game.input.bindings = serde_json::from_str(&bindings).unwrap();

    game.press(&[Command::Overlay]);
    game.input.mouse_down(MouseButton::Middle);
    game.frame();
    game
}

#[test]
fn an_ability_lends_its_button_to_the_overlay_and_its_gauge_stops_showing_it() {
    let mut game = press_button_shared_with("First");
    game.assert_shows("Run");
    game.press(&[Command::Overlay]);
    game.assert_lacks("Run");
    // Now the gauge has the button as well as the prompt to fire.
    let caps_when_hidden = caps_of_shared_button(&game);
    game.press(&[Command::Overlay]);
    assert!(caps_of_shared_button(&game) < caps_when_hidden);
}

fn caps_of_shared_button(game: &HeadlessWindow) -> usize {
    let texts = game.texts.iter();
    texts.filter(|text| text.contains("Middle")).count()
}

#[test]
fn what_rolls_the_ball_keeps_its_button_and_the_overlay_does_not_offer_it() {
    for command in ["Dash", "Brake", "Left"] {
        let game = press_button_shared_with(command);
        game.assert_shows("Step");
        game.assert_lacks("Freeze");
        game.assert_lacks("Run");
    }
}

//! Pads that gilrs does not know, pads that come and go, and pads while another program is in use.

use std::fs;

use crate::rig::Rig;
use crate::rig::pad::PadButton::{A, Back, Down, Left, Right, Start, Up, X, Y};
use crate::rig::pad::{Pad, PadButton, PadModel, Trigger};

const SETTINGS_FILE: &str = "config/rolly/settings.json";

/// Launches the game, and opens the screen for changing the buttons with Brake in focus.
fn open_buttons_screen() -> Rig {
    let mut rig = Rig::new();
    rig.launch_program();
    rig.press_keys("Up Up Return Up Return Down");
    rig
}

/// Starts rebinding Brake, has `act` work the pad, and returns the saved name of what was bound.
#[track_caller]
fn bind_brake(rig: &mut Rig, act: impl FnOnce(&mut Rig)) -> String {
    rig.press_keys("Return");
    act(rig);
    let settings: serde_json::Value = serde_json::from_str(&rig.read_file(SETTINGS_FILE)).unwrap();
    let buttons = settings["bindings"]["Brake"].as_array().unwrap();
    buttons.last().unwrap().to_string()
}

#[track_caller]
fn bind_button(rig: &mut Rig, button: PadButton) -> String {
    bind_brake(rig, |rig| rig.tap_buttons(&[button]))
}

#[track_caller]
fn bind_trigger(rig: &mut Rig, trigger: Trigger) -> String {
    bind_brake(rig, |rig| {
        for fraction in [0.05, 1.0, 0.0] {
            rig.pull_trigger(Pad::One, trigger, fraction);
        }
    })
}

#[track_caller]
fn bind_right_stick(rig: &mut Rig, x: f32, y: f32) -> String {
    bind_brake(rig, |rig| {
        rig.push_right_stick(Pad::One, x, y);
        rig.push_right_stick(Pad::One, 0.0, 0.0);
    })
}

#[test]
fn an_xbox_pad_has_the_same_buttons_whatever_its_firmware() {
    let pad_button = |name| format!(r#"{{"Pad":"{name}"}}"#);
    let mut rig = open_buttons_screen();
    for model in [PadModel::UnlistedXboxSeries, PadModel::UnlistedXbox360] {
        rig.plug_model(&[Pad::One], model);
        for (button, name) in [
            (X, "West"),
            (Y, "North"),
            (Back, "Select"),
            (Up, "DPadUp"),
            (Left, "DPadLeft"),
        ] {
            assert_eq!(bind_button(&mut rig, button), pad_button(name), "{model}");
        }
        for (trigger, name) in [
            (Trigger::Left, "LeftTrigger2"),
            (Trigger::Right, "RightTrigger2"),
        ] {
            assert_eq!(bind_trigger(&mut rig, trigger), pad_button(name), "{model}");
        }
        let up = bind_right_stick(&mut rig, 0.0, 1.0);
        assert_eq!(up, r#"{"Axis":["RightStickY","Low"]}"#, "{model}");
        let right = bind_right_stick(&mut rig, 1.0, 0.0);
        assert_eq!(right, r#"{"Axis":["RightStickX","High"]}"#, "{model}");

        // Menu cancels, so the button after it is not bound.
        let cancelled = bind_brake(&mut rig, |rig| rig.tap_buttons(&[Start, X]));
        assert_eq!(cancelled, right, "{model}");
        rig.unplug(Pad::One);
    }
}

#[test]
fn a_trigger_on_an_axis_with_no_name_can_be_bound() {
    let mut rig = open_buttons_screen();
    rig.plug_model(&[Pad::One], PadModel::Odd);
    let bound = bind_trigger(&mut rig, Trigger::Left);
    assert!(bound.contains("Other") && bound.contains("High"), "{bound}");
}

/// Unplugging also waits for the game to close every handle that it has on the pad.
#[test]
fn pads_that_come_together_or_with_sensors_leave_no_thread_behind_and_still_rumble() {
    const HUB: [Pad; 3] = [Pad::One, Pad::Two, Pad::Three];
    let mut rig = Rig::new();
    rig.launch_program();
    // A lobby, where joining rumbles.
    rig.press_keys("Down Return");
    let threads_folder = rig.process_folder().join("task");
    let threads = || fs::read_dir(&threads_folder).unwrap().count();
    let threads_before = threads();

    for _ in 0..2 {
        rig.driver_step("plug 4 sensor");
        rig.plug(&HUB);
        for pad in HUB {
            rig.tap_button_on(pad, A);
            rig.wait_for_rumble(pad);
        }
        for pad in HUB {
            rig.unplug(pad);
        }
        rig.unplug(Pad::Four);
    }
    rig.wait_until("spare threads to end", |_| threads() <= threads_before);
}

#[test]
fn a_pad_changes_nothing_while_another_program_has_the_focus() {
    let mut rig = Rig::with_game_arguments(&["edit", "room.toml"]);
    rig.write_file("room.toml", "map = '''\nP...\n....\n....'''");
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.take_focus_away();
    let before = rig.settled_picture();

    rig.tap_buttons(&[Right, Down, X, Y, Start]);
    rig.push_right_stick(Pad::One, 1.0, 0.0);
    rig.push_right_stick(Pad::One, 0.0, 0.0);
    assert!(rig.picture() == before, "the pad worked the editor");

    rig.give_focus_back();
    assert!(rig.picture() == before, "the presses were saved up");
    rig.tap_buttons(&[Start]);
    assert!(rig.picture() != before, "the pad no longer works");
}

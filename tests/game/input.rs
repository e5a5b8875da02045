//! What the window's events come to: wheels, fingers, held buttons and text.

use ggez::input::mouse::MouseButton;
use ggez::winit::dpi::PhysicalPosition;
use ggez::winit::event::{DeviceId, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use rolly::grid::vec2;
use rolly::input::{Button, Command, Device, Input, WindowScale};
use rolly::render::Painter;
use rolly::ui::{TextBox, Typed, Ui};

use crate::support::headless::{Monospace, USUAL_SIZE};

/// A display of double density.
const SCALE: WindowScale = WindowScale {
    pixels_per_point: 2.0,
    display_scaling: 2.0,
};
const LEFT_BUTTON: Button = Button::Mouse(MouseButton::Left);

/// The notches that come of scrolling by `delta` in each of `frames` frames.
fn notches(delta: MouseScrollDelta, frames: usize) -> i32 {
    let event = WindowEvent::MouseWheel {
        device_id: DeviceId::dummy(),
        delta,
        phase: TouchPhase::Moved,
    };
    let mut input = Input::open();
    let mut total = 0;
    for _ in 0..frames {
        input.take_event(&event, SCALE);
        total += input.pointer.wheel as i32;
        input.finish_frame();
    }
    total
}

fn touch(input: &mut Input, finger: u64, phase: TouchPhase, pixel: [f64; 2]) {
    let event = WindowEvent::Touch(Touch {
        device_id: DeviceId::dummy(),
        phase,
        location: pixel.into(),
        force: None,
        id: finger,
    });
    input.take_event(&event, SCALE);
}

#[test]
fn fractions_of_a_notch_add_up_and_pixels_do_not_race() {
    assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, 0.125), 24), 3);
    assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, -3.0), 1), -3);
    let pixels = PhysicalPosition::new(0.0, -10.0);
    assert_eq!(notches(MouseScrollDelta::PixelDelta(pixels), 16), -2);
}

#[test]
fn a_tap_clicks_where_it_lands_and_a_second_finger_does_nothing() {
    let mut input = Input::open();
    touch(&mut input, 1, TouchPhase::Started, [200.0, 100.0]);
    touch(&mut input, 2, TouchPhase::Started, [600.0, 600.0]);
    touch(&mut input, 2, TouchPhase::Ended, [600.0, 600.0]);
    assert!(input.went_down(LEFT_BUTTON));
    assert_eq!(input.pointer.pressed_at, vec2(100.0, 50.0));
    assert!(input.is_down(Device::Keyboard, LEFT_BUTTON));

    touch(&mut input, 1, TouchPhase::Ended, [200.0, 100.0]);
    assert!(!input.is_down(Device::Keyboard, LEFT_BUTTON));
}

#[test]
fn a_press_in_a_slow_frame_counts_once_and_a_held_button_repeats() {
    let mut input = Input::open();
    touch(&mut input, 1, TouchPhase::Started, [1.0, 1.0]);
    input.begin_frame(2.0);
    assert_eq!(input.press_count(Command::Draw), 1);

    let mut repeats = 0;
    for _ in 0..60 {
        input.finish_frame();
        input.begin_frame(1.0 / 60.0);
        repeats += input.press_count(Command::Draw);
    }
    assert!((8..=10).contains(&repeats), "{repeats} in a second");
}

#[test]
fn a_window_that_has_never_had_the_focus_has_not_lost_it() {
    let mut input = Input::open();
    input.take_event(&WindowEvent::Focused(false), SCALE);
    assert!(input.is_attended());

    input.take_event(&WindowEvent::Focused(true), SCALE);
    input.take_event(&WindowEvent::Focused(false), SCALE);
    assert!(!input.is_attended());
}

#[test]
fn typing_the_sign_of_an_on_screen_key_types_it() {
    const TEXT: &str = "a⌫␣✓b";
    let mut input = Input::open();
    input.press_next_frame(Command::Confirm);
    input.finish_frame();
    input.events.typed = TEXT.into();
    let mut ui = Ui {
        painter: Painter::with_size(USUAL_SIZE, &Monospace),
        input: &mut input,
        dt: 0.0,
        cues: Vec::new(),
    };
    let typed = TextBox::new("Name", "", 20).show(&mut ui);
    assert!(matches!(typed, Some(Typed::Done(text)) if text == TEXT));
}

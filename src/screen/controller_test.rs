//! A live picture of what the controller is doing, beside a menu of settings.

use gilrs::Button as Pad;

use crate::grid::{Vec2, vec2};
use crate::input::{Button, Device, Input};
use crate::render::{Area, Ink, TextStyle};
use crate::ui::{Item, Menu, Picked, Ui};

const FACE_BUTTONS: [Pad; 6] = [
    Pad::South,
    Pad::East,
    Pad::West,
    Pad::North,
    Pad::Select,
    Pad::Start,
];
const SHOULDER_AND_STICK_BUTTONS: [Pad; 6] = [
    Pad::LeftTrigger,
    Pad::RightTrigger,
    Pad::LeftTrigger2,
    Pad::RightTrigger2,
    Pad::LeftThumb,
    Pad::RightThumb,
];
/// Points from the middle of the stick's dial to a full push.
const DIAL_RADIUS: f32 = 92.0;
/// The height of a button's picture, in points.
const CAP_SIZE: f32 = 24.0;
const LABEL_STYLE: TextStyle = TextStyle::plain(17.0, Ink::DIM);

/// Shows `menu` on the left, its rows squeezed to fit, and the live controller test on the right.
/// Returns the item that was picked.
pub fn show_beside_menu<T: Copy>(
    ui: &mut Ui,
    menu: &mut Menu,
    items: &[Item<T>],
) -> Option<Picked<T>> {
    let centre = ui.screen.centre() + vec2(0.0, 14.0);
    let room_for_title_and_prompts = 128.0;
    let max_height = 528.0;
    let height = (ui.screen.h - room_for_title_and_prompts).min(max_height);
    let mut menu_area = Area::around(centre, 890.0, height);
    let test_area = menu_area.cut_right(340.0);
    menu_area.cut_right(30.0);

    let row_height = (menu_area.h / items.len() as f32).min(Menu::ROW_HEIGHT);
    let picked = menu.show_rows(ui, menu_area, items, row_height);
    draw(ui, test_area);
    picked
}

/// Draws the controller test: the stick's raw position and the push that the game makes of it, the
/// brake, and every button.
fn draw(ui: &mut Ui, area: Area) {
    ui.panel(Area {
        h: area.h.min(420.0),
        ..area
    });
    let mut area = area.inset(22.0, 14.0);

    let device = device_to_test(ui.input);
    let title = match device {
        Device::Keyboard => "No controller is plugged in",
        Device::Pad(_) => "Controller test",
    };
    let title_style = TextStyle::bold(21.0, Ink::TEXT).centred();
    ui.text(title, area.cut_top(34.0).centre(), title_style);

    let control = ui.input.control(device);
    let raw_stick = ui.input.raw_stick(device).cap_magnitude(1.0);
    draw_dial(ui, area.cut_top(212.0).centre(), raw_stick, control.stick);
    let figures = format!(
        "stick {:.0}%, push {:.0}%",
        raw_stick.norm() * 100.0,
        control.stick.norm() * 100.0
    );
    ui.text(&figures, area.cut_top(26.0).centre(), LABEL_STYLE.centred());

    draw_brake(ui, area.cut_top(34.0), control.brake);
    for buttons in [FACE_BUTTONS, SHOULDER_AND_STICK_BUTTONS] {
        draw_buttons(ui, area.cut_top(38.0), device, &buttons);
    }
}

/// The pad last touched, or else any pad, or else the keyboard.
fn device_to_test(input: &Input) -> Device {
    match input.last_device {
        Device::Pad(_) => input.last_device,
        // `devices` lists the pads before the keyboard.
        Device::Keyboard => input.devices().next().unwrap_or(Device::Keyboard),
    }
}

/// Draws the stick's dial: the dead zone, a ring at the raw position, and a line for the `push`
/// that the ball gets after the dead zone and the response curve.
fn draw_dial(ui: &mut Ui, centre: Vec2, raw_stick: Vec2, push: Vec2) {
    let dead_zone = ui.input.stick_response.dead_zone;
    ui.disc(centre, DIAL_RADIUS, Ink::INSET);
    ui.disc(centre, DIAL_RADIUS * dead_zone, Ink::BAD.with_opacity(0.25));

    let tip = centre + push * DIAL_RADIUS;
    ui.line(centre, tip, 6.0, Ink::INTENT);
    ui.disc(tip, 7.0, Ink::INTENT);
    ui.ring(centre + raw_stick * DIAL_RADIUS, 10.0, 2.5, Ink::WHITE);
}

fn draw_brake(ui: &mut Ui, mut row: Area, pressure: f32) {
    ui.text("Brake", row.cut_left(56.0).at(0.0, 0.5), LABEL_STYLE);
    ui.bar(row.inset(0.0, 11.0), pressure, Ink::ACCENT);
}

/// Spreads `buttons` along `row`, and lights those that are down.
fn draw_buttons(ui: &mut Ui, row: Area, device: Device, buttons: &[Pad]) {
    for (index, &pad_button) in buttons.iter().enumerate() {
        let button = Button::Pad(pad_button);
        let across = (index as f32 + 0.5) / buttons.len() as f32;
        let slot = Area::around(row.at(across, 0.5), 44.0, 34.0);
        if ui.input.is_down(device, button) {
            ui.rect(slot, 17.0, Ink::WHITE);
        }
        let width = ui.button_cap_width(button, CAP_SIZE);
        ui.button_cap(button, slot.centre() - vec2(width / 2.0, 0.0), CAP_SIZE);
    }
}

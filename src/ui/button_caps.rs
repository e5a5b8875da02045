//! Pictures of keys and pad buttons.

use gilrs::Button as Pad;

use super::Ui;
use crate::grid::{Vec2, vec2};
use crate::input::{Button, DeviceKind};
use crate::render::{Area, Ink, TextStyle};

impl Ui<'_> {
    /// The width of [`Ui::button_cap`]'s picture of `button`, when that is `height` points high.
    pub fn button_cap_width(&self, button: Button, height: f32) -> f32 {
        match button {
            // These are circles with an icon instead of a label.
            Button::Pad(Pad::Start | Pad::Select) => height,
            _ => {
                let label = button.label(&self.input.key_marks);
                let label_width = self.text_width(&label, label_style(height));
                let padding = height * 0.5;
                (label_width + padding).max(height)
            }
        }
    }

    /// Draws a picture of a key or a pad button, `size` points high with the middle of its left
    /// edge at `at`. Returns its width.
    pub fn button_cap(&mut self, button: Button, at: Vec2, size: f32) -> f32 {
        /// The height of the cap for which the icons' numbers are given, in points.
        const ICON_DESIGN_SIZE: f32 = 24.0;
        let area = Area::new(
            at.x,
            at.y - size / 2.0,
            self.button_cap_width(button, size),
            size,
        );
        // A pad's buttons are fully round, and keys only have rounded corners.
        let radius = if button.device_kind() == DeviceKind::Pad {
            size / 2.0
        } else {
            size / 5.0
        };
        let fill = cap_colour(button);
        self.rect(area, radius, fill);

        let scale = size / ICON_DESIGN_SIZE;
        // An Xbox pad marks these two with icons, not letters.
        match button {
            Button::Pad(Pad::Start) => self.menu_icon(area.centre(), scale),
            Button::Pad(Pad::Select) => self.view_icon(area.centre(), scale, fill),
            _ => {
                let label = button.label(&self.input.key_marks);
                self.text(&label, area.centre(), label_style(size).centred());
            }
        }
        area.w
    }

    /// Draws the three lines on an Xbox pad's Menu button. Lengths are in points at a `scale` of 1.
    fn menu_icon(&mut self, centre: Vec2, scale: f32) {
        for y in [-4.0, 0.0, 4.0] {
            let left = centre + vec2(-5.0, y) * scale;
            let right = centre + vec2(5.0, y) * scale;
            self.line(left, right, 1.8 * scale, Ink::PANEL);
        }
    }

    /// Draws the two overlapping windows on an Xbox pad's View button. `fill` is the button's
    /// colour, with which the front window hides the back one. Lengths are in points at a `scale`
    /// of 1.
    fn view_icon(&mut self, centre: Vec2, scale: f32, fill: Ink) {
        for shift in [-1.8, 1.8] {
            let window = Area::around(centre.add_scalar(shift * scale), 8.0 * scale, 6.5 * scale);
            self.rect(window, 0.0, fill);
            self.outline(window, scale, 1.5 * scale, Ink::PANEL);
        }
    }
}

/// The colour of a button's picture. The four face buttons have an Xbox pad's colours, and the rest
/// are grey.
fn cap_colour(button: Button) -> Ink {
    match button {
        Button::Pad(Pad::South) => Ink::hex(0x5ccb5f),
        Button::Pad(Pad::East) => Ink::hex(0xf2635f),
        Button::Pad(Pad::West) => Ink::hex(0x5aa5ff),
        Button::Pad(Pad::North) => Ink::hex(0xf7cf3a),
        _ => Ink::hex(0xb9b5d8),
    }
}

/// The style of the name on a button's picture that is `cap_size` points high.
fn label_style(cap_size: f32) -> TextStyle {
    TextStyle::bold(cap_size * 0.62, Ink::PANEL)
}

//! Button prompts, which show the device last used and can be clicked.

use gilrs::Button as Pad;

use super::Ui;
use crate::grid::{Vec2, vec2};
use crate::input::{Button, Command, Device};
use crate::render::{Area, Ink, TextStyle};

/// The buttons for some actions, and what they do.
pub struct Prompt<'a>(pub &'a [Command], pub &'a str);

impl Ui<'_> {
    /// Draws a row of prompts along the bottom of the screen, smaller if it must be. A click on one
    /// presses its button, so that the mouse can do whatever they offer.
    pub fn prompts(&mut self, prompts: &[Prompt]) {
        const MARGIN: f32 = 32.0;
        self.layer();
        let on_pad = self.input.last != Device::Keyboard;
        let bindings = &self.input.bindings;
        let buttons = |prompt: &Prompt| {
            prompt
                .0
                .iter()
                .filter_map(|&it| Some((it, bindings.shown(it, on_pad)?)))
                .collect()
        };
        let row: Vec<(Vec<(Command, Button)>, &str)> = prompts
            .iter()
            .map(|prompt| (buttons(prompt), prompt.1))
            .collect();
        let row: Vec<_> = row
            .into_iter()
            .filter(|(buttons, _)| !buttons.is_empty())
            .collect();

        let label = |size: f32| TextStyle::plain(size * 0.72, Ink::TEXT.mix(Ink::DIM, 0.4));
        let width = |(buttons, text): &(Vec<(Command, Button)>, &str)| {
            let caps: f32 = buttons
                .iter()
                .map(|(_, button)| self.cap_width(*button, 24.0) + 4.0)
                .sum();
            caps + self.width(text, label(24.0)) + 27.0
        };
        let size = (24.0 * (self.screen.w - 2.0 * MARGIN + 20.0)
            / row.iter().map(width).sum::<f32>())
        .min(24.0)
        .floor();
        let mut at = vec2(MARGIN, self.screen.h - 25.0);
        for (buttons, text) in row {
            for (index, &(action, button)) in buttons.iter().enumerate() {
                let left = at.x;
                at.x += self.cap(button, at, size) + size / 6.0;
                if index + 1 == buttons.len() {
                    at.x += self.text(text, at + vec2(size / 8.0, 0.0), label(size)) + size;
                }
                if self.clicked(Area::new(left, at.y - 16.0, at.x - left, 32.0)) {
                    self.input.press_next_frame(action);
                }
            }
        }
    }

    pub fn cap_width(&self, button: Button, size: f32) -> f32 {
        match button {
            Button::Pad(Pad::Start | Pad::Select) => size,
            _ => (self.width(&button.label(), TextStyle::bold(size * 0.62, Ink::TEXT))
                + size * 0.5)
                .max(size),
        }
    }

    /// Draws a button as it looks, `size` high with its left edge at `at`, and returns its width.
    pub fn cap(&mut self, button: Button, at: Vec2, size: f32) -> f32 {
        let area = Area::new(at.x, at.y - size / 2.0, self.cap_width(button, size), size);
        let fill = Ink::hex(match button {
            Button::Pad(Pad::South) => 0x5ccb5f,
            Button::Pad(Pad::East) => 0xf2635f,
            Button::Pad(Pad::West) => 0x5aa5ff,
            Button::Pad(Pad::North) => 0xf7cf3a,
            _ => 0xb9b5d8,
        });
        self.rect(
            area,
            if button.is_on_pad() {
                size / 2.0
            } else {
                size / 5.0
            },
            fill,
        );
        let (centre, unit) = (area.centre(), size / 24.0);
        match button {
            Button::Pad(Pad::Start) => [-4.0, 0.0, 4.0].into_iter().for_each(|y| {
                self.line(
                    centre + vec2(-5.0, y) * unit,
                    centre + vec2(5.0, y) * unit,
                    1.8 * unit,
                    Ink::PANEL,
                );
            }),
            Button::Pad(Pad::Select) => [-1.8, 1.8].into_iter().for_each(|shift| {
                let window = Area::around(centre.add_scalar(shift * unit), 8.0 * unit, 6.5 * unit);
                self.rect(window, 0.0, fill);
                self.outline(window, unit, 1.5 * unit, Ink::PANEL);
            }),
            _ => drop(self.text(
                &button.label(),
                centre,
                TextStyle::bold(size * 0.62, Ink::PANEL).centred(),
            )),
        }
        area.w
    }
}

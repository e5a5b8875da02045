//! One line of text, typed on the keyboard or picked letter by letter with a pad or the mouse.

use ggez::input::keyboard::KeyCode;

use super::{Prompt, Ui};
use crate::grid::{Cell, vec2};
use crate::input::{Button, Command, Device};
use crate::render::{Area, Ink, TextStyle};

pub struct TextBox {
    title: &'static str,
    text: String,
    /// The most characters.
    limit: usize,
    focus: Cell,
}

pub enum Typed {
    Done(String),
    Cancelled,
}

impl TextBox {
    const KEYS: [&str; 6] = [
        "ABCDEFGHIJKLM",
        "NOPQRSTUVWXYZ",
        "abcdefghijklm",
        "nopqrstuvwxyz",
        "0123456789-!?",
        ".,:'&()␣␣␣␣⌫✓",
    ];

    pub fn new(title: &'static str, text: &str, limit: usize) -> TextBox {
        TextBox {
            title,
            text: text.into(),
            limit,
            focus: Cell::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Typed> {
        const KEY: f32 = 42.0;
        let on_pad = ui.input.last != Device::Keyboard;
        let mut area = Area::around(ui.screen.centre(), 13.0 * KEY, 104.0 + 6.0 * KEY);
        ui.dim(0.8);
        ui.panel(area.inset(-24.0, -18.0));
        ui.text(
            self.title,
            area.cut_top(40.0).at(0.0, 0.4),
            TextStyle::bold(26.0, Ink::TEXT),
        );
        let field = area.cut_top(64.0).inset(2.0, 10.0);

        let mut signs: Vec<char> = ui.input.now.typed.chars().collect();
        let moved = self.focus
            + if on_pad {
                ui.input.steps()
            } else {
                Cell::default()
            };
        self.focus = Cell {
            x: moved.x.rem_euclid(13),
            y: moved.y.rem_euclid(6),
        };
        for (row, y) in Self::KEYS.iter().zip(0..) {
            for (sign, x) in row.chars().zip(0..) {
                let key = Area::new(area.x + x as f32 * KEY, area.y + y as f32 * KEY, KEY, KEY)
                    .inset(2.0, 2.0);
                let focused = on_pad && self.focus == Cell { x, y };
                if ui.button(key, &sign.to_string(), focused)
                    || (focused && ui.input.pressed(Command::Confirm))
                {
                    signs.push(sign);
                }
            }
        }
        for press in &ui.input.now.presses {
            signs.extend(match press.button {
                Button::Key(KeyCode::Backspace) | Button::Pad(gilrs::Button::West) => Some('⌫'),
                Button::Key(KeyCode::Enter | KeyCode::NumpadEnter)
                | Button::Pad(gilrs::Button::Start)
                    if !press.repeat =>
                {
                    Some('✓')
                }
                Button::OnScreen(Command::Confirm) => Some('✓'),
                _ => None,
            });
        }
        for sign in signs {
            match sign {
                '✓' => return Some(Typed::Done(self.text.trim().into())),
                '⌫' => drop(self.text.pop()),
                _ if self.text.chars().count() >= self.limit => {}
                _ => self.text.push(if sign == '␣' { ' ' } else { sign }),
            }
        }

        // Long text scrolls, so that its end stays in view.
        let style = TextStyle::plain(22.0, Ink::TEXT);
        let mut tails = self
            .text
            .char_indices()
            .map(|(start, _)| &self.text[start..]);
        let shown = tails
            .find(|tail| ui.width(tail, style) < field.w - 30.0)
            .unwrap_or_default();
        ui.rect(field, 8.0, Ink::BLACK.faded(0.6));
        let end = field.at(0.0, 0.5)
            + vec2(
                14.0 + ui.text(shown, field.at(0.0, 0.5) + vec2(12.0, 0.0), style),
                0.0,
            );
        ui.line(
            end - vec2(0.0, 11.0),
            end + vec2(0.0, 11.0),
            2.0,
            Ink::ACCENT,
        );
        let cancel = Prompt(&[Command::Back], "Cancel");
        match on_pad {
            true => ui.prompts(&[
                Prompt(&[Command::Confirm], "Type"),
                Prompt(&[Command::Erase], "Delete"),
                Prompt(&[Command::Pause], "Done"),
                cancel,
            ]),
            false => ui.prompts(&[Prompt(&[Command::Confirm], "Done"), cancel]),
        }
        ui.input.pressed(Command::Back).then_some(Typed::Cancelled)
    }
}

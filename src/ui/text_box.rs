//! One line of text, typed on the keyboard or picked letter by letter with a pad or the mouse.

use ggez::input::keyboard::KeyCode;
use gilrs::Button as Pad;

use super::{DIALOG_DIMMING, Prompt, Ui};
use crate::grid::{Cell, cell, vec2};
use crate::input::{Button, Command, DeviceKind, Press};
use crate::render::{Area, Ink, TextStyle};

/// The labels of the keys on the screen, row by row.
const KEYBOARD: [&str; 6] = [
    "ABCDEFGHIJKLM",
    "NOPQRSTUVWXYZ",
    "abcdefghijklm",
    "nopqrstuvwxyz",
    "0123456789-!?",
    ".,:'&()␣␣␣␣⌫✓",
];
const COLUMNS: i32 = 13;
const ROWS: i32 = KEYBOARD.len() as i32;
/// Points from one key to the next.
const KEY_SIZE: f32 = 42.0;
/// Points taken by the title, and by the text under it.
const TITLE_HEIGHT: f32 = 40.0;
const FIELD_HEIGHT: f32 = 64.0;

pub struct TextBox {
    title: &'static str,
    text: String,
    max_chars: usize,
    /// The key that a pad is on.
    focus: Cell,
}

/// How the typing ended.
pub enum Typed {
    Done(String),
    Cancelled,
}

/// What a key asks for, whether it is real or on the screen.
enum Keystroke {
    Character(char),
    Backspace,
    Done,
}

impl Keystroke {
    /// The keystroke for a key of the on-screen keyboard.
    fn from_label(label: char) -> Keystroke {
        match label {
            '✓' => Keystroke::Done,
            '⌫' => Keystroke::Backspace,
            '␣' => Keystroke::Character(' '),
            character => Keystroke::Character(character),
        }
    }

    /// The keystroke for a button that deletes or finishes, or `None` for any other. A held Enter
    /// or Start does not count again when it auto-repeats. These are fixed buttons, not commands,
    /// because `Confirm` also includes Space and a pad's A, which type here.
    fn from_press(press: &Press) -> Option<Keystroke> {
        match press.button {
            Button::Key(KeyCode::Backspace) | Button::Pad(Pad::West) => Some(Keystroke::Backspace),
            Button::Key(KeyCode::Enter | KeyCode::NumpadEnter) | Button::Pad(Pad::Start)
                if !press.repeat =>
            {
                Some(Keystroke::Done)
            }
            // A click on the "Done" prompt.
            Button::OnScreen(Command::Confirm) => Some(Keystroke::Done),
            _ => None,
        }
    }
}

impl TextBox {
    pub fn new(title: &'static str, text: &str, max_chars: usize) -> TextBox {
        TextBox {
            title,
            text: text.into(),
            max_chars,
            focus: Cell::default(),
        }
    }

    /// Draws the text box and its on-screen keyboard as a dialog, and applies this frame's typing.
    /// Returns `None` until the player finishes or cancels.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Typed> {
        let width = COLUMNS as f32 * KEY_SIZE;
        let height = TITLE_HEIGHT + FIELD_HEIGHT + ROWS as f32 * KEY_SIZE;
        let mut area = Area::around(ui.screen.centre(), width, height);
        ui.dim(DIALOG_DIMMING);
        ui.panel(area.inset(-24.0, -18.0));
        let title_at = area.cut_top(TITLE_HEIGHT).at(0.0, 0.4);
        ui.text(self.title, title_at, TextStyle::bold(26.0, Ink::TEXT));
        let field = area.cut_top(FIELD_HEIGHT).inset(2.0, 10.0);

        let mut keystrokes = Vec::new();
        keystrokes.extend(ui.input.events.typed.chars().map(Keystroke::Character));
        keystrokes.extend(self.show_keyboard(ui, area));
        let presses = &ui.input.events.presses;
        keystrokes.extend(presses.iter().filter_map(Keystroke::from_press));
        for keystroke in keystrokes {
            match keystroke {
                Keystroke::Character(character) => self.append(character),
                Keystroke::Backspace => {
                    self.text.pop();
                }
                Keystroke::Done => return Some(Typed::Done(self.text.trim().into())),
            }
        }

        self.draw_field(ui, field);
        show_prompts(ui);
        if ui.input.pressed(Command::Back) {
            return Some(Typed::Cancelled);
        }
        None
    }

    /// Adds `character` to the text, unless that is already at its maximum length.
    fn append(&mut self, character: char) {
        if self.text.chars().count() < self.max_chars {
            self.text.push(character);
        }
    }

    /// Draws the on-screen keyboard, and moves a pad's focus over it, wrapping round at the edges.
    /// Returns the keys that a pad or the mouse has just pressed.
    fn show_keyboard(&mut self, ui: &mut Ui, area: Area) -> Vec<Keystroke> {
        let is_on_pad = ui.input.last_device.kind() == DeviceKind::Pad;
        if is_on_pad {
            let moved = self.focus + ui.input.menu_steps();
            self.focus = cell(moved.x.rem_euclid(COLUMNS), moved.y.rem_euclid(ROWS));
        }
        let mut keystrokes = Vec::new();
        for (row, labels) in (0..).zip(KEYBOARD) {
            for (column, label) in (0..).zip(labels.chars()) {
                let x = area.x + column as f32 * KEY_SIZE;
                let y = area.y + row as f32 * KEY_SIZE;
                let key = Area::new(x, y, KEY_SIZE, KEY_SIZE).inset(2.0, 2.0);
                let focused = is_on_pad && self.focus == cell(column, row);
                let clicked = ui.button(key, &label.to_string(), focused);
                if clicked || (focused && ui.input.pressed(Command::Confirm)) {
                    keystrokes.push(Keystroke::from_label(label));
                }
            }
        }
        keystrokes
    }

    /// Draws the text and its caret. Of a text too long to fit, only the end is shown.
    fn draw_field(&self, ui: &mut Ui, field: Area) {
        /// Points from the field's left edge to the text, and from the text to the caret.
        const INDENT: f32 = 12.0;
        const CARET_GAP: f32 = 2.0;
        /// Points of the field's width kept for those two and a margin on the right.
        const RESERVED: f32 = 30.0;

        let style = TextStyle::plain(22.0, Ink::TEXT);
        let longest_tail = self
            .text
            .char_indices()
            .map(|(start, _)| &self.text[start..])
            .find(|tail| ui.text_width(tail, style) < field.w - RESERVED)
            .unwrap_or_default();
        ui.rect(field, 8.0, Ink::BLACK.with_opacity(0.6));
        let left = field.at(0.0, 0.5);
        let text_width = ui.text(longest_tail, left + vec2(INDENT, 0.0), style);

        let caret = left + vec2(INDENT + CARET_GAP + text_width, 0.0);
        let half_height = vec2(0.0, style.size / 2.0);
        ui.line(caret - half_height, caret + half_height, 2.0, Ink::ACCENT);
    }
}

/// Shows the text box's button prompts. A pad has more, since it types with the on-screen keyboard.
fn show_prompts(ui: &mut Ui) {
    let cancel = Prompt(&[Command::Back], "Cancel");
    if ui.input.last_device.kind() == DeviceKind::Pad {
        // `Erase` and `Pause` are borrowed for their pad buttons, X and Menu, which delete and
        // finish here.
        ui.prompts(&[
            Prompt(&[Command::Confirm], "Type"),
            Prompt(&[Command::Erase], "Delete"),
            Prompt(&[Command::Pause], "Done"),
            cancel,
        ]);
    } else {
        ui.prompts(&[Prompt(&[Command::Confirm], "Done"), cancel]);
    }
}

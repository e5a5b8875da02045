//! Taking in the window's reports of keys and mouse buttons.

use ggez::input::keyboard::KeyInput;
use ggez::input::mouse::MouseButton;
use ggez::winit::keyboard::PhysicalKey;

use super::{Button, Device, Input, Press};

impl Input {
    /// Records a key press, along with the shortcut or the text that it types. `repeat` says that
    /// the system is repeating a held key.
    pub fn key_down(&mut self, key: &KeyInput, repeat: bool) {
        if let Some(letter) = shortcut_character(key) {
            self.events.presses.push(Press {
                device: Device::Keyboard,
                button: Button::Shortcut(letter),
                repeat,
            });
        } else if let Some(text) = &key.event.text {
            let printable = text.chars().filter(|letter| !letter.is_control());
            self.events.typed.extend(printable);
        }
        // `press` ignores the system's repeats, since `Input` repeats held buttons at its own rate.
        if let PhysicalKey::Code(code) = key.event.physical_key {
            self.press(Device::Keyboard, Button::Key(code));
        }
    }

    pub fn key_up(&mut self, key: &KeyInput) {
        if let PhysicalKey::Code(code) = key.event.physical_key {
            self.release(Device::Keyboard, Button::Key(code));
        }
    }

    pub fn mouse_down(&mut self, button: MouseButton) {
        self.pointer.pressed_at = self.pointer.pos;
        self.press(Device::Keyboard, Button::Mouse(button));
    }

    pub fn mouse_up(&mut self, button: MouseButton) {
        self.events.mouse_released_at = Some(self.pointer.pos);
        self.release(Device::Keyboard, Button::Mouse(button));
    }
}

/// The character of a key pressed with Ctrl or Cmd, in upper case if Shift is held too. `None` for
/// any other press.
fn shortcut_character(key: &KeyInput) -> Option<char> {
    // AltGr, which types letters, arrives on Windows as Ctrl and Alt together.
    let with_ctrl = key.mods.control_key() && !key.mods.alt_key();
    let with_cmd = key.mods.super_key();
    if !with_ctrl && !with_cmd {
        return None;
    }
    // Parsing fails for text that is not exactly one character.
    let letter: char = key.event.logical_key.to_text()?.parse().ok()?;
    if key.mods.shift_key() {
        Some(letter.to_ascii_uppercase())
    } else {
        Some(letter.to_ascii_lowercase())
    }
}

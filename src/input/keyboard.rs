//! What a key means: a button, a shortcut, some text, or a request to the desktop.

use ggez::input::keyboard::KeyCode;
use ggez::winit::event::{ElementState, KeyEvent};
use ggez::winit::keyboard::{ModifiersState, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::key_marks::latin_mark;
use super::{Button, Device, Input, Press};

impl Input {
    /// Records a key's press or release. A press that `is_synthetic` only says that the key was
    /// already down as the focus arrived.
    pub(super) fn take_key(&mut self, key: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(code) = key.physical_key else {
            // An on-screen keyboard's keys may have no place.
            if key.state == ElementState::Pressed && !is_synthetic {
                self.type_or_press_shortcut(key, unmodified_character(key));
            }
            return;
        };
        if key.state == ElementState::Released {
            self.ignored_keys.retain(|&ignored| ignored != code);
            self.release(Device::Keyboard, Button::Key(code));
        } else if self.ignored_keys.contains(&code) {
            // The system repeats a held key.
        } else if is_synthetic || is_for_the_desktop(code, self.modifiers) {
            self.ignored_keys.push(code);
        } else if self.toggles_fullscreen(code) {
            self.events.toggled_fullscreen = true;
            self.ignored_keys.push(code);
        } else {
            self.key_down(key, code);
        }
    }

    /// F11 and Alt+Enter do, unless the player has bound F11, or Alt, to something else.
    fn toggles_fullscreen(&self, code: KeyCode) -> bool {
        let is_free = |key| !self.bindings.is_bound(Button::Key(key));
        match code {
            KeyCode::F11 => is_free(code),
            KeyCode::Enter | KeyCode::NumpadEnter => {
                self.modifiers.alt_key() && is_free(KeyCode::AltLeft) && is_free(KeyCode::AltRight)
            }
            _ => false,
        }
    }

    /// Records a key press, along with the shortcut or the text that it types.
    fn key_down(&mut self, key: &KeyEvent, code: KeyCode) {
        let character = unmodified_character(key);
        if let Some(character) = character {
            self.key_marks.learn(code, character);
        }
        let mark = character.and_then(|character| latin_mark(code, character));
        let shortcut = self.type_or_press_shortcut(key, mark);
        if shortcut.is_some_and(|shortcut| self.bindings.is_shortcut(shortcut)) {
            // The key does not also do what its place means. It is still held, since Ctrl brakes.
            self.hold(Device::Keyboard, Button::Key(code));
        } else {
            // This ignores the system's repeats, since `Input` repeats buttons at its own rate.
            self.press(Device::Keyboard, Button::Key(code));
        }
    }

    /// Types the text of the key marked `mark`, or with Ctrl or Cmd held presses its shortcut and
    /// returns that.
    fn type_or_press_shortcut(&mut self, key: &KeyEvent, mark: Option<char>) -> Option<Button> {
        if !is_shortcut_chord(self.modifiers) {
            let text = key.text.as_deref().unwrap_or_default();
            let printable = text.chars().filter(|letter| !letter.is_control());
            self.events.typed.extend(printable);
            return None;
        }
        let button = if self.modifiers.shift_key() {
            Button::Shortcut(mark?.to_ascii_uppercase())
        } else {
            Button::Shortcut(mark?.to_ascii_lowercase())
        };
        self.events.presses.push(Press {
            device: Device::Keyboard,
            button,
            repeat: key.repeat,
        });
        Some(button)
    }
}

/// Whether a key switches or closes windows. Some systems show it to the window too.
fn is_for_the_desktop(code: KeyCode, modifiers: ModifiersState) -> bool {
    matches!(code, KeyCode::Tab | KeyCode::F4) && (modifiers.alt_key() || modifiers.super_key())
}

/// What a key types by itself, if that is one character.
fn unmodified_character(key: &KeyEvent) -> Option<char> {
    key.key_without_modifiers().to_text()?.parse().ok()
}

/// Whether Ctrl or Cmd is held. AltGr, which types letters, arrives on Windows as Ctrl and Alt.
fn is_shortcut_chord(modifiers: ModifiersState) -> bool {
    (modifiers.control_key() && !modifiers.alt_key()) || modifiers.super_key()
}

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
            self.type_text(key);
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
        match mark.and_then(|mark| shortcut(mark, self.modifiers)) {
            Some(shortcut) => {
                self.events.presses.push(Press {
                    device: Device::Keyboard,
                    button: shortcut,
                    repeat: key.repeat,
                });
                // Whatever the key's place means, it does not mean that as well. It is still held,
                // since Ctrl also brakes.
                if self.bindings.is_shortcut(shortcut) {
                    self.hold(Device::Keyboard, Button::Key(code));
                }
            }
            None if is_shortcut_chord(self.modifiers) => {}
            None => self.type_text(key),
        }
        // `press` ignores a key that is held, since `Input` repeats buttons at its own rate.
        self.press(Device::Keyboard, Button::Key(code));
    }

    fn type_text(&mut self, key: &KeyEvent) {
        if key.state == ElementState::Pressed
            && let Some(text) = &key.text
        {
            let printable = text.chars().filter(|letter| !letter.is_control());
            self.events.typed.extend(printable);
        }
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

/// The shortcut that the key marked `mark` makes with `modifiers`, if any.
fn shortcut(mark: char, modifiers: ModifiersState) -> Option<Button> {
    if !is_shortcut_chord(modifiers) {
        None
    } else if modifiers.shift_key() {
        Some(Button::Shortcut(mark.to_ascii_uppercase()))
    } else {
        Some(Button::Shortcut(mark.to_ascii_lowercase()))
    }
}

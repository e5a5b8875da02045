//! What is printed on each key. A key is bound by its place, which each layout marks differently.

use std::collections::HashMap;

use ggez::input::keyboard::KeyCode;

use super::system_layout::SystemLayout;

/// The last character of Unicode's Latin blocks.
const LAST_LATIN: char = '\u{2ff}';

/// The keys that differ by layout, row by row, and what they type on a US keyboard. The digits are
/// not here: every keyboard shows them in one place, even where they need Shift.
#[rustfmt::skip]
const US_ROWS: [(&[KeyCode], &str); 4] = {
    use KeyCode::*;
    [
        (&[Backquote, Minus, Equal], "`-="),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight],
            "qwertyuiop[]"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backslash],
            "asdfghjkl;'\\"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "zxcvbnm,./"),
    ]
};

pub struct KeyMarks {
    marks: HashMap<KeyCode, char>,
    /// `None` where the system cannot be asked. Marks are then known only as keys are pressed.
    system: Option<SystemLayout>,
}

impl Default for KeyMarks {
    fn default() -> KeyMarks {
        KeyMarks {
            marks: us_marks().collect(),
            system: None,
        }
    }
}

impl KeyMarks {
    /// The marks of the system's layout, which [`KeyMarks::refresh`] keeps up with.
    pub(super) fn following_the_system() -> KeyMarks {
        KeyMarks {
            system: SystemLayout::open(),
            ..KeyMarks::default()
        }
    }

    pub(super) fn refresh(&mut self) {
        let Some(keys) = self.system.as_mut().and_then(SystemLayout::read_if_changed) else {
            return;
        };
        self.marks = us_marks().collect();
        for (key, character) in keys {
            self.learn(key, character);
        }
    }

    /// The mark on `key`, if it is one of those that differ by layout.
    pub(super) fn of(&self, key: KeyCode) -> Option<char> {
        self.marks.get(&key).copied()
    }

    /// Records that `key` types `character`. If another key was thought to, the two have changed
    /// places, as A and Q have on a French keyboard.
    pub fn learn(&mut self, key: KeyCode, character: char) {
        let Some(old) = self.of(key) else {
            return;
        };
        let new = latin_mark(key, character).unwrap_or(old);
        for mark in self.marks.values_mut() {
            if *mark == new {
                *mark = old;
            }
        }
        self.marks.insert(key, new);
    }
}

/// The Latin mark on a key that types `character`. A keyboard for another script, such as Russian,
/// has the US marks beside its own, and shortcuts go by those.
pub fn latin_mark(key: KeyCode, character: char) -> Option<char> {
    if character <= LAST_LATIN {
        return Some(character.to_ascii_lowercase());
    }
    let (_, mark) = us_marks().find(|&(place, _)| place == key)?;
    Some(mark)
}

fn us_marks() -> impl Iterator<Item = (KeyCode, char)> {
    US_ROWS
        .into_iter()
        .flat_map(|(keys, marks)| keys.iter().copied().zip(marks.chars()))
}

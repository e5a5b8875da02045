//! Anything that can be pressed, and what prompts call it.

use ggez::input::keyboard::KeyCode;
use ggez::input::mouse::MouseButton;
use gilrs::Button as PadButton;
use serde::{Deserialize, Serialize};

use super::{Command, DeviceKind};
use crate::grid::Cell;

/// `settings.json` stores these names, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    /// By its place on the keyboard, so that WASD is the same shape in every layout.
    Key(KeyCode),
    /// A letter with Ctrl or Cmd held, wherever the layout puts it. A capital means Shift too.
    #[serde(rename = "Command")]
    Shortcut(char),
    Mouse(MouseButton),
    Pad(PadButton),
    /// The left stick, pushed well to one side.
    Flick(Cell),
    /// A prompt that was clicked.
    OnScreen(Command),
}

impl Button {
    pub fn device_kind(self) -> DeviceKind {
        match self {
            Button::Pad(_) | Button::Flick(_) => DeviceKind::Pad,
            Button::Key(_) | Button::Shortcut(_) | Button::Mouse(_) | Button::OnScreen(_) => {
                DeviceKind::Keyboard
            }
        }
    }

    /// Whether it is a real button that can be held down, and so one that a player may bind.
    pub(super) fn is_physical(self) -> bool {
        match self {
            Button::Key(_) | Button::Mouse(_) | Button::Pad(_) => true,
            Button::Shortcut(_) | Button::Flick(_) | Button::OnScreen(_) => false,
        }
    }

    /// The name that prompts show for the button. A pad's buttons are named as on an Xbox pad.
    pub fn label(self) -> String {
        match self {
            Button::Key(key) => key_label(key),
            Button::Shortcut(letter) => format!("Ctrl+{}", letter.to_ascii_uppercase()),
            Button::Mouse(MouseButton::Left) | Button::OnScreen(_) => "Click".into(),
            Button::Mouse(button) => format!("{button:?} click"),
            Button::Pad(button) => pad_label(button),
            Button::Flick(_) => "Stick".into(),
        }
    }
}

/// The short name that prompts show for a key.
fn key_label(key: KeyCode) -> String {
    match key {
        KeyCode::ArrowUp => "↑".into(),
        KeyCode::ArrowDown => "↓".into(),
        KeyCode::ArrowLeft => "←".into(),
        KeyCode::ArrowRight => "→".into(),
        KeyCode::Escape => "Esc".into(),
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl".into(),
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".into(),
        KeyCode::BracketLeft => "[".into(),
        KeyCode::BracketRight => "]".into(),
        KeyCode::Minus => "−".into(),
        KeyCode::Equal => "+".into(),
        // `KeyW` is "W", and `Digit1` is "1".
        other => format!("{other:?}").replace("Key", "").replace("Digit", ""),
    }
}

/// The name of a pad's button on an Xbox pad. gilrs calls the bumpers triggers, and the real
/// triggers `Trigger2`.
fn pad_label(button: PadButton) -> String {
    match button {
        PadButton::DPadUp => "↑".into(),
        PadButton::DPadDown => "↓".into(),
        PadButton::DPadLeft => "←".into(),
        PadButton::DPadRight => "→".into(),
        PadButton::South => "A".into(),
        PadButton::East => "B".into(),
        PadButton::West => "X".into(),
        PadButton::North => "Y".into(),
        PadButton::LeftTrigger => "LB".into(),
        PadButton::RightTrigger => "RB".into(),
        PadButton::LeftTrigger2 => "LT".into(),
        PadButton::RightTrigger2 => "RT".into(),
        PadButton::LeftThumb => "LS".into(),
        PadButton::RightThumb => "RS".into(),
        PadButton::Select => "View".into(),
        PadButton::Start => "Menu".into(),
        other => format!("{other:?}"),
    }
}

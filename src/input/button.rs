//! Anything that can be pressed, and what prompts call it.

use ggez::input::keyboard::KeyCode;
use ggez::input::mouse::MouseButton;
use gilrs::Button as PadButton;
use serde::{Deserialize, Serialize};

use super::{Command, DeviceKind, KeyMarks};
use crate::grid::Cell;

/// What is held with a letter to make a shortcut. Either works on any system.
const SHORTCUT_KEY: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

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
    /// One of a pad's axes, pushed towards one end.
    Axis(PadAxis, AxisEnd),
    /// The left stick, pushed well to one side.
    Flick(Cell),
    /// A prompt that was clicked.
    OnScreen(Command),
}

/// Any axis of a pad but the left stick's, which roll the ball. Triggers are buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PadAxis {
    RightStickX,
    RightStickY,
    /// By the system's code for it.
    Other(u32),
}

/// On a stick, left and up are low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AxisEnd {
    Low,
    High,
}

impl Button {
    pub fn device_kind(self) -> DeviceKind {
        match self {
            Button::Pad(_) | Button::Axis(..) | Button::Flick(_) => DeviceKind::Pad,
            Button::Key(_) | Button::Shortcut(_) | Button::Mouse(_) | Button::OnScreen(_) => {
                DeviceKind::Keyboard
            }
        }
    }

    /// Whether it is a real button that can be held down, and so one that a player may bind.
    pub(super) fn is_physical(self) -> bool {
        match self {
            Button::Key(_) | Button::Mouse(_) | Button::Pad(_) | Button::Axis(..) => true,
            Button::Shortcut(_) | Button::Flick(_) | Button::OnScreen(_) => false,
        }
    }

    /// The name that prompts show for the button. A key is named as it is marked, and a pad's
    /// buttons as on an Xbox pad.
    pub fn label(self, key_marks: &KeyMarks) -> String {
        match self {
            Button::Key(key) => match key_marks.of(key) {
                Some(mark) => mark_label(mark),
                None => key_label(key),
            },
            Button::Shortcut(letter) => format!("{SHORTCUT_KEY}+{}", letter.to_ascii_uppercase()),
            Button::Mouse(MouseButton::Left) | Button::OnScreen(_) => "Click".into(),
            Button::Mouse(button) => format!("{button:?} click"),
            Button::Pad(button) => pad_label(button),
            Button::Axis(axis, end) => axis_label(axis, end),
            Button::Flick(_) => "Stick".into(),
        }
    }
}

/// The name of the key that types `mark`.
fn mark_label(mark: char) -> String {
    match mark {
        '-' => "−".into(),
        // It zooms in, and has a plus on it too.
        '=' => "+".into(),
        // Its capital is "SS".
        'ß' => mark.into(),
        _ => mark.to_uppercase().collect(),
    }
}

/// The short name of a key that is the same in every layout.
fn key_label(key: KeyCode) -> String {
    match key {
        KeyCode::ArrowUp => "↑".into(),
        KeyCode::ArrowDown => "↓".into(),
        KeyCode::ArrowLeft => "←".into(),
        KeyCode::ArrowRight => "→".into(),
        KeyCode::Escape => "Esc".into(),
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl".into(),
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".into(),
        // `Digit1` is "1".
        other => format!("{other:?}").replace("Digit", ""),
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

fn axis_label(axis: PadAxis, end: AxisEnd) -> String {
    match (axis, end) {
        (PadAxis::RightStickX, AxisEnd::Low) => "RS ←".into(),
        (PadAxis::RightStickX, AxisEnd::High) => "RS →".into(),
        (PadAxis::RightStickY, AxisEnd::Low) => "RS ↑".into(),
        (PadAxis::RightStickY, AxisEnd::High) => "RS ↓".into(),
        // The low byte of a code tells one pad's axes apart.
        (PadAxis::Other(code), AxisEnd::Low) => format!("Axis {}−", code as u8),
        (PadAxis::Other(code), AxisEnd::High) => format!("Axis {}+", code as u8),
    }
}

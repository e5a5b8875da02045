//! Which button does what.

use ggez::input::keyboard::KeyCode;
use ggez::input::mouse::MouseButton;

use crate::grid::{Cell, cell};

pub const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// By its place on the keyboard, so that WASD is the same shape in every layout.
    Key(KeyCode),
    /// A key with Ctrl or Cmd held.
    Command(KeyCode),
    Mouse(MouseButton),
    Pad(gilrs::Button),
    /// The left stick, pushed well to one side.
    Flick(Cell),
    /// A prompt that was clicked.
    OnScreen(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Gentle,
    Dash,
    Brake,
    Retry,
    Overlay,
    Pause,

    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    Confirm,
    Back,

    LessVelocity,
    MoreVelocity,
    LessIntent,
    MoreIntent,
    Slow,
    Freeze,
    Step,
    Inspect,
    SaveAim,
}

impl Action {
    /// The first key and the first pad button are the ones that prompts show.
    fn defaults(self) -> &'static [Button] {
        use Button::{Flick, Key, Pad};
        use KeyCode::*;
        use gilrs::Button as P;
        match self {
            Action::Up => &[Key(KeyW), Key(ArrowUp)],
            Action::Down => &[Key(KeyS), Key(ArrowDown)],
            Action::Left => &[Key(KeyA), Key(ArrowLeft)],
            Action::Right => &[Key(KeyD), Key(ArrowRight)],
            Action::Gentle => &[Key(ShiftLeft), Key(ShiftRight)],
            Action::Dash => &[Key(Space), Pad(P::South)],
            Action::Brake => &[Key(KeyQ), Key(ControlLeft), Key(ControlRight), Pad(P::LeftTrigger2)],
            Action::Retry => &[Key(KeyR), Pad(P::Select)],
            Action::Overlay => &[Key(F3), Key(KeyY), Pad(P::North)],
            Action::Pause => &[Key(Escape), Key(KeyP), Pad(P::Start)],

            Action::MenuUp => const { &[Key(ArrowUp), Key(KeyW), Pad(P::DPadUp), Flick(cell(0, -1))] },
            Action::MenuDown => const { &[Key(ArrowDown), Key(KeyS), Pad(P::DPadDown), Flick(cell(0, 1))] },
            Action::MenuLeft => const { &[Key(ArrowLeft), Key(KeyA), Pad(P::DPadLeft), Flick(cell(-1, 0))] },
            Action::MenuRight => {
                const { &[Key(ArrowRight), Key(KeyD), Pad(P::DPadRight), Flick(cell(1, 0))] }
            }
            Action::Confirm => &[Key(Enter), Key(NumpadEnter), Key(Space), Pad(P::South)],
            Action::Back => &[Key(Escape), Pad(P::East)],

            Action::LessVelocity => &[Key(Digit1), Pad(P::DPadLeft)],
            Action::MoreVelocity => &[Key(Digit2), Pad(P::DPadRight)],
            Action::LessIntent => &[Key(Digit3), Pad(P::DPadDown)],
            Action::MoreIntent => &[Key(Digit4), Pad(P::DPadUp)],
            Action::Slow => &[Key(Digit5), Pad(P::LeftTrigger)],
            Action::Freeze => &[Key(Digit6), Pad(P::West)],
            Action::Step => &[Key(Digit7), Pad(P::RightTrigger)],
            Action::Inspect => &[Key(Digit8), Key(F4), Pad(P::East)],
            Action::SaveAim => &[Key(Digit9), Pad(P::RightThumb)],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings {}

impl Bindings {
    pub fn buttons(&self, action: Action) -> impl Iterator<Item = Button> {
        action.defaults().iter().copied()
    }

    /// Whether pressing `button`, with Ctrl held if `command`, asks for `action`.
    pub(super) fn means(&self, button: Button, action: Action, command: bool) -> bool {
        self.buttons(action).any(|bound| match (bound, button) {
            (Button::Command(bound), Button::Key(key)) => command && bound == key,
            (_, Button::OnScreen(clicked)) => clicked == action,
            _ => bound == button,
        })
    }

    /// The button to show for `action`, on a pad or on the keyboard.
    pub fn shown(&self, action: Action, on_pad: bool) -> Option<Button> {
        self.buttons(action).find(|button| button.is_on_pad() == on_pad)
    }
}

impl Button {
    pub fn is_on_pad(self) -> bool {
        matches!(self, Button::Pad(_) | Button::Flick(_))
    }

    /// What is printed on it, as on an Xbox pad.
    pub fn label(self) -> String {
        use gilrs::Button as P;
        let label = match self {
            Button::Command(key) => return format!("Ctrl+{}", Button::Key(key).label()),
            Button::Key(KeyCode::ArrowUp) | Button::Pad(P::DPadUp) => "↑",
            Button::Key(KeyCode::ArrowDown) | Button::Pad(P::DPadDown) => "↓",
            Button::Key(KeyCode::ArrowLeft) | Button::Pad(P::DPadLeft) => "←",
            Button::Key(KeyCode::ArrowRight) | Button::Pad(P::DPadRight) => "→",
            Button::Key(KeyCode::Escape) => "Esc",
            Button::Key(KeyCode::ControlLeft | KeyCode::ControlRight) => "Ctrl",
            Button::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => "Shift",
            Button::Key(KeyCode::BracketLeft) => "[",
            Button::Key(KeyCode::BracketRight) => "]",
            Button::Key(KeyCode::Minus) => "−",
            Button::Key(KeyCode::Equal) => "+",
            Button::Key(key) => return format!("{key:?}").replace("Key", "").replace("Digit", ""),
            Button::Mouse(MouseButton::Left) | Button::OnScreen(_) => "Click",
            Button::Mouse(button) => return format!("{button:?} click"),
            Button::Flick(_) => "Stick",
            Button::Pad(P::South) => "A",
            Button::Pad(P::East) => "B",
            Button::Pad(P::West) => "X",
            Button::Pad(P::North) => "Y",
            Button::Pad(P::LeftTrigger) => "LB",
            Button::Pad(P::RightTrigger) => "RB",
            Button::Pad(P::LeftTrigger2) => "LT",
            Button::Pad(P::RightTrigger2) => "RT",
            Button::Pad(P::LeftThumb) => "LS",
            Button::Pad(P::RightThumb) => "RS",
            Button::Pad(P::Select) => "View",
            Button::Pad(P::Start) => "Menu",
            Button::Pad(other) => return format!("{other:?}"),
        };
        label.into()
    }
}

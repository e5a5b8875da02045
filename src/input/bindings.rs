//! Which button does what.

use std::collections::BTreeMap;

use ggez::input::keyboard::KeyCode;
use ggez::input::mouse::MouseButton;
use serde::{Deserialize, Serialize};

use crate::grid::{Cell, cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    /// By its place on the keyboard, so that WASD is the same shape in every layout.
    Key(KeyCode),
    /// A letter with Ctrl or Cmd held, wherever the layout puts it. A capital means Shift too.
    #[serde(rename = "Command")]
    Shortcut(char),
    Mouse(MouseButton),
    Pad(gilrs::Button),
    /// The left stick, pushed well to one side.
    Flick(Cell),
    /// A prompt that was clicked.
    OnScreen(Command),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Gentle,
    Dash,
    Brake,
    First,
    Second,
    Retry,
    Overlay,
    Pause,

    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    Confirm,
    Back,
    Reset,
    PreviousPage,
    NextPage,
    Watch,
    Edit,
    Option,

    LessVelocity,
    MoreVelocity,
    LessIntent,
    MoreIntent,
    Slow,
    Freeze,
    Step,
    Inspect,
    SaveAim,

    Draw,
    Erase,
    Pick,
    NextTool,
    PreviousGlyph,
    NextGlyph,
    Mirror,
    Undo,
    Redo,
    Save,
    ZoomIn,
    ZoomOut,
    Fit,
    Tune,
    Rate,
    Test,
}

impl Command {
    /// Those that are live together while a ball is rolling, and so must not share a button.
    const IN_PLAY: [Command; 20] = {
        use Command::*;
        [
            Up,
            Down,
            Left,
            Right,
            Gentle,
            Dash,
            Brake,
            First,
            Second,
            Retry,
            Overlay,
            LessVelocity,
            MoreVelocity,
            LessIntent,
            MoreIntent,
            Slow,
            Freeze,
            Step,
            Inspect,
            SaveAim,
        ]
    };

    /// The first key and the first pad button are the ones that prompts show.
    fn defaults(self) -> &'static [Button] {
        use Button::{Flick, Key, Mouse, Pad, Shortcut};
        use KeyCode::*;
        use gilrs::Button as P;
        match self {
            Command::Up => &[Key(KeyW), Key(ArrowUp)],
            Command::Down => &[Key(KeyS), Key(ArrowDown)],
            Command::Left => &[Key(KeyA), Key(ArrowLeft)],
            Command::Right => &[Key(KeyD), Key(ArrowRight)],
            Command::Gentle => &[Key(ShiftLeft), Key(ShiftRight)],
            Command::Dash => &[Key(Space), Pad(P::South)],
            Command::Brake => &[
                Key(KeyQ),
                Key(ControlLeft),
                Key(ControlRight),
                Pad(P::LeftTrigger2),
            ],
            Command::First => &[
                Mouse(MouseButton::Left),
                Key(KeyJ),
                Pad(P::West),
                Pad(P::RightTrigger2),
            ],
            Command::Second => &[Mouse(MouseButton::Right), Key(KeyK), Pad(P::East)],
            Command::Retry => &[Key(KeyR), Pad(P::Select)],
            Command::Overlay => &[Key(F3), Key(KeyY), Pad(P::North)],
            Command::Pause => &[Key(Escape), Key(KeyP), Pad(P::Start)],

            Command::MenuUp => {
                const { &[Key(ArrowUp), Key(KeyW), Pad(P::DPadUp), Flick(cell(0, -1))] }
            }
            Command::MenuDown => {
                const {
                    &[
                        Key(ArrowDown),
                        Key(KeyS),
                        Pad(P::DPadDown),
                        Flick(cell(0, 1)),
                    ]
                }
            }
            Command::MenuLeft => {
                const {
                    &[
                        Key(ArrowLeft),
                        Key(KeyA),
                        Pad(P::DPadLeft),
                        Flick(cell(-1, 0)),
                    ]
                }
            }
            Command::MenuRight => {
                const {
                    &[
                        Key(ArrowRight),
                        Key(KeyD),
                        Pad(P::DPadRight),
                        Flick(cell(1, 0)),
                    ]
                }
            }
            Command::Confirm => &[Key(Enter), Key(NumpadEnter), Key(Space), Pad(P::South)],
            Command::PreviousPage => &[Key(KeyQ), Key(PageUp), Pad(P::LeftTrigger)],
            Command::NextPage => &[Key(KeyE), Key(PageDown), Pad(P::RightTrigger)],
            Command::Watch => &[Key(KeyV), Pad(P::West)],
            Command::Edit => &[Key(KeyL), Pad(P::Select)],
            Command::Option => &[Key(Tab), Pad(P::North)],
            Command::Reset => &[Key(Delete), Key(Backspace), Pad(P::West)],
            Command::Back => &[Key(Escape), Pad(P::East)],

            Command::LessVelocity => &[Key(Digit1), Pad(P::DPadLeft)],
            Command::MoreVelocity => &[Key(Digit2), Pad(P::DPadRight)],
            Command::LessIntent => &[Key(Digit3), Pad(P::DPadDown)],
            Command::MoreIntent => &[Key(Digit4), Pad(P::DPadUp)],
            Command::Slow => &[Key(Digit5), Pad(P::LeftTrigger)],
            Command::Freeze => &[Key(Digit6), Pad(P::West)],
            Command::Step => &[Key(Digit7), Pad(P::RightTrigger)],
            Command::Inspect => &[Key(Digit8), Key(F4), Pad(P::East)],
            Command::SaveAim => &[Key(Digit9), Pad(P::RightThumb)],

            Command::Draw => &[Mouse(MouseButton::Left), Key(Space), Pad(P::South)],
            Command::Erase => &[
                Mouse(MouseButton::Right),
                Key(KeyX),
                Key(Delete),
                Pad(P::West),
            ],
            Command::Pick => &[Key(KeyI), Pad(P::LeftThumb)],
            Command::NextTool => &[Key(KeyT), Pad(P::North)],
            Command::PreviousGlyph => &[Key(KeyQ), Pad(P::LeftTrigger)],
            Command::NextGlyph => &[Key(KeyE), Pad(P::RightTrigger)],
            Command::Mirror => &[Key(KeyM)],
            Command::Undo => &[Shortcut('z'), Pad(P::East)],
            Command::Redo => &[Shortcut('y'), Shortcut('Z'), Pad(P::RightThumb)],
            Command::Save => &[Shortcut('s')],
            Command::ZoomIn => &[Key(Equal), Key(NumpadAdd), Pad(P::RightTrigger2)],
            Command::ZoomOut => &[Key(Minus), Key(NumpadSubtract), Pad(P::LeftTrigger2)],
            Command::Fit => &[Key(KeyF), Key(Home)],
            Command::Tune => &[Key(KeyG)],
            Command::Rate => &[Key(KeyH)],
            Command::Test => &[Key(Tab), Key(F5), Pad(P::Select)],
        }
    }
}

/// The actions whose buttons the player has changed. Pausing and the menus are not among those
/// that can be, so no choice can shut a player out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Command, Vec<Button>>);

impl Bindings {
    pub fn buttons(&self, action: Command) -> impl Iterator<Item = Button> {
        self.0
            .get(&action)
            .filter(|_| Command::IN_PLAY.contains(&action))
            .map_or(action.defaults(), Vec::as_slice)
            .iter()
            .copied()
    }

    /// Gives `button` to `action`, in place of those on the same device. An action that had it gets
    /// the old one in exchange. Says whether the button could be bound.
    pub fn bind(&mut self, action: Command, button: Button) -> bool {
        if self.means(button, Command::Pause)
            || !matches!(button, Button::Key(_) | Button::Pad(_) | Button::Mouse(_))
        {
            return false;
        }
        let old = self.shown(action, button.is_on_pad());
        for other in Command::IN_PLAY {
            if other != action && self.means(button, other) {
                let swapped = self
                    .buttons(other)
                    .filter_map(|bound| if bound == button { old } else { Some(bound) });
                self.0.insert(other, swapped.collect());
            }
        }
        let kept = self
            .buttons(action)
            .filter(|bound| bound.is_on_pad() != button.is_on_pad());
        self.0.insert(action, kept.chain([button]).collect());
        true
    }

    pub(super) fn means(&self, button: Button, action: Command) -> bool {
        button == Button::OnScreen(action) || self.buttons(action).any(|bound| bound == button)
    }

    /// The button to show for `action`, on a pad or on the keyboard.
    pub fn shown(&self, action: Command, on_pad: bool) -> Option<Button> {
        self.buttons(action)
            .find(|button| button.is_on_pad() == on_pad)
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
            Button::Shortcut(key) => return format!("Ctrl+{}", key.to_ascii_uppercase()),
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

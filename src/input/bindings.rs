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
    Command(char),
    Mouse(MouseButton),
    Pad(gilrs::Button),
    /// The left stick, pushed well to one side.
    Flick(Cell),
    /// A prompt that was clicked.
    OnScreen(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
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

impl Action {
    /// Those that are live together while a ball is rolling, and so must not share a button.
    const IN_PLAY: [Action; 20] = {
        use Action::*;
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
        use Button::{Command, Flick, Key, Mouse, Pad};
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
            Action::First => &[Mouse(MouseButton::Left), Key(KeyJ), Pad(P::West), Pad(P::RightTrigger2)],
            Action::Second => &[Mouse(MouseButton::Right), Key(KeyK), Pad(P::East)],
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
            Action::PreviousPage => &[Key(KeyQ), Key(PageUp), Pad(P::LeftTrigger)],
            Action::NextPage => &[Key(KeyE), Key(PageDown), Pad(P::RightTrigger)],
            Action::Watch => &[Key(KeyV), Pad(P::West)],
            Action::Edit => &[Key(KeyL), Pad(P::Select)],
            Action::Option => &[Key(Tab), Pad(P::North)],
            Action::Reset => &[Key(Delete), Key(Backspace), Pad(P::West)],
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

            Action::Draw => &[Mouse(MouseButton::Left), Key(Space), Pad(P::South)],
            Action::Erase => &[Mouse(MouseButton::Right), Key(KeyX), Key(Delete), Pad(P::West)],
            Action::Pick => &[Key(KeyI), Pad(P::LeftThumb)],
            Action::NextTool => &[Key(KeyT), Pad(P::North)],
            Action::PreviousGlyph => &[Key(KeyQ), Pad(P::LeftTrigger)],
            Action::NextGlyph => &[Key(KeyE), Pad(P::RightTrigger)],
            Action::Mirror => &[Key(KeyM)],
            Action::Undo => &[Command('z'), Pad(P::East)],
            Action::Redo => &[Command('y'), Command('Z'), Pad(P::RightThumb)],
            Action::Save => &[Command('s')],
            Action::ZoomIn => &[Key(Equal), Key(NumpadAdd), Pad(P::RightTrigger2)],
            Action::ZoomOut => &[Key(Minus), Key(NumpadSubtract), Pad(P::LeftTrigger2)],
            Action::Fit => &[Key(KeyF), Key(Home)],
            Action::Tune => &[Key(KeyG)],
            Action::Rate => &[Key(KeyH)],
            Action::Test => &[Key(Tab), Key(F5), Pad(P::Select)],
        }
    }
}

/// The actions whose buttons the player has changed. Pausing and the menus are not among those
/// that can be, so no choice can shut a player out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Bindings {
    pub fn buttons(&self, action: Action) -> impl Iterator<Item = Button> {
        self.0
            .get(&action)
            .filter(|_| Action::IN_PLAY.contains(&action))
            .map_or(action.defaults(), Vec::as_slice)
            .iter()
            .copied()
    }

    /// Gives `button` to `action`, in place of those on the same device. An action that had it gets
    /// the old one in exchange. Says whether the button could be bound.
    pub fn bind(&mut self, action: Action, button: Button) -> bool {
        if self.means(button, Action::Pause)
            || !matches!(button, Button::Key(_) | Button::Pad(_) | Button::Mouse(_))
        {
            return false;
        }
        let old = self.shown(action, button.is_on_pad());
        for other in Action::IN_PLAY {
            if other != action && self.means(button, other) {
                let swapped =
                    self.buttons(other).filter_map(|bound| if bound == button { old } else { Some(bound) });
                self.0.insert(other, swapped.collect());
            }
        }
        let kept = self.buttons(action).filter(|bound| bound.is_on_pad() != button.is_on_pad());
        self.0.insert(action, kept.chain([button]).collect());
        true
    }

    pub(super) fn means(&self, button: Button, action: Action) -> bool {
        button == Button::OnScreen(action) || self.buttons(action).any(|bound| bound == button)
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
            Button::Command(key) => return format!("Ctrl+{}", key.to_ascii_uppercase()),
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

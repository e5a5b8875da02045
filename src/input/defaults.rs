//! The buttons that each command has until the player changes them.

use ggez::input::keyboard::KeyCode;
use ggez::input::mouse::MouseButton;
use gilrs::Button as PadButton;

use super::{Button, Command};
use crate::grid::cell;

const FLICK_UP: Button = Button::Flick(cell(0, -1));
const FLICK_DOWN: Button = Button::Flick(cell(0, 1));
const FLICK_LEFT: Button = Button::Flick(cell(-1, 0));
const FLICK_RIGHT: Button = Button::Flick(cell(1, 0));

/// The buttons that `command` has until the player rebinds it. Prompts show the first listed for
/// each kind of device.
pub fn default_buttons(command: Command) -> &'static [Button] {
    use Button::{Key, Mouse, Pad, Shortcut};
    use KeyCode::*;
    match command {
        Command::Up => &[Key(KeyW), Key(ArrowUp)],
        Command::Down => &[Key(KeyS), Key(ArrowDown)],
        Command::Left => &[Key(KeyA), Key(ArrowLeft)],
        Command::Right => &[Key(KeyD), Key(ArrowRight)],
        Command::Gentle => &[Key(ShiftLeft), Key(ShiftRight)],
        Command::Dash => &[Key(Space), Pad(PadButton::South)],
        Command::Brake => &[
            Key(KeyQ),
            Key(ControlLeft),
            Key(ControlRight),
            Pad(PadButton::LeftTrigger2),
        ],
        Command::FirstAbility => &[
            Mouse(MouseButton::Left),
            Key(KeyJ),
            Pad(PadButton::West),
            Pad(PadButton::RightTrigger2),
        ],
        Command::SecondAbility => &[Mouse(MouseButton::Right), Key(KeyK), Pad(PadButton::East)],
        Command::Retry => &[Key(KeyR), Pad(PadButton::Select)],
        Command::Overlay => &[Key(F3), Key(KeyY), Pad(PadButton::North)],
        Command::Pause => &[Key(Escape), Key(KeyP), Pad(PadButton::Start)],

        Command::MenuUp => &[Key(ArrowUp), Key(KeyW), Pad(PadButton::DPadUp), FLICK_UP],
        Command::MenuDown => &[
            Key(ArrowDown),
            Key(KeyS),
            Pad(PadButton::DPadDown),
            FLICK_DOWN,
        ],
        Command::MenuLeft => &[
            Key(ArrowLeft),
            Key(KeyA),
            Pad(PadButton::DPadLeft),
            FLICK_LEFT,
        ],
        Command::MenuRight => &[
            Key(ArrowRight),
            Key(KeyD),
            Pad(PadButton::DPadRight),
            FLICK_RIGHT,
        ],
        Command::Confirm => &[
            Key(Enter),
            Key(NumpadEnter),
            Key(Space),
            Pad(PadButton::South),
        ],
        Command::PreviousPage => &[Key(KeyQ), Key(PageUp), Pad(PadButton::LeftTrigger)],
        Command::NextPage => &[Key(KeyE), Key(PageDown), Pad(PadButton::RightTrigger)],
        Command::LeapBack => &[Key(KeyZ), Pad(PadButton::LeftTrigger2)],
        Command::LeapOn => &[Key(KeyC), Pad(PadButton::RightTrigger2)],
        Command::SwitchRules => &[Key(KeyR), Pad(PadButton::RightThumb)],
        Command::Watch => &[Key(KeyV), Pad(PadButton::West)],
        Command::Edit => &[Key(KeyL), Pad(PadButton::Select)],
        Command::CycleDifficulty => &[Key(Tab), Pad(PadButton::North)],
        Command::Reset => &[Key(Delete), Key(Backspace), Pad(PadButton::West)],
        Command::Back => &[Key(Escape), Pad(PadButton::East)],

        Command::LessVelocity => &[Key(Digit1), Pad(PadButton::DPadLeft)],
        Command::MoreVelocity => &[Key(Digit2), Pad(PadButton::DPadRight)],
        Command::LessIntent => &[Key(Digit3), Pad(PadButton::DPadDown)],
        Command::MoreIntent => &[Key(Digit4), Pad(PadButton::DPadUp)],
        Command::Slow => &[Key(Digit5), Pad(PadButton::LeftTrigger)],
        Command::Freeze => &[Key(Digit6), Pad(PadButton::West)],
        Command::Step => &[Key(Digit7), Pad(PadButton::RightTrigger)],
        Command::Inspect => &[Key(Digit8), Key(F4), Pad(PadButton::East)],
        Command::SaveAim => &[Key(Digit9), Pad(PadButton::RightThumb)],

        Command::Draw => &[Mouse(MouseButton::Left), Key(Space), Pad(PadButton::South)],
        Command::Erase => &[
            Mouse(MouseButton::Right),
            Key(KeyX),
            Key(Delete),
            Pad(PadButton::West),
        ],
        Command::Pick => &[Key(KeyI), Pad(PadButton::LeftThumb)],
        Command::NextTool => &[Key(KeyT), Pad(PadButton::North)],
        Command::PreviousGlyph => &[Key(KeyQ), Pad(PadButton::LeftTrigger)],
        Command::NextGlyph => &[Key(KeyE), Pad(PadButton::RightTrigger)],
        Command::Mirror => &[Key(KeyM)],
        Command::Undo => &[Shortcut('z'), Pad(PadButton::East)],
        Command::Redo => &[Shortcut('y'), Shortcut('Z'), Pad(PadButton::RightThumb)],
        Command::Save => &[Shortcut('s')],
        Command::ZoomIn => &[Key(Equal), Key(NumpadAdd), Pad(PadButton::RightTrigger2)],
        Command::ZoomOut => &[
            Key(Minus),
            Key(NumpadSubtract),
            Pad(PadButton::LeftTrigger2),
        ],
        Command::Fit => &[Key(KeyF), Key(Home)],
        Command::Tune => &[Key(KeyG)],
        Command::Rate => &[Key(KeyH)],
        Command::Test => &[Key(Tab), Key(F5), Pad(PadButton::Select)],
    }
}

//! What the editor can be asked to do, and the keys and pad buttons that ask for it.

use ggez::input::keyboard::KeyCode;
use strum::IntoEnumIterator;

use super::Focus;
use crate::input::{Button, Command, Input};
use crate::level::Tool;

/// What a button, a key and a menu item can each ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum EditorChoice {
    UseTool(Tool),
    NextTool,
    NextMirror,
    Undo,
    Redo,
    Save,
    TestPlay,
    LevelProperties,
    TuneGlyph,
    Rate,
    NextProblem,
    OpenMenu,
    Leave,
}

/// One for each [`Tool`], in order.
const TOOL_KEYS: [KeyCode; 6] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
];

/// These repeat while their button is held.
const REPEATING_SHORTCUTS: [(Command, EditorChoice); 2] = [
    (Command::Undo, EditorChoice::Undo),
    (Command::Redo, EditorChoice::Redo),
];

/// These act once a press.
const SINGLE_SHORTCUTS: [(Command, EditorChoice); 7] = [
    (Command::NextTool, EditorChoice::NextTool),
    (Command::Mirror, EditorChoice::NextMirror),
    (Command::Save, EditorChoice::Save),
    (Command::Tune, EditorChoice::TuneGlyph),
    (Command::Rate, EditorChoice::Rate),
    (Command::Test, EditorChoice::TestPlay),
    (Command::Pause, EditorChoice::OpenMenu),
];

/// The choices to act on this frame, in order: the one `clicked`, and then the shortcuts pressed.
/// There are none while a dialog is open.
pub(super) fn requested(
    input: &Input,
    clicked: Option<EditorChoice>,
    focus: Focus,
) -> Vec<EditorChoice> {
    let takes_shortcuts = match focus {
        Focus::Board => true,
        // Only Ctrl shortcuts, such as save and undo, work here. Plain keys go to the panel.
        Focus::SidePanel => input.ctrl_shortcut_pressed(),
        Focus::Dialog => return Vec::new(),
    };
    let mut choices = Vec::new();
    if let Some(choice) = clicked {
        choices.push(choice);
    }
    if takes_shortcuts {
        choices.extend(shortcuts(input));
    }
    choices
}

/// The choices that keys and pad buttons ask for this frame. Undo and redo repeat while held.
fn shortcuts(input: &Input) -> Vec<EditorChoice> {
    let mut choices = Vec::new();
    for (key, tool) in TOOL_KEYS.into_iter().zip(Tool::iter()) {
        if input.went_down(Button::Key(key)) {
            choices.push(EditorChoice::UseTool(tool));
        }
    }
    for (command, choice) in REPEATING_SHORTCUTS {
        for _ in 0..input.press_count(command) {
            choices.push(choice);
        }
    }
    for (command, choice) in SINGLE_SHORTCUTS {
        if input.pressed(command) {
            choices.push(choice);
        }
    }
    choices
}

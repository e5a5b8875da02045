//! The things that a player can ask for with a button.

use serde::{Deserialize, Serialize};
use strum::EnumIter;

/// `settings.json` stores these, so the name that serde gives each must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
pub enum Command {
    // Rolling a ball.
    Up,
    Down,
    Left,
    Right,
    /// Held to roll softly from the keyboard.
    Gentle,
    Dash,
    Brake,
    /// The ball's first ability.
    #[serde(rename = "First")]
    FirstAbility,
    /// The ball's second ability.
    #[serde(rename = "Second")]
    SecondAbility,
    Retry,
    /// Shows or hides the prediction overlay.
    Overlay,
    Pause,

    // Menus.
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    Confirm,
    Back,
    Reset,
    PreviousPage,
    NextPage,
    /// Turns back several pages at once.
    LeapBack,
    /// Turns on several pages at once.
    LeapOn,
    /// Opens a replay.
    Watch,
    Edit,
    /// On the level select, changes to the next difficulty.
    #[serde(rename = "Option")]
    CycleDifficulty,
    /// On the level select, switches the player's own rules off or on.
    SwitchRules,

    // The prediction overlay.
    LessVelocity,
    MoreVelocity,
    LessIntent,
    MoreIntent,
    Slow,
    Freeze,
    Step,
    Inspect,
    SaveAim,

    // The editor.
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
    /// Those that the player may rebind. They are live while a ball is rolling, so binding one to
    /// a button takes that button from the others. Only by default do two of the overlay's share
    /// the abilities' pad buttons.
    pub(super) const REBINDABLE: [Command; 20] = [
        Command::Up,
        Command::Down,
        Command::Left,
        Command::Right,
        Command::Gentle,
        Command::Dash,
        Command::Brake,
        Command::FirstAbility,
        Command::SecondAbility,
        Command::Retry,
        Command::Overlay,
        Command::LessVelocity,
        Command::MoreVelocity,
        Command::LessIntent,
        Command::MoreIntent,
        Command::Slow,
        Command::Freeze,
        Command::Step,
        Command::Inspect,
        Command::SaveAim,
    ];

    /// Those that every menu needs.
    pub const MENU: [Command; 6] = [
        Command::MenuUp,
        Command::MenuDown,
        Command::MenuLeft,
        Command::MenuRight,
        Command::Confirm,
        Command::Back,
    ];
}

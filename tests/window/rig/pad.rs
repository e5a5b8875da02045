//! The emulated pads and their parts. Each displays as the name that `playtest.py` knows it by.

use strum::Display;

#[derive(Clone, Copy, Display)]
pub enum Pad {
    #[strum(to_string = "1")]
    One,
    #[strum(to_string = "2")]
    Two,
    #[strum(to_string = "3")]
    Three,
    #[strum(to_string = "4")]
    Four,
}

#[derive(Clone, Copy, Display)]
pub enum PadModel {
    #[strum(to_string = "360")]
    Xbox360,
    #[strum(to_string = "series")]
    XboxSeries,
    /// With firmware that gilrs does not list.
    #[strum(to_string = "360-new")]
    UnlistedXbox360,
    #[strum(to_string = "series-new")]
    UnlistedXboxSeries,
    /// Unlisted, and with its triggers on unusual axes.
    #[strum(to_string = "odd")]
    Odd,
}

/// The buttons of an Xbox pad. The four directions are the D-pad.
#[derive(Clone, Copy, Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    #[strum(to_string = "LB")]
    LeftBumper,
    #[strum(to_string = "RB")]
    RightBumper,
    Back,
    Start,
    #[strum(to_string = "LS")]
    LeftStickClick,
    #[strum(to_string = "RS")]
    RightStickClick,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Display)]
pub enum Trigger {
    #[strum(to_string = "LT")]
    Left,
    #[strum(to_string = "RT")]
    Right,
}

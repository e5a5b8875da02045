//! The list of sound effects.

use super::recipes;
use super::synth::Clip;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Sound {
    Paint,
    Unpaint,
    /// A ball meets a wall.
    Thud,
    /// A ball meets a ball.
    Clack,
    Bumper,
    Dash,
    /// The warning before an attack.
    WindUp,
    Pulse,
    Crack,
    Break,
    Fall,
    Teleport,
    Crumble,
    Gate,
    Hatch,
    /// A ball comes back, leaves the board or mends its friends.
    Return,
    Shot,
    Prize,
    Win,
    Lose,
    /// The focus moves in a menu.
    MenuMove,
    /// Something is chosen in a menu.
    MenuConfirm,
}

impl Sound {
    pub(super) fn synthesise(self) -> Clip {
        let notes = match self {
            Sound::Paint => recipes::paint(),
            Sound::Unpaint => recipes::unpaint(),
            Sound::Thud => recipes::thud(),
            Sound::Clack => recipes::clack(),
            Sound::Bumper => recipes::bumper(),
            Sound::Dash => recipes::dash(),
            Sound::WindUp => recipes::wind_up(),
            Sound::Pulse => recipes::pulse(),
            Sound::Crack => recipes::crack(),
            Sound::Break => recipes::shatter(),
            Sound::Fall => recipes::fall(),
            Sound::Teleport => recipes::teleport(),
            Sound::Crumble => recipes::crumble(),
            Sound::Gate => recipes::gate(),
            Sound::Hatch => recipes::hatch(),
            Sound::Return => recipes::respawn(),
            Sound::Shot => recipes::shot(),
            Sound::Prize => recipes::prize(),
            Sound::Win => recipes::win(),
            Sound::Lose => recipes::lose(),
            Sound::MenuMove => recipes::menu_move(),
            Sound::MenuConfirm => recipes::menu_confirm(),
        };
        Clip::from_notes(&notes)
    }
}

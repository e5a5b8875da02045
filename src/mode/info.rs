//! What the menus, the screens and the level checker need to know of a mode before any game of it.

use super::demands::Demands;
use super::hud::Hud;

pub struct ModeInfo {
    pub title: &'static str,
    /// The title screen's menu entry that opens this mode's lobby.
    pub menu_label: &'static str,
    /// The heading of the lobby.
    pub lobby_title: &'static str,
    /// The mode's rules in three lines, for the lobby.
    pub summary: [&'static str; 3],
    /// The most people who can play.
    pub seats: usize,
    /// Who takes a seat that nobody joins.
    pub empty_seat: &'static str,
    pub seeding: Seeding,
    pub saves: Saves,
    pub results: ResultsScreen,
    pub hud: Hud,
    pub(super) demands: Demands,
}

/// Where a game's luck comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// The level's own seed, so that times compare.
    Level,
    /// A new one each time, so that no two games run alike.
    Fresh,
}

/// What a finished game leaves in the player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saves {
    /// A record for the level, with its medal and its replay.
    BestTime,
    /// That the mode has been played, and any haul that was banked.
    Experience,
}

/// What is shown when a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultsScreen {
    /// The time and the medal, with a way on to the next level.
    Time,
    /// The standings under the winner's name, with a rematch.
    Winner,
    /// The standings as an account of what became of everyone.
    Fates,
}

/// One thing that a player can choose before a game.
pub struct Pick {
    pub name: String,
    /// A few words on it.
    pub blurb: String,
}

//! The rules that make a game of the world: who starts where, what a loss costs, and who has won.
//!
//! Each mode is a folder, which holds its state, its tuning, its demands on a level and what its
//! HUD shows. The matches in this file are the only places that tell one mode from another.

#![warn(clippy::wildcard_enum_match_arm)]

mod campaign;
mod conquest;
mod data;
mod demands;
mod gauge;
mod hud;
mod info;
mod level_check;
mod opening;
mod raid;
mod rules;
mod setup;
mod status;
mod turf;

pub use data::GameData;
pub use gauge::{AbilityButton, Gauge};
pub use hud::{Hud, NameTags, SideColumn, TopBar};
pub use info::{ModeInfo, Pick, ResultsScreen, Saves, Seeding};
pub use opening::Opening;
pub use rules::Mode;
pub use setup::Setup;
pub use status::{Lives, Outcome, Standing, Status};

use crate::level::ModeKind;

impl ModeKind {
    pub fn info(self) -> &'static ModeInfo {
        match self {
            ModeKind::Campaign => &campaign::INFO,
            ModeKind::Turf => &turf::INFO,
            ModeKind::Raid => &raid::INFO,
            ModeKind::Conquest => &conquest::INFO,
        }
    }

    /// What each player chooses among before a game, such as a gun or a class.
    pub fn picks(self, data: &GameData) -> Vec<Pick> {
        match self {
            ModeKind::Campaign | ModeKind::Turf => Vec::new(),
            ModeKind::Raid => raid::guns(&data.tuning),
            ModeKind::Conquest => conquest::classes(&data.tuning),
        }
    }
}

/// Puts the level's balls on the board, the players' first, and returns the rules to play by.
pub fn start(mut opening: Opening, data: &GameData) -> Box<dyn Mode> {
    let mode: Box<dyn Mode> = match opening.level.mode {
        ModeKind::Campaign => Box::new(campaign::start(&mut opening)),
        ModeKind::Turf => Box::new(turf::start(&mut opening, &data.turf)),
        ModeKind::Raid => Box::new(raid::start(&mut opening, &data.raid)),
        ModeKind::Conquest => Box::new(conquest::start(&mut opening, &data.conquest)),
    };
    opening.release_enemies();
    mode
}

//! The rules that make a game of the world: who starts where, what a loss costs, and who has won.
//!
//! Each mode is a folder, which holds its state, its tuning, its demands on a level and what its
//! HUD shows. The matches here and in `kinds.rs` lead from a mode's name to its folder.

#![warn(clippy::wildcard_enum_match_arm)]

mod campaign;
mod conquest;
mod data;
mod demands;
mod game;
mod gauge;
mod hud;
mod info;
mod kinds;
mod level_check;
mod opening;
mod raid;
mod setup;
mod status;
mod turf;

pub use data::GameData;
pub use demands::FIXTURE_LIMIT;
pub use game::Mode;
pub use gauge::{AbilityButton, Gauge};
pub use hud::{Hud, NameTags, SideColumn, TopBar};
pub use info::{ModeInfo, Pick, ResultsScreen, Saves, Seeding};
pub use opening::Opening;
pub use setup::Setup;
pub use status::{Lives, Outcome, Standing, Status, Wording};

use crate::level::ModeKind;

impl ModeKind {
    /// What each player chooses among before a game, such as a gun or a class.
    pub fn picks(self, data: &GameData) -> Vec<Pick> {
        match self {
            ModeKind::Campaign | ModeKind::Turf => Vec::new(),
            ModeKind::Raid => raid::guns(&data.tuning),
            ModeKind::Conquest => conquest::classes(&data.tuning),
        }
    }

    /// The multiplier on a player's health and damage that `banked` haul (treasure carried out of
    /// raids) earns. It is 1 in every mode but Raid.
    pub fn power(self, banked: f32, data: &GameData) -> f32 {
        match self {
            ModeKind::Campaign | ModeKind::Turf | ModeKind::Conquest => 1.0,
            ModeKind::Raid => data.raid.power(banked),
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

//! Raid: paint caches to take their haul, and carry it out through a portal before time runs out.

mod game;
mod hud;
mod start;
mod tuning;

pub use start::{doorsteps, start};
pub use tuning::RaidTuning;

use super::demands::{Demands, Fixture};
use super::hud::{Hud, NameTags, SideColumn, TopBar};
use super::info::{ModeInfo, Pick, ResultsScreen, Saves, Seeding};
use crate::level::Side;
use crate::tuning::{MAX_PLAYERS, Tuning};

pub const INFO: ModeInfo = ModeInfo {
    title: "Raid",
    menu_label: "Raid",
    lobby_title: "Raid",
    summary: [
        "Paint caches to take their haul, or break a raider and take theirs.",
        "Stay in a portal for nine seconds to get out. Only then does it count.",
        "Banked haul raises your power. Break or run out of time, and it is lost.",
    ],
    seats: MAX_PLAYERS,
    empty_seat: "Empty",
    seeding: Seeding::Fresh,
    saves: Saves::Experience,
    results: ResultsScreen::Fates,
    hud: Hud {
        top_bar: TopBar::Hidden,
        side_column: SideColumn::Gauges,
        name_tags: NameTags::NameAndErrand,
    },
    demands: Demands {
        required: &[Fixture::Portal, Fixture::Cache],
        optional: &[Fixture::Door],
        ..Demands::PLAIN
    },
};

const PLAYERS: Side = Side::Team(0);
const RAIDERS: Side = Side::Team(1);

/// The guns that a player can pick from.
pub fn guns(tuning: &Tuning) -> Vec<Pick> {
    tuning
        .library
        .guns()
        .map(|gun| Pick {
            name: gun.name.clone(),
            blurb: gun.blurb.clone(),
        })
        .collect()
}

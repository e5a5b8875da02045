//! Turf: hold the most paint when time runs out. Paint and gems make a ball bigger and slower, and
//! a big enough ball swallows another.

mod game;
mod start;
mod tuning;

pub use start::start;
pub use tuning::TurfTuning;

use super::demands::Demands;
use super::hud::{Hud, NameTags, SideColumn, TopBar};
use super::info::{ModeInfo, ResultsScreen, Saves, Seeding};
use crate::tuning::MAX_PLAYERS;

pub const INFO: ModeInfo = ModeInfo {
    title: "Turf",
    menu_label: "Turf",
    lobby_title: "Turf",
    summary: [
        "Hold the most paint when two minutes are up.",
        "Paint and gems make you bigger, wider and slower.",
        "Dash into a smaller ball to swallow it, and keep clear of bigger ones.",
    ],
    seats: MAX_PLAYERS,
    empty_seat: "Rival",
    seeding: Seeding::Fresh,
    saves: Saves::Experience,
    results: ResultsScreen::Winner,
    hud: Hud {
        top_bar: TopBar::Territory,
        side_column: SideColumn::LeaderboardAndGauges,
        name_tags: NameTags::Name,
    },
    demands: Demands::PLAIN,
};

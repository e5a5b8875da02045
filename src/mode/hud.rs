//! Which parts of the HUD a mode shows. Replays store these.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hud {
    pub top_bar: TopBar,
    pub side_column: SideColumn,
    pub name_tags: NameTags,
}

/// The bar above the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TopBar {
    /// How much of the floor is painted.
    #[default]
    Progress,
    /// Each side's share of the floor.
    Territory,
    Hidden,
}

/// The column to the left of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SideColumn {
    #[default]
    Hidden,
    Gauges,
    LeaderboardAndGauges,
}

/// What is written over a computer ball that has a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameTags {
    #[default]
    Name,
    /// Also what it is doing, and what it carries.
    NameAndErrand,
}

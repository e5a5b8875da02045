//! What is said of each mode outside its rules.

use strum::{Display, EnumIter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum ModeKind {
    #[default]
    Campaign,
    Turf,
}

impl ModeKind {
    pub fn title(self) -> &'static str {
        match self {
            ModeKind::Campaign => "Campaign",
            ModeKind::Turf => "Turf",
        }
    }

    /// The whole of it in three lines.
    pub fn card(self) -> [&'static str; 3] {
        match self {
            ModeKind::Campaign => [
                "Paint every tile, together.",
                "You share three lives, and the enemies read whoever they are hunting.",
                "One of you can be the bait.",
            ],
            ModeKind::Turf => [
                "Hold the most paint when two minutes are up.",
                "Paint and gems make you bigger, wider and slower.",
                "Dash into a smaller ball to swallow it, and keep clear of bigger ones.",
            ],
        }
    }

    /// The most people who can play.
    pub fn seats(self) -> usize {
        4
    }

    /// Who takes a seat that nobody joins.
    pub fn stand_in(self) -> &'static str {
        match self {
            ModeKind::Campaign => "Empty",
            ModeKind::Turf => "Rival",
        }
    }

    /// Whether balls play against each other, so that a match between computers can be watched to its end.
    pub fn has_sides(self) -> bool {
        self != ModeKind::Campaign
    }
}

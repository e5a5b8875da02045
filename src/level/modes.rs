//! What is said of each mode outside its rules.

use strum::{Display, EnumIter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum ModeKind {
    #[default]
    Campaign,
    Turf,
    Raid,
    Conquest,
}

impl ModeKind {
    pub fn title(self) -> &'static str {
        match self {
            ModeKind::Campaign => "Campaign",
            ModeKind::Turf => "Turf",
            ModeKind::Raid => "Raid",
            ModeKind::Conquest => "Conquest",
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
            ModeKind::Raid => [
                "Paint caches to take their haul, or break a raider and take theirs.",
                "Stay in a portal for nine seconds to get out. Only then does it count.",
                "Banked haul raises your power. Break or run out of time, and it is lost.",
            ],
            ModeKind::Conquest => [
                "Paint the ring round a well to take it.",
                "Your wells mend you, grow, and send out followers.",
                "Hold every well, or the most after three minutes.",
            ],
        }
    }

    /// The most people who can play.
    pub fn seats(self) -> usize {
        if self == ModeKind::Conquest { 2 } else { 4 }
    }

    /// Who takes a seat that nobody joins.
    pub fn stand_in(self) -> &'static str {
        match self {
            ModeKind::Campaign | ModeKind::Raid => "Empty",
            ModeKind::Conquest => "Computer",
            ModeKind::Turf => "Rival",
        }
    }

    /// Whether balls play against each other, so that a match between computers can be watched to its end.
    pub fn has_sides(self) -> bool {
        self != ModeKind::Campaign
    }
}

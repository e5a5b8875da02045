//! A game's status as a replay stores it.

use serde::{Deserialize, Serialize};

use crate::mode::{Gauge, Hud, Lives, NameTags, Outcome, SideColumn, Standing, Status, TopBar};

/// In the format, what a mode does not have is 0 or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredStatus {
    /// Never a draw, which the standings tell instead.
    outcome: Outcome,
    lives: u32,
    full_lives: u32,
    deadline: Option<f32>,
    standings: Vec<Standing>,
    /// Whether the standings are on show during play.
    leaderboard: bool,
    gauges: Vec<Gauge>,
    banner: String,
    hint: String,
    headline: String,
    banked: f32,
}

impl StoredStatus {
    pub fn of(status: Status, hud: Hud) -> StoredStatus {
        StoredStatus {
            outcome: outcome_without_draws(&status),
            lives: status.lives.map_or(0, |lives| lives.left),
            full_lives: status.lives.map_or(0, |lives| lives.at_start),
            deadline: status.deadline,
            standings: status.standings,
            leaderboard: hud.side_column == SideColumn::LeaderboardAndGauges,
            gauges: status.gauges,
            banner: status.banner.unwrap_or_default(),
            hint: status.hint.unwrap_or_default(),
            headline: status.headline.unwrap_or_default(),
            banked: status.banked,
        }
    }

    pub fn to_status(&self) -> Status {
        let lives = Lives {
            left: self.lives,
            at_start: self.full_lives,
        };
        let mut status = Status {
            outcome: self.outcome,
            lives: if lives.at_start > 0 {
                Some(lives)
            } else {
                None
            },
            deadline: self.deadline,
            standings: self.standings.clone(),
            headline: unless_empty(&self.headline),
            gauges: self.gauges.clone(),
            banner: unless_empty(&self.banner),
            hint: unless_empty(&self.hint),
            banked: self.banked,
        };
        let is_finished_match = self.leaderboard && self.outcome != Outcome::Running;
        if is_finished_match && status.leader().is_none() {
            status.outcome = Outcome::Draw;
        }
        status
    }

    /// The HUD of a replay that names none. The first release had three, which its statuses tell
    /// apart: the campaign's, that of Turf and Conquest, and Raid's.
    pub fn implied_hud(&self) -> Hud {
        if self.standings.is_empty() {
            Hud {
                top_bar: TopBar::Progress,
                side_column: SideColumn::Hidden,
                name_tags: NameTags::Name,
            }
        } else if self.leaderboard {
            Hud {
                top_bar: TopBar::Territory,
                side_column: SideColumn::LeaderboardAndGauges,
                name_tags: NameTags::Name,
            }
        } else {
            Hud {
                top_bar: TopBar::Hidden,
                side_column: SideColumn::Gauges,
                name_tags: NameTags::NameAndErrand,
            }
        }
    }
}

/// The format stores a drawn match as if whoever is listed first had won it.
fn outcome_without_draws(status: &Status) -> Outcome {
    match status.standings.first() {
        Some(first) if status.outcome == Outcome::Draw => status.outcome_if_won_by(first),
        _ => status.outcome,
    }
}

fn unless_empty(text: &str) -> Option<String> {
    if text.is_empty() {
        None
    } else {
        Some(text.to_owned())
    }
}

//! A game's status as a replay stores it.

use serde::{Deserialize, Serialize};

use crate::level::ModeKind;
use crate::mode::{Gauge, Hud, Lives, Outcome, SideColumn, Standing, Status};

/// In the format, what a mode does not have is 0 or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredStatus {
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
            outcome: status.outcome,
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
        Status {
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
        }
    }

    /// The first release stored a drawn match as won or lost, by the order of the seats.
    pub fn recognise_draw(&mut self) {
        let is_finished_match = self.leaderboard && self.outcome != Outcome::Running;
        if is_finished_match && self.to_status().leader().is_none() {
            self.outcome = Outcome::Draw;
        }
    }

    /// The HUD of a replay that names none. The first release's had one of three, which its
    /// statuses tell apart.
    pub fn implied_hud(&self) -> Hud {
        let mode = if self.standings.is_empty() {
            ModeKind::Campaign
        } else if self.leaderboard {
            // Conquest's is the same.
            ModeKind::Turf
        } else {
            ModeKind::Raid
        };
        mode.info().hud
    }
}

fn unless_empty(text: &str) -> Option<String> {
    if text.is_empty() {
        None
    } else {
        Some(text.to_owned())
    }
}

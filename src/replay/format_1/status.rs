//! A game's status as format 1 stores it.

use serde::Deserialize;

use crate::mode::{Gauge, Hud, Lives, NameTags, Outcome, SideColumn, Standing, Status, TopBar};

/// A [`Status`] that has 0 or "" where a mode has no such value.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StoredStatus {
    /// Never `Draw`: a draw is worked out from the standings on loading.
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
    /// The status that this stands for. 0 starting lives and empty texts become `None`. The format
    /// has no draws, so a finished match with no single leader is turned back into a draw.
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
        if self.outcome == Outcome::Running {
            // The words of the results were stored all along, though they show only at the end.
            status.headline = None;
            for standing in &mut status.standings {
                standing.detail.clear();
            }
        }
        let is_finished_match = self.leaderboard && self.outcome != Outcome::Running;
        if is_finished_match && status.leader().is_none() {
            status.outcome = Outcome::Draw;
        }
        status
    }

    /// Deduces the HUD layout for a replay that did not store it. No
    /// standings means the campaign; standings on a leaderboard, Turf or Conquest; otherwise Raid.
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

fn unless_empty(text: &str) -> Option<String> {
    if text.is_empty() {
        None
    } else {
        Some(text.to_owned())
    }
}

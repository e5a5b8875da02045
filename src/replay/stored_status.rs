//! A game's status as a replay stores it.

use serde::{Deserialize, Serialize};

use crate::mode::{Gauge, Hud, Lives, NameTags, Outcome, SideColumn, Standing, Status, TopBar};

/// A [`Status`] in the replay format, which stores 0 or "" where a mode has no such value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Converts a status to the replay format, which stores 0 or "" in place of `None`, and a draw
    /// as a win or a loss. `hud` says whether the game has a leaderboard, which
    /// [`Self::to_status`] needs in order to recognise a draw again.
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

    /// Converts back from the replay format. 0 starting lives and empty texts become `None`. The
    /// format has no draws, so a finished match with no single leader is turned back into a draw.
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

    /// Deduces the HUD layout for a replay from the first release, which did not store it. No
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

/// The outcome to store for `status`. The replay format has no draws, so a draw is stored as if
/// whoever is first in the standings had won.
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

//! How a game stands, in terms that the HUD, replays and the command line can show for any mode.

use std::cmp::Reverse;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::gauge::Gauge;
use crate::level::Side;
use crate::sim::Ball;
use crate::tuning::Colour;

/// How a game has gone for the people in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    /// A match ended with the top score shared.
    Draw,
}

/// How a game stands. A mode fills in only the fields that apply to it. Replays store these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub outcome: Outcome,
    pub lives: Option<Lives>,
    /// The second at which time runs out.
    pub deadline: Option<f32>,
    /// The leader first.
    pub standings: Vec<Standing>,
    /// The result in a few words, were the game to end now.
    pub headline: Option<String>,
    pub gauges: Vec<Gauge>,
    /// News for everyone.
    pub banner: Option<String>,
    /// Advice for a newcomer.
    pub hint: Option<String>,
    /// Haul that the players have made safe.
    pub banked: f32,
}

/// How much of a [`Status`] is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    /// All but the headline and each standing's detail, which take long to write and are not shown
    /// during play.
    ForHud,
    ForResults,
}

/// The lives that the players share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lives {
    pub left: u32,
    pub at_start: u32,
}

/// One line of a leaderboard. Replays store these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub name: CompactString,
    pub score: u32,
    pub side: Side,
    pub colour: Colour,
    pub human: bool,
    /// What the score is made of, for the results.
    pub detail: String,
}

impl Standing {
    /// The leaderboard line for `ball`, with no detail.
    pub(super) fn of(ball: &Ball, score: u32) -> Standing {
        Standing {
            name: ball.spec.look.title().into(),
            score,
            side: ball.side,
            colour: ball.spec.look.colour,
            human: ball.spec.is_player(),
            detail: String::new(),
        }
    }
}

impl Status {
    /// The status of a match that ends at `deadline` seconds, with `standings` sorted by falling
    /// score and, for the results, a headline that names the winner. Equal scores keep their order.
    pub(super) fn ranked(mut standings: Vec<Standing>, deadline: f32, wording: Wording) -> Status {
        standings.sort_by_key(|standing| Reverse(standing.score));
        let mut status = Status {
            standings,
            deadline: Some(deadline),
            ..Status::default()
        };
        if wording == Wording::ForResults {
            status.headline = Some(match status.leader() {
                Some(leader) => format!("{} wins!", leader.name),
                None => "A draw!".into(),
            });
        }
        status
    }

    /// Whoever is first, unless the top score is shared.
    pub fn leader(&self) -> Option<&Standing> {
        match self.standings.as_slice() {
            [first, second, ..] if first.score == second.score => None,
            standings => standings.first(),
        }
    }

    /// The outcome of a match that ends with these standings.
    pub(super) fn match_outcome(&self) -> Outcome {
        match self.leader() {
            Some(leader) => self.outcome_if_won_by(leader),
            None => Outcome::Draw,
        }
    }

    /// The outcome, for the people playing, of a match that `winner` wins: lost if a computer beat
    /// them, and otherwise won. A match among computers alone counts as won.
    fn outcome_if_won_by(&self, winner: &Standing) -> Outcome {
        let has_people = self.standings.iter().any(|standing| standing.human);
        if has_people && !winner.human {
            Outcome::Lost
        } else {
            Outcome::Won
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status of a match between three computer balls, each named for its score.
    fn ranked(scores: [u32; 3]) -> Status {
        let standings = scores.map(|score| Standing {
            name: format!("Ball {score}").into(),
            score,
            ..Standing::default()
        });
        Status::ranked(standings.into(), 0.0, Wording::ForResults)
    }

    #[test]
    fn a_shared_top_score_is_a_draw() {
        let tied_for_first = ranked([3, 7, 7]);
        assert_eq!(tied_for_first.match_outcome(), Outcome::Draw);
        assert_eq!(tied_for_first.headline.unwrap(), "A draw!");

        // A tie lower down still leaves a winner. Each ball is named for its score.
        let tied_for_second = ranked([3, 7, 3]);
        assert_eq!(tied_for_second.match_outcome(), Outcome::Won);
        assert_eq!(tied_for_second.headline.unwrap(), "Ball 7 wins!");
    }
}

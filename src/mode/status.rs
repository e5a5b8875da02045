//! How a game stands, in terms that the HUD, replays and the command line can show for any mode.

use serde::{Deserialize, Serialize};

use crate::level::Side;
use crate::sim::Ball;
use crate::tuning::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub outcome: Outcome,
    /// Lives left, and lives at the start.
    pub lives: u32,
    pub full_lives: u32,
    /// The second at which time runs out.
    pub deadline: Option<f32>,
    /// The leader first. Empty unless the mode has sides.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub name: String,
    pub score: u32,
    pub side: Side,
    pub colour: Colour,
    pub human: bool,
    /// What the score is made of, for the results.
    pub detail: String,
}

impl Standing {
    pub(super) fn of(ball: &Ball, score: u32, detail: String) -> Standing {
        let (look, side, human) = (&ball.spec.look, ball.side, ball.spec.is_player());
        Standing { name: look.name.clone(), score, side, colour: look.colour, human, detail }
    }
}

impl Status {
    /// Orders `standings` from the leader down; equals keep their order.
    pub(super) fn ranked(mut standings: Vec<Standing>, deadline: f32) -> Status {
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.score));
        Status { standings, deadline: Some(deadline), ..Status::default() }
    }

    /// The result of a match, in a few words.
    pub fn headline(&self) -> String {
        self.standings.first().map(|first| format!("{} wins!", first.name)).unwrap_or_default()
    }

    /// How a match that has ended went for the people in it.
    pub(super) fn verdict(&self) -> Outcome {
        let beaten = self.standings.first().is_some_and(|first| !first.human)
            && self.standings.iter().any(|it| it.human);
        if beaten { Outcome::Lost } else { Outcome::Won }
    }
}

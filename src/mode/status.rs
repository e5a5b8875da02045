//! How a game stands, in terms that the HUD, replays and the command line can show for any mode.

use serde::{Deserialize, Serialize};

use crate::level::Side;
use crate::sim::{Ball, Tick, seconds};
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
    /// Whether the standings are on show during play.
    pub leaderboard: bool,
    pub gauges: Vec<Gauge>,
    /// News for everyone, and advice for a newcomer.
    pub banner: String,
    pub hint: String,
    /// The result in a few words, were the game to end now.
    pub headline: String,
    /// Haul that the players have made safe.
    pub banked: f32,
}

/// One line of the HUD's column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gauge {
    pub label: String,
    pub figure: String,
    /// How full its bar is, if it has one, and in what colour if not the usual.
    pub share: Option<f32>,
    pub colour: Option<Colour>,
    /// The ability's button: 0 for the dash, then the first and the second.
    pub button: Option<usize>,
}

impl Gauge {
    pub(super) fn figure(label: &str, figure: String) -> Gauge {
        Gauge {
            label: label.into(),
            figure,
            ..Gauge::default()
        }
    }

    pub(super) fn bar(label: &str, figure: String, share: f32) -> Gauge {
        // Coarse steps keep a replay from storing a new status in every frame.
        Gauge {
            share: Some((share * 24.0).ceil() / 24.0),
            ..Gauge::figure(label, figure)
        }
    }

    pub(super) fn health(ball: &Ball) -> Gauge {
        let health = ball.health() * f32::from(ball.on_board());
        Gauge {
            colour: Some(ball.spec.look.colour),
            ..Gauge::bar(
                &ball.spec.look.name,
                format!("{:.0}%", health * 100.0),
                health,
            )
        }
    }

    /// How ready a ball's dash and each of its abilities is.
    pub(super) fn abilities(ball: &Ball, now: Tick) -> impl Iterator<Item = Gauge> {
        let dash = (
            0,
            ball.spec.strike.as_str(),
            if ball.can_dash() {
                now
            } else {
                ball.strike_until
            },
            ball.stats.cooldown,
        );
        let others = ball.spec.abilities.iter().zip(ball.charges).zip(1..);
        let others = others.filter_map(|((it, charge), button)| {
            it.as_ref().map(|it| {
                (
                    button,
                    it.name.as_str(),
                    charge.ready_at,
                    it.effect.cooldown,
                )
            })
        });
        [dash]
            .into_iter()
            .chain(others)
            .map(move |(button, name, ready_at, cooldown)| {
                let share = 1.0 - seconds(ready_at.saturating_sub(now)) / cooldown.max(0.01);
                Gauge {
                    button: Some(button),
                    ..Gauge::bar(name, String::new(), share.max(0.0))
                }
            })
    }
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
        Standing {
            name: look.name.clone(),
            score,
            side,
            colour: look.colour,
            human,
            detail,
        }
    }
}

impl Status {
    /// Orders `standings` from the leader down; equals keep their order.
    pub(super) fn ranked(mut standings: Vec<Standing>, deadline: f32) -> Status {
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.score));
        let headline = match &standings[..] {
            [first, second, ..] if first.score == second.score => "A draw!".into(),
            [first, ..] => format!("{} wins!", first.name),
            [] => String::new(),
        };
        Status {
            standings,
            leaderboard: true,
            headline,
            deadline: Some(deadline),
            ..Status::default()
        }
    }

    /// How a match that has ended went for the people in it.
    pub(super) fn verdict(&self) -> Outcome {
        let beaten = self.standings.first().is_some_and(|first| !first.human)
            && self.standings.iter().any(|it| it.human);
        if beaten { Outcome::Lost } else { Outcome::Won }
    }
}

#[test]
fn a_shared_top_score_is_a_draw() {
    let headline = |scores: [u32; 3]| {
        let standing = |score: u32| Standing {
            name: format!("Ball {score}"),
            score,
            ..Standing::default()
        };
        Status::ranked(scores.map(standing).into(), 0.0).headline
    };
    assert_eq!(headline([3, 7, 7]), "A draw!");
    assert_eq!(headline([3, 7, 3]), "Ball 7 wins!");
}

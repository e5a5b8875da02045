//! What `rolly sim` prints of one game.

use serde::Serialize;

use crate::mode::Outcome;
use crate::round::Round;
use crate::sim::{TICK_RATE, Tick};

/// The names of the fields are the keys that `--json` prints.
#[derive(Serialize)]
pub struct Summary {
    outcome: Outcome,
    seconds: f64,
    ticks: Tick,
    painted: usize,
    paintable: usize,
    lives: u32,
    /// The second at which opposing balls first touched.
    first_contact: Option<f64>,
    state_hash: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standings: Vec<Score>,
}

#[derive(Serialize)]
struct Score {
    name: String,
    score: u32,
}

impl Summary {
    /// Summarises how `round` stands. A mode without lives reports 0 of them.
    pub fn of(round: &Round) -> Summary {
        let world = &round.world;
        let status = round.status();
        let standings = status.standings.into_iter().map(|standing| Score {
            name: standing.name.into(),
            score: standing.score,
        });
        Summary {
            outcome: round.outcome,
            seconds: exact_seconds(world.now()),
            ticks: world.now(),
            painted: world.board().painted(),
            paintable: world.board().paintable(),
            lives: status.lives.map_or(0, |lives| lives.left),
            first_contact: world.first_contact().map(exact_seconds),
            // A fingerprint of the world, by which to tell whether two runs ended the same.
            state_hash: format!("{:016x}", world.hash()),
            standings: standings.collect(),
        }
    }

    /// The summary as one line of text: the outcome and the time, then the scores if the mode ranks
    /// its sides (its standings), or else the progress in painting.
    pub fn in_words(&self) -> String {
        let details = if self.standings.is_empty() {
            self.painting_in_words()
        } else {
            self.scores_in_words()
        };
        format!("{} after {:.2} s: {details}", self.outcome, self.seconds)
    }

    /// Each competitor's name and score, separated by commas.
    fn scores_in_words(&self) -> String {
        let scores: Vec<String> = self
            .standings
            .iter()
            .map(|Score { name, score }| format!("{name} {score}"))
            .collect();
        scores.join(", ")
    }

    /// Describes the tiles painted, the lives left, and when opposing balls first touched.
    fn painting_in_words(&self) -> String {
        let contact = match self.first_contact {
            Some(seconds) => format!("first contact at {seconds:.2} s"),
            None => "no contact".into(),
        };
        format!(
            "{} of {} tiles painted, {} lives left, {contact}",
            self.painted, self.paintable, self.lives
        )
    }
}

/// Converts ticks to seconds in `f64`, so that JSON shows no rounding error from `f32`.
fn exact_seconds(ticks: Tick) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}

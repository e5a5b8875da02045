//! The choices that, with a level and the inputs, decide a game.

use serde::{Deserialize, Serialize};

use crate::tuning::Difficulty;

/// The choices made before a game. Replays store this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// With none, a match is played by the computer alone.
    pub players: usize,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// Each seat's choice, as an index into its mode's picks.
    pub picks: Vec<usize>,
    /// The multiplier on health and damage that the player's banked haul has earned.
    pub power: f32,
    /// Whether to teach the mode as it goes.
    pub first_time: bool,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            players: 1,
            seed: 1,
            difficulty: Difficulty::Normal,
            picks: Vec::new(),
            power: 1.0,
            first_time: false,
        }
    }
}

impl Setup {
    /// The option, such as a gun or a class, that the player in `seat` picked before the game, or
    /// the first if they picked none. `None` if there are no options.
    pub(super) fn picked<T: Copy>(&self, seat: usize, options: &[T]) -> Option<T> {
        let pick = self.picks.get(seat).copied().unwrap_or(0);
        // Wrap round, since a replay's pick may be from a longer list than this one.
        let index = pick.checked_rem(options.len())?;
        Some(options[index])
    }
}

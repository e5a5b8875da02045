//! Easy, normal and hard.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::{Stats, tunables};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumIter,
    EnumString,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

tunables! {
    /// One table of `difficulty.toml`: what every enemy's keys of the same names are multiplied by.
    DifficultyScale {
        /// More is slower to read the stick.
        reaction: 0.0..=5.0, 0.05;
        /// More attacks less often.
        cooldown: 0.0..=5.0, 0.05;
        /// More gives longer warning.
        windup: 0.0..=5.0, 0.05;
        /// More is faster.
        thrust: 0.1..=3.0, 0.05;
    }
}

impl DifficultyScale {
    /// The longest reaction that the enemies' memory of the stick covers, in seconds.
    const SLOWEST: f32 = 8.0;

    pub fn apply(&self, stats: &mut Stats) {
        stats.reaction = (stats.reaction * self.reaction).min(Self::SLOWEST);
        stats.cooldown *= self.cooldown;
        stats.windup *= self.windup;
        stats.thrust *= self.thrust;
    }
}

//! Easy, normal and hard.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::stats::{Stats, Wits};
use super::tunable::{Tunables, tunables};
use crate::text::Table;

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
        reaction: f32 = 0 to 5;
        /// More attacks less often.
        cooldown: f32 = 0 to 5;
        /// More gives longer warning.
        windup: f32 = 0 to 5;
        /// More is faster.
        thrust: f32 = 0.1 to 3;
    }
}

impl DifficultyScale {
    /// Seconds: the longest reaction that the enemies' memory of the stick covers.
    pub const SLOWEST_REACTION: f32 = 8.0;

    /// Scales an enemy's reaction time, cooldown, windup and thrust for this difficulty.
    pub fn apply(&self, stats: &mut Stats, wits: &mut Wits) {
        // A reaction is how old a stick value the enemy reads, and only so many are remembered.
        wits.reaction = (wits.reaction * self.reaction).min(Self::SLOWEST_REACTION);
        stats.cooldown *= self.cooldown;
        stats.windup *= self.windup;
        stats.thrust *= self.thrust;
    }
}

/// `difficulty.toml`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DifficultyScales {
    easy: DifficultyScale,
    normal: DifficultyScale,
    hard: DifficultyScale,
}

impl DifficultyScales {
    pub fn of(&self, difficulty: Difficulty) -> DifficultyScale {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }

    /// Reads the `[easy]`, `[normal]` and `[hard]` tables. Missing keys keep their values.
    pub(super) fn read(&mut self, file: &mut Table) {
        let scales = [
            ("easy", &mut self.easy),
            ("normal", &mut self.normal),
            ("hard", &mut self.hard),
        ];
        for (name, scale) in scales {
            if let Some(entry) = file.get(name)
                && let Some(mut table) = entry.table()
            {
                scale.read(&mut table);
            }
        }
    }
}

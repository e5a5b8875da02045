//! Turf's numbers, and the kind of ball that it brings on.

use std::sync::Arc;

use crate::text::Problems;
use crate::tuning::{BallSpec, ResourceFiles, Roster, Tuning, tunables};

tunables! {
    /// `turf.toml`
    TurfRules {
        /// The length of a match.
        seconds: f32 = 1 to 3600;
        /// Score for each tile held. The total is rounded down.
        tile_score: f32 = 0 to 1000;
        /// Mass gained for each tile taken.
        tile_mass: f32 = 0 to 16;
        /// Mass gained for each point of a gem.
        gem_mass: f32 = 0 to 16;
        /// Seconds between gems.
        gem_every: f32 = 0.1 to 3600;
        /// The score of the commonest gem.
        gem_value: f32 = 0 to 10000;
        /// How many times another's size a ball must be to swallow it.
        swallow_ratio: f32 = 1.01 to 10;
        /// Mass gained for each unit of a victim's size.
        swallow_mass: f32 = 0 to 16;
        /// Score for each unit of a victim's size.
        swallow_score: f32 = 0 to 10000;
        /// What each further swallow of the same victim is worth, as a share of the last.
        repeat_share: f32 = 0 to 1;
        /// The share of its size that a victim keeps.
        return_size: f32 = 0 to 1;
        /// Tiles a second, before size takes its toll.
        top_speed: f32 = 2.5 to 30;
        /// Tiles a second lost for each unit of size.
        size_toll: f32 = 0 to 10;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurfTuning {
    pub rules: TurfRules,
    /// What takes an empty seat, before it is given a personality.
    pub rival: Arc<BallSpec>,
}

impl TurfTuning {
    /// Reads `turf.toml`, and finds the rivals' kind of ball. Also fails if any rival's personality
    /// would leave that kind's brain invalid.
    pub fn load(tuning: &Tuning) -> Result<TurfTuning, Problems> {
        Ok(TurfTuning {
            rules: ResourceFiles(&tuning.overrides).tunables("turf.toml")?,
            rival: tuning.kind_for(Roster::Rivals, "rival")?,
        })
    }
}

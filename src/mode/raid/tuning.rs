//! Raid's numbers, and the kinds of ball that it brings on.

use std::sync::Arc;

use crate::text::Problems;
use crate::tuning::{BallSpec, ResourceFiles, Tuning, tunables};

tunables! {
    /// `raid.toml`
    RaidRules {
        /// The length of a raid.
        seconds: f32 = 1 to 3600;
        /// Seconds in a portal to get out.
        boarding: f32 = 0.1 to 600;
        /// Seconds at the vault to open it.
        unlocking: f32 = 0.1 to 600;
        /// Seconds until an emptied cache is full again.
        refill: f32 = 0.1 to 3600;
        /// How many raiders there are, the Keybearer among them.
        raiders: u32 = 0 to 20;
        /// The least power of a raider, as a multiple of the player's.
        weakest: f32 = 0.1 to 10;
        /// The most.
        strongest: f32 = 0.1 to 10;
        /// Health at power 1.
        health: f32 = 1 to 100;
        /// Tiles that wildlife sees.
        wild_sight: f32 = 0.5 to 100;
        /// Degrees that wildlife sees.
        wild_view: f32 = 1 to 360;
        /// The power that endless haul would give.
        most_power: f32 = 1 to 100;
        /// The banked haul that gives half of the way there.
        half_power_haul: f32 = 1 to 10000;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RaidTuning {
    pub rules: RaidRules,
    pub raider: Arc<BallSpec>,
    pub keybearer: Arc<BallSpec>,
    /// What the autopilot thinks as.
    pub looter: Arc<BallSpec>,
}

impl RaidTuning {
    pub fn load(tuning: &Tuning) -> Result<RaidTuning, Problems> {
        Ok(RaidTuning {
            rules: ResourceFiles(&tuning.overrides).tunables("raid.toml")?,
            raider: tuning.kind("raider")?,
            keybearer: tuning.kind("keybearer")?,
            looter: tuning.kind("looter")?,
        })
    }

    /// The multiplier on a player's health and damage with `banked` haul (treasure carried out of
    /// earlier raids). It rises from 1 towards `most_power`, and is halfway there at
    /// `half_power_haul`.
    pub fn power(&self, banked: f32) -> f32 {
        1.0 + (self.rules.most_power - 1.0) * banked / (banked + self.rules.half_power_haul)
    }
}

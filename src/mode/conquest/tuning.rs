//! Conquest's numbers, and the kinds of ball that it brings on.

use std::sync::Arc;

use crate::text::Problems;
use crate::tuning::{BallSpec, ResourceFiles, Roster, Tuning, tunables};

tunables! {
    /// `conquest.toml`
    ConquestRules {
        /// The length of a match.
        seconds: f32 = 1 to 3600;
        /// Seconds before a broken ball returns.
        respawn: f32 = 0 to 60;
        /// Population gained a second in a held well.
        growth: f32 = 0 to 10;
        /// The most that a well holds.
        most_population: f32 = 1 to 100;
        /// Seconds between the tiles that a well takes back, at one population each.
        repaint_every: f32 = 0.1 to 60;
        /// The population at which a well sends out a follower.
        follower_from: f32 = 1 to 100;
        /// The population that a follower costs.
        follower_cost: f32 = 1 to 100;
        /// The most followers on one side.
        most_followers: u32 = 0 to 50;
        /// Health a second in one's own well.
        mending: f32 = 0 to 100;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConquestTuning {
    pub rules: ConquestRules,
    /// What leads a computer's side, and what the autopilot thinks as.
    pub commander: Arc<BallSpec>,
    pub follower: Arc<BallSpec>,
}

impl ConquestTuning {
    /// Reads `conquest.toml`, and finds the mode's kinds of ball. Also fails if any class would
    /// leave the commander's brain invalid.
    pub fn load(tuning: &Tuning) -> Result<ConquestTuning, Problems> {
        Ok(ConquestTuning {
            rules: ResourceFiles(&tuning.overrides).tunables("conquest.toml")?,
            commander: tuning.kind_for(Roster::Classes, "commander")?,
            follower: tuning.kind("follower")?,
        })
    }
}

//! The numbers of each mode's rules.

use super::tunables;

tunables! {
    /// `turf.toml`
    TurfRules {
        /// The length of a match.
        seconds: 1.0..=3600.0, 10.0;
        /// Score for each tile held.
        tile_score: 0.0..=1000.0, 1.0;
        /// Mass gained for each tile taken.
        tile_mass: 0.0..=16.0, 0.002;
        /// Mass gained for each point of a gem.
        gem_mass: 0.0..=16.0, 0.002;
        /// Seconds between gems.
        gem_every: 0.1..=3600.0, 0.5;
        /// The score of the commonest gem.
        gem_value: 0.0..=10000.0, 5.0;
        /// How many times another's size a ball must be to swallow it.
        swallow_ratio: 1.01..=10.0, 0.05;
        /// Mass gained for each unit of a victim's size.
        swallow_mass: 0.0..=16.0, 0.1;
        /// Score for each unit of a victim's size.
        swallow_score: 0.0..=10000.0, 10.0;
        /// What each further swallow of the same victim is worth, as a share of the last.
        repeat_share: 0.0..=1.0, 0.1;
        /// The share of its size that a victim keeps.
        return_size: 0.0..=1.0, 0.05;
        /// Tiles a second, before size takes its toll.
        top_speed: 2.5..=30.0, 0.5;
        /// Tiles a second lost for each unit of size.
        size_toll: 0.0..=10.0, 0.1;
    }
}

tunables! {
    /// `raid.toml`
    RaidRules {
        /// The length of a raid.
        seconds: 1.0..=3600.0, 10.0;
        /// Seconds in a portal to get out.
        boarding: 0.1..=600.0, 1.0;
        /// Seconds at the vault to open it.
        unlocking: 0.1..=600.0, 1.0;
        /// Seconds until an emptied cache is full again.
        refill: 0.1..=3600.0, 5.0;
        /// How many raiders there are, the Keybearer among them.
        raiders: 0.0..=20.0, 1.0;
        /// The least power of a raider, as a multiple of the player's.
        weakest: 0.1..=10.0, 0.05;
        /// The most.
        strongest: 0.1..=10.0, 0.05;
        /// Health at power 1.
        health: 1.0..=100.0, 1.0;
        /// Tiles that wildlife sees.
        wild_sight: 0.5..=100.0, 0.5;
        /// Degrees that wildlife sees.
        wild_view: 1.0..=360.0, 5.0;
        /// The power that endless haul would give.
        most_power: 1.0..=100.0, 0.5;
        /// The banked haul that gives half of the way there.
        half_power_haul: 1.0..=10000.0, 5.0;
    }
}

impl RaidRules {
    /// The player's power with this much haul banked.
    pub fn power(&self, banked: f32) -> f32 {
        1.0 + (self.most_power - 1.0) * banked / (banked + self.half_power_haul)
    }
}

tunables! {
    /// `conquest.toml`
    ConquestRules {
        /// The length of a match.
        seconds: 1.0..=3600.0, 10.0;
        /// Seconds before a broken ball returns.
        respawn: 0.0..=60.0, 0.5;
        /// Population gained a second in a held well.
        growth: 0.0..=10.0, 0.05;
        /// The most that a well holds.
        most_population: 1.0..=100.0, 1.0;
        /// Seconds between the tiles that a well takes back, at one population each.
        repaint_every: 0.1..=60.0, 0.1;
        /// The population at which a well sends out a follower.
        follower_from: 1.0..=100.0, 1.0;
        /// The population that a follower costs.
        follower_cost: 1.0..=100.0, 1.0;
        /// The most followers on one side.
        most_followers: 0.0..=50.0, 1.0;
        /// Health a second in one's own well.
        mending: 0.0..=100.0, 0.1;
    }
}

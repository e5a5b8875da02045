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

//! The numbers that hold for every ball on every level.

use super::tunables;

tunables! {
    /// `rules.toml`
    Rules {
        /// Lives that the players share.
        lives: 1.0..=99.0, 1.0;
        /// Seconds before a lost ball returns.
        respawn: 0.0..=10.0, 0.1;
        /// Seconds for which a returned ball cannot be hit.
        shield: 0.0..=10.0, 0.1;
        /// Tiles a second at which a player cracks an enemy without a dash.
        ram_speed: 0.0..=60.0, 0.5;
        /// Seconds for which a cracked ball cannot crack again.
        immunity: 0.0..=10.0, 0.1;
        /// Tiles within which a broken enemy paints.
        splash: 0.0..=10.0, 0.1;
        /// Seconds for which a tile flickers before it loses its paint.
        flicker: 0.0..=5.0, 0.1;
        /// Share of a ball's thrust and brake that works on ice.
        ice_grip: 0.05..=1.0, 0.05;
        /// Damping on ice, as a share of the ball's own.
        ice_drag: 0.0..=1.0, 0.05;
        /// Damping in tar, as a multiple of the ball's own.
        tar_drag: 1.0..=8.0, 0.25;
        /// Tiles a second at which a conveyor carries a ball that does not resist.
        conveyor_speed: 0.0..=20.0, 0.5;
        /// Tiles a second at which a ball leaves a bumper, at least.
        bumper_speed: 0.0..=30.0, 0.5;
        /// Seconds from a ball's first touch until a crumbling tile is gone.
        crumble: 0.05..=10.0, 0.1;
        /// Seconds before a crumbled tile grows back.
        regrow: 0.1..=60.0, 0.5;
    }
}

tunables! {
    /// `needs.toml`: the life of a ball that has needs. Each need runs from 0, which kills, to 100.
    NeedRules {
        /// Play at birth.
        play: 1.0..=100.0, 5.0;
        /// Food at birth.
        food: 1.0..=100.0, 5.0;
        /// Breeding at birth.
        breeding: 1.0..=100.0, 5.0;
        /// How much each need falls in a second.
        decay: 0.0..=100.0, 0.1;
        /// Play gained in a second of wandering.
        fun: 0.0..=100.0, 1.0;
        /// Food gained from one tile of paint.
        bite: 0.0..=100.0, 1.0;
        /// Food that ends one spell of foraging.
        meal: 1.0..=100.0, 1.0;
        /// Seconds of age at which the ball dies.
        lifespan: 1.0..=3600.0, 5.0;
        /// The population at which breeding stops.
        cap: 0.0..=1000.0, 1.0;
    }
}

tunables! {
    /// `aim.toml`, which any kind of ball or legend entry may depart from.
    Aiming {
        /// Seconds of the player's velocity that `lead` adds to its target.
        velocity_intensity: 0.0..=10.0, 0.05;
        /// Tiles along the player's stick that `lead` adds to its target.
        intent_intensity: 0.0..=50.0, 0.25;
        /// What `intercept` multiplies its velocity vector by.
        velocity_scale: 0.0..=40.0, 0.2;
        /// What `intercept` multiplies its intent vector by.
        intent_scale: 0.0..=25.0, 0.125;
    }
}

/// Steps by which the overlay has turned the two intensities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AimOffset {
    pub velocity: i32,
    pub intent: i32,
}

impl Aiming {
    pub fn trimmed(mut self, trim: AimOffset) -> Aiming {
        use super::Tunables;
        if trim != AimOffset::default() {
            for (field, steps) in Aiming::FIELDS
                .iter()
                .zip([trim.velocity, trim.intent].repeat(2))
            {
                let value = field.stepped((field.get)(&self), steps);
                (field.set)(&mut self, value);
            }
        }
        self
    }
}

tunables! {
    /// One table of `skills.toml`: how well the autopilot plays.
    Skill {
        /// Seconds by which it sees enemies late, and for which a knock leaves it stunned.
        reaction: 0.0..=2.0, 0.05;
        /// How far its thumb wanders, as a share of full stick.
        shake: 0.0..=1.0, 0.05;
        /// The share of the safe speed that it dares.
        pace: 0.1..=1.5, 0.05;
        /// The chance that it takes an opening to ram, or sees an attack coming.
        nerve: 0.0..=1.0, 0.05;
    }
}

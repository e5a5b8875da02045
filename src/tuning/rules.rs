//! The numbers that hold for every ball on every level.

use super::tunable::tunables;

tunables! {
    /// `rules.toml`
    Rules {
        /// Lives that the players share.
        lives: u32 = 1 to 99;
        /// Seconds before a lost ball returns.
        respawn: f32 = 0 to 10;
        /// Seconds for which a returned ball cannot be hit.
        shield: f32 = 0 to 10;
        /// Tiles a second at which a player cracks an enemy without a dash.
        ram_speed: f32 = 0 to 60;
        /// Seconds for which a cracked ball cannot crack again.
        immunity: f32 = 0 to 10;
        /// Tiles within which a broken enemy paints.
        splash: f32 = 0 to 10;
        /// Seconds for which a tile flickers before it loses its paint.
        flicker: f32 = 0 to 5;
        /// Share of a ball's thrust and brake that works on ice.
        ice_grip: f32 = 0.05 to 1;
        /// Damping on ice, as a share of the ball's own.
        ice_drag: f32 = 0 to 1;
        /// Damping in tar, as a multiple of the ball's own.
        tar_drag: f32 = 1 to 8;
        /// Tiles a second at which a conveyor carries a ball that does not resist.
        conveyor_speed: f32 = 0 to 20;
        /// Tiles a second at which a ball leaves a bumper, at least.
        bumper_speed: f32 = 0 to 30;
        /// Seconds from a ball's first touch until a crumbling tile is gone.
        crumble: f32 = 0.05 to 10;
        /// Seconds before a crumbled tile grows back.
        regrow: f32 = 0.1 to 60;
    }
}

tunables! {
    /// `needs.toml`: the life of a ball that has needs. Each need runs from 0, which kills, to 100.
    NeedRules {
        /// Play at birth.
        play: f32 = 1 to 100;
        /// Food at birth.
        food: f32 = 1 to 100;
        /// Breeding at birth.
        breeding: f32 = 1 to 100;
        /// How much each need falls in a second.
        decay: f32 = 0 to 100;
        /// Play gained in a second of wandering.
        fun: f32 = 0 to 100;
        /// Food gained from one tile of paint.
        bite: f32 = 0 to 100;
        /// Food that ends one spell of foraging.
        meal: f32 = 1 to 100;
        /// Seconds of age at which the ball dies.
        lifespan: f32 = 1 to 3600;
        /// The population at which breeding stops.
        cap: u32 = 0 to 1000;
    }
}

tunables! {
    /// One table of `skills.toml`: how well the autopilot plays.
    Skill {
        /// Seconds by which it sees enemies late, and for which a knock leaves it stunned.
        reaction: f32 = 0 to 2;
        /// How far its thumb wanders, as a share of full stick.
        shake: f32 = 0 to 1;
        /// The share of the safe speed that it dares.
        pace: f32 = 0.1 to 1.5;
        /// The chance that it takes an opening to ram, or sees an attack coming.
        nerve: f32 = 0 to 1;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedSkill {
    pub name: String,
    pub skill: Skill,
}

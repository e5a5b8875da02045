//! The autopilot's skill levels, from `skills.toml`.

use rolly::tuning::Skill;

use crate::scene::GAME_DATA;

pub fn novice_skill() -> Skill {
    GAME_DATA.tuning.skill("novice").unwrap()
}

/// That of an ordinary player, between a novice and an expert.
pub fn human_like_skill() -> Skill {
    GAME_DATA.tuning.skill("human").unwrap()
}

pub fn expert_skill() -> Skill {
    GAME_DATA.tuning.skill("expert").unwrap()
}

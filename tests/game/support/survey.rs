//! Statistics from many autopilot runs of one level.

use std::ops::Range;

use rolly::level::Level;
use rolly::mode::Setup;
use rolly::round::{Survey, SurveyPlan};
use rolly::tuning::{Difficulty, Skill};

use crate::scene::GAME_DATA;

/// Has an autopilot of this `skill` play `level` once for each seed, for up to `max_seconds`.
pub fn survey(
    level: &Level,
    skill: Skill,
    difficulty: Difficulty,
    seeds: Range<u64>,
    max_seconds: f32,
) -> Survey {
    let seeds: Vec<u64> = seeds.collect();
    let setup = Setup {
        difficulty,
        ..Setup::default()
    };
    let plan = SurveyPlan {
        level,
        data: &GAME_DATA,
        setup: &setup,
        skill,
        seeds: &seeds,
        seconds: max_seconds,
    };
    let never_cancel = || true;
    Survey::take(&plan, never_cancel)
}

/// The median time of a survey's wins. Panics if there were none.
#[track_caller]
pub fn median_seconds(survey: &Survey) -> f32 {
    survey
        .win_seconds_at_percentile(0.5)
        .expect("at least one run was won")
}

//! The campaign as a whole: every level can be finished, gold is within reach, and it gets harder.

use std::collections::BTreeSet;

use rolly::level::{Level, ModeKind, PaintRule};
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Survey};
use rolly::tuning::{Difficulty, Skill, Tile};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::samples::built_in_levels;
use crate::support::skills::{human_like_skill, novice_skill};
use crate::support::survey::{median_seconds, survey};

const LEVELS_A_WORLD: usize = 6;

fn campaign() -> Vec<Level> {
    built_in_levels(ModeKind::Campaign)
}

/// The results of `runs` games of `level`, played by an autopilot of this `skill`.
fn survey_runs(level: &Level, skill: Skill, difficulty: Difficulty, runs: u64) -> Survey {
    const FIRST_SEED: u64 = 500;
    const MAX_SECONDS: f32 = 600.0;
    let seeds = FIRST_SEED..FIRST_SEED + runs;
    survey(level, skill, difficulty, seeds, MAX_SECONDS)
}

#[test]
fn there_are_six_worlds_of_six_levels_each_with_a_theme_of_its_own() {
    let levels = campaign();
    assert_eq!(levels.len(), 6 * LEVELS_A_WORLD);

    let mut themes = BTreeSet::new();
    for world in levels.chunks(LEVELS_A_WORLD) {
        let theme = &world[0].theme.name;
        for level in world {
            assert_eq!(&level.theme.name, theme, "{}", level.name);
        }
        themes.insert(theme);
    }
    assert_eq!(themes.len(), 6, "{themes:?}");
}

#[test]
fn every_tile_ball_and_paint_rule_is_in_some_level() {
    let mut tiles = BTreeSet::new();
    let mut ball_kinds = BTreeSet::new();
    let mut paint_rules = BTreeSet::new();
    for level in &campaign() {
        tiles.extend(level.tiles.values().iter().map(Tile::to_string));
        for start in &level.starts {
            ball_kinds.insert(start.ball.look.kind.clone());
        }
        paint_rules.insert(level.paint.to_string());
    }

    let only_in_other_modes = [Tile::Portal, Tile::Door, Tile::Well];
    let campaign_tiles = Tile::iter().count() - only_in_other_modes.len();
    assert_eq!(tiles.len(), campaign_tiles, "{tiles:?}");
    // The player, drifter, chaser, hunter, bruiser and nibbler.
    assert_eq!(ball_kinds.len(), 6, "{ball_kinds:?}");
    assert_eq!(
        paint_rules.len(),
        PaintRule::iter().count(),
        "{paint_rules:?}"
    );
}

#[test]
fn the_autopilot_can_win_every_level() {
    for level in campaign() {
        let round = AutopilotRun::best_attempt(&level, &GAME_DATA, 1).round;
        assert_eq!(round.outcome, Outcome::Won, "{}", level.name);
    }
}

#[test]
fn each_gold_time_is_a_little_over_the_median_time_of_a_human_like_autopilot() {
    const RUNS: u64 = 11;
    for level in campaign() {
        let name = &level.name;
        let survey = survey_runs(&level, human_like_skill(), Difficulty::Normal, RUNS);
        let median = median_seconds(&survey);
        // A level should be neither over in moments nor a slog.
        assert!((19.0..120.0).contains(&median), "{name}: {median} s");

        // Gold is set at 1.15 times the median. The range allows for a median of so few runs.
        let gold_over_median = level.gold.unwrap() / median;
        assert!(
            (1.0..1.35).contains(&gold_over_median),
            "{name}: {median} s"
        );
    }
}

#[test]
fn a_novice_loses_more_lives_in_each_world_and_no_level_is_far_from_its_worlds_mean() {
    const RUNS: u64 = 24;
    /// How far a level's lives lost in a run, of three, may be from its world's mean.
    const MAX_LIVES_FROM_MEAN: f32 = 0.9;
    let mut lives_lost = Vec::new();
    for level in campaign() {
        let survey = survey_runs(&level, novice_skill(), Difficulty::Normal, RUNS);
        assert!(survey.win_rate() > 0.0, "{} is never won", level.name);
        lives_lost.push(survey.mean_lives_lost());
    }

    let mut world_means = Vec::new();
    for world in lives_lost.chunks(LEVELS_A_WORLD) {
        let mean = world.iter().sum::<f32>() / LEVELS_A_WORLD as f32;
        for lost in world {
            assert!(
                (lost - mean).abs() < MAX_LIVES_FROM_MEAN,
                "{lost} among {world:?}"
            );
        }
        world_means.push(mean);
    }
    assert!(world_means.is_sorted(), "{world_means:?}");
}

#[test]
fn easy_is_easier_and_hard_is_harder() {
    const RUNS: u64 = 60;
    let midway_level = &campaign()[16];
    let lost_on_easy =
        survey_runs(midway_level, novice_skill(), Difficulty::Easy, RUNS).mean_lives_lost();
    let lost_on_normal =
        survey_runs(midway_level, novice_skill(), Difficulty::Normal, RUNS).mean_lives_lost();
    let lost_on_hard =
        survey_runs(midway_level, novice_skill(), Difficulty::Hard, RUNS).mean_lives_lost();
    assert!(
        lost_on_easy < lost_on_normal,
        "{lost_on_easy} against {lost_on_normal}"
    );
    assert!(
        lost_on_normal < lost_on_hard,
        "{lost_on_normal} against {lost_on_hard}"
    );
}

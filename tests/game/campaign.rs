//! The campaign as a whole: every level can be finished, gold is within reach, and it gets harder.

use std::collections::BTreeSet;

use rolly::level::{Level, ModeKind};
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Setup, Survey, SurveyPlan};
use rolly::tuning::{Difficulty, Tile};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::samples::levels;

const LEVELS_A_WORLD: usize = 6;

fn campaign() -> Vec<Level> {
    levels(ModeKind::Campaign)
}

fn survey(level: &Level, skill: &str, difficulty: Difficulty, runs: u64) -> Survey {
    const FIRST_SEED: u64 = 500;
    const MOST_SECONDS: f32 = 600.0;
    let seeds: Vec<u64> = (FIRST_SEED..FIRST_SEED + runs).collect();
    let skill = DATA.tuning.skill(skill).unwrap();
    let setup = Setup {
        difficulty,
        ..Setup::default()
    };
    let plan = SurveyPlan {
        level,
        data: &DATA,
        setup: &setup,
        skill,
        seeds: &seeds,
        seconds: MOST_SECONDS,
    };
    Survey::take(&plan, || true)
}

#[test]
fn there_are_six_worlds_of_six_levels_each_with_a_theme_of_its_own() {
    let levels = campaign();
    assert_eq!(levels.len(), 36);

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
    assert_eq!(ball_kinds.len(), 6, "{ball_kinds:?}");
    assert_eq!(paint_rules.len(), 5, "{paint_rules:?}");
}

#[test]
fn the_autopilot_proves_every_level() {
    for level in campaign() {
        let round = AutopilotRun::prove(&level, &DATA, 1);
        assert_eq!(round.outcome, Outcome::Won, "{}", level.name);
    }
}

#[test]
fn each_gold_time_is_within_reach_with_human_limits() {
    for level in campaign() {
        let name = &level.name;
        let survey = survey(&level, "human", Difficulty::Normal, 11);
        let median = survey.time(0.5).unwrap();
        assert!((19.0..120.0).contains(&median), "{name}: {median} s");

        let leeway = level.gold.unwrap() / median;
        assert!((1.0..1.35).contains(&leeway), "{name}: {median} s");
    }
}

#[test]
fn a_novice_finds_it_harder_world_by_world_with_no_wall_or_trough() {
    let mut lives_lost = Vec::new();
    for level in campaign() {
        let survey = survey(&level, "novice", Difficulty::Normal, 24);
        assert!(survey.win_rate() > 0.0, "{} is never won", level.name);
        lives_lost.push(survey.lives_lost());
    }

    let mut world_means = Vec::new();
    for world in lives_lost.chunks(LEVELS_A_WORLD) {
        let mean = world.iter().sum::<f32>() / LEVELS_A_WORLD as f32;
        for lost in world {
            assert!((lost - mean).abs() < 0.9, "{lost} among {world:?}");
        }
        world_means.push(mean);
    }
    assert!(world_means.is_sorted(), "{world_means:?}");
}

#[test]
fn easy_is_easier_and_hard_is_harder() {
    let midway_level = &campaign()[16];
    let lost_on_easy = survey(midway_level, "novice", Difficulty::Easy, 60).lives_lost();
    let lost_on_normal = survey(midway_level, "novice", Difficulty::Normal, 60).lives_lost();
    let lost_on_hard = survey(midway_level, "novice", Difficulty::Hard, 60).lives_lost();
    assert!(
        lost_on_easy < lost_on_normal,
        "{lost_on_easy} against {lost_on_normal}"
    );
    assert!(
        lost_on_normal < lost_on_hard,
        "{lost_on_normal} against {lost_on_hard}"
    );
}

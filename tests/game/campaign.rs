//! The campaign as a whole: every level can be finished, gold is within reach, and it gets harder.

use std::collections::BTreeSet;

use rolly::level::{Level, ModeKind};
use rolly::mode::Outcome;
use rolly::round::{AutopilotRun, Setup, Survey};
use rolly::storage::LevelFile;
use rolly::tuning::{Difficulty, Tile};
use strum::IntoEnumIterator;

use crate::scene::*;

pub fn levels(mode: ModeKind) -> Vec<Level> {
    LevelFile::built_in(mode)
        .iter()
        .map(|file| file.load(&TUNING).unwrap().level)
        .collect()
}

fn survey(level: &Level, skill: &str, difficulty: Difficulty, runs: u64) -> Survey {
    let (seeds, setup) = (
        Vec::from_iter(500..500 + runs),
        Setup {
            difficulty,
            ..Setup::default()
        },
    );
    Survey::take(
        level,
        &TUNING,
        &setup,
        TUNING.skill(skill).unwrap(),
        &seeds,
        600.0,
        || true,
    )
}

#[test]
fn there_are_six_worlds_with_every_tile_rule_and_enemy_in_them() {
    let levels = levels(ModeKind::Campaign);
    let themes: Vec<BTreeSet<_>> = levels
        .chunks(6)
        .map(|world| world.iter().map(|it| &it.theme.name).collect())
        .collect();
    assert!(
        levels.len() == 36
            && themes.iter().all(|it| it.len() == 1)
            && BTreeSet::from_iter(&themes).len() == 6
    );
    let tiles: BTreeSet<_> = levels
        .iter()
        .flat_map(|it| it.tiles.values())
        .map(Tile::to_string)
        .collect();
    let kinds: BTreeSet<_> = levels
        .iter()
        .flat_map(|it| &it.starts)
        .map(|it| &it.ball.look.kind)
        .collect();
    let rules: BTreeSet<_> = levels.iter().map(|it| it.paint.to_string()).collect();
    assert_eq!(
        (tiles.len(), kinds.len(), rules.len()),
        (
            Tile::iter().count() - [Tile::Portal, Tile::Door, Tile::Well].len(),
            6,
            5
        )
    );
}

#[test]
fn the_autopilot_proves_every_level() {
    for level in levels(ModeKind::Campaign) {
        assert_eq!(
            AutopilotRun::prove(&level, &TUNING, 1).outcome,
            Outcome::Won,
            "{}",
            level.name
        );
    }
}

#[test]
fn each_gold_time_is_within_reach_with_human_limits() {
    for level in levels(ModeKind::Campaign) {
        let (median, gold) = (
            survey(&level, "human", Difficulty::Normal, 11)
                .time(0.5)
                .unwrap(),
            level.gold.unwrap(),
        );
        assert!(
            (19.0..120.0).contains(&median) && (1.0..1.35).contains(&(gold / median)),
            "{}: {median} s",
            level.name
        );
    }
}

#[test]
fn a_novice_finds_it_harder_world_by_world_with_no_wall_or_trough() {
    let surveys: Vec<Survey> = levels(ModeKind::Campaign)
        .iter()
        .map(|it| survey(it, "novice", Difficulty::Normal, 24))
        .collect();
    let lost: Vec<f32> = surveys.iter().map(Survey::lives_lost).collect();
    let worlds: Vec<f32> = lost
        .chunks(6)
        .map(|world| world.iter().sum::<f32>() / 6.0)
        .collect();
    assert!(worlds.is_sorted(), "{worlds:?}");
    for (index, survey) in surveys.iter().enumerate() {
        assert!(
            survey.win_rate() > 0.0 && (lost[index] - worlds[index / 6]).abs() < 0.9,
            "level {index}: {lost:?}"
        );
    }
}

#[test]
fn easy_is_easier_and_hard_is_harder() {
    let level = &levels(ModeKind::Campaign)[16];
    let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|it| survey(level, "novice", it, 60).lives_lost());
    assert!(easy < normal && normal < hard, "{easy} {normal} {hard}");
}

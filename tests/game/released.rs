//! Files as the first release wrote them. They must open, whole, for ever.
//!
//! `tests/fixtures/format-1` has a sample of each format. Its `released` folder has one player's
//! data and config folders, and a replay of each side mode.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gilrs::Button as PadButton;
use rolly::input::{Bindings, Button, Command, DeviceKind};
use rolly::level::ModeKind;
use rolly::mode::Outcome;
use rolly::replay::{Playback, Verdict};
use rolly::sim::{TICK_RATE, Tick};
use rolly::storage::{LevelFile, LoadedLevel, Medal, Record, RecordKey, files_under, read_replay};
use rolly::tuning::Difficulty;

use crate::scene::*;
use crate::support::home::{Home, PROGRESS, SETTINGS};
use crate::support::samples::{brain_of, enemies, record_of};

fn fixture(name: &str) -> PathBuf {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    fixtures.join(name)
}

fn sample_level() -> LoadedLevel {
    let file = LevelFile::Disk(fixture("level.toml"));
    file.load(&GAME_DATA).unwrap()
}

/// Opens the replay file at `path`, and winds it to its end.
fn played_to_the_end(path: &Path) -> Playback {
    let replay = read_replay(path).unwrap_or_else(|problems| panic!("{problems}"));
    let mut playback = Playback::new(Arc::new(replay));
    playback.jump_to(playback.length());
    playback
}

#[test]
fn a_drawn_match_that_was_stored_as_won_opens_as_a_draw_and_verifies() {
    let mut playback = played_to_the_end(&fixture("draw.rolly"));
    assert_eq!(
        playback.view(playback.length()).status.outcome,
        Outcome::Draw
    );
    assert_eq!(playback.replay.verify(), Verdict::Same);
}

#[test]
fn the_sample_level_opens() {
    // The floor tiles on the map in `level.toml`.
    assert_eq!(sample_level().level.paintable(), 25);
}

#[test]
fn the_sample_brain_opens() {
    let level = sample_level().level;
    let brain = brain_of(&enemies(&level)[0].ball);
    // One for each row of `brain.csv`.
    assert_eq!(brain.choices.len(), 3);
}

#[test]
fn the_sample_progress_opens() {
    let home = Home::new();
    home.write(PROGRESS, fs::read(fixture("progress.json")).unwrap());

    // The one record in `progress.json`, set on the sample level by one player.
    let key = RecordKey::new(&sample_level(), &GAME_DATA.tuning, Difficulty::Hard, 1);
    let expected = Record {
        slowed: true,
        ticks: 1234,
    };
    assert_eq!(home.folders().open_progress().best(&key), Some(expected));
}

/// Most of the sample's values differ from the defaults, so a key that is ignored shows up.
#[test]
fn the_sample_settings_open() {
    let home = Home::new();
    home.write(SETTINGS, fs::read(fixture("settings.json")).unwrap());

    let settings = home.folders().open_settings();
    assert_eq!(settings.difficulty, Difficulty::Hard);
    assert_eq!(settings.speed, 0.8);
    assert!(!settings.ghost);
    assert_eq!(settings.dead_zone, 0.2);
    assert_eq!(settings.curve, 1.5);
    assert_eq!(settings.rumble, 0.5);
    assert_eq!(settings.shake, 0.25);
    assert_eq!(settings.flashes, 0.0);
    assert_eq!(settings.music, 0.3);
    let dash_on_pad = settings
        .bindings
        .prompt_button(Command::Dash, DeviceKind::Pad);
    assert_eq!(dash_on_pad, Some(Button::Pad(PadButton::RightTrigger2)));
}

#[test]
fn the_sample_replay_plays_to_its_end_with_its_aims() {
    let mut playback = played_to_the_end(&fixture("replay.rolly"));
    assert_eq!(playback.board().painted(), 25, "the whole sample level");
    let past_the_end = 999.0;
    assert_eq!(playback.view(past_the_end).status.outcome, Outcome::Won);

    let hunter = &playback.view(1.0).balls[1];
    assert!(hunter.aim.is_some());
}

/// The contents of every file in and below a folder, by its path from there.
fn contents_of(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut contents = BTreeMap::new();
    for path in files_under(folder) {
        let name = path.strip_prefix(folder).unwrap().to_owned();
        contents.insert(name, fs::read(&path).unwrap());
    }
    contents
}

/// A temporary copy of the home folder that a player of the first release left.
fn released_home() -> Home {
    let home = Home::new();
    for (name, bytes) in contents_of(&fixture("released")) {
        home.write(name.to_str().unwrap(), bytes);
    }
    home
}

/// The level that `rolly play NAME` would find.
fn level_named(name: &str, home: &Home) -> LoadedLevel {
    let file = LevelFile::find(Path::new(name), &home.folders()).unwrap();
    file.load(&GAME_DATA).unwrap()
}

/// The key of the first release's player's best time on `level`. That player set every record alone
/// and at normal difficulty, although the saved setting is easy.
fn record_key(level: &LoadedLevel) -> RecordKey {
    let players = 1;
    RecordKey::new(level, &GAME_DATA.tuning, Difficulty::Normal, players)
}

/// Checks that the released save has this best time and medal for a level, and that the record's
/// replay is at the path `replay` and is as long as the time.
#[track_caller]
fn assert_record(level_name: &str, ticks: Tick, medal: Medal, replay: &str) {
    let home = released_home();
    let loaded = level_named(level_name, &home);
    let key = record_key(&loaded);

    let record = home.folders().open_progress().best(&key).expect("a record");
    assert_eq!(record, record_of(ticks));
    assert_eq!(record.medal(loaded.level.gold), medal);

    let replay_path = key.replay_path(record, &home.folders());
    assert_eq!(replay_path, home.path(replay));
    assert_eq!(read_replay(&replay_path).unwrap().ticks(), ticks);
}

const REPLAY_OF_1_3: &str = "data/rolly/replays/1ccb5813af69a0b3-normal-1-4701.rolly";
const REPLAY_OF_1_5: &str = "data/rolly/replays/f3073aeb5d51ef7e-normal-1-6931.rolly";
const REPLAY_OF_TINY: &str = "data/rolly/replays/04cb0291bc2682bb-normal-1-227.rolly";

#[test]
fn a_released_save_keeps_each_time_with_its_medal_and_its_replay() {
    // Each number is a time in ticks, as the first release saved it in `progress.json`.
    assert_record("1-3", 4701, Medal::Silver, REPLAY_OF_1_3);
    assert_record("1-5", 6931, Medal::Silver, REPLAY_OF_1_5);
    assert_record("tiny", 227, Medal::Gold, REPLAY_OF_TINY);
}

#[test]
fn a_released_save_gains_no_other_record() {
    let home = released_home();
    let progress = home.folders().open_progress();
    let mut finished = Vec::new();
    for file in LevelFile::built_in(ModeKind::Campaign) {
        let key = record_key(&file.load(&GAME_DATA).unwrap());
        if progress.best(&key).is_some() {
            finished.push(file.number().unwrap());
        }
    }
    assert_eq!(finished, ["1-3", "1-5"]);
}

#[test]
fn a_released_save_keeps_the_modes_played_and_the_haul() {
    let home = released_home();
    let progress = home.folders().open_progress();
    assert!(progress.has_played(ModeKind::Turf));
    assert!(progress.has_played(ModeKind::Raid));
    assert!(progress.has_played(ModeKind::Conquest));
    assert!(!progress.has_played(ModeKind::Campaign));
    assert_eq!(progress.banked(), 0.0);
}

#[test]
fn a_released_save_keeps_every_setting() {
    let home = released_home();
    let settings = home.folders().open_settings();
    // These are the values in the released `settings.json`.
    assert_eq!(settings.difficulty, Difficulty::Easy);
    assert_eq!(settings.speed, 1.0);
    assert!(settings.ghost);
    assert!(!settings.fullscreen);
    assert_eq!(settings.dead_zone, 0.18);
    assert_eq!(settings.curve, 1.0);
    assert_eq!(settings.rumble, 1.0);
    assert_eq!(settings.shake, 1.0);
    assert_eq!(settings.flashes, 1.0);
    assert_eq!(settings.sounds, 0.9);
    assert_eq!(settings.music, 0.7);
    assert_eq!(settings.bindings, Bindings::default());
}

/// The fixtures hold the default for each of these keys, so ignoring one would go unnoticed there.
#[test]
fn the_released_keys_for_haul_fullscreen_and_sounds_are_still_read() {
    let home = released_home();
    let progress_text = home
        .read(PROGRESS)
        .replace(r#""banked": 0"#, r#""banked": 125"#);
    let settings_text = home
        .read(SETTINGS)
        .replace(r#""fullscreen": false"#, r#""fullscreen": true"#)
        .replace(r#""sounds": 0.9"#, r#""sounds": 0.4"#);
    home.write(PROGRESS, progress_text);
    home.write(SETTINGS, settings_text);

    // The file counts haul in tenths.
    assert_eq!(home.folders().open_progress().banked(), 12.5);
    let settings = home.folders().open_settings();
    assert!(settings.fullscreen);
    assert_eq!(settings.sounds, 0.4);
}

#[test]
fn a_released_save_keeps_its_home_made_level() {
    let home = released_home();
    let listed = LevelFile::under(&home.folders().levels());
    let tiny = LevelFile::Disk(home.path("data/rolly/levels/tiny.toml"));
    assert_eq!(listed, [tiny]);

    // These are the values in `tiny.toml`.
    let level = level_named("tiny", &home).level;
    assert_eq!(level.name, "Tiny");
    assert_eq!(level.mode, ModeKind::Campaign);
    assert_eq!(level.gold, Some(3.0));
    assert_eq!(level.paintable(), 12);
}

#[test]
fn opening_a_released_save_gives_no_warning_and_changes_nothing() {
    let home = released_home();
    let progress = home.folders().open_progress();
    assert!(progress.messages.is_empty(), "{:?}", progress.messages);
    let settings = home.folders().open_settings();
    assert!(settings.messages.is_empty(), "{:?}", settings.messages);

    for command in ["check tiny", &format!("replay {REPLAY_OF_TINY} --verify")] {
        let ran = home.run(command);
        ran.assert_succeeds();
        assert_eq!(ran.err, "", "{command}");
    }

    let before = contents_of(&fixture("released"));
    let after = contents_of(home.root());
    assert!(after.keys().eq(before.keys()), "{:?}", after.keys());
    for (name, bytes) in before {
        assert!(after[&name] == bytes, "{} has changed", name.display());
    }
}

/// How a replay ends.
struct Ending {
    level: &'static str,
    ticks: Tick,
    outcome: Outcome,
    painted_tiles: usize,
    /// Each name and score, from the leader down.
    standings: &'static [(&'static str, u32)],
}

/// Checks that the released replay at the path `replay` ends as expected, and that simulating its
/// inputs again gives the same game.
#[track_caller]
fn assert_plays_and_verifies(replay: &str, expected: Ending) {
    let home = released_home();
    let mut playback = played_to_the_end(&home.path(replay));
    assert_eq!(playback.replay.setting.name, expected.level);
    assert_eq!(playback.length(), expected.ticks as f32 / TICK_RATE as f32);
    assert_eq!(playback.board().painted(), expected.painted_tiles);

    let status = playback.view(playback.length()).status;
    let standings: Vec<(&str, u32)> = status
        .standings
        .iter()
        .map(|standing| (standing.name.as_str(), standing.score))
        .collect();
    assert_eq!(status.outcome, expected.outcome);
    assert_eq!(standings, expected.standings);

    assert_eq!(playback.replay.verify(), Verdict::Same);
}

#[test]
fn the_record_on_1_3_replays() {
    let as_recorded = Ending {
        level: "Tag",
        ticks: 4701,
        outcome: Outcome::Won,
        painted_tiles: 91,
        standings: &[],
    };
    assert_plays_and_verifies(REPLAY_OF_1_3, as_recorded);
}

#[test]
fn the_record_on_1_5_replays() {
    let as_recorded = Ending {
        level: "Lie to Them",
        ticks: 6931,
        outcome: Outcome::Won,
        painted_tiles: 124,
        standings: &[],
    };
    assert_plays_and_verifies(REPLAY_OF_1_5, as_recorded);
}

#[test]
fn the_record_on_the_home_made_level_replays() {
    let as_recorded = Ending {
        level: "Tiny",
        ticks: 227,
        outcome: Outcome::Won,
        painted_tiles: 12,
        standings: &[],
    };
    assert_plays_and_verifies(REPLAY_OF_TINY, as_recorded);
}

/// The standings of a raid in which nobody has got out.
const NO_HAUL_OUT: &[(&str, u32)] = &[
    ("Player 1", 0),
    ("Keybearer", 0),
    ("Brine", 0),
    ("Cinder", 0),
    ("Dusk", 0),
    ("Ember", 0),
];

#[test]
fn the_last_game_played_replays() {
    let as_recorded = Ending {
        level: "Cold Storage",
        ticks: 3930,
        outcome: Outcome::Lost,
        painted_tiles: 487,
        standings: NO_HAUL_OUT,
    };
    assert_plays_and_verifies("data/rolly/replays/last.rolly", as_recorded);
}

#[test]
fn part_of_a_game_of_turf_replays() {
    let as_recorded = Ending {
        level: "Shamrock",
        ticks: 3000,
        outcome: Outcome::Running,
        painted_tiles: 339,
        standings: &[
            ("VoidRider", 1140),
            ("Player 1", 945),
            ("GravityKid", 800),
            ("Nova", 730),
        ],
    };
    assert_plays_and_verifies("turf.rolly", as_recorded);
}

#[test]
fn part_of_a_raid_replays() {
    let as_recorded = Ending {
        level: "The Keep",
        ticks: 3000,
        outcome: Outcome::Running,
        painted_tiles: 435,
        standings: NO_HAUL_OUT,
    };
    assert_plays_and_verifies("raid.rolly", as_recorded);
}

#[test]
fn part_of_a_game_of_conquest_replays() {
    let as_recorded = Ending {
        level: "Orchard",
        ticks: 3000,
        outcome: Outcome::Running,
        painted_tiles: 152,
        standings: &[("CPU Striker", 519), ("P1 Striker", 218)],
    };
    assert_plays_and_verifies("conquest.rolly", as_recorded);
}

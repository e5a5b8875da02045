//! Which records count and are shown, under the standard rules and the player's own.

use std::fs;
use std::hash::Hasher;

use ggez::input::mouse::MouseButton;
use rolly::input::{Button, Command};
use rolly::level::ModeKind;
use rolly::mode::GameData;
use rolly::sim::Tick;
use rolly::storage::{LevelFile, RecordKey, Resources, files_under};
use rolly::tuning::{AimOffset, Aiming, Difficulty};

use crate::scene::*;
use crate::support::headless::HeadlessWindow;
use crate::support::home::{Home, PROGRESS};
use crate::support::samples::record_of;

const AIM_FILE: &str = "data/rolly/resources/aim.toml";
const RULES_FILE: &str = "data/rolly/resources/rules.toml";
const LANE_FILE: &str = "data/rolly/levels/lane.toml";
/// A level that holding right wins.
const LANE_LEVEL: &str = "gold = 3\nmap = '''\n######\n#P...#\n######'''";
const OWN_RULES_NOTE: &str = "Your own rules are in force";

/// Level 1-3, which has an enemy.
fn campaign_level() -> LevelFile {
    LevelFile::built_in(ModeKind::Campaign).remove(2)
}

fn key_of(file: &LevelFile, data: &GameData) -> RecordKey {
    let loaded = file.load(data).unwrap();
    RecordKey::new(&loaded, &data.tuning, Difficulty::Normal, 1)
}

/// Saves a time on a level, under whatever rules are in force in `home`.
fn set_record(home: &Home, file: &LevelFile, ticks: Tick) {
    let key = key_of(file, &Resources::load_data(&home.folders()).unwrap());
    let mut progress = home.folders().open_progress();
    progress.change(|progress| progress.keep_if_best(&key, record_of(ticks)));
}

/// The standard aim settings, with the intent intensity raised by `steps`.
fn retuned(steps: i32) -> Aiming {
    GAME_DATA.tuning.aiming.offset_by(AimOffset {
        velocity: 0,
        intent: steps,
    })
}

#[test]
fn medals_stay_in_sight_under_own_rules_whose_times_are_shown_apart() {
    let own_files = [
        (AIM_FILE, "intent_intensity = 3"),
        (RULES_FILE, "lives = 9"),
        // This one changes what the level's own map stands for.
        (
            "data/rolly/resources/legend.toml",
            "C = { ball = 'hunter' }",
        ),
    ];
    for (path, text) in own_files {
        let home = Home::new();
        set_record(&home, &campaign_level(), 1200);
        home.write(path, text);
        set_record(&home, &campaign_level(), 600);
        set_record(&home, &LevelFile::built_in(ModeKind::Campaign)[0], 600);

        let list = HeadlessWindow::at_campaign(&home);
        list.assert_shows("1 of 36 levels");
        assert!(list.texts.contains(&"0:10.0".into()), "{:?}", list.texts);
        list.assert_shows("own rules 0:05.0");
        list.assert_shows(OWN_RULES_NOTE);
        list.assert_shows(path.rsplit('/').next().unwrap());
    }
}

#[test]
fn own_rules_are_switched_off_and_on_again_with_nothing_lost() {
    let home = Home::new();
    home.write(RULES_FILE, "lives = 9");
    home.write("data/rolly/resources/themes.toml", "[mine]");
    set_record(&home, &campaign_level(), 600);

    HeadlessWindow::at_campaign(&home).press(&[Command::SwitchRules]);
    // It holds after a restart and for the command line. The colours are not rules, and stay.
    let mut list = HeadlessWindow::at_campaign(&home);
    list.assert_shows("switched off");
    list.assert_lacks("0:05.0");
    let tuning = Resources::load_data(&home.folders()).unwrap().tuning;
    assert_eq!(tuning.rules, GAME_DATA.tuning.rules);
    assert_eq!(tuning.themes.last().unwrap().name, "mine");

    list.press(&[Command::SwitchRules]);
    list.assert_shows("own rules 0:05.0");
    assert_eq!(list.shell.resources.data.tuning.rules.lives, 9);
    assert_eq!(home.read(RULES_FILE), "lives = 9");
}

#[test]
fn broken_rules_can_be_switched_off_too() {
    let home = Home::new();
    home.write(RULES_FILE, "livs = 9");
    let mut list = HeadlessWindow::at_campaign(&home);
    list.assert_shows("have a problem");
    list.press(&[Command::SwitchRules]);
    list.assert_lacks("have a problem");
}

#[test]
fn files_that_repeat_the_standard_rules_do_not_change_them() {
    let home = Home::new();
    home.write(RULES_FILE, include_str!("../../resources/rules.toml"));
    let mut resources = Resources::open(&home.folders());
    let standard_key = key_of(&campaign_level(), &GAME_DATA);

    // Saved as they were, then changed, then changed back.
    for (steps, is_standard) in [(0, true), (1, false), (0, true)] {
        resources.save_aiming(retuned(steps)).unwrap();
        assert_eq!(resources.own_rules.is_none(), is_standard, "{steps}");

        fs::remove_file(home.path(PROGRESS)).ok();
        set_record(&home, &campaign_level(), 600);
        let best = home.folders().open_progress().best(&standard_key);
        assert_eq!(best.is_some(), is_standard, "{steps}");
    }
}

#[test]
fn a_format_1_record_is_found_under_any_file_that_it_was_set_under() {
    // The first changes the rules, and the second does not.
    for aim_text in ["intent_intensity = 3\n", "intent_intensity = 2\n"] {
        let loaded = campaign_level().load(&GAME_DATA).unwrap();
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(loaded.level.gameplay_summary(&loaded.source).as_bytes());
        hasher.write(aim_text.as_bytes());
        let stored_key = format!("{:016x}-normal-1", hasher.finish());
        let record = r#"{"slowed": false, "ticks": 600}"#;
        let replay = format!("data/rolly/replays/{stored_key}-600.rolly");
        let home = Home::new();
        home.write(AIM_FILE, aim_text).write(&replay, "");
        home.write(
            PROGRESS,
            format!(r#"{{"format": 1, "records": {{"{stored_key}": {record}}}}}"#),
        );

        let folders = home.folders();
        let key = key_of(&campaign_level(), &Resources::open(&folders).data);
        let best = folders.open_progress().best(&key).expect(aim_text);
        assert_eq!(best, record_of(600));
        assert_eq!(key.replay_path(best, &folders), home.path(&replay));
    }
}

#[test]
fn saving_the_intensities_leaves_alone_a_file_that_is_not_in_force() {
    let mistakes: [(&[u8], &str); 4] = [
        (b"# Mine\nintent_intensity = = 3", "aim.toml:2:"),
        (b"intent_intensty = 3", "unknown key"),
        (b"intent_intensity = 300", "out of range"),
        (b"# caf\xe9\nintent_intensity = 3", "not UTF-8"),
    ];
    for (bytes, cause) in mistakes {
        let home = Home::new();
        let mut resources = Resources::open(&home.folders());
        home.write(AIM_FILE, bytes);
        let problems = resources.save_aiming(retuned(1)).unwrap_err();
        assert_says(&problems.headline(), cause);
        assert_eq!(home.read_bytes(AIM_FILE), bytes);
    }

    // A good file is not in force either while another is broken, or while it is switched off.
    let home = Home::new();
    home.write(AIM_FILE, "velocity_intensity = 1");
    home.write(RULES_FILE, "livs = 9");
    let mut resources = Resources::open(&home.folders());
    let problems = resources.save_aiming(retuned(1)).unwrap_err();
    assert_says(&problems.headline(), "rules.toml");
    resources.switch_own_rules().unwrap();
    let problems = resources.save_aiming(retuned(1)).unwrap_err();
    assert_says(&problems.headline(), "switch them on");
    assert_eq!(home.read(AIM_FILE), "velocity_intensity = 1");
}

#[test]
fn saving_the_intensities_keeps_the_files_name_and_comments() {
    const IN_CAPITALS: &str = "data/rolly/resources/Aim.toml";
    const TEXT: &str = "intent_intensity = 2.0 # mine\n";
    let home = Home::new();
    home.write(IN_CAPITALS, TEXT);
    let mut resources = Resources::open(&home.folders());

    resources.save_aiming(retuned(0)).unwrap();
    assert_eq!(home.read(IN_CAPITALS), TEXT);
    resources.save_aiming(retuned(2)).unwrap();
    assert_says(&home.read(IN_CAPITALS), "intent_intensity = 2.5 # mine");
}

#[test]
fn the_tally_counts_each_campaign_level_once_and_no_other() {
    let home = Home::new();
    home.write(LANE_FILE, LANE_LEVEL);
    set_record(&home, &LevelFile::Disk(home.path(LANE_FILE)), 120);
    HeadlessWindow::at_campaign(&home).assert_shows("0 of 36 levels");

    // A copy plays as the level does, and so shares its record.
    let copy = campaign_level().bytes().unwrap();
    home.write("data/rolly/levels/copy.toml", copy);
    set_record(&home, &campaign_level(), 1200);
    HeadlessWindow::at_campaign(&home).assert_shows("1 of 36 levels");
}

/// Wins [`LANE_LEVEL`] in `home`, and returns the game at its results.
fn results_of_lane(home: &Home) -> HeadlessWindow {
    const BUTTON: MouseButton = MouseButton::Middle;
    home.write(LANE_FILE, LANE_LEVEL);
    let mut game = HeadlessWindow::playing(home, LANE_FILE);
    // A mouse button is the one kind that can be held without a window.
    let bindings = &mut game.input.bindings;
    bindings.try_bind(Command::Right, Button::Mouse(BUTTON));
    game.input.mouse_down(BUTTON);
    game.wait_until(|game| game.shows("Painted!"));
    game
}

#[test]
fn the_results_say_when_a_medal_was_won_under_own_rules() {
    let home = Home::new();
    results_of_lane(&home).assert_lacks("own rules");
    home.write(RULES_FILE, "lives = 9");
    results_of_lane(&home).assert_shows("Under your own rules");
}

#[test]
fn the_results_call_a_tied_match_a_draw() {
    // Neither side moves, so each holds the one tile that it starts on.
    let home = Home::new();
    home.write("data/rolly/resources/conquest.toml", "seconds = 1");
    let level = LevelFile::built_in(ModeKind::Conquest).remove(0);
    home.write("match.toml", level.bytes().unwrap());
    home.write(
        "data/rolly/resources/brains/commander.csv",
        "action,rank\nrest,1",
    );

    let mut game = HeadlessWindow::playing(&home, "match.toml");
    game.wait_until(|game| game.shows("Rematch"));
    game.assert_shows("A draw!");
    game.assert_lacks("wins");
}

#[test]
fn a_best_run_whose_replay_cannot_be_written_says_so_and_spares_the_old_one() {
    let replays_in = |home: &Home| files_under(&home.path("data/rolly/replays"));
    let first_home = Home::new();
    results_of_lane(&first_home);
    let new_replay = replays_in(&first_home).remove(0);

    // A slower best with its replay, and a folder where the new replay would go.
    let home = Home::new();
    home.write(LANE_FILE, LANE_LEVEL);
    let lane = LevelFile::Disk(home.path(LANE_FILE));
    set_record(&home, &lane, 9000);
    let old_replay = key_of(&lane, &GAME_DATA).replay_path(record_of(9000), &home.folders());
    fs::create_dir_all(old_replay.with_file_name(new_replay.file_name().unwrap())).unwrap();
    fs::write(&old_replay, "old").unwrap();

    results_of_lane(&home).assert_shows("Could not save");
    assert_eq!(replays_in(&home), [old_replay]);
}

#[test]
fn a_failure_to_keep_the_last_game_is_shown() {
    let home = Home::new();
    home.write("data/rolly/resources/turf.toml", "seconds = 1");
    home.write("data/rolly/replays", "a file where the folder should be");
    let level = LevelFile::built_in(ModeKind::Turf).remove(0);
    home.write("match.toml", level.bytes().unwrap());

    let mut game = HeadlessWindow::playing(&home, "match.toml");
    game.wait_until(|game| game.shows("Rematch"));
    game.assert_shows("last.rolly");
}

#[test]
fn a_retuning_that_outlasts_its_run_is_shown_and_can_be_undone() {
    let home = Home::new();
    home.write(LANE_FILE, LANE_LEVEL);
    let mut game = HeadlessWindow::playing(&home, LANE_FILE);
    game.press(&[
        Command::Overlay,
        Command::MoreIntent,
        Command::Overlay,
        Command::Retry,
    ]);
    game.assert_shows("retuned: no record");

    game.press(&[Command::Pause]);
    game.press(&[Command::MenuDown; 3]);
    game.press(&[Command::Confirm]);
    game.assert_shows("gold 0:03.0");
}

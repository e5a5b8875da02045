//! Progress and settings outlast damage, newer releases, full disks, kills and each other.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use ggez::input::mouse::MouseButton;
use gilrs::Button as PadButton;
use proptest::prelude::*;
use rolly::input::{self, Bindings, Button, DeviceKind};
use rolly::level::ModeKind;
use rolly::sim::Tick;
use rolly::storage::{Folders, Medal, Progress, Record, RecordKey, Settings, Store};
use rolly::tuning::Difficulty;
use serde_json::Value;

use crate::scene::assert_says;
use crate::support::fuzz::{odd_value, seeded_cases, with_value_replaced};
use crate::support::headless::HeadlessWindow;
use crate::support::home::{Home, PROGRESS, SETTINGS};
use crate::support::samples::{CLEAN_LEVEL, record_key_for, record_of};

/// The key under which the best time on `CLEAN_LEVEL` is saved.
fn clean_key() -> RecordKey {
    record_key_for(CLEAN_LEVEL, Difficulty::Normal)
}

/// The key under which the best time is saved for `CLEAN_LEVEL` with `old` replaced by `new`.
fn key_with(old: &str, new: &str) -> RecordKey {
    assert_says(CLEAN_LEVEL, old);
    record_key_for(&CLEAN_LEVEL.replace(old, new), Difficulty::Normal)
}

/// Saves `record` if it is the best for `key`. Returns the previous best.
fn offer(store: &mut Store<Progress>, key: &RecordKey, record: Record) -> Option<Record> {
    store.change(|progress| progress.keep_if_best(key, record))
}

#[test]
fn a_record_outlasts_changes_that_leave_the_play_alone() {
    // A record is found by its key, so these keep it: a new name, a glyph's case, and retyping.
    assert_eq!(key_with("Ωμέγα", "New"), clean_key());
    assert_eq!(key_with("..H", "..h"), clean_key());

    let retyped = format!("# Hello\n{CLEAN_LEVEL}").replace("'''", "\"\"\"");
    assert_eq!(record_key_for(&retyped, Difficulty::Normal), clean_key());
}

#[test]
fn a_record_does_not_carry_over_to_a_level_that_plays_differently() {
    // In turn: an enemy's place, a tile, an aim, the paint rule, the seed and the difficulty.
    assert_ne!(key_with("..H", ".H."), clean_key());
    assert_ne!(key_with("..v", ".~v"), clean_key());
    assert_ne!(key_with("2.0", "2.5"), clean_key());
    assert_ne!(key_with("twice-", ""), clean_key());
    assert_ne!(key_with("format = 1", "seed = 2"), clean_key());
    assert_ne!(record_key_for(CLEAN_LEVEL, Difficulty::Hard), clean_key());
}

#[test]
fn the_best_run_is_kept_and_a_slowed_one_never_beats_one_at_full_speed() {
    let home = Home::new();
    let mut progress = home.folders().open_progress();
    let key = clean_key();
    let slowed = Record {
        slowed: true,
        ticks: 100,
    };
    // Each offer returns the best from before it, which shows whether the last one was kept.
    assert_eq!(offer(&mut progress, &key, slowed), None);
    assert_eq!(offer(&mut progress, &key, record_of(900)), Some(slowed));
    assert_eq!(
        offer(&mut progress, &key, record_of(950)),
        Some(record_of(900))
    );
    assert_eq!(offer(&mut progress, &key, slowed), Some(record_of(900)));
    assert_eq!(
        offer(&mut progress, &key, record_of(800)),
        Some(record_of(900))
    );
}

#[test]
fn a_medal_is_won_or_lost_by_one_tick() {
    // Gold allows 1200 ticks, and silver 1.4 times as many.
    let gold_seconds = Some(10.0);
    assert_eq!(record_of(1200).medal(gold_seconds), Medal::Gold);
    assert_eq!(record_of(1201).medal(gold_seconds), Medal::Silver);
    assert_eq!(record_of(1680).medal(gold_seconds), Medal::Silver);
    assert_eq!(record_of(1681).medal(gold_seconds), Medal::Bronze);
}

#[test]
fn running_copies_do_not_erase_each_others_records() {
    let home = Home::new();
    // Forty different levels, ten for each of four copies of the game that save at once.
    let keys: Vec<RecordKey> = (1..=40)
        .map(|seed| key_with("format = 1", &format!("seed = {seed}")))
        .collect();
    thread::scope(|scope| {
        for own_keys in keys.chunks(10) {
            let mut progress = home.folders().open_progress();
            scope.spawn(move || {
                for key in own_keys {
                    offer(&mut progress, key, record_of(500));
                }
            });
        }
    });

    let progress = home.folders().open_progress();
    for key in &keys {
        assert_eq!(progress.best(key), Some(record_of(500)), "{key:?}");
    }
}

#[test]
fn a_file_truncated_anywhere_is_kept_aside_and_the_last_good_copy_is_used() {
    /// Only a sample of the lengths is tried.
    const BYTES_BETWEEN_CUTS: usize = 13;
    let home = Home::new();
    let key = clean_key();
    offer(&mut home.folders().open_progress(), &key, record_of(500));
    let whole = home.read(PROGRESS);

    for (earlier_cuts, length) in (0..whole.len()).step_by(BYTES_BETWEEN_CUTS).enumerate() {
        let cut = &whole[..length];
        home.write(PROGRESS, cut);

        let progress = home.folders().open_progress();
        assert_eq!(progress.best(&key), Some(record_of(500)));
        assert_says(&progress.messages[0], "last good copy");
        let kept_aside = format!("{PROGRESS}.damaged-{}", earlier_cuts + 1);
        assert_eq!(home.read(&kept_aside), cut);
    }
}

#[test]
fn a_file_from_a_newer_version_is_never_overwritten() {
    let newer = r#"{"format": 2, "worlds": []}"#;
    let home = Home::new();
    home.write(PROGRESS, newer);
    let mut progress = home.folders().open_progress();
    offer(&mut progress, &clean_key(), record_of(500));

    let [on_opening, on_saving] = &progress.messages[..] else {
        panic!("expected two messages: {:?}", progress.messages);
    };
    assert_says(on_opening, "newer version");
    assert_says(on_saving, "newer version");
    assert_eq!(home.read(PROGRESS), newer);
    assert_eq!(progress.best(&clean_key()), Some(record_of(500)));
}

#[test]
fn a_failed_save_is_reported_and_its_change_is_written_by_the_next_save() {
    let home = Home::new();
    let mut progress = home.folders().open_progress();
    home.write("data", "a file where the folder should be");
    offer(&mut progress, &clean_key(), record_of(500));
    assert_says(&progress.messages[0], "Could not save");

    fs::remove_file(home.path("data")).unwrap();
    progress.change(|_| ());
    let reopened = home.folders().open_progress();
    assert_eq!(reopened.best(&clean_key()), Some(record_of(500)));
}

/// Makes every save to the store at `name` fail until the returned path is removed.
fn block_saving(home: &Home, name: &str) -> PathBuf {
    let lock = home.path(&format!("{name}.lock"));
    fs::remove_file(&lock).ok();
    fs::create_dir_all(&lock).unwrap();
    lock
}

fn bank(store: &mut Store<Progress>, haul: f32) {
    store.change(|progress| progress.note_game(ModeKind::Raid, haul));
}

#[test]
fn haul_is_banked_exactly_once_through_failed_saves_and_other_copies() {
    let home = Home::new();
    let mut first = home.folders().open_progress();
    let mut second = home.folders().open_progress();
    bank(&mut first, 1.0);

    let block = block_saving(&home, PROGRESS);
    bank(&mut first, 2.0);
    bank(&mut first, 4.0);
    fs::remove_dir(block).unwrap();
    bank(&mut second, 8.0);

    // This save reaches the file, and fails only on the spare.
    let spare = home.path(&format!("{PROGRESS}.spare"));
    fs::remove_file(&spare).unwrap();
    fs::create_dir(&spare).unwrap();
    bank(&mut first, 16.0);
    assert_eq!(first.messages.len(), 3);
    fs::remove_dir(spare).unwrap();

    bank(&mut first, 32.0);
    assert_eq!(home.folders().open_progress().banked(), 63.0);
}

#[test]
fn two_copies_settings_screens_change_different_settings_and_both_hold() {
    use input::Command::{Confirm, MenuDown, MenuRight, MenuUp};
    let home = Home::new();
    let mut first = HeadlessWindow::at_title(&home);
    let mut second = HeadlessWindow::at_title(&home);
    first.press(&[MenuUp, MenuUp, Confirm, MenuRight]);
    second.press(&[MenuUp, MenuUp, Confirm, MenuDown, MenuRight]);

    let settings = home.folders().open_settings();
    assert_eq!(settings.difficulty, Difficulty::Hard);
    assert!(!settings.ghost);
}

#[test]
fn two_copies_buttons_screens_rebind_different_commands_and_both_hold() {
    use input::Command::{Brake, Confirm, Dash, MenuDown, MenuUp};
    let home = Home::new();
    let rebindings = [(Dash, MouseButton::Back), (Brake, MouseButton::Forward)];
    let copies = [
        HeadlessWindow::at_title(&home),
        HeadlessWindow::at_title(&home),
    ];
    for (row, mut copy) in copies.into_iter().enumerate() {
        copy.press(&[MenuUp, MenuUp, Confirm, MenuUp, Confirm]);
        copy.press(&vec![MenuDown; row]);
        copy.press(&[Confirm]);
        let (_, button) = rebindings[row];
        copy.input.mouse_down(button);
        copy.frame();
    }

    let bindings = &home.folders().open_settings().bindings;
    for (command, button) in rebindings {
        let bound = bindings.prompt_button(command, DeviceKind::Keyboard);
        assert_eq!(bound, Some(Button::Mouse(button)));
    }
}

fn bind(store: &mut Store<Settings>, command: input::Command, button: PadButton) {
    store.change(|settings| settings.bindings.try_bind(command, Button::Pad(button)));
}

#[test]
fn settings_that_could_not_be_saved_are_merged_one_by_one_with_another_copys() {
    use input::Command::{Brake, Dash, Retry};
    let home = Home::new();
    let mut first = home.folders().open_settings();
    let mut second = home.folders().open_settings();
    bind(&mut first, Retry, PadButton::Mode);

    let block = block_saving(&home, SETTINGS);
    first.change(|settings| settings.bindings = Bindings::default());
    bind(&mut first, Dash, PadButton::LeftThumb);
    first.change(|settings| settings.music = 0.1);
    fs::remove_dir(block).unwrap();
    bind(&mut second, Brake, PadButton::C);
    second.change(|settings| settings.sounds = 0.2);
    first.change(|_| ());

    let settings = home.folders().open_settings();
    assert_eq!((settings.music, settings.sounds), (0.1, 0.2));
    for (command, button) in [
        (Retry, PadButton::Select),
        (Dash, PadButton::LeftThumb),
        (Brake, PadButton::C),
    ] {
        let bound = settings.bindings.prompt_button(command, DeviceKind::Pad);
        assert_eq!(bound, Some(Button::Pad(button)));
    }
}

#[test]
fn what_is_typed_into_the_settings_while_the_game_runs_is_kept() {
    let home = Home::new();
    let mut settings = home.folders().open_settings();
    home.write(SETTINGS, r#"{"format": 1, "music": 0.1, "sonds": 0.2}"#);
    settings.change(|settings| settings.ghost = false);
    assert_eq!(home.folders().open_settings().music, 0.1);
    assert_says(&home.read(SETTINGS), r#""sonds": 0.2"#);

    // A file that is no longer JSON is kept aside, and the message says where the slip is.
    let slip = "{\"format\": 1\n\"music\": 0.3}";
    home.write(SETTINGS, slip);
    settings.change(|settings| settings.ghost = true);
    assert_says(&settings.messages[0], "line 2");
    assert_eq!(home.read(&format!("{SETTINGS}.damaged-1")), slip);
}

#[test]
fn a_setting_edited_by_hand_is_brought_into_range() {
    /// The top of the dead zone's slider.
    const MAX_DEAD_ZONE: f32 = 0.5;
    let home = Home::new();
    home.write(SETTINGS, r#"{"format": 1, "dead_zone": 9}"#);
    assert_eq!(home.folders().open_settings().dead_zone, MAX_DEAD_ZONE);
}

/// Each store's place in a home, and a good file for it.
const STORES: [(&str, &str); 2] = [
    (PROGRESS, include_str!("../fixtures/format-1/progress.json")),
    (SETTINGS, include_str!("../fixtures/format-1/settings.json")),
];

proptest! {
    #![proptest_config(seeded_cases(120))]

    #[test]
    fn no_save_or_settings_file_makes_the_reader_panic_or_gets_lost(
        store in 0..STORES.len(),
        // Which value to spoil. The range covers every value of the longer file.
        nth in 1..22usize,
        odd in odd_value(),
    ) {
        let (name, good_text) = STORES[store];
        let good: Value = serde_json::from_str(good_text).unwrap();
        let spoilt = with_value_replaced(&good, nth, &odd).to_string();
        let home = Home::new();
        home.write(name, &spoilt);

        home.folders().open_progress();
        let settings = home.folders().open_settings();
        // Whatever the file held, the dead zone is within its slider's range.
        prop_assert!((0.0..=0.5).contains(&settings.dead_zone));
        // If the game replaced the spoilt file, it must have kept a copy.
        if home.read(name) != spoilt {
            let kept_aside = format!("{name}.damaged-1");
            prop_assert_eq!(home.read(&kept_aside), spoilt);
        }
    }
}

/// The environment variable that makes the kill test act as the saver, the process to be killed.
/// Its value is the home folder to save into.
const SAVER_HOME: &str = "ROLLY_TEST_SAVE_INTO";

/// The prefix of the line that the saver prints after each save.
const SAVED: &str = "saved ";

/// Saves ever better times until this process is killed, and prints each after saving it.
fn keep_saving(home: &Path) {
    const SLOWEST: Tick = 1_000_000;
    let key = clean_key();
    let mut progress = Folders::within(home).open_progress();
    let best = progress.best(&key).map_or(SLOWEST, |best| best.ticks);
    for ticks in (0..best).rev() {
        offer(&mut progress, &key, record_of(ticks));
        println!("{SAVED}{ticks}");
    }
}

/// The time in a line that `keep_saving` printed, or `None` for any other line of output.
fn reported_time(line: String) -> Option<Tick> {
    let (_, ticks) = line.rsplit_once(SAVED)?;
    ticks.parse().ok()
}

/// Starts this test binary as a child that runs `keep_saving`, and kills it `delay` after its first
/// save. Returns the last time that the child reported saving.
fn kill_a_saver(home: &Home, delay: Duration) -> Tick {
    let mut saver = Command::new(env::current_exe().unwrap())
        .args(["a_hundred_kills", "--nocapture"])
        .env(SAVER_HOME, home.root())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(saver.stdout.take().unwrap());
    let mut reports = output
        .lines()
        .map_while(Result::ok)
        .filter_map(reported_time);

    let first = reports.next();
    thread::sleep(delay);
    saver.kill().unwrap();
    saver.wait().unwrap();
    reports.last().or(first).expect("it saved at least once")
}

/// The test starts itself as a child process, which saves in a loop until it is killed.
/// `kill_a_saver` selects it by the start of its name.
#[test]
fn a_hundred_kills_while_saving_lose_nothing() {
    /// Each kill comes this much later than the last, so that they fall all through a save.
    const STAGGER: Duration = Duration::from_micros(53);
    if let Some(home) = env::var_os(SAVER_HOME) {
        keep_saving(home.as_ref());
        return;
    }

    let home = Home::new();
    let key = clean_key();
    for kill in 0..100 {
        let last_reported = kill_a_saver(&home, STAGGER * kill);
        let progress = home.folders().open_progress();
        assert!(progress.messages.is_empty(), "{:?}", progress.messages);
        assert!(progress.best(&key).unwrap().ticks <= last_reported);
    }
}

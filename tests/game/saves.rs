//! Progress and settings outlast damage, newer releases, full disks and each other.

use std::fs;

use ggez::input::keyboard::KeyCode;
use gilrs::Button as Pad;
use rolly::input::{Bindings, Button, Command};
use rolly::storage::{Folders, LevelFile, Medal, Record, RecordKey};
use rolly::text::Source;
use rolly::tuning::Difficulty;

use crate::command_line::Home;
use crate::level_files::CLEAN;
use crate::scene::*;

const PROGRESS: &str = "data/rolly/progress.json";

pub fn key_at(text: &str, difficulty: Difficulty) -> RecordKey {
    let loaded = LevelFile::Disk("a.toml".into())
        .load_from(Source::new("a.toml", text), &TUNING)
        .unwrap();
    RecordKey::new(&loaded, &TUNING, difficulty, 1)
}

fn key(text: &str) -> RecordKey {
    key_at(text, Difficulty::Normal)
}

fn took(ticks: u32) -> Record {
    Record {
        slowed: false,
        ticks,
    }
}

fn folders(home: &Home) -> Folders {
    Folders::within(&home.path(""))
}

#[test]
fn a_record_belongs_to_how_a_level_plays() {
    for same in [
        CLEAN.replace("Ωμέγα", "New"),
        format!("# Hello\n{CLEAN}").replace("'''", "\"\"\""),
        CLEAN.replace("..H", "..h"),
    ] {
        assert_eq!(key(&same), key(CLEAN), "{same}");
    }
    for (old, new) in [
        ("..H", ".H."),
        ("..v", ".~v"),
        ("2.0", "2.5"),
        ("twice-", ""),
        ("format = 1", "seed = 2"),
    ] {
        assert_ne!(key(&CLEAN.replace(old, new)), key(CLEAN), "{new}");
    }
    assert_ne!(key_at(CLEAN, Difficulty::Hard), key(CLEAN));
}

#[test]
fn the_best_run_is_kept_and_a_slowed_one_never_beats_one_at_full_speed() {
    let mut progress = folders(&Home::new()).progress();
    let slowed = Record {
        slowed: true,
        ticks: 100,
    };
    let before = [slowed, took(900), took(950), slowed, took(800)]
        .map(|record| progress.change(|it| it.offer(&key(CLEAN), record)));
    assert_eq!(
        before,
        [
            None,
            Some(slowed),
            Some(took(900)),
            Some(took(900)),
            Some(took(900))
        ]
    );
    assert_eq!(
        [1200, 1201, 1680, 1681].map(|ticks| took(ticks).medal(Some(10.0))),
        [Medal::Gold, Medal::Silver, Medal::Silver, Medal::Bronze]
    );
}

#[test]
fn running_copies_do_not_erase_each_others_records() {
    let home = Home::new();
    let keys: Vec<RecordKey> = (1..=40)
        .map(|seed| key(&CLEAN.replace("format = 1", &format!("seed = {seed}"))))
        .collect();
    std::thread::scope(|scope| {
        for share in keys.chunks(10) {
            let mut progress = folders(&home).progress();
            scope.spawn(move || {
                share
                    .iter()
                    .for_each(|key| _ = progress.change(|it| it.offer(key, took(500))))
            });
        }
    });
    let progress = folders(&home).progress();
    assert!(keys.iter().all(|key| progress.best(key) == Some(took(500))));
}

#[test]
fn a_file_cut_anywhere_is_kept_aside_and_the_last_good_copy_is_used() {
    let home = Home::new();
    folders(&home)
        .progress()
        .change(|it| it.offer(&key(CLEAN), took(500)));
    let whole = home.read(PROGRESS);
    for (number, length) in (0..whole.len()).step_by(13).enumerate() {
        let progress = folders(home.write(PROGRESS, &whole[..length])).progress();
        assert!(
            progress.best(&key(CLEAN)) == Some(took(500))
                && progress.messages[0].contains("last good copy")
        );
        assert_eq!(
            home.read(&format!("{PROGRESS}.damaged-{}", number + 1)),
            whole[..length]
        );
    }
}

#[test]
fn a_file_from_a_newer_version_is_never_overwritten() {
    let (home, newer) = (Home::new(), "{\"format\": 2, \"worlds\": []}");
    let mut progress = folders(home.write(PROGRESS, newer)).progress();
    progress.change(|it| it.offer(&key(CLEAN), took(500)));
    assert!(
        progress.messages.len() == 2
            && progress
                .messages
                .iter()
                .all(|it| it.contains("newer version"))
    );
    assert_eq!(
        (home.read(PROGRESS).as_str(), progress.best(&key(CLEAN))),
        (newer, Some(took(500)))
    );
}

#[test]
fn a_failed_save_says_so_and_goes_out_with_the_next_that_works() {
    let home = Home::new();
    let mut progress = folders(&home).progress();
    home.write("data", "a file where the folder should be");
    progress.change(|it| it.offer(&key(CLEAN), took(500)));
    assert!(progress.messages[0].contains("Could not save"));
    fs::remove_file(home.path("data")).unwrap();
    progress.change(|_| ());
    assert_eq!(folders(&home).progress().best(&key(CLEAN)), Some(took(500)));
}

#[test]
fn no_bindings_can_take_away_pause_or_the_menus_and_a_clash_swaps() {
    let mut bindings = Bindings::default();
    assert!(
        !bindings.bind(Command::Dash, Button::Pad(Pad::Start))
            && !bindings.bind(Command::Up, Button::Key(KeyCode::Escape))
    );
    assert!(bindings.bind(Command::Retry, Button::Pad(Pad::South)));
    let on_pad = [Command::Retry, Command::Dash, Command::Confirm]
        .map(|action| bindings.shown(action, true).unwrap());
    assert_eq!(
        on_pad,
        [Pad::South, Pad::Select, Pad::South].map(Button::Pad)
    );

    let home = Home::new();
    home.write(
        "config/rolly/settings.json",
        r#"{"format": 1, "dead_zone": 9, "bindings": {"Confirm": [], "Pause": []}}"#,
    );
    let settings = folders(&home).settings();
    assert!(
        settings.dead_zone == 0.5
            && [Command::Confirm, Command::Pause].iter().all(|&it| settings
                .bindings
                .buttons(it)
                .count()
                > 1)
    );
}

/// One sample of each stored format, as first released. They must open, whole, for ever.
#[test]
fn stored_samples_still_open() {
    let fixtures = std::path::Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/format-1"
    ));
    let loaded = LevelFile::Disk(fixtures.join("level.toml"))
        .load(&TUNING)
        .unwrap();
    assert_eq!(
        (
            loaded.level.paintable(),
            loaded.level.starts[1]
                .ball
                .brain
                .as_ref()
                .unwrap()
                .choices
                .len()
        ),
        (25, 3)
    );

    let home = Home::new();
    home.write(PROGRESS, fs::read(fixtures.join("progress.json")).unwrap());
    home.write(
        "config/rolly/settings.json",
        fs::read(fixtures.join("settings.json")).unwrap(),
    );
    let (progress, settings) = (folders(&home).progress(), folders(&home).settings());
    assert_eq!(
        progress.best(&RecordKey::new(&loaded, &TUNING, Difficulty::Hard, 1)),
        Some(Record {
            slowed: true,
            ticks: 1234
        })
    );
    assert_eq!(
        (settings.music, settings.bindings.shown(Command::Dash, true)),
        (0.3, Some(Button::Pad(Pad::RightTrigger2)))
    );

    let mut projector = rolly::replay::Playback::new(
        rolly::storage::read_replay(&fixtures.join("replay.rolly"))
            .unwrap()
            .into(),
    );
    projector.wind_to(projector.length());
    assert_eq!(
        (
            projector.board.painted(),
            projector.view(999.0).status.outcome
        ),
        (25, rolly::mode::Outcome::Won)
    );
    assert!(projector.view(1.0).balls[1].aim.is_some());
}

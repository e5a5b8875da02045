//! Finding the brains beside a level, noticing them change, and knowing the wrong kind of file.

use std::fs;

use rolly::storage::LevelFile;

use crate::scene::{GAME_DATA, assert_says};
use crate::support::home::{FAILURE, Home};

const LEVEL: &str = include_str!("../fixtures/cases/brain-case.toml");
const BRAIN: &str = "action,rank\nrest,1";

#[test]
fn a_brain_is_found_whatever_its_letter_case() {
    for file_name in ["Lurker.csv", "LURKER.CSV", "lurker.Csv"] {
        let home = Home::new();
        home.write("a.toml", LEVEL).write(file_name, BRAIN);
        home.json("sim a.toml --seconds 1 --record a.rolly");
        home.run("replay a.rolly --verify").assert_succeeds();
    }
}

#[test]
fn a_file_is_found_whether_or_not_its_accents_are_joined_to_their_letters() {
    const JOINED: &str = "\u{e9}te";
    const APART: &str = "e\u{301}te";
    for (typed, stored) in [(JOINED, APART), (APART, JOINED)] {
        let level = format!("map = 'P..H'\n[legend.H]\nbrain = '{typed}'");
        for folder in ["levels", "resources/brains"] {
            let home = Home::new();
            home.write(&format!("data/rolly/levels/{stored}.toml"), &level);
            home.write(&format!("data/rolly/{folder}/{stored}.csv"), BRAIN);
            home.run(&format!("check {typed}")).assert_succeeds();
        }
    }
}

#[test]
fn a_brain_given_for_a_level_is_called_a_csv_file() {
    let home = Home::new();
    home.write("b.CSV", BRAIN);
    let ran = home.run("sim b.CSV");
    ran.assert_fails(FAILURE, "this is a CSV file, not a level");
}

/// Other systems' disks cannot usually hold both.
#[test]
#[cfg(target_os = "linux")]
fn brains_that_differ_only_by_case_are_both_named_unless_one_is_spelt_exactly() {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home.write("Lurker.csv", BRAIN).write("LURKER.csv", BRAIN);
    let ran = home.run("check a.toml");
    ran.assert_fails(FAILURE, "`LURKER.csv` and `Lurker.csv` differ only");

    home.write("lurker.csv", BRAIN);
    home.run("check a.toml").assert_succeeds();
}

#[test]
fn a_brain_that_comes_changes_or_goes_is_noticed_even_in_a_crowded_folder() {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    let others: Vec<String> = (0..150).map(|number| format!("{number}.csv")).collect();
    for name in &others {
        home.write(name, "");
    }
    let level = LevelFile::Disk(home.path("a.toml"));
    let mut watcher = level.watch();
    home.write("notes.txt", "no brain");
    assert!(!watcher.check_now());
    assert!(level.load(&GAME_DATA).is_err());

    home.write("Lurker.CSV", BRAIN);
    assert!(watcher.check_now());
    assert!(level.load(&GAME_DATA).is_ok());

    fs::rename(home.path("Lurker.CSV"), home.path("other.csv")).unwrap();
    assert!(watcher.check_now());
    fs::remove_file(home.path("other.csv")).unwrap();
    assert!(watcher.check_now());
    for name in &others {
        home.write(name, BRAIN);
        assert!(watcher.check_now(), "{name}");
    }
}

/// A home with a replay, a picture, a sound and other files that are not text.
fn home_with_binaries() -> Home {
    let home = Home::new();
    home.json("sim 1-1 --seconds 0.1 --record run.rolly");
    home.json("sim 1-1 --seconds 0.1 --runs 1 --heatmap heat.png");
    home.run("replay run.rolly --sound mix.wav")
        .assert_succeeds();
    home.write("renamed.toml", home.read_bytes("run.rolly"));
    home.write("sheet.xlsx", b"PK\x03\x04\x14\0\0\0\x08\0");
    home.write("program", Vec::from_iter(0..=u8::MAX));

    let mut long_replay = home.read_bytes("run.rolly");
    long_replay.resize(rolly::text::MAX_BYTES + 1, 0);
    home.write("long.rolly", long_replay);
    home
}

#[test]
fn a_command_that_wants_text_says_what_a_binary_file_is_and_leaves_it_alone() {
    let home = home_with_binaries();
    let before = home.snapshot();
    for (file, saying) in [
        ("run.rolly", "rolly replay run.rolly"),
        ("long.rolly", "this is a replay"),
        ("renamed.toml", "this is a replay"),
        ("heat.png", "this is a picture"),
        ("mix.wav", "this is a sound"),
        ("sheet.xlsx", "as CSV"),
        ("program", "this is a binary file"),
    ] {
        for command in ["play", "edit", "check", "sim", "sim 1-1 --stick"] {
            let ran = home.run(&format!("{command} {file}"));
            ran.assert_fails(FAILURE, saying);
            assert!(ran.err.is_ascii(), "{command} {file}: {}", ran.err);
        }
    }
    assert!(home.snapshot() == before);
}

#[test]
fn replay_says_what_another_file_is() {
    let home = home_with_binaries();
    home.write("a.toml", LEVEL);
    let ran = home.run("replay a.toml");
    ran.assert_fails(FAILURE, "not a Rolly replay");
    assert_says(&ran.err, "rolly play a.toml");
    home.write("empty.rolly", "");
    let ran = home.run("replay empty.rolly");
    ran.assert_fails(FAILURE, "this is an empty file");
    let ran = home.run("replay heat.png --verify");
    ran.assert_fails(FAILURE, "this is a picture, not a Rolly replay");
}

#[test]
fn text_is_text_in_utf_16_or_with_a_pictures_first_letters() {
    let home = Home::new();
    let marked = "\u{feff}map = 'P..'".encode_utf16();
    home.write(
        "le.toml",
        Vec::from_iter(marked.clone().flat_map(u16::to_le_bytes)),
    );
    home.write("be.toml", Vec::from_iter(marked.flat_map(u16::to_be_bytes)));
    home.run("check le.toml be.toml").assert_succeeds();

    // A bitmap starts with `BM`.
    home.write("bm.toml", "BM = 1\nmap = 'P..'");
    let ran = home.run("check bm.toml");
    ran.assert_fails(FAILURE, "unknown key");
}

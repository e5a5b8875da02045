//! Replay files that are forged, damaged, too large, or from another release.

use std::cell::{Cell, RefCell};

use proptest::prelude::*;
use rolly::level::ModeKind;
use rolly::replay::{Playback, Replay, ReplayError, Verdict};
use rolly::sim::Tick;
use rolly::storage::LevelFile;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::support::film::{record_game, watch};
use crate::support::fuzz::{odd_value, seeded_cases, value_count, with_value_replaced};
use crate::support::headless::HeadlessWindow;
use crate::support::home::{FAILURE, Home};
use crate::support::replay_file::{bytes_of, file_from, gunzipped, gzipped, json_of};

const FORMAT_1_SAMPLE: &[u8] = include_bytes!(
    "../fixtures/format-1/released/data/rolly/replays/04cb0291bc2682bb-normal-1-227.rolly"
);

/// Three seconds of a one-player game.
fn short_game(level: &LevelFile) -> Replay {
    let (replay, _) = record_game(level, 1, 3.0);
    replay
}

/// Three seconds of level 1-6.
fn sample() -> Replay {
    short_game(&LevelFile::built_in(ModeKind::Campaign)[5])
}

fn open(json: &Value) -> Result<Replay, ReplayError> {
    Replay::read_from(&file_from(json)[..])
}

fn format_1_json() -> Value {
    serde_json::from_slice(&gunzipped(FORMAT_1_SAMPLE)).unwrap()
}

fn open_format_1(json: &Value) -> Result<Replay, ReplayError> {
    Replay::read_from(&gzipped(json.to_string().as_bytes())[..])
}

/// A copy of `json` with `value` at the JSON pointer `place`.
#[track_caller]
fn edited(json: &Value, place: &str, value: Value) -> Value {
    let mut json = json.clone();
    *json.pointer_mut(place).expect(place) = value;
    json
}

/// Changes one of the player's recorded inputs. Returns the first tick that the change affects.
fn forge_an_input(json: &mut Value) -> Tick {
    // A change of control part of the way into the game: the ticks before it, and the control.
    let change = &mut json["chunks"][0]["inputs"]["controls"][0][20];
    change[1]["stick"] = json!([0.123, 0.456]);
    change[0].as_u64().unwrap() as Tick + 1
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let mut json = json_of(&sample());
    assert_eq!(open(&json).unwrap().verify(), Verdict::Same);
    let tick = forge_an_input(&mut json);
    assert_eq!(open(&json).unwrap().verify(), Verdict::DiffersAt(tick));
}

#[test]
fn verifying_covers_all_that_a_viewer_is_shown() {
    let json = json_of(&sample());
    for (place, value) in [
        ("/setting/theme/sky", json!(0)),
        ("/setting/hud/top_bar", json!("hidden")),
        ("/setting/tiles/0/0", json!(1)),
        ("/chunks/0/events/0/0", json!(0)),
        ("/chunks/0/film/tracks/0/columns/0/9", json!(99)),
        ("/chunks/0/film/tracks/1/look/colour", json!(0)),
        ("/chunks/0/film/statuses/0/1/outcome", json!("won")),
        ("/chunks/0/film/intensities/0/1/0", json!(2.0)),
    ] {
        let forged = open(&edited(&json, place, value)).expect(place);
        assert_eq!(forged.verify(), Verdict::ShowsSomethingElse, "{place}");
    }
}

#[test]
fn a_replay_of_either_format_with_another_name_or_paint_rule_does_not_verify() {
    let old = format_1_json();
    let new = json_of(&sample());
    for (key, value) in [("name", json!("Huge")), ("rule", json!("toggle"))] {
        let forged_old = open_format_1(&edited(&old, &format!("/{key}"), value.clone()));
        assert_eq!(forged_old.unwrap().verify(), Verdict::Mislabelled, "{key}");
        let forged_new = open(&edited(&new, &format!("/setting/{key}"), value));
        assert_eq!(forged_new.unwrap().verify(), Verdict::Mislabelled, "{key}");
    }
}

#[test]
fn a_replay_from_other_rules_says_so_and_can_still_be_watched() {
    let mut json = json_of(&sample());
    json["recipe"]["rules"] = json!("0-older");
    json["recipe"]["level"] = json!("a level that this release cannot read");

    let replay = open(&json).unwrap();
    assert_eq!(replay.verify(), Verdict::RulesChanged);
    assert!(Playback::new(replay.into()).view(2.0).balls.len() > 1);
}

/// A release that adds a state to balls, or a field to anything, must still open today's files. So
/// today's reader must do without the last columns and fields, as that one will do without its own.
#[test]
fn a_film_with_fewer_or_more_columns_and_fields_still_plays() {
    let mut json = json_of(&sample());
    let expected = Playback::new(sample().into()).view(2.0).balls;

    let film = &mut json["chunks"][0]["film"];
    film.as_object_mut().unwrap().remove("shots").unwrap();
    film["lanes"] = json!([1, 2, 3]);
    let players_columns = film["tracks"][0]["columns"].as_array_mut().unwrap();
    players_columns.pop();
    let enemys_columns = film["tracks"][1]["columns"].as_array_mut().unwrap();
    enemys_columns.push(json!([1, 0, -1]));

    let replay = open(&json).unwrap();
    assert_eq!(Playback::new(replay.into()).view(2.0).balls, expected);
}

/// Checks that `rolly replay --verify` fails on a file of these bytes, and names `cause`.
#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let home = Home::new();
    home.write("b.rolly", bytes);
    let ran = home.run("replay b.rolly --verify");
    ran.assert_fails(FAILURE, cause);
}

#[test]
fn a_bad_replay_gets_a_clear_error() {
    for whole in [&bytes_of(&sample()), FORMAT_1_SAMPLE] {
        assert_refused(&whole[..whole.len() / 2], "cut short or damaged");
    }
    assert_refused(b"hello", "not a Rolly replay");
    assert_refused(b"", "not a Rolly replay");
    let newer = edited(&json_of(&sample()), "/format", json!(3));
    assert_refused(&file_from(&newer), "needs a newer Rolly");
}

#[test]
fn a_damaged_byte_is_noticed_on_opening_unless_it_changes_nothing() {
    let original = sample();
    let whole = bytes_of(&original);
    let mut refused = 0;
    let places = (0..whole.len()).step_by(37);
    for place in places.clone() {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        match Replay::read_from(&damaged[..]) {
            // Gzip's header has a date and the like, which nothing reads.
            Ok(opened) => assert_eq!(json_of(&opened), json_of(&original), "byte {place}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > places.count() * 9 / 10);
}

#[test]
fn a_replay_that_is_too_large_or_unpacks_to_too_much_is_refused() {
    const MIB: usize = 1 << 20;
    // A part is a JSON array or object. Each file is small packed, but over a limit unpacked.
    assert_refused(&gzipped(&b"[]".repeat(700_000)), "600000 parts");
    assert_refused(&gzipped(&b" ".repeat(33 * MIB)), "limit of 32 MiB");
    let long_name = json!(" ".repeat(33 * MIB));
    let swollen = edited(&json_of(&sample()), "/setting/name", long_name);
    assert_refused(&file_from(&swollen), "limit of 32 MiB");

    // A file with a length but no contents takes no room on the disk.
    let home = Home::new();
    let huge = std::fs::File::create(home.path("huge.rolly")).unwrap();
    huge.set_len(513 * MIB as u64).unwrap();
    let ran = home.run("replay huge.rolly --verify");
    ran.assert_fails(FAILURE, "limit of 512 MiB");
}

/// Corrupts one value in each of many copies of `sample`. Every copy that still opens is verified
/// and watched, which may give any result but a panic.
fn fuzz(sample: &Value, open: fn(&Value) -> Result<Replay, ReplayError>) {
    const CASES: u32 = 1000;
    let home = Home::new();
    let window = RefCell::new(HeadlessWindow::new(home.folders()));
    let watched = Cell::new(0);
    proptest!(seeded_cases(CASES), |(nth in 1..=value_count(sample), odd in odd_value())| {
        if let Ok(replay) = open(&with_value_replaced(sample, nth, &odd)) {
            replay.verify();
            watch(replay, &mut window.borrow_mut());
            watched.set(watched.get() + 1);
        }
    });
    assert!(
        watched.get() > CASES / 10,
        "only {} reached the viewer",
        watched.get()
    );
}

#[test]
fn no_replay_makes_the_reader_the_viewer_or_the_verifier_panic() {
    for mode in ModeKind::iter() {
        let levels = LevelFile::built_in(mode);
        fuzz(&json_of(&short_game(levels.last().unwrap())), open);
    }
    fuzz(&format_1_json(), open_format_1);
}

/// The sample is twelve seconds of a raid, and so has two chunks. It must open for ever.
#[test]
fn the_sample_of_format_2_opens_whole() {
    let bytes = include_bytes!("../fixtures/format-2/raid.rolly");
    let mut playback = Playback::new(Replay::read_from(&bytes[..]).unwrap().into());
    assert_eq!(playback.replay.setting.name, "The Keep");
    assert_eq!(playback.length(), 12.0);
    playback.jump_to(12.0);
    assert_eq!(playback.board().painted(), 291);

    let view = playback.view(12.0);
    assert_eq!(view.players().count(), 2);
    assert_eq!(view.status.standings.len(), 7);
    assert!(!view.props.is_empty() && !view.status.gauges.is_empty());
}

//! Recording, showing and verifying a game.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use rolly::audio::EventSounds;
use rolly::grid::Vec2;
use rolly::level::ModeKind;
use rolly::replay::{Playback, Replay, Unreadable, Verdict};
use rolly::round::{BallView, View};
use rolly::sim::{Board, Tick, seconds};
use rolly::storage::LevelFile;
use serde_json::{Value, json};

use crate::scene::*;
pub use crate::support::film::film;
use crate::support::fuzz::{odd_value, seeded, with_value_replaced};
use crate::support::home::{FAILURE, Home};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The JSON inside a replay of three seconds of level 1-6.
fn sample_json() -> Value {
    let level = &LevelFile::built_in(ModeKind::Campaign)[5];
    let (replay, _) = film(level, 1, 3.0);
    let bytes = replay.to_bytes().unwrap();
    let mut json = String::new();
    GzDecoder::new(&bytes[..])
        .read_to_string(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

fn open(json: &Value) -> Result<Replay, Unreadable> {
    Replay::from_bytes(&gzipped(json.to_string().as_bytes()))
}

fn target_of(ball: &BallView) -> Vec2 {
    ball.aim.unwrap_or_default().aim.target()
}

/// Winds to the moment of a still from the live game, and checks that the replay shows the same.
fn assert_shows(playback: &mut Playback, live: &View, live_board: &Board) {
    /// Seconds added so that rounding cannot land in the frame before.
    const NUDGE: f32 = 1e-4;
    playback.wind_to(live.seconds);
    let shown = playback.view(live.seconds + NUDGE);

    assert!(playback.board.unpainted().eq(live_board.unpainted()));
    assert_eq!(shown.status, live.status);
    assert_eq!(shown.balls.len(), live.balls.len());
    for (shown_ball, live_ball) in shown.balls.iter().zip(&live.balls) {
        assert_near(shown_ball.pos, live_ball.pos, 0.02);
        assert_near(target_of(shown_ball), target_of(live_ball), 0.2);
    }
}

#[test]
fn every_campaign_replay_is_small_verifies_and_shows_what_happened_in_any_order() {
    for file in LevelFile::built_in(ModeKind::Campaign) {
        let name = file.name();
        let (recorded, stills) = film(&file, 1, 30.0);
        let bytes = recorded.to_bytes().unwrap();
        let bytes_a_minute = bytes.len() as f32 / seconds(recorded.ticks) * 60.0;
        assert!(bytes_a_minute < 200_000.0, "{name}: {bytes_a_minute}");

        let reopened = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(reopened.verify(), Verdict::Same, "{name}");

        let mut playback = Playback::new(Arc::new(reopened));
        for (view, board) in &stills {
            assert_shows(&mut playback, view, board);
        }
        for (view, board) in stills.iter().rev().step_by(9) {
            assert_shows(&mut playback, view, board);
        }
    }
}

/// Changes one of the player's inputs, and returns the first tick that feels it.
fn forge_an_input(json: &mut Value) -> Tick {
    let players_inputs = &mut json["recipe"]["inputs"][0];
    let Some([ticks_before, control]) = players_inputs[20].as_array_mut().map(Vec::as_mut_slice)
    else {
        panic!("an input is a tick and a control");
    };
    control["stick"] = json!([0.123, 0.456]);
    ticks_before.as_u64().unwrap() as Tick + 1
}

#[test]
fn verifying_names_the_first_tick_that_differs() {
    let mut json = sample_json();
    let tick = forge_an_input(&mut json);
    assert_eq!(open(&json).unwrap().verify(), Verdict::DiffersAt(tick));
}

#[test]
fn verifying_notices_a_film_that_the_inputs_do_not_give() {
    let mut json = sample_json();
    json["film"]["tracks"][0]["columns"][0][9] = json!(99);
    assert_eq!(open(&json).unwrap().verify(), Verdict::FilmDiffers);
}

#[test]
fn a_replay_from_other_rules_says_so_and_can_still_be_watched() {
    let mut json = sample_json();
    forge_an_input(&mut json);
    json["recipe"]["rules"] = json!("0-older");
    json["recipe"]["level"] = json!("a level that this release cannot read");

    let replay = open(&json).unwrap();
    assert_eq!(replay.verify(), Verdict::RulesChanged);
    let shown = Playback::new(Arc::new(replay)).view(2.0);
    assert!(shown.balls.len() > 1);
}

/// The replay of a game that needs a designer's own level, brain and resources.
fn home_made_replay() -> Vec<u8> {
    let map = room(9, 5, &[(1, 1, 'P'), (9, 5, 'H')]);
    let home = Home::new();
    home.write("a.toml", file(&map, "[legend.H]\nbrain = 'own'"));
    home.write("own.csv", "action,rank\nhunt,1");
    home.write("data/rolly/resources/balls.toml", "[player]\nthrust = 25");
    home.json("sim a.toml --autopilot --record a.rolly");
    home.read_bytes("a.rolly")
}

#[test]
fn a_replay_stands_alone() {
    let elsewhere = Home::new();
    elsewhere.write("a.rolly", home_made_replay());
    assert_says(&elsewhere.run("replay a.rolly --verify").out, "verified");
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let home = Home::new();
    home.write("b.rolly", bytes);
    let ran = home.run("replay b.rolly --verify");
    ran.assert_fails(FAILURE, cause);
}

#[test]
fn a_bad_replay_gets_a_clear_error() {
    let whole = home_made_replay();
    assert_refused(&whole[..whole.len() / 2], "cut short or damaged");
    assert_refused(b"hello", "not a Rolly replay");
    assert_refused(&gzipped(br#"{"format": 2}"#), "needs a newer Rolly");
}

#[test]
fn a_replay_that_unpacks_to_too_much_is_refused() {
    const MIB: usize = 1 << 20;
    assert_refused(&gzipped(&b"[]".repeat(700_000)), "600000 parts");
    assert_refused(&gzipped(&b" ".repeat(33 * MIB)), "limit of 32 MiB");
}

/// Shows and sounds a replay at its start, beyond its end, and back in the middle.
fn watch(replay: Replay) {
    let mut playback = Playback::new(Arc::new(replay));
    for time in [0.0, 9.0, 1.01] {
        let events = playback.wind_to(time);
        EventSounds::default().hear(&events, &playback.view(time));
    }
}

#[test]
fn no_replay_makes_the_reader_the_viewer_or_the_verifier_panic() {
    let sample = sample_json();
    proptest!(seeded(1200), |(nth in 1..260usize, odd in odd_value())| {
        if let Ok(replay) = open(&with_value_replaced(&sample, nth, &odd)) {
            replay.verify();
            watch(replay);
        }
    });
}

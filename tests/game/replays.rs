//! Recording, showing and verifying a game.

use std::cell::{Cell, RefCell};
use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use rolly::grid::Vec2;
use rolly::input::Command;
use rolly::level::ModeKind;
use rolly::replay::{Playback, Replay, Unreadable, Verdict};
use rolly::round::BallView;
use rolly::screen::Viewer;
use rolly::sim::{Tick, seconds};
use rolly::storage::LevelFile;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::film::{Still, record_game};
use crate::support::fuzz::{odd_value, seeded_cases, value_count, with_value_replaced};
use crate::support::headless::HeadlessWindow;
use crate::support::home::{FAILURE, Home};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The JSON inside a replay of three seconds of level 1-6.
fn sample_json() -> Value {
    json_of_a_short_game(&LevelFile::built_in(ModeKind::Campaign)[5])
}

/// Records three seconds of a one-player game, and returns the JSON inside the replay file.
fn json_of_a_short_game(level: &LevelFile) -> Value {
    let (replay, _) = record_game(level, 1, 3.0);
    let bytes = replay.to_bytes().unwrap();
    let mut json = String::new();
    GzDecoder::new(&bytes[..])
        .read_to_string(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

/// Packs `json` as a replay file, and reads that file.
fn open_replay(json: &Value) -> Result<Replay, Unreadable> {
    Replay::from_bytes(&gzipped(json.to_string().as_bytes()))
}

/// The point at which a ball aims, or zero if it is not aiming.
fn target_of(ball: &BallView) -> Vec2 {
    ball.aim.unwrap_or_default().aim.target()
}

/// Winds to the moment of a still from the live game, and checks that the replay shows the same.
fn assert_shows(playback: &mut Playback, still: &Still) {
    let live = &still.view;
    playback.wind_to(live.seconds);
    let shown = still.replayed_view(playback);

    assert!(playback.board.unpainted().eq(still.board.unpainted()));
    assert_eq!(shown.status, live.status);
    assert_eq!(shown.balls.len(), live.balls.len());
    // A replay stores rounded numbers, so places match only to within a fraction of a tile.
    for (shown_ball, live_ball) in shown.balls.iter().zip(&live.balls) {
        assert_vec2_near(shown_ball.pos, live_ball.pos, 0.02);
        assert_vec2_near(target_of(shown_ball), target_of(live_ball), 0.2);
    }
}

#[test]
fn every_campaign_replay_is_small_verifies_and_shows_what_happened_in_any_order() {
    const MAX_BYTES_A_MINUTE: f32 = 200_000.0;
    for file in LevelFile::built_in(ModeKind::Campaign) {
        let name = file.name();
        let (recorded, stills) = record_game(&file, 1, 30.0);
        let bytes = recorded.to_bytes().unwrap();
        let bytes_a_minute = bytes.len() as f32 / seconds(recorded.ticks) * 60.0;
        assert!(
            bytes_a_minute < MAX_BYTES_A_MINUTE,
            "{name}: {bytes_a_minute}"
        );

        let reopened = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(reopened.verify(), Verdict::Same, "{name}");

        let mut playback = Playback::new(Arc::new(reopened));
        // A still is how the live game looked at one moment. Go forwards, then jump back.
        for still in &stills {
            assert_shows(&mut playback, still);
        }
        for still in stills.iter().rev().step_by(9) {
            assert_shows(&mut playback, still);
        }
    }
}

/// Changes one of the player's recorded inputs in a replay's JSON. Returns the first tick that the
/// change affects.
fn forge_an_input(json: &mut Value) -> Tick {
    /// Which change of control to forge: one part of the way into the game.
    const FORGED_INPUT: usize = 20;
    // The recipe is the half of a replay that holds what it takes to play the game again.
    let players_inputs = &mut json["recipe"]["inputs"][0];
    let Some([ticks_before, control]) = players_inputs[FORGED_INPUT]
        .as_array_mut()
        .map(Vec::as_mut_slice)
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
    assert_eq!(
        open_replay(&json).unwrap().verify(),
        Verdict::DiffersAt(tick)
    );
}

#[test]
fn verifying_notices_recorded_motion_that_the_inputs_do_not_produce() {
    let mut json = sample_json();
    // The film is the replay's record of what happened. Change one number of the first ball's.
    json["film"]["tracks"][0]["columns"][0][9] = json!(99);
    assert_eq!(open_replay(&json).unwrap().verify(), Verdict::FilmDiffers);
}

#[test]
fn a_replay_from_other_rules_says_so_and_can_still_be_watched() {
    let mut json = sample_json();
    // Other rules are blamed only if the game cannot be played again the same, so spoil it too.
    forge_an_input(&mut json);
    json["recipe"]["rules"] = json!("0-older");
    json["recipe"]["level"] = json!("a level that this release cannot read");

    let replay = open_replay(&json).unwrap();
    assert_eq!(replay.verify(), Verdict::RulesChanged);
    let shown = Playback::new(Arc::new(replay)).view(2.0);
    assert!(shown.balls.len() > 1);
}

/// The replay of a game that needs a designer's own level, brain and resources.
fn home_made_replay() -> Vec<u8> {
    let map = room(9, 5, &[(1, 1, 'P'), (9, 5, 'H')]);
    let home = Home::new();
    home.write("a.toml", level_text(&map, "[legend.H]\nbrain = 'own'"));
    home.write("own.csv", "action,rank\nhunt,1");
    home.write("data/rolly/resources/balls.toml", "[player]\nthrust = 25");
    home.json("sim a.toml --autopilot --record a.rolly");
    home.read_bytes("a.rolly")
}

#[test]
fn a_replay_verifies_without_the_files_that_its_game_was_played_from() {
    let elsewhere = Home::new();
    elsewhere.write("a.rolly", home_made_replay());
    assert_says(&elsewhere.run("replay a.rolly --verify").out, "verified");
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
    let whole = home_made_replay();
    assert_refused(&whole[..whole.len() / 2], "cut short or damaged");
    assert_refused(b"hello", "not a Rolly replay");
    assert_refused(&gzipped(br#"{"format": 2}"#), "needs a newer Rolly");
}

#[test]
fn a_replay_that_unpacks_to_too_much_is_refused() {
    const MIB: usize = 1 << 20;
    // A part is a JSON array or object. Each file is small packed, but over a limit unpacked.
    assert_refused(&gzipped(&b"[]".repeat(700_000)), "600000 parts");
    assert_refused(&gzipped(&b" ".repeat(33 * MIB)), "limit of 32 MiB");
}

/// Plays a short replay past its end in the real viewer, overlay and all, then seeks back into it.
/// Returns the text of the last frame.
fn watch(replay: Replay, window: &mut HeadlessWindow) -> Vec<String> {
    let mut viewer = Viewer::new(Arc::new(replay), &window.shell);
    window.press(Command::Overlay);
    // Seconds for each frame: the start, two moments in the middle, and a jump past the end.
    for dt in [0.0, 1.01, 1.01, 9.0] {
        window.frame(&mut viewer, dt);
    }
    window.press(Command::MenuLeft);
    let picture = window.frame(&mut viewer, 0.01);
    picture.texts().map(String::from).collect()
}

#[test]
fn the_viewer_plays_seeks_and_draws_the_overlay() {
    let texts = watch(
        open_replay(&sample_json()).unwrap(),
        &mut HeadlessWindow::new(),
    )
    .join("|");
    // The sample's level, and the overlay's label for the default lead in `aim.toml`.
    assert_says(&texts, "The Bullring");
    assert_says(&texts, "velocity × 0.25");
    // The clock reads 0:01.0, two seconds before the end. Its characters are drawn last first.
    assert_says(&texts, "0|.|1|0|:|0");
}

/// Records a short replay of `level`, and corrupts one JSON value in each of many copies. Every
/// copy that still opens is verified and watched, which may give any result but a panic.
fn fuzz_replay_of(level: &LevelFile) {
    const CASES: u32 = 1000;
    let sample = json_of_a_short_game(level);
    let window = RefCell::new(HeadlessWindow::new());
    let watched = Cell::new(0);
    proptest!(seeded_cases(CASES), |(nth in 1..=value_count(&sample), odd in odd_value())| {
        if let Ok(replay) = open_replay(&with_value_replaced(&sample, nth, &odd)) {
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
        fuzz_replay_of(levels.last().unwrap());
    }
}

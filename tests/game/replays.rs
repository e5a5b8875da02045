//! Recording, showing, verifying and hearing a game.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use proptest::prelude::*;
use rolly::level::ModeKind;
use rolly::replay::{Playback, Recorder, Replay, Unreadable, Verdict};
use rolly::round::{Round, View};
use rolly::sim::{Board, ticks};
use rolly::storage::LevelFile;
use serde_json::{Value, json};

use crate::command_line::Home;
use crate::scene::*;

/// The autopilot's game, and how it looked at every 30th tick.
pub fn film(file: &LevelFile, players: usize, seconds: f32) -> (Replay, Vec<(View, Board)>) {
    let loaded = file.load(&TUNING).unwrap();
    let mut round = Round::new(&loaded.level, &TUNING, players, 1);
    let mut recorder = Recorder::new(&loaded.source, &loaded.level, &TUNING, &round);
    let (mut pilots, mut stills) = (round.pilots(TUNING.skill("novice").unwrap(), 1), Vec::new());
    while !round.is_over() && round.world.tick < ticks(seconds) {
        let controls = round.ask(&mut pilots);
        round.tick(&controls);
        recorder.record(&round, &controls);
        stills.extend(
            round
                .world
                .tick
                .is_multiple_of(30)
                .then(|| (round.view(1.0), round.world.board.clone())),
        );
    }
    (recorder.finish(&round).unwrap(), stills)
}

fn packed(json: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    packer
        .write_all(json)
        .and_then(|()| packer.finish())
        .unwrap()
}

fn sample() -> Value {
    let bytes = film(&LevelFile::built_in(ModeKind::Campaign)[5], 1, 3.0)
        .0
        .to_bytes()
        .unwrap();
    let mut json = String::new();
    flate2::read::GzDecoder::new(&bytes[..])
        .read_to_string(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

fn opened(json: &Value) -> Result<Replay, Unreadable> {
    Replay::from_bytes(&packed(json.to_string().as_bytes()))
}

#[test]
fn every_campaign_replay_is_small_verifies_and_shows_what_happened_in_any_order() {
    for file in LevelFile::built_in(ModeKind::Campaign) {
        let (replay, stills) = film(&file, 1, 30.0);
        let bytes = replay.to_bytes().unwrap();
        assert!(
            bytes.len() as f32 / replay.ticks as f32 * 7200.0 < 200_000.0,
            "{}: {}",
            replay.name,
            bytes.len()
        );
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(replay.verify(), Verdict::Same, "{}", replay.name);

        let mut projector = Playback::new(Arc::new(replay));
        for (view, board) in stills.iter().chain(stills.iter().rev().step_by(9)) {
            projector.wind_to(view.seconds);
            let shown = projector.view(view.seconds + 1e-4);
            assert!(
                board.unpainted().eq(projector.board.unpainted())
                    && shown.status == view.status
                    && shown.balls.len() == view.balls.len()
            );
            for (shown, ball) in shown.balls.iter().zip(&view.balls) {
                assert_near(shown.pos, ball.pos, 0.02);
                assert_near(
                    shown.aim.unwrap_or_default().aim.target(),
                    ball.aim.unwrap_or_default().aim.target(),
                    0.2,
                );
            }
        }
    }
}

#[test]
fn verifying_names_the_first_tick_that_differs_or_says_that_the_rules_changed() {
    let mut json = sample();
    let input = &mut json["recipe"]["inputs"][0][20];
    input[1]["stick"] = json!([0.123, 0.456]);
    let tick = input[0].as_u64().unwrap() as u32 + 1;
    assert_eq!(opened(&json).unwrap().verify(), Verdict::DiffersAt(tick));
    json["recipe"]["rules"] = json!("0-older");
    json["recipe"]["level"] = json!("a level that this release cannot read");
    let replay = opened(&json).unwrap();
    assert_eq!(replay.verify(), Verdict::RulesChanged);
    assert!(
        Playback::new(Arc::new(replay)).view(2.0).balls.len() > 1,
        "it can still be watched"
    );

    let mut forged = sample();
    forged["film"]["tracks"][0]["columns"][0][9] = json!(99);
    assert_eq!(opened(&forged).unwrap().verify(), Verdict::FilmDiffers);
}

#[test]
fn a_replay_stands_alone_and_a_bad_one_gets_a_clear_error() {
    let home = Home::new();
    home.write("own.csv", "action,rank\nhunt,1")
        .write("data/rolly/resources/balls.toml", "[player]\nthrust = 25");
    home.write(
        "a.toml",
        file(
            &room(9, 5, &[(1, 1, 'P'), (9, 5, 'H')]),
            "[legend.H]\nbrain = 'own'",
        ),
    )
    .json("sim a.toml --autopilot --record a.rolly");
    let bytes = std::fs::read(home.path("a.rolly")).unwrap();

    let elsewhere = Home::new();
    assert!(
        elsewhere
            .write("a.rolly", &bytes)
            .run("replay a.rolly --verify")
            .out
            .contains("verified")
    );
    let bad = [
        (bytes[..bytes.len() / 2].to_vec(), "cut short or damaged"),
        (packed(&b"[]".repeat(700_000)), "600000 parts"),
        (b"hello".to_vec(), "not a Rolly replay"),
        (packed(br#"{"format": 2}"#), "needs a newer Rolly"),
        (packed(&vec![b' '; 33 << 20]), "limit of 32 MiB"),
    ];
    for (bytes, cause) in bad {
        elsewhere
            .write("b.rolly", bytes)
            .run("replay b.rolly --verify")
            .assert_fails(1, cause);
    }
}

#[test]
fn a_runs_mix_is_never_silent_and_never_clips() {
    let home = Home::new();
    for level in ["1-6", "2-6", "3-6", "4-6", "5-6", "6-6"] {
        home.json(&format!(
            "sim {level} --autopilot --seconds 20 --record a.rolly"
        ));
        assert_eq!(home.run("replay a.rolly --sound a.wav").status, 0);
        let samples = hound::WavReader::open(home.path("a.wav"))
            .unwrap()
            .into_samples::<i16>();
        let samples: Vec<f32> = samples
            .map(|sample| f32::from(sample.unwrap()) / 32768.0)
            .collect();
        let loudness =
            |part: &[f32]| (part.iter().map(|it| it * it).sum::<f32>() / part.len() as f32).sqrt();
        let quietest = samples
            .chunks_exact(48_000)
            .map(loudness)
            .fold(1.0, f32::min);
        let peak = samples
            .iter()
            .fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        assert!(
            quietest > 0.01 && (0.2..0.95).contains(&peak),
            "{level}: {quietest} to {peak}"
        );
    }
}

/// Puts `with` in place of the `index`th value of a tree, counting down `index` on the way.
pub fn replace_value(json: &mut Value, index: &mut usize, with: &Value) {
    *index = index.wrapping_sub(1);
    match json {
        _ if *index == 0 => *json = with.clone(),
        // Long lists are all alike, and would crowd out everything else.
        Value::Array(items) => items
            .iter_mut()
            .take(3)
            .for_each(|item| replace_value(item, index, with)),
        Value::Object(fields) => fields
            .values_mut()
            .for_each(|field| replace_value(field, index, with)),
        _ => {}
    }
}

pub fn odd_value() -> impl Strategy<Value = Value> {
    let odd = [
        json!(0),
        json!(-1),
        json!(7),
        json!(i32::MAX),
        json!(u64::MAX),
        json!(1e38),
        json!(null),
        json!([]),
        json!("../x"),
        json!({}),
    ];
    prop::sample::select(odd.to_vec())
}

#[test]
fn no_replay_makes_the_reader_the_viewer_or_the_verifier_panic() {
    let sample = sample();
    proptest!(seeded(1200), |(mut index in 1..260usize, with in odd_value())| {
        let mut json = sample.clone();
        replace_value(&mut json, &mut index, &with);
        if let Ok(replay) = opened(&json) {
            replay.verify();
            let mut projector = Playback::new(Arc::new(replay));
            for time in [0.0, 9.0, 1.01] {
                rolly::audio::EventSounds::default().hear(&projector.wind_to(time), &projector.view(time));
            }
        }
    });
}

//! Recording, showing and verifying a game.

use std::sync::Arc;

use rolly::grid::Vec2;
use rolly::input::Command;
use rolly::level::ModeKind;
use rolly::replay::{Playback, Recorder, Replay, Verdict};
use rolly::round::{BallView, Round};
use rolly::screen::Viewer;
use rolly::sim::{seconds, ticks};
use rolly::storage::{LevelFile, read_replay};
use rolly::tuning::AimOffset;

use crate::scene::*;
use crate::support::film::{Still, record_game, watch};
use crate::support::headless::HeadlessWindow;
use crate::support::home::Home;
use crate::support::replay_file::bytes_of;

/// Level 1-6, which has enemies that predict.
fn the_bullring() -> LevelFile {
    LevelFile::built_in(ModeKind::Campaign).remove(5)
}

/// The point at which a ball aims, or zero if it is not aiming.
fn target_of(ball: &BallView) -> Vec2 {
    ball.aim.unwrap_or_default().aim.target()
}

/// Winds to the moment of a still from the live game, and checks that the replay shows the same.
fn assert_shows(playback: &mut Playback, still: &Still) {
    let live = &still.view;
    playback.jump_to(live.seconds);
    let shown = still.replayed_view(playback);

    assert!(playback.board().unpainted().eq(still.board.unpainted()));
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
        let bytes = bytes_of(&recorded);
        let bytes_a_minute = bytes.len() as f32 / seconds(recorded.ticks()) * 60.0;
        assert!(
            bytes_a_minute < MAX_BYTES_A_MINUTE,
            "{name}: {bytes_a_minute}"
        );

        let reopened = Replay::read_from(&bytes[..]).unwrap();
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

#[test]
fn playing_through_passes_every_event_once() {
    let (replay, stills) = record_game(&LevelFile::built_in(ModeKind::Turf)[0], 1, 35.0);
    let mut playback = Playback::new(Arc::new(replay));
    let mut board = playback.board().clone();
    for still in &stills {
        for event in playback.play_to(still.view.seconds) {
            board.apply(&event);
        }
        assert!(
            board
                .tiles()
                .iter()
                .all(|(at, _)| board.spot(at) == still.board.spot(at))
        );
        assert_eq!(playback.play_to(still.view.seconds), []);
    }
}

/// So long a game has more chunks than playback keeps boards for.
#[test]
fn a_long_game_seeks_to_any_moment_from_any_other() {
    const SECONDS: f32 = 400.0;
    /// Stills to leap by. It is a prime, so that going round and round hits ever new ones.
    const LEAP: usize = 997;
    let home = Home::new();
    // The drifters unpaint faster than the player can paint.
    let map = room(
        12,
        8,
        &[(1, 1, 'P'), (9, 5, 'D'), (9, 7, 'D'), (11, 2, 'D')],
    );
    let keys = "[legend.P]\ntoughness = 1000\nthrust = 6\n[legend.D]\nunpaints = 0.1\ntoughness = 1000\nfragile = false";
    home.write("a.toml", level_text(&map, keys));
    let (replay, stills) = record_game(&LevelFile::Disk(home.path("a.toml")), 1, SECONDS);
    assert_eq!(replay.ticks(), ticks(SECONDS));

    let mut playback = Playback::new(Arc::new(replay));
    for leap in 1..100 {
        assert_shows(&mut playback, &stills[leap * LEAP % stills.len()]);
    }
}

#[test]
fn an_hour_of_four_player_play_records_opens_and_seeks() {
    const MAX_BYTES: usize = 40_000_000;
    let home = Home::new();
    // Under `toggle`, four players never get the board finished.
    let map = room(16, 9, &[(1, 1, 'P'), (9, 5, 'H'), (15, 8, 'D')]);
    let tough = "toughness = 1000\nfragile = false\nmight = 0.01";
    let keys =
        format!("paint = 'toggle'\n[legend.P]\n{tough}\n[legend.H]\n{tough}\n[legend.D]\n{tough}");
    home.write("a.toml", level_text(&map, &keys));
    let result = home.json("sim a.toml --skill novice --players 4 --seconds 3600 --record a.rolly");
    assert_eq!(result["seconds"], 3600.0);
    assert!(home.read_bytes("a.rolly").len() < MAX_BYTES);

    let mut playback = Playback::new(read_replay(&home.path("a.rolly")).unwrap().into());
    for time in [1800.0, 0.0, 3600.0] {
        playback.jump_to(time);
        assert_eq!(playback.view(time).players().count(), 4);
    }
    assert_eq!(result["painted"], playback.board().painted());
}

#[test]
fn crowded_games_record_and_verify() {
    for (case, options) in [
        (
            "raid-4p-replay-too-long",
            "--skill human --players 4 --seconds 240",
        ),
        ("win-too-big-for-replay", "--stick right.csv"),
    ] {
        let home = Home::new();
        let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
        home.write(
            "a.toml",
            std::fs::read(cases.join(format!("{case}.toml"))).unwrap(),
        );
        home.write("right.csv", "seconds,x,y\n0,1,0");
        home.json(&format!("sim a.toml {options} --record a.rolly"));
        assert_says(&home.run("replay a.rolly --verify").out, "verified");
    }
}

#[test]
fn a_game_that_was_retuned_verifies_and_shows_the_new_intensities() {
    let loaded = the_bullring().load(&GAME_DATA).unwrap();
    let mut round = Round::new(&loaded.level, &GAME_DATA, 1, 1);
    let mut recorder = Recorder::new(&loaded.source, &loaded.level, &GAME_DATA, &round);
    for second in 0..4 {
        // Twice between two ticks, as when the game is frozen.
        round.retune(AimOffset {
            velocity: 9,
            intent: 0,
        });
        round.retune(AimOffset {
            velocity: second,
            intent: 2 * second,
        });
        for _ in 0..ticks(1.0) {
            let controls = [push(1.0, second as f32 - 1.5)];
            round.tick(&controls);
            recorder.record(&round, &controls);
        }
    }
    let bytes = bytes_of(&recorder.finish(&round).unwrap());
    let replay = Replay::read_from(&bytes[..]).unwrap();
    assert_eq!(replay.verify(), Verdict::Same);

    let mut playback = Playback::new(Arc::new(replay));
    assert_eq!(playback.view(3.5).intensities, round.view(1.0).intensities);
    assert_ne!(playback.view(0.5).intensities, round.view(1.0).intensities);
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

#[test]
fn the_viewer_plays_seeks_and_draws_the_overlay() {
    let (replay, _) = record_game(&the_bullring(), 1, 3.0);
    let home = Home::new();
    let mut window = HeadlessWindow::new(home.folders());
    watch(replay, &mut window);
    // The level's name, and the overlay's label for the default lead in `aim.toml`.
    window.assert_shows("The Bullring");
    window.assert_shows("velocity × 0.25");
    // Two seconds before the end.
    window.assert_clock_reads("0:01.0");
}

#[test]
fn the_page_buttons_leap_through_a_match_whose_progress_is_shown() {
    let (replay, _) = record_game(&LevelFile::built_in(ModeKind::Turf)[0], 1, 100.0);
    let home = Home::new();
    let mut window = HeadlessWindow::new(home.folders());
    window.open(Viewer::new(Arc::new(replay), &window.shell));
    // Paused, so that no time passes.
    window.press(&[Command::Confirm]);
    window.press(&[Command::NextPage; 3]);
    window.press(&[Command::PreviousPage]);
    window.assert_shows("0:10.0 of 1:40.0");
}

//! What holds for every mode, and for several players together.

use std::collections::BTreeSet;

use rolly::grid::vec2;
use rolly::level::ModeKind;
use rolly::mode::Outcome;
use rolly::replay::{Playback, Verdict};
use rolly::round::{AutopilotRun, Round};
use rolly::sim::{Ball, BallId, ticks};
use rolly::storage::LevelFile;
use strum::IntoEnumIterator;

use crate::scene::*;
use crate::support::film::film;
use crate::support::samples::levels;

#[test]
fn four_players_fit_on_every_campaign_level_and_finish_it() {
    for level in levels(ModeKind::Campaign) {
        let round = Round::new(&level, &DATA, 4, 1);
        let players: Vec<&Ball> = round.seats.iter().map(|&id| round.world.ball(id)).collect();
        let cells: BTreeSet<_> = players.iter().map(|ball| ball.cell()).collect();
        assert_eq!(cells.len(), 4, "{}", level.name);
        let markings: BTreeSet<_> = players
            .iter()
            .map(|ball| ball.spec.look.marking.to_string())
            .collect();
        assert_eq!(markings.len(), 4, "{}", level.name);

        // Autopilots do not take turns, which a puzzle needs.
        if !level.paint.is_puzzle() {
            let outcome = AutopilotRun::prove(&level, &DATA, 4).outcome;
            assert_eq!(outcome, Outcome::Won, "{}", level.name);
        }
    }
}

#[test]
fn players_share_lives_and_an_enemy_reads_the_stick_of_the_one_it_hunts() {
    const HUNTER: BallId = BallId(2);
    let map = "
P..........P.H
..............";
    let mut scene = Scene::with_players(map, "[legend.H]\nthrust = 0\ncommit = 0\nreaction = 0", 2);
    let right_and_off_the_top = [push(1.0, 0.0), push(0.0, -1.0)];
    scene.tick_all(&right_and_off_the_top);
    assert_eq!(scene.aim(HUNTER).intent, vec2(0.0, -2.0));

    for _ in 0..ticks(0.5) {
        scene.tick_all(&right_and_off_the_top);
    }
    assert_eq!(scene.lives(), 2);
    assert_eq!(scene.aim(HUNTER).intent, vec2(2.0, 0.0));
}

#[test]
fn a_game_for_two_replays_in_every_mode() {
    /// Seconds added so that rounding cannot land in the frame before.
    const NUDGE: f32 = 1e-4;
    for mode in ModeKind::iter() {
        let (replay, stills) = film(&LevelFile::built_in(mode)[1], 2, 25.0);
        assert_eq!(replay.verify(), Verdict::Same, "{mode}");

        let live = &stills.last().unwrap().view;
        let shown = Playback::new(replay.into()).view(live.seconds + NUDGE);
        assert_eq!(shown.hud, mode.info().hud, "{mode}");
        assert_eq!(shown.status, live.status, "{mode}");
        assert_eq!(shown.props.len(), live.props.len(), "{mode}");
    }
}

#[test]
fn a_level_must_have_what_its_mode_needs_and_nothing_of_anothers() {
    let mistakes = [
        ("P.+", "mode = 'raid'", "a raid level needs a portal"),
        ("P.", "mode = 'conquest'", "a conquest level needs a well"),
        ("P=W", "mode = 'conquest'", "this well has no ring"),
        (
            "P.*",
            "mode = 'campaign'",
            "a portal does nothing in this mode",
        ),
        ("P.W", "mode = 'turf'", "set mode = \"conquest\""),
        (
            "P..",
            "mode = 'turf'\npaint = 'twice'",
            "turf is played with one coat",
        ),
    ];
    for (map, keys, message) in mistakes {
        let problems = parse(&file(map, keys)).unwrap_err();
        assert_says(&problems.to_string(), message);
    }
}

#[test]
fn no_mode_changes_how_a_players_ball_would_think() {
    for mode in ModeKind::iter() {
        let round = Round::new(&levels(mode)[0], &DATA, 1, 1);
        let player = round.world.ball(round.seats[0]);
        assert_eq!(player.wits, DATA.tuning.player().wits, "{mode}");
    }
}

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
use crate::support::film::record_game;
use crate::support::samples::built_in_levels;

#[test]
fn four_players_fit_on_every_campaign_level_and_finish_it() {
    const PLAYERS: usize = 4;
    const SEED: u64 = 1;
    for level in built_in_levels(ModeKind::Campaign) {
        let round = Round::new(&level, &GAME_DATA, PLAYERS, SEED);
        let players: Vec<&Ball> = round.seats.iter().map(|&id| round.world.ball(id)).collect();
        // Each player has a tile of its own to start on, and a marking of its own.
        let cells: BTreeSet<_> = players.iter().map(|ball| ball.cell()).collect();
        assert_eq!(cells.len(), PLAYERS, "{}", level.name);
        let markings: BTreeSet<_> = players
            .iter()
            .map(|ball| ball.spec.look.marking.to_string())
            .collect();
        assert_eq!(markings.len(), PLAYERS, "{}", level.name);

        // Several autopilots undo each other's paint on a puzzle level.
        if !level.paint.is_puzzle() {
            let outcome = AutopilotRun::best_attempt(&level, &GAME_DATA, PLAYERS)
                .round
                .outcome;
            assert_eq!(outcome, Outcome::Won, "{}", level.name);
        }
    }
}

#[test]
fn players_share_lives_and_an_enemy_reads_the_stick_of_the_one_it_hunts() {
    /// Tiles by which a hunter aims ahead for a full stick: `intent_intensity` in `aim.toml`.
    const LEAD: f32 = 2.0;
    const HUNTER: BallId = BallId(2);
    let map = "
P..........P.H
..............";
    let mut scene = Scene::with_players(map, "[legend.H]\nthrust = 0\ncommit = 0\nreaction = 0", 2);
    // The second player starts nearer to the hunter, and rolls off the top edge.
    let right_and_off_the_top = [push(1.0, 0.0), push(0.0, -1.0)];
    scene.tick_all(&right_and_off_the_top);
    assert_eq!(scene.aim(HUNTER).intent, vec2(0.0, -LEAD));

    for _ in 0..ticks(0.5) {
        scene.tick_all(&right_and_off_the_top);
    }
    // The fall has cost one of three shared lives, and the hunter reads the first player's stick.
    assert_eq!(scene.lives(), 2);
    assert_eq!(scene.aim(HUNTER).intent, vec2(LEAD, 0.0));
}

#[test]
fn a_game_for_two_replays_in_every_mode() {
    const PLAYERS: usize = 2;
    for mode in ModeKind::iter() {
        let (replay, stills) = record_game(&LevelFile::built_in(mode)[1], PLAYERS, 25.0);
        assert_eq!(replay.verify(), Verdict::Same, "{mode}");

        // A still is how the live game looked at one moment. A prop is anything drawn that is
        // neither a ball nor a tile.
        let last_still = stills.last().unwrap();
        let live = &last_still.view;
        let shown = last_still.replayed_view(&mut Playback::new(replay.into()));
        assert_eq!(shown.hud, mode.info().hud, "{mode}");
        assert_eq!(shown.status, live.status, "{mode}");
        assert_eq!(shown.props.len(), live.props.len(), "{mode}");
    }
}

#[test]
fn a_level_must_have_what_its_mode_needs_and_nothing_meant_for_another_mode() {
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
        let problems = parse_level(&level_text(map, keys)).unwrap_err();
        assert_says(&problems.to_string(), message);
    }
}

#[test]
fn a_players_ball_has_the_same_senses_and_timing_in_every_mode() {
    for mode in ModeKind::iter() {
        let round = Round::new(&built_in_levels(mode)[0], &GAME_DATA, 1, 1);
        let player = round.world.ball(round.seats[0]);
        assert_eq!(player.wits, GAME_DATA.tuning.player().wits, "{mode}");
    }
}

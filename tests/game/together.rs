//! Co-op, and Turf.

use std::collections::BTreeSet;

use rolly::grid::vec2;
use rolly::level::{Level, ModeKind, Side};
use rolly::mode::Outcome;
use rolly::replay::Verdict;
use rolly::round::{AutopilotRun, Round};
use rolly::sim::{Control, Loot, LootKind, ticks};
use rolly::storage::LevelFile;
use rolly::text::Source;
use rolly::tuning::{Action, Overrides, Tuning};
use strum::IntoEnumIterator;

use crate::campaign::levels;
use crate::command_line::Home;
use crate::replays::film;
use crate::scene::*;

#[test]
fn four_players_fit_on_every_campaign_level_and_finish_it() {
    for level in levels(ModeKind::Campaign) {
        let round = Round::new(&level, &TUNING, 4, 1);
        let balls = || round.seats.iter().map(|&seat| &round.world.balls[seat]);
        assert_eq!(
            balls()
                .map(|ball| ball.cell())
                .collect::<BTreeSet<_>>()
                .len(),
            4,
            "{}",
            level.name
        );
        assert_eq!(
            balls()
                .map(|ball| ball.spec.look.marking as u8)
                .collect::<BTreeSet<_>>()
                .len(),
            4
        );
        // Autopilots do not take turns, which a puzzle needs.
        assert!(
            level.paint.is_puzzle()
                || AutopilotRun::prove(&level, &TUNING, 4).outcome == Outcome::Won,
            "{}",
            level.name
        );
    }
}

#[test]
fn players_share_lives_and_an_enemy_reads_the_stick_of_the_one_it_hunts() {
    let mut scene = Scene::of(
        "\nP..........P.H\n..............",
        "[legend.H]\nthrust = 0\ncommit = 0\nreaction = 0",
        2,
    );
    scene.tick_all(&[push(1.0, 0.0), push(0.0, -1.0)]);
    assert_eq!(
        scene.round.minds.get(2).unwrap().aim.unwrap().intent,
        vec2(0.0, -2.0)
    );
    (0..ticks(0.5)).for_each(|_| scene.tick_all(&[push(1.0, 0.0), push(0.0, -1.0)]));
    assert_eq!(
        (
            scene.round.status().lives,
            scene.round.minds.get(2).unwrap().aim.unwrap().intent
        ),
        (2, vec2(2.0, 0.0))
    );
}

/// Turf for four people, of whom only the first ever moves.
fn arena() -> Scene {
    let mut scene = Scene::of(&room(30, 24, &[(1, 1, 'P')]), "mode = 'turf'", 4);
    scene
        .put(0, 3.5, 3.5)
        .put(1, 8.5, 3.5)
        .put(2, 29.5, 23.5)
        .put(3, 27.5, 23.5);
    scene
}

fn score(scene: &Scene, side: u8) -> u32 {
    scene
        .round
        .status()
        .standings
        .iter()
        .find(|it| it.side == Side::Team(side))
        .unwrap()
        .score
}

/// Grows the first ball by way of a gem.
fn feed(scene: &mut Scene, value: f32) {
    scene.round.world.loot.push(Loot {
        sort: LootKind::Gem,
        pos: scene.player().pos,
        value,
    });
    scene.wait(0.02);
}

#[test]
fn a_bigger_ball_is_slower_and_paints_wider_and_a_tile_is_worth_ten() {
    let sweep = |gem: f32| {
        let mut scene = arena();
        feed(scene.put(0, 2.5, 12.5), gem);
        scene.hold(3.0, push(1.0, 0.0));
        let held = scene.round.world.board.held(Side::Team(0));
        assert_eq!(score(&scene, 0), held as u32 * 10 + gem as u32);
        (
            scene.player().size,
            scene.player().vel.x,
            held as f32 / scene.player().pos.x,
            scene.player().radius(),
        )
    };
    let (small, big) = (sweep(0.0), sweep(9999.0));
    assert!(
        (small.1 - (8.0 - 0.4 * small.0)).abs() < 0.1 && small.2 < 1.1,
        "{small:?}"
    );
    assert!(
        big.0 == 4.0 && (big.1 - 6.4).abs() < 0.05 && big.2 > 2.5 && big.3 == 0.76,
        "{big:?}"
    );
}

#[test]
fn only_a_big_enough_ball_swallows_and_farming_one_victim_pays_less_and_less() {
    let mut even = arena();
    assert!(
        saw!(even.hold(1.0, dash(1.0, 0.0)), Hit { .. })
            && !saw!(even, Swallowed { .. })
            && !saw!(even, Cracked { .. })
    );

    let mut scene = arena();
    feed(&mut scene, 500.0);
    let gains = [1, 2].map(|meals| {
        scene.put(0, 3.5, 3.5).put(1, 5.5, 3.5).wait(0.1);
        let loose = |scene: &Scene| {
            score(scene, 0) - 10 * scene.round.world.board.held(Side::Team(0)) as u32
        };
        let before = loose(&scene);
        assert!(scene.until(2.0, push(1.0, 0.0), |scene| {
            when!(scene, Swallowed { ball: 1, by: 0, .. }).len() == meals
        }));
        let gain = loose(&scene) - before;
        assert!(scene.until(1.5, Control::stop(), |scene| scene.ball(1).on_board()));
        assert!((7.0..=14.0).contains(&(scene.ball(1).pos - vec2(16.0, 13.0)).norm()));
        scene.hold(1.6, Control::stop());
        gain
    });
    assert!(
        (200..205).contains(&gains[0]) && (80..85).contains(&gains[1]),
        "{gains:?}"
    );
}

#[test]
fn the_biggest_ball_passes_a_gap_one_tile_wide() {
    let wall: Vec<_> = (1..=24)
        .filter(|&y| y != 12)
        .map(|y| (6, y, '#'))
        .chain([(1, 1, 'P')])
        .collect();
    let mut scene = Scene::of(&room(30, 24, &wall), "mode = 'turf'", 4);
    feed(scene.put(0, 3.5, 12.5), 9999.0);
    assert!(scene.hold(2.0, push(1.0, 0.0)).player().pos.x > 9.0);
}

#[test]
fn a_rival_remembers_a_threat_and_gives_up_a_gem_that_another_will_reach_first() {
    let mut scene = Scene::of(&room(30, 24, &[(1, 1, 'P')]), "mode = 'turf'", 3);
    let doing = |scene: &Scene| scene.round.minds.get(3).unwrap().action;
    feed(scene.put(0, 12.5, 12.5).put(3, 14.5, 12.5), 9999.0);
    assert_eq!(doing(scene.wait(0.4)), Action::Flee);
    assert_eq!(doing(scene.put(0, 1.5, 23.5).wait(0.6)), Action::Flee);
    assert_ne!(doing(scene.wait(1.2)), Action::Flee);

    scene.put(3, 20.5, 12.5).put(0, 2.5, 12.5).round.world.loot = vec![Loot {
        sort: LootKind::Gem,
        pos: vec2(10.5, 12.5),
        value: 900.0,
    }];
    assert_ne!(doing(scene.hold(0.5, push(1.0, 0.0))), Action::Collect);
    assert_eq!(doing(scene.put(0, 1.5, 23.5).wait(0.5)), Action::Collect);
}

#[test]
fn a_fourth_rival_is_one_more_row() {
    let row = Source::new("rivals.csv", "name,colour,speed\nZed,#123456,1.1");
    let tuning = Tuning::load(&Overrides::from([("rivals.csv".into(), row)])).unwrap();
    let level = Level::parse(
        &Source::new(
            "a.toml",
            &file(&room(9, 9, &[(1, 1, 'P')]), "mode = 'turf'"),
        ),
        &tuning,
        &|_| None,
    )
    .unwrap();
    let names: BTreeSet<_> = Round::new(&level, &tuning, 0, 1)
        .status()
        .standings
        .into_iter()
        .map(|it| it.name)
        .collect();
    assert_eq!(
        names,
        ["GravityKid", "Nova", "VoidRider", "Zed"]
            .map(String::from)
            .into()
    );
}

#[test]
fn sim_gives_standings_and_check_plays_a_match_out() {
    let home = Home::new();
    let result = home.json("sim shamrock");
    let scores: Vec<u64> = result["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["score"].as_u64().unwrap())
        .collect();
    assert!(
        result["seconds"] == 120.0
            && result["outcome"] == "lost"
            && scores.len() == 4
            && scores.iter().rev().is_sorted()
    );
    assert_eq!(result["standings"][3]["name"], "Player 1");
    let winners = home.json("sim shamrock --players 0 --runs 4")["skills"][0]["winners"].clone();
    assert_eq!(
        winners
            .as_object()
            .unwrap()
            .values()
            .map(|wins| wins.as_u64().unwrap())
            .sum::<u64>(),
        4
    );
    assert!(
        home.run("check --prove shamrock")
            .out
            .contains("played out in 120.0 s")
    );
}

#[test]
fn a_game_for_two_replays_in_every_mode() {
    for mode in ModeKind::iter() {
        let (replay, stills) = film(&LevelFile::built_in(mode)[1], 2, 25.0);
        assert_eq!(replay.verify(), Verdict::Same, "{mode}");
        let (last, _) = stills.last().unwrap();
        let shown = rolly::replay::Playback::new(replay.into()).view(last.seconds + 1e-4);
        assert_eq!(
            (&shown.status, shown.props.len()),
            (&last.status, last.props.len()),
            "{mode}"
        );
    }
}

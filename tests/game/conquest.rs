//! Wells, followers and classes.

use std::collections::BTreeSet;

use rolly::grid::{Cell, cell, vec2};
use rolly::level::{Level, ModeKind, Side};
use rolly::mode::Outcome;
use rolly::round::{Round, Setup};
use rolly::sim::{BallId, Control, Event, SiteId, Well};
use rolly::tuning::Slot;

use crate::scene::*;
use crate::support::samples::{brain_of, built_in_levels};

const OPPONENT: BallId = BallId(1);
const FIRST_FOLLOWER: BallId = BallId(2);
const OPPONENTS_SIDE: Side = Side::Team(1);
const LEFT_WELL: SiteId = SiteId(0);
const RIGHT_WELL: SiteId = SiteId(1);

fn level_with_two_wells() -> Level {
    let map = room(
        24,
        8,
        &[(1, 1, 'P'), (24, 1, 'P'), (6, 4, 'W'), (19, 4, 'W')],
    );
    good_level(&level_text(&map, "mode = 'conquest'"))
}

/// The index of the named class among those that a player can pick in Conquest.
fn pick_of(class: &str) -> usize {
    let classes = ModeKind::Conquest.picks(&GAME_DATA);
    classes.iter().position(|pick| pick.name == class).unwrap()
}

/// A match between two people, so with no computer rivals, on a level with two wells (capture
/// points). The player is of this `class`, and the opponent is a Striker.
fn duel(class: &str) -> Scene {
    let setup = Setup {
        players: 2,
        picks: vec![pick_of(class), pick_of("Striker")],
        ..Setup::default()
    };
    Scene::from_round(Round::with_setup(
        &level_with_two_wells(),
        &GAME_DATA,
        setup,
    ))
}

fn well(scene: &Scene, id: SiteId) -> &Well {
    scene.world().site(id).as_well().unwrap()
}

/// Captures a well for `ball`'s side: paints the ring of tiles round it, and runs one tick so that
/// the well changes owner.
fn encircle(scene: &mut Scene, ball: BallId, id: SiteId) {
    for tile in well(scene, id).ring.clone() {
        scene.round.world.coat(ball, tile);
    }
    scene.tick(Control::default());
}

#[test]
fn painting_the_ring_takes_a_well_and_holding_every_well_wins() {
    let mut scene = duel("Striker");
    scene
        .put(PLAYER, 5.5, 3.5)
        .roll_to(7.5, 3.5)
        .roll_to(7.5, 5.5)
        .roll_to(5.5, 5.5);
    assert_eq!(well(&scene, LEFT_WELL).owner, None);

    scene.roll_to(5.5, 3.5);
    assert_eq!(well(&scene, LEFT_WELL).owner, Some(PLAYERS_SIDE));

    encircle(&mut scene, PLAYER, RIGHT_WELL);
    assert_eq!(scene.outcome(), Outcome::Won);
}

#[test]
fn when_time_runs_out_more_wells_beat_more_painted_tiles() {
    let without_followers = data_with("conquest.toml", "most_followers = 0");
    let mut scene = Scene::from_round(Round::new(
        &level_with_two_wells(),
        &without_followers,
        2,
        1,
    ));
    encircle(&mut scene, OPPONENT, RIGHT_WELL);
    for x in 1..=24 {
        scene.coat(cell(x, 8));
    }
    scene.wait_until(200.0, |scene| scene.round.is_over());
    assert!(scene.board().held(PLAYERS_SIDE) > scene.board().held(OPPONENTS_SIDE));
    assert_eq!(scene.seconds(), 180.0);
    assert_eq!(scene.round.status().leader().unwrap().side, OPPONENTS_SIDE);
}

#[test]
fn a_well_heals_its_owner() {
    let mut scene = duel("Striker");
    encircle(&mut scene, PLAYER, LEFT_WELL);
    scene.put(PLAYER, 6.5, 4.5).set_health(PLAYER, 0.44);
    assert!(scene.wait(4.0).player().health() < 1.0);
    assert_eq!(scene.wait(1.1).player().health(), 1.0);
}

#[test]
fn a_held_well_grows_a_population_and_spends_it_on_repainting_its_ring_and_on_followers() {
    let mut scene = duel("Striker");
    encircle(&mut scene, PLAYER, LEFT_WELL);
    scene.wait(10.1);
    assert!(well(&scene, LEFT_WELL).population > 2.0);

    let ring_tile = cell(5, 3);
    scene.round.world.coat(OPPONENT, ring_tile);
    scene.wait(1.5);
    assert!(scene.board().is_held_by(ring_tile, PLAYERS_SIDE));
    assert!(well(&scene, LEFT_WELL).population < 1.5);

    scene.wait_until(30.0, |scene| saw!(scene, Born { .. }));
    assert_eq!(scene.ball(FIRST_FOLLOWER).side, PLAYERS_SIDE);
    // Nobody else is moving, so it is a follower that takes the other well.
    scene.wait_until(30.0, |scene| {
        saw!(
            scene,
            Claimed {
                site: RIGHT_WELL,
                ..
            }
        )
    });
}

/// A duel just after the player, of this `class` and at 70% health, has used the ability in `slot`.
/// The opponent stands close by on the right, where the ability is aimed.
fn after_using(class: &str, slot: Slot) -> Scene {
    let mut scene = duel(class);
    scene
        .put(PLAYER, 11.5, 6.5)
        .put(OPPONENT, 12.8, 6.5)
        .set_health(PLAYER, 0.7);
    let mut control = Control {
        aim: vec2(1.0, 0.0),
        ..Control::default()
    };
    control.abilities[slot] = true;
    scene.tick(control);
    scene.wait(0.2);
    scene
}

#[test]
fn a_strikers_shot_hurts() {
    assert_eq!(
        after_using("Striker", Slot::First).ball(OPPONENT).damage,
        0.5
    );
}

#[test]
fn a_strikers_pulse_shoves() {
    assert!(after_using("Striker", Slot::Second).ball(OPPONENT).vel.x > 4.0);
}

#[test]
fn a_daubers_splash_paints() {
    assert!(
        after_using("Dauber", Slot::First)
            .board()
            .held(PLAYERS_SIDE)
            > 8
    );
}

#[test]
fn a_menders_second_ability_heals_it() {
    assert_eq!(after_using("Mender", Slot::Second).player().health(), 1.0);
}

#[test]
fn an_anchored_ball_is_neither_moved_nor_hurt() {
    // A Bulwark's second ability is the anchor. The opponent then dashes into it.
    let mut scene = after_using("Bulwark", Slot::Second);
    let damage_before = scene.player().damage;
    for _ in 0..30 {
        scene.tick_all(&[Control::default(), dash(-1.0, 0.0)]);
    }
    assert!(saw!(scene, Hit { .. }));
    assert_eq!(scene.player().damage, damage_before);
    assert_f32_near(scene.player().pos.x, 11.5, 0.1);
}

#[test]
fn a_brain_weight_that_names_a_stat_takes_its_value_from_each_balls_class() {
    let data = data_with(
        "brains/commander.csv",
        "action,rank,weight\nclaim,1,toughness",
    );
    let setup = Setup {
        players: 0,
        picks: vec![pick_of("Bulwark"), pick_of("Lancer")],
        ..Setup::default()
    };
    let round = Round::with_setup(&level_with_two_wells(), &data, setup);
    for (ball, toughness) in round.world.balls().iter().zip([9.0, 4.0]) {
        assert_eq!(brain_of(&ball.spec).choices[0].weight, toughness);
    }
}

/// Plays a match between two computers, and returns the cells of its tile events in the first 15 s,
/// in order. Also checks that the match ends by its time limit.
fn opening_moves(level: &Level, seed: u64) -> Vec<Cell> {
    let setup = Setup {
        players: 0,
        seed,
        picks: vec![pick_of("Striker"), pick_of("Dauber")],
        ..Setup::default()
    };
    let mut scene = Scene::from_round(Round::with_setup(level, &GAME_DATA, setup));
    scene.wait(15.0);
    let moves = scene
        .log
        .iter()
        .filter_map(|logged| Event::cell(&logged.event))
        .collect();
    scene.wait_until(165.0, |scene| scene.round.is_over());
    moves
}

#[test]
fn computer_matches_end_and_open_differently() {
    let level = &built_in_levels(ModeKind::Conquest)[0];
    let openings: BTreeSet<_> = (0..8).map(|seed| opening_moves(level, seed)).collect();
    assert_eq!(openings.len(), 8);
}

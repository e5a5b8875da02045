//! Wells, followers and classes.

use std::collections::BTreeSet;

use rolly::grid::{Cell, cell, vec2};
use rolly::level::{Level, ModeKind, Side};
use rolly::mode::{Outcome, Setup};
use rolly::round::Round;
use rolly::sim::{BallId, Control, Event, SiteId, Well, ticks};
use rolly::tuning::{Difficulty, Slot};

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
    // The left well is at (6, 4), and its ring is the eight tiles round it. Paint all but one.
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
    let (players, seed) = (2, 1);
    let mut scene = Scene::from_round(Round::new(
        &level_with_two_wells(),
        &without_followers,
        players,
        seed,
    ));
    // The opponent has one well and its ring of 8 tiles. The player has a row of 24 tiles.
    encircle(&mut scene, OPPONENT, RIGHT_WELL);
    for x in 1..=24 {
        scene.coat(cell(x, 8));
    }
    scene.wait_until(200.0, |scene| scene.round.is_over());
    assert!(scene.board().held(PLAYERS_SIDE) > scene.board().held(OPPONENTS_SIDE));
    assert_eq!(scene.seconds(), 180.0, "`seconds` in `conquest.toml`");
    assert_eq!(scene.round.status().leader().unwrap().side, OPPONENTS_SIDE);
}

#[test]
fn a_well_heals_its_owner() {
    let mut scene = duel("Striker");
    encircle(&mut scene, PLAYER, LEFT_WELL);
    // A well mends 0.6 a second, so the lost 56% of a Striker's 5.3 toughness takes just under 5 s.
    scene.put(PLAYER, 6.5, 4.5).set_health(PLAYER, 0.44);
    assert!(scene.wait(4.0).player().health() < 1.0);
    assert_eq!(scene.wait(1.1).player().health(), 1.0);
}

#[test]
fn a_held_well_grows_a_population_and_spends_it_on_repainting_its_ring_and_on_followers() {
    let mut scene = duel("Striker");
    encircle(&mut scene, PLAYER, LEFT_WELL);
    // The population grows by 0.2 a second.
    scene.wait(10.1);
    assert!(well(&scene, LEFT_WELL).population > 2.0);

    // Every 1.4 s, a well can spend one of its population to take back a tile of its ring.
    let ring_tile = cell(5, 3);
    scene.round.world.coat(OPPONENT, ring_tile);
    scene.wait(1.5);
    assert!(scene.board().is_held_by(ring_tile, PLAYERS_SIDE));
    assert!(well(&scene, LEFT_WELL).population < 1.5);

    // At a population of 6, it sends out a follower (a small ball of its own side).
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
    /// `damage` for `bolt`, a Striker's first ability, in `abilities.csv`.
    const BOLT_DAMAGE: f32 = 0.5;
    let scene = after_using("Striker", Slot::First);
    assert_eq!(scene.ball(OPPONENT).damage, BOLT_DAMAGE);
}

#[test]
fn a_strikers_pulse_shoves() {
    let scene = after_using("Striker", Slot::Second);
    // The opponent was at rest. The pulse gave it up to 11 tiles a second, which is now fading.
    assert!(scene.ball(OPPONENT).vel.x > 4.0);
}

#[test]
fn a_daubers_splash_paints() {
    let scene = after_using("Dauber", Slot::First);
    // The splash reaches 1.7 tiles, which covers the block of tiles round the player.
    assert!(scene.board().held(PLAYERS_SIDE) >= 3 * 3);
}

#[test]
fn a_menders_second_ability_heals_it() {
    // The player starts at 70% health.
    assert_eq!(after_using("Mender", Slot::Second).player().health(), 1.0);
}

#[test]
fn an_anchored_ball_is_neither_moved_nor_hurt() {
    // A Bulwark's second ability is the anchor. The opponent then dashes into it.
    let mut scene = after_using("Bulwark", Slot::Second);
    let damage_before = scene.player().damage;
    for _ in 0..ticks(0.25) {
        scene.tick_all(&[Control::default(), dash(-1.0, 0.0)]);
    }
    assert!(saw!(scene, Hit { .. }));
    assert_eq!(scene.player().damage, damage_before);
    // This is where `after_using` put the player.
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
    // A Bulwark's and a Lancer's toughness, from `classes.csv`.
    for (ball, toughness) in round.world.balls().iter().zip([9.0, 4.0]) {
        assert_eq!(brain_of(&ball.spec).choices[0].weight, toughness);
    }
}

/// Plays a match between two computers, and returns the cells of its tile events in the first 15 s,
/// in order. Also checks that the match ends by its time limit.
fn opening_moves(level: &Level, seed: u64) -> Vec<Cell> {
    const OPENING_SECONDS: f32 = 15.0;
    /// `seconds` in `conquest.toml`.
    const MATCH_SECONDS: f32 = 180.0;
    let setup = Setup {
        players: 0,
        seed,
        picks: vec![pick_of("Striker"), pick_of("Dauber")],
        ..Setup::default()
    };
    let mut scene = Scene::from_round(Round::with_setup(level, &GAME_DATA, setup));
    scene.wait(OPENING_SECONDS);
    let moves = scene
        .log
        .iter()
        .filter_map(|logged| Event::cell(&logged.event))
        .collect();
    scene.wait_until(MATCH_SECONDS - OPENING_SECONDS, |scene| {
        scene.round.is_over()
    });
    moves
}

#[test]
fn computer_matches_end_and_open_differently() {
    const MATCHES: usize = 8;
    let level = &built_in_levels(ModeKind::Conquest)[0];
    let openings: BTreeSet<_> = (0..MATCHES as u64)
        .map(|seed| opening_moves(level, seed))
        .collect();
    assert_eq!(openings.len(), MATCHES, "two seeds opened alike");
}

#[test]
fn the_difficulty_changes_the_computers_followers_and_not_the_players() {
    let follower_thrust = |difficulty, side| {
        let setup = Setup {
            difficulty,
            ..Setup::default()
        };
        let mut world = Round::with_setup(&level_with_two_wells(), &GAME_DATA, setup).world;
        let spec = GAME_DATA.conquest.follower.clone();
        let follower = world.spawn(spec, side, vec2(12.5, 4.5));
        world.ball(follower).stats.thrust
    };
    let usual = follower_thrust(Difficulty::Normal, PLAYERS_SIDE);
    assert_eq!(follower_thrust(Difficulty::Easy, PLAYERS_SIDE), usual);
    assert_eq!(follower_thrust(Difficulty::Hard, PLAYERS_SIDE), usual);
    assert!(follower_thrust(Difficulty::Easy, OPPONENTS_SIDE) < usual);
}

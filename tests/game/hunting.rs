//! Enemies find their way, keep their footing, work together, and can be fooled.

use rolly::grid::{Vec2, heading, unit, vec2};
use rolly::sim::{BallId, Control};

use crate::scene::*;

const ENEMY: BallId = BallId(1);

#[test]
fn every_hunter_routes_round_walls_and_pits_and_through_teleporters() {
    let maze = "
        #########
        #P#...#@#
        #.#.#.#.#
        #...#...#
        #########";
    let pit = "
        P._____.@
        .._____..
        .._____..
        .........";
    let teleporter = "
        ###########
        #P.1#1...@#
        ###########";
    let rough_ground = "
        #########
        #P~~O%%@#
        #.<<<<<.#
        #########";
    for map in [maze, pit, teleporter, rough_ground] {
        for enemy in ["C", "H", "B"] {
            let map = map.replace('@', enemy);
            let mut scene = Scene::new(&map, &format!("[legend.{enemy}]\ncommit = 0"));
            assert!(
                scene.try_hold_until(12.0, Control::default(), Scene::was_caught),
                "{map}"
            );
            assert!(!saw!(scene, Fell { ball: ENEMY, .. }), "{map}");
        }
    }
}

#[test]
fn a_teleporter_is_taken_as_a_short_cut() {
    let map = "
        ######################################
        #...1............................1...#
        #P..................................H#
        #....................................#
        ######################################";
    let mut scene = Scene::new(map, "");
    // Rolling the whole way would take nearly 5 s, even at a hunter's top speed of 7.2.
    scene.wait_until(2.5, Scene::was_caught);
    assert!(saw!(scene, Teleported { ball: ENEMY, .. }));
}

#[test]
fn a_hunter_finds_a_long_way_round() {
    let map = "
        ########################################################################
        #P.....................................................................#
        #......................................................................#
        ######################################################################.#
        #......................................................................#
        #H.....................................................................#
        ########################################################################";
    Scene::new(map, "").wait_until(25.0, Scene::was_caught);
}

#[test]
fn an_enemy_left_alone_does_not_fall() {
    // Every kind of tile that could carry an enemy over an edge. Crumbling floor shuts the player
    // off, so that the enemy is left alone.
    let hazards = "
        ###_________________
        #P::...~~~~~..>>>>__
        ###_.@.~~~~~..O...__
        ____...__..<<<<_....
        ____.1.__....%%_..1.
        ____................";
    let own_brain = "";
    let aimless = "brain = 'drifter'";
    for enemy in ["D", "C", "H", "B", "N"] {
        let map = hazards.replace('@', enemy);
        for (seed, brain) in [(0, own_brain), (1, aimless), (2, own_brain), (3, aimless)] {
            let mut scene = Scene::with_seed(&map, &format!("[legend.{enemy}]\n{brain}"), seed);
            scene.wait(60.0);
            let falls = times_of!(scene, Fell { .. });
            assert!(falls.is_empty(), "{enemy}, seed {seed}: fell at {falls:?}");
        }
    }
}

#[test]
fn a_hunter_brakes_when_the_target_lies_over_a_drop() {
    let map = "
        H..........
        ..........P
        ...........";
    // The player cannot move, but its stick points off the board, so the hunter aims there.
    let legend = "[legend.H]\ncommit = 0\n[legend.P]\nthrust = 0\nmass = 100";
    let mut scene = Scene::new(map, legend);
    scene.hold(5.0, push(1.0, -0.6));

    assert!(!saw!(scene, Fell { .. }));
    assert!(
        scene.ball(ENEMY).pos.x > 9.0,
        "it came right up to the player"
    );
}

/// Sends three hunters with this personality at the player in single file. Returns the angle in
/// degrees between the second and the third, seen from the player at the first touch.
fn spread_of_pack(personality: &str) -> f32 {
    const SECOND_HUNTER: BallId = BallId(2);
    const THIRD_HUNTER: BallId = BallId(3);
    let glyphs = [(8, 15, 'P'), (19, 15, 'H'), (21, 15, 'H'), (23, 15, 'H')];
    let legend = format!("[legend.H]\npersonality = '{personality}'");
    let mut scene = Scene::new(&room(30, 30, &glyphs), &legend);
    scene.wait_until(5.0, Scene::was_caught);

    let player = scene.player().pos;
    let to_second = unit(scene.ball(SECOND_HUNTER).pos - player);
    let to_third = unit(scene.ball(THIRD_HUNTER).pos - player);
    to_second.dot(&to_third).min(1.0).acos().to_degrees()
}

#[test]
fn a_pack_spreads_out() {
    // The hunters start in single file, which is a spread of 0°.
    let spread = spread_of_pack("default");
    assert!(spread > 45.0, "{spread}°");
}

#[test]
fn hunters_with_the_loner_personality_stay_in_single_file() {
    let spread = spread_of_pack("loner");
    assert!(spread < 5.0, "{spread}°");
}

/// Holds `before_lock` until a person could have seen the enemy lock on for an attack. Then holds
/// `after_lock` for about half a second, and brakes.
fn run_past(map: &str, before_lock: Control, after_lock: Control) -> Scene {
    /// Seconds that a person takes to react.
    const REACTION_SECONDS: f32 = 0.15;
    let mut scene = Scene::new(map, "");
    scene.hold_until(9.0, before_lock, |scene| scene.is_locked(ENEMY));
    scene.hold(REACTION_SECONDS, before_lock);
    scene.hold(0.55, after_lock);
    scene.hold(0.8, Control::stop());
    scene
}

/// A run in which the player keeps the same control after the enemy has locked on to attack.
fn honest_run(map: &str, approach: Control) -> Scene {
    run_past(map, approach, approach)
}

/// A run in which the player turns back, to the left, once the enemy has locked on to attack.
fn feint(map: &str, approach: Control) -> Scene {
    run_past(map, approach, push(-1.0, 0.0))
}

/// Whether a player who keeps holding `approach` draws an attack within 3 s, and is cracked by it.
fn honest_run_is_hit(map: &str, approach: Control) -> bool {
    let draws_an_attack =
        Scene::new(map, "").try_hold_until(3.0, approach, |scene| scene.is_locked(ENEMY));
    draws_an_attack && honest_run(map, approach).player().cracks() == 1
}

#[test]
fn a_feint_with_no_dash_mostly_beats_a_hunter_where_the_same_run_without_it_is_hit() {
    // A feint is turning back once the enemy has locked on, and an honest run keeps straight on.
    // Try 21 places for the hunter at three speeds each, and feint wherever the honest run is hit.
    let mut hits = 0;
    let mut escapes = 0;
    for x in 5..12 {
        for y in [2, 4, 6] {
            let map = room(40, 14, &[(5, 10, 'P'), (x, y, 'H')]);
            for approach in [push(0.3, 0.0), push(0.45, 0.0), push(0.6, 0.0)] {
                if !honest_run_is_hit(&map, approach) {
                    continue;
                }
                hits += 1;
                if feint(&map, approach).player().cracks() == 0 {
                    escapes += 1;
                }
            }
        }
    }
    assert!(hits >= 20, "only {hits} honest runs were hit");
    assert!(escapes * 2 > hits, "{escapes} escapes of {hits}");
}

#[test]
fn a_feint_sends_a_bruiser_over_an_edge_where_the_same_run_without_it_is_hit() {
    let open_to_the_south = "
        ##################
        #.........B......#
        #................#
        #................#
        #................#
        #...P............#";
    let approach = push(0.3, 0.0);

    let honest = honest_run(open_to_the_south, approach);
    assert_eq!(honest.player().cracks(), 1);
    assert!(honest.ball(ENEMY).on_board());

    let feinted = feint(open_to_the_south, approach);
    assert!(saw!(feinted, Fell { ball: ENEMY, .. }));
    assert_eq!(feinted.player().cracks(), 0);
    assert!(feinted.player().on_board());
}

/// Plays until a bruiser catches the player. Returns the distance in tiles between the catch and
/// where the bruiser aimed early in the chase. `stick_at` gives the player's stick at a time in
/// seconds.
fn forecast_error(map: &str, stick_at: impl Fn(f32) -> Vec2) -> f32 {
    /// A third of a second, after which the aim is noted.
    const RUN_UP_TICKS: u32 = 40;
    let mut scene = Scene::new(map, &format!("[legend.B]\n{NO_DELAY_NO_ATTACK}"));
    for _ in 0..RUN_UP_TICKS {
        scene.tick(Control::push(stick_at(scene.seconds())));
    }
    let target = scene.aim(ENEMY).target();
    let aimed_at = scene.seconds();

    while !scene.was_caught() {
        assert!(scene.seconds() < 10.0, "the player was never caught");
        scene.tick(Control::push(stick_at(scene.seconds())));
    }
    let chase_seconds = scene.seconds() - aimed_at;
    assert!(chase_seconds > 0.8, "too short a chase to tell");
    (scene.player().pos - target).norm()
}

/// Tiles by which a good forecast may miss: about the player's radius.
const MAX_FORECAST_ERROR: f32 = 0.4;

#[test]
fn an_intercept_aim_allows_for_walls_ice_tar_and_belts() {
    for ground_ahead in ['#', '~', '%', '>', '<'] {
        let mut glyphs = vec![(3, 5, 'P'), (12, 14, 'B')];
        for x in 6..=16 {
            glyphs.push((x, 5, ground_ahead));
        }
        let error = forecast_error(&room(20, 16, &glyphs), |_| vec2(0.6, 0.0));
        assert!(
            error < MAX_FORECAST_ERROR,
            "{ground_ahead}: out by {error} tiles"
        );
    }
}

#[test]
fn an_intercept_aim_allows_for_a_turning_stick() {
    const RADIANS_A_SECOND: f32 = 2.0;
    let map = room(30, 30, &[(10, 10, 'P'), (17, 18, 'B')]);
    let error = forecast_error(&map, |seconds| heading(seconds * RADIANS_A_SECOND));
    assert!(error < MAX_FORECAST_ERROR, "out by {error} tiles");
}

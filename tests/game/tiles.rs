//! What each kind of tile does to a ball.

use rolly::grid::{cell, vec2};
use rolly::sim::{BallId, Control};
use rolly::tuning::Tile;

use crate::scene::*;

const PLAIN: &str = "=";
const ICE: &str = "~";
const TAR: &str = "%";
const CRUMBLING: &str = ":";

/// A long corridor of one kind of tile, with the player at its left end. An unpainted tile at the
/// far end keeps the level from being won.
fn lane(glyph: &str) -> Scene {
    let wall = "#".repeat(94);
    let ground = glyph.repeat(90);
    Scene::new(&format!("\n{wall}\n#P{ground}.#\n{wall}"), "")
}

/// The share of a dash's speed that is left after half a second of `control`, on ground of this
/// `glyph`. It is negative if the ball has reversed.
fn speed_kept(glyph: &str, control: Control) -> f32 {
    let mut scene = lane(glyph);
    scene.hold(0.2, dash(1.0, 0.0));
    let dash_speed = scene.player().vel.x;
    scene.hold(0.5, control);
    scene.player().vel.x / dash_speed
}

#[test]
fn ice_keeps_a_ball_sliding() {
    // Damping is 2 on plain floor and 0.3 on ice, so half a second keeps 37% and 86% of the speed.
    assert!(speed_kept(ICE, Control::default()) > 0.85);
    assert!(speed_kept(PLAIN, Control::default()) < 0.38);
}

#[test]
fn a_ball_on_ice_is_slow_to_reverse() {
    // Half a second of full reverse does not halve the speed on ice. On plain floor, it reverses.
    assert!(speed_kept(ICE, push(-1.0, 0.0)) > 0.5);
    assert!(speed_kept(PLAIN, push(-1.0, 0.0)) < 0.0);
}

#[test]
fn tar_slows_a_ball_to_a_crawl() {
    let mut scene = lane(TAR);
    scene.hold(3.0, push(1.0, 0.0));
    // The usual top speed, divided by the drag of tar.
    assert_f32_near(scene.player().vel.x, 9.0 / 3.5, 0.05);
}

#[test]
fn a_conveyor_carries_a_ball() {
    /// Tiles a second: `conveyor_speed` in `rules.toml`.
    const CONVEYOR_SPEED: f32 = 5.0;
    let mut scene = lane(">");
    // Roll on to the conveyor, and let go of the stick.
    scene.hold(0.5, push(1.0, 0.0)).wait(4.0);
    assert_f32_near(scene.player().vel.x, CONVEYOR_SPEED, 0.01);
}

#[test]
fn a_ball_can_roll_against_a_conveyor() {
    let mut scene = lane("<");
    scene.hold(4.0, push(1.0, 0.0));
    // The player's top speed of 9, less the conveyor's 5.
    assert_f32_near(scene.player().vel.x, 4.0, 0.01);
}

/// A ball's speed down the screen, after it has rolled across one conveyor.
fn sideways_speed_from(conveyor: char) -> f32 {
    let mut scene = Scene::new(&room(9, 9, &[(1, 5, 'P'), (2, 5, conveyor)]), "");
    scene.hold(0.8, push(0.4, 0.0));
    scene.player().vel.y
}

#[test]
fn a_conveyor_deflects_a_ball_that_crosses_it() {
    // The stick is straight to the right, so on plain floor this speed would be 0.
    assert!(sideways_speed_from('^') < -1.0);
    assert!(sideways_speed_from('v') > 1.0);
    assert!(sideways_speed_from('V') > 1.0);
}

#[test]
fn a_bumper_kicks_a_player_however_gently_it_is_touched() {
    /// Tiles a second: `bumper_speed` in `rules.toml`.
    const BUMPER_SPEED: f32 = 11.0;
    let map = "
        ##############
        #............#
        #.......P.O..#
        #............#
        ##############";
    let mut scene = Scene::new(map, "");
    scene.hold_until(9.0, push(0.05, 0.0), |scene| {
        saw!(scene, Bumped { ball: PLAYER, .. })
    });
    assert_vec2_near(scene.player().vel, vec2(-BUMPER_SPEED, 0.0), 0.01);
}

#[test]
fn a_bumper_kicks_an_enemy_that_is_nudged_into_it() {
    const CHASER: BallId = BallId(1);
    let map = "
        ##############
        #............#
        #.....P.C.O..#
        #............#
        ##############";
    let mut scene = Scene::new(map, &format!("[legend.C]\n{NO_MOVE_NO_ATTACK}"));
    scene.hold_until(9.0, push(0.2, 0.0), |scene| {
        saw!(scene, Bumped { ball: CHASER, .. })
    });
}

#[test]
fn crumbling_floor_holds_a_quick_ball_and_falls_away_behind_it() {
    let mut scene = lane(CRUMBLING);
    scene.hold(3.0, push(1.0, 0.0));
    assert!(scene.player().on_board());
    assert!(scene.board().is_hole(cell(5, 1)));
}

#[test]
fn crumbling_floor_drops_a_slow_ball_and_grows_back() {
    /// From the first touch until the tile is gone: `crumble` in `rules.toml`.
    const CRUMBLE_SECONDS: f32 = 0.8;
    /// From then until it is back: `regrow` in `rules.toml`.
    const REGROW_SECONDS: f32 = 2.5;
    let mut scene = lane(CRUMBLING);
    scene.roll_to(2.5, 1.5).wait(3.0);

    let touched_at = times_of!(scene, Crumbling { .. })[0];
    let fell_at = times_of!(scene, Fell { .. })[0];
    let regrew_at = times_of!(scene, Regrew { .. })[0];
    assert_f32_near(fell_at - touched_at, CRUMBLE_SECONDS, 0.02);
    assert_f32_near(regrew_at - fell_at, REGROW_SECONDS, 0.02);
    assert_eq!(scene.player().cell(), cell(1, 1), "back on firm ground");
}

#[test]
fn a_teleporter_keeps_the_speed_and_does_not_send_the_ball_straight_back() {
    let map = "
        ##############
        #P.1#..1.....#
        ##############";
    let mut scene = Scene::new(map, "");
    scene.hold_until(2.0, push(1.0, 0.0), |scene| saw!(scene, Teleported { .. }));
    assert_eq!(scene.player().pos, vec2(7.5, 1.5), "on the other `1`");
    // The run-up of a tile and a half gave it about 5.5 tiles a second.
    assert!(scene.player().vel.x > 5.0);

    scene.wait(0.1).hold(1.0, Control::stop());
    assert_eq!(times_of!(scene, Teleported { .. }).len(), 1);
    let skipped = cell(5, 1);
    assert!(scene.board().needs_paint(skipped), "a jump paints nothing");

    // It works the other way too.
    scene.hold_until(2.0, push(-1.0, 0.0), |scene| scene.player().pos.x < 4.0);
}

#[test]
fn a_gate_is_a_wall_until_enough_of_the_board_is_painted() {
    let map = "
        ############
        #..P.G.....#
        ############";
    let mut scene = Scene::new(map, "[legend.G]\nopens_at = 0.4");
    scene.hold(2.0, push(1.0, 0.0));
    assert!(
        scene.player().pos.x < 5.0,
        "held up by the gate in column 5"
    );
    assert!(!saw!(scene, Opened { .. }));

    // The gate needs 40% of the nine floor tiles, which is all four on this side of it.
    scene.hold_until(2.0, push(-1.0, 0.0), |scene| saw!(scene, Opened { .. }));
    assert_eq!(scene.board().painted(), 4);
    assert_eq!(scene.board().tile(cell(5, 1)), Tile::Plain);

    scene.hold(3.0, push(1.0, 0.0));
    assert!(scene.round.is_over());
}

#[test]
fn a_nest_spawns_as_many_enemies_as_its_count_and_no_more() {
    const SECOND_BORN: BallId = BallId(2);
    let map = room(12, 5, &[(1, 1, 'P'), (10, 3, '&')]);
    let legend = "[legend.'&']\nball = 'chaser'\ncount = 2\nevery = 1.5\ncommit = 0";
    let mut scene = Scene::new(&map, legend);
    scene.wait(10.0);

    assert_eq!(times_of!(scene, Born { .. }), [1.5, 3.0]);
    assert_eq!(scene.ball(SECOND_BORN).spec.look.kind, "chaser");
    // What a nest spawns is a working enemy, which goes after the player.
    assert!(scene.was_caught());
}

//! Ramming, attacks and pulses.

use rolly::grid::unit;
use rolly::sim::{BallId, Control};

use crate::scene::*;

const ENEMY: BallId = BallId(1);

/// A narrow room with the player and, seven tiles to the right, one enemy. `enemy` is its glyph,
/// and `legend` is added to its legend entry.
fn lane_with_enemy(enemy: &str, legend: &str) -> Scene {
    let map = "
        ######################
        #....................#
        #P......@............#
        #....................#
        ######################";
    let legend = format!("[legend.{enemy}]\n{legend}");
    Scene::new(&map.replace('@', enemy), &legend)
}

/// The cracks that a motionless chaser has after the player rolls into it at this stick tilt.
fn cracks_from_a_ram(stick: f32) -> u32 {
    let mut scene = lane_with_enemy("C", NO_MOVE_NO_ATTACK);
    scene.hold_until(5.0, push(stick, 0.0), |scene| saw!(scene, Hit { .. }));
    scene.wait(0.1);
    scene.ball(ENEMY).cracks()
}

#[test]
fn a_fast_ram_cracks_and_a_slow_one_only_shoves() {
    // A ram cracks from 5 tiles a second (`ram_speed`). Full stick gives up to 9, and half 4.5.
    assert_eq!(cracks_from_a_ram(1.0), 1);
    assert_eq!(cracks_from_a_ram(0.5), 0);
}

#[test]
fn three_rams_break_an_enemy_into_a_splash_of_paint() {
    /// `immunity` in `rules.toml`: how long a cracked ball cannot crack again.
    const IMMUNE_SECONDS: f32 = 1.0;
    // The enemy is heavy, so that it stays put for the next ram.
    let mut scene = lane_with_enemy("C", &format!("{NO_MOVE_NO_ATTACK}\nmass = 100"));
    for _ in 0..3 {
        // Ram, and then back off for another run-up.
        scene.hold(1.6, push(1.0, 0.0)).hold(0.9, push(-1.0, 0.0));
    }

    let cracks = times_of!(
        scene,
        Cracked {
            ball: ENEMY,
            by: PLAYER,
            ..
        }
    );
    let [first, second, third] = cracks[..] else {
        panic!("cracked at {cracks:?}");
    };
    assert!(second - first >= IMMUNE_SECONDS, "{cracks:?}");
    assert!(third - second >= IMMUNE_SECONDS, "{cracks:?}");
    assert_eq!(times_of!(scene, Broke { ball: ENEMY, .. }), [third]);

    let painted_at = times_of!(scene, Painted { .. });
    let splashed_tiles = painted_at.iter().filter(|&&time| time == third).count();
    // The splash reaches 1.6 tiles, so it takes in the bare rows on both sides of the lane.
    assert!(splashed_tiles >= 6);

    scene.wait(5.0);
    assert!(!scene.ball(ENEMY).on_board(), "a broken enemy stays gone");
}

#[test]
fn a_second_ram_within_a_second_of_a_crack_does_no_harm() {
    // With this much thrust, the player rebounds and rams again at once.
    let legend = format!("{NO_MOVE_NO_ATTACK}\nmass = 100\n[legend.P]\nthrust = 60");
    let mut scene = lane_with_enemy("C", &legend);
    scene.hold_until(1.0, push(1.0, 0.0), |scene| saw!(scene, Cracked { .. }));
    scene.hold(0.9, push(1.0, 0.0));

    let ram_speed = GAME_DATA.tuning.rules.ram_speed;
    let rams = times_of!(scene, Hit { speed, .. } if speed > ram_speed);
    assert_eq!(rams.len(), 2, "{rams:?}");
    assert_eq!(scene.ball(ENEMY).cracks(), 1);
}

/// The scene after the player stops beside a motionless enemy with this glyph, and dashes into it.
fn dash_into(enemy: &str) -> Scene {
    let mut scene = lane_with_enemy(enemy, NO_MOVE_NO_ATTACK);
    scene.roll_to(7.6, 2.5).hold(0.3, dash(0.1, 0.0));
    scene
}

#[test]
fn a_dash_cracks_with_no_run_up() {
    let scene = dash_into("C");
    assert_eq!(times_of!(scene, Cracked { ball: ENEMY, .. }).len(), 1);
    assert!(scene.ball(ENEMY).on_board());
}

#[test]
fn one_dash_breaks_a_drifter_or_a_nibbler() {
    for enemy in ["D", "N"] {
        let scene = dash_into(enemy);
        let cracks = times_of!(scene, Cracked { ball: ENEMY, .. });
        assert_eq!(cracks.len(), 1, "{enemy}");
        assert!(!scene.ball(ENEMY).on_board(), "{enemy}");
    }
}

#[test]
fn a_shove_drops_an_enemy_off_an_edge() {
    let map = "
        ########
        #P....C
        #.######
        ###";
    let mut scene = Scene::new(map, &format!("[legend.C]\n{NO_MOVE_NO_ATTACK}"));
    // This tilt gives about 4 tiles a second, under the 5 at which a ram cracks.
    scene.hold_until(5.0, push(0.45, 0.0), |scene| saw!(scene, Hit { .. }));
    scene.hold(2.0, Control::stop());

    assert!(saw!(scene, Fell { ball: ENEMY, .. }));
    assert!(!saw!(scene, Cracked { .. }));
    assert!(scene.player().on_board());
}

#[test]
fn neither_a_shove_nor_a_wall_cracks_a_player() {
    // With `commit = 0` the chaser never attacks. It only barges the player, hard, into a wall.
    let mut scene = lane_with_enemy("C", "commit = 0\nthrust = 30");
    scene.wait(6.0);

    assert!(saw!(scene, Hit { .. }));
    assert!(saw!(scene, Bounced { ball: PLAYER, .. }));
    assert_eq!(scene.player().cracks(), 0);
}

#[test]
fn an_enemys_attack_cracks_a_player_and_three_cracks_cost_a_life() {
    let mut scene = lane_with_enemy("C", "");
    scene.wait_until(6.0, |scene| scene.player().cracks() == 1);
    assert!(scene.is_locked(ENEMY), "the crack came during an attack");

    scene.wait_until(40.0, |scene| saw!(scene, Broke { ball: PLAYER, .. }));
    assert_eq!(times_of!(scene, Cracked { ball: PLAYER, .. }).len(), 3);
    assert_eq!(scene.lives(), 2, "of three");
}

#[test]
fn a_heavy_bruisers_pulse_frees_a_player_that_it_has_pinned_in_a_corner() {
    let map = room(12, 12, &[(1, 1, 'P'), (4, 4, 'B')]);
    let mut scene = Scene::new(&map, "[legend.B]\nradius = 0.9\nmass = 9");
    scene.wait_until(5.0, |scene| saw!(scene, Pulse { .. }));
    // The two touch at 0.9 + 0.38 tiles between centres, so this leaves a gap of a whole tile.
    scene.wait_until(1.5, |scene| scene.distance_to(ENEMY) > 2.3);
}

#[test]
fn a_bruiser_winds_up_lunges_and_its_pulse_deflects_the_player() {
    /// From the `lunge` row of `abilities.csv`.
    const WINDUP_SECONDS: f32 = 0.5;
    /// From the same row. The pulse comes as the lunge ends.
    const LUNGE_SECONDS: f32 = 0.4;
    let map = room(30, 9, &[(1, 5, 'P'), (8, 3, 'B')]);
    // The bruiser lunges on the spot, so only its pulse can reach the passing player.
    let mut scene = Scene::new(&map, "[legend.B]\nthrust = 0\nburst = 0\nrange = 4.5");
    let mut heading_before = unit(scene.player().vel);
    while !saw!(scene, Pulse { .. }) && scene.seconds() < 5.0 {
        heading_before = unit(scene.player().vel);
        scene.tick(push(0.4, 0.0));
    }

    let wound_up_at = times_of!(scene, WoundUp { .. })[0];
    let lunged_at = times_of!(scene, Dashed { .. })[0];
    let pulsed_at = times_of!(scene, Pulse { .. })[0];
    assert_f32_near(lunged_at - wound_up_at, WINDUP_SECONDS, 0.01);
    assert_f32_near(
        pulsed_at - wound_up_at,
        WINDUP_SECONDS + LUNGE_SECONDS,
        0.01,
    );

    let heading_after = unit(scene.player().vel);
    let turn = heading_before.dot(&heading_after).acos().to_degrees();
    assert!(turn > 35.0, "turned {turn}°");
    assert!(heading_after.y > 0.0, "away from the bruiser");
    assert_eq!(scene.player().cracks(), 0);
}

#[test]
fn no_collision_sends_a_ball_past_the_top_speed() {
    let level = good_level(include_str!("../fixtures/cases/speed-over-60.toml"));
    let mut scene = Scene::from_level(&level);
    let mut fastest: f32 = 0.0;
    for _ in 0..240 {
        scene.tick(dash(1.0, 0.0));
        for ball in scene.world().balls_on_board() {
            fastest = fastest.max(ball.vel.norm());
        }
    }
    assert_f32_near(fastest, 60.0, 1e-4);
}

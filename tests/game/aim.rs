//! Where enemies aim, and how an attack commits to its target.

use rolly::grid::{Vec2, ZERO, heading, unit, vec2};
use rolly::sim::{BallId, Control, ticks};
use rolly::tuning::AimOffset;

use crate::scene::*;

const HUNTER: BallId = BallId(1);

/// A wide room, with a hunter nine tiles below the player and these lines in its legend entry.
fn room_with_hunter(hunter_legend: &str) -> Scene {
    let map = room(60, 60, &[(25, 25, 'P'), (25, 34, 'H')]);
    Scene::new(&map, &format!("[legend.H]\n{hunter_legend}"))
}

/// Swings the stick round, and checks on every tick that a hunter with `hunter_settings` aims ahead
/// of the player by `velocity_intensity` seconds of its velocity, plus `intent_intensity` tiles for
/// a fully tilted stick.
#[track_caller]
fn assert_leads_by(hunter_settings: &str, velocity_intensity: f32, intent_intensity: f32) {
    const RADIANS_PER_TICK: f32 = 0.02;
    /// Short of full, to show that the length of the stick counts as well as its direction.
    const TILT: f32 = 0.8;
    let mut scene = room_with_hunter(&format!("{NO_DELAY_NO_ATTACK}\n{hunter_settings}"));
    for tick in 0..200 {
        let stick = heading(tick as f32 * RADIANS_PER_TICK) * TILT;
        scene.tick(Control::push(stick));
        let player = scene.player();
        let target = player.pos + player.vel * velocity_intensity + stick * intent_intensity;
        assert_vec2_near(scene.aim(HUNTER).target(), target, 1e-5);
    }
}

#[test]
fn the_target_is_position_plus_scaled_velocity_plus_scaled_stick() {
    assert_leads_by("aim = 'direct'", 0.0, 0.0);
    // With no settings, a hunter leads by the two intensities in `aim.toml`.
    let default_aim = "";
    assert_leads_by(default_aim, 0.25, 2.0);
    assert_leads_by("velocity_intensity = 0.6\nintent_intensity = 1", 0.6, 1.0);
}

#[test]
fn an_enemy_steers_at_the_target_that_the_overlay_shows() {
    let mut scene = room_with_hunter(NO_DELAY_NO_ATTACK);
    scene.hold(0.5, push(1.0, 0.0));
    let target = scene.shown_aim(HUNTER).aim.target();
    let way_to_target = unit(target - scene.ball(HUNTER).pos);

    scene.tick(push(1.0, 0.0));
    assert_vec2_near(scene.ball(HUNTER).stick, way_to_target, 1e-5);
}

#[test]
fn an_enemy_sees_the_players_stick_only_after_its_reaction_delay() {
    let mut scene = room_with_hunter("reaction = 0.25\ncommit = 0");
    scene.hold(0.25, push(1.0, 0.0));
    let aim = scene.aim(HUNTER);
    assert_eq!(aim.intent, ZERO, "no lead for the stick yet");
    assert!(aim.velocity.x > 0.5, "velocity is seen with no delay");

    scene.tick(push(1.0, 0.0));
    // One tick past the delay, it leads a full stick by 2 tiles (`intent_intensity` in `aim.toml`).
    assert_eq!(scene.aim(HUNTER).intent, vec2(2.0, 0.0));
}

/// The player's default stats.
const PLAYER_THRUST: f32 = 18.0;
const PLAYER_DAMPING: f32 = 2.0;

/// Seconds that the player takes to coast `distance` tiles from `speed`, with the stick released.
fn seconds_to_coast(distance: f32, speed: f32) -> f32 {
    // Damping takes away speed in proportion to distance, and exponentially with time.
    let speed_left = speed - PLAYER_DAMPING * distance;
    (speed / speed_left).ln() / PLAYER_DAMPING
}

/// How much further the player rolls in `seconds` with `stick` held than with it released.
fn distance_added_by_stick(stick: Vec2, seconds: f32) -> Vec2 {
    let top_velocity = stick * PLAYER_THRUST / PLAYER_DAMPING;
    let seconds_lost_speeding_up = (1.0 - (-PLAYER_DAMPING * seconds).exp()) / PLAYER_DAMPING;
    top_velocity * (seconds - seconds_lost_speeding_up)
}

/// An `intercept` aim predicts the player's movement up to the catch, in two parts: `velocity` is
/// how far the player would coast with the stick released, and `intent` is what the stick adds.
#[test]
fn an_intercepting_hunter_predicts_where_and_when_it_will_catch_the_player() {
    const RUN_UP_SECONDS: f32 = 0.3;
    let control = push(0.6, 0.0);
    let mut chase = room_with_hunter(&format!("{NO_DELAY_NO_ATTACK}\naim = 'intercept'"));
    chase.hold(RUN_UP_SECONDS, control);
    let aim = chase.aim(HUNTER);
    assert_f32_near(aim.velocity.y, 0.0, 1e-3);

    // The aim does not store the time of the catch, but its coasting distance implies it.
    let predicted_seconds = seconds_to_coast(aim.velocity.x, chase.player().vel.x);
    let added_by_stick = distance_added_by_stick(control.stick, predicted_seconds);
    assert_vec2_near(aim.intent, added_by_stick, 0.02);

    chase.hold_until(3.0, control, Scene::was_caught);
    let chase_seconds = chase.seconds() - RUN_UP_SECONDS;
    assert_f32_near(chase_seconds, predicted_seconds, 0.06);

    // Measure the coasting distance: make the same run-up unchased, and release the stick.
    let mut unchased = room_with_hunter(NO_MOVE_NO_ATTACK);
    let released_at = unchased.hold(RUN_UP_SECONDS, control).player().pos;
    let coasted = unchased.wait(chase_seconds).player().pos - released_at;
    assert_vec2_near(aim.velocity, coasted, 0.03);
}

#[test]
fn the_overlays_offset_scales_a_lead_aim_and_an_intercept_aim_alike() {
    for kind in ["aim = 'lead'", "aim = 'intercept'"] {
        let mut scene = room_with_hunter(&format!("{NO_DELAY_NO_ATTACK}\n{kind}"));
        scene.hold(0.5, push(1.0, 0.0));
        let before = scene.aim(HUNTER);

        // Five steps of 0.05 double the lead for velocity, from 0.25. Four steps of 0.25 halve the
        // lead for the stick, from 2. The steps of an intercept aim are in the same proportion.
        scene.set_aim_offset(AimOffset {
            velocity: 5,
            intent: -4,
        });
        let after = scene.aim(HUNTER);
        let shown = scene.view().intensities;
        assert_eq!(shown.velocity_intensity, 0.5, "{kind}");
        assert_eq!(shown.intent_intensity, 1.0, "{kind}");
        assert_eq!(after.velocity.x / before.velocity.x, 2.0, "{kind}");
        assert_eq!(after.intent.x / before.intent.x, 0.5, "{kind}");
    }
}

#[test]
fn an_attacking_hunter_keeps_its_target_for_the_commit_time() {
    /// `commit` in `balls.toml`.
    const COMMIT_SECONDS: f32 = 0.4;
    /// Tiles within which it attacks: `range` in `balls.toml`.
    const ATTACK_RANGE: f32 = 3.0;
    let mut scene = room_with_hunter("");
    scene.wait_until(5.0, |scene| scene.is_locked(HUNTER));
    assert!(scene.distance_to(HUNTER) <= ATTACK_RANGE);
    let locked_aim = scene.aim(HUNTER);

    // The hunter came from straight below. The player now rolls off to the right.
    for _ in 0..ticks(COMMIT_SECONDS) {
        scene.tick(push(1.0, 0.0));
        assert!(scene.is_locked(HUNTER));
        assert_eq!(scene.aim(HUNTER), locked_aim);
        assert!(scene.ball(HUNTER).stick.y < -0.9, "it steers straight up");
    }
    scene.tick(push(1.0, 0.0));
    assert!(!scene.is_locked(HUNTER));
}

#[test]
fn a_target_beyond_a_wall_is_still_shown_but_the_hunter_heads_for_a_goal_inside_the_room() {
    let map = "
        ##############
        #..........P.#
        #............#
        #............#
        #............#
        #H...........#
        ##############";
    let mut scene = Scene::new(map, "");
    scene.hold(0.6, push(1.0, 0.0));

    // The right wall covers x from 13 to 14, and the last column of floor from 12 to 13.
    let shown = scene.shown_aim(HUNTER);
    assert!(shown.aim.target().x > 13.5, "{shown:?}");
    assert!((12.0..13.0).contains(&shown.goal.x), "{shown:?}");
}

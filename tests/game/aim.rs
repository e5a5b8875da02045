//! The target is the formula, and an attack commits to it.

use rolly::grid::{ZERO, heading, unit, vec2};
use rolly::sim::{BallId, Control, ticks};
use rolly::tuning::AimOffset;

use crate::scene::*;

const HUNTER: BallId = BallId(1);

/// A wide room, with a hunter nine tiles below the player.
fn field(hunter_legend: &str) -> Scene {
    let map = room(60, 60, &[(25, 25, 'P'), (25, 34, 'H')]);
    Scene::new(&map, &format!("[legend.H]\n{hunter_legend}"))
}

/// Swings the stick round, and checks the hunter's target against the formula on every tick.
#[track_caller]
fn assert_leads_by(legend: &str, velocity_intensity: f32, intent_intensity: f32) {
    let mut scene = field(&format!("{EAGER}\n{legend}"));
    for tick in 0..200 {
        let stick = heading(tick as f32 / 50.0) * 0.8;
        scene.tick(Control::push(stick));
        let player = scene.player();
        let target = player.pos + player.vel * velocity_intensity + stick * intent_intensity;
        assert_near(scene.aim(HUNTER).target(), target, 1e-5);
    }
}

#[test]
fn the_target_equals_the_formula_on_every_tick() {
    assert_leads_by("aim = 'direct'", 0.0, 0.0);
    assert_leads_by("", 0.25, 2.0);
    assert_leads_by("velocity_intensity = 0.6\nintent_intensity = 1", 0.6, 1.0);
}

#[test]
fn an_enemy_steers_at_the_target_that_the_overlay_shows() {
    let mut scene = field(EAGER);
    scene.hold(0.5, push(1.0, 0.0));
    let target = scene.shown_aim(HUNTER).aim.target();
    let way_to_target = unit(target - scene.ball(HUNTER).pos);

    scene.tick(push(1.0, 0.0));
    assert_near(scene.ball(HUNTER).stick, way_to_target, 1e-5);
}

#[test]
fn the_stick_is_seen_after_the_reaction_delay() {
    let mut scene = field("reaction = 0.25\ncommit = 0");
    scene.hold(0.25, push(1.0, 0.0));
    let aim = scene.aim(HUNTER);
    assert_eq!(aim.intent, ZERO);
    assert!(aim.velocity.x > 0.5, "velocity is seen as it is");

    scene.tick(push(1.0, 0.0));
    assert_eq!(scene.aim(HUNTER).intent, vec2(2.0, 0.0));
}

#[test]
fn intercept_solves_its_intensities_and_arrives_when_it_said() {
    /// The player's stats.
    const THRUST: f32 = 18.0;
    const DAMPING: f32 = 2.0;
    let stick = vec2(0.6, 0.0);
    let mut scene = field(&format!("{EAGER}\naim = 'intercept'"));
    scene.hold(0.3, Control::push(stick));
    let aim = scene.aim(HUNTER);
    let velocity = scene.player().vel;

    // In t seconds a damped ball goes velocity * k + stick * thrust * (t - k) / damping, where
    // k = (1 - exp(-damping * t)) / damping. So the aim's k gives away the time that it foresees.
    let k = aim.velocity.x / velocity.x;
    let foreseen_seconds = -(1.0 - DAMPING * k).ln() / DAMPING;
    let intent = stick * THRUST * (foreseen_seconds - k) / DAMPING;
    assert_near(aim.velocity, velocity * k, 1e-3);
    assert_near(aim.intent, intent, 0.02);

    let aimed_at = scene.seconds();
    scene.hold_until(3.0, Control::push(stick), Scene::was_caught);
    assert_about(scene.seconds() - aimed_at, foreseen_seconds, 0.06);
}

#[test]
fn the_overlay_turns_lead_by_steps_and_intercept_by_scale() {
    for kind in ["", "aim = 'intercept'"] {
        let mut scene = field(&format!("{EAGER}\n{kind}"));
        scene.hold(0.5, push(1.0, 0.0));
        let before = scene.aim(HUNTER);

        scene.set_aim_offset(AimOffset {
            velocity: 5,
            intent: -4,
        });
        let after = scene.aim(HUNTER);
        let shown = scene.round.view(1.0).intensities;
        assert_eq!(shown.velocity_intensity, 0.5, "{kind}");
        assert_eq!(shown.intent_intensity, 1.0, "{kind}");
        assert_eq!(after.velocity.x / before.velocity.x, 2.0, "{kind}");
        assert_eq!(after.intent.x / before.intent.x, 0.5, "{kind}");
    }
}

#[test]
fn a_lock_holds_its_target_for_the_commit_time() {
    let mut scene = field("");
    scene.wait_until(5.0, |scene| scene.is_locked(HUNTER));
    assert!(scene.distance_to(HUNTER) <= 3.0);
    let locked_aim = scene.aim(HUNTER);

    for _ in 0..ticks(0.4) {
        scene.tick(push(1.0, 0.0));
        assert!(scene.is_locked(HUNTER));
        assert_eq!(scene.aim(HUNTER), locked_aim);
        assert!(scene.ball(HUNTER).stick.y < -0.9, "it keeps to its line");
    }
    scene.tick(push(1.0, 0.0));
    assert!(!scene.is_locked(HUNTER));
}

#[test]
fn a_target_in_a_wall_is_moved_out_and_both_points_are_kept() {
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

    let shown = scene.shown_aim(HUNTER);
    assert!(shown.aim.target().x > 13.5, "{shown:?}");
    assert!((12.0..13.0).contains(&shown.goal.x), "{shown:?}");
}

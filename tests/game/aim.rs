//! The target is the formula, and an attack commits to it.

use rolly::ai::Aim;
use rolly::grid::{ZERO, heading, unit, vec2};
use rolly::sim::{Control, ticks};
use rolly::tuning::AimOffset;

use crate::scene::*;

const EAGER: &str = "reaction = 0\nthink = 0\ncommit = 0";

fn field(legend: &str) -> Scene {
    Scene::new(
        &room(60, 60, &[(25, 25, 'P'), (25, 34, 'H')]),
        &format!("[legend.H]\n{legend}"),
    )
}

fn aim(scene: &Scene) -> Aim {
    scene
        .round
        .minds
        .get(1)
        .and_then(|mind| mind.aim)
        .expect("it is hunting")
}

#[test]
fn the_target_equals_the_formula_on_every_tick() {
    let kinds = [
        ("aim = 'direct'", 0.0, 0.0),
        ("", 0.25, 2.0),
        ("velocity_intensity = 0.6\nintent_intensity = 1", 0.6, 1.0),
    ];
    for (legend, velocity, intent) in kinds {
        let mut scene = field(&format!("{EAGER}\n{legend}"));
        for tick in 0..200 {
            let stick = heading(tick as f32 / 50.0) * 0.8;
            scene.tick(Control::push(stick));
            let player = scene.player();
            assert_near(
                aim(&scene).target(),
                player.pos + player.vel * velocity + stick * intent,
                1e-5,
            );
        }
    }
}

#[test]
fn an_enemy_steers_at_the_target_that_the_overlay_shows() {
    let mut scene = field(EAGER);
    scene.hold(0.5, push(1.0, 0.0));
    let shown = scene.round.view(1.0).balls[1]
        .aim
        .expect("it is hunting")
        .aim;
    let way = unit(shown.target() - scene.ball(1).pos);
    scene.tick(push(1.0, 0.0));
    assert_near(scene.ball(1).stick, way, 1e-5);
}

#[test]
fn the_stick_is_seen_after_the_reaction_delay() {
    let mut scene = field("reaction = 0.25\ncommit = 0");
    assert_eq!(aim(scene.hold(0.25, push(1.0, 0.0))).intent, ZERO);
    assert!(aim(&scene).velocity.x > 0.5, "velocity is seen as it is");
    scene.tick(push(1.0, 0.0));
    assert_eq!(aim(&scene).intent, vec2(2.0, 0.0));
}

#[test]
fn intercept_solves_its_intensities_and_arrives_when_it_said() {
    let mut scene = field(&format!("{EAGER}\naim = 'intercept'"));
    scene.hold(0.3, push(0.6, 0.0));
    let (solved, now, vel) = (aim(&scene), scene.round.seconds(), scene.player().vel);
    let k = solved.velocity.x / vel.x;
    let t = -(1.0 - 2.0 * k).ln() / 2.0;
    assert_near(solved.velocity, vel * k, 1e-3);
    assert_near(solved.intent, vec2(0.6, 0.0) * 18.0 * (t - k) / 2.0, 0.02);
    assert!(scene.until(3.0, push(0.6, 0.0), |scene| {
        scene.round.world.first_contact.is_some()
    }));
    assert!(
        (scene.round.seconds() - now - t).abs() < 0.06,
        "{} against {t}",
        scene.round.seconds() - now
    );
}

#[test]
fn the_overlay_turns_lead_by_steps_and_intercept_by_scale() {
    let turned = |legend: &str| {
        let mut scene = field(&format!("{EAGER}\n{legend}"));
        let before = aim(scene.hold(0.5, push(1.0, 0.0)));
        scene.round.minds.set_trim(
            &scene.round.world,
            AimOffset {
                velocity: 5,
                intent: -4,
            },
        );
        assert_eq!(scene.round.view(1.0).intensities, [0.5, 1.0]);
        (
            aim(&scene).velocity.x / before.velocity.x,
            aim(&scene).intent.x / before.intent.x,
        )
    };
    assert_eq!(turned(""), (2.0, 0.5));
    assert_eq!(turned("aim = 'intercept'"), (2.0, 0.5));
}

#[test]
fn a_lock_holds_its_target_for_the_commit_time() {
    let mut scene = field("");
    assert!(scene.until(5.0, Control::default(), |scene| scene.is_locked(1)));
    assert!((scene.ball(1).pos - scene.player().pos).norm() <= 3.0);
    let locked = aim(&scene);
    for _ in 0..ticks(0.4) {
        scene.tick(push(1.0, 0.0));
        assert!(scene.is_locked(1) && aim(&scene) == locked && scene.ball(1).stick.y < -0.9);
    }
    scene.tick(push(1.0, 0.0));
    assert!(!scene.is_locked(1));
}

#[test]
fn a_target_in_a_wall_is_moved_out_and_both_points_are_kept() {
    let mut scene = Scene::new(&room(12, 5, &[(11, 1, 'P'), (1, 5, 'H')]), "");
    let seen = scene.hold(0.6, push(1.0, 0.0)).round.view(1.0).balls[1]
        .aim
        .expect("it is hunting");
    assert!(
        seen.aim.target().x > 13.5 && (12.0..13.0).contains(&seen.goal.x),
        "{seen:?}"
    );
}

//! Ramming, attacks and pulses.

use rolly::grid::unit;
use rolly::sim::{Control, Event};

use crate::scene::*;

fn lane(enemy: char, rest: &str) -> Scene {
    Scene::new(
        &room(20, 3, &[(1, 2, 'P'), (8, 2, enemy)]),
        &format!("[legend.{enemy}]\n{rest}"),
    )
}

#[test]
fn a_fast_ram_cracks_and_a_slow_one_only_shoves() {
    let cracks = |stick| {
        let mut scene = lane('C', INERT);
        assert!(scene.until(5.0, push(stick, 0.0), |scene| saw!(scene, Hit { .. })));
        scene.wait(0.1).ball(1).cracks()
    };
    assert_eq!((cracks(1.0), cracks(0.5)), (1, 0));
}

#[test]
fn three_rams_a_second_apart_break_an_enemy_into_paint() {
    let mut scene = lane('C', &format!("{INERT}\nmass = 100"));
    for _ in 0..3 {
        scene.hold(1.6, push(1.0, 0.0)).hold(0.9, push(-1.0, 0.0));
    }
    let cracks = when!(scene, Cracked { ball: 1, by: 0, .. });
    assert!(
        cracks.len() == 3 && cracks.windows(2).all(|pair| pair[1] - pair[0] >= 1.0),
        "{cracks:?}"
    );
    assert_eq!(when!(scene, Broke { ball: 1, .. }), [cracks[2]]);
    assert!(
        when!(scene, Painted { .. })
            .iter()
            .filter(|&&time| time == cracks[2])
            .count()
            >= 6
    );
    assert!(
        !scene.wait(5.0).ball(1).on_board(),
        "a broken enemy stays gone"
    );
}

#[test]
fn a_dash_always_cracks_and_breaks_a_drifter_outright() {
    for (enemy, survives) in [('C', true), ('D', false), ('N', false)] {
        let mut scene = lane(enemy, INERT);
        scene.roll_to(7.6, 2.5).hold(0.3, dash(0.1, 0.0));
        assert_eq!(
            (
                when!(scene, Cracked { ball: 1, .. }).len(),
                scene.ball(1).on_board()
            ),
            (1, survives),
            "{enemy}"
        );
    }
}

#[test]
fn a_shove_drops_an_enemy_off_an_edge() {
    let mut scene = Scene::new(
        "\n########\n#P....C\n#.######\n###",
        &format!("[legend.C]\n{INERT}"),
    );
    assert!(scene.until(5.0, push(0.45, 0.0), |scene| saw!(scene, Hit { .. })));
    scene.hold(2.0, Control::stop());
    assert!(
        saw!(scene, Fell { ball: 1, .. })
            && !saw!(scene, Cracked { .. })
            && scene.player().on_board()
    );
}

#[test]
fn only_an_announced_attack_cracks_a_player_and_walls_crack_nobody() {
    let mut shover = lane('C', "commit = 0\nthrust = 30");
    assert!(saw!(shover.wait(6.0), Hit { .. }) && saw!(shover, Bounced { ball: 0, .. }));
    assert_eq!(shover.player().cracks(), 0);

    let mut attacker = lane('C', "");
    assert!(
        attacker.until(6.0, Control::default(), |scene| scene.player().cracks()
            == 1)
    );
    assert!(attacker.is_locked(1));
    assert!(attacker.until(40.0, Control::default(), |scene| saw!(
        scene,
        Broke { ball: 0, .. }
    )));
    assert_eq!(
        (
            when!(attacker, Cracked { ball: 0, .. }).len(),
            attacker.round.status().lives
        ),
        (3, 2)
    );
}

#[test]
fn a_heavy_bruiser_does_not_pin_a_player_in_a_corner() {
    let mut scene = Scene::new(
        &room(12, 12, &[(1, 1, 'P'), (4, 4, 'B')]),
        "[legend.B]\nradius = 0.9\nmass = 9",
    );
    assert!(scene.until(5.0, Control::default(), |scene| saw!(scene, Pulse { .. })));
    assert!(scene.until(1.5, Control::default(), |scene| {
        (scene.ball(1).pos - scene.player().pos).norm() > 2.3
    }));
}

#[test]
fn a_bruiser_winds_up_lunges_and_its_pulse_changes_the_heading() {
    let map = room(30, 9, &[(1, 5, 'P'), (8, 3, 'B')]);
    let mut scene = Scene::new(&map, "[legend.B]\nthrust = 0\nburst = 0\nrange = 4.5");
    let mut before = scene.player().vel;
    while !saw!(scene, Pulse { .. }) && scene.round.seconds() < 5.0 {
        before = scene.player().vel;
        scene.tick(push(0.4, 0.0));
    }
    let time = |test: fn(&Event) -> bool| scene.times(test)[0];
    let wound = time(|event| matches!(event, Event::WoundUp { .. }));
    assert!((time(|event| matches!(event, Event::Dashed { .. })) - wound - 0.5).abs() < 0.01);
    assert!((time(|event| matches!(event, Event::Pulse { .. })) - wound - 0.9).abs() < 0.01);
    let turn = unit(before)
        .dot(&unit(scene.player().vel))
        .acos()
        .to_degrees();
    assert!(turn > 35.0 && scene.player().vel.y > 0.0, "turned {turn}°");
    assert_eq!(scene.player().cracks(), 0);
}

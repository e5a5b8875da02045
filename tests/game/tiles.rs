//! What each kind of tile does to a ball.

use rolly::grid::{cell, vec2};
use rolly::sim::Control;
use rolly::tuning::Tile;

use crate::scene::*;

/// A long lane of one glyph, with a tile at the far end that keeps the level from being won.
fn lane(glyph: &str) -> Scene {
    let wall = "#".repeat(94);
    Scene::new(&format!("\n{wall}\n#P{}.#\n{wall}", glyph.repeat(90)), "")
}

#[test]
fn ice_keeps_a_ball_sliding_and_takes_its_grip() {
    let after = |glyph, control| {
        let mut scene = lane(glyph);
        let speed = scene.hold(0.2, dash(1.0, 0.0)).player().vel.x;
        scene.hold(0.5, control).player().vel.x / speed
    };
    assert!(after("~", Control::default()) > 0.85 && after("=", Control::default()) < 0.38);
    assert!(after("~", push(-1.0, 0.0)) > 0.5 && after("=", push(-1.0, 0.0)) < 0.0);
}

#[test]
fn tar_slows_a_ball_to_a_crawl() {
    assert!((lane("%").hold(3.0, push(1.0, 0.0)).player().vel.x - 9.0 / 3.5).abs() < 0.05);
}

#[test]
fn a_conveyor_carries_a_ball_and_can_be_climbed() {
    assert!((lane(">").hold(0.5, push(1.0, 0.0)).wait(4.0).player().vel.x - 5.0).abs() < 0.01);
    assert!((lane("<").hold(4.0, push(1.0, 0.0)).player().vel.x - 4.0).abs() < 0.01);
    for (glyph, way) in [('^', -1.0), ('v', 1.0), ('V', 1.0)] {
        let mut scene = Scene::new(&room(9, 9, &[(1, 5, 'P'), (2, 5, glyph)]), "");
        assert!(
            scene.hold(0.8, push(0.4, 0.0)).player().vel.y * way > 1.0,
            "{glyph}"
        );
    }
}

#[test]
fn a_bumper_kicks_every_ball_however_gently_it_is_touched() {
    let mut scene = Scene::new(&room(12, 3, &[(8, 2, 'P'), (10, 2, 'O')]), "");
    assert!(scene.until(9.0, push(0.05, 0.0), |scene| saw!(
        scene,
        Bumped { ball: 0, .. }
    )));
    assert_near(scene.player().vel, vec2(-11.0, 0.0), 0.01);

    let mut scene = Scene::new(
        &room(12, 3, &[(6, 2, 'P'), (8, 2, 'C'), (10, 2, 'O')]),
        &format!("[legend.C]\n{INERT}"),
    );
    assert!(scene.until(9.0, push(0.2, 0.0), |scene| saw!(
        scene,
        Bumped { ball: 1, .. }
    )));
}

#[test]
fn crumbling_floor_bears_a_quick_ball_drops_a_slow_one_and_grows_back() {
    let mut quick = lane(":");
    assert!(
        quick.hold(3.0, push(1.0, 0.0)).player().on_board()
            && quick.round.world.board.is_open(cell(5, 1))
    );

    let mut slow = lane(":");
    slow.roll_to(2.5, 1.5).wait(3.0);
    let (touched, fell) = (
        when!(slow, Crumbling { .. })[0],
        when!(slow, Fell { .. })[0],
    );
    assert!(
        (fell - touched - 0.8).abs() < 0.02
            && (when!(slow, Regrew { .. })[0] - fell - 2.5).abs() < 0.02
    );
    assert_eq!(slow.player().cell(), cell(1, 1));
}

#[test]
fn a_teleporter_keeps_the_speed_and_does_not_send_the_ball_straight_back() {
    let mut scene = Scene::new("\n##############\n#P.1#..1.....#\n##############", "");
    assert!(scene.until(2.0, push(1.0, 0.0), |scene| saw!(scene, Teleported { .. })));
    assert!(scene.player().pos == vec2(7.5, 1.5) && scene.player().vel.x > 5.0);
    assert_eq!(
        when!(
            scene.wait(0.1).hold(1.0, Control::stop()),
            Teleported { .. }
        )
        .len(),
        1
    );
    assert!(
        scene.round.world.board.needs_paint(cell(5, 1)),
        "the jump paints nothing on the way"
    );
    assert!(scene.until(2.0, push(-1.0, 0.0), |scene| scene.player().pos.x < 4.0));
}

#[test]
fn a_gate_is_a_wall_until_its_share_is_painted() {
    let mut scene = Scene::new(
        "\n############\n#..P.G.....#\n############",
        "[legend.G]\nopens_at = 0.4",
    );
    assert!(scene.hold(2.0, push(1.0, 0.0)).player().pos.x < 5.0 && !saw!(scene, Opened { .. }));
    assert!(scene.until(2.0, push(-1.0, 0.0), |scene| saw!(scene, Opened { .. })));
    assert_eq!(
        (
            scene.round.world.board.painted(),
            scene.round.world.board.tile(cell(5, 1))
        ),
        (4, Tile::Plain)
    );
    assert!(scene.hold(3.0, push(1.0, 0.0)).round.is_over());
}

#[test]
fn a_nest_releases_its_count_and_no_more() {
    let legend = "[legend.'&']\nball = 'chaser'\ncount = 2\nevery = 1.5\ncommit = 0";
    let mut scene = Scene::new(&room(12, 5, &[(1, 1, 'P'), (10, 3, '&')]), legend);
    assert_eq!(when!(scene.wait(10.0), Born { .. }), [1.5, 3.0]);
    assert!(scene.ball(2).spec.look.kind == "chaser" && scene.round.world.first_contact.is_some());
}

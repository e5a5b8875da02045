//! The five paint rules, and the drifter that undoes them.

use proptest::prelude::*;
use rolly::grid::{cell, vec2};
use rolly::level::{Paint, Side};
use rolly::mode::Outcome;
use rolly::sim::Control;

use crate::scene::*;

const GOAL: Paint = Paint::Goal(Side::Team(0));

#[test]
fn each_rule_moves_a_tile_as_it_says() {
    use Paint::{Bare, Primed};
    let rules = [
        ("once", [GOAL, GOAL, GOAL, GOAL]),
        ("twice", [Primed, GOAL, GOAL, GOAL]),
        ("toggle", [GOAL, Bare, GOAL, Bare]),
        ("twice-toggle", [Primed, GOAL, Primed, GOAL]),
        ("cycle", [Primed, GOAL, Bare, Primed]),
    ];
    for (rule, expected) in rules {
        let mut scene = Scene::new(
            "\n########\n#P=====.#\n########",
            &format!("paint = '{rule}'"),
        );
        let coats = expected.map(|_| {
            let coat = scene.round.world.board.spot(cell(1, 1)).paint;
            scene.roll_to(2.5, 1.5).roll_to(1.5, 1.5);
            coat
        });
        assert_eq!(
            coats, expected,
            "{rule}: the start counts as the first entry"
        );
    }
}

#[test]
fn painting_the_last_tile_wins_and_plain_floor_takes_none() {
    let mut scene = Scene::new("\n#######\n#P.==.#\n#######", "");
    assert_eq!(scene.hold(3.0, push(1.0, 0.0)).round.outcome, Outcome::Won);
    assert_eq!(when!(scene, Painted { .. }).len(), 3);
    assert!(
        scene.player().pos.x < 5.1,
        "it is won as the centre crosses"
    );
}

#[test]
fn a_drifter_unpaints_after_a_flicker_and_no_faster_than_its_interval() {
    let mut scene = Scene::new("\n#########\n#P.....D#\n#.#######\n###", "");
    scene.hold(0.8, push(0.7, 0.0)).roll_to(1.5, 1.5).wait(40.0);
    let (flickers, losses) = (
        when!(scene, Flickered { .. }),
        when!(scene, Unpainted { ball: 1, .. }),
    );
    assert!(losses.len() >= 2, "{losses:?}");
    assert!(losses.windows(2).all(|pair| pair[1] - pair[0] >= 1.499));
    assert!(losses.iter().all(|loss| {
        flickers
            .iter()
            .any(|flicker| (loss - flicker - 0.5).abs() < 0.01)
    }));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_ball_trembling_on_a_seam_does_not_flip_a_toggle_tile(period in 4..20u32, push in 0.2..0.6f32, corner: bool) {
        let mut scene = Scene::new(&room(5, 5, &[(2, 2, 'P')]), "paint = 'toggle'");
        let seam = vec2(3.0, if corner { 3.0 } else { 2.5 });
        scene.roll_to(seam.x, seam.y);
        let mut crossed = 0;
        for tick in 0..600 {
            let (ball, before) = (scene.player(), scene.player().cell());
            let tremble = vec2(1.0, 0.5) * if tick / period % 2 == 0 { push } else { -push };
            scene.tick(Control::push(tremble + (seam - ball.pos) * 2.0 - ball.vel * 0.3));
            crossed += u32::from(scene.player().cell() != before);
        }
        prop_assert!(crossed > 10, "it crossed only {crossed} times");
        prop_assert!(!saw!(scene, Unpainted { .. }), "it flipped a tile back");
    }
}

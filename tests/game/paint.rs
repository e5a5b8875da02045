//! The five paint rules, and the drifter that undoes them.

use proptest::prelude::*;
use rolly::grid::{Vec2, cell, vec2};
use rolly::level::Paint::{self, Bare, Primed};
use rolly::mode::Outcome;
use rolly::sim::{BallId, Control, ticks};

use crate::scene::*;
use crate::support::fuzz::seeded_cases;

const DRIFTER: BallId = BallId(1);

/// The paint on a tile after each of the player's first four visits under this paint `rule`.
/// Starting on the tile counts as the first.
fn paint_after_each_entry(rule: &str) -> Vec<Paint> {
    let map = "
        ########
        #P=====.#
        ########";
    let mut scene = Scene::new(map, &format!("paint = '{rule}'"));
    let mut coats = Vec::new();
    for _ in 0..4 {
        coats.push(scene.board().spot(cell(1, 1)).paint);
        scene.roll_to(2.5, 1.5).roll_to(1.5, 1.5);
    }
    coats
}

#[test]
fn each_paint_rule_gives_its_sequence_of_coats() {
    const DONE: Paint = PLAYERS_PAINT;
    let rules = [
        ("once", [DONE, DONE, DONE, DONE]),
        ("twice", [Primed, DONE, DONE, DONE]),
        ("toggle", [DONE, Bare, DONE, Bare]),
        ("twice-toggle", [Primed, DONE, Primed, DONE]),
        ("cycle", [Primed, DONE, Bare, Primed]),
    ];
    for (rule, expected) in rules {
        assert_eq!(paint_after_each_entry(rule), expected, "{rule}");
    }
}

#[test]
fn painting_the_last_tile_wins_and_plain_floor_takes_none() {
    let map = "
        #######
        #P.==.#
        #######";
    let mut scene = Scene::new(map, "");
    scene.hold(3.0, push(1.0, 0.0));

    assert_eq!(scene.outcome(), Outcome::Won);
    assert_eq!(
        times_of!(scene, Painted { .. }).len(),
        3,
        "`P` and each `.`"
    );
    // The last tile starts at x = 5.
    assert!(scene.player().pos.x < 5.1, "won as the centre crosses");
}

#[test]
fn a_drifter_unpaints_after_a_flicker_and_no_faster_than_its_interval() {
    /// A drifter's `unpaints` in `balls.toml` is 1.5 s. This is a little less, for rounding.
    const MIN_INTERVAL: f32 = 1.499;
    /// `flicker` in `rules.toml`.
    const WARNING_SECONDS: f32 = 0.5;
    let map = "
        #########
        #P.....D#
        #.#######
        ###";
    let mut scene = Scene::new(map, "");
    // Paint part of the corridor, go back to the start, and leave the drifter to it.
    scene.hold(0.8, push(0.7, 0.0)).roll_to(1.5, 1.5).wait(40.0);

    let flickers = times_of!(scene, Flickered { .. });
    let losses = times_of!(scene, Unpainted { ball: DRIFTER, .. });
    assert!(losses.len() >= 2, "{losses:?}");
    for pair in losses.windows(2) {
        assert!(pair[1] - pair[0] >= MIN_INTERVAL, "{losses:?}");
    }
    for loss in losses {
        let warned = flickers
            .iter()
            .any(|flicker| (loss - flicker - WARNING_SECONDS).abs() < 0.01);
        assert!(warned, "no flicker half a second before {loss} s");
    }
}

/// Shakes the player for five seconds across `seam`, a point on the border between tiles. The stick
/// jerks with this `strength`, and reverses every `period` ticks. Returns how often the ball
/// changed tile.
fn tremble(scene: &mut Scene, seam: Vec2, period: u32, strength: f32) -> u32 {
    let mut crossings = 0;
    let mut jerk = vec2(1.0, 0.5) * strength;
    for tick in 1..=ticks(5.0) {
        let ball = scene.player();
        let cell_before = ball.cell();
        // The pull and the drag keep the ball centred on the seam while the jerk shakes it.
        let pull_to_seam = (seam - ball.pos) * 2.0;
        let drag = ball.vel * 0.3;
        let stick = jerk + pull_to_seam - drag;
        scene.tick(Control::push(stick));
        if scene.player().cell() != cell_before {
            crossings += 1;
        }
        if tick.is_multiple_of(period) {
            jerk = -jerk;
        }
    }
    crossings
}

proptest! {
    #![proptest_config(seeded_cases(30))]

    #[test]
    fn a_ball_trembling_on_a_seam_does_not_flip_a_toggle_tile(
        period in 4..20u32,
        strength in 0.2..0.6f32,
        on_a_corner: bool,
    ) {
        let seam = if on_a_corner { vec2(3.0, 3.0) } else { vec2(3.0, 2.5) };
        let mut scene = Scene::new(&room(5, 5, &[(2, 2, 'P')]), "paint = 'toggle'");
        scene.roll_to(seam.x, seam.y);

        let crossings = tremble(&mut scene, seam, period, strength);
        prop_assert!(crossings > 10, "it crossed only {crossings} times");
        prop_assert!(!saw!(scene, Unpainted { .. }), "it flipped a tile back");
    }
}

//! How a ball moves, and that the same inputs always move it the same way.

use proptest::prelude::*;
use rolly::grid::{Cell, crossings, heading, vec2};
use rolly::mode::Outcome;
use rolly::round::Clock;
use rolly::sim::{Control, Strike};

use crate::scene::*;

fn runway() -> Scene {
    Scene::new(&room(80, 3, &[(1, 2, 'P')]), "")
}

#[test]
fn a_half_pushed_stick_gives_half_the_speed() {
    let speed = |stick| runway().hold(5.0, push(stick, 0.0)).player().vel.x;
    assert!((speed(1.0) - 9.0).abs() < 0.01, "{}", speed(1.0));
    assert!((speed(0.5) - 4.5).abs() < 0.01);
    assert!((speed(0.1) - 0.9).abs() < 0.01);
}

#[test]
fn the_stick_is_an_impulse_from_the_first_tick_and_momentum_outlasts_it() {
    let mut scene = runway();
    scene.tick(push(1.0, 0.0));
    assert_near(scene.player().vel, vec2(18.0 / 122.0, 0.0), 1e-5);
    assert!(
        scene
            .hold(3.0, push(1.0, 0.0))
            .hold(0.2, push(-1.0, 0.0))
            .player()
            .vel
            .x
            > 2.5
    );
}

#[test]
fn the_brake_shortens_a_stop_in_proportion() {
    let slide = |brake| {
        let mut scene = runway();
        let from = scene.hold(3.0, push(1.0, 0.0)).player().pos.x;
        scene
            .hold(
                4.0,
                Control {
                    brake,
                    ..Control::default()
                },
            )
            .player()
            .pos
            .x
            - from
    };
    assert!(slide(0.0) > 4.4 && (1.2..1.5).contains(&slide(0.5)) && slide(1.0) < 0.85);
}

#[test]
fn a_dash_is_a_burst_that_must_recover() {
    let mut scene = runway();
    scene.tick(dash(0.0, 0.0));
    assert_eq!(
        scene.player().strike,
        Strike::Ready,
        "with no direction, the dash is kept"
    );
    scene.tick(dash(1.0, 0.0));
    assert!(scene.player().vel.x > 7.9);
    let dashes = when!(scene.hold(2.0, dash(1.0, 0.0)), Dashed { .. });
    assert!(
        dashes.len() == 2 && (dashes[1] - dashes[0] - 1.18).abs() < 0.03,
        "{dashes:?}"
    );
}

#[test]
fn a_fall_costs_a_life_keeps_the_paint_and_returns_the_ball_shielded() {
    let mut scene = Scene::new("\n#######\n#P....\n#.....\n#######", "");
    assert!(scene.until(3.0, push(1.0, 0.0), |scene| !scene.player().on_board()));
    scene.wait(1.5);
    let gap = when!(scene, Returned { ball: 0, .. })[0] - when!(scene, Fell { ball: 0, .. })[0];
    assert!((gap - 1.4).abs() < 0.01);
    assert_eq!(
        (
            scene.round.status().lives,
            scene.round.world.board.painted()
        ),
        (2, 5)
    );
    assert_eq!(
        scene.player().pos,
        vec2(4.5, 1.5),
        "one tile back from the brink"
    );
    assert!(scene.player().shielded_until > scene.round.world.tick);
    assert_eq!(scene.hold(9.0, push(1.0, 0.0)).round.outcome, Outcome::Lost);
}

const PILLARS: &str = "
############
#P...#.....#
#..#...##..#
#...#..#...#
#.#......#.#
#....##....#
#..........###
#..........=.#
##############";

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn at_any_speed_no_tile_is_skipped_and_no_wall_is_passed(
        thrust in 10.0..500.0f32,
        damping in 0.0..3.0f32,
        radius in 0.1..0.45f32,
        angles in prop::collection::vec(0.0..6.3f32, 12),
    ) {
        let legend = format!("[legend.P]\nthrust = {thrust}\ndamping = {damping}\nradius = {radius}\nburst = 60");
        let mut scene = Scene::new(PILLARS, &legend);
        for angle in angles {
            for _ in 0..30 {
                let from = scene.player().pos;
                scene.tick(Control { dash: true, ..Control::push(heading(angle)) });
                let (board, to) = (&scene.round.world.board, scene.player().pos);
                prop_assert!(board.tile(Cell::at(to)).is_ground(), "at {to:?}");
                for (at, _) in crossings(from, to) {
                    prop_assert!(!board.needs_paint(at) && board.tile(at).is_ground(), "{at:?} from {from:?} to {to:?}");
                }
            }
        }
    }

    #[test]
    fn a_ball_sliding_along_a_wall_never_snags(lean in 0.1..1.3f32, side in 0..4usize, forwards: bool) {
        let (into, start) = (Cell::SIDES[side], [(50, 25, 'P'), (25, 50, 'P'), (1, 25, 'P'), (25, 1, 'P')][side]);
        let along = Cell::SIDES[(side + if forwards { 1 } else { 3 }) % 4].corner();
        let mut scene = Scene::new(&room(50, 50, &[start]), "");
        for _ in 0..300 {
            let before = scene.player().vel.dot(&along);
            scene.tick(Control::push(along * lean.cos() + into.corner() * lean.sin()));
            prop_assert!(scene.player().vel.dot(&along) > before);
        }
        prop_assert!((scene.player().vel.dot(&along) - 9.0 * lean.cos()).abs() < 0.1);
    }

    #[test]
    fn the_same_seed_and_inputs_give_the_same_hash_at_any_frame_rate(
        seed: u64,
        frames in prop::collection::vec(0.001..0.15f32, 1..6),
    ) {
        let map = room(14, 9, &[(1, 1, 'P'), (9, 2, 'D'), (12, 8, 'C'), (3, 8, 'H'), (7, 5, 'B'), (5, 5, 'N')]);
        let play = |seed, frames: &[f32]| {
            let (mut scene, mut clock) = (Scene::with_seed(&map, "", seed), Clock::default());
            for &frame in frames.iter().cycle() {
                for _ in 0..clock.advance(frame) {
                    let tick = scene.round.world.tick;
                    if tick == 400 {
                        return scene.round.world.hash();
                    }
                    scene.tick(Control { dash: tick % 150 == 0, ..Control::push(heading(tick as f32 / 40.0)) });
                }
                // All that a frame asks of a round, none of which may change it.
                let round = &mut scene.round;
                for ball in round.view(clock.blend()).balls {
                    round.minds.route(&round.world, ball.id);
                    round.minds.scores(&round.world, ball.id);
                }
            }
            unreachable!("the frames repeat for ever")
        };
        prop_assert_eq!(play(seed, &frames), play(seed, &[1.0 / 60.0]));
        prop_assert_ne!(play(seed, &frames), play(seed ^ 1, &frames));
    }
}

#[test]
fn the_clock_keeps_time_and_forgives_a_stall() {
    let mut clock = Clock::default();
    let ticks: u32 = (0..1440).map(|_| clock.advance(1.0 / 144.0)).sum();
    assert!(ticks.abs_diff(1200) <= 1);
    assert!(clock.advance(60.0) <= 25);
}

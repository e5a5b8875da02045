//! The same seed and inputs give the same game, however the frames fall.

use proptest::prelude::*;
use rolly::grid::heading;
use rolly::round::{Clock, Round};
use rolly::sim::{Control, Tick};

use crate::scene::*;
use crate::support::fuzz::seeded_cases;

const EVERY_ENEMY: &str = "
    ################
    #P.............#
    #........D.....#
    #..............#
    #..............#
    #....N.B.......#
    #..............#
    #..............#
    #..H........C..#
    #..............#
    ################";

const TICKS_PLAYED: Tick = 400;

/// A stick that goes round and round, with a dash now and then.
fn control_at(tick: Tick) -> Control {
    Control {
        dash: tick.is_multiple_of(150),
        ..Control::push(heading(tick as f32 / 40.0))
    }
}

/// Makes every query that drawing a frame makes, and discards the answers. The queries must not
/// change how the round plays.
fn query_as_if_drawing(round: &mut Round, blend: f32) {
    for ball in round.view(blend).balls {
        round.minds.route(&round.world, ball.id);
        round.minds.scores(&round.world, ball.id);
    }
}

/// Plays `TICKS_PLAYED` ticks through the frame clock, and returns the world's hash. The frames'
/// lengths cycle through `frame_seconds`.
fn hash_of_game(seed: u64, frame_seconds: &[f32]) -> u64 {
    let mut scene = Scene::with_seed(EVERY_ENEMY, "", seed);
    let mut clock = Clock::default();
    loop {
        for &dt in frame_seconds {
            for _ in 0..clock.advance(dt) {
                if scene.now() == TICKS_PLAYED {
                    return scene.world().hash();
                }
                scene.tick(control_at(scene.now()));
            }
            query_as_if_drawing(&mut scene.round, clock.blend());
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn the_same_seed_and_inputs_give_the_same_hash_at_any_frame_rate(
        seed: u64,
        frames in prop::collection::vec(0.001..0.15f32, 1..6),
    ) {
        let hash = hash_of_game(seed, &frames);
        prop_assert_eq!(hash, hash_of_game(seed, &[1.0 / 60.0]));
        // Another seed must give another hash, or the check above would prove nothing.
        prop_assert_ne!(hash, hash_of_game(seed ^ 1, &frames));
    }
}

#[test]
fn the_clock_gives_120_ticks_a_second_at_144_fps_and_does_not_catch_up_after_a_stall() {
    let mut clock = Clock::default();
    let ticks_in_ten_seconds: u32 = (0..144 * 10).map(|_| clock.advance(1.0 / 144.0)).sum();
    assert!(ticks_in_ten_seconds.abs_diff(120 * 10) <= 1);

    // One frame counts for at most 0.2 s, which is 24 ticks. A fraction left over can add one more.
    let ticks_after_a_stall = clock.advance(60.0);
    assert!(ticks_after_a_stall <= 25);
}

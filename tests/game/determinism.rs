//! The same seed and inputs give the same game, however the frames fall.

use proptest::prelude::*;
use rolly::grid::heading;
use rolly::round::{Clock, Round};
use rolly::sim::{Control, Tick};

use crate::scene::*;
use crate::support::fuzz::seeded;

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

/// Asks all that drawing a frame asks of a round, none of which may change it.
fn look_at(round: &mut Round, blend: f32) {
    for ball in round.view(blend).balls {
        round.minds.route(&round.world, ball.id);
        round.minds.scores(&round.world, ball.id);
    }
}

/// The world's hash after a game shown in frames of these lengths in seconds, over and over.
fn hash_of_game(seed: u64, frames: &[f32]) -> u64 {
    let mut scene = Scene::with_seed(EVERY_ENEMY, "", seed);
    let mut clock = Clock::default();
    loop {
        for &frame in frames {
            for _ in 0..clock.advance(frame) {
                if scene.now() == TICKS_PLAYED {
                    return scene.world().hash();
                }
                scene.tick(control_at(scene.now()));
            }
            look_at(&mut scene.round, clock.blend());
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_same_seed_and_inputs_give_the_same_hash_at_any_frame_rate(
        seed: u64,
        frames in prop::collection::vec(0.001..0.15f32, 1..6),
    ) {
        let hash = hash_of_game(seed, &frames);
        prop_assert_eq!(hash, hash_of_game(seed, &[1.0 / 60.0]));
        prop_assert_ne!(hash, hash_of_game(seed ^ 1, &frames));
    }
}

#[test]
fn the_clock_keeps_time_and_forgives_a_stall() {
    let mut clock = Clock::default();
    let ticks_in_ten_seconds: u32 = (0..1440).map(|_| clock.advance(1.0 / 144.0)).sum();
    assert!(ticks_in_ten_seconds.abs_diff(1200) <= 1);

    let ticks_after_a_stall = clock.advance(60.0);
    assert!(ticks_after_a_stall <= 25);
}

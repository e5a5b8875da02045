//! Four pads of one model, from the lobby to a rematch.

use std::fs::File;

use flate2::read::GzDecoder;
use rolly::grid::{Vec2, vec2};
use serde_json::Value;

use crate::rig::Rig;
use crate::rig::picture::Colour;

/// A short match, in which nobody grows enough to swallow another.
const TURF_RULES: &str = "seconds = 8\nswallow_ratio = 10";
const LAST_REPLAY: &str = "data/rolly/replays/last.rolly";

/// The badge of a player who is ready, and about how many pixels one has.
const READY_BADGE: Colour = Colour(0x5fe3a1);
const BADGE_PIXELS: usize = 5000;

#[test]
fn four_pads_join_play_lose_and_regain_their_balls_and_rematch() {
    let mut rig = Rig::new("");
    rig.write("data/rolly/resources/turf.toml", TURF_RULES);
    rig.start();
    rig.plug(&[1, 2, 3, 4]);
    // Open Turf's lobby.
    rig.tap("DOWN DOWN A");
    join_and_get_ready(&mut rig);

    // Play the first arena.
    rig.tap_on(1, "A");
    rig.push_stick(3, 1.0, 0.0);
    rig.push_stick(1, 0.0, 1.0);
    rig.push_stick(4, -1.0, 0.0);
    rig.push_stick(2, 0.0, -1.0);
    rig.let_game_catch_up();
    replug_and_resume(&mut rig);

    rig.wait_until("the end of the match", |rig| rig.exists(LAST_REPLAY));
    let first_match = last_recipe(&rig);
    assert_each_pad_kept_its_seat(&first_match);

    rig.wait_for_dialog("the standings");
    rig.tap_on(2, "A");
    rig.wait_until("the end of a rematch with a new seed", |rig| {
        last_recipe(rig)["setup"]["seed"] != first_match["setup"]["seed"]
    });
}

/// Seats pads 3, 1, 4 and 2, in that order, and goes on to the choice of arena.
fn join_and_get_ready(rig: &mut Rig) {
    /// Seconds. Longer than the lobby waits once everyone is ready.
    const PAST_THE_COUNTDOWN: f32 = 1.3;
    for pad in [3, 1, 4, 2] {
        rig.tap_on(pad, "A");
    }
    for pad in [3, 1, 4] {
        rig.tap_on(pad, "A");
    }
    rig.let_time_pass(PAST_THE_COUNTDOWN);
    let badges = rig.pixels_of(READY_BADGE) / BADGE_PIXELS;
    assert_eq!(badges, 3, "three are ready, and must wait for the fourth");

    rig.tap_on(2, "A");
    rig.wait_until("the lobby to close", |rig| {
        rig.pixels_of(READY_BADGE) < BADGE_PIXELS
    });
}

/// Pads 1 and 4 go, come back in the other order, claim their seats and push new ways.
fn replug_and_resume(rig: &mut Rig) {
    rig.step("unplug 1");
    rig.unplug(4);
    rig.plug(&[4, 1]);
    rig.tap_on(1, "A");
    rig.tap_on(4, "A");
    rig.push_stick(1, 0.7, 0.7);
    rig.push_stick(4, -0.7, 0.7);
    rig.tap_on(3, "START");
}

fn assert_each_pad_kept_its_seat(recipe: &Value) {
    /// A seat's stick before and after the pads were unplugged, rounded, with y down.
    struct Sticks {
        before: Vec2,
        after: Vec2,
    }
    let seats = [
        Sticks {
            before: vec2(1.0, 0.0),
            after: vec2(1.0, 0.0),
        },
        Sticks {
            before: vec2(0.0, -1.0),
            after: vec2(1.0, -1.0),
        },
        Sticks {
            before: vec2(-1.0, 0.0),
            after: vec2(-1.0, -1.0),
        },
        Sticks {
            before: vec2(0.0, 1.0),
            after: vec2(0.0, 1.0),
        },
    ];
    for (seat, expected) in seats.iter().enumerate() {
        let held = sticks_held(recipe, seat);
        assert!(held.contains(&expected.before), "seat {seat}: {held:?}");
        assert_eq!(held.last(), Some(&expected.after), "seat {seat}: {held:?}");
    }
}

/// The setup and the inputs of the last match to end.
fn last_recipe(rig: &Rig) -> Value {
    let file = File::open(rig.path(LAST_REPLAY)).unwrap();
    let replay: Value = serde_json::from_reader(GzDecoder::new(file)).unwrap();
    replay["recipe"].clone()
}

/// Each stick that a seat held in turn, rounded to whole numbers.
fn sticks_held(recipe: &Value, seat: usize) -> Vec<Vec2> {
    let changes: Vec<(u32, Value)> =
        serde_json::from_value(recipe["inputs"][seat].clone()).unwrap();
    let mut sticks = Vec::new();
    for (_tick, control) in changes {
        // A stick at rest may be left out.
        let stick: Option<Vec2> = serde_json::from_value(control["stick"].clone()).unwrap();
        sticks.push(stick.unwrap_or_default().map(f32::round));
    }
    sticks
}

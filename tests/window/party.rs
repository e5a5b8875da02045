//! Four pads of one model, from the lobby to a rematch.

use rolly::grid::{Vec2, vec2};
use rolly::storage::read_replay;
use serde_json::Value;

use crate::rig::Rig;
use crate::rig::pad::Pad;
use crate::rig::pad::PadButton::{A, Down, Start};
use crate::rig::picture::Colour;

const LAST_REPLAY_FILE: &str = "data/rolly/replays/last.rolly";

#[test]
fn four_pads_join_play_lose_and_regain_their_balls_and_rematch() {
    /// A short match, in which nobody grows enough to swallow another.
    const TURF_RULES: &str = "seconds = 8\nswallow_ratio = 10";
    let mut rig = Rig::new();
    rig.write_file("data/rolly/resources/turf.toml", TURF_RULES);
    rig.launch_program();
    rig.plug(&[Pad::One, Pad::Two, Pad::Three, Pad::Four]);
    // From the title screen, open the lobby of Turf, the party mode.
    rig.tap_buttons(&[Down, Down, A]);
    join_and_get_ready(&mut rig);

    // Play the first arena, with each pad pushing a different way.
    rig.tap_button_on(Pad::One, A);
    rig.push_stick(Pad::Three, 1.0, 0.0);
    rig.push_stick(Pad::One, 0.0, 1.0);
    rig.push_stick(Pad::Four, -1.0, 0.0);
    rig.push_stick(Pad::Two, 0.0, -1.0);
    rig.let_game_catch_up();
    replug_and_resume(&mut rig);

    rig.wait_until("the end of the match", |rig| {
        rig.file_exists(LAST_REPLAY_FILE)
    });
    // A replay's recipe holds the match's setup, and every player's inputs.
    let first_match = last_match_recipe(&rig);
    assert_each_pad_kept_its_seat(&first_match);

    rig.wait_for_dialog("the standings");
    // The first item of the standings is a rematch.
    rig.tap_button_on(Pad::Two, A);
    rig.wait_until("the end of a rematch with a new seed", |rig| {
        last_match_recipe(rig)["setup"]["seed"] != first_match["setup"]["seed"]
    });
}

/// In the lobby, joins pads 3, 1, 4 and 2 in that order and marks them ready, checking that the
/// lobby waits for the last. A pad's first press of A joins, and its second marks it ready.
fn join_and_get_ready(rig: &mut Rig) {
    /// The badge of a player who is ready.
    const READY_BADGE_COLOUR: Colour = Colour(0x5fe3a1);
    /// About how many pixels one badge has.
    const BADGE_PIXELS: usize = 5000;
    /// Longer than the lobby waits once everyone is ready.
    const SECONDS_PAST_COUNTDOWN: f32 = 1.3;
    for pad in [Pad::Three, Pad::One, Pad::Four, Pad::Two] {
        rig.tap_button_on(pad, A);
    }
    for pad in [Pad::Three, Pad::One, Pad::Four] {
        rig.tap_button_on(pad, A);
    }
    rig.let_time_pass(SECONDS_PAST_COUNTDOWN);
    let badges = rig.pixels_of(READY_BADGE_COLOUR) / BADGE_PIXELS;
    assert_eq!(badges, 3, "three are ready, and must wait for the fourth");

    rig.tap_button_on(Pad::Two, A);
    rig.wait_until("the lobby to close", |rig| {
        rig.pixels_of(READY_BADGE_COLOUR) < BADGE_PIXELS
    });
}

/// Unplugs pads 1 and 4 during a match, which pauses it, and plugs them back in the other order.
/// Each reclaims its ball with A and pushes its stick a new way, and then pad 3 resumes the match.
fn replug_and_resume(rig: &mut Rig) {
    // Do not wait for the game in between, so that both pads go together.
    rig.driver_step(&format!("unplug {}", Pad::One));
    rig.unplug(Pad::Four);
    rig.plug(&[Pad::Four, Pad::One]);
    rig.tap_button_on(Pad::One, A);
    rig.tap_button_on(Pad::Four, A);
    // Up and right, and up and left. `assert_each_pad_kept_its_seat` looks for these.
    rig.push_stick(Pad::One, 0.7, 0.7);
    rig.push_stick(Pad::Four, -0.7, 0.7);
    rig.tap_button_on(Pad::Three, Start);
}

/// Checks, from the inputs in a replay's `recipe`, that each seat (a player's place in the match)
/// followed the same pad's stick before and after pads 1 and 4 were unplugged and plugged back in.
/// The directions are those pushed by the test, and then by [`replug_and_resume`].
fn assert_each_pad_kept_its_seat(recipe: &Value) {
    /// A seat's stick before and after the pads were unplugged, rounded, with y down.
    struct Sticks {
        before: Vec2,
        after: Vec2,
    }
    // Seats 0 to 3 belong to pads 3, 1, 4 and 2. Only the replugged pads changed direction.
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

/// Reads the replay of the last match to end, and returns its recipe: the setup and the inputs.
fn last_match_recipe(rig: &Rig) -> Value {
    let file = File::open(rig.path(LAST_REPLAY_FILE)).unwrap();
    let replay: Value = serde_json::from_reader(GzDecoder::new(file)).unwrap();
    replay["recipe"].clone()
}

/// The stick positions that a replay's recipe (its setup and inputs) records for the player
/// numbered `seat`, in order, with each axis rounded to −1, 0 or 1.
fn sticks_held(recipe: &Value, seat: usize) -> Vec<Vec2> {
    let changes: Vec<(u32, Value)> =
        serde_json::from_value(recipe["inputs"][seat].clone()).unwrap();
    let mut sticks = Vec::new();
    for (_tick, control) in changes {
        // The replay may omit a stick that is at rest.
        let stick: Option<Vec2> = serde_json::from_value(control["stick"].clone()).unwrap();
        sticks.push(stick.unwrap_or_default().map(f32::round));
    }
    sticks
}

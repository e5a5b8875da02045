//! Four pads of one model, from the lobby to a rematch.

use rolly::grid::{Vec2, vec2};
use rolly::replay::{Playback, Replay};
use rolly::sim::seconds;
use rolly::storage::read_replay;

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
    let first_match = last_match(&rig);
    let first_seed = first_match.setup().seed;
    assert_each_pad_kept_its_seat(&mut Playback::new(first_match.into()));

    rig.wait_for_dialog("the standings");
    // The first item of the standings is a rematch.
    rig.tap_button_on(Pad::Two, A);
    rig.wait_until("the end of a rematch with a new seed", |rig| {
        last_match(rig).setup().seed != first_seed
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

/// Checks, from the sticks in a replay, that each seat (a player's place in the match)
/// followed the same pad's stick before and after pads 1 and 4 were unplugged and plugged back in.
/// The directions are those pushed by the test, and then by [`replug_and_resume`].
fn assert_each_pad_kept_its_seat(playback: &mut Playback) {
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
        let held = sticks_held(playback, seat);
        assert!(held.contains(&expected.before), "seat {seat}: {held:?}");
        assert_eq!(held.last(), Some(&expected.after), "seat {seat}: {held:?}");
    }
}

/// The replay of the last match to end.
fn last_match(rig: &Rig) -> Replay {
    read_replay(&rig.path(LAST_REPLAY_FILE)).unwrap()
}

/// The stick positions that a replay shows for the player numbered `seat`, in order, with each axis
/// rounded to −1, 0 or 1.
fn sticks_held(playback: &mut Playback, seat: usize) -> Vec<Vec2> {
    let mut sticks = Vec::new();
    for tick in 0..=playback.replay.ticks() {
        let view = playback.view(seconds(tick));
        if let Some(ball) = view.players().find(|ball| ball.seat == Some(seat)) {
            sticks.push(ball.stick.map(f32::round));
        }
    }
    sticks.dedup();
    sticks
}

//! No one player's button can spoil a match for the rest, and no button does two things.

use rolly::grid::vec2;

use crate::rig::pad::PadButton::{
    A, B, Back, Down, LeftBumper, RightBumper, RightStickClick, Start, Up, X, Y,
};
use crate::rig::pad::{Pad, Trigger};
use crate::rig::picture::Colour;
use crate::rig::{Rig, TRACE_FILE};

const LAST_REPLAY_FILE: &str = "data/rolly/replays/last.rolly";

/// Launches the game with three pads, and starts a match of Turf between the first two, of this
/// many seconds.
fn start_match(seconds: u32) -> Rig {
    /// The badge of a player who is ready, and about how many pixels it has.
    const READY_BADGE_COLOUR: Colour = Colour(0x5fe3a1);
    const BADGE_PIXELS: usize = 5000;
    let mut rig = Rig::new();
    let rules = format!("seconds = {seconds}");
    rig.write_file("data/rolly/resources/turf.toml", &rules);
    rig.launch_program();
    rig.plug(&[Pad::One, Pad::Two, Pad::Three]);
    rig.tap_buttons(&[Down, Down, A]);
    for pad in [Pad::One, Pad::Two, Pad::One, Pad::Two] {
        rig.tap_button_on(pad, A);
    }
    rig.wait_until("the lobby to close", |rig| {
        rig.pixels_of(READY_BADGE_COLOUR) < BADGE_PIXELS
    });
    rig.tap_buttons(&[A]);
    rig
}

fn shows_dialog(rig: &mut Rig) -> bool {
    rig.picture().shows_dialog()
}

#[test]
fn one_pad_cannot_restart_freeze_or_retune_a_match() {
    let mut rig = start_match(15);
    // A pad with no seat does nothing.
    for button in [Start, Back] {
        rig.tap_button_on(Pad::Three, button);
        assert!(!shows_dialog(&mut rig), "a spare pad's {button} counted");
    }

    // A restart must be confirmed, and by the player who asked for it.
    rig.tap_button_on(Pad::Two, Back);
    rig.tap_buttons(&[Down, A]);
    assert!(shows_dialog(&mut rig), "another player answered");
    rig.tap_button_on(Pad::Two, Back);
    assert!(shows_dialog(&mut rig), "the retry button answered");
    rig.tap_button_on(Pad::Two, A);
    assert!(!shows_dialog(&mut rig), "play has not resumed");

    // Were any of these to freeze the match, it would never end.
    rig.tap_buttons(&[Y, X, RightBumper, LeftBumper, Up, RightStickClick]);
    rig.wait_until("the end of the match", |rig| {
        rig.file_exists(LAST_REPLAY_FILE)
    });
    assert!(!rig.file_exists("data/rolly/resources/aim.toml"));
}

#[test]
fn a_stray_press_does_not_skip_everyones_results() {
    let mut rig = start_match(1);
    rig.wait_until("the end of the match", |rig| {
        rig.file_exists(LAST_REPLAY_FILE)
    });
    std::fs::remove_file(rig.path(LAST_REPLAY_FILE)).unwrap();
    rig.wait_until("the results' menu", |rig| {
        rig.tap_buttons(&[Back, B]);
        shows_dialog(rig)
    });
    rig.tap_buttons(&[Back, B]);
    assert!(shows_dialog(&mut rig), "the results have gone");
    assert!(!rig.file_exists(LAST_REPLAY_FILE), "there was a rematch");
}

/// How many times the trace has recorded an ability being used.
fn abilities_used(rig: &mut Rig) -> usize {
    let events = rig.trace().events();
    events.filter(|event| event.kind == "used").count()
}

#[test]
fn the_overlay_borrows_a_lone_players_ability_buttons_and_gives_them_back() {
    let mut rig = Rig::with_game_arguments(&["play", "orchard", "--trace", TRACE_FILE]);
    // The computer rests, so that every ability used is the player's.
    let resting = "action,rank\nrest,1";
    rig.write_file("data/rolly/resources/brains/commander.csv", resting);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.push_stick(Pad::One, 1.0, 0.0);
    rig.wait_for_stick(vec2(1.0, 0.0));
    rig.release_stick(Pad::One);

    // B opens a brain. X freezes, and then runs on while it is still held.
    rig.tap_buttons(&[Y, B, X]);
    rig.wait_until_stopped();
    rig.driver_step(&format!("hold {} {X}", Pad::One));
    rig.wait_for_ticks(30);
    rig.driver_step(&format!("release {} {X}", Pad::One));
    assert_eq!(abilities_used(&mut rig), 0);

    // The trigger is not the overlay's, and B is the player's again once the overlay is hidden.
    rig.pull_trigger(Pad::One, Trigger::Right, 1.0);
    rig.wait_until("the trigger to fire", |rig| abilities_used(rig) > 0);
    rig.pull_trigger(Pad::One, Trigger::Right, 0.0);
    rig.tap_buttons(&[Y]);
    let used = abilities_used(&mut rig);
    rig.tap_buttons(&[B]);
    rig.wait_until("B to fire", |rig| abilities_used(rig) > used);
}

#[test]
fn the_button_that_closes_the_pause_menu_does_not_fire() {
    let mut rig = Rig::with_game_arguments(&["play", "orchard", "--trace", TRACE_FILE]);
    rig.write_file(
        "data/rolly/resources/brains/commander.csv",
        "action,rank\nrest,1",
    );
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.wait_until_playing();
    rig.tap_buttons(&[Start]);
    rig.wait_for_dialog("the pause menu");

    rig.driver_step(&format!("hold {} {B}", Pad::One));
    rig.wait_for_ticks(30);
    assert_eq!(abilities_used(&mut rig), 0);
}

#[test]
fn a_question_whose_asker_is_unplugged_gives_way_to_the_pause_menu() {
    let mut rig = start_match(60);
    rig.tap_button_on(Pad::Two, Back);
    rig.wait_for_dialog("the question");
    rig.unplug(Pad::Two);
    rig.let_game_catch_up();
    rig.tap_buttons(&[A]);
    rig.wait_until("the other player to resume", |rig| !shows_dialog(rig));
}

#[test]
fn a_level_for_two_waits_for_both_to_join() {
    let mut rig = Rig::with_game_arguments(&["play", "two.toml", "--trace", TRACE_FILE]);
    rig.write_file("two.toml", "map = '''\n#######\n#P.#.P#\n#######'''");
    rig.plug_pad_before_start(Pad::One);
    rig.plug_pad_before_start(Pad::Two);
    rig.launch_program();
    rig.wait_for_dialog("the call for players");
    // Each takes a seat, and then the first resumes.
    for pad in [Pad::One, Pad::Two, Pad::One] {
        rig.tap_button_on(pad, A);
    }
    rig.push_stick(Pad::One, 1.0, 0.0);
    rig.push_stick(Pad::Two, -1.0, 0.0);
    rig.wait_for_file_to_contain("data/rolly/progress.json", "-normal-2");
}

#[test]
fn the_pad_that_starts_the_editors_test_keeps_it_from_a_spare() {
    let mut rig = Rig::with_game_arguments(&["edit", "mine.toml"]);
    rig.write_file("mine.toml", "map = '''\n######\n#P...#\n######'''");
    rig.plug_pad_before_start(Pad::One);
    rig.plug_pad_before_start(Pad::Two);
    rig.launch_program();
    rig.tap_buttons(&[Back]);
    rig.tap_button_on(Pad::Two, A);
    rig.tap_buttons(&[Start]);
    rig.wait_for_dialog("the first pad to pause");
}

//! Playing with a pad and the keyboard, the overlay, and reloading.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rolly::grid::{ZERO, vec2};
use rolly::sim::ticks;

use crate::rig::Rig;
use crate::rig::picture::{Colour, INTENT, VELOCITY, WARNING};

const FILE: &str = "room.toml";

/// A room with a tile down a side passage, so that it is not won by accident.
const ROOM: &str = "map = '''
##############
#.....P......#
#............#
#............#
######.#######
     #.=.#
     #####
'''
";

/// Fewer pixels than one of the overlay's vectors has, and than a panel of problems has.
const VECTOR_PIXELS: usize = 50;
const PROBLEM_PIXELS: usize = 500;

/// Gets ready to play `level`, with a trace.
fn rig_for(level: &str) -> Rig {
    let rig = Rig::new("play room.toml --trace trace.jsonl");
    rig.write(FILE, level);
    rig
}

/// Starts [`ROOM`] with no pad, and waits for its first tick.
#[track_caller]
fn play_room() -> Rig {
    let mut rig = rig_for(ROOM);
    rig.start();
    rig.wait_until_playing();
    rig
}

#[track_caller]
fn wait_for_one_dash(rig: &mut Rig) {
    rig.wait_until("one dash", |rig| rig.trace().dashes() == 1);
}

#[test]
fn a_pad_plugged_in_late_is_analogue_dashes_brakes_and_rumbles() {
    /// Seconds in which a braked ball reaches its top speed.
    const RUN_UP: f32 = 0.6;
    let mut rig = play_room();
    rig.plug_model(&[1], "series");

    // A stick that has drifted stays within the dead zone.
    rig.push_stick(1, 0.12, -0.12);
    rig.wait_for_ticks(ticks(0.5) as usize);
    for line in rig.trace().lines() {
        assert_eq!(line.player().stick, ZERO, "drift got through");
    }

    rig.push_stick(1, 0.0, 0.34);
    rig.wait_for_stick(vec2(0.0, -0.2));

    rig.pull_trigger(1, "LT", 1.0);
    rig.push_stick(1, -1.0, 0.0);
    let left = vec2(-1.0, 0.0);
    rig.wait_for_stick(left);
    let lines = rig.trace().lines();
    let pushed_at = lines.iter().position(|line| line.player().has_stick(left));
    let up_to_speed = pushed_at.unwrap() + ticks(RUN_UP) as usize;
    rig.wait_until("the run-up", |rig| rig.trace().ticks() > up_to_speed);
    let braked = rig.trace().lines()[up_to_speed].player().vel.x;
    assert!((-1.8..-1.0).contains(&braked), "it rolls at {braked}");

    rig.pull_trigger(1, "LT", 0.0);
    rig.tap("A");
    wait_for_one_dash(&mut rig);
    rig.step("rumbled 1");
}

#[test]
fn unplugging_the_pad_or_losing_the_focus_pauses() {
    let mut rig = rig_for(ROOM);
    rig.plug_before_start(1);
    rig.start();
    rig.push_stick(1, -1.0, 0.0);
    rig.wait_for_stick(vec2(-1.0, 0.0));

    rig.unplug(1);
    rig.wait_until_stopped();

    rig.plug(&[2]);
    rig.tap_on(2, "A");
    rig.wait_until_playing();
    rig.wait_for_stick(ZERO);
    assert_eq!(rig.trace().dashes(), 0, "the press that resumed dashed too");

    rig.take_focus_away();
    rig.wait_until_stopped();
}

#[test]
fn the_keyboard_does_what_the_pad_does() {
    let mut rig = rig_for(ROOM);
    rig.start();

    rig.hold_key("a");
    rig.hold_key("Down");
    rig.wait_for_stick(vec2(-0.707, 0.707));

    rig.release_key("Down");
    rig.hold_key("Shift_L");
    rig.wait_for_stick(vec2(-0.4, 0.0));

    rig.press_keys("space");
    wait_for_one_dash(&mut rig);

    rig.release_key("Shift_L");
    rig.release_key("a");
    rig.press_keys("Escape");
    rig.wait_until_stopped();

    rig.press_keys("Escape");
    rig.wait_until_playing();

    rig.press_keys("r");
    rig.wait_for_tick("a fresh start", |line| line.painted == 1);

    rig.press_keys("F3");
    rig.wait_for_pixels("the overlay", INTENT, VECTOR_PIXELS);
}

#[test]
fn the_overlay_shows_both_vectors_turns_them_freezes_and_steps() {
    // A hunter in the corner, which aims but cannot move.
    let map = ROOM.replacen("#...", "#H..", 1);
    let mut rig = rig_for(&format!("{map}[legend.H]\nthrust = 0\ncommit = 0"));
    rig.plug_before_start(1);
    rig.start();
    rig.wait_until_playing();
    assert_eq!(rig.pixels_of(VELOCITY), 0);
    assert_eq!(rig.pixels_of(INTENT), 0);

    rig.tap("Y");
    rig.push_stick(1, 1.0, 0.0);
    wait_for_both_vectors(&mut rig);

    // Turn the intent up by two steps, and save it.
    rig.tap("UP UP");
    rig.wait_for_tick("the hunter to read more intent", |line| {
        let hunter = line.balls[1];
        hunter.aim.is_some_and(|aim| aim.intent.x == 2.5)
    });
    rig.tap("RS");
    rig.wait_for_file_to_contain("data/rolly/resources/aim.toml", "intent_intensity = 2.5");

    // A quarter speed is 30 ticks a second.
    rig.tap("LB LB");
    let tick_rate = ticks_a_second(&mut rig);
    assert!(tick_rate < 50.0, "{tick_rate} ticks a second is not slow");

    // Freeze, and step.
    rig.tap("X");
    rig.wait_until_stopped();
    let frozen_at = rig.trace().newest().tick;
    rig.tap("RB");
    rig.wait_until_stopped();
    assert_eq!(rig.trace().newest().tick, frozen_at + 1);

    // Hiding the overlay ends the freeze.
    rig.tap("Y");
    rig.wait_until_playing();
}

/// For a ball that is being pushed to the right.
#[track_caller]
fn wait_for_both_vectors(rig: &mut Rig) {
    /// The middle of the last tile before the wall.
    const FAR_END: f32 = 12.5;
    rig.wait_until("both vectors", |rig| {
        // A ball that has reached the wall has no velocity to show, so it gets another run.
        if rig.trace().newest().player().pos.x > FAR_END {
            rig.tap("BACK");
        }
        let picture = rig.picture();
        picture.pixels_of(VELOCITY) > VECTOR_PIXELS && picture.pixels_of(INTENT) > VECTOR_PIXELS
    });
}

/// The pace of play against the real clock, which is why this takes a fixed time.
fn ticks_a_second(rig: &mut Rig) -> f32 {
    const SAMPLE: Duration = Duration::from_secs(1);
    let started = Instant::now();
    let before = rig.trace().ticks();
    sleep(SAMPLE);
    let ticks_run = rig.trace().ticks() - before;
    ticks_run as f32 / started.elapsed().as_secs_f32()
}

#[test]
fn a_saved_level_reloads_and_a_bad_one_shows_while_the_last_good_plays_on() {
    let mut rig = play_room();

    rig.write(FILE, &ROOM.replace("#.....P", "#P....."));
    rig.wait_for_tick("the new start", |line| line.player().pos.x == 1.5);
    assert_eq!(rig.pixels_of(WARNING), 0);

    rig.write(FILE, &ROOM.replace(".P", "?P"));
    rig.wait_for_pixels("the problem", WARNING, PROBLEM_PIXELS);
    rig.wait_until_playing();
    let stderr = rig.stderr();
    assert!(
        stderr.contains("room.toml:3:6: unknown glyph `?`"),
        "{stderr}"
    );

    rig.write(FILE, ROOM);
    rig.wait_for_tick("the mended level", |line| line.player().pos.x == 6.5);
    rig.wait_until("the problem to go", |rig| rig.pixels_of(WARNING) == 0);
}

#[test]
fn a_designers_resources_reload_while_the_game_runs() {
    const GREEN: Colour = Colour(0x20c040);
    let mut rig = play_room();

    rig.write(
        "data/rolly/resources/themes.toml",
        "dusk = { wall = '#20c040' }",
    );
    rig.wait_for_pixels("green walls", GREEN, 20_000);

    rig.write("data/rolly/resources/brains/hunter.csv", "oops");
    rig.wait_for_pixels("the problem", WARNING, PROBLEM_PIXELS);
    rig.wait_until_playing();
    assert!(rig.pixels_of(GREEN) > 10_000, "the last good theme is lost");
}

#[test]
fn the_window_fills_any_size() {
    let mut rig = rig_for(ROOM);
    rig.start();

    resize_and_play_on(&mut rig, 701, 453);
    wait_for_board_to_fill_window(&mut rig);

    resize_and_play_on(&mut rig, 1, 1);

    resize_and_play_on(&mut rig, 1700, 1000);
    wait_for_board_to_fill_window(&mut rig);
}

#[track_caller]
fn resize_and_play_on(rig: &mut Rig, width: u32, height: u32) {
    rig.step(&format!("resize {width} {height}"));
    let awaited = format!("a window of {width} × {height}");
    rig.wait_until(&awaited, |rig| rig.picture().size() == (width, height));
    rig.let_game_catch_up();
    rig.wait_until_playing();
}

#[track_caller]
fn wait_for_board_to_fill_window(rig: &mut Rig) {
    /// The board has more blue than this, and the sky around it less.
    const BOARD_BLUE: u8 = 100;
    rig.wait_until("the board to fill a third of the window", |rig| {
        let picture = rig.picture();
        let (width, height) = picture.size();
        let board = picture.count(|[_, _, blue]| blue > BOARD_BLUE);
        board as u32 > width * height / 3
    });
}

#[test]
fn with_no_vulkan_driver_one_message_says_what_to_install() {
    let no_drivers = [("VK_ICD_FILENAMES", "/none"), ("VK_DRIVER_FILES", "/none")];
    let mut rig = Rig::with_environment("", &no_drivers);

    let ended_well = rig.try_step("start") && rig.try_step("exits");
    assert!(!ended_well, "the exit status does not tell of the failure");
    rig.wait_for_message("error: cannot draw");
    rig.wait_for_message("mesa-vulkan-drivers");
}

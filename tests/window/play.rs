//! Playing with a pad and the keyboard, the overlay, and reloading.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rolly::grid::{ZERO, vec2};
use rolly::sim::ticks;

use crate::rig::pad::PadButton::{
    A, Back, LeftBumper, RightBumper, RightStickClick, Start, Up, X, Y,
};
use crate::rig::pad::{Pad, PadButton, PadModel, Trigger};
use crate::rig::picture::{Colour, INTENT_VECTOR_COLOUR, VELOCITY_VECTOR_COLOUR, WARNING_COLOUR};
use crate::rig::{Rig, TRACE_FILE};

const LEVEL_FILE: &str = "room.toml";

/// A room with a tile down a side passage, so that it is not won by accident.
const ROOM_LEVEL: &str = "map = '''
##############
#.....P......#
#............#
#............#
######.#######
     #.=.#
     #####
'''
";

/// One of the overlay's vectors covers more pixels than this.
const MIN_VECTOR_PIXELS: usize = 50;
/// A panel of problems has more pixels of the warning colour than this.
const MIN_PROBLEM_PIXELS: usize = 500;

/// Prepares to run `rolly play`, with a trace (a log of each tick), on a file that holds
/// `level_text`. Does not launch the game.
fn prepare_to_play(level_text: &str) -> Rig {
    let rig = Rig::with_game_arguments(&["play", LEVEL_FILE, "--trace", TRACE_FILE]);
    rig.write_file(LEVEL_FILE, level_text);
    rig
}

/// Launches the game on [`ROOM_LEVEL`] with no pad, and waits for the first tick.
#[track_caller]
fn play_room() -> Rig {
    let mut rig = prepare_to_play(ROOM_LEVEL);
    rig.launch_program();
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
    const RUN_UP_SECONDS: f32 = 0.6;
    let mut rig = play_room();
    rig.plug_model(&[Pad::One], PadModel::XboxSeries);

    // A stick that has drifted, by 0.17 in all, stays within the default dead zone of 0.18.
    rig.push_stick(Pad::One, 0.12, -0.12);
    rig.wait_for_ticks(ticks(0.5) as usize);
    for line in rig.trace().lines() {
        assert_eq!(line.player().stick, ZERO, "drift got through");
    }

    // A small tilt past the dead zone gives a small push: full push is at a tilt of 0.98, so this
    // is (0.34 − 0.18) / (0.98 − 0.18) = 0.2. The game has y down.
    rig.push_stick(Pad::One, 0.0, 0.34);
    rig.wait_for_stick(vec2(0.0, -0.2));

    // With the brake held, full tilt gives only a low top speed. By `balls.toml` it is thrust /
    // (damping + brake) = 18 / 11, or about 1.6 tiles a second, against 9 without the brake.
    rig.pull_trigger(Pad::One, Trigger::Left, 1.0);
    rig.push_stick(Pad::One, -1.0, 0.0);
    let left = vec2(-1.0, 0.0);
    rig.wait_for_stick(left);
    let lines = rig.trace().lines();
    let pushed_at = lines.iter().position(|line| line.player().has_stick(left));
    let up_to_speed = pushed_at.unwrap() + ticks(RUN_UP_SECONDS) as usize;
    rig.wait_until("the run-up", |rig| rig.trace().ticks() > up_to_speed);
    let braked_velocity = rig.trace().lines()[up_to_speed].player().vel.x;
    assert!(
        (-1.8..-1.0).contains(&braked_velocity),
        "it rolls at {braked_velocity}"
    );

    // Release the brake, and dash.
    rig.pull_trigger(Pad::One, Trigger::Left, 0.0);
    rig.tap_buttons(&[A]);
    wait_for_one_dash(&mut rig);
    rig.wait_for_rumble(Pad::One);
}

#[test]
fn unplugging_the_pad_or_losing_the_focus_pauses() {
    let mut rig = prepare_to_play(ROOM_LEVEL);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.push_stick(Pad::One, -1.0, 0.0);
    rig.wait_for_stick(vec2(-1.0, 0.0));

    rig.unplug(Pad::One);
    rig.wait_until_stopped();

    // Another pad resumes with A, which is also the dash button.
    rig.plug(&[Pad::Two]);
    rig.tap_button_on(Pad::Two, A);
    rig.wait_until_playing();
    rig.wait_for_stick(ZERO);
    assert_eq!(rig.trace().dashes(), 0, "the press that resumed dashed too");

    rig.take_focus_away();
    rig.wait_until_stopped();
}

/// Works every button of `spare` and unplugs it, and checks that play runs on undisturbed.
#[track_caller]
fn assert_spare_pad_does_nothing(rig: &mut Rig, spare: Pad) {
    let first_line = rig.trace().ticks();
    for button in [Back, A, Y, X, Start] {
        rig.tap_button_on(spare, button);
    }
    rig.unplug(spare);
    rig.wait_for_ticks(ticks(0.5) as usize);
    let lines = &rig.trace().lines()[first_line - 1..];
    assert!(lines.is_sorted_by_key(|line| line.tick), "it restarted");
    assert_eq!(rig.trace().dashes(), 0);
}

#[test]
fn a_spare_pad_does_nothing_until_its_stick_is_held() {
    let mut rig = play_room();
    rig.plug(&[Pad::One, Pad::Two, Pad::Three, Pad::Four]);
    rig.hold_key("w");
    rig.wait_for_stick(vec2(0.0, -1.0));
    rig.release_key("w");
    assert_spare_pad_does_nothing(&mut rig, Pad::Four);

    rig.push_stick(Pad::One, -1.0, 0.0);
    rig.wait_for_stick(vec2(-1.0, 0.0));
    rig.release_stick(Pad::One);
    assert_spare_pad_does_nothing(&mut rig, Pad::Three);

    // The player changes pads, and the first is then the spare.
    rig.push_stick(Pad::Two, 1.0, 0.0);
    rig.wait_for_stick(vec2(1.0, 0.0));
    assert_spare_pad_does_nothing(&mut rig, Pad::One);

    // The keyboard still works.
    rig.press_keys("Escape");
    rig.wait_until_stopped();
}

#[test]
fn the_keyboard_does_what_the_pad_does() {
    let mut rig = prepare_to_play(ROOM_LEVEL);
    rig.launch_program();

    // Left and down together make a diagonal of length 1.
    rig.hold_key("a");
    rig.hold_key("Down");
    rig.wait_for_stick(vec2(-0.707, 0.707));

    // Shift rolls gently, at 0.4 of full stick.
    rig.release_key("Down");
    rig.hold_key("Shift_L");
    rig.wait_for_stick(vec2(-0.4, 0.0));

    rig.press_keys("space");
    wait_for_one_dash(&mut rig);

    rig.release_key("Shift_L");
    rig.release_key("a");
    // Escape pauses, and then resumes.
    rig.press_keys("Escape");
    rig.wait_until_stopped();

    rig.press_keys("Escape");
    rig.wait_until_playing();

    // A retry leaves only the tile under the player painted.
    rig.press_keys("r");
    rig.wait_for_tick("a fresh start", |line| line.painted == 1);

    rig.press_keys("F3");
    rig.wait_for_pixels("the overlay", INTENT_VECTOR_COLOUR, MIN_VECTOR_PIXELS);
}

/// The prediction overlay draws the two vectors by which enemies aim ahead of the player: the
/// player's velocity, and their intent (where the stick points).
#[test]
fn the_overlay_shows_both_vectors_turns_them_freezes_and_steps() {
    // A hunter in the corner, which aims but cannot move.
    let map = ROOM_LEVEL.replacen("#...", "#H..", 1);
    let mut rig = prepare_to_play(&format!("{map}[legend.H]\nthrust = 0\ncommit = 0"));
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig.wait_until_playing();
    assert_eq!(rig.pixels_of(VELOCITY_VECTOR_COLOUR), 0);
    assert_eq!(rig.pixels_of(INTENT_VECTOR_COLOUR), 0);

    // Show the overlay.
    rig.tap_buttons(&[Y]);
    rig.push_stick(Pad::One, 1.0, 0.0);
    wait_for_overlay_vectors(&mut rig);

    // Raise the intent intensity (how far enemies aim along the player's stick) by two steps, from
    // the default 2 tiles to 2.5, and save it.
    rig.tap_buttons(&[Up, Up]);
    rig.wait_for_tick("the hunter to read more intent", |line| {
        let hunter = line.balls[1];
        hunter.aim.is_some_and(|aim| aim.intent.x == 2.5)
    });
    rig.tap_buttons(&[RightStickClick]);
    rig.wait_for_file_to_contain("data/rolly/resources/aim.toml", "intent_intensity = 2.5");

    // Slow play to a quarter speed, which is 30 ticks a second. Half speed would be 60.
    rig.tap_buttons(&[LeftBumper, LeftBumper]);
    let tick_rate = ticks_a_second(&mut rig);
    assert!(tick_rate < 50.0, "{tick_rate} ticks a second is not slow");

    // Freeze play, and advance it by one tick.
    rig.tap_buttons(&[X]);
    rig.wait_until_stopped();
    let frozen_at = rig.trace().newest().tick;
    rig.tap_buttons(&[RightBumper]);
    rig.wait_until_stopped();
    assert_eq!(rig.trace().newest().tick, frozen_at + 1);

    // Hiding the overlay ends the freeze.
    rig.tap_buttons(&[Y]);
    rig.wait_until_playing();
}

/// Waits until a screenshot shows both vectors that the prediction overlay draws from the player's
/// ball: its velocity, and its intent (where the stick points). The caller must be holding the
/// stick to the right, in [`ROOM_LEVEL`].
#[track_caller]
fn wait_for_overlay_vectors(rig: &mut Rig) {
    /// The middle of the last tile before the room's right wall.
    const LAST_TILE_X: f32 = 12.5;
    const RETRY_BUTTON: PadButton = Back;
    rig.wait_until("both vectors", |rig| {
        // A ball stopped by the wall has no velocity to draw, so restart the level.
        if rig.trace().newest().player().pos.x > LAST_TILE_X {
            rig.tap_buttons(&[RETRY_BUTTON]);
        }
        let picture = rig.picture();
        let is_drawn = |colour| picture.pixels_of(colour) > MIN_VECTOR_PIXELS;
        is_drawn(VELOCITY_VECTOR_COLOUR) && is_drawn(INTENT_VECTOR_COLOUR)
    });
}

/// Measures how many ticks the game runs in a second of real time.
fn ticks_a_second(rig: &mut Rig) -> f32 {
    const SAMPLE_TIME: Duration = Duration::from_secs(1);
    let started = Instant::now();
    let before = rig.trace().ticks();
    sleep(SAMPLE_TIME);
    let ticks_run = rig.trace().ticks() - before;
    ticks_run as f32 / started.elapsed().as_secs_f32()
}

#[test]
fn a_saved_level_reloads_and_a_bad_one_shows_while_the_last_good_plays_on() {
    let mut rig = play_room();

    // Move the player's start, `P`, from column 6 to column 1. A tile's middle is 0.5 further on.
    rig.write_file(LEVEL_FILE, &ROOM_LEVEL.replace("#.....P", "#P....."));
    rig.wait_for_tick("the new start", |line| line.player().pos.x == 1.5);
    assert_eq!(rig.pixels_of(WARNING_COLOUR), 0);

    // `?` stands for no tile or ball. It lands on line 3 of the file, as the 6th character.
    rig.write_file(LEVEL_FILE, &ROOM_LEVEL.replace(".P", "?P"));
    rig.wait_for_pixels("the problem", WARNING_COLOUR, MIN_PROBLEM_PIXELS);
    rig.wait_until_playing();
    let stderr = rig.stderr();
    assert!(
        stderr.contains("room.toml:3:6: unknown glyph `?`"),
        "{stderr}"
    );

    rig.write_file(LEVEL_FILE, ROOM_LEVEL);
    rig.wait_for_tick("the mended level", |line| line.player().pos.x == 6.5);
    rig.wait_until("the problem to go", |rig| {
        rig.pixels_of(WARNING_COLOUR) == 0
    });
}

#[test]
fn a_designers_resources_reload_while_the_game_runs() {
    const GREEN: Colour = Colour(0x20c040);
    /// The room's walls cover more pixels than this.
    const MIN_WALL_PIXELS: usize = 20_000;
    /// Fewer, to allow for a panel of problems in front of them.
    const MIN_WALL_PIXELS_WITH_PANEL: usize = 10_000;
    let mut rig = play_room();

    // Dusk is the room's colour theme.
    rig.write_file(
        "data/rolly/resources/themes.toml",
        "dusk = { wall = '#20c040' }",
    );
    rig.wait_for_pixels("green walls", GREEN, MIN_WALL_PIXELS);

    // A broken brain (an enemy AI sheet) is reported, and play goes on with the last good data.
    rig.write_file("data/rolly/resources/brains/hunter.csv", "oops");
    rig.wait_for_pixels("the problem", WARNING_COLOUR, MIN_PROBLEM_PIXELS);
    rig.wait_until_playing();
    assert!(
        rig.pixels_of(GREEN) > MIN_WALL_PIXELS_WITH_PANEL,
        "the last good theme is lost"
    );
}

#[test]
fn the_window_fills_any_size() {
    let mut rig = prepare_to_play(ROOM_LEVEL);
    rig.launch_program();

    // A small, odd size.
    resize_and_play_on(&mut rig, 701, 453);
    wait_for_board_to_fill_window(&mut rig);

    // One pixel can show nothing, but must not stop the game.
    resize_and_play_on(&mut rig, 1, 1);

    // Larger than the window's first size, 1280 × 720.
    resize_and_play_on(&mut rig, 1700, 1000);
    wait_for_board_to_fill_window(&mut rig);
}

/// Resizes the window, and waits until it has the new size and the game is still ticking.
#[track_caller]
fn resize_and_play_on(rig: &mut Rig, width: u32, height: u32) {
    rig.resize_window(width, height);
    let awaited = format!("a window of {width} × {height}");
    rig.wait_until(&awaited, |rig| rig.picture().size() == (width, height));
    rig.let_game_catch_up();
    rig.wait_until_playing();
}

/// Waits until the board covers over a third of the window's pixels, which is taken to show that it
/// has been scaled to fit.
#[track_caller]
fn wait_for_board_to_fill_window(rig: &mut Rig) {
    /// The board has more blue than this, and the sky around it less.
    const BOARD_BLUE: u8 = 100;
    rig.wait_until("the board to fill a third of the window", |rig| {
        let picture = rig.picture();
        let (width, height) = picture.size();
        let board_pixels = picture.count(|[_, _, blue]| blue > BOARD_BLUE);
        board_pixels as u32 > width * height / 3
    });
}

#[test]
fn with_no_vulkan_driver_one_message_says_what_to_install() {
    // Point Vulkan's loader, by both of its variables, at a list of drivers that does not exist.
    let no_drivers = [("VK_ICD_FILENAMES", "/none"), ("VK_DRIVER_FILES", "/none")];
    let mut rig = Rig::with_environment(&no_drivers);

    // The `exits` step succeeds only if the game ends with status 0.
    let ended_well = rig.try_driver_step("start") && rig.try_driver_step("exits");
    assert!(!ended_well, "the exit status does not tell of the failure");
    rig.wait_for_message("error: cannot draw");
    rig.wait_for_message("mesa-vulkan-drivers");
}

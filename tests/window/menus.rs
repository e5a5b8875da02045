//! From the title screen to a record, a ghost and a replay, by each device alone.

use std::fs;
use std::ops::Range;

use crate::rig::pad::Pad;
use crate::rig::pad::PadButton::{A, B, Down, Left, Right, RightBumper, Up, X};
use crate::rig::picture::Colour;
use crate::rig::{Rig, TRACE_FILE};

/// A level that holding right wins.
const LANE_LEVEL: &str = "name = 'Lane'
gold = 30
map = '''
##############
#P...........#
##############'''";

const PROGRESS_FILE: &str = "data/rolly/progress.json";
const SETTINGS_FILE: &str = "config/rolly/settings.json";

const GOLD_MEDAL_COLOUR: Colour = Colour(0xffc93c);
/// The part of a replay's timeline that has been played.
const TIMELINE_COLOUR: Colour = Colour(0x46e0ff);

/// Launches the game at its title screen, with one pad plugged in and [`LANE_LEVEL`] among the
/// player's own levels.
fn open_title_screen() -> Rig {
    let mut rig = Rig::new();
    rig.write_file("data/rolly/levels/lane.toml", LANE_LEVEL);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig
}

/// From the title screen, opens "Your levels and editor" and moves the focus to [`LANE_LEVEL`].
fn select_lane(rig: &mut Rig) {
    rig.tap_buttons(&[Up, Up, Up, A, Right]);
}

/// Waits until a level has been won, which saves a best time, in ticks, to the progress file.
#[track_caller]
fn wait_for_record(rig: &mut Rig) {
    rig.wait_for_file_to_contain(PROGRESS_FILE, "ticks");
}

/// Whether the replay viewer's progress bar has stopped growing. Watches for long enough that even
/// the slowest playback would move it.
fn timeline_stands_still(rig: &mut Rig) -> bool {
    const SECONDS: f32 = 0.4;
    let before = rig.pixels_of(TIMELINE_COLOUR);
    rig.let_time_pass(SECONDS);
    rig.pixels_of(TIMELINE_COLOUR) == before
}

#[test]
fn a_pad_finds_a_dropped_in_level_earns_a_medal_and_watches_the_run_after_a_kill() {
    /// The medal on the results covers more pixels than this.
    const MIN_MEDAL_PIXELS: usize = 3000;
    /// The played part of the replay's timeline covers more pixels than this late in the run.
    const LATE_TIMELINE_PIXELS: usize = 7000;
    /// It covers fewer than this near the start.
    const EARLY_TIMELINE_PIXELS: usize = 3000;
    let mut rig = open_title_screen();
    select_lane(&mut rig);
    // Play the level, and win it by holding right.
    rig.tap_buttons(&[A]);
    rig.push_stick(Pad::One, 1.0, 0.0);
    wait_for_record(&mut rig);
    rig.release_stick(Pad::One);
    rig.wait_for_pixels("the gold medal", GOLD_MEDAL_COLOUR, MIN_MEDAL_PIXELS);
    let replays = fs::read_dir(rig.path("data/rolly/replays")).unwrap();
    assert_eq!(replays.count(), 1, "the record should have one replay");

    rig.kill_and_restart();
    select_lane(&mut rig);
    // Watch the best run.
    rig.tap_buttons(&[X]);
    rig.wait_for_pixels("most of the replay", TIMELINE_COLOUR, LATE_TIMELINE_PIXELS);
    rig.wait_until("the end of the replay", timeline_stands_still);

    // Slow the playback right down, so that it barely advances between presses. Then play again,
    // pause and seek back.
    rig.tap_buttons(&[Down, Down, Down]);
    rig.tap_buttons(&[A, A, Left, Left]);
    assert!(
        rig.pixels_of(TIMELINE_COLOUR) < EARLY_TIMELINE_PIXELS,
        "it is not at the start"
    );
    assert!(timeline_stands_still(&mut rig), "it is not paused");
}

/// The ghost is a picture of the best run's ball, which rolls beside the player's on a retry.
#[test]
fn the_ghost_shows_and_cannot_affect_play() {
    /// Ticks by which the first run had reached the end of the lane.
    const FIRST_RUN_TICKS: u32 = 300;
    /// A row of pixels across the end of the lane, in the 1280 × 720 window.
    const LANE_END_X: Range<u32> = 1080..1130;
    const LANE_Y: u32 = 369;
    /// Out of 255. The ghost has more red than this, and the bare floor less.
    const GHOST_RED: u8 = 100;
    /// The ghost lights more of that row's 50 pixels than this.
    const MIN_GHOST_PIXELS: usize = 20;
    let mut rig = Rig::with_game_arguments(&["play", "lane.toml", "--trace", TRACE_FILE]);
    rig.write_file("lane.toml", LANE_LEVEL);
    rig.launch_program();
    // Win by rolling right, which records the run that the ghost replays.
    rig.hold_key("d");
    wait_for_record(&mut rig);
    rig.release_key("d");

    // Retry, and stay on the first tile while the ghost rolls.
    rig.press_keys("r");
    rig.wait_for_tick("the ghost to finish, having painted nothing", |line| {
        line.tick > FIRST_RUN_TICKS && line.painted == 1
    });
    let balls = rig.trace().newest().balls.len();
    assert_eq!(balls, 1, "the ghost is a ball in the world");

    // The ghost rests at the end of the lane.
    rig.let_game_catch_up();
    let picture = rig.picture();
    let end_of_lane = LANE_END_X.map(|x| picture.pixel(x, LANE_Y));
    let lit = end_of_lane.filter(|&[red, _, _]| red > GHOST_RED).count();
    assert!(
        lit > MIN_GHOST_PIXELS,
        "only {lit} pixels across the ghost are lit"
    );
}

#[test]
fn the_keyboard_and_the_mouse_each_change_settings_and_a_pad_rebinds() {
    let mut rig = open_title_screen();

    // Open the settings, and raise the difficulty.
    rig.press_keys("Up Up Return Right");
    rig.wait_for_file_to_contain(SETTINGS_FILE, "\"hard\"");

    // Click "Race your best run", the ghost's switch, which is at these pixels of the 1280 × 720
    // window. Move first: the game ignores the mouse's first movement.
    rig.move_mouse(690, 170);
    rig.click_at(695, 172);
    rig.wait_for_file_to_contain(SETTINGS_FILE, "\"ghost\": false");

    // Open "Change the buttons", and give the first command to RB, which gilrs calls a trigger.
    rig.tap_buttons(&[Up, Up, A, A, RightBumper]);
    rig.wait_for_file_to_contain(SETTINGS_FILE, "RightTrigger");

    // Back out to the title screen, and quit.
    rig.tap_buttons(&[B, B, Down, A]);
    rig.wait_for_exit();
}

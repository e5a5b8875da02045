//! From the title screen to a record, a ghost and a replay, by each device alone.

use std::fs;

use crate::rig::Rig;
use crate::rig::picture::Colour;

/// A level that holding right wins.
const LANE: &str = "name = 'Lane'
gold = 30
map = '''
##############
#P...........#
##############'''";

const PROGRESS: &str = "data/rolly/progress.json";
const SETTINGS: &str = "config/rolly/settings.json";

const GOLD_MEDAL: Colour = Colour(0xffc93c);
/// The part of a replay's timeline that has been played.
const TIMELINE: Colour = Colour(0x46e0ff);

/// Starts the game with [`LANE`] among the player's own levels.
fn open_title_screen() -> Rig {
    let mut rig = Rig::new("");
    rig.write("data/rolly/levels/lane.toml", LANE);
    rig.plug_before_start(1);
    rig.start();
    rig
}

/// From the title screen, opens "Your levels and editor" and moves to the lane's card.
fn select_lane(rig: &mut Rig) {
    rig.tap("UP UP UP A RIGHT");
}

#[track_caller]
fn wait_for_record(rig: &mut Rig) {
    rig.wait_for_file_to_contain(PROGRESS, "ticks");
}

/// Whether the timeline stays as it is for long enough that even the slowest playback would show.
fn timeline_stands_still(rig: &mut Rig) -> bool {
    const SECONDS: f32 = 0.4;
    let before = rig.pixels_of(TIMELINE);
    rig.let_time_pass(SECONDS);
    rig.pixels_of(TIMELINE) == before
}

#[test]
fn a_pad_finds_a_dropped_in_level_earns_a_medal_and_watches_the_run_after_a_kill() {
    let mut rig = open_title_screen();
    select_lane(&mut rig);
    rig.tap("A");
    rig.push_stick(1, 1.0, 0.0);
    wait_for_record(&mut rig);
    rig.release_stick(1);
    rig.wait_for_pixels("the gold medal", GOLD_MEDAL, 3000);
    let replays = fs::read_dir(rig.path("data/rolly/replays")).unwrap();
    assert_eq!(replays.count(), 1);

    rig.kill_and_restart();
    select_lane(&mut rig);
    rig.tap("X");
    rig.wait_for_pixels("most of the replay", TIMELINE, 7000);
    rig.wait_until("the end of the replay", timeline_stands_still);

    // Slow it right down, so that it gets nowhere between presses. Then play again, pause and seek
    // back.
    rig.tap("DOWN DOWN DOWN");
    rig.tap("A A LEFT LEFT");
    assert!(rig.pixels_of(TIMELINE) < 3000, "it is not at the start");
    assert!(timeline_stands_still(&mut rig), "it is not paused");
}

#[test]
fn the_ghost_shows_and_cannot_affect_play() {
    /// Ticks by which the first run had reached the end of the lane.
    const RUN_LENGTH: u32 = 300;
    let mut rig = Rig::new("play lane.toml --trace trace.jsonl");
    rig.write("lane.toml", LANE);
    rig.start();
    rig.hold_key("d");
    wait_for_record(&mut rig);
    rig.release_key("d");

    rig.press_keys("r");
    rig.wait_for_tick("the ghost to finish, having painted nothing", |line| {
        line.tick > RUN_LENGTH && line.painted == 1
    });
    let balls = rig.trace().newest().balls.len();
    assert_eq!(balls, 1, "the ghost is a ball in the world");

    rig.let_game_catch_up();
    let picture = rig.picture();
    let end_of_lane = (1080..1130).map(|x| picture.pixel(x, 369));
    let lit = end_of_lane.filter(|&[red, _, _]| red > 100).count();
    assert!(lit > 20, "only {lit} pixels across the ghost are lit");
}

#[test]
fn the_keyboard_and_the_mouse_each_change_settings_and_a_pad_rebinds() {
    let mut rig = open_title_screen();

    // Open the settings, and raise the difficulty.
    rig.press_keys("Up Up Return Right");
    rig.wait_for_file_to_contain(SETTINGS, "\"hard\"");

    // Click "Race your best run". The mouse's first move only says where it lies.
    rig.move_mouse(690, 170);
    rig.click_at(695, 172);
    rig.wait_for_file_to_contain(SETTINGS, "\"ghost\": false");

    // Open "Change the buttons", and give the first command to RB, which gilrs calls a trigger.
    rig.tap("UP UP A A RB");
    rig.wait_for_file_to_contain(SETTINGS, "RightTrigger");

    // Back out to the title screen, and quit.
    rig.tap("B B DOWN A");
    rig.step("exits");
}

//! The editor from end to end.

use std::fs;

use crate::rig::Rig;
use crate::rig::pad::Pad;
use crate::rig::pad::PadButton::{A, B, Back, Down, LeftBumper, Right, Start, Up, X};
use crate::rig::picture::{ACCENT_COLOUR, Colour, WARNING_COLOUR};

const LEVEL_FILE: &str = "mine.toml";

const LEVEL_TEXT: &str = "# Keep me.
name = 'Mine'
map = '''
#########
#P......#
#.......#
#.......#
#########
'''
";
const EMPTY_ROW: &str = "#.......#";

/// Launches `rolly edit` on a file that holds [`LEVEL_TEXT`], with one pad plugged in. The editor
/// starts with its cursor on the player's tile and the wall as its brush.
fn open_editor() -> Rig {
    let mut rig = Rig::with_game_arguments(&["edit", LEVEL_FILE]);
    rig.write_file(LEVEL_FILE, LEVEL_TEXT);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();
    rig
}

/// Waits until the level file on disk holds exactly `expected`.
#[track_caller]
fn wait_for_level_file_to_be(rig: &mut Rig, expected: &str) {
    let awaited = format!("{LEVEL_FILE} to be:\n{expected}");
    rig.wait_until(&awaited, |rig| rig.read_file(LEVEL_FILE) == expected);
}

/// Whether the editor has written a spare copy of unsaved work, from which it recovers after a
/// crash.
fn has_spare_copy(rig: &Rig) -> bool {
    let Ok(files) = fs::read_dir(rig.path("data/rolly/unsaved")) else {
        return false;
    };
    files
        .flatten()
        .any(|file| file.path().extension() == Some("toml".as_ref()))
}

#[test]
fn the_mouse_and_keyboard_draw_undo_mark_problems_and_save() {
    /// Fewer pixels of the warning colour than one tile marked as a problem has.
    const MAX_UNMARKED_PIXELS: usize = 100;
    /// More pixels of the warning colour than a few marked tiles have.
    const MIN_MARKED_PIXELS: usize = 1500;
    let mut rig = open_editor();

    // Turn the mirror on, and drag from the middle of the board to the next tile on the right.
    // The mirror adds the tile on the left. Positions are pixels of the 1280 × 720 window.
    rig.press_keys("m");
    rig.move_mouse(716, 345);
    rig.drag_to(785, 345);
    rig.press_keys("ctrl+s");
    let drawn = LEVEL_TEXT.replacen(EMPTY_ROW, "#..###..#", 1);
    wait_for_level_file_to_be(&mut rig, &drawn);

    rig.press_keys("ctrl+z ctrl+s");
    wait_for_level_file_to_be(&mut rig, LEVEL_TEXT);

    rig.press_keys("ctrl+y ctrl+s");
    wait_for_level_file_to_be(&mut rig, &drawn);
    assert!(
        rig.pixels_of(WARNING_COLOUR) < MAX_UNMARKED_PIXELS,
        "a sound level is marked"
    );

    // Cycle the mirror to off, pick the line tool (2), and wall off the right of the board. The
    // editor marks the tiles that the player can then no longer reach.
    rig.press_keys("m m m 2 Up");
    rig.hold_key("space");
    rig.press_keys("Down Down");
    rig.release_key("space");
    rig.wait_for_pixels(
        "marks on the cut-off tiles",
        WARNING_COLOUR,
        MIN_MARKED_PIXELS,
    );

    rig.press_keys("ctrl+s");
    let cut_in_two = drawn
        .replace("#P......#", "#P...#..#")
        .replace(EMPTY_ROW, "#....#..#");
    wait_for_level_file_to_be(&mut rig, &cut_in_two);

    // A level saved with problems still opens, with the same marks.
    rig.kill_and_restart();
    rig.wait_for_pixels(
        "the unfinished level to open again",
        WARNING_COLOUR,
        MIN_MARKED_PIXELS,
    );
}

#[test]
fn a_pad_alone_makes_names_tunes_tests_and_saves_a_new_level() {
    /// More new pixels of the accent colour than this are taken to be painted tiles.
    const MIN_PAINT_PIXELS: usize = 4000;
    // The file does not exist, so the editor starts from its template, named "Untitled".
    let mut rig = Rig::with_game_arguments(&["edit", LEVEL_FILE]);
    rig.plug_pad_before_start(Pad::One);
    rig.launch_program();

    // Move two tiles to the right of the player, cycle the brush to the hunter, and place one.
    rig.tap_buttons(&[Right, Right]);
    rig.tap_buttons(&[LeftBumper; 8]);
    rig.tap_buttons(&[A]);
    // Open the hunter's settings from the menu, and change its aim to the next choice.
    rig.tap_buttons(&[Start, Up, Up, A]);
    rig.tap_buttons(&[Down, Right, B]);
    // Open the level's settings, and swap the last two letters of the name for a B.
    rig.tap_buttons(&[Start, Down, Down, Down, Down, A]);
    rig.tap_buttons(&[A, X, X, Right, A, Start, B]);

    // Test-play the level with the Back button. The player's paint is in the accent colour.
    let accent_while_editing = rig.pixels_of(ACCENT_COLOUR);
    rig.tap_buttons(&[Back]);
    rig.push_stick(Pad::One, 0.3, -1.0);
    rig.wait_for_pixels(
        "paint in test play",
        ACCENT_COLOUR,
        accent_while_editing + MIN_PAINT_PIXELS,
    );
    rig.release_stick(Pad::One);
    assert_eq!(rig.read_file(LEVEL_FILE), "", "test play saved the level");

    // Go back to the editor, and save from its menu.
    rig.tap_buttons(&[Back]);
    rig.tap_buttons(&[Start, Down, A]);
    // The file has all three edits: the hunter (`H`), the name, and the hunter's aim.
    rig.wait_for_file_to_contain(LEVEL_FILE, "#.P.H...");
    let saved = rig.read_file(LEVEL_FILE);
    assert!(saved.contains("name = \"UntitlB\""), "{saved}");
    assert!(
        saved.ends_with("[legend.H]\naim = \"intercept\"\n"),
        "{saved}"
    );
}

#[test]
fn unsaved_work_survives_a_kill_and_leaving_asks() {
    let mut rig = open_editor();
    // Draw one wall, and leave it unsaved.
    rig.tap_buttons(&[Down, Right, A]);
    // The editor backs up unsaved work to a spare copy, which it offers after a crash.
    rig.wait_until("a spare copy", |rig| has_spare_copy(rig));

    rig.kill_and_restart();
    rig.wait_for_dialog("the offer to restore the work");
    rig.tap_buttons(&[A]);

    // The last item of the menu leaves the editor.
    rig.tap_buttons(&[Start, Up, A]);
    rig.wait_for_dialog("the question about unsaved work");
    assert_eq!(
        rig.read_file(LEVEL_FILE),
        LEVEL_TEXT,
        "it saved without being told to"
    );

    // "Save and leave" ends the game, which was started in the editor.
    rig.tap_buttons(&[A]);
    wait_for_level_file_to_be(&mut rig, &LEVEL_TEXT.replacen(EMPTY_ROW, "#.#.....#", 1));
    assert!(!has_spare_copy(&rig), "the spare copy outlived the save");
}

#[test]
fn a_change_from_outside_reloads_or_asks_and_a_failed_save_keeps_the_work() {
    /// The text of a warning has more pixels of the warning colour than this.
    const MIN_NOTICE_PIXELS: usize = 100;
    let mut rig = open_editor();

    // With no unsaved work, the editor reloads the file. Then draw a wall, and save.
    let theirs = LEVEL_TEXT.replace("Keep me", "Theirs");
    let untouched = rig.settled_picture();
    rig.write_file(LEVEL_FILE, &theirs);
    rig.wait_until("the notice of the reload", |rig| rig.picture() != untouched);
    rig.tap_buttons(&[Right, A]);
    rig.press_keys("ctrl+s");
    wait_for_level_file_to_be(&mut rig, &theirs.replace("P.", "P#"));

    // With unsaved work, the editor asks which version to keep, and will not save until told.
    rig.tap_buttons(&[Right, A]);
    rig.write_file(LEVEL_FILE, LEVEL_TEXT);
    rig.wait_for_dialog("the question of which version to keep");
    rig.press_keys("ctrl+s");
    assert_eq!(
        rig.read_file(LEVEL_FILE),
        LEVEL_TEXT,
        "it saved over the other version"
    );

    // Choose "Keep mine", and then try to save to a read-only file.
    rig.tap_buttons(&[A]);
    rig.driver_step(&format!("sh chmod a-w {LEVEL_FILE}"));
    rig.press_keys("ctrl+s");
    rig.wait_for_message("Could not save");
    rig.wait_for_pixels(
        "the notice of the failure",
        WARNING_COLOUR,
        MIN_NOTICE_PIXELS,
    );

    // Once the file can be written, a save has both of the walls drawn beside the player (`P`).
    rig.driver_step(&format!("sh chmod u+w {LEVEL_FILE}"));
    rig.press_keys("ctrl+s");
    wait_for_level_file_to_be(&mut rig, &theirs.replace("P..", "P##"));
}

#[test]
fn editing_a_built_in_level_makes_a_copy() {
    let mut rig = Rig::with_game_arguments(&["edit", "first-coat"]);
    rig.launch_program();
    assert_eq!(
        rig.read_file("data/rolly/levels/my-first-coat.toml"),
        include_str!("../../levels/campaign/1-1-first-coat.toml")
    );
}

#[test]
fn one_key_has_the_autopilot_rate_the_level() {
    /// The most visited tiles of the heat map.
    const HOTTEST_COLOUR: Colour = Colour(0xf8f0c4);
    /// With no heat map, fewer pixels than this happen to be that colour.
    const MAX_STRAY_PIXELS: usize = 500;
    /// With one, more than this are.
    const MIN_HEAT_MAP_PIXELS: usize = 2000;
    let mut rig = open_editor();
    assert!(
        rig.pixels_of(HOTTEST_COLOUR) < MAX_STRAY_PIXELS,
        "the heat map shows unasked"
    );

    // Rating the level shows a heat map of where the autopilot went.
    rig.press_keys("h");
    rig.wait_for_pixels("the heat map", HOTTEST_COLOUR, MIN_HEAT_MAP_PIXELS);
}

//! The editor from end to end.

use std::fs;

use crate::rig::Rig;
use crate::rig::picture::{ACCENT, Colour, WARNING};

const FILE: &str = "mine.toml";

const LEVEL: &str = "# Keep me.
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

/// Opens [`LEVEL`], with the cursor on the player and walls to draw.
fn open_editor() -> Rig {
    let mut rig = Rig::new("edit mine.toml");
    rig.write(FILE, LEVEL);
    rig.plug_before_start(1);
    rig.start();
    rig
}

#[track_caller]
fn wait_for_file_to_be(rig: &mut Rig, expected: &str) {
    let awaited = format!("{FILE} to be:\n{expected}");
    rig.wait_until(&awaited, |rig| rig.read(FILE) == expected);
}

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
    /// Fewer pixels of the warning colour than any mark has, and more than a few marks have.
    const UNMARKED: usize = 100;
    const MARKED: usize = 1500;
    let mut rig = open_editor();

    // With the mirror on, drag from the middle of the board to the next tile on the right.
    rig.press_keys("m");
    rig.move_mouse(716, 345);
    rig.drag_to(785, 345);
    rig.press_keys("ctrl+s");
    let drawn = LEVEL.replacen(EMPTY_ROW, "#..###..#", 1);
    wait_for_file_to_be(&mut rig, &drawn);

    rig.press_keys("ctrl+z ctrl+s");
    wait_for_file_to_be(&mut rig, LEVEL);

    rig.press_keys("ctrl+y ctrl+s");
    wait_for_file_to_be(&mut rig, &drawn);
    assert!(rig.pixels_of(WARNING) < UNMARKED, "a sound level is marked");

    // With the mirror off, wall off the right of the board with the line tool.
    rig.press_keys("m m m 2 Up");
    rig.hold_key("space");
    rig.press_keys("Down Down");
    rig.release_key("space");
    rig.wait_for_pixels("marks on the cut-off tiles", WARNING, MARKED);

    rig.press_keys("ctrl+s");
    let cut_in_two = drawn
        .replace("#P......#", "#P...#..#")
        .replace(EMPTY_ROW, "#....#..#");
    wait_for_file_to_be(&mut rig, &cut_in_two);

    rig.kill_and_restart();
    rig.wait_for_pixels("the unfinished level to open again", WARNING, MARKED);
}

#[test]
fn a_pad_alone_makes_names_tunes_tests_and_saves_a_new_level() {
    let mut rig = Rig::new("edit mine.toml");
    rig.plug_before_start(1);
    rig.start();

    // Put a hunter two tiles to the right of the player.
    rig.tap("RIGHT RIGHT LB LB LB LB LB LB LB LB A");
    // Open its sheet from the menu, and step its aim on by one.
    rig.tap("START UP UP A");
    rig.tap("DOWN RIGHT B");
    // Open the level's sheet, and swap the last two letters of the name for a B.
    rig.tap("START DOWN DOWN DOWN DOWN A");
    rig.tap("A X X RIGHT A START B");

    let accent_while_editing = rig.pixels_of(ACCENT);
    rig.tap("BACK");
    rig.push_stick(1, 0.3, -1.0);
    rig.wait_for_pixels("paint in test play", ACCENT, accent_while_editing + 4000);
    rig.release_stick(1);
    assert_eq!(rig.read(FILE), "", "test play saved the level");

    // Go back to the editor, and save from its menu.
    rig.tap("BACK");
    rig.tap("START DOWN A");
    rig.wait_for_file_to_contain(FILE, "#.P.H...");
    let saved = rig.read(FILE);
    assert!(saved.contains("name = \"UntitlB\""), "{saved}");
    assert!(
        saved.ends_with("[legend.H]\naim = \"intercept\"\n"),
        "{saved}"
    );
}

#[test]
fn unsaved_work_survives_a_kill_and_leaving_asks() {
    let mut rig = open_editor();
    rig.tap("DOWN RIGHT A");
    rig.wait_until("a spare copy", |rig| has_spare_copy(rig));

    rig.kill_and_restart();
    rig.wait_for_dialog("the offer to restore the work");
    rig.tap("A");

    // The last item of the menu leaves the editor.
    rig.tap("START UP A");
    rig.wait_for_dialog("the question about unsaved work");
    assert_eq!(rig.read(FILE), LEVEL, "it saved without being told to");

    // "Save and leave" ends the game, which was started in the editor.
    rig.tap("A");
    wait_for_file_to_be(&mut rig, &LEVEL.replacen(EMPTY_ROW, "#.#.....#", 1));
    assert!(!has_spare_copy(&rig), "the spare copy outlived the save");
}

#[test]
fn a_change_from_outside_reloads_or_asks_and_a_failed_save_keeps_the_work() {
    let mut rig = open_editor();

    // With no unsaved work, the change is taken in.
    let theirs = LEVEL.replace("Keep me", "Theirs");
    let untouched = rig.settled_picture();
    rig.write(FILE, &theirs);
    rig.wait_until("the notice of the reload", |rig| rig.picture() != untouched);
    rig.tap("RIGHT A");
    rig.press_keys("ctrl+s");
    wait_for_file_to_be(&mut rig, &theirs.replace("P.", "P#"));

    // With unsaved work, it asks before either side is lost.
    rig.tap("RIGHT A");
    rig.write(FILE, LEVEL);
    rig.wait_for_dialog("the question of which version to keep");
    rig.press_keys("ctrl+s");
    assert_eq!(rig.read(FILE), LEVEL, "it saved over the other version");

    // "Keep mine", and then try to save it to a read-only file.
    rig.tap("A");
    rig.step("sh chmod a-w mine.toml");
    rig.press_keys("ctrl+s");
    rig.wait_for_message("Could not save");
    rig.wait_for_pixels("the notice of the failure", WARNING, 100);

    rig.step("sh chmod u+w mine.toml");
    rig.press_keys("ctrl+s");
    wait_for_file_to_be(&mut rig, &theirs.replace("P..", "P##"));
}

#[test]
fn editing_a_built_in_level_makes_a_copy() {
    let mut rig = Rig::new("edit first-coat");
    rig.start();
    assert_eq!(
        rig.read("data/rolly/levels/my-first-coat.toml"),
        include_str!("../../levels/campaign/1-1-first-coat.toml")
    );
}

#[test]
fn one_key_has_the_autopilot_rate_the_level() {
    /// The most visited tiles of the heat map.
    const HOTTEST: Colour = Colour(0xf8f0c4);
    let mut rig = open_editor();
    assert!(rig.pixels_of(HOTTEST) < 500, "the heat map shows unasked");

    rig.press_keys("h");
    rig.wait_for_pixels("the heat map", HOTTEST, 2000);
}

//! The editor's screen, worked frame by frame without a window.

use std::fs;

use ggez::input::mouse::MouseButton;
use rolly::grid::{Vec2, vec2};
use rolly::input::Command::{self, *};
use rolly::screen::Editor;
use rolly::storage::{LevelFile, files_under};

use crate::scene::assert_says;
use crate::support::headless::HeadlessWindow;
use crate::support::home::Home;

const LEVEL_FILE: &str = "mine.toml";
const LEVEL: &str = "map = '''
#########
#P...#.H#
#...~#..#
#.....D.#
#########
'''
";

struct Session {
    window: HeadlessWindow,
    home: Home,
}

impl Session {
    fn of(file: LevelFile, home: Home) -> Session {
        let mut window = HeadlessWindow::new(home.folders());
        let editor = Editor::open(file, &mut window.shell).unwrap();
        window.open(editor);
        window.frame();
        Session { window, home }
    }

    /// The editor on a level file that holds `text`.
    fn editing(text: &str) -> Session {
        let home = Home::new();
        home.write(LEVEL_FILE, text);
        Session::of(LevelFile::Disk(home.path(LEVEL_FILE)), home)
    }

    /// The editor on [`LEVEL`], with the cursor on the player and the wall to draw with.
    fn new() -> Session {
        Session::editing(LEVEL)
    }

    /// The same, with the level's panel open at the row of the right edge.
    fn at_the_right_edge() -> Session {
        let mut session = Session::new();
        session.press(&[Pause, MenuDown, MenuDown, MenuDown, MenuDown, Confirm]);
        session.press(&[MenuUp; 4]);
        session
    }

    /// Runs a frame, and returns all the text on screen, notices included.
    fn frame(&mut self) -> String {
        self.window.frame();
        self.window.unwrapped_text()
    }

    fn press(&mut self, commands: &[Command]) {
        self.window.press(commands);
    }

    fn move_mouse(&mut self, to: Vec2) {
        self.window.input.pointer.move_to(to);
    }

    fn hold_left_button(&mut self) {
        self.window.input.mouse_down(MouseButton::Left);
    }

    fn release_left_button(&mut self) {
        self.window.input.mouse_up(MouseButton::Left);
    }

    fn click(&mut self, at: Vec2) {
        self.move_mouse(at);
        self.hold_left_button();
        self.release_left_button();
        self.frame();
    }

    /// Whether a test play is open over the editor.
    fn is_testing(&self) -> bool {
        self.window.screens.len() == 2
    }

    /// Saves from the board, and returns the file's text.
    fn saved(&mut self) -> String {
        self.press(&[Save]);
        self.home.read(LEVEL_FILE)
    }
}

#[test]
fn what_an_edge_cuts_off_comes_back_while_the_panel_is_open() {
    let mut session = Session::at_the_right_edge();
    session.press(&[MenuLeft; 4]);
    assert_says(&session.frame(), "5 wide");
    // Meanwhile the bottom edge goes in and out.
    session.press(&[MenuDown, MenuLeft, MenuLeft, MenuUp]);
    session.press(&[MenuRight; 4]);
    session.press(&[MenuDown, MenuRight, MenuRight, Back]);
    assert!(!session.frame().contains("Cut off"));
    assert_eq!(session.saved(), LEVEL);
}

#[test]
fn what_an_edge_cuts_off_comes_back_after_an_undo_too() {
    let mut session = Session::at_the_right_edge();
    session.press(&[MenuLeft; 4]);
    // The toolbar's Undo.
    session.click(vec2(520.0, 25.0));
    assert_says(&session.frame(), "6 wide");
    session.press(&[MenuRight, MenuRight, MenuRight, Back]);
    assert_eq!(session.saved(), LEVEL);
}

#[test]
fn a_loss_is_told_before_it_happens_while_it_lasts_and_when_it_is_final() {
    let mut session = Session::at_the_right_edge();
    let screen = session.frame();
    assert_says(&screen, "Moving in would cut off 1 ball.");
    assert!(!screen.contains("Cut off"));

    session.press(&[MenuLeft, MenuLeft]);
    let screen = session.frame();
    assert_says(&screen, "Moving in would cut off 2 walls.");
    assert_says(&screen, "Cut off so far: 2 balls.");

    session.press(&[MenuLeft, MenuLeft, Back]);
    assert_says(
        &session.frame(),
        "Cut off 2 balls, 2 walls, 1 special tile.",
    );
    assert_says(&session.saved(), "#####\n#P..#\n#...#\n");

    session.press(&[Undo; 4]);
    assert_eq!(session.saved(), LEVEL);
}

#[test]
fn void_has_nothing_to_tune() {
    let mut session = Session::new();
    session.press(&[NextGlyph, NextGlyph, Tune]);
    let screen = session.frame();
    assert_says(&screen, "Void has nothing to tune");
    assert!(!screen.contains("right edge"));
}

/// The middle of a tile in the third row of [`LEVEL`], on screen.
fn in_third_row(column: u8) -> Vec2 {
    const MIDDLE_OF_MAP: Vec2 = vec2(716.0, 345.0);
    const TILE: f32 = 69.0;
    MIDDLE_OF_MAP + vec2((f32::from(column) - 4.0) * TILE, 0.0)
}

#[test]
fn a_line_ends_where_it_was_let_go_though_the_mouse_moves_on() {
    let mut session = Session::new();
    session.press(&[NextTool]);
    session.move_mouse(in_third_row(1));
    session.hold_left_button();
    session.frame();

    session.move_mouse(in_third_row(2));
    session.release_left_button();
    session.move_mouse(in_third_row(7));
    session.frame();
    assert_eq!(session.saved(), LEVEL.replace("#...~", "###.~"));
}

#[test]
fn a_click_draws_one_tile_wherever_the_keys_left_the_cursor() {
    let mut session = Session::new();
    session.move_mouse(in_third_row(7));
    session.frame();
    session.move_mouse(in_third_row(2));
    session.frame();
    session.press(&[MenuDown, MenuRight]);
    session.hold_left_button();
    session.frame();
    session.release_left_button();
    session.frame();
    assert_eq!(session.saved(), LEVEL.replace("#...~", "#.#.~"));
}

#[test]
fn a_spare_copy_that_cannot_be_written_is_reported_and_tried_again() {
    let mut session = Session::new();
    let spares = session.home.path("data/rolly/unsaved");
    session.home.write("data", "a file, not a folder");
    // A test play writes the spare copy at once.
    session.press(&[MenuDown, Draw, Test]);
    assert_says(&session.frame(), "Could not keep a spare copy");

    // Back to the editor.
    session.press(&[Test]);
    assert!(!session.is_testing());

    fs::remove_file(session.home.path("data")).unwrap();
    session.press(&[Test]);
    assert_eq!(files_under(&spares).len(), 1);
}

#[test]
fn a_copy_of_a_built_in_level_that_cannot_be_made_is_reported() {
    let home = Home::new();
    home.write("data", "a file, not a folder");
    let built_in = LevelFile::find("1-1".as_ref(), &home.folders()).unwrap();
    let screen = Session::of(built_in, home).frame();
    assert_says(&screen, "Could not save");
    assert!(!screen.contains("This is your own copy"));
}

#[test]
fn a_half_built_map_can_be_tested_but_one_with_no_player_cannot() {
    let mut half_built = Session::editing("map = '#P.#.1#'");
    half_built.press(&[Test]);
    assert!(half_built.is_testing());

    let mut no_player = Session::editing("map = '#..#'");
    no_player.press(&[Test]);
    assert!(!no_player.is_testing());
    no_player.window.assert_shows("Undo");
}

#[test]
fn a_warning_is_called_one() {
    let mut session = Session::editing(include_str!("../fixtures/cases/diag.toml"));
    assert_says(&session.frame(), "(a warning)");
}

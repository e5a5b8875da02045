//! A list of levels stays quick and legible however many of them the player has.

use std::fs::File;

use rolly::input::Command::{Confirm, LeapBack, LeapOn, MenuUp, NextPage, PreviousPage};

use crate::support::headless::HeadlessWindow;
use crate::support::home::Home;

fn path_of(number: usize) -> String {
    format!("data/rolly/levels/{number:04}.toml")
}

fn level_named(name: &str) -> String {
    format!("name = '{name}'\nmap = '''\n#####\n#P..#\n#####'''\n")
}

/// A home with `count` levels, named "Old 0000" and on.
fn home_with_levels(count: usize) -> Home {
    let home = Home::new();
    for number in 0..count {
        home.write(&path_of(number), level_named(&format!("Old {number:04}")));
    }
    home
}

/// Renames a level from "Old" to "New", leaving its file's size and time as they were. The game
/// cannot notice, so it shows the new name only if it reads the file afterwards.
fn rename_unnoticed(home: &Home, number: usize) {
    let path = home.path(&path_of(number));
    let modified = path.metadata().unwrap().modified().unwrap();
    home.write(&path_of(number), level_named(&format!("New {number:04}")));
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(modified).unwrap();
}

fn at_own_levels(home: &Home) -> HeadlessWindow {
    let mut list = HeadlessWindow::at_title(home);
    list.press(&[MenuUp, MenuUp, MenuUp, Confirm]);
    list.wait_for_own_levels();
    list
}

#[test]
fn only_the_levels_on_show_are_loaded() {
    for open in [HeadlessWindow::at_campaign, at_own_levels] {
        let home = home_with_levels(17);
        let mut list = open(&home);
        // The first page wraps round to the last, which holds the last levels.
        rename_unnoticed(&home, 16);
        list.press(&[PreviousPage]);
        list.assert_shows("New 0016");

        // A level stays loaded while it is on show, and no longer.
        rename_unnoticed(&home, 15);
        list.frame();
        list.assert_shows("Old 0015");
        list.press(&[NextPage, PreviousPage]);
        list.assert_shows("New 0015");
    }
}

#[test]
fn among_a_thousand_levels_the_tabs_keep_their_names_and_the_middle_is_a_few_presses_away() {
    let home = home_with_levels(1000);
    let mut list = HeadlessWindow::at_campaign(&home);
    list.assert_shows("1 of 173");
    list.assert_shows("7  Yours");

    list.press(&[LeapOn; 10]);
    list.press(&[LeapBack]);
    list.assert_shows("91 of 173");
    // Six pages of the campaign come first.
    list.assert_shows("Old 0504");
    list.assert_shows("92  0510");
    list.assert_lacks("…");
}

#[test]
fn a_modes_list_has_the_players_levels_of_that_mode_wherever_the_file_says_so() {
    let home = Home::new();
    home.write(&path_of(0), level_named("Plain"));
    home.write(&path_of(1), level_named("Late") + "mode = 'Turf'");
    home.write(&path_of(2), level_named("Quoted") + "# mode = 'turf'");

    let mut list = HeadlessWindow::at_campaign(&home);
    list.press(&[PreviousPage]);
    list.assert_shows("Plain");
    list.assert_shows("Quoted");
    list.assert_lacks("Late");
}

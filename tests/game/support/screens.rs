//! Where tests start a [`HeadlessWindow`], and how they check what it shows.

use std::time::{Duration, Instant};

use rolly::grid::{Vec2, vec2};
use rolly::input::Command;
use rolly::screen::{Play, PlayOptions, Title};
use rolly::storage::LevelFile;

use super::headless::HeadlessWindow;
use super::home::Home;

/// The smallest window that the screens are laid out for, in pixels.
const SMALLEST_SIZE: Vec2 = vec2(800.0, 600.0);

impl HeadlessWindow {
    /// Starts the game in `home`, at the title screen, in the smallest window.
    pub fn at_title(home: &Home) -> HeadlessWindow {
        let mut window = HeadlessWindow::new(home.folders());
        window.size = SMALLEST_SIZE;
        window.open(Title::default());
        window
    }

    /// Starts the game in `home`, and opens the campaign's list of levels.
    pub fn at_campaign(home: &Home) -> HeadlessWindow {
        let mut window = HeadlessWindow::at_title(home);
        window.press(&[Command::Confirm]);
        window.wait_for_own_levels();
        window
    }

    /// Starts the game in `home`, playing the level file at `path` within it.
    pub fn playing(home: &Home, path: &str) -> HeadlessWindow {
        let mut window = HeadlessWindow::at_title(home);
        let file = LevelFile::Disk(home.path(path));
        let play = Play::open(file, PlayOptions::default(), &window.shell).unwrap();
        window.open(play);
        window
    }

    /// All the text of the last frame on one line, so that wrapped sentences are whole again.
    pub fn unwrapped_text(&self) -> String {
        let lines: Vec<&str> = self.texts.iter().map(|line| line.trim()).collect();
        lines.join(" ")
    }

    /// Checks that one line contains `words`.
    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.shows(words), "no `{words}` in {:?}", self.texts);
    }

    /// Checks that `words` are nowhere, not even split between two lines.
    #[track_caller]
    pub fn assert_lacks(&self, words: &str) {
        let text = self.unwrapped_text();
        assert!(!text.contains(words), "`{words}` is in {:?}", self.texts);
    }

    /// Checks that a clock reads `time`. A clock is drawn a character at a time, from the right.
    #[track_caller]
    pub fn assert_clock_reads(&self, time: &str) {
        let characters: Vec<String> = time.chars().rev().map(String::from).collect();
        let mut runs = self.texts.windows(characters.len());
        let is_drawn = runs.any(|run| run == characters);
        assert!(is_drawn, "no clock at {time} in {:?}", self.texts);
    }

    /// Runs frames until `has_happened`.
    #[track_caller]
    pub fn wait_until(&mut self, has_happened: impl Fn(&HeadlessWindow) -> bool) {
        /// Far longer than anything should take, so that a busy machine does not fail.
        const TIMEOUT: Duration = Duration::from_secs(60);
        let deadline = Instant::now() + TIMEOUT;
        self.frame();
        while !has_happened(self) {
            assert!(Instant::now() < deadline, "stuck at {:?}", self.texts);
            self.frame();
        }
    }

    #[track_caller]
    pub fn wait_for_own_levels(&mut self) {
        self.wait_until(|window| !window.is_finding_levels());
    }
}

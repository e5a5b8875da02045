//! The game's screens with no window, worked by their prompts and read by their words.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rolly::grid::{Vec2, vec2};
use rolly::input::{Command, Input};
use rolly::render::{MeasureText, Painter, TextStyle};
use rolly::screen::{Play, PlayOptions, Screen, Shell, Title, Transition};
use rolly::storage::LevelFile;
use rolly::ui::Ui;

use super::home::Home;

/// The smallest window that the screens are laid out for, in pixels.
const WINDOW_SIZE: Vec2 = vec2(800.0, 600.0);
const FRAME_SECONDS: f32 = 0.05;

pub struct Screens {
    pub shell: Shell,
    pub input: Input,
    stack: Vec<Box<dyn Screen>>,
    /// Each piece of text in the last frame.
    pub texts: Vec<String>,
}

/// A font that notes what it is asked to measure, which is everything that is written.
#[derive(Default)]
struct NotingFont(RefCell<Vec<String>>);

impl MeasureText for NotingFont {
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        self.0.borrow_mut().push(text.into());
        text.chars().count() as f32 * style.size / 2.0
    }
}

impl Screens {
    /// Starts the game in `home`, at the title screen.
    pub fn at_title(home: &Home) -> Screens {
        Screens {
            shell: Shell::open(home.folders()),
            input: Input::open(),
            stack: vec![Box::new(Title::default())],
            texts: Vec::new(),
        }
    }

    /// Starts the game in `home`, and opens the campaign's list of levels.
    pub fn at_campaign(home: &Home) -> Screens {
        let mut screens = Screens::at_title(home);
        screens.press(&[Command::Confirm]);
        screens.wait_for_own_levels();
        screens
    }

    /// Starts the game in `home`, playing the level file at `path` within it.
    pub fn playing(home: &Home, path: &str) -> Screens {
        let mut screens = Screens::at_title(home);
        let file = LevelFile::Disk(home.path(path));
        let play = Play::open(file, PlayOptions::default(), &screens.shell).unwrap();
        screens.stack.push(Box::new(play));
        screens
    }

    /// Runs one frame of the screen on top.
    pub fn frame(&mut self) {
        let font = NotingFont::default();
        let mut ui = Ui {
            painter: Painter::with_size(WINDOW_SIZE, &font),
            input: &mut self.input,
            dt: FRAME_SECONDS,
            cues: Vec::new(),
        };
        let screen = self.stack.last_mut().unwrap();
        let transition = screen.frame(&mut self.shell, &mut ui);
        self.shell.show_messages(&mut ui);
        self.input.finish_frame();
        self.texts = font.0.take();
        match transition {
            Transition::Stay => {}
            Transition::Push(screen) => self.stack.push(screen),
            Transition::Back => drop(self.stack.pop()),
            Transition::Replace(_) | Transition::Quit => panic!("no test goes that way"),
        }
    }

    /// Clicks the prompt for each command in turn, and shows what comes of it.
    pub fn press(&mut self, commands: &[Command]) {
        for &command in commands {
            self.input.press_next_frame(command);
            self.input.finish_frame();
            self.frame();
            self.frame();
        }
    }

    /// Whether any text in the last frame contains `words`.
    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.shows(words), "no `{words}` in {:?}", self.texts);
    }

    #[track_caller]
    pub fn assert_lacks(&self, words: &str) {
        assert!(!self.shows(words), "`{words}` is in {:?}", self.texts);
    }

    /// Runs frames until `has_happened`.
    #[track_caller]
    pub fn wait_until(&mut self, has_happened: impl Fn(&Screens) -> bool) {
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
        self.wait_until(|screens| !screens.shows("Finding your levels"));
    }
}

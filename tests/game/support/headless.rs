//! Running the game's screens with no window. The benchmark includes this file too, so what only
//! the tests need is in `screens.rs`.

use rolly::grid::{Vec2, vec2};
use rolly::input::{Command, Input};
use rolly::render::{MeasureText, Painter, TextStyle};
use rolly::screen::{Screen, Shell, Transition};
use rolly::storage::Folders;
use rolly::ui::Ui;

/// The size that the real window opens at, in pixels.
pub const USUAL_SIZE: Vec2 = vec2(1280.0, 720.0);
/// Long for a frame, so that a game is played out in few of them.
const FRAME_SECONDS: f32 = 0.05;

/// Stands in for the fonts, which need a GPU.
pub struct Monospace;

impl MeasureText for Monospace {
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        // Every character is taken to be half as wide as the text is high.
        text.chars().count() as f32 * style.size / 2.0
    }
}

/// Runs a stack of screens as `src/app/game.rs` does, but with no display or speakers, and with
/// input that the settings do not reach.
pub struct HeadlessWindow {
    pub shell: Shell,
    pub input: Input,
    /// In pixels.
    pub size: Vec2,
    /// Only the last is run and drawn.
    pub screens: Vec<Box<dyn Screen>>,
    /// Each line of text that the last frame drew, from the back to the front.
    pub texts: Vec<String>,
}

impl HeadlessWindow {
    /// Starts the game on the player's files in `folders`, with no screen open yet.
    pub fn new(folders: Folders) -> HeadlessWindow {
        HeadlessWindow {
            shell: Shell::open(folders),
            input: Input::open(),
            size: USUAL_SIZE,
            screens: Vec::new(),
            texts: Vec::new(),
        }
    }

    /// Puts `screen` on top of the stack.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.apply_transition(Transition::Push(Box::new(screen)));
    }

    pub fn frame(&mut self) {
        self.frame_lasting(FRAME_SECONDS);
    }

    /// Runs the top screen for `dt` seconds, draws the notices over it, and goes where it asks.
    pub fn frame_lasting(&mut self, dt: f32) {
        let screen = self.screens.last_mut().expect("no screen is open");
        let mut ui = Ui {
            painter: Painter::with_size(self.size, &Monospace),
            input: &mut self.input,
            dt,
            cues: Vec::new(),
        };
        let transition = screen.frame(&mut self.shell, &mut ui);
        self.shell.show_messages(&mut ui);
        self.texts = ui.painter.finish().texts().map(String::from).collect();
        self.input.finish_frame();
        self.apply_transition(transition);
    }

    /// Makes the next frame see `command` as just pressed, as when its prompt is clicked.
    pub fn press_next_frame(&mut self, command: Command) {
        self.input.press_next_frame(command);
        self.input.finish_frame();
    }

    /// Runs two frames for each command in turn: one to take the press, and one to show what comes
    /// of it.
    pub fn press(&mut self, commands: &[Command]) {
        for &command in commands {
            self.press_next_frame(command);
            self.frame();
            self.frame();
        }
    }

    /// Whether any one line of the last frame contains `words`.
    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|text| text.contains(words))
    }

    /// Whether a list of levels says that it is still being filled.
    pub fn is_finding_levels(&self) -> bool {
        self.shows("Finding your levels")
    }

    fn apply_transition(&mut self, transition: Transition) {
        if transition.apply_to(&mut self.screens) {
            self.input.stop_repeats(|_| true);
        }
    }
}

//! Running a screen with no window.

use ggez::input::mouse::MouseButton;
use rolly::grid::{Vec2, vec2};
use rolly::input::{Command, Input};
use rolly::render::{MeasureText, Painter, Picture, TextStyle};
use rolly::screen::{Screen, Shell, Transition};
use rolly::ui::Ui;

use super::home::Home;

/// Stands in for the fonts, which need a GPU.
struct Monospace;

impl MeasureText for Monospace {
    fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        // Every character is taken to be half as wide as the text is high.
        text.chars().count() as f32 * style.size / 2.0
    }
}

/// Stands in for the window: it gives a screen its shell and input, in an empty home folder.
pub struct HeadlessWindow {
    pub shell: Shell,
    input: Input,
    pub home: Home,
}

impl HeadlessWindow {
    pub fn new() -> HeadlessWindow {
        let home = Home::new();
        HeadlessWindow {
            shell: Shell::open(home.folders()),
            input: Input::open(),
            home,
        }
    }

    /// Makes the next call of [`HeadlessWindow::frame`] see `command` as just pressed.
    pub fn press(&mut self, command: Command) {
        self.input.press_next_frame(command);
        self.input.finish_frame();
    }

    pub fn move_mouse(&mut self, to: Vec2) {
        self.input.pointer.move_to(to);
    }

    pub fn hold_left_button(&mut self) {
        self.input.mouse_down(MouseButton::Left);
    }

    pub fn release_left_button(&mut self) {
        self.input.mouse_up(MouseButton::Left);
    }

    /// Runs one frame of `screen`, `dt` seconds after the last, and returns what it drew.
    pub fn frame(&mut self, screen: &mut impl Screen, dt: f32) -> Picture {
        self.draw(dt, |shell, ui| {
            screen.frame(shell, ui);
        })
    }

    /// Runs one frame of `screen`, with no time passing, and returns where it asks to go.
    pub fn transition_of(&mut self, screen: &mut impl Screen) -> Transition {
        let mut transition = Transition::Stay;
        self.draw(0.0, |shell, ui| transition = screen.frame(shell, ui));
        transition
    }

    /// Runs one frame of `screen`, with no time passing, and draws the notices over it.
    pub fn frame_with_notices(&mut self, screen: &mut impl Screen) -> Picture {
        self.draw(0.0, |shell, ui| {
            screen.frame(shell, ui);
            shell.show_messages(ui);
        })
    }

    fn draw(&mut self, dt: f32, run: impl FnOnce(&mut Shell, &mut Ui)) -> Picture {
        let mut ui = Ui {
            painter: Painter::with_size(vec2(1280.0, 720.0), &Monospace),
            input: &mut self.input,
            dt,
            cues: Vec::new(),
        };
        run(&mut self.shell, &mut ui);
        let picture = ui.painter.finish();
        self.input.finish_frame();
        picture
    }
}

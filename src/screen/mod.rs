//! The screens of the game, of which one at a time has the window.

mod backdrop;
mod controller_test;
mod controls;
mod editor;
mod hud;
mod level_select;
mod lobby;
mod party;
mod play;
mod presenter;
mod settings;
mod shell;
mod title;
mod viewer;

pub use editor::Editor;
pub use play::{Play, PlayOptions};
pub use shell::Shell;
pub use title::Title;
pub use viewer::Viewer;

use crate::ui::Ui;

pub trait Screen {
    /// Takes this frame's input, and draws.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition;

    /// Called as the screen comes to the top of the stack, the first time or again.
    fn enter(&mut self, _shell: &mut Shell) {}

    /// Whether the window may close. A screen that says no should ask the player why not.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// Where to go after a frame.
pub enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
    Quit,
}

impl Transition {
    /// Puts `screen` on top of the present one.
    pub fn to(screen: impl Screen + 'static) -> Transition {
        Transition::Push(Box::new(screen))
    }

    /// The same screen in place of the present one, where it would have gone on top.
    pub fn replacing_current(self) -> Transition {
        match self {
            Transition::Push(screen) => Transition::Replace(screen),
            other => other,
        }
    }
}

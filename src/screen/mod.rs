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

    /// Called when the player tries to close the window. A screen with unsaved work opens a dialog
    /// about it, and replies that the window must stay open.
    fn request_close(&mut self) -> CloseReply {
        CloseReply::Close
    }
}

/// A screen's reply when the player tries to close the window.
#[derive(Clone, Copy, PartialEq)]
pub enum CloseReply {
    Close,
    StayOpen,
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

    /// Turns a `Push` into a `Replace`, so that the current screen closes. Others are unchanged.
    pub fn replacing_current(self) -> Transition {
        match self {
            Transition::Push(screen) => Transition::Replace(screen),
            other => other,
        }
    }

    /// Changes a stack of screens as asked, and returns whether it changed.
    pub fn apply_to(self, screens: &mut Vec<Box<dyn Screen>>) -> bool {
        match self {
            Transition::Stay => return false,
            Transition::Push(screen) => screens.push(screen),
            Transition::Back => {
                screens.pop();
            }
            Transition::Replace(screen) => {
                screens.pop();
                screens.push(screen);
            }
            Transition::Quit => screens.clear(),
        }
        true
    }
}

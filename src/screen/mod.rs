//! The screens of the game, of which one at a time has the window.

mod card;
mod controls;
mod editor;
mod hud;
mod level_select;
mod lobby;
mod play;
mod presenter;
mod settings;
mod title;
mod viewer;

use std::time::Duration;

pub use editor::Editor;
pub use play::{Play, PlayOptions};
pub use title::Title;
pub use viewer::Viewer;

use crate::storage::{Folders, Progress, Resources, Settings, Store};
use crate::text::Problems;
use crate::ui::{Notices, Ui};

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
    pub fn to(screen: impl Screen + 'static) -> Transition {
        Transition::Push(Box::new(screen))
    }

    /// The same screen in place of the present one, where it would have gone on top.
    pub fn instead(self) -> Transition {
        if let Transition::Push(screen) = self {
            Transition::Replace(screen)
        } else {
            self
        }
    }
}

/// What all screens share.
pub struct Shell {
    pub folders: Folders,
    pub resources: Resources,
    pub settings: Store<Settings>,
    pub progress: Store<Progress>,
    pub notices: Notices,
    /// How long the game itself worked on the last frame, the wait for the display aside.
    pub work: Duration,
}

impl Shell {
    pub fn open(folders: Folders) -> Shell {
        let resources = Resources::open(&folders);
        if !resources.problems.is_empty() {
            eprintln!("{}", resources.problems);
        }
        let (settings, progress) = (folders.settings(), folders.progress());
        Shell {
            folders,
            resources,
            settings,
            progress,
            notices: Notices::default(),
            work: Duration::ZERO,
        }
    }

    /// Tells the player if something they asked for could not be done.
    pub fn report(&mut self, result: Result<(), Problems>) {
        if let Err(problems) = result {
            self.notices.warn(problems.headline());
        }
    }

    /// Goes to a screen, or says why it would not open.
    pub fn visit<S: Screen + 'static>(
        &mut self,
        open: impl FnOnce(&mut Shell) -> Result<S, Problems>,
    ) -> Transition {
        match open(self) {
            Ok(screen) => Transition::to(screen),
            Err(problems) => {
                self.report(Err(problems));
                Transition::Stay
            }
        }
    }

    /// Draws what must be seen on any screen.
    pub fn show_messages(&mut self, ui: &mut Ui) {
        for message in self
            .settings
            .messages
            .drain(..)
            .chain(self.progress.messages.drain(..))
        {
            self.notices.warn(message);
        }
        if !ui.input.now.plugged.is_empty() {
            self.notices.tell("Controller connected");
        }
        if !self.resources.problems.is_empty() {
            let heading = "Your resources have a problem. The last good ones are in use.";
            ui.problems(
                hud::board_frame(ui.screen),
                heading,
                &self.resources.problems,
            );
        }
        self.notices.show(ui);
    }
}

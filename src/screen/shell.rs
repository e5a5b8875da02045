//! What all screens share: the player's files, the resources, and the messages on show.

use std::time::Duration;

use super::{Screen, Transition, hud};
use crate::storage::{Folders, Progress, Resources, Settings, Store};
use crate::text::Problems;
use crate::ui::{Notices, Ui};

pub struct Shell {
    pub folders: Folders,
    pub resources: Resources,
    pub settings: Store<Settings>,
    pub progress: Store<Progress>,
    pub notices: Notices,
    /// How long the game itself worked on the last frame, the wait for the display aside.
    pub frame_work_time: Duration,
}

impl Shell {
    pub fn open(folders: Folders) -> Shell {
        let resources = Resources::open(&folders);
        if !resources.problems.is_empty() {
            eprintln!("{}", resources.problems);
        }
        Shell {
            resources,
            settings: folders.open_settings(),
            progress: folders.open_progress(),
            folders,
            notices: Notices::default(),
            frame_work_time: Duration::ZERO,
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
        for message in self.settings.messages.drain(..) {
            self.notices.warn(message);
        }
        for message in self.progress.messages.drain(..) {
            self.notices.warn(message);
        }
        if !ui.input.events.plugged.is_empty() {
            self.notices.tell("Controller connected");
        }
        let problems = &self.resources.problems;
        if !problems.is_empty() {
            let heading = "Your resources have a problem. The last good ones are in use.";
            ui.problem_card(hud::board_frame(ui.screen), heading, problems);
        }
        self.notices.show(ui);
    }
}

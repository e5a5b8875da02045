//! What all screens share: the player's files, the resources, and the messages on show.

use std::io::{self, Write};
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
    /// Loads the resources, the settings and the progress from `folders`. Problems with the
    /// resources are printed, and do not stop the game.
    pub fn open(folders: Folders) -> Shell {
        let resources = Resources::open(&folders);
        if !resources.problems.is_empty() {
            // The terminal may have gone, and the window shows them too.
            let _ = writeln!(io::stderr(), "{}", resources.problems);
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

    /// Shows the player a warning if `result` is an error.
    pub fn report(&mut self, result: Result<(), Problems>) {
        if let Err(problems) = result {
            self.notices.warn(problems.headline());
        }
    }

    /// Builds a screen with `open`, and returns the transition to it. If that fails, warns the
    /// player and stays on the current screen.
    pub fn try_open<S: Screen + 'static>(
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

    /// Turns any queued warnings about the saved settings and progress, and any newly connected
    /// controller, into notices. Then draws what appears over every screen: problems in the
    /// resources, and the notices.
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

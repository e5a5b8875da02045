//! How a level is to be played.

use crate::input::Device;
use crate::screen::Shell;
use crate::screen::party::PartyMember;
use crate::storage::{LevelFile, LoadedLevel};
use crate::text::{Problems, Source};

#[derive(Default)]
pub struct PlayOptions {
    /// A seed to use in place of the level's own.
    pub seed: Option<u64>,
    /// Whether the debug overlay starts on.
    pub overlay: bool,
    /// The people who joined in the lobby. If it is empty, one player plays.
    pub party: Vec<PartyMember>,
    /// The device that chose the level, which a lone player starts with.
    pub chosen_with: Option<Device>,
    /// The editor's text, to be tried in place of the file.
    pub draft: Option<Source>,
}

impl PlayOptions {
    /// Whether this is a test play of an unsaved draft, started from the editor.
    pub(super) fn is_test(&self) -> bool {
        self.draft.is_some()
    }

    /// Loads the level to play: the editor's draft if there is one, or else `file`.
    pub(super) fn load(&self, file: &LevelFile, shell: &Shell) -> Result<LoadedLevel, Problems> {
        let data = &shell.resources.data;
        match &self.draft {
            Some(draft) => file.load_for_test(draft.clone(), data),
            None => file.load(data),
        }
    }
}

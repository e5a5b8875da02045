//! How a level is to be played.

use crate::screen::Shell;
use crate::screen::party::PartyMember;
use crate::storage::{LevelFile, LoadedLevel};
use crate::text::{Problems, Source};

#[derive(Default)]
pub struct PlayOptions {
    /// In place of the level's own.
    pub seed: Option<u64>,
    /// Whether the debug overlay starts on.
    pub overlay: bool,
    /// With nobody, one player uses any device.
    pub party: Vec<PartyMember>,
    /// The editor's text, to be tried in place of the file.
    pub draft: Option<Source>,
}

impl PlayOptions {
    /// Whether the editor is trying out its draft. A test earns nothing.
    pub(super) fn is_test(&self) -> bool {
        self.draft.is_some()
    }

    /// Reads the draft if there is one, or else `file`.
    pub(super) fn load(&self, file: &LevelFile, shell: &Shell) -> Result<LoadedLevel, Problems> {
        let source = match &self.draft {
            Some(draft) => draft.clone(),
            None => file.source()?,
        };
        file.load_from(source, &shell.resources.data)
    }
}

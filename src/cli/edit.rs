//! `rolly edit`

use std::path::PathBuf;

use crate::screen::{Editor, Shell, Title};
use crate::storage::{Folders, LevelFile};

const EXAMPLES: &str = "\
Examples:
  rolly edit mine.toml
  rolly edit first-coat";

/// Open the level editor
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct EditArgs {
    /// A level file, which need not exist yet, or a built-in name to edit a copy of
    file: PathBuf,
}

impl EditArgs {
    /// Opens the level in the editor, stacked on top of the title screen.
    pub fn run(self, folders: Folders) -> anyhow::Result<()> {
        // If no level has this name, start a new level in a `.toml` file of that name.
        let file = LevelFile::find(&self.file, &folders)
            .unwrap_or_else(|_| LevelFile::Disk(self.file.with_extension("toml")));
        let mut shell = Shell::open(folders);
        let editor = Editor::open(file, &mut shell)?;
        crate::app::run(shell, vec![Box::new(Title::default()), Box::new(editor)])
    }
}

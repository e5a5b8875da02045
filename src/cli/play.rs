//! `rolly play`

use std::path::PathBuf;

use super::open_trace;
use crate::screen::{self, PlayOptions, Shell, Title};
use crate::storage::{Folders, LevelFile};

/// Play a level in a window
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rolly play 2-3\n  rolly play mine.toml --overlay --trace ticks.jsonl"
)]
pub struct Play {
    /// A level file, which reloads when it is saved, or a built-in name such as first-coat or 1-1
    level: PathBuf,
    /// Seed the enemies' choices with this, in place of the level's own seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start with the prediction overlay on
    #[arg(long)]
    overlay: bool,
    /// Write one line of JSON for each tick to this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Play {
    pub fn run(self, folders: Folders) -> anyhow::Result<()> {
        let file = LevelFile::find(&self.level, &folders)?;
        let shell = Shell::open(folders);
        let mut play = screen::Play::open(
            file,
            PlayOptions {
                seed: self.seed,
                overlay: self.overlay,
                ..PlayOptions::default()
            },
            &shell,
        )?;
        if let Some(path) = &self.trace {
            play.trace_to(open_trace(path, [self.level.as_path()])?);
        }
        crate::app::run(shell, vec![Box::new(Title::default()), Box::new(play)])
    }
}

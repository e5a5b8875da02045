//! `rolly play`

use std::path::PathBuf;

use super::output::{OutputOption, Outputs};
use super::trace_file::open_trace;
use crate::screen::{Play, PlayOptions, Shell, Title};
use crate::storage::{Folders, LevelFile};

const EXAMPLES: &str = "\
Examples:
  rolly play 2-3
  rolly play mine.toml --overlay --trace ticks.jsonl";

/// Play a level in a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PlayArgs {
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

impl PlayArgs {
    /// Plays the level in a window, stacked on top of the title screen.
    pub fn run(self, folders: Folders) -> anyhow::Result<()> {
        let file = LevelFile::find(&self.level, &folders)?;
        if let Some(path) = &self.trace {
            Outputs::new(&folders, file.files_in_reach()).claim(OutputOption::Trace, path)?;
        }
        let shell = Shell::open(folders);
        let options = PlayOptions {
            seed: self.seed,
            overlay: self.overlay,
            ..PlayOptions::default()
        };
        let mut play = Play::open(file, options, &shell)?;
        if let Some(path) = &self.trace {
            play.trace_to(open_trace(path)?);
        }
        crate::app::run(shell, vec![Box::new(Title::default()), Box::new(play)])
    }
}

//! `rolly replay`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};

use super::output::{OutputOption, Outputs, cannot_write};
use super::sound::write_wav;
use crate::replay::{Replay, Verdict};
use crate::screen::{Shell, Viewer};
use crate::sim::seconds;
use crate::storage::{Folders, read_replay, write_atomically_with};
use crate::terminal::{self, plain_line};

const EXAMPLES: &str = "\
Examples:
  rolly replay run.rolly --overlay
  rolly replay run.rolly --verify";

/// Show a replay, or check that it is genuine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayArgs {
    /// A replay, from `sim --record` or the replays folder
    file: PathBuf,
    /// Run its inputs again without a window, and compare
    #[arg(long)]
    verify: bool,
    /// Write its sound and music to this WAV file, without a window
    #[arg(long, value_name = "FILE")]
    sound: Option<PathBuf>,
    /// Start with the prediction overlay on
    #[arg(long, conflicts_with_all = ["verify", "sound"])]
    overlay: bool,
}

impl ReplayArgs {
    /// Shows the replay in a window, unless `--sound` or `--verify` asks for its sound to be
    /// written or its inputs to be checked.
    pub fn run(self, folders: Folders) -> anyhow::Result<()> {
        let replay = Arc::new(read_replay(&self.file)?);
        if self.sound.is_none() && !self.verify {
            return self.show_in_window(replay, folders);
        }
        if let Some(path) = &self.sound {
            Outputs::new(&folders, vec![self.file.clone()]).claim(OutputOption::Sound, path)?;
            write_atomically_with(path, |out| write_wav(Arc::clone(&replay), out))
                .with_context(|| cannot_write(path))?;
        }
        if self.verify {
            self.report_verdict(&replay)?;
        }
        Ok(())
    }

    fn show_in_window(&self, replay: Arc<Replay>, folders: Folders) -> anyhow::Result<()> {
        let shell = Shell::open(folders);
        let mut viewer = Viewer::new(replay, &shell);
        viewer.overlay = self.overlay;
        crate::app::run(shell, vec![Box::new(viewer)])
    }

    /// Plays the replay's inputs again, and prints that it is verified if they give the recorded
    /// game. Otherwise fails, saying what differs.
    fn report_verdict(&self, replay: &Replay) -> anyhow::Result<()> {
        let name = plain_line(self.file.display());
        match replay.verify() {
            Verdict::Same => {
                let ticks = replay.ticks();
                terminal::print(format!("{name}: verified: all {ticks} ticks are the same"))?;
                Ok(())
            }
            Verdict::DiffersAt(tick) => {
                bail!("{name}: differs from tick {tick} ({:.2} s)", seconds(tick))
            }
            Verdict::Mislabelled => {
                bail!("{name}: the name or paint rule that it shows is not that of its level")
            }
            Verdict::ShowsSomethingElse => {
                bail!("{name}: its inputs play as recorded, but it shows something else")
            }
            Verdict::RulesChanged => {
                bail!(
                    "{name}: the rules have changed since it was recorded; it can still be watched"
                )
            }
        }
    }
}

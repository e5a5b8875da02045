//! `rolly replay`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::spare;
use crate::audio::{Cue, EventSounds, Studio};
use crate::replay::{self, Playback, Verdict};
use crate::screen::{Shell, Viewer};
use crate::sim::seconds;
use crate::storage::{Folders, Settings, read_replay};
use crate::tuning::Tuning;

/// Show a replay, or check that it is genuine
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rolly replay run.rolly --overlay\n  rolly replay run.rolly --verify"
)]
pub struct Replay {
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

impl Replay {
    pub fn run(self, folders: Folders) -> anyhow::Result<()> {
        let (replay, name) = (Arc::new(read_replay(&self.file)?), self.file.display());
        if let Some(path) = &self.sound {
            spare(path, [self.file.as_path()])?;
            write_sound(replay.clone(), path)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if self.verify {
            match replay.verify() {
                Verdict::Same => writeln!(
                    io::stdout(),
                    "{name}: verified: all {} ticks are the same",
                    replay.ticks
                )?,
                Verdict::DiffersAt(tick) => {
                    bail!("{name}: differs from tick {tick} ({:.2} s)", seconds(tick))
                }
                Verdict::FilmDiffers => {
                    bail!("{name}: its inputs play as recorded, but it shows something else")
                }
                Verdict::RulesChanged => {
                    bail!(
                        "{name}: the rules have changed since it was recorded; it can still be watched"
                    )
                }
            }
        } else if self.sound.is_none() {
            let shell = Shell::open(folders);
            let mut viewer = Viewer::new(replay, &shell);
            viewer.overlay = self.overlay;
            crate::app::run(shell, vec![Box::new(viewer)])?;
        }
        Ok(())
    }
}

/// Plays the replay through the game's own mixer, at the default volumes.
fn write_sound(replay: Arc<replay::Replay>, path: &Path) -> anyhow::Result<()> {
    const FRAMES: u32 = 60;
    /// Seconds for the last sounds to ring out.
    const TAIL: f32 = 2.0;
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: Studio::RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let (mut file, mut studio) = (
        hound::WavWriter::create(path, spec)?,
        Studio::new().context("the mixer would not start")?,
    );
    let Settings { sounds, music, .. } = Settings::default();
    studio.cue(Cue::Volumes { sounds, music });
    studio.cue(Cue::Tune(Tuning::built_in().tune_of(&replay.theme)));
    let (mut projector, mut ears) = (Playback::new(replay), EventSounds::default());
    let mut samples = vec![0.0; (2 * Studio::RATE / FRAMES) as usize];
    for frame in 0..((projector.length() + TAIL) * FRAMES as f32) as u32 {
        let time = frame as f32 / FRAMES as f32;
        ears.hear(&projector.wind_to(time), &projector.view(time))
            .into_iter()
            .for_each(|cue| studio.cue(cue));
        studio.render(&mut samples);
        samples
            .iter()
            .try_for_each(|sample| file.write_sample((sample * f32::from(i16::MAX)) as i16))?;
    }
    Ok(file.finalize()?)
}

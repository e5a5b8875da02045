//! `rolly replay`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::output::{cannot_write, ensure_not_an_input};
use crate::audio::{Cue, EventSounds, OfflineMixer};
use crate::mode::GameData;
use crate::replay::{Playback, Replay, Verdict};
use crate::screen::{Shell, Viewer};
use crate::sim::seconds;
use crate::storage::{Folders, Settings, read_replay};

const WAV_FORMAT: WavSpec = WavSpec {
    channels: OfflineMixer::CHANNELS,
    sample_rate: OfflineMixer::SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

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
            ensure_not_an_input(path, &[&self.file])?;
            write_sound(Arc::clone(&replay), path).with_context(|| cannot_write(path))?;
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
        let name = self.file.display();
        match replay.verify() {
            Verdict::Same => {
                let ticks = replay.ticks();
                writeln!(
                    io::stdout(),
                    "{name}: verified: all {ticks} ticks are the same"
                )?;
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

/// Writes the replay's effects and music to a WAV file, by playing it frame by frame through the
/// game's own mixer at the default volumes.
fn write_sound(replay: Arc<Replay>, path: &Path) -> anyhow::Result<()> {
    /// How often the mixer is given new sounds, as a window would on each frame.
    const FRAMES_PER_SECOND: u32 = 60;
    /// Seconds for the last sounds to ring out.
    const TAIL_SECONDS: f32 = 2.0;
    let mut wav = WavWriter::create(path, WAV_FORMAT)?;
    let mut mixer = OfflineMixer::open().context("the mixer would not start")?;
    let Settings { sounds, music, .. } = Settings::default();
    mixer.cue(Cue::Volumes { sounds, music });
    mixer.cue(Cue::Tune(
        GameData::built_in().tuning.tune_of(&replay.setting.theme),
    ));

    let mut playback = Playback::new(replay);
    let mut event_sounds = EventSounds::default();
    let samples_per_second = u32::from(WAV_FORMAT.channels) * WAV_FORMAT.sample_rate;
    let mut samples = vec![0.0; (samples_per_second / FRAMES_PER_SECOND) as usize];
    let frames = ((playback.length() + TAIL_SECONDS) * FRAMES_PER_SECOND as f32) as u32;
    for frame in 0..frames {
        let time = frame as f32 / FRAMES_PER_SECOND as f32;
        let events = playback.play_to(time);
        for cue in event_sounds.cues_for(&events, &playback.view(time)) {
            mixer.cue(cue);
        }
        mixer.render(&mut samples);
        for sample in &samples {
            // From −1 to 1, to the range of a 16-bit sample.
            wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
    }
    wav.finalize()?;
    Ok(())
}

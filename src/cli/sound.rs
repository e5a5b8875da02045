//! `rolly replay --sound`: a replay's effects and music as a WAV file.

use std::io::{self, Write};
use std::sync::Arc;

use hound::{SampleFormat, WavSpec};

use crate::audio::{Cue, EventSounds, OfflineMixer};
use crate::mode::GameData;
use crate::replay::{Playback, Replay};
use crate::storage::Settings;

const WAV_FORMAT: WavSpec = WavSpec {
    channels: OfflineMixer::CHANNELS,
    sample_rate: OfflineMixer::SAMPLE_RATE,
    bits_per_sample: i16::BITS as u16,
    sample_format: SampleFormat::Int,
};
/// How often the mixer is given new sounds, as a window would on each frame.
const FRAMES_PER_SECOND: u32 = 60;
/// Seconds for the last sounds to ring out.
const TAIL_SECONDS: f32 = 2.0;

/// Plays the replay frame by frame through the game's own mixer, at the default volumes, and writes
/// what comes out.
pub fn write_wav(replay: Arc<Replay>, out: &mut dyn Write) -> io::Result<()> {
    let Some(mut mixer) = OfflineMixer::open() else {
        return Err(io::Error::other("the mixer would not start"));
    };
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
    out.write_all(&wav_header(frames as usize * samples.len()))?;
    for frame in 0..frames {
        let time = frame as f32 / FRAMES_PER_SECOND as f32;
        let events = playback.play_to(time);
        for cue in event_sounds.cues_for(&events, &playback.view(time)) {
            mixer.cue(cue);
        }
        mixer.render(&mut samples);
        for sample in &samples {
            // From −1 to 1, to the range of a 16-bit sample.
            let whole = (sample * f32::from(i16::MAX)) as i16;
            out.write_all(&whole.to_le_bytes())?;
        }
    }
    Ok(())
}

/// The header of a WAV file of `sample_count` samples. Its lengths are filled in beforehand, since
/// a pipe cannot be wound back to do so afterwards.
fn wav_header(sample_count: usize) -> Vec<u8> {
    /// Each length counts the bytes from its own end to the end of the file.
    const LENGTH_BYTES: usize = size_of::<u32>();
    /// The first length follows the letters `RIFF`, and the second ends the header.
    const FIRST_LENGTH_END: usize = 8;

    let mut header = WAV_FORMAT.into_header_for_infinite_file();
    let file_bytes = header.len() + sample_count * size_of::<i16>();
    for end in [FIRST_LENGTH_END, header.len()] {
        // A length that does not fit stays as "unknown".
        if let Ok(length) = u32::try_from(file_bytes - end) {
            header[end - LENGTH_BYTES..end].copy_from_slice(&length.to_le_bytes());
        }
    }
    header
}

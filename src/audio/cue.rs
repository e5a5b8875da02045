//! What the rest of the game asks of the mixer.

use super::Sound;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Play {
        sound: Sound,
        /// From 0 to 1.
        gain: f32,
        /// Semitones above the sound's own pitch.
        pitch: f32,
        /// From −1 on the left to 1 on the right.
        pan: f32,
    },
    /// The hum of rolling, from 0 at rest to 1 at top speed.
    RollingHum(f32),
    /// The music for the theme with this number.
    Tune(usize),
    /// The player's settings, each from 0 to 1.
    Volumes { sounds: f32, music: f32 },
}

impl From<Sound> for Cue {
    /// A cue to play `sound` at full volume, at its own pitch, in the centre.
    fn from(sound: Sound) -> Cue {
        Cue::Play {
            sound,
            gain: 1.0,
            pitch: 0.0,
            pan: 0.0,
        }
    }
}

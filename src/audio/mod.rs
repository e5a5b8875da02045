//! Sound. Every effect and tune is synthesised here; there are no sound files.

mod event_sounds;
mod mixer;
mod music;
mod sounds;
mod synth;

use std::env;
use std::path::Path;
use std::sync::mpsc::{self, Sender};

pub use event_sounds::EventSounds;
use kira::DefaultBackend;
use mixer::Mixer;
pub use mixer::Studio;
pub use sounds::Sound;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// `gain` runs from 0 to 1, `pitch` is in semitones, and `pan` from −1 on the left to 1.
    Play {
        sound: Sound,
        gain: f32,
        pitch: f32,
        pan: f32,
    },
    /// The hum of rolling, from 0 at rest to 1 at top speed.
    Roll(f32),
    /// The music for the theme with this number.
    Tune(usize),
    Volumes {
        sounds: f32,
        music: f32,
    },
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Cue {
        Cue::Play {
            sound,
            gain: 1.0,
            pitch: 0.0,
            pan: 0.0,
        }
    }
}

/// The sound card, worked from a thread of its own so that nothing it does, failing included, can hold up the game.
pub struct Speakers(Sender<Cue>);

impl Speakers {
    pub fn open() -> Speakers {
        let (sender, cues) = mpsc::channel();
        std::thread::spawn(move || {
            if let Some(mut mixer) = might_have_sound()
                .then(|| Mixer::<DefaultBackend>::open(Default::default()))
                .flatten()
            {
                cues.into_iter().for_each(|cue| mixer.cue(cue));
            }
        });
        Speakers(sender)
    }

    pub fn cue(&self, cue: Cue) {
        // With no sound card there is nobody listening, which is fine.
        _ = self.0.send(cue);
    }
}

/// On a Linux machine with no card, no sound server and no set-up of its own, ALSA would try 64
/// device files and fill the terminal with complaints.
fn might_have_sound() -> bool {
    let under = |variable: &str, file: &str| {
        env::var_os(variable).is_some_and(|folder| Path::new(&folder).join(file).exists())
    };
    !cfg!(target_os = "linux")
        || ["/dev/snd", "/etc/asound.conf"]
            .iter()
            .any(|path| Path::new(path).exists())
        || ["PULSE_SERVER", "ALSA_CONFIG_PATH"]
            .iter()
            .any(|variable| env::var_os(variable).is_some())
        || ["pipewire-0", "pulse/native"]
            .iter()
            .any(|socket| under("XDG_RUNTIME_DIR", socket))
        || under("HOME", ".asoundrc")
        || under("XDG_CONFIG_HOME", "alsa/asoundrc")
}

//! Playing cues through the sound card, if there is one.

use std::env;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};

use kira::DefaultBackend;

use super::Cue;
use super::mixer::Mixer;

/// The sound card, worked from a thread of its own so that nothing it does, failing included, can
/// hold up the game.
pub struct Speakers {
    cues: Sender<Cue>,
}

impl Speakers {
    /// Starts the sound thread, and returns without waiting for the sound card to open.
    pub fn open() -> Speakers {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || play_until_closed(receiver));
        Speakers { cues: sender }
    }

    /// Sends `cue` to the sound thread to be played.
    pub fn cue(&self, cue: Cue) {
        // Sending fails if the thread found no sound card and ended. The game then plays silently.
        let _ = self.cues.send(cue);
    }
}

/// Runs the sound thread: plays each cue until the sender is dropped. Returns at once if no sound
/// card can be opened.
fn play_until_closed(cues: Receiver<Cue>) {
    if cfg!(target_os = "linux") && !linux_might_have_sound() {
        return;
    }
    let Some(mut mixer) = Mixer::<DefaultBackend>::open(Default::default()) else {
        return;
    };
    for cue in cues {
        mixer.cue(cue);
    }
}

/// Whether this Linux machine has a sound card, a sound server or an ALSA configuration. With none
/// of them, opening ALSA would try 64 device files and fill the terminal with errors.
fn linux_might_have_sound() -> bool {
    let has_card = Path::new("/dev/snd").exists();
    let has_server = env::var_os("PULSE_SERVER").is_some()
        || exists_under("XDG_RUNTIME_DIR", "pipewire-0")
        || exists_under("XDG_RUNTIME_DIR", "pulse/native");
    let has_alsa_config = Path::new("/etc/asound.conf").exists()
        || env::var_os("ALSA_CONFIG_PATH").is_some()
        || exists_under("HOME", ".asoundrc")
        || exists_under("XDG_CONFIG_HOME", "alsa/asoundrc");
    has_card || has_server || has_alsa_config
}

/// Whether `file` is in the folder that an environment variable names.
fn exists_under(variable: &str, file: &str) -> bool {
    env::var_os(variable).is_some_and(|folder| Path::new(&folder).join(file).exists())
}

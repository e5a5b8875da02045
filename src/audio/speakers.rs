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
    pub fn open() -> Speakers {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || play_until_closed(receiver));
        Speakers { cues: sender }
    }

    pub fn cue(&self, cue: Cue) {
        // With no sound card there is nobody listening, which is fine.
        let _ = self.cues.send(cue);
    }
}

/// The sound thread. It ends at once if there is no card to be had.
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

/// On a Linux machine with no card, no sound server and no set-up of its own, ALSA would try 64
/// device files and fill the terminal with complaints.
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

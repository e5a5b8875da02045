//! Playing cues through the sound card, whenever there is one.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::Cue;
use super::mixer::Mixer;
use super::sound_card::SoundCard;

/// How often to look for a sound card, or to make sure that the one in use is still there.
const CHECK_INTERVAL: Duration = Duration::from_millis(1500);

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
        // Sending fails only if the thread has panicked. The game then plays silently.
        let _ = self.cues.send(cue);
    }
}

/// Runs the sound thread: plays each cue until the sender is dropped.
fn play_until_closed(cues: Receiver<Cue>) {
    let mut output = Output::default();
    let mut next_check = Instant::now();
    loop {
        if next_check <= Instant::now() {
            output.keep_connected();
            next_check = Instant::now() + CHECK_INTERVAL;
        }
        match cues.recv_timeout(next_check.saturating_duration_since(Instant::now())) {
            Ok(cue) => output.cue(cue),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// A mixer while there is a sound card, and the cues that a later one must start from.
#[derive(Default)]
struct Output {
    mixer: Option<Mixer<SoundCard>>,
    volumes: Option<Cue>,
    tune: Option<Cue>,
}

impl Output {
    fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Volumes { .. } => self.volumes = Some(cue),
            Cue::Tune(_) => self.tune = Some(cue),
            Cue::Play { .. } | Cue::RollingHum(_) => {}
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.cue(cue);
        }
    }

    /// Lets go of a sound card that is lost, and tries to open one if there is none.
    fn keep_connected(&mut self) {
        self.mixer.take_if(|mixer| mixer.backend_mut().is_lost());
        if self.mixer.is_some() {
            return;
        }
        self.mixer = Mixer::open(());
        for cue in [self.volumes, self.tune].into_iter().flatten() {
            self.cue(cue);
        }
    }
}

//! Playing cues to memory, for writing a replay's sound to a file.

use kira::backend::{Backend, Renderer};

use super::Cue;
use super::mixer::Mixer;

/// The very mixer that the game uses, playing to memory as fast as it is asked to.
pub struct OfflineMixer {
    mixer: Mixer<OfflineBackend>,
}

impl OfflineMixer {
    /// Samples a second, in each channel.
    pub const SAMPLE_RATE: u32 = 48_000;
    /// Left and right.
    pub const CHANNELS: u16 = 2;

    pub fn open() -> Option<OfflineMixer> {
        let mixer = Mixer::open(())?;
        Some(OfflineMixer { mixer })
    }

    pub fn cue(&mut self, cue: Cue) {
        self.mixer.cue(cue);
    }

    /// Fills `samples` with the next stretch of mixed sound, left and right interleaved.
    pub fn render(&mut self, samples: &mut [f32]) {
        // kira hands over the renderer as the mixer opens, so it is always there by now.
        if let Some(renderer) = &mut self.mixer.backend_mut().renderer {
            // Takes in the cues given since the last call.
            renderer.on_start_processing();
            renderer.process(samples, Self::CHANNELS);
        }
    }
}

/// Stands in for a sound card, and only keeps the renderer that kira gives it.
struct OfflineBackend {
    renderer: Option<Renderer>,
}

impl Backend for OfflineBackend {
    type Settings = ();
    type Error = ();

    /// Creates the backend, and tells kira its sample rate.
    fn setup(_settings: (), _buffer_size: usize) -> Result<(Self, u32), ()> {
        Ok((OfflineBackend { renderer: None }, OfflineMixer::SAMPLE_RATE))
    }

    /// Keeps kira's renderer for [`OfflineMixer::render`] to pull samples from.
    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

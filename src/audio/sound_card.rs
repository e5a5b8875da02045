//! The system's default sound output, as somewhere for kira to play.
//!
//! kira's own backend looks for a new device only while it has one, and panics if that fails. This
//! one only says when its device is lost, and leaves opening another to its owner.

use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, Device, Error, ErrorKind, Stream, StreamConfig};
use kira::backend::{Backend, Renderer};

/// Keeps a broken stream from retrying at full speed until it is dropped.
const REST_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub struct SoundCard {
    /// Plays until it is dropped. `None` until kira starts.
    stream: Option<Stream>,
    device: Device,
    config: StreamConfig,
    has_failed: Arc<AtomicBool>,
}

impl SoundCard {
    /// Whether the device has stopped working, or another has become the default.
    pub fn is_lost(&self) -> bool {
        // macOS moves the stream by itself, and crackles if it is asked.
        let is_replaced = !cfg!(target_os = "macos")
            && default_device().is_ok_and(|default| default.id().ok() != self.device.id().ok());
        is_replaced || self.has_failed.load(Ordering::Relaxed)
    }
}

impl Backend for SoundCard {
    type Settings = ();
    type Error = Error;

    /// Finds the default device, and tells kira its sample rate.
    fn setup(_settings: (), _buffer_size: usize) -> Result<(SoundCard, u32), Error> {
        if cfg!(target_os = "linux") && !linux_might_have_sound() {
            return Err(ErrorKind::DeviceNotAvailable.into());
        }
        silence_alsa();
        let device = default_device()?;
        let config = device.default_output_config()?.config();
        let card = SoundCard {
            stream: None,
            device,
            config,
            has_failed: Arc::default(),
        };
        Ok((card, config.sample_rate))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), Error> {
        let channels = self.config.channels;
        let has_failed = Arc::clone(&self.has_failed);
        let first_call = Once::new();
        let no_timeout = None;
        let stream = self.device.build_output_stream(
            self.config,
            move |samples: &mut [f32], _| {
                first_call.call_once(silence_alsa);
                renderer.on_start_processing();
                renderer.process(samples, channels);
            },
            move |error| {
                if is_fatal(&error) {
                    has_failed.store(true, Ordering::Relaxed);
                    std::thread::sleep(REST_AFTER_FAILURE);
                }
            },
            no_timeout,
        )?;
        stream.play()?;
        self.stream = Some(stream);
        Ok(())
    }
}

fn default_device() -> Result<Device, Error> {
    let device = cpal::default_host().default_output_device();
    device.ok_or(ErrorKind::DeviceNotAvailable.into())
}

/// Whether the stream cannot play on after `error`.
fn is_fatal(error: &Error) -> bool {
    !matches!(
        error.kind(),
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
    )
}

/// Sends the errors that ALSA would print from this thread to a buffer, which replaces any earlier
/// one.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// Whether this Linux machine has a sound card, a sound server or an ALSA configuration. With none
/// of them, each attempt to open ALSA would try 64 device files in vain.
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

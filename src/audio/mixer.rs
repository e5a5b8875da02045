//! Playing cues through kira, to the sound card or to memory.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Semitones, Tween};
use strum::IntoEnumIterator;

use super::synth::{Clip, SAMPLE_RATE};
use super::{Cue, Sound, music, recipes};

/// Samples that kira mixes at a time, between looks at volumes and pitches.
const BUFFER_SIZE: usize = 128;

const TUNE_FADE_IN: Duration = Duration::from_millis(300);
const TUNE_FADE_OUT: Duration = Duration::from_millis(700);

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    sound_track: TrackHandle,
    music_track: TrackHandle,
    /// In the order of [`Sound`].
    sounds: Vec<StaticSoundData>,
    /// Loops for ever, and is silent while nothing rolls.
    hum: StaticSoundHandle,
    /// By theme. Each is synthesised when it is first asked for.
    tunes: BTreeMap<usize, StaticSoundData>,
    playing: Option<PlayingTune>,
}

struct PlayingTune {
    theme: usize,
    handle: StaticSoundHandle,
}

impl<B: Backend> Mixer<B> {
    /// Starts kira with a track for effects and one for music, synthesises every effect, and starts
    /// the rolling hum's loop at zero volume. Returns `None` if kira cannot start.
    pub fn open(backend_settings: B::Settings) -> Option<Mixer<B>> {
        let settings = AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter()),
            internal_buffer_size: BUFFER_SIZE,
            backend_settings,
        };
        let mut manager = AudioManager::new(settings).ok()?;
        let mut sound_track = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let music_track = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let silent_hum = sound_data(recipes::rolling_hum_loop())
            .loop_region(..)
            .volume(Decibels::SILENCE);
        let hum = sound_track.play(silent_hum).ok()?;
        let sounds = Sound::iter()
            .map(|sound| sound_data(sound.synthesise()))
            .collect();
        Some(Mixer {
            manager,
            sound_track,
            music_track,
            sounds,
            hum,
            tunes: BTreeMap::new(),
            playing: None,
        })
    }

    pub fn backend_mut(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Carries out a cue: plays an effect or a tune, or adjusts the rolling hum or the volumes.
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play {
                sound,
                gain,
                pitch,
                pan,
            } => self.play_sound(sound, gain, pitch, pan),
            Cue::RollingHum(speed) => self.set_hum(speed),
            Cue::Tune(theme) => self.play_tune(theme),
            Cue::Volumes { sounds, music } => {
                set_volume(&mut self.sound_track, sounds);
                set_volume(&mut self.music_track, music);
            }
        }
    }

    /// Plays an effect once, raised by `semitones`. `gain` is from 0 to 1, and `pan` from −1 (left)
    /// to 1 (right).
    fn play_sound(&mut self, sound: Sound, gain: f32, semitones: f32, pan: f32) {
        let data = self.sounds[sound as usize]
            .volume(decibels(gain))
            .playback_rate(Semitones(semitones.into()))
            .panning(pan);
        // This fails only when the track is full, and then one more sound would not be heard.
        let _ = self.sound_track.play(data);
    }

    /// Makes the looping hum of a rolling ball louder and higher with `speed`, which is 0 at rest
    /// and 1 at top speed.
    fn set_hum(&mut self, speed: f32) {
        /// The hum's playback rate at rest. Top speed adds 1 to it.
        const HUM_RATE_AT_REST: f32 = 0.7;
        /// How long the hum takes to follow a change of speed.
        const HUM_GLIDE: Duration = Duration::from_millis(60);
        let volume = decibels(speed.min(1.0));
        let rate = f64::from(HUM_RATE_AT_REST + speed);
        self.hum.set_volume(volume, tween(HUM_GLIDE));
        self.hum.set_playback_rate(rate, tween(HUM_GLIDE));
    }

    /// Cross-fades to the tune of a level's theme (its colour scheme), unless that tune is already
    /// playing. A tune is synthesised the first time that it is asked for, and then kept.
    fn play_tune(&mut self, theme: usize) {
        if let Some(playing) = &self.playing
            && playing.theme == theme
        {
            return;
        }
        // The old tune plays on while the new one is synthesised.
        let tune = self
            .tunes
            .entry(theme)
            .or_insert_with(|| sound_data(music::synthesise(theme)).loop_region(..))
            .fade_in_tween(tween(TUNE_FADE_IN));
        if let Some(mut old) = self.playing.take() {
            old.handle.stop(tween(TUNE_FADE_OUT));
        }
        if let Ok(handle) = self.music_track.play(tune) {
            self.playing = Some(PlayingTune { theme, handle });
        }
    }
}

/// A compressor that keeps many simultaneous sounds from clipping.
fn limiter() -> CompressorBuilder {
    /// Decibels above which the limiter acts.
    const LIMITER_THRESHOLD: f64 = -14.0;
    /// Decibels in for each decibel out, above the threshold.
    const LIMITER_RATIO: f64 = 12.0;
    /// Short enough to catch the start of a clack.
    const LIMITER_ATTACK: Duration = Duration::from_micros(300);
    CompressorBuilder::new()
        .threshold(LIMITER_THRESHOLD)
        .ratio(LIMITER_RATIO)
        .attack_duration(LIMITER_ATTACK)
}

/// Applies one of the player's volume settings, from 0 to 1, to a track.
fn set_volume(track: &mut TrackHandle, setting: f32) {
    /// Just long enough for a change of volume not to click.
    const VOLUME_GLIDE: Duration = Duration::from_millis(10);
    // Squared, so that equal steps of the setting sound about equal.
    track.set_volume(decibels(setting * setting), tween(VOLUME_GLIDE));
}

/// A linear change of a kira parameter, which starts at once and takes `duration`.
fn tween(duration: Duration) -> Tween {
    Tween {
        duration,
        ..Tween::default()
    }
}

/// Converts a mono clip into a sound that kira can play.
fn sound_data(clip: Clip) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: clip.samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    }
}

/// Converts a linear gain to decibels. A gain of 0 gives kira's silence, not minus infinity.
fn decibels(gain: f32) -> Decibels {
    let decibels = 20.0 * gain.log10();
    let Decibels(silence) = Decibels::SILENCE;
    Decibels(decibels.max(silence))
}

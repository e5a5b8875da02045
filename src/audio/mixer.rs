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

/// Decibels above which the limiter acts.
const LIMITER_THRESHOLD: f64 = -14.0;
/// Decibels in for each decibel out, above the threshold.
const LIMITER_RATIO: f64 = 12.0;
/// Short enough to catch the start of a clack.
const LIMITER_ATTACK: Duration = Duration::from_micros(300);

/// The hum's playback rate at rest. Top speed adds 1 to it.
const HUM_RATE_AT_REST: f32 = 0.7;
/// How long the hum takes to follow a change of speed.
const HUM_GLIDE: Duration = Duration::from_millis(60);
const TUNE_FADE_IN: Duration = Duration::from_millis(300);
const TUNE_FADE_OUT: Duration = Duration::from_millis(700);
/// Just long enough for a change of volume not to click.
const VOLUME_GLIDE: Duration = Duration::from_millis(10);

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
        let silent_hum = sound_data(recipes::hum())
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

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play {
                sound,
                gain,
                pitch,
                pan,
            } => self.play_sound(sound, gain, pitch, pan),
            Cue::Roll(speed) => self.set_hum(speed),
            Cue::Tune(theme) => self.play_tune(theme),
            Cue::Volumes { sounds, music } => {
                set_volume(&mut self.sound_track, sounds);
                set_volume(&mut self.music_track, music);
            }
        }
    }

    fn play_sound(&mut self, sound: Sound, gain: f32, pitch: f32, pan: f32) {
        let data = self.sounds[sound as usize]
            .volume(decibels(gain))
            .playback_rate(Semitones(pitch.into()))
            .panning(pan);
        // This fails only when so much is sounding that one more would not be heard.
        let _ = self.sound_track.play(data);
    }

    /// The hum gets louder and higher with speed.
    fn set_hum(&mut self, speed: f32) {
        let volume = decibels(speed.min(1.0));
        let rate = f64::from(HUM_RATE_AT_REST + speed);
        self.hum.set_volume(volume, tween(HUM_GLIDE));
        self.hum.set_playback_rate(rate, tween(HUM_GLIDE));
    }

    /// Fades over to a theme's tune, unless that is the one playing.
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

/// Holds a pile-up of sounds short of clipping.
fn limiter() -> CompressorBuilder {
    CompressorBuilder::new()
        .threshold(LIMITER_THRESHOLD)
        .ratio(LIMITER_RATIO)
        .attack_duration(LIMITER_ATTACK)
}

fn set_volume(track: &mut TrackHandle, setting: f32) {
    // Squared, so that equal steps of the setting sound about equal.
    track.set_volume(decibels(setting * setting), tween(VOLUME_GLIDE));
}

fn tween(duration: Duration) -> Tween {
    Tween {
        duration,
        ..Tween::default()
    }
}

fn sound_data(clip: Clip) -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: clip.samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    }
}

fn decibels(gain: f32) -> Decibels {
    let decibels = 20.0 * gain.log10();
    Decibels(decibels.max(Decibels::SILENCE.0))
}

//! Playing cues through kira, to the sound card or to memory.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Semitones, Tween};
use strum::IntoEnumIterator;

use super::synth::{RATE, Tape};
use super::{Cue, Sound, music, sounds};

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Sounds, then music.
    tracks: [TrackHandle; 2],
    sounds: Vec<StaticSoundData>,
    hum: StaticSoundHandle,
    tunes: BTreeMap<usize, StaticSoundData>,
    playing: Option<(usize, StaticSoundHandle)>,
}

impl<B: Backend> Mixer<B> {
    pub fn open(backend_settings: B::Settings) -> Option<Mixer<B>> {
        // Holds a pile-up of sounds short of clipping.
        let limiter = CompressorBuilder::new()
            .threshold(-14.0)
            .ratio(12.0)
            .attack_duration(Duration::from_micros(300));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let settings = AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder,
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::new(settings).ok()?;
        let mut tracks = [
            manager.add_sub_track(TrackBuilder::new()).ok()?,
            manager.add_sub_track(TrackBuilder::new()).ok()?,
        ];
        let hum = tracks[0]
            .play(
                data(sounds::hum())
                    .loop_region(..)
                    .volume(Decibels::SILENCE),
            )
            .ok()?;
        let sounds = Sound::iter().map(|sound| data(sound.tape())).collect();
        Some(Mixer {
            manager,
            tracks,
            sounds,
            hum,
            tunes: BTreeMap::new(),
            playing: None,
        })
    }

    pub fn cue(&mut self, cue: Cue) {
        let over = |millis| Tween {
            duration: Duration::from_millis(millis),
            ..Tween::default()
        };
        match cue {
            Cue::Play {
                sound,
                gain,
                pitch,
                pan,
            } => {
                let sound = self.sounds[sound as usize]
                    .volume(decibels(gain))
                    .playback_rate(Semitones(pitch.into()));
                // This fails only when so much is sounding that one more would not be heard.
                _ = self.tracks[0].play(sound.panning(pan));
            }
            Cue::Roll(speed) => {
                self.hum.set_volume(decibels(speed.min(1.0)), over(60));
                self.hum.set_playback_rate(f64::from(0.7 + speed), over(60));
            }
            Cue::Tune(theme)
                if self
                    .playing
                    .as_ref()
                    .is_none_or(|(playing, _)| *playing != theme) =>
            {
                let tune = self
                    .tunes
                    .entry(theme)
                    .or_insert_with(|| data(music::tape(theme)).loop_region(..));
                self.playing
                    .iter_mut()
                    .for_each(|(_, old)| old.stop(over(700)));
                self.playing = self.tracks[1]
                    .play(tune.fade_in_tween(over(300)))
                    .ok()
                    .map(|handle| (theme, handle));
            }
            Cue::Tune(_) => {}
            Cue::Volumes { sounds, music } => {
                for (track, volume) in self.tracks.iter_mut().zip([sounds, music]) {
                    // Squared, so that equal steps of the setting sound about equal.
                    track.set_volume(decibels(volume * volume), over(10));
                }
            }
        }
    }
}

fn data(tape: Tape) -> StaticSoundData {
    let frames = tape.0.into_iter().map(Frame::from_mono).collect();
    StaticSoundData {
        sample_rate: RATE,
        frames,
        settings: Default::default(),
        slice: None,
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

/// The very mixer that the game uses, playing to memory as fast as it is asked to.
pub struct Studio(Mixer<Offline>);

impl Studio {
    pub const RATE: u32 = 48_000;

    pub fn new() -> Option<Studio> {
        Mixer::open(()).map(Studio)
    }

    pub fn cue(&mut self, cue: Cue) {
        self.0.cue(cue);
    }

    /// Fills `samples` with what comes next, left and right by turns.
    pub fn render(&mut self, samples: &mut [f32]) {
        if let Offline(Some(renderer)) = self.0.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
    }
}

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Offline(None), Studio::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

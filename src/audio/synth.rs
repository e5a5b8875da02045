//! A small synthesiser: notes are mixed into a clip.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};

use crate::ai::GameRng;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 32_000;

#[derive(Clone, Copy)]
pub enum Voice {
    Sine,
    /// Bright at first and then pure, like a struck bar.
    Bell,
    /// Round, with a little edge.
    Reed,
    /// Noise, dulled above the note's frequency.
    Noise,
}

#[derive(Clone, Copy)]
pub struct Note {
    /// Seconds into the clip.
    pub start: f32,
    pub voice: Voice,
    pub hertz: f32,
    /// The hertz that it glides to by its end.
    pub slide_to: Option<f32>,
    /// Seconds to fade in.
    pub attack: f32,
    /// Seconds in all. The note fades out over this whole length.
    pub length: f32,
    pub gain: f32,
}

impl Note {
    /// For the fields that a recipe leaves out: at the start of the clip, with no slide, and with
    /// an attack just long enough not to click.
    pub const PLAIN: Note = Note {
        start: 0.0,
        voice: Voice::Sine,
        hertz: 440.0,
        slide_to: None,
        attack: 0.004,
        length: 1.0,
        gain: 1.0,
    };
}

/// Mono samples. What runs off the end comes round to the start, so that a loop has no seam.
pub struct Clip {
    pub samples: Vec<f32>,
}

impl Clip {
    /// Silence that lasts at least `seconds`.
    pub fn silence(seconds: f32) -> Clip {
        Clip {
            // One more, because `samples_in` rounds down.
            samples: vec![0.0; samples_in(seconds) + 1],
        }
    }

    /// A clip just long enough for these notes.
    pub fn from_notes(notes: &[Note]) -> Clip {
        let end = notes
            .iter()
            .map(|note| note.start + note.length)
            .fold(0.0, f32::max);
        let mut clip = Clip::silence(end);
        for &note in notes {
            clip.add(note);
        }
        clip
    }

    /// Mixes `note` into the clip, fading it in over its attack and out over its whole length. A
    /// note that runs past the clip's end wraps round to the start, so that a loop has no seam.
    pub fn add(&mut self, note: Note) {
        let clip_length = self.samples.len();
        let first_sample = samples_in(note.start);
        let sample_count = samples_in(note.length);
        let mut oscillator = Oscillator::new(note);
        for i in 0..sample_count {
            let remaining = 1.0 - i as f32 / sample_count as f32;
            let fade_in = (i as f32 / SAMPLE_RATE as f32 / note.attack).min(1.0);
            let wave = oscillator.next_sample(remaining);
            // The fade-out is `remaining` squared: quick at first, with a long tail.
            self.samples[(first_sample + i) % clip_length] +=
                wave * note.gain * fade_in * remaining * remaining;
        }
    }

    /// Adds echoes `delay` seconds apart, each `feedback` times as loud as the last.
    pub fn with_echo(self, delay: f32, feedback: f32) -> Clip {
        let gap = samples_in(delay);
        let samples = (0..self.samples.len())
            .map(|i| self.echoed_sample(i, gap, feedback))
            .collect();
        Clip { samples }
    }

    /// The sample at `index`, plus echoes of the samples at multiples of `gap` before it. Each echo
    /// is `feedback` times as loud as the last.
    fn echoed_sample(&self, index: usize, gap: usize, feedback: f32) -> f32 {
        /// The sound itself and three repeats.
        const TAPS: usize = 4;
        let length = self.samples.len();
        (0..TAPS)
            .map(|tap| {
                // Adding a multiple of `length` wraps an index before the start round to the end.
                let source = (index + TAPS * length - tap * gap) % length;
                self.samples[source] * feedback.powi(tap as i32)
            })
            .sum()
    }
}

/// How many whole samples fit in `seconds`.
fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Makes one note's wave, at full volume.
struct Oscillator {
    voice: Voice,
    /// How far through a cycle it is, from 0 to 1.
    phase: f32,
    cycles_per_sample: f32,
    /// What the frequency is multiplied by after each sample.
    slide_per_sample: f32,
    /// The last output of the noise's low-pass filter.
    filtered_noise: f32,
    rng: GameRng,
}

impl Oscillator {
    /// An oscillator at the start of `note`, set to reach `note.slide_to` by the note's end.
    fn new(note: Note) -> Oscillator {
        let end_hertz = note.slide_to.unwrap_or(note.hertz);
        Oscillator {
            voice: note.voice,
            phase: 0.0,
            cycles_per_sample: note.hertz / SAMPLE_RATE as f32,
            // The ratio that, applied once a sample, takes the first frequency to the last.
            slide_per_sample: (end_hertz / note.hertz).powf(1.0 / samples_in(note.length) as f32),
            filtered_noise: 0.0,
            // Seeding by start time gives each note of a clip its own noise, the same on every run.
            rng: GameRng::seed_from_u64(samples_in(note.start) as u64),
        }
    }

    /// Returns the wave's next sample, and advances the phase and the pitch slide. `remaining` is
    /// the share of the note still to come, with which a bell loses its brightness.
    fn next_sample(&mut self, remaining: f32) -> f32 {
        /// A bell's overtone, as a multiple of its frequency.
        const BELL_OVERTONE: f32 = 3.0;
        /// Radians by which the overtone bends a bell's phase as it is struck.
        const BELL_BRIGHTNESS: f32 = 1.6;
        /// The power by which that fades. It is high, so that the bell is soon pure.
        const BELL_FADE: i32 = 8;
        /// Radians by which a reed bends its own phase.
        const REED_EDGE: f32 = 0.9;
        let angle = TAU * self.phase;
        let sample = match self.voice {
            Voice::Sine => angle.sin(),
            Voice::Bell => {
                let brightness = BELL_BRIGHTNESS * remaining.powi(BELL_FADE);
                let overtone = (BELL_OVERTONE * TAU * self.phase).sin();
                (angle + brightness * overtone).sin()
            }
            Voice::Reed => (angle + REED_EDGE * angle.sin()).sin(),
            Voice::Noise => self.next_noise(),
        };
        self.phase = (self.phase + self.cycles_per_sample).fract();
        self.cycles_per_sample *= self.slide_per_sample;
        sample
    }

    /// The next sample of white noise, through a one-pole low-pass filter at the note's frequency.
    fn next_noise(&mut self) -> f32 {
        // The share of the way to each new random value that the filter moves. At 1 it passes all.
        let cutoff = (TAU * self.cycles_per_sample).min(1.0);
        let white: f32 = self.rng.random_range(-1.0..1.0);
        self.filtered_noise += (white - self.filtered_noise) * cutoff;
        // Makes up for the loudness that the filter takes away.
        self.filtered_noise / cutoff.sqrt()
    }
}

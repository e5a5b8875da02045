//! A small synthesiser: notes are mixed into a tape.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};

use crate::ai::GameRng;

/// Samples a second.
pub const RATE: u32 = 32_000;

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
    pub voice: Voice,
    /// Hertz at the start and at the end.
    pub from: f32,
    pub to: f32,
    /// Seconds to swell, and seconds in all.
    pub attack: f32,
    pub length: f32,
    pub gain: f32,
}

impl Note {
    pub fn new(voice: Voice, hertz: f32, length: f32, gain: f32) -> Note {
        Note {
            voice,
            from: hertz,
            to: hertz,
            attack: 0.004,
            length,
            gain,
        }
    }

    pub fn sliding(self, to: f32) -> Note {
        Note { to, ..self }
    }

    pub fn swelling(self, attack: f32) -> Note {
        Note { attack, ..self }
    }
}

/// Hertz at some semitones above middle C.
pub fn pitch(semitones: i32) -> f32 {
    261.626 * (semitones as f32 / 12.0).exp2()
}

/// Mono samples. What runs off the end comes round to the start, so that a loop has no seam.
pub struct Tape(pub Vec<f32>);

impl Tape {
    pub fn blank(seconds: f32) -> Tape {
        Tape(vec![0.0; (seconds * RATE as f32) as usize + 1])
    }

    /// A tape just long enough for these notes, each with its start in seconds.
    pub fn of(notes: &[(f32, Note)]) -> Tape {
        let mut tape = Tape::blank(
            notes
                .iter()
                .map(|(at, note)| at + note.length)
                .fold(0.0, f32::max),
        );
        notes.iter().for_each(|&(at, note)| tape.add(at, note));
        tape
    }

    pub fn add(&mut self, at: f32, note: Note) {
        let (start, count, size) = (
            (at * RATE as f32) as usize,
            (note.length * RATE as f32) as usize,
            self.0.len(),
        );
        let (slide, mut step) = (
            (note.to / note.from).powf(1.0 / count as f32),
            note.from / RATE as f32,
        );
        let (mut phase, mut dulled, mut dice) = (0.0f32, 0.0, GameRng::seed_from_u64(start as u64));
        for index in 0..count {
            let left = 1.0 - index as f32 / count as f32;
            let wave = match note.voice {
                Voice::Sine => (TAU * phase).sin(),
                Voice::Bell => (TAU * phase + 1.6 * left.powi(8) * (3.0 * TAU * phase).sin()).sin(),
                Voice::Reed => (TAU * phase + 0.9 * (TAU * phase).sin()).sin(),
                Voice::Noise => {
                    dulled += (dice.random_range(-1.0..1.0) - dulled) * (TAU * step).min(1.0);
                    dulled / (TAU * step).min(1.0).sqrt()
                }
            };
            let swell = (index as f32 / RATE as f32 / note.attack).min(1.0);
            self.0[(start + index) % size] += wave * note.gain * swell * left * left;
            (phase, step) = ((phase + step).fract(), step * slide);
        }
    }

    /// With fading repeats `delay` seconds apart.
    pub fn echoed(self, delay: f32, share: f32) -> Tape {
        let (size, gap) = (self.0.len(), (delay * RATE as f32) as usize);
        let sample = |index: usize| {
            (0..4)
                .map(|echo| {
                    self.0[(index + 4 * size - echo * gap) % size] * share.powi(echo as i32)
                })
                .sum()
        };
        Tape((0..size).map(sample).collect())
    }
}

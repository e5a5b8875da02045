//! Arranging a [`Tune`] into a loop: melody, chords, drums, bass and a quiet arpeggio.

use super::pitch::{Pitch, WHITE_NOTES_PER_OCTAVE};
use super::synth::Voice::{Bell, Noise, Reed, Sine};
use super::synth::{Clip, Note};
use super::tunes::{TUNES, Tune};

/// A step is half a beat.
const STEPS_PER_BAR: usize = 8;
/// The length of a phrase.
const BARS_PER_SECTION: usize = 4;
/// The length of the loop: four sections.
const BARS: usize = 4 * BARS_PER_SECTION;

// Intervals, in white notes.
const ROOT: i32 = 0;
const THIRD: i32 = 2;
const FIFTH: i32 = 4;
const OCTAVE: i32 = WHITE_NOTES_PER_OCTAVE;

/// Steps from a note of the melody to its echo.
const ECHO_STEPS: f32 = 3.0;
/// How loud each echo is beside the last.
const ECHO_FEEDBACK: f32 = 0.3;

const KICK: Note = Note {
    voice: Sine,
    hertz: 120.0,
    slide_to: Some(42.0),
    length: 0.16,
    gain: 0.25,
    ..Note::PLAIN
};
const SNARE: Note = Note {
    voice: Noise,
    hertz: 2200.0,
    length: 0.11,
    gain: 0.06,
    ..Note::PLAIN
};
const HAT: Note = Note {
    voice: Noise,
    hertz: 9000.0,
    length: 0.035,
    gain: 0.04,
    ..Note::PLAIN
};

/// Sixteen bars that loop: the chords alone, the phrase, its answer, and the phrase an octave down.
pub fn synthesise(theme: usize) -> Clip {
    let tune = &TUNES[theme % TUNES.len()];
    let delay = ECHO_STEPS * tune.step_seconds();
    let mut clip = tune.melody().with_echo(delay, ECHO_FEEDBACK);
    for bar in 0..BARS {
        tune.add_backing(&mut clip, bar);
    }
    clip
}

impl Tune {
    fn step_seconds(&self) -> f32 {
        const STEPS_PER_BEAT: f32 = 2.0;
        60.0 / STEPS_PER_BEAT / self.tempo
    }

    /// The melody of the whole loop, which rests for the first section.
    fn melody(&self) -> Clip {
        let mut clip = Clip::silence((BARS * STEPS_PER_BAR) as f32 * self.step_seconds());
        self.add_phrase(&mut clip, self.phrase, 1, 0);
        self.add_phrase(&mut clip, self.answer, 2, 0);
        self.add_phrase(&mut clip, self.phrase, 3, -OCTAVE);
        clip
    }

    /// Plays `pattern` over one section, raised by `transpose` white notes.
    fn add_phrase(&self, clip: &mut Clip, pattern: &str, section: usize, transpose: i32) {
        let first_step = section * BARS_PER_SECTION * STEPS_PER_BAR;
        let symbols = pattern.chars().filter(|&symbol| symbol != ' ');
        for (step, symbol) in symbols.enumerate() {
            let Some(white_note) = symbol.to_digit(16) else {
                continue;
            };
            clip.add(Note {
                start: (first_step + step) as f32 * self.step_seconds(),
                voice: self.lead,
                hertz: Pitch::white(white_note as i32 + transpose).hertz(),
                length: 3.0 * self.step_seconds(),
                gain: 0.12,
                ..Note::PLAIN
            });
        }
    }

    /// Plays one bar of everything but the melody.
    fn add_backing(&self, clip: &mut Clip, bar: usize) {
        let root = self.roots[bar % self.roots.len()];
        let bar_start = (bar * STEPS_PER_BAR) as f32 * self.step_seconds();
        for interval in [ROOT, THIRD, FIFTH] {
            clip.add(self.chord_note(root + interval, bar_start));
        }
        let symbols = self.drums.chars().zip(self.bass.chars());
        for (step, (drum_symbol, bass_symbol)) in symbols.enumerate() {
            let start = bar_start + step as f32 * self.step_seconds();
            if let Some(drum) = drum(drum_symbol) {
                clip.add(Note { start, ..drum });
            }
            if let Some(interval) = bass_interval(bass_symbol) {
                clip.add(self.bass_note(root + interval, start));
            }
            clip.add(self.arpeggio_note(root + arpeggio_interval(step), start));
        }
    }

    /// A soft note that lingers into the next bar.
    fn chord_note(&self, white_note: i32, start: f32) -> Note {
        /// The G below middle C. Every chord is folded into the octave above it, so that one
        /// moves smoothly to the next.
        const LOWEST: i32 = -3;
        let folded = (white_note - LOWEST) % OCTAVE + LOWEST;
        Note {
            start,
            voice: Sine,
            hertz: Pitch::white(folded).hertz(),
            attack: 4.0 * self.step_seconds(),
            length: 12.0 * self.step_seconds(),
            gain: 0.09,
            ..Note::PLAIN
        }
    }

    fn bass_note(&self, white_note: i32, start: f32) -> Note {
        Note {
            start,
            voice: Reed,
            hertz: Pitch::white(white_note - 2 * OCTAVE).hertz(),
            length: 2.0 * self.step_seconds(),
            gain: 0.14,
            ..Note::PLAIN
        }
    }

    fn arpeggio_note(&self, white_note: i32, start: f32) -> Note {
        Note {
            start,
            voice: Bell,
            hertz: Pitch::white(white_note).hertz(),
            length: 1.5 * self.step_seconds(),
            gain: 0.03,
            ..Note::PLAIN
        }
    }
}

/// What a symbol of [`Tune::drums`] plays.
fn drum(symbol: char) -> Option<Note> {
    match symbol {
        'k' => Some(KICK),
        's' => Some(SNARE),
        'h' => Some(HAT),
        _ => None,
    }
}

/// How far above the root a symbol of [`Tune::bass`] plays.
fn bass_interval(symbol: char) -> Option<i32> {
    match symbol {
        'r' => Some(ROOT),
        'f' => Some(FIFTH),
        'o' => Some(OCTAVE),
        _ => None,
    }
}

/// How far above the root the arpeggio is, at some step of a bar.
fn arpeggio_interval(step: usize) -> i32 {
    const CLIMB: [i32; 4] = [ROOT, FIFTH, OCTAVE, OCTAVE + THIRD];
    CLIMB[step % CLIMB.len()]
}

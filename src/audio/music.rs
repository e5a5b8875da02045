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
const UNISON: i32 = 0;
const ROOT: i32 = 0;
const THIRD: i32 = 2;
const FIFTH: i32 = 4;
const OCTAVE: i32 = WHITE_NOTES_PER_OCTAVE;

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

/// Synthesises the music for the theme numbered `theme`, wrapping round if there are more themes
/// than tunes. The loop has four sections: the backing alone, then with the phrase, with its
/// answer, and with the phrase an octave down.
pub fn synthesise(theme: usize) -> Clip {
    /// Steps from a note of the melody to its echo.
    const ECHO_STEPS: f32 = 3.0;
    /// How loud each echo is beside the last.
    const ECHO_FEEDBACK: f32 = 0.3;
    let tune = &TUNES[theme % TUNES.len()];
    let delay = ECHO_STEPS * tune.step_seconds();
    let mut clip = tune.melody().with_echo(delay, ECHO_FEEDBACK);
    for bar in 0..BARS {
        tune.add_backing(&mut clip, bar);
    }
    clip
}

impl Tune {
    /// How long one step of the tune's patterns (one character, or half a beat) lasts. `tempo` is
    /// in beats a minute.
    fn step_seconds(&self) -> f32 {
        const STEPS_PER_BEAT: f32 = 2.0;
        const SECONDS_PER_MINUTE: f32 = 60.0;
        SECONDS_PER_MINUTE / STEPS_PER_BEAT / self.tempo
    }

    /// The melody of the whole loop, which has four sections. It rests for section 0, and then
    /// plays the opening phrase, the phrase that answers it, and the opening phrase an octave down.
    fn melody(&self) -> Clip {
        let mut clip = Clip::silence((BARS * STEPS_PER_BAR) as f32 * self.step_seconds());
        let phrases = [
            (self.phrase, UNISON),
            (self.answer, UNISON),
            (self.phrase, -OCTAVE),
        ];
        for (section, (pattern, transpose)) in (1..).zip(phrases) {
            self.add_phrase(&mut clip, pattern, section, transpose);
        }
        clip
    }

    /// Mixes a melody into one section of `clip`, raised by `transpose` white notes. Each symbol of
    /// `pattern` is one step: a hex digit counts white notes above middle C, and `.` is a rest.
    /// Spaces only separate the bars.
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

    /// Mixes one bar of the backing into `clip`: a held chord, the drums, the bass and an arpeggio.
    fn add_backing(&self, clip: &mut Clip, bar: usize) {
        // The chord's root, in white piano keys above middle C. The intervals count those too.
        let root = self.roots[bar % self.roots.len()];
        let bar_start = (bar * STEPS_PER_BAR) as f32 * self.step_seconds();
        for interval in [ROOT, THIRD, FIFTH] {
            clip.add(self.chord_note(root + interval, bar_start));
        }
        // Both patterns have one character for each step (half a beat) of the bar.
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

    /// One soft note of a chord, which lingers into the next bar. `white_note` counts white keys
    /// from middle C, and `start` is in seconds.
    fn chord_note(&self, white_note: i32, start: f32) -> Note {
        /// The G below middle C. Every chord is folded into the octave above this note, so that
        /// each chord moves smoothly to the next.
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

    /// One note of the bass line, two octaves below `white_note` (white keys from middle C).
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

    /// One quiet note of the backing's arpeggio, `white_note` white keys above middle C.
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

/// The drum that a symbol of [`Tune::drums`] plays, or `None` for a rest.
fn drum(symbol: char) -> Option<Note> {
    match symbol {
        'k' => Some(KICK),
        's' => Some(SNARE),
        'h' => Some(HAT),
        _ => None,
    }
}

/// How many white notes above the chord's root a symbol of [`Tune::bass`] plays, or `None` for a
/// rest.
fn bass_interval(symbol: char) -> Option<i32> {
    match symbol {
        'r' => Some(ROOT),
        'f' => Some(FIFTH),
        'o' => Some(OCTAVE),
        _ => None,
    }
}

/// How many white notes above the chord's root the arpeggio plays at `step` of a bar.
fn arpeggio_interval(step: usize) -> i32 {
    const CLIMB: [i32; 4] = [ROOT, FIFTH, OCTAVE, OCTAVE + THIRD];
    CLIMB[step % CLIMB.len()]
}

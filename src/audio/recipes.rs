//! The recipe for each sound effect. Times are in seconds.

use super::pitch::{A3, C3, C4, C5, C6, D6, E3, E4, E5, E6, G3, G4, G5, G6, Pitch};
use super::synth::Voice::{self, Bell, Noise, Reed, Sine};
use super::synth::{Clip, Note, SAMPLE_RATE};

/// Like notes, one after another.
struct Arpeggio {
    voice: Voice,
    pitches: &'static [Pitch],
    /// Seconds from the start of one note to the start of the next.
    gap: f32,
    /// Seconds that each note rings for.
    length: f32,
    gain: f32,
}

impl Arpeggio {
    fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for (i, pitch) in self.pitches.iter().enumerate() {
            notes.push(Note {
                start: i as f32 * self.gap,
                voice: self.voice,
                hertz: pitch.hertz(),
                length: self.length,
                gain: self.gain,
                ..Note::PLAIN
            });
        }
        notes
    }
}

/// Pitched at middle C, from which a streak of paint climbs.
pub fn paint() -> Vec<Note> {
    let chime = Note {
        voice: Bell,
        hertz: C4.hertz(),
        length: 0.3,
        gain: 0.26,
        ..Note::PLAIN
    };
    let splat = Note {
        voice: Noise,
        hertz: 2500.0,
        length: 0.04,
        gain: 0.08,
        ..Note::PLAIN
    };
    vec![chime, splat]
}

pub fn unpaint() -> Vec<Note> {
    let droop = Note {
        voice: Reed,
        hertz: 330.0,
        slide_to: Some(170.0),
        length: 0.2,
        gain: 0.14,
        ..Note::PLAIN
    };
    vec![droop]
}

pub fn thud() -> Vec<Note> {
    let body = Note {
        voice: Sine,
        hertz: 150.0,
        slide_to: Some(60.0),
        length: 0.14,
        gain: 0.6,
        ..Note::PLAIN
    };
    let scuff = Note {
        voice: Noise,
        hertz: 700.0,
        length: 0.05,
        gain: 0.25,
        ..Note::PLAIN
    };
    vec![body, scuff]
}

pub fn clack() -> Vec<Note> {
    let click = Note {
        voice: Bell,
        hertz: 880.0,
        length: 0.07,
        gain: 0.4,
        ..Note::PLAIN
    };
    let body = Note {
        voice: Sine,
        hertz: 210.0,
        slide_to: Some(110.0),
        length: 0.12,
        gain: 0.4,
        ..Note::PLAIN
    };
    vec![click, body]
}

pub fn bumper() -> Vec<Note> {
    let spring = Note {
        voice: Reed,
        hertz: 190.0,
        slide_to: Some(560.0),
        length: 0.25,
        gain: 0.35,
        ..Note::PLAIN
    };
    let ding = Note {
        voice: Bell,
        hertz: G5.hertz(),
        length: 0.2,
        gain: 0.15,
        ..Note::PLAIN
    };
    vec![spring, ding]
}

pub fn dash() -> Vec<Note> {
    let whoosh = Note {
        voice: Noise,
        hertz: 400.0,
        slide_to: Some(4000.0),
        attack: 0.04,
        length: 0.3,
        gain: 0.4,
        ..Note::PLAIN
    };
    vec![whoosh]
}

/// It swells for as long as it fades, and so needs a gain above 1.
pub fn wind_up() -> Vec<Note> {
    let growl = Note {
        voice: Reed,
        hertz: 80.0,
        slide_to: Some(330.0),
        attack: 0.7,
        length: 0.7,
        gain: 1.1,
        ..Note::PLAIN
    };
    vec![growl]
}

pub fn pulse() -> Vec<Note> {
    let boom = Note {
        voice: Sine,
        hertz: 130.0,
        slide_to: Some(35.0),
        length: 0.5,
        gain: 0.6,
        ..Note::PLAIN
    };
    let blast = Note {
        voice: Noise,
        hertz: 1200.0,
        slide_to: Some(120.0),
        length: 0.35,
        gain: 0.25,
        ..Note::PLAIN
    };
    vec![boom, blast]
}

pub fn crack() -> Vec<Note> {
    let snap = Note {
        voice: Noise,
        hertz: 5000.0,
        length: 0.05,
        gain: 0.45,
        ..Note::PLAIN
    };
    let starts = [0.0, 0.035, 0.08];
    starts.map(|start| Note { start, ..snap }).to_vec()
}

pub fn shatter() -> Vec<Note> {
    let shards = Arpeggio {
        voice: Bell,
        pitches: &[G6, C6, E6, G5, D6],
        gap: 0.035,
        length: 0.25,
        gain: 0.13,
    };
    let crash = Note {
        voice: Noise,
        hertz: 4000.0,
        slide_to: Some(200.0),
        length: 0.45,
        gain: 0.45,
        ..Note::PLAIN
    };
    [shards.notes(), vec![crash]].concat()
}

pub fn fall() -> Vec<Note> {
    let whistle = Note {
        voice: Sine,
        hertz: 900.0,
        slide_to: Some(110.0),
        length: 0.9,
        gain: 0.3,
        ..Note::PLAIN
    };
    vec![whistle]
}

pub fn teleport() -> Vec<Note> {
    let shimmer = Arpeggio {
        voice: Sine,
        pitches: &[G4, C5, G5, C6, G6],
        gap: 0.03,
        length: 0.14,
        gain: 0.17,
    };
    shimmer.notes()
}

pub fn crumble() -> Vec<Note> {
    let crunch = Note {
        voice: Noise,
        hertz: 350.0,
        length: 0.16,
        gain: 0.2,
        ..Note::PLAIN
    };
    let starts = [0.0, 0.07];
    starts.map(|start| Note { start, ..crunch }).to_vec()
}

pub fn gate() -> Vec<Note> {
    let horns = Arpeggio {
        voice: Reed,
        pitches: &[G3, C4, G4],
        gap: 0.11,
        length: 0.6,
        gain: 0.18,
    };
    let grind = Note {
        voice: Noise,
        hertz: 180.0,
        length: 0.6,
        gain: 0.3,
        ..Note::PLAIN
    };
    [horns.notes(), vec![grind]].concat()
}

pub fn hatch() -> Vec<Note> {
    let pop = Note {
        voice: Sine,
        hertz: 280.0,
        slide_to: Some(900.0),
        length: 0.12,
        gain: 0.3,
        ..Note::PLAIN
    };
    vec![pop]
}

pub fn respawn() -> Vec<Note> {
    let chimes = Arpeggio {
        voice: Bell,
        pitches: &[C4, G4, C5],
        gap: 0.07,
        length: 0.35,
        gain: 0.18,
    };
    chimes.notes()
}

pub fn shot() -> Vec<Note> {
    let zap = Note {
        voice: Reed,
        hertz: 700.0,
        slide_to: Some(190.0),
        length: 0.1,
        gain: 0.16,
        ..Note::PLAIN
    };
    vec![zap]
}

pub fn prize() -> Vec<Note> {
    let chimes = Arpeggio {
        voice: Bell,
        pitches: &[G5, C6],
        gap: 0.07,
        length: 0.4,
        gain: 0.2,
    };
    chimes.notes()
}

pub fn win() -> Vec<Note> {
    let fanfare = Arpeggio {
        voice: Bell,
        pitches: &[C4, E4, G4, C5, E5, G5, C6],
        gap: 0.085,
        length: 1.1,
        gain: 0.16,
    };
    let bass = Arpeggio {
        voice: Reed,
        pitches: &[C3, G3],
        gap: 0.5,
        length: 1.2,
        gain: 0.16,
    };
    [fanfare.notes(), bass.notes()].concat()
}

pub fn lose() -> Vec<Note> {
    let descent = Arpeggio {
        voice: Reed,
        pitches: &[E4, C4, A3, E3],
        gap: 0.2,
        length: 0.6,
        gain: 0.2,
    };
    descent.notes()
}

pub fn menu_move() -> Vec<Note> {
    let blip = Note {
        voice: Sine,
        hertz: G5.hertz(),
        length: 0.05,
        gain: 0.14,
        ..Note::PLAIN
    };
    vec![blip]
}

pub fn menu_confirm() -> Vec<Note> {
    let chimes = Arpeggio {
        voice: Bell,
        pitches: &[C5, G5],
        gap: 0.05,
        length: 0.16,
        gain: 0.16,
    };
    chimes.notes()
}

/// One seamless second of a ball's rumble over tiles.
pub fn hum() -> Clip {
    /// Overlapping swells in the second: enough to blur into one steady sound.
    const GRAINS: u32 = 8;
    let rumble = Note {
        voice: Noise,
        hertz: 130.0,
        attack: 0.2,
        length: 0.6,
        gain: 0.2,
        ..Note::PLAIN
    };
    let drone = Note {
        voice: Reed,
        hertz: 64.0,
        attack: 0.2,
        length: 0.5,
        gain: 0.08,
        ..Note::PLAIN
    };
    let mut clip = Clip {
        samples: vec![0.0; SAMPLE_RATE as usize],
    };
    for grain in 0..GRAINS {
        let start = grain as f32 / GRAINS as f32;
        clip.add(Note { start, ..rumble });
        clip.add(Note { start, ..drone });
    }
    clip
}

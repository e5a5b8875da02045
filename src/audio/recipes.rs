//! The recipe for each sound effect. Times are in seconds.

use super::pitch::{A3, C3, C4, C5, C6, D6, E3, E4, E5, E6, G3, G4, G5, G6, Pitch};
use super::synth::Voice::{self, Bell, Noise, Reed, Sine};
use super::synth::{Clip, Note, SAMPLE_RATE};

/// Notes that differ only in pitch, played one after another.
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
    /// One note for each pitch, starting `gap` seconds apart.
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

/// The sound of a player painting a tile. It is at middle C, and is played higher for each tile
/// painted in quick succession.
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

/// The sound of a tile losing its paint.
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

/// The sound of a ball bouncing off a wall.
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

/// The sound of a ball being hit or shoved.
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

/// The sound of a ball bouncing off a bumper, also used for the splash and anchor abilities.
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

/// The sound of a ball dashing.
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

/// The sound of an enemy winding up to attack. The note's fade-in and fade-out both span its whole
/// length, which leaves it so quiet that it needs a gain above 1.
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

/// The sound of a shock wave, or of one ball swallowing another.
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

/// The sound of a ball being damaged by ramming: three quick snaps.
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

/// The sound of a ball breaking apart.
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

/// The sound of a ball falling off the board.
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

/// The sound of a ball going through a teleporter.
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

/// The sound of a tile starting to crumble: two crunches.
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

/// The sound of a gate or a door opening.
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

/// The sound of a new ball being spawned.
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

/// The sound of a ball respawning, also used when a ball leaves the board or mends its friends.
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

/// The sound of a ball firing a shot.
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

/// The sound of a ball picking up loot or claiming a site, such as one of Conquest's wells.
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

/// The sound of winning a game.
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

/// The sound of losing or drawing a game.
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

/// The sound of the focus moving in a menu.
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

/// The sound of choosing an item in a menu.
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

/// The low hum of a rolling ball, as a one-second clip that loops without a seam. It is built from
/// evenly spaced, overlapping copies of two notes. [`Clip::add`] wraps a note that runs past the
/// end of the clip round to the start, which hides the seam.
pub fn rolling_hum_loop() -> Clip {
    /// Enough copies of each note to blur into one steady sound.
    const COPIES: u32 = 8;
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
    let samples_in_one_second = SAMPLE_RATE as usize;
    let mut clip = Clip {
        samples: vec![0.0; samples_in_one_second],
    };
    for copy in 0..COPIES {
        let start = copy as f32 / COPIES as f32;
        clip.add(Note { start, ..rumble });
        clip.add(Note { start, ..drone });
    }
    clip
}

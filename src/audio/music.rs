//! A tune for each theme. All keep to the white notes, so that the notes of painting fit any of them.

use super::synth::Voice::{self, Bell, Noise, Reed, Sine};
use super::synth::{Note, Tape, pitch};

struct Tune {
    /// Beats a minute.
    tempo: f32,
    lead: Voice,
    /// The root of each bar's chord, in white notes from C.
    roots: [i32; 4],
    /// Four bars of eight half-beats, and four that answer them. A digit is white notes above C,
    /// `a` to `c` go on from 9, and `.` is a rest.
    phrases: [&'static str; 2],
    /// One bar: `k` is a kick, `s` a snare and `h` a hat. Then the same for the bass: `r` is the
    /// root, `f` the fifth and `o` the octave.
    drums: &'static str,
    bass: &'static str,
}

const TUNES: [Tune; 6] = [
    Tune {
        tempo: 104.0,
        lead: Bell,
        roots: [0, 5, 3, 4],
        phrases: [
            "4.7.9.8. 7..5..4. 5.7.a.9. 8...4...",
            "9.b.9.7. 5..7..9. a.9.7.5. 8.6.7...",
        ],
        drums: "k.h.s.h.",
        bass: "r..r..f.",
    },
    Tune {
        tempo: 112.0,
        lead: Sine,
        roots: [3, 4, 2, 5],
        phrases: [
            "5.75.7.9 8..6..4. 6.46.9.8 7...5...",
            "a.97.5.7 8..b..8. 9.86.4.6 5.......",
        ],
        drums: "k.hsh.sh",
        bass: "r..f..o.",
    },
    Tune {
        tempo: 88.0,
        lead: Bell,
        roots: [5, 3, 0, 4],
        phrases: [
            "c...9... a..7.... 9...b... 8.....6.",
            "7.9.c... c..a..7. b...9.7. 6...8...",
        ],
        drums: "k...h..h",
        bass: "r.....f.",
    },
    Tune {
        tempo: 124.0,
        lead: Reed,
        roots: [1, 1, 4, 3],
        phrases: [
            "11.35.3. 8.75.3.. 44.68.6. 7.5.3...",
            "88.a8.5. 7.53.5.. 6.8.b.8. a.7.5.3.",
        ],
        drums: "khshkhsh",
        bass: "r.or.ro.",
    },
    Tune {
        tempo: 98.0,
        lead: Sine,
        roots: [4, 3, 0, 4],
        phrases: [
            "4.68..6. 7.5.3... 2.47..9. 8.6.4...",
            "b.98..b. a.7.5... 9.74..2. 1.3.4...",
        ],
        drums: "k.hk.hs.",
        bass: "r.f..ro.",
    },
    Tune {
        tempo: 132.0,
        lead: Reed,
        roots: [2, 3, 2, 1],
        phrases: [
            "2.23.26. 5.3.7.5. 6.64.69. 8.5.3.1.",
            "9.9a.96. a.7.5.7. b.9.6.4. 3.5.3.2.",
        ],
        drums: "khskkhsh",
        bass: "rr.rr.or",
    },
];

/// Hertz at some white notes above middle C.
fn white(note: i32) -> f32 {
    pitch(12 * note.div_euclid(7) + [0, 2, 4, 5, 7, 9, 11][note.rem_euclid(7) as usize])
}

/// Sixteen bars that loop: the chords alone, the phrase, its answer, and the phrase an octave down.
pub fn tape(theme: usize) -> Tape {
    let tune = &TUNES[theme % TUNES.len()];
    let step = 30.0 / tune.tempo;
    let mut melody = Tape::blank(128.0 * step);
    for (section, phrase, shift) in [(1, 0, 0), (2, 1, 0), (3, 0, -7)] {
        for (sign, place) in tune.phrases[phrase]
            .replace(' ', "")
            .chars()
            .zip(32 * section..)
        {
            if let Some(note) = sign.to_digit(16) {
                melody.add(
                    place as f32 * step,
                    Note::new(tune.lead, white(note as i32 + shift), 3.0 * step, 0.12),
                );
            }
        }
    }

    let mut tape = melody.echoed(3.0 * step, 0.3);
    for bar in 0..16 {
        let (root, start) = (tune.roots[bar % 4], bar as f32 * 8.0 * step);
        for third in [0, 2, 4] {
            tape.add(
                start,
                Note::new(Sine, white((root + third + 3) % 7 - 3), 12.0 * step, 0.09)
                    .swelling(4.0 * step),
            );
        }
        for (place, (drum, bass)) in tune.drums.chars().zip(tune.bass.chars()).enumerate() {
            let drum = match drum {
                'k' => Some(Note::new(Sine, 120.0, 0.16, 0.25).sliding(42.0)),
                's' => Some(Note::new(Noise, 2200.0, 0.11, 0.06)),
                'h' => Some(Note::new(Noise, 9000.0, 0.035, 0.04)),
                _ => None,
            };
            let bass = "r...f..o".find(bass).filter(|_| bass != '.');
            let bass = bass
                .map(|above| Note::new(Reed, white(root + above as i32 - 14), 2.0 * step, 0.14));
            let ripple = Note::new(
                Bell,
                white(root + [0, 4, 7, 9][place % 4]),
                1.5 * step,
                0.03,
            );
            [drum, bass, Some(ripple)]
                .into_iter()
                .flatten()
                .for_each(|note| tape.add(start + place as f32 * step, note));
        }
    }
    tape
}

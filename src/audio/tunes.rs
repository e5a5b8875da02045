//! A tune for each theme. All keep to the white notes, so that the notes of painting fit any of
//! them.

use super::synth::Voice::{self, Bell, Reed, Sine};

/// In the patterns, each character is a step of half a beat, `.` is a rest, and spaces part bars.
pub struct Tune {
    /// Beats a minute.
    pub tempo: f32,
    /// The voice of the melody.
    pub lead: Voice,
    /// The root of each bar's chord, in white notes from C.
    pub roots: [i32; 4],
    /// Four bars of melody. A digit is white notes above C, and `a` to `c` go on from 9.
    pub phrase: &'static str,
    /// Four bars that answer them.
    pub answer: &'static str,
    /// One bar: `k` is a kick, `s` a snare and `h` a hat.
    pub drums: &'static str,
    /// One bar: `r` is the root, `f` the fifth and `o` the octave.
    pub bass: &'static str,
}

// The roots of chords, in white notes from C.
const C: i32 = 0;
const D: i32 = 1;
const E: i32 = 2;
const F: i32 = 3;
const G: i32 = 4;
const A: i32 = 5;

pub const TUNES: [Tune; 6] = [
    Tune {
        tempo: 104.0,
        lead: Bell,
        roots: [C, A, F, G],
        phrase: "4.7.9.8. 7..5..4. 5.7.a.9. 8...4...",
        answer: "9.b.9.7. 5..7..9. a.9.7.5. 8.6.7...",
        drums: "k.h.s.h.",
        bass: "r..r..f.",
    },
    Tune {
        tempo: 112.0,
        lead: Sine,
        roots: [F, G, E, A],
        phrase: "5.75.7.9 8..6..4. 6.46.9.8 7...5...",
        answer: "a.97.5.7 8..b..8. 9.86.4.6 5.......",
        drums: "k.hsh.sh",
        bass: "r..f..o.",
    },
    Tune {
        tempo: 88.0,
        lead: Bell,
        roots: [A, F, C, G],
        phrase: "c...9... a..7.... 9...b... 8.....6.",
        answer: "7.9.c... c..a..7. b...9.7. 6...8...",
        drums: "k...h..h",
        bass: "r.....f.",
    },
    Tune {
        tempo: 124.0,
        lead: Reed,
        roots: [D, D, G, F],
        phrase: "11.35.3. 8.75.3.. 44.68.6. 7.5.3...",
        answer: "88.a8.5. 7.53.5.. 6.8.b.8. a.7.5.3.",
        drums: "khshkhsh",
        bass: "r.or.ro.",
    },
    Tune {
        tempo: 98.0,
        lead: Sine,
        roots: [G, F, C, G],
        phrase: "4.68..6. 7.5.3... 2.47..9. 8.6.4...",
        answer: "b.98..b. a.7.5... 9.74..2. 1.3.4...",
        drums: "k.hk.hs.",
        bass: "r.f..ro.",
    },
    Tune {
        tempo: 132.0,
        lead: Reed,
        roots: [E, F, E, D],
        phrase: "2.23.26. 5.3.7.5. 6.64.69. 8.5.3.1.",
        answer: "9.9a.96. a.7.5.7. b.9.6.4. 3.5.3.2.",
        drums: "khskkhsh",
        bass: "rr.rr.or",
    },
];

//! Musical pitches, and their frequencies.

pub const SEMITONES_PER_OCTAVE: i32 = 12;
pub const WHITE_NOTES_PER_OCTAVE: i32 = 7;

/// Semitones above middle C.
#[derive(Clone, Copy)]
pub struct Pitch(i32);

pub const C3: Pitch = Pitch(-12);
pub const E3: Pitch = Pitch(-8);
pub const G3: Pitch = Pitch(-5);
pub const A3: Pitch = Pitch(-3);
/// Middle C.
pub const C4: Pitch = Pitch(0);
pub const E4: Pitch = Pitch(4);
pub const G4: Pitch = Pitch(7);
pub const C5: Pitch = Pitch(12);
pub const E5: Pitch = Pitch(16);
pub const G5: Pitch = Pitch(19);
pub const C6: Pitch = Pitch(24);
pub const D6: Pitch = Pitch(26);
pub const E6: Pitch = Pitch(28);
pub const G6: Pitch = Pitch(31);

impl Pitch {
    /// The pitch `steps` white piano keys above middle C, or below it if `steps` is negative.
    pub fn white(steps: i32) -> Pitch {
        /// Semitones from C up to each of C, D, E, F, G, A and B.
        const MAJOR_SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
        let octave = steps.div_euclid(WHITE_NOTES_PER_OCTAVE);
        let degree = steps.rem_euclid(WHITE_NOTES_PER_OCTAVE);
        Pitch(SEMITONES_PER_OCTAVE * octave + MAJOR_SCALE[degree as usize])
    }

    /// The pitch's frequency, in equal temperament.
    pub fn hertz(self) -> f32 {
        const MIDDLE_C_HERTZ: f32 = 261.626;
        let Pitch(semitones) = self;
        let octaves = semitones as f32 / SEMITONES_PER_OCTAVE as f32;
        MIDDLE_C_HERTZ * octaves.exp2()
    }
}

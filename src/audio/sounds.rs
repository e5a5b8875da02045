//! The recipe for each sound effect.

use super::synth::Voice::{Bell, Noise, Reed, Sine};
use super::synth::{Note, RATE, Tape, pitch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Sound {
    Paint,
    Unpaint,
    Thud,
    Clack,
    Bumper,
    Dash,
    WindUp,
    Pulse,
    Crack,
    Break,
    Fall,
    Teleport,
    Crumble,
    Gate,
    Hatch,
    Return,
    Shot,
    Prize,
    Win,
    Lose,
    Move,
    LevelSelect,
}

impl Sound {
    pub(super) fn tape(self) -> Tape {
        let note = Note::new;
        let run = |voice, semitones: &[i32], gap: f32, length: f32, gain: f32| -> Vec<_> {
            semitones
                .iter()
                .zip(0..)
                .map(|(&it, step)| (step as f32 * gap, note(voice, pitch(it), length, gain)))
                .collect()
        };
        Tape::of(&match self {
            Sound::Paint => {
                vec![
                    (0.0, note(Bell, pitch(0), 0.3, 0.26)),
                    (0.0, note(Noise, 2500.0, 0.04, 0.08)),
                ]
            }
            Sound::Unpaint => vec![(0.0, note(Reed, 330.0, 0.2, 0.14).sliding(170.0))],
            Sound::Thud => {
                vec![
                    (0.0, note(Sine, 150.0, 0.14, 0.6).sliding(60.0)),
                    (0.0, note(Noise, 700.0, 0.05, 0.25)),
                ]
            }
            Sound::Clack => {
                vec![
                    (0.0, note(Bell, 880.0, 0.07, 0.4)),
                    (0.0, note(Sine, 210.0, 0.12, 0.4).sliding(110.0)),
                ]
            }
            Sound::Bumper => vec![
                (0.0, note(Reed, 190.0, 0.25, 0.35).sliding(560.0)),
                (0.0, note(Bell, pitch(19), 0.2, 0.15)),
            ],
            Sound::Dash => vec![(
                0.0,
                note(Noise, 400.0, 0.3, 0.4).sliding(4000.0).swelling(0.04),
            )],
            Sound::WindUp => vec![(0.0, note(Reed, 80.0, 0.7, 1.1).sliding(330.0).swelling(0.7))],
            Sound::Pulse => vec![
                (0.0, note(Sine, 130.0, 0.5, 0.6).sliding(35.0)),
                (0.0, note(Noise, 1200.0, 0.35, 0.25).sliding(120.0)),
            ],
            Sound::Crack => [0.0, 0.035, 0.08]
                .map(|at| (at, note(Noise, 5000.0, 0.05, 0.45)))
                .into(),
            Sound::Break => [
                run(Bell, &[31, 24, 28, 19, 26], 0.035, 0.25, 0.13),
                vec![(0.0, note(Noise, 4000.0, 0.45, 0.45).sliding(200.0))],
            ]
            .concat(),
            Sound::Fall => vec![(0.0, note(Sine, 900.0, 0.9, 0.3).sliding(110.0))],
            Sound::Teleport => run(Sine, &[7, 12, 19, 24, 31], 0.03, 0.14, 0.17),
            Sound::Crumble => [0.0, 0.07]
                .map(|at| (at, note(Noise, 350.0, 0.16, 0.2)))
                .into(),
            Sound::Gate => [
                run(Reed, &[-5, 0, 7], 0.11, 0.6, 0.18),
                vec![(0.0, note(Noise, 180.0, 0.6, 0.3))],
            ]
            .concat(),
            Sound::Hatch => vec![(0.0, note(Sine, 280.0, 0.12, 0.3).sliding(900.0))],
            Sound::Return => run(Bell, &[0, 7, 12], 0.07, 0.35, 0.18),
            Sound::Shot => vec![(0.0, note(Reed, 700.0, 0.1, 0.16).sliding(190.0))],
            Sound::Prize => run(Bell, &[19, 24], 0.07, 0.4, 0.2),
            Sound::Win => [
                run(Bell, &[0, 4, 7, 12, 16, 19, 24], 0.085, 1.1, 0.16),
                run(Reed, &[-12, -5], 0.5, 1.2, 0.16),
            ]
            .concat(),
            Sound::Lose => run(Reed, &[4, 0, -3, -8], 0.2, 0.6, 0.2),
            Sound::Move => vec![(0.0, note(Sine, pitch(19), 0.05, 0.14))],
            Sound::LevelSelect => run(Bell, &[12, 19], 0.05, 0.16, 0.16),
        })
    }
}

/// One seamless second of a ball's rumble over tiles.
pub(super) fn hum() -> Tape {
    let mut tape = Tape(vec![0.0; RATE as usize]);
    for grain in 0..8 {
        let at = grain as f32 / 8.0;
        tape.add(at, Note::new(Noise, 130.0, 0.6, 0.2).swelling(0.2));
        tape.add(at, Note::new(Reed, 64.0, 0.5, 0.08).swelling(0.2));
    }
    tape
}

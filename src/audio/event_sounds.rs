//! What a game's events sound like from where the players are.

use super::pitch::SEMITONES_PER_OCTAVE;
use super::{Cue, Sound};
use crate::grid::Vec2;
use crate::mode::Outcome;
use crate::round::View;
use crate::sim::{BallId, Event};
use crate::tuning::Mechanism;

/// Tiles beyond which nothing is heard.
const EARSHOT: f32 = 26.0;
/// The gain at or below which a sound is not worth playing.
const INAUDIBLE: f32 = 0.03;
/// Tiles to one side at which a sound would be in one ear alone, but for `MAX_PAN`.
const FULL_PAN_DISTANCE: f32 = 14.0;
/// Every sound stays a little in both ears.
const MAX_PAN: f32 = 0.7;
/// Tiles a second at which the hum of rolling is at its loudest.
const FULL_HUM_SPEED: f32 = 9.0;

/// The gain of what a computer's ball does, beside 1 for a player's.
const COMPUTER_GAIN: f32 = 0.45;
/// The least gain of a dash or a shot, which a player needs to hear coming.
const MIN_ATTACK_GAIN: f32 = 0.7;
/// Gain for each unit of [`Event::force`], so that the hardest hit is at full volume.
const HIT_GAIN: f32 = 1.25;
/// The same for a bounce off a wall.
const BOUNCE_GAIN: f32 = 2.0;
/// The gain of being shoved by a pulse or a shot, which has a sound of its own too.
const KNOCK_GAIN: f32 = 0.5;

#[derive(Default)]
pub struct EventSounds {
    streak: PaintStreak,
    /// As of the last frame.
    outcome: Outcome,
    /// Where the first player was last seen.
    listener: Vec2,
}

impl EventSounds {
    /// The cues for the events of one frame, which ends on `view`.
    pub fn cues_for(&mut self, events: &[Event], view: &View) -> Vec<Cue> {
        if let Some(player) = view.players().next() {
            self.listener = player.pos;
        }
        let mut cues = vec![rolling_hum(view)];
        for event in events {
            let Some(emitted) = EmittedSound::of(event, view) else {
                continue;
            };
            let gain = emitted.gain * self.falloff(emitted.pos, view);
            // The same sound twice in a frame would only be louder.
            if gain > INAUDIBLE && !is_cued(emitted.sound, &cues) {
                cues.push(Cue::Play {
                    sound: emitted.sound,
                    gain,
                    pitch: self.next_pitch(&emitted, view.seconds),
                    pan: self.pan(emitted.pos),
                });
            }
        }
        if self.outcome == Outcome::Running
            && let Some(jingle) = jingle(view.status.outcome)
        {
            cues.push(jingle.into());
        }
        self.outcome = view.status.outcome;
        cues
    }

    /// The share of a sound at `pos` that reaches the nearest player; negative out of earshot.
    fn falloff(&self, pos: Vec2, view: &View) -> f32 {
        let to_listener = (self.listener - pos).norm();
        let distance = view
            .players()
            .map(|ball| (ball.pos - pos).norm())
            .fold(to_listener, f32::min);
        1.0 - distance / EARSHOT
    }

    fn pan(&self, pos: Vec2) -> f32 {
        ((pos.x - self.listener.x) / FULL_PAN_DISTANCE).clamp(-MAX_PAN, MAX_PAN)
    }

    /// In semitones. Paint plays a scale, and all else is a little out of tune so as not to repeat.
    fn next_pitch(&mut self, emitted: &EmittedSound, now: f32) -> f32 {
        /// Radians a tile. The place stands in for chance, so a replay always sounds the same.
        const DETUNE_RATE: f32 = 7.3;
        if emitted.sound == Sound::Paint {
            self.streak.note_paint(now);
            self.streak.semitones() as f32
        } else {
            (emitted.pos.x * DETUNE_RATE).sin()
        }
    }
}

/// The hum of the fastest player.
fn rolling_hum(view: &View) -> Cue {
    let speeds = view.players().map(|ball| ball.vel.norm() / FULL_HUM_SPEED);
    Cue::Roll(speeds.fold(0.0, f32::max))
}

fn is_cued(wanted: Sound, cues: &[Cue]) -> bool {
    cues.iter()
        .any(|cue| matches!(cue, Cue::Play { sound, .. } if *sound == wanted))
}

/// What plays as a game ends.
fn jingle(outcome: Outcome) -> Option<Sound> {
    match outcome {
        Outcome::Running => None,
        Outcome::Won => Some(Sound::Win),
        Outcome::Lost | Outcome::Draw => Some(Sound::Lose),
    }
}

/// Tiles painted in quick succession, which play a rising scale.
#[derive(Default)]
struct PaintStreak {
    /// Notes played since the streak's first.
    length: usize,
    /// The second of the game at which the last was played.
    last_painted: f32,
}

impl PaintStreak {
    /// Seconds without paint that end a streak.
    const TIMEOUT: f32 = 0.6;
    /// Semitones from C up to each of C, D, E, G and A.
    const PENTATONIC: [i32; 5] = [0, 2, 4, 7, 9];

    fn note_paint(&mut self, now: f32) {
        // Time can go backwards, in a replay or on a retry.
        if (now - self.last_painted).abs() < Self::TIMEOUT {
            self.length += 1;
        } else {
            self.length = 0;
        }
        self.last_painted = now;
    }

    /// Climbs a pentatonic scale for two octaves, and then keeps circling its top octave.
    fn semitones(&self) -> i32 {
        let steps_per_octave = Self::PENTATONIC.len();
        let top_step = 2 * steps_per_octave;
        let mut step = self.length;
        if step > top_step {
            let octaves_too_high = (step - top_step).div_ceil(steps_per_octave);
            step -= octaves_too_high * steps_per_octave;
        }
        let octave = (step / steps_per_octave) as i32;
        SEMITONES_PER_OCTAVE * octave + Self::PENTATONIC[step % steps_per_octave]
    }
}

/// A sound as it is where it is made.
struct EmittedSound {
    sound: Sound,
    pos: Vec2,
    gain: f32,
}

impl EmittedSound {
    fn of(event: &Event, view: &View) -> Option<EmittedSound> {
        let emitted = match *event {
            Event::Painted { ball, cell, .. } if is_player(ball, view) => {
                Sound::Paint.at(cell.centre())
            }
            Event::Unpainted { cell, .. } => Sound::Unpaint.at(cell.centre()),
            Event::Crumbling { cell } => Sound::Crumble.at(cell.centre()),
            Event::Opened { cell } => Sound::Gate.at(cell.centre()),
            Event::Hit { ball, pos, .. } => {
                let gain = event.force() * HIT_GAIN;
                Sound::Clack.at(pos).scaled(gain).made_by(ball, view)
            }
            Event::Bounced { ball, pos, .. } => {
                let gain = event.force() * BOUNCE_GAIN;
                Sound::Thud.at(pos).scaled(gain).made_by(ball, view)
            }
            Event::Knocked { ball, .. } => {
                let pos = view.ball(ball)?.pos;
                Sound::Clack.at(pos).scaled(KNOCK_GAIN).made_by(ball, view)
            }
            Event::Bumped { ball, cell } => Sound::Bumper.at(cell.centre()).made_by(ball, view),
            Event::Teleported { ball, to, .. } => Sound::Teleport.at(to).made_by(ball, view),
            Event::WoundUp { pos, .. } => Sound::WindUp.at(pos),
            Event::Dashed { ball, pos } => Sound::Dash.at(pos).attack_by(ball, view),
            Event::Pulse { pos, .. } | Event::Swallowed { pos, .. } => Sound::Pulse.at(pos),
            Event::Cracked { pos, .. } => Sound::Crack.at(pos),
            Event::Broke { pos, .. } => Sound::Break.at(pos),
            Event::Fell { pos, .. } => Sound::Fall.at(pos),
            Event::Took { ball, pos, .. } | Event::Claimed { ball, pos, .. } => {
                Sound::Prize.at(pos).made_by(ball, view)
            }
            Event::Used {
                ball,
                pos,
                mechanism,
                ..
            } => Self::of_ability(mechanism, ball, pos, view)?,
            Event::Left { ball, pos } => Sound::Return.at(pos).made_by(ball, view),
            Event::Born { pos, .. } => Sound::Hatch.at(pos),
            Event::Returned { pos, .. } => Sound::Return.at(pos),
            Event::Painted { .. }
            | Event::Flickered { .. }
            | Event::Crumbled { .. }
            | Event::Regrew { .. }
            | Event::Landed { .. }
            | Event::Channelled { .. }
            | Event::Died { .. } => return None,
        };
        Some(emitted)
    }

    fn of_ability(
        mechanism: Mechanism,
        ball: BallId,
        pos: Vec2,
        view: &View,
    ) -> Option<EmittedSound> {
        match mechanism {
            Mechanism::Shot => Some(Sound::Shot.at(pos).attack_by(ball, view)),
            Mechanism::Splash | Mechanism::Anchor => {
                Some(Sound::Bumper.at(pos).made_by(ball, view))
            }
            Mechanism::Mend => Some(Sound::Return.at(pos).made_by(ball, view)),
            // These are heard through events of their own.
            Mechanism::Dash | Mechanism::Pulse => None,
        }
    }

    fn scaled(mut self, gain: f32) -> EmittedSound {
        self.gain *= gain;
        self
    }

    /// Quieter, unless `ball` is a player's.
    fn made_by(self, ball: BallId, view: &View) -> EmittedSound {
        if is_player(ball, view) {
            self
        } else {
            self.scaled(COMPUTER_GAIN)
        }
    }

    /// Like [`Self::made_by`], but never too quiet to be a warning.
    fn attack_by(self, ball: BallId, view: &View) -> EmittedSound {
        let mut emitted = self.made_by(ball, view);
        emitted.gain = emitted.gain.max(MIN_ATTACK_GAIN);
        emitted
    }
}

impl Sound {
    /// This sound, made at `pos` at full volume.
    fn at(self, pos: Vec2) -> EmittedSound {
        EmittedSound {
            sound: self,
            pos,
            gain: 1.0,
        }
    }
}

fn is_player(id: BallId, view: &View) -> bool {
    view.ball(id).is_some_and(|ball| ball.seat.is_some())
}

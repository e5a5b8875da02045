//! What a game's events sound like from where the players are.

use super::pitch::SEMITONES_PER_OCTAVE;
use super::{Cue, Sound};
use crate::grid::Vec2;
use crate::mode::Outcome;
use crate::round::View;
use crate::sim::{BallId, Event};
use crate::tuning::Mechanism;

#[derive(Default)]
pub struct EventSounds {
    paint_streak: PaintStreak,
    /// As of the last frame.
    previous_outcome: Outcome,
    /// Where the first player was last seen.
    listener_pos: Vec2,
}

impl EventSounds {
    /// Turns one frame's events into cues (requests to the mixer): the rolling hum, each audible
    /// effect, and a jingle if the game has just ended. `view` is the game at the end of the frame.
    /// Call it once a frame, since it remembers the listener, the outcome and the streak of painted
    /// tiles.
    pub fn cues_for(&mut self, events: &[Event], view: &View) -> Vec<Cue> {
        /// The gain at or below which a sound is not worth playing.
        const INAUDIBLE: f32 = 0.03;
        if let Some(player) = view.players().next() {
            self.listener_pos = player.pos;
        }
        let mut cues = vec![rolling_hum_cue(view)];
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
        if self.previous_outcome == Outcome::Running
            && let Some(jingle) = jingle(view.status.outcome)
        {
            cues.push(jingle.into());
        }
        self.previous_outcome = view.status.outcome;
        cues
    }

    /// The share of a sound's volume that carries from `pos` to the nearest player: 1 beside them,
    /// and negative out of earshot. The listener (the first player's last known position) counts
    /// too, in case no player is on the board.
    fn falloff(&self, pos: Vec2, view: &View) -> f32 {
        /// Tiles beyond which nothing is heard.
        const EARSHOT: f32 = 26.0;
        let to_listener = (self.listener_pos - pos).norm();
        let distance = view
            .players()
            .map(|ball| (ball.pos - pos).norm())
            .fold(to_listener, f32::min);
        1.0 - distance / EARSHOT
    }

    /// The stereo position of a sound at `pos`: negative to the listener's left, positive to the
    /// right.
    fn pan(&self, pos: Vec2) -> f32 {
        /// Tiles to one side at which a sound would be in one ear alone, but for `MAX_PAN`.
        const FULL_PAN_DISTANCE: f32 = 14.0;
        /// Every sound stays a little in both ears.
        const MAX_PAN: f32 = 0.7;
        ((pos.x - self.listener_pos.x) / FULL_PAN_DISTANCE).clamp(-MAX_PAN, MAX_PAN)
    }

    /// The semitones by which to shift a sound. A paint sound advances the streak of painted tiles,
    /// which plays a rising scale. Any other is detuned by up to a semitone, for variety.
    fn next_pitch(&mut self, emitted: &EmittedSound, now: f32) -> f32 {
        /// Radians a tile. Detuning by position, not at random, makes a replay sound the same.
        const DETUNE_RATE: f32 = 7.3;
        if emitted.sound == Sound::Paint {
            self.paint_streak.record_paint(now);
            self.paint_streak.semitones() as f32
        } else {
            (emitted.pos.x * DETUNE_RATE).sin()
        }
    }
}

/// The cue that sets the hum of rolling to the speed of the fastest player's ball.
fn rolling_hum_cue(view: &View) -> Cue {
    /// Tiles a second at which the hum of rolling is at its loudest.
    const FULL_HUM_SPEED: f32 = 9.0;
    let speeds = view.players().map(|ball| ball.vel.norm() / FULL_HUM_SPEED);
    Cue::RollingHum(speeds.fold(0.0, f32::max))
}

/// Whether `cues` already has one that plays `wanted`.
fn is_cued(wanted: Sound, cues: &[Cue]) -> bool {
    cues.iter()
        .any(|cue| matches!(cue, Cue::Play { sound, .. } if *sound == wanted))
}

/// The sound that announces `outcome`, or `None` while the game is still running.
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
    /// Extends the streak with a tile painted at `now` seconds, or starts a new streak if the last
    /// tile was painted too long ago.
    fn record_paint(&mut self, now: f32) {
        /// Seconds without paint that end a streak.
        const TIMEOUT: f32 = 0.6;
        // Time can go backwards, in a replay or on a retry.
        if (now - self.last_painted).abs() < TIMEOUT {
            self.length += 1;
        } else {
            self.length = 0;
        }
        self.last_painted = now;
    }

    /// The pitch of the streak's latest note, in semitones above its first. The notes climb a
    /// pentatonic scale for two octaves, and then repeat the top octave.
    fn semitones(&self) -> i32 {
        /// Semitones from C up to each of C, D, E, G and A.
        const PENTATONIC: [i32; 5] = [0, 2, 4, 7, 9];
        let steps_per_octave = PENTATONIC.len();
        let top_step = 2 * steps_per_octave;
        let mut step = self.length;
        if step > top_step {
            let octaves_too_high = (step - top_step).div_ceil(steps_per_octave);
            step -= octaves_too_high * steps_per_octave;
        }
        let octave = (step / steps_per_octave) as i32;
        SEMITONES_PER_OCTAVE * octave + PENTATONIC[step % steps_per_octave]
    }
}

/// A sound at its source, before distance makes it quieter.
struct EmittedSound {
    sound: Sound,
    pos: Vec2,
    gain: f32,
}

impl EmittedSound {
    /// The sound that `event` makes, with its position and volume, or `None` for a silent event.
    fn of(event: &Event, view: &View) -> Option<EmittedSound> {
        /// Gain for each unit of [`Event::force`], so that the hardest hit is at full volume.
        const HIT_GAIN: f32 = 1.25;
        /// The same for a bounce off a wall.
        const BOUNCE_GAIN: f32 = 2.0;
        /// The gain of being shoved by a pulse or a shot, which has a sound of its own too.
        const KNOCK_GAIN: f32 = 0.5;
        let emitted = match *event {
            // Only the players' own painting is heard.
            Event::Painted { ball, cell, .. } if is_player(ball, view) => {
                Sound::Paint.at(cell.centre())
            }
            Event::Unpainted { cell, .. } => Sound::Unpaint.at(cell.centre()),
            Event::Crumbling { cell } => Sound::Crumble.at(cell.centre()),
            Event::Opened { cell } => Sound::Gate.at(cell.centre()),
            Event::Hit { ball, pos, .. } => {
                let gain = event.force() * HIT_GAIN;
                Sound::Clack
                    .at(pos)
                    .scaled(gain)
                    .quieter_if_computer(ball, view)
            }
            Event::Bounced { ball, pos, .. } => {
                let gain = event.force() * BOUNCE_GAIN;
                Sound::Thud
                    .at(pos)
                    .scaled(gain)
                    .quieter_if_computer(ball, view)
            }
            Event::Knocked { ball, .. } => {
                let pos = view.ball(ball)?.pos;
                Sound::Clack
                    .at(pos)
                    .scaled(KNOCK_GAIN)
                    .quieter_if_computer(ball, view)
            }
            Event::Bumped { ball, cell } => Sound::Bumper
                .at(cell.centre())
                .quieter_if_computer(ball, view),
            Event::Teleported { ball, to, .. } => {
                Sound::Teleport.at(to).quieter_if_computer(ball, view)
            }
            Event::WoundUp { pos, .. } => Sound::WindUp.at(pos),
            Event::Dashed { ball, pos } => Sound::Dash.at(pos).with_attack_volume(ball, view),
            Event::Pulse { pos, .. } | Event::Swallowed { pos, .. } => Sound::Pulse.at(pos),
            Event::Cracked { pos, .. } => Sound::Crack.at(pos),
            Event::Broke { pos, .. } => Sound::Break.at(pos),
            Event::Fell { pos, .. } => Sound::Fall.at(pos),
            Event::Took { ball, pos, .. } | Event::Claimed { ball, pos, .. } => {
                Sound::Prize.at(pos).quieter_if_computer(ball, view)
            }
            Event::Used {
                ball,
                pos,
                mechanism,
                ..
            } => Self::of_ability(mechanism, ball, pos, view)?,
            Event::Left { ball, pos } => Sound::Return.at(pos).quieter_if_computer(ball, view),
            Event::Born { pos, .. } => Sound::Hatch.at(pos),
            Event::Returned { pos, .. } => Sound::Return.at(pos),
            Event::Painted { .. }
            | Event::Flickered { .. }
            | Event::Crumbled { .. }
            | Event::Regrew { .. }
            | Event::Landed { .. }
            | Event::StayCompleted { .. }
            | Event::Died { .. } => return None,
        };
        Some(emitted)
    }

    /// The sound of `ball` using an ability at `pos`. `mechanism` is the kind of ability.
    fn of_ability(
        mechanism: Mechanism,
        ball: BallId,
        pos: Vec2,
        view: &View,
    ) -> Option<EmittedSound> {
        match mechanism {
            Mechanism::Shot => Some(Sound::Shot.at(pos).with_attack_volume(ball, view)),
            Mechanism::Splash | Mechanism::Anchor => {
                Some(Sound::Bumper.at(pos).quieter_if_computer(ball, view))
            }
            Mechanism::Mend => Some(Sound::Return.at(pos).quieter_if_computer(ball, view)),
            // These also raise `Event::Dashed` and `Event::Pulse`, which make their sounds.
            Mechanism::Dash | Mechanism::Pulse => None,
        }
    }

    /// Multiplies the sound's volume by `factor`.
    fn scaled(mut self, factor: f32) -> EmittedSound {
        self.gain *= factor;
        self
    }

    /// Turns the sound down if `ball`, which made it, is not a player's.
    fn quieter_if_computer(self, ball: BallId, view: &View) -> EmittedSound {
        /// The gain of what a computer's ball does, beside 1 for a player's.
        const COMPUTER_GAIN: f32 = 0.45;
        if is_player(ball, view) {
            self
        } else {
            self.scaled(COMPUTER_GAIN)
        }
    }

    /// Sets the volume of an attack by `ball`: quieter for a computer's ball, but always loud
    /// enough to warn the player.
    fn with_attack_volume(self, ball: BallId, view: &View) -> EmittedSound {
        /// The least gain of a dash or a shot, which a player needs to hear coming.
        const MIN_ATTACK_GAIN: f32 = 0.7;
        let mut emitted = self.quieter_if_computer(ball, view);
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

/// Whether the ball has a seat (a player's place in the game). False if it is not in `view`.
fn is_player(id: BallId, view: &View) -> bool {
    view.ball(id).is_some_and(|ball| ball.is_player())
}

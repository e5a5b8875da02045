//! What a game's events sound like from where the players are.

use super::{Cue, Sound};
use crate::grid::Vec2;
use crate::mode::Outcome;
use crate::round::View;
use crate::sim::{BallId, Event};
use crate::tuning::Mechanism;

#[derive(Default)]
pub struct EventSounds {
    /// Tiles painted in the present streak, and the second of the last.
    streak: (usize, f32),
    outcome: Outcome,
    /// Where the first player was last seen.
    listener: Vec2,
}

impl EventSounds {
    /// Seconds without paint that end a streak.
    const STREAK: f32 = 0.6;
    /// Tiles beyond which nothing is heard.
    const EARSHOT: f32 = 26.0;

    /// The cues for the events of one frame, which ends on `view`.
    pub fn hear(&mut self, events: &[Event], view: &View) -> Vec<Cue> {
        self.listener = view.players().next().map_or(self.listener, |ball| ball.pos);
        let mut cues = vec![Cue::Roll(
            view.players()
                .map(|ball| ball.vel.norm() / 9.0)
                .fold(0.0, f32::max),
        )];
        for event in events {
            let Some((sound, pos, gain)) = sound_of(event, view) else {
                continue;
            };
            let distance = view
                .players()
                .map(|ball| (ball.pos - pos).norm())
                .fold((self.listener - pos).norm(), f32::min);
            let gain = gain * (1.0 - distance / Self::EARSHOT);
            // The same sound twice in a frame would only be louder.
            if gain > 0.03
                && !cues
                    .iter()
                    .any(|cue| matches!(cue, Cue::Play { sound: other, .. } if *other == sound))
            {
                let pitch = if sound == Sound::Paint {
                    self.next_note(view.seconds)
                } else {
                    (pos.x * 7.3).sin()
                };
                cues.push(Cue::Play {
                    sound,
                    gain,
                    pitch,
                    pan: ((pos.x - self.listener.x) / 14.0).clamp(-0.7, 0.7),
                });
            }
        }
        match (
            std::mem::replace(&mut self.outcome, view.status.outcome),
            self.outcome,
        ) {
            (Outcome::Running, Outcome::Won) => cues.push(Sound::Win.into()),
            (Outcome::Running, Outcome::Lost) => cues.push(Sound::Lose.into()),
            _ => {}
        }
        cues
    }

    /// Climbs a pentatonic scale for two octaves, and then keeps circling its top.
    fn next_note(&mut self, now: f32) -> f32 {
        self.streak = (
            if (now - self.streak.1).abs() < Self::STREAK {
                self.streak.0 + 1
            } else {
                0
            },
            now,
        );
        let step = if self.streak.0 <= 10 {
            self.streak.0
        } else {
            6 + (self.streak.0 - 11) % 5
        };
        (12 * (step / 5) + [0, 2, 4, 7, 9][step % 5]) as f32
    }
}

/// The sound, where it comes from, and how loud it is there.
fn sound_of(event: &Event, view: &View) -> Option<(Sound, Vec2, f32)> {
    let is_player = |id: BallId| view.ball(id).is_some_and(|ball| ball.seat.is_some());
    let own = |id: BallId| if is_player(id) { 1.0 } else { 0.45 };
    Some(match *event {
        Event::Painted { ball, cell, .. } if is_player(ball) => (Sound::Paint, cell.centre(), 1.0),
        Event::Unpainted { cell, .. } => (Sound::Unpaint, cell.centre(), 1.0),
        Event::Crumbling { cell } => (Sound::Crumble, cell.centre(), 1.0),
        Event::Opened { cell } => (Sound::Gate, cell.centre(), 1.0),
        Event::Hit { ball, pos, .. } => (Sound::Clack, pos, event.force() * 1.25 * own(ball)),
        Event::Bounced { ball, pos, .. } => (Sound::Thud, pos, event.force() * 2.0 * own(ball)),
        Event::Bumped { ball, cell } => (Sound::Bumper, cell.centre(), own(ball)),
        Event::Teleported { ball, to, .. } => (Sound::Teleport, to, own(ball)),
        Event::WoundUp { pos, .. } => (Sound::WindUp, pos, 1.0),
        Event::Dashed { ball, pos } => (Sound::Dash, pos, own(ball).max(0.7)),
        Event::Pulse { pos, .. } => (Sound::Pulse, pos, 1.0),
        Event::Cracked { pos, .. } => (Sound::Crack, pos, 1.0),
        Event::Broke { pos, .. } => (Sound::Break, pos, 1.0),
        Event::Fell { pos, .. } => (Sound::Fall, pos, 1.0),
        Event::Swallowed { pos, .. } => (Sound::Pulse, pos, 1.0),
        Event::Took { ball, pos, .. } => (Sound::Prize, pos, own(ball)),
        Event::Used {
            ball,
            pos,
            mechanism: Mechanism::Shot,
            ..
        } => (Sound::Shot, pos, own(ball).max(0.7)),
        Event::Used {
            ball,
            pos,
            mechanism: Mechanism::Splash | Mechanism::Anchor,
            ..
        } => (Sound::Bumper, pos, own(ball)),
        Event::Used {
            ball,
            pos,
            mechanism: Mechanism::Mend,
            ..
        }
        | Event::Left { ball, pos } => (Sound::Return, pos, own(ball)),
        Event::Claimed { ball, pos, .. } => (Sound::Prize, pos, own(ball)),
        Event::Knocked { ball, .. } => (Sound::Clack, view.ball(ball)?.pos, 0.5 * own(ball)),
        Event::Born { pos, .. } => (Sound::Hatch, pos, 1.0),
        Event::Returned { pos, .. } => (Sound::Return, pos, 1.0),
        _ => return None,
    })
}

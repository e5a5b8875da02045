//! Showing a replay: any moment of it, as the same [`View`] that a live round gives.

use std::sync::Arc;

use super::Replay;
use super::film::{FRAME, Measures};
use crate::round::{Prop, View};
use crate::sim::{Board, DT, Event, seconds};

pub struct Playback {
    pub replay: Arc<Replay>,
    /// Each track's measures, frame by frame.
    rows: Vec<Vec<Measures>>,
    /// The board at the moment last wound to, and how many events that has taken in.
    pub board: Board,
    shown: usize,
}

impl Playback {
    pub fn new(replay: Arc<Replay>) -> Playback {
        let rows = replay.film.tracks.iter().map(|track| {
            let step = |row: &mut Measures, frame: usize| {
                row.iter_mut()
                    .zip(&track.columns)
                    .for_each(|(value, column)| *value = value.wrapping_add(column[frame]));
                Some(*row)
            };
            (0..track.frames())
                .scan(Measures::default(), step)
                .collect()
        });
        Playback {
            rows: rows.collect(),
            board: Board::new(replay.film.tiles(), Vec::new()),
            shown: 0,
            replay,
        }
    }

    /// Its length in seconds.
    pub fn length(&self) -> f32 {
        seconds(self.replay.ticks)
    }

    /// Brings the board to a moment, and returns the events on the way. Going back starts from the beginning.
    pub fn wind_to(&mut self, time: f32) -> Vec<Event> {
        let events = &self.replay.film.events;
        let end = events.partition_point(|(tick, _)| seconds(*tick) <= time);
        if end < self.shown {
            (self.board, self.shown) = (Board::new(self.replay.film.tiles(), Vec::new()), 0);
        }
        let passed = &events[std::mem::replace(&mut self.shown, end)..end];
        passed
            .iter()
            .map(|(_, event)| event.clone())
            .inspect(|event| _ = self.board.apply(event))
            .collect()
    }

    pub fn view(&self, time: f32) -> View {
        let (film, place) = (
            &self.replay.film,
            time.clamp(0.0, self.length()) / DT / FRAME as f32,
        );
        // The last frame may come sooner than a whole step after the one before.
        let place = if time >= self.length() {
            self.replay.ticks.div_ceil(FRAME) as f32
        } else {
            place
        };
        let frame = place as usize;
        let balls = film
            .tracks
            .iter()
            .zip(&self.rows)
            .filter_map(|(track, rows)| {
                let index = frame.checked_sub(track.first_frame)?;
                let now = *rows.get(index)?;
                Some(track.ball(
                    [now, rows.get(index + 1).copied().unwrap_or(now)],
                    place.fract(),
                    &film.doings,
                ))
            });
        let mut balls: Vec<_> = balls.collect();
        balls.sort_by_key(|ball| ball.id);
        let (status, mut things) = (latest(&film.statuses, frame), latest(&film.things, frame));
        for thing in &mut things {
            if let Prop::Shot { pos, vel, .. } = thing {
                *pos += *vel * place.fract() * seconds(FRAME);
            }
        }
        View {
            seconds: time.min(self.length()),
            status,
            balls,
            props: things,
            intensities: film.intensities,
        }
    }
}

/// What a list of changes has come to by a frame.
fn latest<T: Clone + Default>(changes: &[(usize, T)], frame: usize) -> T {
    changes[..changes.partition_point(|(from, _)| *from <= frame)]
        .last()
        .map(|(_, it)| it.clone())
        .unwrap_or_default()
}

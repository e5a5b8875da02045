//! Showing a replay: any moment of it, as the same [`View`] that a live round gives.

use std::sync::Arc;

use super::Replay;
use super::film::{TICKS_PER_FRAME, frame_showing};
use super::frame::{BallFrame, PackedFrame};
use super::stored_status::StoredStatus;
use super::track::Track;
use crate::round::{BallView, Prop, View};
use crate::sim::{Board, DT, Event, seconds};

pub struct Playback {
    pub replay: Arc<Replay>,
    /// The board at the moment last wound to.
    pub board: Board,
    /// How many of the film's events the board has taken in.
    events_applied: usize,
    /// Each track's frames.
    frames: Vec<Vec<PackedFrame>>,
}

/// A time in a film: `blend` of the way from one frame to the next.
#[derive(Clone, Copy)]
struct Moment {
    frame: usize,
    blend: f32,
}

impl Playback {
    pub fn new(replay: Arc<Replay>) -> Playback {
        Playback {
            board: starting_board(&replay),
            events_applied: 0,
            frames: replay.film.tracks.iter().map(Track::frames).collect(),
            replay,
        }
    }

    /// Its length in seconds.
    pub fn length(&self) -> f32 {
        seconds(self.replay.ticks)
    }

    /// Brings the board to `time` seconds, and returns the events on the way. Going back starts
    /// from the beginning.
    pub fn wind_to(&mut self, time: f32) -> Vec<Event> {
        let events = &self.replay.film.events;
        let events_by_then = events.partition_point(|(tick, _)| seconds(*tick) <= time);
        if events_by_then < self.events_applied {
            self.board = starting_board(&self.replay);
            self.events_applied = 0;
        }
        let mut passed = Vec::new();
        for (_, event) in &events[self.events_applied..events_by_then] {
            self.board.apply(event);
            passed.push(event.clone());
        }
        self.events_applied = events_by_then;
        passed
    }

    /// Everything but the board, at `time` seconds.
    pub fn view(&self, time: f32) -> View {
        let film = &self.replay.film;
        let moment = self.moment_at(time);
        let mut balls: Vec<BallView> = film
            .tracks
            .iter()
            .zip(&self.frames)
            .filter_map(|(track, frames)| self.ball_at(moment, track, frames))
            .collect();
        balls.sort_by_key(|ball| ball.id);
        View {
            seconds: time.min(self.length()),
            hud: film.hud(),
            status: film
                .statuses
                .at(moment.frame)
                .map(StoredStatus::to_status)
                .unwrap_or_default(),
            balls,
            props: self.props_at(moment),
            intensities: film.intensities(),
        }
    }

    fn moment_at(&self, time: f32) -> Moment {
        // The last frame may come sooner than a whole step after the one before.
        if time >= self.length() {
            return Moment {
                frame: frame_showing(self.replay.ticks),
                blend: 0.0,
            };
        }
        let frames = time.max(0.0) / DT / TICKS_PER_FRAME as f32;
        Moment {
            frame: frames as usize,
            blend: frames.fract(),
        }
    }

    /// A track's ball, if it was on the board then.
    fn ball_at(&self, moment: Moment, track: &Track, frames: &[PackedFrame]) -> Option<BallView> {
        let index = moment.frame.checked_sub(track.first_frame)?;
        let mut frame = BallFrame::unpack(frames.get(index)?);
        if let Some(next) = frames.get(index + 1) {
            frame = frame.slid_towards(&BallFrame::unpack(next), moment.blend);
        }
        let mut ball = frame.applied_to(track.identity());
        ball.action = self.replay.film.action(frame.action_index());
        Some(ball)
    }

    /// The props of the frame, with shots flown on to the very moment.
    fn props_at(&self, moment: Moment) -> Vec<Prop> {
        let mut props = self
            .replay
            .film
            .props
            .at(moment.frame)
            .cloned()
            .unwrap_or_default();
        for prop in &mut props {
            if let Prop::Shot { pos, vel, .. } = prop {
                *pos += *vel * moment.blend * seconds(TICKS_PER_FRAME);
            }
        }
        props
    }
}

/// A film has no use for the teleporters' pairs, since no ball is moved by them.
fn starting_board(replay: &Replay) -> Board {
    Board::new(replay.film.tiles(), Vec::new())
}

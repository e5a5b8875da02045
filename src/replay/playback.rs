//! Showing a replay: any moment of it, as the same [`View`] that a live round gives.

use std::sync::Arc;

use super::Replay;
use super::film::{TICKS_PER_FRAME, frame_index_at};
use super::frame::{BallFrame, PackedFrame};
use super::stored_status::StoredStatus;
use super::track::Track;
use crate::mode::Hud;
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
    /// Prepares to show `replay` from its start. Every ball's frames are decoded now, so that any
    /// moment can be looked up directly.
    pub fn new(replay: Arc<Replay>) -> Playback {
        Playback {
            board: starting_board(&replay),
            events_applied: 0,
            frames: replay.film.tracks.iter().map(Track::frames).collect(),
            replay,
        }
    }

    /// The replay's length in seconds.
    pub fn length(&self) -> f32 {
        seconds(self.replay.ticks)
    }

    /// Updates the board to `time` seconds by applying the film's events, and returns the events
    /// applied. Events cannot be undone, so winding back resets the board and applies them all
    /// again from the start.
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

    /// The layout of the HUD, which is the same throughout.
    pub fn hud(&self) -> Hud {
        self.replay.film.hud()
    }

    /// What to draw at `time` seconds: the balls, the status and the props (loot, shots and the
    /// like). For the board, see [`Self::wind_to`].
    pub fn view(&self, time: f32) -> View {
        let film = &self.replay.film;
        let moment = self.moment_at(time);
        let mut balls: Vec<BallView> = film
            .tracks
            .iter()
            .zip(&self.frames)
            .filter_map(|(track, frames)| self.ball_at(moment, track, frames))
            .collect();
        // `View::ball` finds a ball by binary search.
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

    /// Converts `time` in seconds to a frame and a fraction of the way to the next, within the
    /// film.
    fn moment_at(&self, time: f32) -> Moment {
        // A game can end between two frames, and then the division below would stop short of the
        // final frame.
        if time >= self.length() {
            return Moment {
                frame: frame_index_at(self.replay.ticks),
                blend: 0.0,
            };
        }
        let ticks = time.max(0.0) / DT;
        let frames = ticks / TICKS_PER_FRAME as f32;
        Moment {
            frame: frames as usize,
            blend: frames.fract(),
        }
    }

    /// One ball at `moment`, interpolated between two of its `frames`, which are decoded from
    /// `track`, the record of that ball. `None` if the ball was not on the board then.
    fn ball_at(&self, moment: Moment, track: &Track, frames: &[PackedFrame]) -> Option<BallView> {
        let index = moment.frame.checked_sub(track.first_frame)?;
        let mut frame = BallFrame::unpack(frames.get(index)?);
        if let Some(next) = frames.get(index + 1) {
            frame = frame.interpolated_towards(&BallFrame::unpack(next), moment.blend);
        }
        let mut ball = frame.applied_to(track.identity());
        ball.action = self.replay.film.action(frame.action_index());
        Some(ball)
    }

    /// The props at `moment`: loot, shots and sites such as caches and portals. Each shot is moved
    /// along its velocity for the time since the frame, so that it flies smoothly.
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

/// The board as it was when the replay began.
fn starting_board(replay: &Replay) -> Board {
    // Playback takes the balls' positions from the film, so teleporters need not be linked.
    let teleporter_pairs = Vec::new();
    Board::new(replay.film.tiles(), teleporter_pairs)
}

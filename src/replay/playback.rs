//! Showing a replay: any moment of it, as the same [`View`] that a live round gives.

use std::sync::Arc;

use super::Replay;
use super::board_playback::BoardPlayback;
use super::film::{Film, TICKS_PER_FRAME, frame_index_at};
use crate::round::{Prop, View};
use crate::sim::{Board, DT, Event, seconds};

pub struct Playback {
    pub replay: Arc<Replay>,
    board: BoardPlayback,
    /// The index of the chunk that was last viewed, and its film.
    film_chunk: usize,
    film: Film,
}

/// A time in a film: `blend` of the way from one frame to the next.
#[derive(Clone, Copy)]
struct Moment {
    frame: usize,
    blend: f32,
}

impl Playback {
    /// Prepares to show `replay` from its start.
    pub fn new(replay: Arc<Replay>) -> Playback {
        Playback {
            board: BoardPlayback::new(&replay),
            film_chunk: 0,
            film: replay.chunks[0].film(),
            replay,
        }
    }

    /// The replay's length in seconds.
    pub fn length(&self) -> f32 {
        seconds(self.replay.ticks())
    }

    /// The board at the moment last played or jumped to.
    pub fn board(&self) -> &Board {
        &self.board.board
    }

    /// Moves the board on to `time` seconds, and returns the events on the way.
    pub fn play_to(&mut self, time: f32) -> Vec<Event> {
        let mut passed = Vec::new();
        self.board
            .advance_to(time, &self.replay, |event| passed.push(event.clone()));
        passed
    }

    /// Puts the board as it was at `time` seconds, which may be earlier or later.
    pub fn jump_to(&mut self, time: f32) {
        self.board.jump_to(time, &self.replay);
    }

    /// What to draw at `time` seconds, besides the board. It takes `&mut self` to keep the chunk
    /// that it unpacks.
    pub fn view(&mut self, time: f32) -> View {
        let Moment { frame, blend } = self.moment_at(time);
        self.unpack_film_with(frame);

        let mut props = self.film.props_at(frame);
        for prop in &mut props {
            // Move a shot on from where the frame has it, so that it flies smoothly.
            if let Prop::Shot { pos, vel, .. } = prop {
                *pos += *vel * blend * seconds(TICKS_PER_FRAME);
            }
        }
        View {
            seconds: time.min(self.length()),
            hud: self.replay.setting.hud,
            status: self.film.statuses.at(frame).cloned().unwrap_or_default(),
            balls: self.film.balls_at(frame, blend),
            props,
            intensities: self.film.intensities_at(frame),
        }
    }

    /// Converts `time` in seconds to a frame and a fraction of the way to the next, within the
    /// replay.
    fn moment_at(&self, time: f32) -> Moment {
        // A game can end between two frames, and then the division below would stop short of the
        // final frame.
        if time >= self.length() {
            return Moment {
                frame: frame_index_at(self.replay.ticks()),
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

    /// Makes `self.film` the one that has `frame` and the frame after it.
    fn unpack_film_with(&mut self, frame: usize) {
        let chunks = &self.replay.chunks;
        // The first chunk starts at frame 0, so at least one has begun.
        let chunk = chunks.partition_point(|chunk| frame_index_at(chunk.start) <= frame) - 1;
        if chunk != self.film_chunk {
            self.film_chunk = chunk;
            self.film = chunks[chunk].film();
        }
    }
}

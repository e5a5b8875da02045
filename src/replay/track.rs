//! One ball in a replay, for as long as it stayed on the board.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{COLUMN_COUNT, PackedFrame};
use crate::level::Side;
use crate::round::BallView;
use crate::sim::BallId;
use crate::tuning::Look;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    id: BallId,
    look: Arc<Look>,
    side: Side,
    seat: Option<usize>,
    pub first_frame: usize,
    /// For each column of a frame, its differences from one frame to the next. These compress far
    /// better than the values would.
    columns: Vec<Vec<i32>>,
}

impl Track {
    /// An empty track (one ball's run of frames in a replay) for `ball`, which first appears in the
    /// replay's frame number `first_frame`.
    pub fn new(ball: &BallView, first_frame: usize) -> Track {
        Track {
            id: ball.id,
            look: ball.look.clone(),
            side: ball.side,
            seat: ball.seat,
            first_frame,
            columns: vec![Vec::new(); COLUMN_COUNT],
        }
    }

    /// A view of the recorded ball with only the fields that are the same in every frame. The rest
    /// are defaults, for a frame to fill in.
    pub fn identity(&self) -> BallView {
        BallView {
            id: self.id,
            look: self.look.clone(),
            side: self.side,
            seat: self.seat,
            ..BallView::default()
        }
    }

    /// Each column holds one number for each frame, so any column's length will do.
    fn frame_count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// Appends `frame`, stored as its difference from `previous`, which is all zeros for the first
    /// frame. Overflow wraps here and wraps back in [`Track::frames`].
    pub fn push(&mut self, frame: &PackedFrame, previous: &PackedFrame) {
        for index in 0..COLUMN_COUNT {
            self.columns[index].push(frame[index].wrapping_sub(previous[index]));
        }
    }

    /// Rebuilds every frame of the track by summing the stored differences.
    pub fn frames(&self) -> Vec<PackedFrame> {
        let mut frames = Vec::with_capacity(self.frame_count());
        let mut frame = PackedFrame::default();
        for number in 0..self.frame_count() {
            for (value, differences) in frame.iter_mut().zip(&self.columns) {
                *value = value.wrapping_add(differences[number]);
            }
            frames.push(frame);
        }
        frames
    }

    /// Whether this track (one ball's run of frames), as read from a file, is safe to play: it has
    /// a column for each of a frame's numbers, all of one length, and it ends within a replay that
    /// is `film_frames` long.
    pub fn fits_within(&self, film_frames: usize) -> bool {
        let count = self.frame_count();
        let has_full_columns = self.columns.len() >= COLUMN_COUNT
            && self.columns.iter().all(|column| column.len() == count);
        has_full_columns
            && self
                .first_frame
                .checked_add(count)
                .is_some_and(|end| end <= film_frames)
    }
}

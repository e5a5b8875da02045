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
    /// For each column of a frame, its changes from one frame to the next, which pack far better
    /// than its values.
    columns: Vec<Vec<i32>>,
}

impl Track {
    /// With no frames yet.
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

    /// What stays the same about its ball.
    pub fn identity(&self) -> BallView {
        BallView {
            id: self.id,
            look: self.look.clone(),
            side: self.side,
            seat: self.seat,
            ..BallView::default()
        }
    }

    fn frame_count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// Adds `frame` after `last`, which for the first frame is all zeros.
    pub fn push(&mut self, frame: &PackedFrame, last: &PackedFrame) {
        for index in 0..COLUMN_COUNT {
            self.columns[index].push(frame[index].wrapping_sub(last[index]));
        }
    }

    /// Every frame, from its first on.
    pub fn frames(&self) -> Vec<PackedFrame> {
        let mut frames = Vec::with_capacity(self.frame_count());
        let mut frame = PackedFrame::default();
        for number in 0..self.frame_count() {
            for (value, changes) in frame.iter_mut().zip(&self.columns) {
                *value = value.wrapping_add(changes[number]);
            }
            frames.push(frame);
        }
        frames
    }

    /// Whether it has every column, all of one length, and ends within a film of `film_frames`.
    pub fn fits_within(&self, film_frames: usize) -> bool {
        let count = self.frame_count();
        let is_even = self.columns.len() >= COLUMN_COUNT
            && self.columns.iter().all(|column| column.len() == count);
        is_even
            && self
                .first_frame
                .checked_add(count)
                .is_some_and(|end| end <= film_frames)
    }
}

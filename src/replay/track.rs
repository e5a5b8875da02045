//! One ball in a film, for as long as it stayed on the board.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{COLUMN_COUNT, PackedFrame};
use crate::level::Side;
use crate::round::BallView;
use crate::sim::BallId;
use crate::tuning::Look;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    id: BallId,
    look: Arc<Look>,
    side: Side,
    seat: Option<usize>,
    first_frame: usize,
    #[serde(default)]
    frame_count: usize,
    /// One for each of a frame's numbers. Any that an older release did not store are zero.
    columns: Vec<Column>,
}

impl Track {
    /// An empty track for `ball`, which first appears in the frame numbered `first_frame`.
    pub fn new(ball: &BallView, first_frame: usize) -> Track {
        Track {
            id: ball.id,
            look: ball.look.clone(),
            side: ball.side,
            seat: ball.seat,
            first_frame,
            frame_count: 0,
            columns: vec![Column::default(); COLUMN_COUNT],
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

    pub fn push(&mut self, frame: &PackedFrame) {
        for (column, &value) in self.columns.iter_mut().zip(frame) {
            column.set(self.frame_count, value);
        }
        self.frame_count += 1;
    }

    /// The ball's numbers in the game's frame numbered `frame`, if it was on the board then.
    pub fn frame(&self, frame: usize) -> Option<PackedFrame> {
        let index = frame.checked_sub(self.first_frame)?;
        if index >= self.frame_count {
            return None;
        }
        let mut numbers = PackedFrame::default();
        for (number, column) in numbers.iter_mut().zip(&self.columns) {
            *number = column.get(index);
        }
        Some(numbers)
    }

    /// Converts a track of format 1, which has no count of frames, but a number in every column for
    /// each of them.
    pub fn migrated(self) -> Track {
        let full = Track {
            frame_count: self.columns.first().map_or(0, |column| column.values.len()),
            ..self
        };
        let mut track = Track::new(&full.identity(), full.first_frame);
        for frame in (full.first_frame..usize::MAX).map_while(|frame| full.frame(frame)) {
            track.push(&frame);
        }
        track
    }
}

/// One of a ball's numbers, frame by frame. It is stored as the differences from each frame to the
/// next, which compress far better than the values would.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<i32>", into = "Vec<i32>")]
struct Column {
    /// These end at the last change, so a number that stays at zero has none.
    values: Vec<i32>,
}

impl Column {
    fn get(&self, index: usize) -> i32 {
        let value = self.values.get(index).or(self.values.last());
        value.copied().unwrap_or(0)
    }

    /// Sets the value from `index` on, which must be later than every index set before.
    fn set(&mut self, index: usize, value: i32) {
        let previous = self.get(index);
        if value != previous {
            self.values.resize(index, previous);
            self.values.push(value);
        }
    }
}

impl From<Column> for Vec<i32> {
    /// The differences between a column's values. Overflow wraps here, and wraps back on reading.
    fn from(column: Column) -> Vec<i32> {
        let mut numbers = column.values;
        for index in (1..numbers.len()).rev() {
            numbers[index] = numbers[index].wrapping_sub(numbers[index - 1]);
        }
        numbers
    }
}

impl From<Vec<i32>> for Column {
    /// Sums stored differences back into values.
    fn from(mut numbers: Vec<i32>) -> Column {
        for index in 1..numbers.len() {
            numbers[index] = numbers[index].wrapping_add(numbers[index - 1]);
        }
        Column { values: numbers }
    }
}

//! A value that seldom changes, stored only when it does.

use serde::{Deserialize, Serialize};

use crate::round::value_at;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Changes<T> {
    /// (time, new value) pairs in order of time, which is counted in frames or in ticks.
    entries: Vec<(usize, T)>,
}

impl<T: PartialEq> Changes<T> {
    /// Records that the value is `value` from `time` on. Stores nothing if it has not changed.
    pub fn record_if_changed(&mut self, time: usize, value: T) {
        if self.entries.last().is_none_or(|(_, last)| *last != value) {
            self.entries.push((time, value));
        }
    }

    /// The value in force at `time`, or `None` before the first was recorded.
    pub fn at(&self, time: usize) -> Option<&T> {
        value_at(&self.entries, time)
    }
}

//! The two buttons beside the dash, on each of which a ball can have an ability.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of a ball's two ability buttons. Replays and traces store these as 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Slot {
    First,
    Second,
}

impl Slot {
    pub const BOTH: [Slot; 2] = [Slot::First, Slot::Second];
}

impl From<Slot> for u8 {
    fn from(slot: Slot) -> u8 {
        slot as u8
    }
}

impl TryFrom<u8> for Slot {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Slot, Self::Error> {
        Slot::BOTH
            .get(usize::from(number))
            .copied()
            .ok_or("no such slot")
    }
}

/// One value for each [`Slot`]. Replays store it as a list of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    from = "[T; 2]",
    into = "[T; 2]",
    bound(serialize = "T: Clone + Serialize")
)]
pub struct PerSlot<T> {
    pub first: T,
    pub second: T,
}

impl<T> Index<Slot> for PerSlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        match slot {
            Slot::First => &self.first,
            Slot::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Slot> for PerSlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        match slot {
            Slot::First => &mut self.first,
            Slot::Second => &mut self.second,
        }
    }
}

impl<T> From<[T; 2]> for PerSlot<T> {
    fn from([first, second]: [T; 2]) -> PerSlot<T> {
        PerSlot { first, second }
    }
}

impl<T> From<PerSlot<T>> for [T; 2] {
    fn from(slots: PerSlot<T>) -> [T; 2] {
        [slots.first, slots.second]
    }
}

//! The people who play together, from the lobby to the round.

use crate::input::Device;

/// One person who has joined.
#[derive(Clone, Copy)]
pub struct PartyMember {
    pub device: Device,
    /// An index into the mode's [`choices`](crate::mode::choices): a gun, or a class.
    pub pick: usize,
}

//! The people who play together, from the lobby to the round.

use crate::input::Device;

/// One person who has joined.
#[derive(Clone, Copy)]
pub struct PartyMember {
    pub device: Device,
    /// An index into the mode's [`picks`](crate::level::ModeKind::picks): a gun, or a class.
    pub pick: usize,
}

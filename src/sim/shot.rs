//! What a gun fires.

use super::ids::BallId;
use super::time::Tick;
use crate::grid::Vec2;
use crate::level::Side;
use crate::tuning::Effect;

/// A blob of paint in the air.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub pos: Vec2,
    pub vel: Vec2,
    pub side: Side,
    pub(super) owner: BallId,
    /// When it comes to the end of its reach.
    pub(super) lands_at: Tick,
    pub(super) effect: Effect,
}

impl Shot {
    /// Tiles.
    pub(super) const RADIUS: f32 = 0.12;
    /// Tiles a second, so that every shot comes down.
    pub const MIN_SPEED: f32 = 1.0;
}

//! Changes that the debug overlay makes to the enemies' aim during a round.

use serde::{Deserialize, Serialize};

use super::Round;
use crate::sim::Tick;
use crate::tuning::AimOffset;

/// One change. Replays store these, so that a retuned game can be run again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retuning {
    pub ticks_before: Tick,
    pub offset: AimOffset,
}

impl Round {
    /// Sets the adjustment to how far ahead of a player every ball aims, and re-aims them at once.
    pub fn retune(&mut self, offset: AimOffset) {
        let offset = self.aiming.clamp_offset(offset);
        self.minds.set_aim_offset(&self.world, offset);
        self.retunings.push(Retuning {
            ticks_before: self.world.now(),
            offset,
        });
    }

    /// Every call to [`Round::retune`] so far.
    pub fn retunings(&self) -> &[Retuning] {
        &self.retunings
    }
}

//! The players' controls over a stretch of a game, and checksums of what came of them.

use serde::{Deserialize, Serialize};

use super::changes::Changes;
use crate::grid::Vec2;
use crate::sim::{Control, Tick, World};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// For each seat, its control by the number of ticks that had passed.
    pub controls: Vec<Changes<Control>>,
    /// One for each tick, of the world after it, so that a rerun can find where it first differs.
    pub checksums: Vec<u16>,
}

impl Inputs {
    pub fn new(seats: usize) -> Inputs {
        Inputs {
            controls: vec![Changes::default(); seats],
            checksums: Vec::new(),
        }
    }

    /// Records the tick that `world` has just run with `controls`.
    pub fn record(&mut self, world: &World, controls: &[Control]) {
        let ticks_before = world.now() as usize - 1;
        for (changes, &control) in self.controls.iter_mut().zip(controls) {
            changes.record_if_changed(ticks_before, control);
        }
        self.checksums.push(ChecksumKind::Motion.of(world));
    }

    /// Each seat's control for the tick that follows `ticks_before` others.
    pub fn controls_after(&self, ticks_before: Tick) -> Vec<Control> {
        self.controls
            .iter()
            .map(|changes| {
                changes
                    .at(ticks_before as usize)
                    .copied()
                    .unwrap_or_default()
            })
            .collect()
    }
}

/// How a replay's checksums are made. Changing either would make every stored replay differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChecksumKind {
    /// From the balls' positions and velocities, in a few nanoseconds a ball.
    Motion,
    /// Bits 24 to 39 of the world's whole hash, as in format 1, which does not name its kind.
    #[default]
    StateHash,
}

impl ChecksumKind {
    pub fn of(self, world: &World) -> u16 {
        match self {
            ChecksumKind::Motion => motion_checksum(world),
            ChecksumKind::StateHash => (world.hash() >> 24) as u16,
        }
    }
}

fn motion_checksum(world: &World) -> u16 {
    /// 2⁶⁴ over the golden ratio. Multiplying by it stirs every bit into the highest ones.
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

    let mut sum: u64 = 0;
    for ball in world.balls_on_board() {
        let motion = bits_of(ball.pos).wrapping_mul(MIXER) ^ bits_of(ball.vel);
        sum = (sum.swap_bytes() ^ motion).wrapping_mul(MIXER);
    }
    (sum >> (u64::BITS - u16::BITS)) as u16
}

fn bits_of(vector: Vec2) -> u64 {
    u64::from(vector.y.to_bits()) << u32::BITS | u64::from(vector.x.to_bits())
}
